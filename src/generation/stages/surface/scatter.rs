//! Where objects stand.
//!
//! A terrain's candidate points depend only on the seed and its densities. The land only accepts or
//! rejects each one, so an edit moves no object outside the area that it affects.

use std::f64::consts::TAU;
use std::ops::Range;

use glam::DVec2;

use super::measures::Measures;
use super::roadside::{Lot, Roads};
use crate::foundation::blue_noise::{COUNT, POINTS};
use crate::foundation::curve::lerp;
use crate::foundation::noise::{scramble, signed};
use crate::foundation::{Region, Sampling};
use crate::generation::masks::bleed::Weights;
use crate::generation::stage::Inputs;
use crate::generation::{Object, Thinning, noises};
use crate::model::{Description, Measure, NameKey, ProxyShape, Scatter};

/// The land of one region. Where the map goes on, the grids reach a sample beyond it.
pub struct Site<'a> {
    pub inputs: &'a Inputs,
    pub description: &'a Description,
    /// Its spacing is the same along both axes.
    pub sampling: &'a Sampling,
    pub shown: &'a [Weights<'a>],
    pub measures: &'a Measures<'a>,
    pub region: Region,
}

/// A candidate point for one scatter.
struct Candidate {
    /// In sample spacings.
    place: [f64; 2],
    bits: u64,
}

