use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::TextureOptions;

use super::pane::{Pane, TileTexture};
use super::worker::{Interest, Report, Request, Worker};
use crate::foundation::TileKey;
use crate::generation::{ShallowWater, Solved};
use crate::model::Landscape;
use crate::preview::{Look, Tile};

/// Draws the generated land from the tiles that the worker has finished, without ever waiting for it.
pub struct LandLayer {
    worker: Worker,
    ctx: egui::Context,
    /// Whether the worker failed on the landscape of `request`. It restarts when the landscape changes.
    has_failed: bool,
    request: Option<Request>,
    requests_sent: usize,
    report: Report,
    /// When the view was last complete.
    settled_at: Instant,
    textures: HashMap<TileKey, TileTexture>,
}

impl LandLayer {
    pub fn new(ctx: &egui::Context, landscape: &Landscape) -> Self {
        Self {
            worker: Worker::spawn(ctx, landscape.clone()),
            ctx: ctx.clone(),
            has_failed: false,
            request: None,
            requests_sent: 0,
            report: Report::default(),
            settled_at: Instant::now(),
            textures: HashMap::new(),
        }
    }

    /// Requests tiles with pictures for the 2D view, and without for the 3D view, each most urgent first.
    pub fn ask(
        &mut self,
        landscape: &Landscape,
        look: Look,
        pictures: &[TileKey],
        lands: &[TileKey],
        interest: Interest,
    ) {
        let is_new = |request: &Request| request.landscape != *landscape;
        if self.has_failed && self.request.as_ref().is_none_or(is_new) {
            *self = Self::new(&self.ctx, landscape);
        }
        if self.is_settled() || self.report.pending == 0 {
            self.settled_at = Instant::now();
        }
        // The whole map in one tile, so that a fast pan never shows a hole.
        let overview = TileKey {
            level: TileKey::top_level(landscape.size()),
            column: 0,
            row: 0,
        };
        // Interleave the two views' tiles, so that neither starves.
        let turns = (0..pictures.len().max(lands.len()))
            .flat_map(|turn| [pictures.get(turn), lands.get(turn)])
            .flatten();
        let mut bare = HashSet::new();
        let wanted = turns
            .copied()
            .chain([overview])
            .filter(|key| bare.insert(*key))
            .collect();
        for key in pictures.iter().chain([&overview]) {
            bare.remove(key);
        }
        let request = Request {
            landscape: landscape.clone(),
            look,
            wanted,
            bare,
            is_close: !lands.is_empty(),
            interest,
        };
        if self.request.as_ref() != Some(&request) {
            self.worker.request(request.clone());
            (self.request, self.requests_sent) = (Some(request), self.requests_sent + 1);
        }
    }

    pub fn tiles(&self) -> &HashMap<TileKey, Tile> {
        &self.report.tiles
    }

    /// Takes the worker's latest report, and drops the textures that it outdates.
    pub fn collect(&mut self) {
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
            let best = self.best_for(place);
            if let Some((source, _)) = best {
                self.paint_tile(pane, place, source);
            }
            if place.level > 0 && best.is_none_or(|(source, _)| source != place) {
                // Just after zooming out, finer tiles may be all that is available.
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
        self.has_failed || (self.report.requests_seen == self.requests_sent && !self.report.is_busy)
    }

    pub fn slow_progress(&self) -> Option<f32> {
        let wanted = self.request.as_ref()?.wanted.len();
        let is_slow =
            self.report.pending > 0 && self.settled_at.elapsed() > Duration::from_millis(400);
        is_slow.then(|| 1.0 - self.report.pending as f32 / wanted as f32)
    }

    pub fn is_settling(&self) -> bool {
        self.report.is_settling
    }

    pub fn shallow_water(&self) -> Option<&ShallowWater> {
        self.report.shallow_water.as_ref()
    }

    pub fn solved(&self) -> Option<&Solved> {
        self.report.solved.as_ref()
    }

    pub fn take_failure(&mut self) -> Option<String> {
        self.worker
            .take_failure()
            .inspect(|_| (self.has_failed, self.report.pending) = (true, 0))
    }

    /// The height in metres and the slope in degrees at a map pixel.
    pub fn measure(&self, x: i32, y: i32) -> Option<(f64, f32)> {
        let sample =
            |pixel: i32, key: TileKey| (f64::from(pixel) / key.spacing_px()).round() as i32;
        let [column, row] = [x, y].map(|pixel| (pixel << -TileKey::FINEST_LEVEL) / TileKey::SIDE);
        let finest = TileKey {
            level: TileKey::FINEST_LEVEL,
            column,
            row,
        };
        // Prefer level 0, whose samples are exactly those that are saved.
        let (key, tile) = Tile::above(finest, self.tiles())
            .max_by_key(|(key, tile)| (tile.land_outdated_at, -key.level.abs()))?;
        let (land, viewer) = (&tile.content.land, tile.content.viewer);
        let (x, y) = land.region().nearest(sample(x, key), sample(y, key));
        let height_m = viewer.height_m(land, x, y);
        Some((height_m, viewer.slope_degrees(land, x, y)))
    }

    /// The least outdated picture among a tile and its ancestors (of equals, the finest), and when it was outdated.
    fn best_for(&self, place: TileKey) -> Option<(TileKey, u64)> {
        Tile::above(place, self.tiles())
            .filter(|(_, tile)| tile.content.picture.is_some())
            .map(|(key, tile)| (key, tile.outdated_at))
            .max_by_key(|(_, outdated_at)| *outdated_at)
    }

    fn paint_tile(&mut self, pane: &Pane, place: TileKey, source: TileKey) {
        let tile = self.report.tiles.get(&source);
        let Some(picture) = tile.and_then(|tile| tile.content.picture.as_ref()) else {
            return;
        };
        let upload = || TileTexture::new(pane.painter.ctx(), picture, TextureOptions::LINEAR);
        let texture = self.textures.entry(source).or_insert_with(upload);
        pane.paint_tile(place, source, texture);
    }
}
