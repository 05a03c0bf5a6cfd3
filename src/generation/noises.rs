//! The noise that each stage draws on. It depends on the seed, an offset and its role, and no more.

use crate::foundation::noise::Noise;
use crate::model::parameter::NOISE_CELL_PX;

/// The numbers go into the noise, so changing one changes every saved landscape.
#[derive(Clone, Copy)]
pub enum Role {
    Height = 1,
    Colour = 2,
    CrumbleEast = 3,
    CrumbleSouth = 4,
}

/// The noise of a `scale` and an `offset`. A scale of 0 has no octaves, so it is constant.
pub fn scaled(seed: i64, role: Role, scale: f64, offset: f64) -> Noise {
    let octaves = if scale > 0.0 { Noise::ALL_OCTAVES } else { 0 };
    // Adding zero turns -0 into 0.
    let keys = [seed as u64, role as u64, (offset + 0.0).to_bits()];
    let noise = Noise::new(&keys, NOISE_CELL_PX / scale, octaves);
    match role {
        // Ground has grain; at the heights' roughness, patches of colour look airbrushed.
        Role::Colour => noise.with_roughness(0.75),
        _ => noise,
    }
}

/// How far east and south a border moves, as shares of `crumble_px`.
pub fn crumble(seed: i64, crumble_px: f64) -> [Noise; 2] {
    // Bends much shorter than the distance moved would fold a border into specks. Powers of two
    // keep the pattern still while the distance is tuned.
    let cell_px = ((4.0 * crumble_px).ceil() as u32)
        .next_power_of_two()
        .max(16);
    [Role::CrumbleEast, Role::CrumbleSouth]
        .map(|role| Noise::new(&[seed as u64, role as u64], f64::from(cell_px), 5))
}
