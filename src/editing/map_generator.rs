//! Generates a random terrain map.
//!
//! Noise gives every pixel a rank. The histogram of ranks is then cut at quantiles, so each terrain
//! gets its share of every single map, not only on average.

use crate::foundation::noise::{Noise, mixed, scramble};
use crate::foundation::{Grid, Region, Sampling, Size};
use crate::model::{
    Chunk, Description, Landscape, PerLayer, Terrain, TerrainId, TerrainMap, WaterKind,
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
    /// Coasts, with the higher terrains further inland, and covers over them.
    Regions,
    /// Squares that each pick a terrain at random.
    Cells,
}

const RANKS: usize = 1 << 20;

/// Terrains in the order that they take ranks, each with its share of the map.
type Shares = Vec<(TerrainId, f64)>;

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
            Some(WaterKind::Sea) => 40.0,
            Some(WaterKind::Lake) => 1.0,
            _ if terrain.kind.keeps_outline() => 0.0,
            _ if terrain.kind.is_ground() && terrain.height.top - terrain.height.bottom < 0.02 => {
                2.0
            }
            _ if terrain.kind.is_ground() => 14.0,
            _ => 6.0,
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
        terrains.sort_by(|(a, _), (b, _)| order(a).total_cmp(&order(b)));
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
                let grounds = shares(&|terrain| terrain.kind.is_ground());
                self.regions([shares(&is_sea), lakes, covers, grounds], size, last)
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

    /// Seas take the lowest ground, covers take patches of the rest, and ground terrains go by height.
    fn regions(
        &self,
        [seas, lakes, covers, grounds]: [Shares; 4],
        size: Size,
        last: TerrainId,
    ) -> [TerrainMap; 2] {
        let sampling = Sampling::anchored(size, 1.0);
        let size_px = f64::from(self.size_px.max(4));
        let noises = [(0, 1.0), (1, 0.4), (2, 0.7)]
            .map(|(key, cell)| Noise::new(&[mixed(&[self.seed as u64, key])], cell * size_px, 6));
        let shore = if seas.is_empty() { 0.0 } else { 1.3 };
        let band = |row: i32| {
            let rows = row * Chunk::SIDE..(row + 1) * Chunk::SIDE;
            let band = Region::new(0..size.width as i32, rows).intersection(size.into());
            let [heights, patches, kinds] =
                noises.each_ref().map(|noise| noise.grid(&sampling, band));
            let outward = |at: i32, side: u32| (2.0 * at as f32 + 1.0) / side as f32 - 1.0;
            Grid::from_fn(band, |x, y| {
                let (east, south) = (outward(x, size.width), outward(y, size.height));
                let height = heights[(x, y)] - shore * (east * east + south * south);
                [height, patches[(x, y)] + 0.6 * height, kinds[(x, y)]]
                    .map(|value| ((value + 4.0) / 6.0 * RANKS as f32) as usize)
            })
        };
        let bands = Region::from(size).squares(Chunk::SIDE).rows();
        let ranks = || bands.clone().flat_map(|row| band(row).cells().to_vec());
        let seas = Thresholds::new(&seas, size, ranks().map(|[height, ..]| height));
        let land = || ranks().filter(|[height, ..]| seas.of(*height).is_none());
        // One noise places the covers and another picks which, or they would form concentric rings.
        let any_cover = covers
            .first()
            .map(|(id, _)| (*id, covers.iter().map(|(_, share)| share).sum()));
        let patch_shares = lakes.into_iter().chain(any_cover).collect();
        let patches = Thresholds::new(&patch_shares, size, land().map(|[_, patch, _]| patch));
        let is_cover = |patch| any_cover.is_some_and(|(id, _)| patches.of(patch) == Some(id));
        let covered = land().filter(|[_, patch, _]| is_cover(*patch));
        let covers = Thresholds::new(&covers, size, covered.map(|[.., kind]| kind));
        let bare = land().filter(|[_, patch, _]| patches.of(*patch).is_none());
        let grounds = Thresholds::new(&grounds, size, bare.map(|[height, ..]| height));

        let [mut map, mut ground] = [(); 2].map(|()| TerrainMap::filled(size, last));
        for row in bands {
            let ranks = band(row);
            for place in map.places_in(ranks.region()) {
                let ranks = ranks.reframed(map.chunk_region(place));
                let beneath = ranks.map(|[height, ..]| grounds.of(height).unwrap_or(last));
                let shown = ranks.zip_map(&beneath, |[height, patch, kind], beneath| {
                    let cover = || {
                        if is_cover(patch) {
                            covers.of(kind)
                        } else {
                            patches.of(patch)
                        }
                    };
                    seas.of(height).or_else(cover).unwrap_or(beneath)
                });
                map.set_chunk(place, Chunk::new(shown));
                ground.set_chunk(place, Chunk::new(beneath));
            }
        }
        [map, ground]
    }
}

/// Seas come first, then lakes, other covers, and ground from low to high.
fn order(terrain: &Terrain) -> f64 {
    match terrain.kind.water_kind() {
        Some(WaterKind::Sea) => -3.0,
        Some(WaterKind::Lake) => -2.0,
        _ if terrain.kind.is_ground() => terrain.height.bottom + terrain.height.top,
        _ => -1.0,
    }
}

/// Each terrain, with the rank at which its interval ends.
struct Thresholds(Vec<(TerrainId, usize)>);

impl Thresholds {
    fn new(shares: &Shares, map: Size, ranks: impl Iterator<Item = usize>) -> Self {
        if shares.is_empty() {
            return Self(Vec::new());
        }
        let mut counts = vec![0_u32; RANKS];
        ranks.for_each(|rank| counts[rank] += 1);
        let (mut end, mut taken, mut due) = (0, 0.0, 0.0);
        let threshold = |&(id, share): &(TerrainId, f64)| {
            due += share * map.area() as f64;
            while end < RANKS && taken + f64::from(counts[end]) / 2.0 < due {
                taken += f64::from(counts[end]);
                end += 1;
            }
            (id, end)
        };
        Self(shares.iter().map(threshold).collect())
    }

    fn of(&self, rank: usize) -> Option<TerrainId> {
        let index = self.0.partition_point(|(_, end)| *end <= rank);
        self.0.get(index).map(|(id, _)| *id)
    }
}
