//! Shows the land under the brush before the rest of what a dab has moved, which for a mountain is ten times as much.
//!
//! Only pictures change. The tiles keep their land and stay outdated, so no later result depends on a glimpse.

use std::sync::Arc;

use rayon::prelude::*;

use super::TileCache;
use crate::foundation::{Grid, Region, TileKey};
use crate::generation::{Channels, Land};
use crate::preview::tile::TileContent;
use crate::preview::view::Viewer;

impl TileCache {
    /// A glimpse is worth its cost if the batch that it delays has this many times its samples.
    const GLIMPSE_FROM: usize = 3;
    /// The tiles of a batch with fewer stale samples for each thread show at once anyway.
    const QUICK_SAMPLES: usize = 8000;
    const LEAST_STRIP_ROWS: usize = 16;

    /// Draws the new land of the pixels under the `brush` into the old pictures, if `batch` would be slow. Returns whether it did.
    pub(super) fn glimpse(&mut self, brush: Region, batch: &[TileKey]) -> bool {
        let shown = batch
            .iter()
            .find(|key| key.level >= 0 && !self.bare.contains(key));
        let Some(&first) = shown else {
            return false;
        };
        let map = self.landscape.size();
        let bounds = TileKey::sampling(map, first.level).bounds();
        let area = brush.squares(first.stride_px()).intersection(bounds);
        let stale = batch.iter().filter_map(|key| self.tiles.get(key)?.stale);
        let least = (Self::GLIMPSE_FROM * area.area())
            .max(Self::QUICK_SAMPLES * rayon::current_num_threads());
        if area.is_empty() || stale.map(Region::area).sum::<usize>() < least {
            return false;
        }
        self.set_up_generator(first);
        let picture = self.picture_of(area, first.level);
        for key in TileKey::covering(map, first.level, brush) {
            let Some(tile) = self.tiles.get_mut(&key) else {
                continue;
            };
            // Only the stale part is sure to be drawn again.
            let part = tile.stale.unwrap_or_default().intersection(area);
            tile.glimpsed = Some(area);
            if let Some(mut own) = tile.content.picture.clone().filter(|_| !part.is_empty()) {
                own.paste(&picture.reframed(part));
                tile.content = Arc::new(TileContent {
                    land: tile.content.land.clone(),
                    picture: Some(own),
                    ..*tile.content
                });
            }
        }
        true
    }

    /// The newest land of `area`, in the shadows of whatever land the tiles around it have.
    fn picture_of(&self, area: Region, level: i8) -> Grid<[u8; 3]> {
        let generator = &self.generators[&level];
        let (bounds, viewer) = (generator.sampling().bounds(), Viewer::new(generator));
        let needed = area.expanded(1).intersection(bounds);
        let rows = needed
            .height()
            .div_ceil(rayon::current_num_threads())
            .max(Self::LEAST_STRIP_ROWS);
        let strip = |top| Region::new(needed.columns(), top..needed.bottom.min(top + rows as i32));
        let tops = needed.rows().into_par_iter().step_by(rows);
        let strips: Vec<Land> = tops
            .map(|top| generator.generate_piece(strip(top), Channels::PICTURE))
            .collect();

        let around = viewer
            .lighting(self.look, Self::LIGHT_REACH)
            .reads(area)
            .union(area.expanded(1));
        let mut surface = Grid::filled(around.intersection(bounds), 0.0);
        let near = surface.region().squares(TileKey::SIDE).points();
        let old = near.filter_map(|(column, row)| self.tiles.get(&TileKey { level, column, row }));
        for land in old.map(|tile| &*tile.content.land).chain(&strips) {
            land.paste_surface(&mut surface);
        }
        let surface = surface.reframed(around);
        let draw = |land: &Land| {
            let part = Some(land.region().intersection(area)).filter(|part| !part.is_empty())?;
            Some(viewer.picture(self.look, land, &surface, part, Self::LIGHT_REACH))
        };
        let mut picture = Grid::filled(area, [0; 3]);
        for part in strips.par_iter().filter_map(draw).collect::<Vec<_>>() {
            picture.paste(&part);
        }
        picture
    }
}
