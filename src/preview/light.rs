//! Sunlight, cast shadows and ambient occlusion. They apply to pictures, never to exports.

use serde::{Deserialize, Serialize};

use crate::foundation::curve::{lerp, smoothstep};
use crate::foundation::simd::vectorised;
use crate::foundation::{Grid, Region};

/// How the lit view is lit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Light {
    /// Where the sun stands, clockwise from north.
    pub azimuth_degrees: f32,
    pub elevation_degrees: f32,
    pub casts_shadows: bool,
    /// Whether ambient occlusion is on.
    pub darkens_hollows: bool,
}

impl Default for Light {
    fn default() -> Self {
        Self {
            azimuth_degrees: 305.0,
            elevation_degrees: 40.0,
            casts_shadows: true,
            darkens_hollows: true,
        }
    }
}

impl Light {
    pub const ELEVATIONS: std::ops::RangeInclusive<f32> = 5.0..=90.0;

    /// Towards the sun: east, south and up.
    pub fn sun(self) -> [f32; 3] {
        let elevation = f32::clamp(self.elevation_degrees, *Self::ELEVATIONS.start(), 89.9);
        let (east, north) = libm::sincosf(self.azimuth_degrees.to_radians());
        let (up, level) = libm::sincosf(elevation.to_radians());
        [east * level, -north * level, up]
    }

    pub(super) fn looks_around(self) -> bool {
        self.casts_shadows || self.darkens_hollows
    }
}

/// The light that falls on one sample.
#[derive(Clone, Copy)]
pub struct Irradiance {
    direct: f32,
    sky: f32,
    /// From sunlit ground nearby, which has much the same colour. It keeps the shade of sand warm.
    bounce: f32,
}

impl Irradiance {
    // In linear light. Together they give about 1 on level ground.
    const SUN: [f32; 3] = [0.9, 0.85, 0.74];
    const SKY: [f32; 3] = [0.2, 0.24, 0.33];

    /// One channel of a colour, in 0..=255, under this light. Highlights are compressed, so that sunlit
    /// snow still shows its shape.
    #[inline(always)]
    pub fn expose(self, channel: usize, value: f32) -> f32 {
        let albedo = value * value * (1.0 / (255.0 * 255.0));
        let linear = albedo
            * (Self::SUN[channel] * (self.direct + self.bounce * albedo)
                + Self::SKY[channel] * self.sky);
        255.0 * (linear / (1.0 + 0.8 * linear * linear).sqrt()).sqrt()
    }
}

/// A light over one grid of samples.
pub struct Lighting {
    light: Light,
    /// Towards the sun: east, south and up.
    sun: [f32; 3],
    /// One unit of height, in sample spacings.
    relief: f32,
    exaggeration: f32,
    /// The greatest range of shadows and ambient occlusion, in samples.
    reach: i32,
}

impl Lighting {
    pub fn new(light: Light, relief: f32, reach: i32) -> Self {
        Self {
            light,
            sun: light.sun(),
            relief,
            exaggeration: 1.0,
            reach,
        }
    }

    /// As if the heights were this many times as great.
    pub fn exaggerated(self, exaggeration: f32) -> Self {
        Self {
            relief: self.relief * exaggeration,
            exaggeration,
            ..self
        }
    }

    /// The samples whose light depends on the heights in `region`, which stand at most `above` over them.
    pub fn affected_by(&self, region: Region, above: f32) -> Region {
        let longest = (2.0 + above.max(0.0) / self.drop()).min(self.reach as f32);
        let [east, south] = self.offset(longest).map(|by| by as i32);
        // Each shadow pass interpolates, which widens a shadow by one sample.
        let shadows = region.union(region.moved(-east, -south)).expanded(10);
        shadows.union(region.expanded(self.hollow_reach()))
    }

    /// The samples whose heights the light on `region` depends on.
    pub fn reads(&self, region: Region) -> Region {
        let shadows = self
            .passes(region, f32::INFINITY)
            .first()
            .map(|&(shift, within)| within.union(read_by_shift(within, self.offset(shift))));
        let hollows = region.expanded(if self.light.darkens_hollows {
            self.hollow_reach()
        } else {
            1
        });
        shadows
            .filter(|_| self.light.casts_shadows)
            .map_or(hollows, |shadows| shadows.union(hollows))
    }

