//! Keeps a road's grade to its end.
//!
//! A road's level is a mean of the ground along it. Near an end, all of that ground lies to one side,
//! so on a slope the mean is too low or too high. There, a line is fitted along the road instead.

use glam::Vec2;

use crate::foundation::blur::Kernel;
use crate::foundation::curve::smoothstep;
use crate::foundation::{Grid, Region};

/// What to add to the mean height at each of `nodes`. None, if no road ends within reach.
///
/// `shares` is the road's coverage of each node, with a margin of twice the kernel's reach. `heights` is
/// the ground's height times that coverage, with a margin of one reach.
pub fn corrections(
    kernel: &Kernel,
    radius: f32,
    [shares, heights]: [&Grid<f32>; 2],
    nodes: Region,
) -> Option<Grid<f32>> {
    let around = nodes.expanded(kernel.reach());
    // Positions are relative to the region, so that their squares keep their precision.
    let place = |x: i32, y: i32| Vec2::new((x - nodes.left) as f32, (y - nodes.top) as f32);
    let sum = |values: &Grid<f32>, region, factor: fn(Vec2) -> f32| {
        let weighted = Grid::from_fn(values.region(), |x, y| values[(x, y)] * factor(place(x, y)));
        kernel.blur(&weighted, region)
    };
    let factors: [fn(Vec2) -> f32; 6] = [
        |_| 1.0,
        |p| p.x,
        |p| p.y,
        |p| p.x * p.x,
        |p| p.x * p.y,
        |p| p.y * p.y,
    ];
    let moments = factors.map(|factor| sum(shares, around, factor));
    let segment = |x, y| Segment::of(moments.each_ref().map(|moment| moment[(x, y)]));

    let tips = Grid::from_fn(around, |x, y| {
        let on_road = Some(shares[(x, y)]).filter(|share| *share > 0.0);
        on_road
            .and_then(|share| Some(share * segment(x, y)?.tip_share(place(x, y), radius)))
            .unwrap_or(0.0)
    });
    if tips.extremes()[1] <= 0.0 {
        return None;
    }
    let near_tips = kernel.blur(&tips, nodes);
    let [total, by_x, by_y] = [0, 1, 2].map(|index| sum(heights, nodes, factors[index]));
    Some(Grid::from_fn(nodes, |x, y| {
        let Some(segment) = segment(x, y) else {
            return 0.0;
        };
        let covariance = (Vec2::new(by_x[(x, y)], by_y[(x, y)]) - segment.centre * total[(x, y)])
            / segment.weight;
        let grade = covariance.dot(segment.axis) / (segment.length * segment.length);
        // Past the end, the level stays that of the end.
        let along = segment.along(place(x, y)).clamp(-2.0, 2.0) * segment.length;
        grade * along * segment.line_share() * smoothstep(8.0 * near_tips[(x, y)])
    }))
}

/// The road within reach of a node, by its principal axes.
struct Segment {
    weight: f32,
    centre: Vec2,
    axis: Vec2,
    /// Standard deviations, along the axis and across it.
    length: f32,
    width: f32,
}

impl Segment {
    fn of([weight, x, y, xx, xy, yy]: [f32; 6]) -> Option<Self> {
        /// A node's own variance, as a square of road.
        const LEAST: f32 = 1.0 / 12.0;
        if weight < 1e-3 {
            return None;
        }
        let centre = Vec2::new(x, y) / weight;
        let [xx, xy, yy] = [
            xx / weight - centre.x * centre.x,
            xy / weight - centre.x * centre.y,
            yy / weight - centre.y * centre.y,
        ];
        let (mean, half_gap) = (f32::midpoint(xx, yy), (xx - yy) / 2.0);
        let spread = (half_gap * half_gap + xy * xy).sqrt();
        let axis = if half_gap >= 0.0 {
            Vec2::new(half_gap + spread, xy)
        } else {
            Vec2::new(xy, spread - half_gap)
        };
        Some(Self {
            weight,
            centre,
            axis: axis.try_normalize()?,
            length: (mean + spread).max(LEAST).sqrt(),
            width: (mean - spread).max(LEAST).sqrt(),
        })
    }

    /// How far from the centre a place is, in standard deviations. The end of a line is at about 1.7.
    fn along(&self, place: Vec2) -> f32 {
        (place - self.centre).dot(self.axis) / self.length
    }

    /// 1 for a line, and 0 for a square or a junction.
    fn line_share(&self) -> f32 {
        smoothstep((self.length / self.width - 1.3) / 0.5)
    }

    /// 1 at the end of a line. What is short enough to be a flat site has no ends.
    fn tip_share(&self, place: Vec2, radius: f32) -> f32 {
        let is_long = smoothstep((self.length / radius - 0.19) / 0.04);
        self.line_share() * is_long * smoothstep((self.along(place).abs() - 1.15) / 0.2)
    }
}
