//! Greedy insertion, after Garland and Heckbert: the sample furthest from the mesh becomes its next vertex.

use std::hint::select_unpredictable;

use super::delaunay::{Point, Triangulation, doubled_area};
use super::queue::Queue;
use super::{GoOn, Mesh, Rim};
use crate::foundation::Grid;

/// A mesh within `tolerance` of every sample, or `None` if that takes too many triangles.
pub fn to_error(
    values: &Grid<f32>,
    tolerance: f64,
    rim: Rim,
    go_on: GoOn,
) -> Option<Triangulation> {
    let mut refiner = Refiner::new(values, tolerance, rim, Queue::ROUGH);
    while let Some((_, worst)) = refiner.worst(go_on) {
        if refiner.mesh.triangle_count() > Mesh::MAX_TRIANGLES {
            return None;
        }
        refiner.insert(worst);
    }
    Some(refiner.mesh)
}

/// A mesh of at most `budget` triangles, unless its rim alone takes more.
pub fn to_budget(values: &Grid<f32>, budget: usize, rim: Rim, go_on: GoOn) -> Triangulation {
    // A new vertex can make the worst error larger for a while. So the errors of the last steps that
    // fit are compared, and the work is repeated up to the best.
    let mut refiner = Refiner::new(values, 0.0, rim, Queue::FINE);
    let (mut best, mut steps) = ((u16::MAX, 0), 0);
    loop {
        let cost = refiner.mesh.triangle_count() + rim.triangles_an_edge * refiner.mesh.rim_count();
        if cost > budget {
            break;
        }
        let Some((rank, worst)) = refiner.worst(go_on) else {
            return refiner.mesh;
        };
        if rank <= best.0 || cost < budget - budget / 20 {
            best = (rank, steps);
        }
        refiner.insert(worst);
        steps += 1;
    }
    refiner = Refiner::new(values, 0.0, rim, Queue::FINE);
    for _ in 0..best.1 {
        if let Some((_, worst)) = refiner.worst(go_on) {
            refiner.insert(worst);
        }
    }
    refiner.mesh
}

struct Refiner<'a> {
    values: &'a Grid<f32>,
    tolerance: f64,
    mesh: Triangulation,
    /// For each triangle, the sample that is furthest from it.
    candidates: Vec<Candidate>,
    /// The triangles over the tolerance, plus stale entries for triangles that have since changed.
    queue: Queue,
    step: u32,
}

#[derive(Clone, Copy, Default)]
struct Candidate {
    point: Point,
    /// Its error's bucket in the queue, or 0 if the triangle is within the tolerance.
    rank: u16,
    /// So that a triangle that is touched twice in a step is searched once.
    found_at_step: u32,
}

impl<'a> Refiner<'a> {
    fn new(values: &'a Grid<f32>, tolerance: f64, rim: Rim, queue_bits: u32) -> Self {
        let [lowest, highest] = values.extremes();
        let largest = lowest.abs().max(highest.abs());
        let mut refiner = Self {
            values,
            // Rounding alone must not count as an error.
            tolerance: tolerance.max(1e-12 * f64::from(largest)).max(1e-30),
            mesh: Triangulation::new(values.region().size()),
            candidates: Vec::new(),
            queue: Queue::new(queue_bits),
            step: 0,
        };
        if rim.is_whole {
            refiner.mesh.fill_rim();
        }
        refiner.search_touched();
        refiner
    }

    /// Takes the triangle with the largest error off the queue, with its rank, unless `go_on` breaks.
    fn worst(&mut self, go_on: GoOn) -> Option<(u16, u32)> {
        if self.step.is_multiple_of(1 << 13) && go_on().is_break() {
            return None;
        }
        std::iter::from_fn(|| self.queue.pop())
            .find(|&(rank, triangle)| rank == self.candidates[triangle as usize].rank)
    }

    fn insert(&mut self, triangle: u32) {
        self.mesh
            .insert(self.candidates[triangle as usize].point, triangle);
        self.search_touched();
    }

    fn search_touched(&mut self) {
        self.step += 1;
        self.candidates
            .resize(self.mesh.triangle_count(), Candidate::default());
        while let Some(triangle) = self.mesh.touched.pop() {
            let candidate = &mut self.candidates[triangle as usize];
            if candidate.found_at_step == self.step {
                continue;
            }
            let found = furthest(self.values, self.mesh.corners(triangle), self.tolerance);
            let (point, rank) = found
                .map(|(point, error)| (point, self.queue.rank(error)))
                .unwrap_or_default();
            *candidate = Candidate {
                point,
                rank,
                found_at_step: self.step,
            };
            if rank > 0 {
                self.queue.push(rank, triangle);
            }
        }
    }
}

/// The sample in a triangle that is furthest from it, if that is further than `tolerance`.
fn furthest(values: &Grid<f32>, corners: [Point; 3], tolerance: f64) -> Option<(Point, f32)> {
    let [a, b, c] = corners;
    let area = doubled_area(a, b, c);
    // By Pick's theorem, the smallest triangles hold no sample but their corners.
    if area <= 1 {
        return None;
    }
    let [at_a, at_b, at_c] = corners.map(|corner| f64::from(values[corner]));
    // Heights and gradients are scaled by the area, which keeps integers exact.
    let east = (at_c - at_a) * f64::from(b.1 - a.1) - (at_b - at_a) * f64::from(c.1 - a.1);
    let south = (at_b - at_a) * f64::from(c.0 - a.0) - (at_c - at_a) * f64::from(b.0 - a.0);
    let area = area as f64;

    let [top, middle, bottom] = by_row(corners);
    let slope =
        |from: Point, to: Point| f64::from(to.0 - from.0) / f64::from((to.1 - from.1).max(1));
    let [long_slope, upper_slope, lower_slope] = [
        slope(top, bottom),
        slope(top, middle),
        slope(middle, bottom),
    ];
    // Branch-free: most triangles hold few samples, so mispredictions would dominate the time.
    let mut worst = (0_u64, 0_u32);
    let end = bottom.1 + 1;
    for y in top.1..end {
        let long = f64::from(top.0) + long_slope * f64::from(y - top.1);
        let short = f64::from(middle.0)
            + select_unpredictable(y < middle.1, upper_slope, lower_slope)
                * f64::from(y - middle.1);
        // An edge crosses a row either at an integer or at least 1/16,384 away from one.
        let columns =
            (short.min(long) + 0.999_999) as i32..(short.max(long) + 0.000_001) as i32 + 1;
        let mut plane =
            at_a * area + south * f64::from(y - a.1) + east * f64::from(columns.start - a.0);
        for (place, value) in ((y << 16 | columns.start) as u32..).zip(values.span(y, columns)) {
            let error = (f64::from(*value) * area - plane).abs().to_bits();
            worst = select_unpredictable(error > worst.0, (error, place), worst);
            plane += east;
        }
    }
    let error = f64::from_bits(worst.0);
    let point = ((worst.1 & 0xffff) as i32, (worst.1 >> 16) as i32);
    // An error at a corner can only come from rounding.
    (error > tolerance * area && !corners.contains(&point)).then(|| (point, (error / area) as f32))
}

fn by_row([a, b, c]: [Point; 3]) -> [Point; 3] {
    let ordered = |a: Point, b: Point| select_unpredictable(a.1 <= b.1, (a, b), (b, a));
    let (a, b) = ordered(a, b);
    let (b, c) = ordered(b, c);
    let (a, b) = ordered(a, b);
    [a, b, c]
}