    /// Each shadow pass's distance towards the sun, and the region that it fills. Each pass about doubles the shadows' length.
    /// The last ones are left out if they go further than the `longest` shadow.
    fn passes(&self, region: Region, longest: f32) -> Vec<(f32, Region)> {
        let doublings = (self.reach - 8).max(2).ilog2();
        let shifts = (0..doublings)
            .map(|pass| (1 << pass) as f32)
            .chain([(self.reach - 12 - (1 << doublings)).max(1) as f32]);
        let mut passes: Vec<_> = shifts
            .rev()
            .skip_while(|shift| *shift > longest)
            .scan(region, |needed, shift| {
                let within = *needed;
                *needed = within.union(read_by_shift(within, self.offset(shift)));
                Some((shift, within))
            })
            .collect();
        passes.reverse();
        passes
    }

    /// The height that a shadow loses in one [`Self::sunward_step`].
    fn drop(&self) -> f32 {
        self.sun[2] / self.sun[0].abs().max(self.sun[1].abs()) / self.relief
    }

    fn offset(&self, shift: f32) -> [f32; 2] {
        self.sunward_step().map(|step| step * shift)
    }

    /// How far around a sample [`Self::openness`] looks.
    pub fn hollow_reach(&self) -> i32 {
        2 * self.hollow_lengths()[2]
    }

    /// One sample along the longer axis.
    fn sunward_step(&self) -> [f32; 2] {
        let longer = self.sun[0].abs().max(self.sun[1].abs());
        [self.sun[0] / longer, self.sun[1] / longer]
    }

    fn hollow_lengths(&self) -> [i32; 3] {
        [120, 40, 12].map(|parts| (self.reach / parts).max(1))
    }

    /// The light on a slope, given its share of the sun and of the sky.
    #[inline(always)]
    pub fn on(&self, [east, south]: [f32; 2], sunlit: f32, open: f32) -> Irradiance {
        let (east, south) = (east * self.exaggeration, south * self.exaggeration);
        let upward = 1.0 / (1.0 + east * east + south * south).sqrt();
        let facing = (self.sun[2] - east * self.sun[0] - south * self.sun[1]) * upward;
        // The exposure partly compensates for a low sun, as a camera's would.
        let direct = facing.max(0.0) * sunlit / lerp(self.sun[2], 1.0, 0.08);
        Irradiance {
            direct: direct * lerp(open, 1.0, 0.65),
            // The sky is brighter on the sun's side, so slopes in shade still show their shape.
            sky: (0.5 + 0.28 * upward + 0.42 * facing).max(0.15) * open,
            bounce: 0.12 * (1.0 - direct).max(0.0),
        }
    }

    /// From 0 in shadow to 1 in the sun. `surface` covers all that [`Self::reads`] gives for `region`.
    pub fn sunlit(&self, surface: &Grid<f32>, region: Region) -> Grid<f32> {
        if !self.light.casts_shadows {
            return Grid::filled(region, 1.0);
        }
        let drop = self.drop();
        let mut shade: Option<Grid<f32>> = None;
        let longest = 1.0 + (surface.extremes()[1] - surface.reframed(region).extremes()[0]) / drop;
        for (shift, within) in self.passes(region, longest) {
            // Both the ground and the shadow heights so far cast shadows. The offset prevents self-shadowing.
            let mut cast = shade.as_ref().map_or_else(
                || Grid::filled(within, f32::MIN),
                |shade| shade.reframed(within),
            );
            for heights in [surface].into_iter().chain(&shade) {
                raise(&mut cast, heights, self.offset(shift), drop * shift);
            }
            shade = Some(cast);
        }
        let softness = self.relief / (0.35 + 0.012 * self.reach as f32);
        let mut sunlit = shade.unwrap_or_else(|| Grid::filled(region, f32::MIN));
        sunlit.update(surface, move |shade, height| {
            smoothstep(1.0 - (shade - height) * softness)
        });
        sunlit
    }

