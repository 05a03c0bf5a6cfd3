//! Lays out a world: a coast, chains of mountains, and a climate that follows them.

use super::thresholds::{RANKS, Shares, Thresholds};
use crate::foundation::noise::{Basis, Noise, mixed};
use crate::foundation::{Grid, Region, Sampling, Size};
use crate::model::{Chunk, TerrainId, TerrainMap};

/// The terrains of each zone. Each zone takes its share of what those before it have left.
pub struct Zones {
    pub seas: Shares,
    pub lakes: Shares,
    /// From the uplands' to the lowlands'.
    pub covers: Shares,
    /// From the crests outward.
    pub uplands: Shares,
    pub shores: Shares,
    /// From the north.
    pub polar: Shares,
    /// From wet to dry.
    pub lowlands: Shares,
}

/// One pixel's place in each order. Terrains take the lowest ranks first.
#[derive(Clone, Copy)]
struct Ranks {
    inland: usize,
    from_basin: usize,
    from_crest: usize,
    warmth: usize,
    dryness: usize,
    bareness: usize,
    cover: usize,
}

impl Zones {
    /// What shows, and the ground beneath it. `last` takes what rounding leaves over.
    pub fn paint(&self, size: Size, region_px: u32, seed: i64, last: TerrainId) -> [TerrainMap; 2] {
        let world = World::new(size, region_px, seed, !self.seas.is_empty());
        let rows = Region::from(size).squares(Chunk::SIDE).rows();
        let all = || {
            rows.clone()
                .flat_map(|row| world.band(row).cells().to_vec())
        };
        let cut =
            |shares, ranks: &mut dyn Iterator<Item = usize>| Thresholds::new(shares, size, ranks);

        let seas = cut(&self.seas, &mut all().map(|own| own.inland));
        let dry = || all().filter(|own| seas.of(own.inland).is_none());
        let lakes = cut(&self.lakes, &mut dry().map(|own| own.from_basin));
        let land = || dry().filter(|own| lakes.of(own.from_basin).is_none());
        // One order places the covers and another picks which, or they would form rings.
        let share = self.covers.iter().map(|(_, share)| share).sum();
        let any_cover = self
            .covers
            .first()
            .map(|(id, _)| (*id, share))
            .into_iter()
            .collect();
        let any_cover = cut(&any_cover, &mut land().map(|own| own.bareness));
        let is_covered = |own: &Ranks| any_cover.of(own.bareness).is_some();
        let covers = cut(
            &self.covers,
            &mut land().filter(is_covered).map(|own| own.cover),
        );
        let bare = || land().filter(|own| !is_covered(own));
        let uplands = cut(&self.uplands, &mut bare().map(|own| own.from_crest));
        let low = || bare().filter(|own| uplands.of(own.from_crest).is_none());
        let shores = cut(&self.shores, &mut low().map(|own| own.inland));
        let inner = || low().filter(|own| shores.of(own.inland).is_none());
        let polar = cut(&self.polar, &mut inner().map(|own| own.warmth));
        let plains = inner().filter(|own| polar.of(own.warmth).is_none());
        let lowlands = cut(&self.lowlands, &mut plains.map(|own| own.dryness));

        let grounds = self
            .uplands
            .iter()
            .chain(&self.shores)
            .chain(&self.polar)
            .chain(&self.lowlands);
        let last = grounds.last().map_or(last, |(id, _)| *id);
        let beneath = |own: Ranks| {
            let low = || {
                shores
                    .of(own.inland)
                    .or_else(|| polar.of(own.warmth))
                    .or_else(|| lowlands.of(own.dryness))
            };
            uplands.of(own.from_crest).or_else(low).unwrap_or(last)
        };
        let shown = |own: Ranks| {
            let cover = || {
                any_cover
                    .of(own.bareness)
                    .map(|any| covers.of(own.cover).unwrap_or(any))
            };
            let water = seas.of(own.inland).or_else(|| lakes.of(own.from_basin));
            water.or_else(cover).unwrap_or_else(|| beneath(own))
        };
        let [mut map, mut ground] = [(); 2].map(|()| TerrainMap::filled(size, last));
        for row in rows.clone() {
            let band = world.band(row);
            for place in map.places_in(band.region()) {
                let ranks = band.reframed(map.chunk_region(place));
                map.set_chunk(place, Chunk::new(ranks.map(shown)));
                ground.set_chunk(place, Chunk::new(ranks.map(beneath)));
            }
        }
        [map, ground]
    }
}

