//! The grain of the rock: beds and faults that run one way across a whole range.

use super::level::{Level, Varying, World};
use crate::foundation::curve::{lerp, smoothstep};
use crate::foundation::whole::{combined, in_bands};
use crate::foundation::{Grid, Sampling, Size};

/// How many samples a column has before it repeats, and how many of those are a valley spacing thick.
const COLUMN: usize = 8192;
const PER_VALLEY: f32 = 1000.0;

/// A noise along one line, from -1 to 1: the hardness of each bed in a stack.
struct Column(Grid<f32>);

impl Column {
    fn new(level: &Level, varying: Varying, valleys: f32, octaves: u32) -> Self {
        let world = World {
            valley_px: PER_VALLEY,
            origin_px: [0.0; 2],
            ..level.world
        };
        let line = Sampling::anchored(Size::new(COLUMN as u32, 1), 1.0);
        let noise = world.noise(&[varying as u64], valleys, octaves, 0.7);
        Self(noise.grid(&line, line.bounds()))
    }

    /// The bed at each node, for its `depth` in the stack in nodes. The `folds` bend the beds, by up to `bend` valley spacings.
    fn cut(
        &self,
        level: &Level,
        (folds, bend): (&Grid<f32>, f32),
        depth: impl Fn(i32, i32) -> f32 + Sync,
    ) -> Grid<f32> {
        let (beds, per_node) = (self.0.cells(), PER_VALLEY / level.in_nodes(1.0));
        in_bands(level.nodes(), |band| {
            Grid::from_fn(band, |x, y| {
                let depth = depth(x, y) * per_node + PER_VALLEY * bend * folds[(x, y)];
                let (index, share) = (depth.floor() as i32 as usize, depth - depth.floor());
                lerp(
                    beds[index % COLUMN],
                    beds[index.wrapping_add(1) % COLUMN],
                    share,
                )
            })
        })
    }
}

/// How far across the strike each node lies, in nodes. The strike is `turn` radians from the world's own.
fn across(level: &Level, turn: f32) -> impl Fn(i32, i32) -> f32 + Sync + Copy {
    // Never along an axis, where it would look like a fault of the grid.
    let (key, quarter) = (level.world.key, std::f32::consts::FRAC_PI_2);
    let angle = quarter * ((key >> 8 & 1) as f32 + 0.2 + 0.2 * (key & 255) as f32 / 255.0) + turn;
    let (east, south) = (libm::cosf(angle), libm::sinf(angle));
    let [left, top] = level
        .world
        .origin_px
        .map(|px| (px / level.node_px()) as f32);
    move |x, y| east * (x as f32 + left) + south * (y as f32 + top)
}

/// From -1 to 1 through beds that are tilted and folded. Added to the heights, it makes ledges and cliff bands.
pub fn ledges(level: &Level, heights: &Grid<f32>) -> Grid<f32> {
    let (folds, across, per_step) = (
        level.noise(Varying::Folds, 0.8, 7, 0.5),
        across(level, 0.0),
        level.step().recip(),
    );
    Column::new(level, Varying::Beds, 0.09, 4).cut(level, (&folds, 0.05), |x, y| {
        heights[(x, y)] * per_step + 0.3 * across(x, y)
    })
}

/// From 0 to 1 where the rock is crushed along a fault or a soft bed. Valleys and gullies find those lines.
pub fn faults(level: &Level) -> Grid<f32> {
    let folds = level.noise(Varying::Folds, 0.8, 4, 0.5);
    let set = |turn: f32, [lines, patches]: [Varying; 2], apart: f32| {
        let beds =
            Column::new(level, lines, apart, 2).cut(level, (&folds, 0.05), across(level, turn));
        let width = (0.03 / apart).max(1.5 / level.in_nodes(apart));
        combined(
            [&beds, &level.noise(patches, 0.7, 2, 0.5)],
            move |[bed, patch]| smoothstep(1.0 - bed.abs() / width) * smoothstep(0.6 + 2.0 * patch),
        )
    };
    let sets = [
        set(0.0, [Varying::Strike, Varying::StrikePatches], 0.3),
        set(2.05, [Varying::Joints, Varying::JointPatches], 0.51),
    ];
    combined(sets.each_ref(), |[along, across]| along.max(across))
}
