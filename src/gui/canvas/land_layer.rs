use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::TextureOptions;

use super::pane::{Pane, TileTexture};
use super::worker::{Report, Request, Worker};
use crate::foundation::TileKey;
use crate::generation::{Look, ShallowWater, Tile};
use crate::model::Landscape;

/// The generated land's picture: whatever the worker has made so far. It never waits for it.
pub struct LandLayer {
    worker: Worker,
    request: Option<Request>,
    requests_sent: usize,
    report: Report,
    /// When the view was last complete.
    settled_at: Instant,
    textures: HashMap<TileKey, TileTexture>,
}

impl LandLayer {
    /// Levels run no higher than this above any tile.
    const MOST_LEVELS_UP: u8 = 10;

    pub fn new(ctx: &egui::Context, landscape: &Landscape) -> Self {
        Self {
            worker: Worker::spawn(ctx, landscape.clone()),
            request: None,
            requests_sent: 0,
            report: Report::default(),
            settled_at: Instant::now(),
            textures: HashMap::new(),
        }
    }

    /// Asks for what is in view now, and takes in what is ready.
    pub fn update(&mut self, landscape: &Landscape, look: Look, mut wanted: Vec<TileKey>) {
        if self.is_settled() || self.report.pending == 0 {
            self.settled_at = Instant::now();
        }
        // The whole map in one tile, so that a fast pan never shows a hole.
        let overview = TileKey {
            level: TileKey::top_level(landscape.size()),
            column: 0,
            row: 0,
        };
        if !wanted.contains(&overview) {
            wanted.push(overview);
        }
        let request = Request {
            landscape: landscape.clone(),
            look,
            wanted,
        };
        if self.request.as_ref() != Some(&request) {
            self.worker.request(request.clone());
            (self.request, self.requests_sent) = (Some(request), self.requests_sent + 1);
        }
        if let Some(report) = self.worker.take_report() {
            self.textures.retain(|key, _| {
                match (self.report.tiles.get(key), report.tiles.get(key)) {
                    (Some(old), Some(new)) => Arc::ptr_eq(&old.content, &new.content),
                    _ => false,
                }
            });
            self.report = report;
        }
    }

    pub fn paint(&mut self, pane: &Pane) {
        for place in pane.visible_tiles(None) {
            let best = self
                .best_for(place)
                .map(|(source, tile)| (source, tile.outdated_at));
            if let Some((source, _)) = best {
                self.paint_tile(pane, place, source);
            }
            if best.is_none_or(|(source, _)| source != place) {
                // Just after zooming out, the finer tiles are the best there is.
                for child in place.children() {
                    let outdated_at = self.report.tiles.get(&child).map(|tile| tile.outdated_at);
                    if outdated_at >= best.map(|(_, outdated_at)| outdated_at) {
                        self.paint_tile(pane, child, child);
                    }
                }
            }
        }
    }

    /// Whether everything asked for is here.
    pub fn is_settled(&self) -> bool {
        self.report.requests_seen == self.requests_sent && !self.report.is_busy
    }

    pub fn slow_progress(&self) -> Option<f32> {
        let wanted = self.request.as_ref()?.wanted.len();
        let is_slow =
            self.report.pending > 0 && self.settled_at.elapsed() > Duration::from_millis(400);
        is_slow.then(|| 1.0 - self.report.pending as f32 / wanted as f32)
    }

    pub fn shallow_water(&self) -> Option<&ShallowWater> {
        self.report.shallow_water.as_ref()
    }

    pub fn take_failure(&self) -> Option<String> {
        self.worker.take_failure()
    }

    pub fn measure(&self, x: i32, y: i32) -> Option<(f64, f32)> {
        let (key, tile) = self.best_for(TileKey {
            level: 0,
            column: x / TileKey::SIDE,
            row: y / TileKey::SIDE,
        })?;
        let (land, viewer) = (&tile.content.land, tile.content.viewer);
        let nearest = |pixel: i32| (pixel + key.stride_px() / 2) >> key.level;
        let (x, y) = land.region().nearest(nearest(x), nearest(y));
        Some((
            viewer.height_m(land, x, y),
            viewer.slope_degrees(land, x, y),
        ))
    }

    /// Of a tile and its ancestors, the one that was right most recently; of equals, the finest.
    fn best_for(&self, place: TileKey) -> Option<(TileKey, &Tile)> {
        let coarsest_first = (0..=Self::MOST_LEVELS_UP)
            .rev()
            .map(|levels| place.ancestor(levels));
        let present = coarsest_first.filter_map(|key| Some((key, self.report.tiles.get(&key)?)));
        present.max_by_key(|(_, tile)| tile.outdated_at)
    }

    fn paint_tile(&mut self, pane: &Pane, place: TileKey, source: TileKey) {
        let Some(tile) = self.report.tiles.get(&source) else {
            return;
        };
        let upload = || {
            TileTexture::new(
                pane.painter.ctx(),
                &tile.content.picture,
                TextureOptions::LINEAR,
            )
        };
        pane.paint_tile(
            place,
            source,
            self.textures.entry(source).or_insert_with(upload),
        );
    }
}
