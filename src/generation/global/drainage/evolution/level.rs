//! One grid of the pyramid that the land is evolved on.

use std::sync::{Arc, OnceLock};

use super::march::Outlets;
use crate::foundation::noise::{Basis, Noise, mixed, signed};
use crate::foundation::whole::{blurred, halved, in_bands, pooled, spread};
use crate::foundation::{Grid, Region, Sampling, Size};

/// The size of the world, and what its noises are drawn from.
#[derive(Clone, Copy, PartialEq)]
pub struct World {
    pub map: Size,
    /// From one node of the finest grid to the next.
    pub node_px: f64,
    /// From one large valley to the next.
    pub valley_px: f32,
    /// From one rib of a crag to the next.
    pub rib_px: f32,
    /// Hummocks and rounded crests shrink less than valleys do. This factor, of 1 or more, is what they gain by that.
    pub coarseness: f32,
    /// One unit of height, in map pixels.
    pub height_px: f32,
    /// The height of the sea, or else of the world's floor.
    pub sea: f32,
    pub key: u64,
    pub origin_px: [f64; 2],
}

/// The land as it was painted. Heights are from 0 to 1.
#[derive(Clone, PartialEq)]
pub struct Painted {
    pub heights: Grid<f32>,
    /// The surface of the water, or [`Self::DRY`].
    pub levels: Grid<f32>,
    /// The terrains' `drainage` and `hardness`, mixed by their weights.
    pub strength: Grid<f32>,
    pub hardness: Grid<f32>,
    /// The covers' `trough`.
    pub troughs: Grid<f32>,
    /// The share of terrains with an image, whose own ridges and valleys must stay.
    pub real: Grid<f32>,
}

impl Painted {
    pub const DRY: f32 = 2.0;
}

/// The noises, by what they vary. The numbers go into them, so changing one changes saved landscapes.
#[derive(Clone, Copy)]
pub enum Varying {
    Courses = 1,
    BendsEast = 2,
    BendsSouth = 3,
    Rock = 4,
    Crags = 6,
    Folds = 7,
    Bumps = 8,
    Springs = 9,
    Gullies = 11,
    Dissection = 12,
    Soil = 22,
    Lumps = 23,
    Grain = 24,
    Ribs = 25,
    Beaches = 26,
    Flats = 27,
    Damp = 28,
    Aprons = 29,
    Notches = 30,
    Rubble = 31,
    Ravines = 32,
    Cliffs = 33,
    Towers = 34,
    Ice = 35,
    Mixture = 36,
    Talus = 37,
    Beds = 40,
    Mantle = 41,
}

pub struct Level {
    pub world: World,
    pub sampling: Sampling,
    pub painted: Arc<Painted>,
    shore_floors: OnceLock<Grid<f32>>,
}

impl Level {
    pub fn finest(painted: Arc<Painted>, world: World) -> Self {
        Self {
            sampling: Sampling::anchored(world.map, world.node_px),
            world,
            painted,
            shore_floors: OnceLock::new(),
        }
    }

    pub fn coarser(&self) -> Self {
        let sampling = Sampling::anchored(self.world.map, 2.0 * self.sampling.spacing_px());
        let (nodes, own) = (sampling.bounds(), &self.painted);
        let painted = Arc::new(Painted {
            heights: halved(&own.heights, nodes),
            // However thin a river is, it stays an outlet.
            levels: pooled(&own.levels, nodes, 2, f32::min),
            strength: halved(&own.strength, nodes),
            hardness: halved(&own.hardness, nodes),
            troughs: halved(&own.troughs, nodes),
            real: halved(&own.real, nodes),
        });
        Self {
            world: self.world,
            sampling,
            painted,
            shore_floors: OnceLock::new(),
        }
    }

    pub fn nodes(&self) -> Region {
        self.sampling.bounds()
    }

    pub fn node_px(&self) -> f64 {
        self.sampling.spacing_px()
    }

    /// How many nodes some valley spacings are.
    pub fn in_nodes(&self, valleys: f32) -> f32 {
        valleys * self.world.valley_px / self.node_px() as f32
    }

    /// The height that a slope of 1 gains from one node to the next.
    pub fn step(&self) -> f32 {
        self.node_px() as f32 / self.world.height_px
    }

    /// The least that land may rise from node to node: enough for water to find its way.
    pub fn least_rise(&self) -> f32 {
        0.0012 * self.step()
    }

    /// The height that a slope of 1 gains in a 200th of the valley spacing. Small relief is in these units.
    pub fn unit(&self) -> f32 {
        0.005 * self.world.valley_px / self.world.height_px
    }

    /// Added to a relief that is divided by, so that level ground does no harm.
    pub fn least_relief(&self) -> f32 {
        0.5 * self.unit()
    }

    /// Each node's own area, in squares of the valley spacing.
    pub fn rain(&self) -> Grid<f32> {
        Grid::filled(
            self.nodes(),
            (self.in_nodes(1.0) * self.in_nodes(1.0)).recip(),
        )
    }

