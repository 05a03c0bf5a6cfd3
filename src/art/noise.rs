//! Noise that repeats over the unit square, so that pictures made from it tile.

use glam::{IVec2, Vec2};

use crate::foundation::curve::{lerp, smoothstep};
use crate::foundation::noise::{scramble, signed};

fn hash(cell: IVec2, seed: u64) -> u64 {
    scramble((seed << 40) ^ ((cell.x as u64) << 20) ^ cell.y as u64)
}

fn offset(bits: u64) -> Vec2 {
    Vec2::new(signed(bits), signed(bits >> 16))
}

/// The cell that a point lies in, where in it the point lies, and a function that wraps the cells next to it.
fn locate(at: Vec2, cells: [i32; 2]) -> (IVec2, Vec2, impl Fn(IVec2) -> IVec2) {
    let cells = IVec2::from(cells);
    // The shift makes the point positive, so that a cast rounds it down.
    let on_lattice = (at + 2.0 - (at + 2.0).as_ivec2().as_vec2()) * cells.as_vec2();
    let cell = on_lattice.as_ivec2().min(cells - 1);
    let wrapped = move |near: IVec2| {
        let near = IVec2::select(near.cmplt(IVec2::ZERO), near + cells, near);
        IVec2::select(near.cmpge(cells), near - cells, near)
    };
    (cell, on_lattice - cell.as_vec2(), wrapped)
}

/// Gradient noise from about -1 to 1, with so many cells across and down.
pub fn gradient(at: Vec2, cells: [i32; 2], seed: u64) -> f32 {
    let (cell, within, wrapped) = locate(at, cells);
    let corner =
        |step: IVec2| offset(hash(wrapped(cell + step), seed)).dot(within - step.as_vec2());
    let [east, south] = within.to_array().map(smoothstep);
    let upper = lerp(corner(IVec2::ZERO), corner(IVec2::X), east);
    2.0 * lerp(
        upper,
        lerp(corner(IVec2::Y), corner(IVec2::ONE), east),
        south,
    )
}

pub fn fractal(at: Vec2, cells: [i32; 2], octaves: u32, seed: u64) -> f32 {
    let (mut sum, mut strength) = (0.0, 0.7);
    for octave in 0..octaves {
        let (own, shift) = (seed + 97 * u64::from(octave), 0.37 * octave as f32);
        sum += strength * gradient(at + shift, cells.map(|count| count << octave), own);
        strength *= 0.58;
    }
    sum
}

/// White noise from -1 to 1, finer than any picture's pixels.
pub fn speckle(at: Vec2, seed: u64) -> f32 {
    signed(hash((at * 4096.0).as_ivec2(), seed))
}

/// The Voronoi cell around a point. Lengths are in cells.
pub struct Cell {
    pub to_edge: f32,
    from_middle: Vec2,
    bits: u64,
}

impl Cell {
    pub fn at(at: Vec2, cells: [i32; 2], seed: u64) -> Self {
        let (cell, within, wrapped) = locate(at, cells);
        let (mut nearest, mut second) = ((f32::MAX, Vec2::ZERO, 0), f32::MAX);
        for index in 0..9 {
            let step = IVec2::new(index % 3 - 1, index / 3 - 1);
            let bits = hash(wrapped(cell + step), seed);
            let from_middle = within - step.as_vec2() - 0.5 - 0.45 * offset(bits);
            let square = from_middle.length_squared();
            second = second.min(square.max(nearest.0));
            if square < nearest.0 {
                nearest = (square, from_middle, bits);
            }
        }
        Self {
            to_edge: second.sqrt() - nearest.0.sqrt(),
            from_middle: nearest.1,
            bits: scramble(nearest.2),
        }
    }

    /// From -1 to 1, and the same all over the cell.
    pub fn shade(&self) -> f32 {
        signed(self.bits >> 32)
    }

    /// The height of a plane that each cell tilts its own way.
    pub fn facet(&self) -> f32 {
        self.from_middle.dot(offset(self.bits))
    }
}
