use std::collections::HashMap;

use egui::{TextureFilter, TextureOptions};

use super::pane::{Pane, TileTexture};
use crate::foundation::{Grid, Region, TileKey};
use crate::model::Landscape;

/// Draws the terrain map. Its textures are made on the UI thread, so paint never lags the brush.
pub struct MapLayer {
    shown: Landscape,
    textures: HashMap<TileKey, TileTexture>,
}

impl MapLayer {
    pub fn new(landscape: &Landscape) -> Self {
        Self {
            shown: landscape.clone(),
            textures: HashMap::new(),
        }
    }

    pub fn paint(&mut self, pane: &Pane, landscape: &Landscape) {
        let (map, palette) = (&landscape.map, landscape.description.palette());
        let visible = pane.visible_tiles(None);
        let samples = |key: TileKey| {
            let bounds = TileKey::sampling(map.size(), key.level).bounds();
            key.region().expanded(1).intersection(bounds)
        };
        if palette != self.shown.description.palette() {
            self.textures.clear();
        }
        let repainted: Vec<Region> = map
            .places_unlike(&self.shown.map)
            .map(|place| map.chunk_region(place))
            .collect();
        self.textures.retain(|key, _| {
            let pixels = samples(*key).scaled(key.stride_px());
            visible.contains(key) && !repainted.iter().any(|area| area.overlaps(pixels))
        });
        self.shown = landscape.clone();

        let crisp = TextureOptions {
            magnification: TextureFilter::Nearest,
            ..TextureOptions::LINEAR
        };
        for key in visible {
            let texture = self.textures.entry(key).or_insert_with(|| {
                let stride = key.stride_px();
                let picture = Grid::from_fn(samples(key), |x, y| {
                    palette[map.get(x * stride, y * stride).index()].0
                });
                TileTexture::new(pane.painter.ctx(), &picture, crisp)
            });
            pane.paint_tile(key, key, texture);
        }
    }
}
