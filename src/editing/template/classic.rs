//! The island that uses only the classic format.

use noise::{Fbm, MultiFractal, NoiseFn, Perlin};

use crate::editing::Scale;
use crate::foundation::{Grid, Region, Size};
use crate::model::{Landscape, TerrainId, TerrainMap, xml};

// In the order of `assets/classic.xml`.
const PLAIN: TerrainId = TerrainId(0);
const SEA: TerrainId = TerrainId(1);
const SAND: TerrainId = TerrainId(2);
const FOREST: TerrainId = TerrainId(3);
const HILLS: TerrainId = TerrainId(4);
const MOUNTAIN: TerrainId = TerrainId(5);

pub fn landscape(size: Size, seed: i64, scale: Scale) -> Landscape {
    let parsed = xml::read(include_bytes!("../../../assets/classic.xml"));
    let mut description = parsed.expect("the embedded template is valid").description;
    description.seed = seed;
    scale.apply(&mut description, size);
    Landscape::new(description, island(size, seed as u32))
}

/// Signed fields for land, mountain range and woods, which grow towards each feature's inside.
type Features = [f32; 3];

/// A range along the north-west, forests, dunes, and open plain in the south-east to paint on.
fn island(size: Size, seed: u32) -> TerrainMap {
    /// The features are worked out on this many cells a side, whatever the map's size.
    const CELLS: i32 = 160;
    // `Fbm` adds the octave's number to its seed, which must not overflow.
    let field = |n: u32| Fbm::<Perlin>::new(seed % (1 << 26) * 32 + n * 8).set_octaves(4);
    let [coast, ridge, woods] = [0, 1, 2].map(field);
    let features: Grid<Features> = Grid::from_fn(Region::square(0, 0, CELLS + 1), |x, y| {
        let [x, y] = [x, y].map(|cell| 2.0 * f64::from(cell) / f64::from(CELLS) - 1.0);
        let at = |frequency: f64| [x * frequency + 0.37, y * frequency + 0.61];
        let land = 0.77 - x.hypot(y) + 0.26 * coast.get(at(1.7));
        let range = -(((x + 0.16).hypot(y - 0.32) - 0.68)
            .abs()
            .hypot((y + 0.04).max(x - 0.34).max(0.0).max(-0.5 - x)))
            + 0.09 * ridge.get(at(3.1));
        [land, range, woods.get(at(2.3)) - 0.14 * (x + y)].map(|value| value as f32)
    });
    let locate = |pixel: i32, side: u32| {
        let position = (pixel as f32 + 0.5) / side as f32 * CELLS as f32;
        (position as i32, position.fract())
    };
    let mix = |a: Features, b: Features, t: f32| [0, 1, 2].map(|i| a[i] + (b[i] - a[i]) * t);
    TerrainMap::from_fn(size, |x, y| {
        let ((x, across), (y, down)) = (locate(x, size.width), locate(y, size.height));
        let along = |y| mix(features[(x, y)], features[(x + 1, y)], across);
        match mix(along(y), along(y + 1), down) {
            [land, ..] if land < 0.0 => SEA,
            [land, range, _] if range > -0.085 && land > 0.14 => MOUNTAIN,
            [land, range, _] if range > -0.2 && land > 0.06 => HILLS,
            [land, _, woods] if woods > 0.1 && land > 0.06 => FOREST,
            [land, _, woods] if land < -0.05 - 0.45 * woods => SAND,
            _ => PLAIN,
        }
    })
}