struct World {
    size: Size,
    coast: Noise,
    /// Chains run where this is 0, as where two plates meet. The second is the same, from further west.
    plates: [Noise; 2],
    /// How hard the plates press, which breaks the chains up.
    uplift: Noise,
    rain: Noise,
    patches: Noise,
    has_sea: bool,
}

impl World {
    fn new(size: Size, region_px: u32, seed: i64, has_sea: bool) -> Self {
        let region_px = f64::from(region_px.max(4));
        let noise = |key, cell: f64, octaves| {
            Noise::new(&[mixed(&[seed as u64, key])], cell * region_px, octaves)
                .with_basis(Basis::Isotropic)
        };
        let plates = || noise(1, 2.5, 5).with_roughness(0.36);
        Self {
            size,
            coast: noise(0, 1.2, 6),
            plates: [plates(), plates().with_origin([-0.35 * region_px, 0.0])],
            uplift: noise(2, 1.3, 5),
            rain: noise(3, 1.6, 6),
            patches: noise(4, 0.4, 5),
            has_sea,
        }
    }

    /// One row of chunks.
    fn band(&self, row: i32) -> Grid<Ranks> {
        let rows = row * Chunk::SIDE..(row + 1) * Chunk::SIDE;
        let band = Region::new(0..self.size.width as i32, rows).intersection(self.size.into());
        let sampling = Sampling::anchored(self.size, 1.0);
        let noises = [
            &self.coast,
            &self.plates[0],
            &self.plates[1],
            &self.uplift,
            &self.rain,
            &self.patches,
        ];
        let grids = noises.map(|noise| noise.grid(&sampling, band));
        let outward = |at: i32, side: u32| (2.0 * at as f32 + 1.0) / side as f32 - 1.0;
        let rank = |value: f32| (((value + 5.0) / 10.0 * RANKS as f32) as usize).min(RANKS - 1);
        Grid::from_fn(band, |x, y| {
            let [coast, plate, upwind, uplift, rain, patch] =
                grids.each_ref().map(|grid| grid[(x, y)]);
            let (east, south) = (outward(x, self.size.width), outward(y, self.size.height));
            let rim = if self.has_sea {
                east * east + south * south
            } else {
                0.0
            };
            let chain = |plate: f32| (1.0 + 0.3 * uplift) / (1.0 + 5.0 * plate.abs());
            let (crest, barrier) = (chain(plate), chain(upwind));
            let inland = 0.75 * coast + 0.45 * crest
                - 0.9 * rim
                - 0.9 * east.powi(2).max(south.powi(2)).powi(4) * rim.min(1.0);
            // The wind is from the west. It rains on the slopes that face it, and leaves their lee dry.
            let dryness = 1.2 * (barrier - crest) + 0.3 * rain + 0.15 * patch + 0.35 * south
                - 0.2 * (rim - east).max(0.0);
            Ranks {
                inland: rank(inland),
                from_basin: rank(patch + 1.5 * crest + 0.6 * rim),
                from_crest: rank(-crest - 0.35 * inland.min(0.1) + 0.15 * rim),
                warmth: rank(south + 0.15 * rain + 0.08 * patch),
                dryness: rank(dryness),
                bareness: rank(dryness + 0.45 * patch + 3.0 * (crest - 0.5).max(0.0)),
                cover: rank(0.3 * coast - 2.0 * crest),
            }
        })
    }
}
