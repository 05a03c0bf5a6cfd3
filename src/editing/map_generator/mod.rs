//! Generates a random terrain map.

mod thresholds;
mod zones;

use self::thresholds::{RANKS, Shares, Thresholds};
use self::zones::Zones;
use crate::foundation::noise::scramble;
use crate::foundation::{Grid, Region, Size};
use crate::model::{
    Description, Landscape, PerLayer, Terrain, TerrainId, TerrainMap, Texture, WaterKind,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    pub weights: Vec<(TerrainId, f64)>,
    pub layout: Layout,
    /// The side of a cell, or the width of the largest regions.
    pub size_px: u32,
    pub seed: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Coasts, chains of high ground, and lowlands and covers that follow the rain.
    Regions,
    /// Squares that each pick a terrain at random.
    Cells,
}

impl Layout {
    pub fn usual_size_px(self, map: Size) -> u32 {
        match self {
            Self::Regions => (map.longer_side() / 3).max(1),
            Self::Cells => (map.longer_side() / 16).clamp(1, Recipe::largest_cell_px(map)),
        }
    }
}

impl Recipe {
    /// Weights that make a fair first map of any terrains.
    pub fn suggested(landscape: &Landscape) -> Self {
        let weight = |terrain: &Terrain| match terrain.kind.water_kind() {
            Some(WaterKind::Sea) => 80.0,
            Some(WaterKind::Lake) => 1.0,
            _ if terrain.kind.keeps_outline() || terrain.trough() > 0.0 => 0.0,
            _ if terrain.kind.is_ground() && is_flat(terrain) => 1.0,
            _ if terrain.kind.is_ground() && is_snowy(terrain) && terrain.height.top < 0.8 => 7.0,
            _ if terrain.kind.is_ground() && terrain.height.rise_px <= 0.0 => 16.0,
            _ if terrain.kind.is_ground() && terrain.height.top > 0.8 => 22.0,
            _ if terrain.kind.is_ground() => 11.0,
            _ => 9.0,
        };
        let terrains = landscape.description.terrains.iter();
        let weights = terrains.map(|terrain| (terrain.id, weight(terrain)));
        Self {
            weights: weights.collect(),
            layout: Layout::Regions,
            size_px: Layout::Regions.usual_size_px(landscape.size()),
            seed: 0,
        }
    }

    /// Roughly what [`Self::paint`] would make of `landscape`, at most `across` pixels wide.
    pub fn preview(&self, landscape: &Landscape, across: u32) -> Option<Grid<TerrainId>> {
        let (longer, size) = (landscape.size().longer_side(), landscape.size());
        let across = across.min(longer);
        let small = Self {
            size_px: (f64::from(self.size_px) * f64::from(across) / f64::from(longer)).round()
                as u32,
            ..self.clone()
        };
        let size = size.with_longer_side(across);
        let map = small.paint(&landscape.description, size)?.map;
        Some(map.pixels(map.bounds()))
    }

    /// The largest cell size that leaves enough cells to meet every share within 2 percentage
    /// points.
    pub fn largest_cell_px(map: Size) -> u32 {
        let fits = |side: &u32| {
            64 * Size::new(map.width.min(*side), map.height.min(*side)).area() <= map.area()
        };
        (1..=map.longer_side()).take_while(fits).last().unwrap_or(1)
    }

    /// A new painting of `size` with the same terrains. Nothing, if no terrain has any weight.
    pub fn paint(&self, description: &Description, size: Size) -> Option<Landscape> {
        let weighted = self.weights.iter().filter(|(_, weight)| *weight > 0.0);
        let mut terrains: Vec<(&Terrain, f64)> = weighted
            .filter_map(|(id, weight)| Some((description.terrain(*id)?, *weight)))
            .collect();
        let total: f64 = terrains.iter().map(|(_, weight)| weight).sum();
        // High ground is dealt from the top down, and all else from the dark and green to the pale and dry.
        let dryness = |own: &Terrain| {
            let [red, green, _] = own
                .shown_texture()
                .mean_colour(own.height.bottom as f32)
                .channels();
            2.0 * red - green
        };
        terrains.sort_by(|(a, _), (b, _)| dryness(a).total_cmp(&dryness(b)));
        let shares = |test: &dyn Fn(&Terrain) -> bool| -> Shares {
            let passing = terrains.iter().filter(|(terrain, _)| test(terrain));
            passing
                .map(|(of, weight)| (of.id, weight / total))
                .collect()
        };
        let is_sea = |terrain: &Terrain| terrain.kind.water_kind() == Some(WaterKind::Sea);
        let last = terrains.last()?.0.id;
        let layers = match self.layout {
            Layout::Cells => {
                let map = self.cells(&shares(&|_| true), size, last);
                [map.clone(), map]
            }
            Layout::Regions => {
                let lakes = shares(&|terrain| terrain.kind.water_kind() == Some(WaterKind::Lake));
                let covers = shares(&|terrain| {
                    !terrain.kind.is_ground()
                        && matches!(terrain.kind.water_kind(), None | Some(WaterKind::River))
                });
                let tops = || {
                    terrains
                        .iter()
                        .filter(|(own, _)| own.kind.is_ground())
                        .map(|(own, _)| own.height.top)
                };
                let lowest_top = tops().fold(1.0, f64::min);
                let is_upland =
                    |own: &Terrain| own.height.rise_px > 0.0 || own.height.top > lowest_top + 0.2;
                let grounds = |test: &dyn Fn(&Terrain) -> bool| {
                    shares(&|own| own.kind.is_ground() && test(own))
                };
                let mut uplands = grounds(&is_upland);
                let top = |id| {
                    description
                        .terrain(id)
                        .map_or(0.0, |own| own.height.bottom + own.height.top)
                };
                uplands.sort_by(|a, b| top(b.0).total_cmp(&top(a.0)));
                let zones = Zones {
                    seas: shares(&is_sea),
                    lakes,
                    covers,
                    uplands,
                    shores: grounds(&|own| !is_upland(own) && is_flat(own)),
                    polar: grounds(&|own| !is_upland(own) && !is_flat(own) && is_snowy(own)),
                    lowlands: grounds(&|own| !is_upland(own) && !is_flat(own) && !is_snowy(own)),
                };
                zones.paint(size, self.size_px, self.seed, last)
            }
        };
        let layers = PerLayer::from_array(layers);
        Some(Landscape::from_layers(description.clone(), layers))
    }

    fn cells(&self, shares: &Shares, size: Size, last: TerrainId) -> TerrainMap {
        let cell_px = self.size_px.clamp(1, Self::largest_cell_px(size)) as i32;
        let key = scramble(self.seed as u64);
        let rank = |x: i32, y: i32| {
            scramble(key ^ (x / cell_px) as u64 ^ (((y / cell_px) as u64) << 32)) as usize % RANKS
        };
        let ranks = Region::from(size).points().map(|(x, y)| rank(x, y));
        let thresholds = Thresholds::new(shares, size, ranks);
        TerrainMap::from_fn(size, |x, y| thresholds.of(rank(x, y)).unwrap_or(last))
    }
}

fn is_flat(terrain: &Terrain) -> bool {
    terrain.height.top - terrain.height.bottom < 0.02
}

fn is_snowy(terrain: &Terrain) -> bool {
    let Some(Texture::Ranged(ranged)) = &terrain.texture else {
        return false;
    };
    ranged
        .ranges
        .iter()
        .any(|range| range.material.as_deref() == Some("snow"))
}
