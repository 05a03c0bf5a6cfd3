//! Runs loops on the widest vector instructions that the processor has.
//!
//! Rust neither fuses nor reorders floating-point operations, so the instructions change no bit.
//! The compiler vectorises a long loop in some builds and not in others, so those use explicit vectors.

use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x16};

/// The number of samples in one SIMD vector.
pub const LANES: usize = 16;
pub type Lanes = [f32; LANES];

/// Compiles an expression once for each instruction set, with all that is inlined into it.
macro_rules! vectorised {
    ($simd:ident => $work:expr) => {
        fearless_simd::dispatch!($crate::foundation::simd::level(), $simd => $work)
    };
    ($work:expr) => {
        $crate::foundation::simd::vectorised!(_simd => $work)
    };
}
pub(crate) use vectorised;

#[cfg(test)]
thread_local! {
    /// Overrides the detected instruction set on this thread.
    pub static FORCED: std::cell::Cell<Option<Level>> = const { std::cell::Cell::new(None) };
}

#[inline]
pub fn level() -> Level {
    #[cfg(test)]
    if let Some(level) = FORCED.get() {
        return level;
    }
    Level::new()
}

/// The bytes of one lane, as `swizzle_dyn` takes them.
#[inline]
pub fn bytes_of_lane(lane: usize) -> [u8; 4] {
    (lane as u32 * 0x0404_0404 + 0x0302_0100).to_le_bytes()
}

/// Loads one vector from the start of `values`, padded with zeros.
#[inline(always)]
pub fn load<S: Simd>(simd: S, values: &[f32]) -> f32x16<S> {
    if let Some(whole) = values.first_chunk() {
        return f32x16::load_array_ref(simd, whole);
    }
    let mut padded = [0.0; LANES];
    padded[..values.len()].copy_from_slice(values);
    f32x16::load_array(simd, padded)
}

/// A bit for each value above zero, the first lane's lowest.
#[inline(always)]
pub fn lanes_above_zero<S: Simd>(simd: S, values: &Lanes) -> u64 {
    f32x16::load_array_ref(simd, values)
        .simd_gt(0.0)
        .to_bitmask()
}

/// [`lerp`](super::curve::lerp), for each lane.
#[inline(always)]
pub fn between<S: Simd>(share: f32x16<S>, [from, to]: [f32; 2]) -> f32x16<S> {
    share * (to - from) + from
}

/// [`smoothstep`](super::curve::smoothstep), for each lane.
#[inline(always)]
pub fn eased<S: Simd>(t: f32x16<S>) -> f32x16<S> {
    let t = t.max(0.0).min(1.0);
    t * t * (3.0 - 2.0 * t)
}