    /// 1 on painted water, and 0 elsewhere.
    pub fn wet(&self) -> Grid<f32> {
        self.painted.levels.map(|own| f32::from(own < Painted::DRY))
    }

    /// The nodes with painted water, each with its level.
    pub fn waters(&self) -> impl Iterator<Item = (u32, f32)> {
        let levels = (0..).zip(self.painted.levels.cells().iter().copied());
        levels.filter(|(_, level)| *level < Painted::DRY)
    }

    /// The height that keeps each node from undercutting painted water: its level, falling gently away from the shore.
    pub fn shore_floors(&self) -> &Grid<f32> {
        let fall = 0.2 * self.step();
        let shore = |level: f32| f32::from(level < Painted::DRY) * (level + 2.0 * fall);
        self.shore_floors
            .get_or_init(|| spread(&self.painted.levels.map(shore), fall))
    }

    /// The height of ground that rises from the painted water at `slope`.
    pub fn above_water(&self, slope: f32) -> Grid<f32> {
        spread(
            &self.painted.levels.map(|level| -level),
            slope * self.step(),
        )
        .map(|depth| -depth)
    }

    /// The painted water and the whole edge of the map, each node with its height.
    pub fn all_outlets(&self, heights: &Grid<f32>) -> Outlets {
        let rim = self
            .rim()
            .map(|(x, y)| (heights.offset(x, y) as u32, heights[(x, y)]));
        Outlets {
            fixed: rim.chain(self.waters()).collect(),
            spills: Vec::new(),
        }
    }

    /// The dry nodes along the map's edge.
    pub fn rim(&self) -> impl Iterator<Item = (i32, i32)> {
        let nodes = self.nodes();
        let row = move |y: i32| {
            let is_edge = y == 0 || y == nodes.bottom - 1;
            nodes
                .columns()
                .step_by(if is_edge {
                    1
                } else {
                    (nodes.width() - 1).max(1)
                })
                .map(move |x| (x, y))
        };
        nodes
            .rows()
            .flat_map(row)
            .filter(|at| self.painted.levels[*at] >= Painted::DRY)
    }

    /// From -1 to 1, with features some valley spacings wide. It is the same on every level.
    pub fn noise(&self, varying: Varying, valleys: f32, octaves: u32, roughness: f32) -> Grid<f32> {
        self.sampled(
            &self
                .world
                .noise(&[varying as u64], valleys, octaves, roughness),
        )
    }

    /// The same with features some nodes wide, and another on each level.
    pub fn own_noise(&self, varying: Varying, nodes: f32, roughness: f32) -> Grid<f32> {
        let keys = [
            varying as u64,
            (self.in_nodes(1.0) as u64).max(1).ilog2().into(),
        ];
        self.sampled(
            &self
                .world
                .noise(&keys, nodes / self.in_nodes(1.0), 2, roughness),
        )
    }

    /// Like a noise of one octave, but with no lattice, which would show in features this small.
    pub fn grain(&self, varying: Varying, valleys: f32) -> Grid<f32> {
        let key = mixed(&[self.world.key, varying as u64]);
        let [left, top] = self.world.origin_px.map(|px| (px / self.node_px()) as i32);
        let white = in_bands(self.nodes(), |band| {
            Grid::from_fn(band, |x, y| {
                let [east, south] =
                    [x.wrapping_add(left), y.wrapping_add(top)].map(|at| u64::from(at as u32));
                signed(mixed(&[key ^ (east << 32 | south)]))
            })
        });
        // Finer than a node, it fades as it would if it were averaged.
        let sigma = self.in_nodes(valleys);
        blurred(&white, sigma.max(0.6)).map(|own| 2.5 * sigma * own)
    }

    fn sampled(&self, noise: &Noise) -> Grid<f32> {
        in_bands(self.nodes(), |band| noise.grid(&self.sampling, band))
    }
}

#[cfg(test)]
impl Level {
    /// Drained ground with no water, whose valleys are 100 nodes apart and whose height is 100 nodes.
    pub fn dry(heights: Grid<f32>) -> Self {
        let nodes = heights.region();
        let all = |value| Grid::filled(nodes, value);
        let painted = Painted {
            heights,
            levels: all(Painted::DRY),
            strength: all(1.0),
            hardness: all(0.0),
            troughs: all(0.0),
            real: all(0.0),
        };
        let world = World {
            map: Size::new(nodes.width() as u32, nodes.height() as u32),
            node_px: 1.0,
            valley_px: 100.0,
            rib_px: 4.0,
            coarseness: 1.0,
            height_px: 100.0,
            sea: 0.0,
            key: 0,
            origin_px: [0.0; 2],
        };
        Self::finest(painted.into(), world)
    }
}

impl World {
    pub fn noise(&self, keys: &[u64], valleys: f32, octaves: u32, roughness: f32) -> Noise {
        let noise = Noise::new(
            &[&[self.key], keys].concat(),
            (valleys * self.valley_px).into(),
            octaves,
        );
        noise
            .with_basis(Basis::Isotropic)
            .with_roughness(roughness)
            .with_origin(self.origin_px)
    }
}
