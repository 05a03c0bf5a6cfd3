//! What the 3D view computes from the whole map at once: its shadows, the sea around it, and the land to frame.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::world::World;
use crate::foundation::{Grid, Region, Size, TileKey};
use crate::generation::Land;
use crate::gui::task::Task;
use crate::preview::{Light, Lighting, Tile};

pub struct ShadowMap {
    /// Sun and sky visibility for each sample. They are full at 255 and at [`Self::OPEN_SKY`].
    pub light: Grid<[u8; 2]>,
    pub spacing_px: f64,
    /// The water along most of the map's edge, if any. It is drawn out to the horizon.
    pub sea: Option<Sea>,
    /// The outermost points of all that is above that sea, with y from 0 to 1.
    pub outline: Vec<DVec3>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Sea {
    pub colour: [f32; 3],
    pub level: f32,
    pub depth: f32,
}

/// Keeps a [`ShadowMap`] up to date, on another thread.
#[derive(Default)]
pub struct ShadowMapper {
    pub newest: Option<Arc<ShadowMap>>,
    /// The inputs of the map being computed, or else of `newest`.
    inputs: Option<Inputs>,
    task: Option<Task<ShadowMap>>,
}

#[derive(Clone)]
struct Inputs {
    lands: Vec<Arc<Land>>,
    light: Light,
    world: World,
}

impl ShadowMapper {
    /// The tiles that it reads: the whole map, at up to about a thousand samples a side.
    pub fn tiles(map: Size) -> impl Iterator<Item = TileKey> {
        let level = Self::level(map);
        // The last row and column of samples lie in the previous tiles' margins, and need no tiles.
        let Region { right, bottom, .. } = TileKey::sampling(map, level).bounds();
        let spans = Region::new(0..(right - 1).max(1), 0..(bottom - 1).max(1));
        spans
            .squares(TileKey::SIDE)
            .points()
            .map(move |(column, row)| TileKey { level, column, row })
    }

    fn level(map: Size) -> i8 {
        map.longer_side().div_ceil(1100).next_power_of_two().ilog2() as i8
    }

    pub fn is_settled(&self) -> bool {
        self.task.is_none()
    }

    pub fn update(
        &mut self,
        ctx: &egui::Context,
        world: World,
        light: Light,
        tiles: &HashMap<TileKey, Tile>,
    ) {
        if let Some(outcome) = self.task.as_ref().and_then(Task::poll) {
            (self.task, self.newest) = (None, outcome.ok().map(Arc::new));
        }
        if self.task.is_some() {
            return;
        }
        let current = |key| {
            let tile = tiles.get(&key)?;
            (tile.land_outdated_at == Tile::CURRENT).then(|| tile.content.land.clone())
        };
        let lands: Option<Vec<_>> = Self::tiles(world.map).map(current).collect();
        let Some(lands) = lands else { return };
        let is_same = |old: &Inputs| {
            (old.light, old.world) == (light, world)
                && old.lands.iter().zip(&lands).all(|(a, b)| Arc::ptr_eq(a, b))
        };
        if !self.inputs.as_ref().is_some_and(is_same) {
            let inputs = Inputs {
                lands,
                light,
                world,
            };
            self.inputs = Some(inputs.clone());
            self.task = Some(Task::spawn(ctx, move || ShadowMap::new(&inputs)));
        }
    }
}

impl ShadowMap {
    pub const OPEN_SKY: f32 = 200.0;
    /// The ambient occlusion radius in samples, which limits the widest hollow that is darkened.
    const REACH: i32 = 127;

    fn new(inputs: &Inputs) -> Self {
        let (lands, world) = (&inputs.lands, inputs.world);
        let sampling = TileKey::sampling(world.map, ShadowMapper::level(world.map));
        let region = sampling.bounds();
        let mut surface = Grid::filled(region, 0.0);
        for land in lands {
            surface.paste(&land.surface());
        }
        let height_scale = (world.height / sampling.spacing_px()) as f32;
        let lighting = Lighting::new(inputs.light, height_scale, Self::REACH);
        let open = lighting.openness(&surface.reframed(region.expanded(32)), region);
        let sunlit = lighting.sunlit_everywhere(&surface);
        let sea = Sea::around(lands, region);
        Self {
            outline: outline(
                &surface,
                sea.map_or(f32::MIN, |sea| sea.level + 1e-3),
                sampling.spacing_px(),
                &world,
            ),
            light: sunlit.zip_map(&open, |sunlit, open| {
                [255.0 * sunlit, Self::OPEN_SKY * open].map(|value| (value + 0.5) as u8)
            }),
            spacing_px: sampling.spacing_px(),
            sea,
        }
    }
}

/// The point of `surface` above `level` that lies furthest in each of many directions.
fn outline(surface: &Grid<f32>, level: f32, spacing_px: f64, world: &World) -> Vec<DVec3> {
    let nodes = Region::square(0, 0, 65)
        .points()
        .map(|(x, y)| DVec2::new(x.into(), y.into()) / 64.0 * world.extent);
    let dry: Vec<DVec3> = nodes
        .filter_map(|place| {
            let sample = (place / spacing_px).as_ivec2();
            let height = surface[surface.region().nearest(sample.x, sample.y)];
            (height > level).then(|| place.extend(height.into()).xzy())
        })
        .collect();
    let furthest = |(turn, up): (i32, i32)| {
        let way = DVec2::from_angle(f64::from(turn) * std::f64::consts::FRAC_PI_8)
            .extend(f64::from(up * up) * world.height)
            .xzy();
        dry.iter()
            .copied()
            .max_by(|a, b| a.dot(way).total_cmp(&b.dot(way)))
    };
    // A mere rock in the sea is not worth framing.
    Region::new(0..16, 0..3)
        .points()
        .filter(|_| dry.len() > 20)
        .filter_map(furthest)
        .collect()
}

impl Sea {
    fn around(lands: &[Arc<Land>], map: Region) -> Option<Self> {
        let (mut rim, mut wet) = (0, Vec::new());
        let inland = map.expanded(-1);
        let is_on_rim = |land: &&Arc<Land>| land.region().intersection(inland) != land.region();
        for land in lands.iter().filter(is_on_rim) {
            let points = land.region().points();
            for at in points.filter(|&(x, y)| !inland.contains(x, y)) {
                rim += 1;
                let water = land.water.as_ref().map(|water| water[at]);
                let water = water.filter(|water| water.share > 0.99);
                wet.extend(water.map(|water| Self {
                    colour: land.colours[at].map(f32::from),
                    level: land.heights[at] + water.depth,
                    depth: water.depth,
                }));
            }
        }
        let level = wet.iter().map(|sample| sample.level).reduce(f32::min)?;
        wet.retain(|sample| sample.level < level + 1e-3);
        let mean = |of: &dyn Fn(&Self) -> f32| wet.iter().map(of).sum::<f32>() / wet.len() as f32;
        (5 * wet.len() > 4 * rim).then(|| Self {
            colour: [0, 1, 2].map(|channel| mean(&|sample| sample.colour[channel])),
            level,
            depth: mean(&|sample| sample.depth),
        })
    }
}
