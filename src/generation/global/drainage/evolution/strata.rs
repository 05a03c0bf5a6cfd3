//! The grain of the rock: tilted beds that run one way across a whole range, and the lines of weakness that its large valleys take.

use super::level::{Level, Varying, World};
use crate::foundation::curve::{lerp, wrapped};
use crate::foundation::whole::in_bands;
use crate::foundation::{Grid, Sampling, Size};

/// How many samples a column of beds has before it turns back, and how many of those are a valley spacing thick.
const COLUMN: u32 = 8192;
const PER_VALLEY: f32 = 1000.0;

/// A stack of beds, tilted and folded.
pub struct Beds {
    /// The hardness of each, from -1 to 1.
    column: Grid<f32>,
    /// Where in the column each node lies at a height of 0, and how far a height of 1 takes it. The
    /// column is anchored to the sea, so that a new world floor moves no cliff.
    starts: Grid<f32>,
    per_height: f32,
}

impl Beds {
    pub fn new(level: &Level) -> Self {
        let world = World {
            valley_px: PER_VALLEY,
            origin_px: [0.0; 2],
            ..level.world
        };
        let line = Sampling::anchored(Size::new(COLUMN + 2, 1), 1.0);
        let column = world.noise(&[Varying::Beds as u64], 0.14, 2, 0.7);
        let (folds, [east, south]) = (
            level.noise(Varying::Folds, 0.8, 4, 0.5),
            dip(level.world.key),
        );
        let per_node = PER_VALLEY / level.in_nodes(1.0);
        let per_height = per_node / level.step();
        // Reduced first, as a far origin would leave no precision for the nodes.
        let [left, top] = level.world.origin_px.map(|px| px / level.node_px());
        let corner = (f64::from(east) * left + f64::from(south) * top) * f64::from(per_node);
        let corner = (corner % f64::from(2 * COLUMN)) as f32;
        let start = |x, y| {
            corner - level.world.sea * per_height
                + per_node * (east * x as f32 + south * y as f32)
                + 0.05 * PER_VALLEY * folds[(x, y)]
        };
        Self {
            column: column.grid(&line, line.bounds()),
            starts: in_bands(level.nodes(), |band| Grid::from_fn(band, start)),
            per_height,
        }
    }

    /// The hardness of the bed that comes to the surface at each node, from -1 to 1.
    pub fn outcrops(&self, heights: &Grid<f32>) -> Grid<f32> {
        let (beds, period) = (self.column.cells(), 2.0 * COLUMN as f32);
        in_bands(heights.region(), |band| {
            Grid::from_fn(band, |x, y| {
                let depth = self.starts[(x, y)] + heights[(x, y)] * self.per_height;
                // Read to and fro, the column has no seam.
                let depth = wrapped(depth / period).abs().min(0.5) * period;
                let index = depth as usize;
                lerp(beds[index], beds[index + 1], depth - index as f32)
            })
        })
    }
}

/// The rise over the run of the beds, east and south.
fn dip(key: u64) -> [f32; 2] {
    // Never along an axis, where it would look like a fault of the grid.
    let quarters = (key >> 8 & 1) as f32 + 0.2 + 0.2 * (key & 255) as f32 / 255.0;
    let angle = quarters * std::f32::consts::FRAC_PI_2;
    [0.3 * libm::cosf(angle), 0.3 * libm::sinf(angle)]
}

/// 0 along the lines that the large valleys take, and up to 2 between them. They come from the
/// seed and not from the painting, so that a stroke seldom sends a valley another way.
pub fn courses(level: &Level) -> Grid<f32> {
    let noise = level.noise(Varying::Courses, 1.6, 2, 0.4);
    noise.map(|noise| 2.0 * noise.abs())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::foundation::Region;

    #[test]
    fn beds_have_no_seam_at_any_depth() {
        let level = Level::dry(Grid::filled(Region::square(0, 0, 2), 0.0));
        let beds = Beds::new(&level);
        let hardness: Vec<_> = (-20_000..20_000)
            .map(|depth| Grid::filled(level.nodes(), depth as f32 / beds.per_height))
            .map(|heights| beds.outcrops(&heights)[(0, 0)])
            .collect();
        let steps = hardness.windows(2).map(|pair| (pair[1] - pair[0]).abs());
        let most = steps.fold(0.0, f32::max);
        assert!(most > 0.0 && most < 0.05, "{most}");
    }
}
