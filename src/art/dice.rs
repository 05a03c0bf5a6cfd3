use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use crate::foundation::noise::{scramble, signed};

/// A stream of random numbers from a seed.
pub struct Dice(pub u64);

impl Dice {
    /// From -1 to 1.
    pub fn signed(&mut self) -> f32 {
        self.0 = scramble(self.0);
        signed(self.0)
    }

    pub fn unit(&mut self) -> f32 {
        f32::midpoint(self.signed(), 1.0)
    }

    pub fn within(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * self.unit()
    }

    /// In the unit square.
    pub fn place(&mut self) -> Vec2 {
        Vec2::new(self.unit(), self.unit())
    }

    pub fn heading(&mut self) -> Vec2 {
        heading(self.unit())
    }

    pub fn direction(&mut self) -> Vec3 {
        let up = self.signed();
        level(self.unit()) * (1.0 - up * up).sqrt() + Vec3::Y * up
    }
}

/// The unit vector at a share of a full turn.
pub fn heading(turns: f32) -> Vec2 {
    Vec2::new(libm::cosf(TAU * turns), libm::sinf(TAU * turns))
}

/// The same, as a horizontal direction.
pub fn level(turns: f32) -> Vec3 {
    let flat = heading(turns);
    Vec3::new(flat.x, 0.0, flat.y)
}
