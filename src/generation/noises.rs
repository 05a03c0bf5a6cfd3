//! The noise that each stage draws on. It depends on the seed, the origin, an offset and its role, and no more.

use crate::foundation::noise::{Basis, Noise, mixed};
use crate::model::parameter::NOISE_CELL_PX;
use crate::model::{Description, Height};

/// The seed and origin that all of a landscape's noises share.
#[derive(Clone, Copy)]
pub struct Anchor {
    seed: i64,
    pub basis: Basis,
    pub origin_px: [f64; 2],
}

impl Anchor {
    pub fn of(description: &Description) -> Self {
        Self {
            seed: description.seed,
            basis: description.noise,
            origin_px: description.origin_px,
        }
    }

    fn noise(self, keys: &[u64], cell_px: f64, octaves: u32) -> Noise {
        Noise::new(keys, cell_px, octaves)
            .with_basis(self.basis)
            .with_origin(self.origin_px)
    }
}

/// The numbers go into the noise, so changing one changes every saved landscape.
#[derive(Clone, Copy)]
enum Role {
    Height = 1,
    Colour = 2,
    CrumbleEast = 3,
    CrumbleSouth = 4,
    Folds = 5,
    Dunes = 6,
    Warp = 7,
    Stripes = 8,
    Shoals = 9,
    Interlock = 10,
    Ragged = 11,
    Cells = 12,
    Wander = 13,
    Scatter = 14,
    Drainage = 15,
    Swell = 16,
    Drift = 17,
}

fn keys(anchor: Anchor, role: Role, offset: f64) -> [u64; 3] {
    // Adding zero turns -0 into 0.
    [anchor.seed as u64, role as u64, (offset + 0.0).to_bits()]
}

/// One of several unrelated noises that share a role.
fn part(anchor: Anchor, keys: [u64; 3], part: u64, cell_px: f64, octaves: u32) -> Noise {
    anchor.noise(&[mixed(&keys), part], cell_px, octaves)
}

/// The noise of a `scale` and an `offset`. A scale of 0 has no octaves, so it is constant.
fn scaled(anchor: Anchor, role: Role, scale: f64, offset: f64) -> Noise {
    let octaves = if scale > 0.0 { Noise::ALL_OCTAVES } else { 0 };
    anchor.noise(&keys(anchor, role, offset), NOISE_CELL_PX / scale, octaves)
}

/// Capped below 1, where the sum of the octaves would diverge.
pub fn roughness(height: &Height) -> f32 {
    height.roughness.min(0.95) as f32
}

pub fn height(anchor: Anchor, height: &Height) -> Noise {
    scaled(anchor, Role::Height, height.scale, height.offset).with_roughness(roughness(height))
}

pub fn patches(anchor: Anchor, scale: f64, offset: f64) -> Noise {
    // Ground has grain; at the heights' roughness, patches of colour look airbrushed.
    scaled(anchor, Role::Colour, scale, offset).with_roughness(0.75)
}

/// Two noises for each octave, to be added and folded. One alone is zero all over its lattice, so
/// its folds would line up with the map's edges.
pub fn folds(anchor: Anchor, height: &Height) -> Vec<Noise> {
    let keys = keys(anchor, Role::Folds, height.offset);
    let fold = |index: u64| {
        let cell_px = NOISE_CELL_PX / height.scale / f64::from(1 << (index / 2));
        let stretch = [1.62, 1.13][index as usize % 2];
        part(anchor, keys, index, cell_px * stretch, 1)
    };
    (0..20).map(fold).collect()
}

/// Three noises: two bend the crests of the two dune trains, and the third sets which train is taller.
pub fn dunes(anchor: Anchor, height: &Height) -> Vec<Noise> {
    let keys = keys(anchor, Role::Dunes, height.offset);
    let crests_px = NOISE_CELL_PX / height.scale;
    let bends = |index, crests: f64| {
        part(anchor, keys, index, crests * crests_px, 4).with_roughness(0.6 * roughness(height))
    };
    let swell = part(anchor, keys, 2, 3.1 * crests_px, 2);
    vec![bends(0, 2.7), bends(1, 2.2), swell]
}

/// How far east and south a range's crest strays.
pub fn warp(anchor: Anchor, height: &Height) -> [Noise; 2] {
    let keys = keys(anchor, Role::Warp, height.offset);
    [0, 1].map(|axis| part(anchor, keys, axis, 1.3 * height.rise_px.max(1.0), 3))
}

pub fn stripes_key(anchor: Anchor, offset: f64, octave: u32) -> u64 {
    let key = mixed(&keys(anchor, Role::Stripes, offset));
    mixed(&[key, u64::from(octave)])
}

/// Displaces ridges and gullies sideways, so that they do not run in smooth curves.
pub fn wander(anchor: Anchor, offset: f64, wavelength_px: f64) -> Noise {
    anchor.noise(&keys(anchor, Role::Wander, offset), 0.25 * wavelength_px, 6)
}

/// Where a shelf is wide and where narrow, on nodes that lie `node_px` apart.
pub fn shoals(anchor: Anchor, node_px: f64) -> Noise {
    let keys = keys(anchor, Role::Shoals, 0.0);
    anchor.noise(&keys, 27.0 * node_px, 4).with_roughness(0.6)
}

pub fn interlock(anchor: Anchor, bleed_px: f64) -> Noise {
    let keys = keys(anchor, Role::Interlock, 0.0);
    let noise = anchor.noise(&keys, 1.3 * bleed_px.max(4.0), Noise::ALL_OCTAVES);
    noise.with_roughness(0.75)
}

/// Perturbs the boundaries of colour ranges.
pub fn ragged(anchor: Anchor) -> Noise {
    anchor
        .noise(&keys(anchor, Role::Ragged, 0.0), 37.0, Noise::ALL_OCTAVES)
        .with_roughness(0.78)
}

pub fn cells_key(anchor: Anchor, offset: f64) -> u64 {
    mixed(&keys(anchor, Role::Cells, offset))
}

pub fn swell(anchor: Anchor, swell_px: f64) -> Noise {
    let cell_px = ((10.0 * swell_px) as u32).next_power_of_two();
    anchor.noise(&keys(anchor, Role::Swell, 0.0), cell_px.into(), 3)
}

/// How far east and south a river moves. Its bends are long enough not to fold it.
pub fn drift(anchor: Anchor, drift_px: f64) -> [Noise; 2] {
    let cell_px = ((5.0 * drift_px) as u32).max(8).next_power_of_two();
    [0, 1].map(|axis| {
        part(
            anchor,
            keys(anchor, Role::Drift, 0.0),
            axis,
            cell_px.into(),
            1,
        )
    })
}

pub fn drainage_key(anchor: Anchor) -> u64 {
    mixed(&keys(anchor, Role::Drainage, 0.0))
}

pub fn scatter_key(anchor: Anchor) -> u64 {
    mixed(&keys(anchor, Role::Scatter, 0.0))
}

/// How far east and south a border moves, as shares of `crumble_px`.
pub fn crumble(anchor: Anchor, crumble_px: f64) -> [Noise; 2] {
    // Bends much shorter than the distance moved would fold a border into specks. Powers of two
    // keep the pattern still while the distance is tuned.
    let least_px = (4.0 * crumble_px).ceil() as u32;
    let cell_px = least_px.next_power_of_two().max(16);
    [Role::CrumbleEast, Role::CrumbleSouth]
        .map(|role| anchor.noise(&[anchor.seed as u64, role as u64], f64::from(cell_px), 5))
}