    /// Like [`Self::sunlit`] for a whole map, with shadows of any length: one sweep away from the sun.
    pub fn sunlit_everywhere(&self, surface: &Grid<f32>) -> Grid<f32> {
        let region = surface.region();
        let mut sunlit = Grid::filled(region, 1.0);
        if !self.light.casts_shadows {
            return sunlit;
        }
        let step = self.sunward_step();
        let drop = self.drop();
        // Lines are rows or columns, whichever are closer to perpendicular to the light.
        let by_rows = step[1].abs() >= step[0].abs();
        let (lines, along, [aside, ahead]) = if by_rows {
            (region.rows(), region.columns(), step)
        } else {
            (region.columns(), region.rows(), [step[1], step[0]])
        };
        let mut lines: Vec<i32> = lines.collect();
        if ahead > 0.0 {
            lines.reverse();
        }
        // The height up to which each sample of a line lies in shade, or its own if that is more.
        let mut before = vec![-1.0; along.len()];
        let mut here = before.clone();
        for line in lines {
            for (index, place) in along.clone().enumerate() {
                let at = if by_rows {
                    (place, line)
                } else {
                    (line, place)
                };
                let beside = index
                    .saturating_add_signed(aside.signum() as isize)
                    .min(along.len() - 1);
                let shade = lerp(before[index], before[beside], aside.abs()) - drop;
                sunlit[at] = smoothstep(1.0 - (shade - surface[at]) * self.relief / 1.5);
                here[index] = shade.max(surface[at]);
            }
            std::mem::swap(&mut before, &mut here);
        }
        sunlit
    }

    /// Ambient occlusion, from 0 in a pit to 1 under the whole sky. `surface` covers all that [`Self::reads`] gives for `region`.
    pub fn openness(&self, surface: &Grid<f32>, region: Region) -> Grid<f32> {
        const LINES: [(i32, i32); 4] = [(2, 1), (-1, 2), (1, 2), (2, -1)];
        let mut open = Grid::filled(region, 1.0);
        if !self.light.darkens_hollows {
            return open;
        }
        for length in self.hollow_lengths() {
            let per_height = self.relief / (length as f32 * 5.0_f32.sqrt());
            for (east, south) in LINES.map(|(east, south)| (east * length, south * length)) {
                vectorised!(for y in region.rows() {
                    let row = |side: i32| {
                        surface.span(y + side * south, region.moved(side * east, 0).columns())
                    };
                    let heights = row(-1).iter().zip(row(0)).zip(row(1));
                    for (open, ((before, here), after)) in open.row_mut(y).iter_mut().zip(heights) {
                        // Both sides together, so that an even slope counts as open.
                        let hollow = ((before + after - 2.0 * here) * per_height).max(-0.12);
                        *open -= 0.095 * hollow / (1.0 + hollow.abs());
                    }
                });
            }
        }
        open.map(|open| open.max(0.15))
    }
}

fn read_by_shift(region: Region, offset: [f32; 2]) -> Region {
    let [east, south] = offset.map(|offset| offset.floor() as i32);
    Region::new(
        region.left + east..region.right + east + 1,
        region.top + south..region.bottom + south + 1,
    )
}

/// Brings `shade` up to the `heights` that lie `offset` away, less `drop`.
fn raise(shade: &mut Grid<f32>, heights: &Grid<f32>, offset: [f32; 2], drop: f32) {
    let read = read_by_shift(shade.region(), offset);
    vectorised!({
        let ([east, south], drop) = (offset.map(|offset| offset - offset.floor()), drop);
        for (y, from) in shade.region().rows().zip(read.top..) {
            let upper = heights.span(from, read.columns());
            let lower = heights.span(from + 1, read.columns());
            let corners = upper
                .iter()
                .zip(&upper[1..])
                .zip(lower.iter().zip(&lower[1..]));
            for (shade, ((a, b), (c, d))) in shade.row_mut(y).iter_mut().zip(corners) {
                let cast = lerp(lerp(*a, *b, east), lerp(*c, *d, east), south) - drop;
                *shade = if cast > *shade { cast } else { *shade };
            }
        }
    });
}