impl Site<'_> {
    pub fn objects(&self, thinning: Thinning) -> Vec<Object> {
        let mut objects = Vec::new();
        let sample_m = self.sampling.spacing_px() * self.description.cell_size_m;
        for (position, weights) in self.shown.iter().enumerate() {
            let terrain = weights.terrain;
            let region = weights.grid.region().intersection(self.region);
            // A terrain's scatters share one set of places, so that a tree never grows from a rock.
            let mut kinds: Vec<(u8, &Scatter)> = (0..=u8::MAX).zip(&terrain.scatters).collect();
            let total = terrain.objects_on(sample_m);
            if region.is_empty() || total < 1e-18 {
                continue;
            }
            // The lowest blue-noise ranks are the most evenly spread, so the rarest kind gets them.
            kinds.sort_by(|a, b| a.1.per_hectare.total_cmp(&b.1.per_hectare));
            let spacing_px = self.sampling.spacing_px();
            let pixels = self
                .sampling
                .pixels_under(region)
                .expanded(spacing_px as i32 + 1);
            // From further off, or on larger pixels, lots would be too many to find, and too small to see.
            let is_close = self.description.cell_size_m <= Roads::LARGEST_PIXEL_M
                && (thinning == Thinning::None || sample_m < 25.0 || spacing_px <= 1.0);
            let lining = kinds.iter().filter(|(_, scatter)| {
                scatter.roadside_m > 0.0 && scatter.per_hectare > 0.0 && is_close
            });
            let roads = lining
                .clone()
                .next()
                .map(|_| Roads::around(self.inputs, pixels));
            let mut taken: Vec<(DVec2, f64)> = Vec::new();
            let is_free = |taken: &[(DVec2, f64)], place: DVec2| {
                taken
                    .iter()
                    .all(|(lot, clearance)| lot.distance(place) >= *clearance)
            };
            for (&(index, scatter), roads) in lining.zip(roads.iter().cycle()) {
                let lots = roads.lots(terrain, scatter, pixels);
                for Lot {
                    place,
                    facing,
                    bits,
                } in lots.iter().filter(|lot| is_free(&taken, lot.place))
                {
                    let point = Candidate {
                        place: (*place / spacing_px).into(),
                        bits: *bits,
                    };
                    let turn = (libm::atan2(facing.x, facing.y) / TAU * 256.0)
                        .round()
                        .rem_euclid(256.0) as u8;
                    let object = self.object(
                        position,
                        (index, scatter.shown_shape(), NameKey::of(&scatter.name)),
                        &point,
                        true,
                    );
                    objects.extend(object.map(|object| Object { turn, ..object }));
                }
                taken.extend(
                    lots.iter()
                        .map(|lot| (lot.place, roads.clearance_px(scatter))),
                );
            }
            let mut first = 0.0;
            for (index, scatter) in kinds {
                let count = scatter.count_on(sample_m);
                let ranks =
                    first..first + self.thinned(count, total, thinning) / total * COUNT as f64;
                first += count / total * COUNT as f64;
                let (shape, name) = (scatter.shown_shape(), NameKey::of(&scatter.name));
                let roads = roads.as_ref().filter(|_| scatter.roadside_m > 0.0);
                self.visit_candidates(region, total, ranks, |point| {
                    let place = DVec2::from(point.place) * spacing_px;
                    let object = self.object(position, (index, shape, name), &point, false);
                    objects.extend(object.filter(|_| {
                        is_free(&taken, place) && !roads.is_some_and(|roads| roads.is_near(place))
                    }));
                });
            }
        }
        objects
    }

    /// The object of one scatter of the terrain at `position`, if the land accepts it at `point`.
    fn object(
        &self,
        position: usize,
        (index, shape, name): (u8, ProxyShape, NameKey),
        point: &Candidate,
        is_lot: bool,
    ) -> Option<Object> {
        let weights = &self.shown[position];
        let sample = ((point.place[0] + 0.5) as i32, (point.place[1] + 0.5) as i32);
        let is_here = point.place.iter().all(|at| *at >= 0.0)
            && weights
                .grid
                .region()
                .intersection(self.region)
                .contains(sample.0, sample.1);
        if !is_here || !self.is_accepted(position, sample, point, is_lot) {
            return None;
        }
        let scatter = &weights.terrain.scatters[usize::from(index)];
        let nearest = [sample.0, sample.1].map(f64::from);
        let height = self.measures.heights.on_triangles(point.place) as f32;
        let [smallest, largest] = scatter.scales.map(|scale| scale as f32);
        self.suits(scatter, sample, height, point).then(|| Object {
            sample,
            offset: [0, 1].map(|axis| (point.place[axis] - nearest[axis]) as f32),
            height,
            scatter: Some((weights.terrain.id, index)),
            name,
            shape,
            turn: (point.bits >> 32) as u8,
            scale: lerp(smallest, largest, share(point.bits >> 16)),
        })
    }

    /// Whether the ground at a point is within a scatter's limits.
    fn suits(&self, scatter: &Scatter, sample: (i32, i32), height: f32, point: &Candidate) -> bool {
        let is_within =
            |[least, most]: [f64; 2], value: f32| (least as f32..=most as f32).contains(&value);
        let passes = |(limits @ [least, most], measure): ([f64; 2], Measure)| {
            let highest = measure.most();
            least <= 0.0 && most >= highest
                || is_within(
                    limits,
                    self.measures.of(measure)[sample].clamp(0.0, highest as f32),
                )
        };
        let gully = self.measures.gullies.map_or(0.0, |gullies| gullies[sample]);
        let height = (height
            + gully * scatter.gullies as f32 * Measures::furthest_move(Measure::Height))
        .clamp(0.0, 1.0);
        let [bottom, top] = scatter.heights;
        let own_top = top - (top - bottom) * scatter.thinning * f64::from(share(point.bits >> 48));
        let limits = [
            (scatter.slopes, Measure::Slope),
            (scatter.wetness, Measure::Wetness),
            (scatter.sediment, Measure::Sediment),
            (scatter.aspects, Measure::Aspect),
        ];
        is_within([bottom, own_top], height) && limits.into_iter().all(passes)
    }

    /// A scatter's objects per sample after thinning, given its own `count` and the terrain's `total`.
    fn thinned(&self, count: f64, total: f64, thinning: Thinning) -> f64 {
        if thinning == Thinning::None || total <= 1.0 {
            count
        } else if total > 256.0 {
            // The few that were left would lie in rows.
            0.0
        } else if self.sampling.spacing_px() <= 1.0 {
            // Rare kinds are not thinned.
            count.min((4.0 * count / total).max(0.5))
        } else {
            // From further off, only some of them are ever drawn.
            count.min(0.03)
        }
    }

    /// Visits the blue-noise points near `region` with a rank in `ranks`.
    /// `per_sample` is the density of all ranks together.
    fn visit_candidates(
        &self,
        region: Region,
        per_sample: f64,
        ranks: Range<f64>,
        mut visit: impl FnMut(Candidate),
    ) {
        if ranks.is_empty() {
            return;
        }
        let key = noises::scatter_key(noises::Anchor::of(self.description));
        let (side, jitter) = ((COUNT as f64 / per_sample).sqrt(), 0.08 / per_sample.sqrt());
        let shift = [0, 1].map(|axis| {
            f64::from(share(key >> (16 * axis))) * side
                + self.description.origin_px[axis] / self.sampling.spacing_px()
        });
        let reach = [region.columns(), region.rows()]
            .map(|ends| f64::from(ends.start) - 0.5 - jitter..f64::from(ends.end) - 0.5 + jitter);
        let [columns, rows] = [0, 1].map(|axis| {
            let square = |at: f64| ((at + shift[axis]) / side).floor() as i64;
            square(reach[axis].start)..=square(reach[axis].end)
        });
        let map_size = self.sampling.map_size();
        let far_corner = map_size.extent_m(1.0 / self.sampling.spacing_px());
        for square in rows.flat_map(|row| columns.clone().map(move |column| [column, row])) {
            let square_key = scramble(scramble(key ^ square[0] as u64) ^ square[1] as u64);
            // A small region holds few of a square's points, and whole numbers rule out the others quickly.
            let [(west, width), (north, height)] = [0, 1].map(|axis| {
                let within =
                    |at: f64| (((at + shift[axis]) / side - square[axis] as f64) * 65_536.0) as u16;
                let first = within(reach[axis].start).saturating_sub(1);
                (first, within(reach[axis].end).saturating_add(1) - first)
            });
            let points = POINTS
                .iter()
                .enumerate()
                .take(ranks.end.ceil() as usize)
                .skip(ranks.start as usize);
            let is_near = |[x, y]: [u16; 2]| {
                (x.wrapping_sub(west) <= width) & (y.wrapping_sub(north) <= height)
            };
            for (rank, point) in points.filter(|(_, point)| is_near(**point)) {
                let place = [0, 1].map(|axis| {
                    (square[axis] as f64 + f64::from(point[axis]) / 65_536.0) * side - shift[axis]
                });
                if !reach[0].contains(&place[0]) || !reach[1].contains(&place[1]) {
                    continue;
                }
                // Every square has the same points, so each is moved a little.
                let bits = scramble(square_key ^ rank as u64);
                let place = [0, 1]
                    .map(|axis| place[axis] + jitter * f64::from(signed(bits >> (16 * axis))));
                let is_on_map = (0..2).all(|axis| (0.0..=far_corner[axis]).contains(&place[axis]));
                if is_on_map && ranks.contains(&(rank as f64 + f64::from(share(bits >> 32)))) {
                    visit(Candidate {
                        place,
                        bits: scramble(bits),
                    });
                }
            }
        }
    }

    /// In a blend, a terrain accepts points in proportion to its weight.
    /// Points beside water or a road are rejected. A lot is beside a road on purpose, so only water rejects it.
    fn is_accepted(
        &self,
        position: usize,
        sample: (i32, i32),
        point: &Candidate,
        is_lot: bool,
    ) -> bool {
        let own = self.shown[position].at(sample);
        let is_glacier = |(other, weights): (usize, &Weights)| {
            other != position && weights.terrain.trough() > 0.0 && weights.at(sample) > 0.15
        };
        if own <= 0.0 {
            return false;
        }
        let earlier = &self.shown[..position];
        let before: f32 = earlier.iter().map(|weights| weights.at(sample)).sum();
        let is_clear_of = |weights: &Weights| {
            let corners = self.measures.heights.corners_around(point.place);
            corners.into_iter().all(|corner| weights.at(corner) <= 0.0)
        };
        (is_lot || (before..before + own).contains(&share(point.bits)))
            && !self.shown.iter().enumerate().any(is_glacier)
            && (self.shown.iter().enumerate())
                .filter(|(other, w)| *other != position && w.terrain.kind.keeps_outline())
                .filter(|(_, w)| !is_lot || w.terrain.kind.water().is_some())
                .all(|(_, weights)| is_clear_of(weights))
    }
}

/// The low sixteen bits as a number in 0..1.
fn share(bits: u64) -> f32 {
    f32::from(bits as u16) / 65_536.0
}
