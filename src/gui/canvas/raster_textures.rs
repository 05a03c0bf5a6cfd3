use std::collections::HashMap;

use egui::{Color32, TextureOptions};

use super::pane::{Pane, TileTexture};
use crate::foundation::raster::{Cell, Raster};
use crate::foundation::{Grid, TileKey};

/// Draws a layer of the document. Its textures are made on the UI thread, so it never lags the brush.
pub struct RasterTextures<T: Cell> {
    shown: Raster<T>,
    textures: HashMap<TileKey, TileTexture>,
}

impl<T: Cell> RasterTextures<T> {
    pub fn new(raster: &Raster<T>) -> Self {
        Self {
            shown: raster.clone(),
            textures: HashMap::new(),
        }
    }

    /// `colour` gets a cell, and its place among the samples on screen. It must give the same in every call.
    pub fn paint(
        &mut self,
        pane: &Pane,
        raster: &Raster<T>,
        options: TextureOptions,
        colour: impl Fn(T, i32, i32) -> Color32,
    ) {
        let visible = pane.visible_tiles(None);
        let samples = |key: TileKey| {
            let bounds = TileKey::sampling(raster.size(), key.level).bounds();
            key.region().expanded(1).intersection(bounds)
        };
        let repainted: Vec<_> = raster
            .places_unlike(&self.shown)
            .map(|place| raster.chunk_region(place))
            .collect();
        self.textures.retain(|key, _| {
            let pixels = samples(*key).scaled(key.stride_px());
            visible.contains(key) && !repainted.iter().any(|area| area.overlaps(pixels))
        });
        self.shown = raster.clone();
        for key in visible {
            let texture = self.textures.entry(key).or_insert_with(|| {
                let stride = key.stride_px();
                let picture = Grid::from_fn(samples(key), |x, y| {
                    colour(raster.get(x * stride, y * stride), x, y)
                });
                TileTexture::translucent(pane.painter.ctx(), &picture, options)
            });
            pane.paint_tile(key, key, texture);
        }
    }
}
