//! Pictures in 8-bit RGBA.

use glam::{DMat3, DVec2, DVec3, Vec4};
use rayon::prelude::*;

use super::{Grid, Region, Size};

pub type Picture = Grid<[u8; 4]>;

impl Picture {
    /// Box-filtered down to at most `side` pixels a side.
    pub fn reduced(&self, side: u32) -> Self {
        let step = self.region().size().longer_side().div_ceil(side) as i32;
        if step == 1 {
            return self.clone();
        }
        Self::in_parallel(self.region().squares(step), |column, row| {
            let square = Region::square(column, row, step).intersection(self.region());
            let pixels = square.rows().flat_map(|y| self.span(y, square.columns()));
            straight(pixels.map(|pixel| premultiplied(*pixel)).sum::<Vec4>() / square.area() as f32)
        })
    }

    /// The quadrilateral with these corners, clockwise from the top left, as seen from straight above.
    /// None unless it is convex, and some pixels across.
    pub fn rectified(&self, corners: [DVec2; 4]) -> Option<Self> {
        let sides: [DVec2; 4] =
            std::array::from_fn(|index| corners[(index + 1) % 4] - corners[index]);
        let onto = homography(corners).filter(|_| sides.iter().all(|side| side.length() > 2.0))?;
        let length = |side: usize| {
            sides[side]
                .length()
                .midpoint(sides[side + 2].length())
                .round()
                .clamp(1.0, Size::MAX_MAP_SIDE.into())
        };
        let (width, height) = (length(0), length(1));
        Some(Self::in_parallel(
            Size::new(width as u32, height as u32).into(),
            |x, y| {
                let place = onto
                    * DVec3::new(
                        (f64::from(x) + 0.5) / width,
                        (f64::from(y) + 0.5) / height,
                        1.0,
                    );
                let place = place.truncate() / place.z - 0.5;
                let (cell, share) = (place.floor().as_ivec2(), (place - place.floor()).as_vec2());
                let pixel = |east, south| {
                    premultiplied(self[self.region().nearest(cell.x + east, cell.y + south)])
                };
                let row = |south| pixel(0, south).lerp(pixel(1, south), share.x);
                straight(row(0).lerp(row(1), share.y))
            },
        ))
    }
}

/// From the unit square to the quadrilateral with these corners, clockwise from the top left. None unless that is convex.
pub fn homography(corners: [DVec2; 4]) -> Option<DMat3> {
    let turns = |index: usize| {
        (corners[(index + 1) % 4] - corners[index])
            .perp_dot(corners[(index + 2) % 4] - corners[index])
            > 0.0
    };
    let [origin, across, far, down] = corners.map(|corner| corner.extend(1.0));
    (0..4).all(turns).then(|| {
        let weights = DMat3::from_cols(across, down, -origin).inverse() * far;
        let origin = origin * weights.z;
        DMat3::from_cols(
            across * weights.x - origin,
            down * weights.y - origin,
            origin,
        )
    })
}

fn premultiplied(pixel: [u8; 4]) -> Vec4 {
    let pixel = Vec4::from(pixel.map(f32::from));
    (pixel * (pixel.w / 255.0)).with_w(pixel.w)
}

fn straight(pixel: Vec4) -> [u8; 4] {
    ((pixel * (255.0 / pixel.w.max(1.0))).with_w(pixel.w) + 0.5)
        .to_array()
        .map(|value| value as u8)
}

impl<T: Send> Grid<T> {
    /// Like `from_fn`, on all cores.
    pub fn in_parallel(region: Region, cell: impl Fn(i32, i32) -> T + Sync) -> Self {
        let width = region.width().max(1);
        let at = |index: usize| {
            cell(
                region.left + (index % width) as i32,
                region.top + (index / width) as i32,
            )
        };
        Self::from_cells(region, (0..region.area()).into_par_iter().map(at).collect())
    }
}
