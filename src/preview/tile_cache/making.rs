//! Generates and draws one batch of tiles.

use std::collections::HashMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::TileCache;
use crate::foundation::{Region, TileKey};
use crate::generation::{Channels, Generator, Land, Thinning};
use crate::preview::light::Lighting;
use crate::preview::tile::{Needs, Tile, TileContent};
use crate::preview::view::Viewer;

impl TileCache {
    /// The range of shadows: from a picture's one-sample margin to the far side of the next tile.
    pub(super) const LIGHT_REACH: i32 = TileKey::SIDE - 1;
    /// With more stale samples than this, a tile is worth making in halves.
    const SPLIT_FROM: usize = 3000;

    pub(super) fn set_up_generator(&mut self, key: TileKey) {
        let solution = self.solution();
        let sampling = TileKey::sampling(self.landscape.size(), key.level);
        (self.generators.entry(key.level))
            .or_insert_with(|| Generator::sampled(solution, sampling, key.stride_px()));
    }

    pub(super) fn make(&mut self, keys: &[TileKey]) {
        for key in keys {
            self.set_up_generator(*key);
        }
        let stale_area = |key| {
            self.tiles
                .get(key)
                .and_then(|old| old.stale)
                .map_or(0, Region::area)
        };
        let stale_in_all: usize = keys.iter().map(stale_area).sum();
        let generate = |key: TileKey| {
            let generator = &self.generators[&key.level];
            let bounds = generator.sampling().bounds();
            let whole = key.region().expanded(2).intersection(bounds);
            let weights = self
                .materials
                .as_ref()
                .filter(|_| Self::has_floor(key, &self.landscape.description));
            let channels = Channels {
                weights,
                floor: weights.is_some(),
                objects: self.has_objects.then_some(Thinning::ForPreview),
                ..Channels::PICTURE
            };
            let piece = |region| generator.generate_piece(region, channels);
            let land = match self.tiles.get(&key).filter(|old| old.stale != Some(whole)) {
                Some(old) => {
                    let stale = old.stale.unwrap_or(whole);
                    let mut land = Land::clone(&old.content.land);
                    // An edit is waiting for it, and may have left the other threads nothing to do.
                    if stale.area()
                        > Self::SPLIT_FROM.max(stale_in_all / rayon::current_num_threads())
                        && keys.len() <= Self::BATCH
                    {
                        let [upper, lower] =
                            stale.split_at_row(i32::midpoint(stale.top, stale.bottom));
                        let halves = rayon::join(|| piece(upper), || piece(lower));
                        land.patch(&halves.0);
                        land.patch(&halves.1);
                    } else {
                        land.patch(&piece(stale));
                    }
                    land
                }
                None => piece(whole),
            };
            (key, Arc::new(land))
        };
        let outdated = self.needing(Needs::Land, keys).into_par_iter();
        let lands: HashMap<_, _> = outdated.with_max_len(1).map(generate).collect();
        for (key, land) in &lands {
            self.outdate_light(*key, land);
        }
        let draw = |key: &TileKey| {
            let content = self.draw(*key, &lands)?;
            let needs = if content.picture.is_some() {
                Needs::Nothing
            } else {
                Needs::Drawing
            };
            let tile = Tile {
                content: Arc::new(content),
                outdated_at: Tile::CURRENT,
                land_outdated_at: Tile::CURRENT,
                needs,
                stale: None,
                undrawn: None,
                glimpsed: None,
                has_objects: if lands.contains_key(key) {
                    self.has_objects
                } else {
                    self.tiles.get(key)?.has_objects
                },
            };
            Some((*key, tile))
        };
        let drawn: Vec<_> = keys.par_iter().with_max_len(1).filter_map(draw).collect();
        self.tiles.extend(drawn);
    }

    /// Outdates the parts of pictures whose light depends on the stale land of the tile at `key`.
    fn outdate_light(&mut self, key: TileKey, land: &Land) {
        let old = self.tiles.get(&key);
        let changed = old.and_then(|old| old.stale).unwrap_or(land.region());
        let lighting =
            Viewer::new(&self.generators[&key.level]).lighting(self.look, Self::LIGHT_REACH);
        // Low land casts short shadows, before the change and after it.
        let highest = old.map_or(f32::INFINITY, |old| {
            let [before, after] = [&*old.content.land, land]
                .map(|land| land.surface().reframed(changed).extremes()[1]);
            before.max(after)
        });
        let neighbours = key
            .neighbours(self.landscape.size())
            .filter(|_| self.look.looks_around());
        for near in neighbours.chain([key]) {
            let Some(tile) = self.tiles.get_mut(&near) else {
                continue;
            };
            let affected = if self.look.looks_around() {
                lighting.affected_by(changed, highest - tile.content.extremes[0])
            } else {
                changed.expanded(1)
            };
            let part = affected.intersection(near.region().expanded(1));
            if !part.is_empty() {
                // If only its shadows are stale, it still counts as current and no coarser tile replaces it.
                tile.outdate(Needs::Drawing, part, Tile::CURRENT);
            }
        }
    }

    /// Draws a tile from the newest land that there is, which is in `fresh` or else in the cache.
    fn draw(&self, key: TileKey, fresh: &HashMap<TileKey, Arc<Land>>) -> Option<TileContent> {
        let cached = |key| Some(&self.tiles.get(&key)?.content.land);
        let land_of = |key: TileKey| fresh.get(&key).or_else(|| cached(key));
        let (generator, land) = (&self.generators[&key.level], land_of(key)?.clone());
        let (own, viewer) = (land.surface(), Viewer::new(generator));
        let extremes = own.extremes();
        if self.bare.contains(&key) {
            return Some(TileContent {
                land,
                picture: None,
                extremes,
                viewer,
            });
        }
        let bounds = generator.sampling().bounds();
        let whole = key.region().expanded(1).intersection(bounds);
        let old = self.tiles.get(&key);
        let old = old.and_then(|old| {
            Some((
                old.content.picture.as_ref()?,
                old.undrawn?.intersection(whole),
            ))
        });
        let old = old.filter(|(_, undrawn)| !undrawn.is_empty());
        let region = old.map_or(whole, |(_, undrawn)| undrawn);
        let around = if self.look.looks_around() {
            Lighting::new(self.look.light, 1.0, Self::LIGHT_REACH).reads(region)
        } else {
            region.expanded(1)
        };
        let mut surface = own.reframed(around.intersection(bounds));
        if self.look.looks_around() {
            for neighbour in key.neighbours(self.landscape.size()).filter_map(land_of) {
                neighbour.paste_surface(&mut surface);
            }
            surface.paste(&own);
        }
        if surface.region() != around {
            surface = surface.reframed(around);
        }
        let mut picture = viewer.picture(self.look, &land, &surface, region, Self::LIGHT_REACH);
        if let Some((old, _)) = old {
            let part = std::mem::replace(&mut picture, old.clone());
            picture.paste(&part);
        }
        Some(TileContent {
            picture: Some(picture),
            extremes,
            land,
            viewer,
        })
    }
}
