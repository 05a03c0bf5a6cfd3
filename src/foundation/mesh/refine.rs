//! Greedy insertion, after Garland and Heckbert: the sample furthest from the mesh becomes its next vertex.

use std::collections::BinaryHeap;

use super::Mesh;
use super::delaunay::{Point, Triangulation, doubled_area};
use crate::foundation::Grid;

/// A mesh that no sample is further from than `tolerance`, unless it would have too many triangles.
pub fn to_error(values: &Grid<f32>, tolerance: f64) -> Option<Triangulation> {
    let mut refiner = Refiner::new(values, tolerance);
    while let Some(worst) = refiner.worst() {
        if refiner.mesh.triangle_count() > Mesh::MAX_TRIANGLES {
            return None;
        }
        refiner.insert(worst);
    }
    Some(refiner.mesh)
}

/// A mesh of at most `budget` triangles, where each edge on the rim counts as `rim_triangles` more.
pub fn to_budget(values: &Grid<f32>, budget: usize, rim_triangles: usize) -> Triangulation {
    // A new vertex can make the worst error larger for a while. So the errors of the last steps that
    // fit are compared, and the work is repeated up to the best.
    let mut refiner = Refiner::new(values, 0.0);
    let (mut best, mut steps) = ((f32::INFINITY, 0), 0);
    loop {
        let cost = refiner.mesh.triangle_count() + rim_triangles * refiner.mesh.rim_count();
        if cost > budget {
            break;
        }
        let Some(worst) = refiner.worst() else {
            return refiner.mesh;
        };
        if worst.error() <= best.0 || cost < budget - budget / 20 {
            best = (worst.error(), steps);
        }
        refiner.insert(worst);
        steps += 1;
    }
    refiner = Refiner::new(values, 0.0);
    for _ in 0..best.1 {
        if let Some(worst) = refiner.worst() {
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
    /// The triangles that are too far off, and entries for what they were before they changed.
    queue: BinaryHeap<Entry>,
    step: u32,
}

#[derive(Clone, Copy, Default)]
struct Candidate {
    point: Point,
    error: f32,
    /// So that a triangle that is touched twice in a step is searched once.
    found_at_step: u32,
}

/// An error and a triangle in one number. The bits of a positive float sort as it does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry(u64);

impl Entry {
    fn new(error: f32, triangle: u32) -> Self {
        Self(u64::from(error.to_bits()) << 32 | u64::from(triangle))
    }

    fn error(self) -> f32 {
        f32::from_bits((self.0 >> 32) as u32)
    }

    fn triangle(self) -> u32 {
        self.0 as u32
    }
}

impl<'a> Refiner<'a> {
    fn new(values: &'a Grid<f32>, tolerance: f64) -> Self {
        let largest = values
            .extremes()
            .map(f32::abs)
            .into_iter()
            .fold(0.0, f32::max);
        let mut refiner = Self {
            values,
            // Rounding alone must not count as an error.
            tolerance: tolerance.max(1e-12 * f64::from(largest)).max(1e-30),
            mesh: Triangulation::new(values.region().size()),
            candidates: Vec::new(),
            queue: BinaryHeap::new(),
            step: 0,
        };
        refiner.search_touched();
        refiner
    }

    /// Takes the triangle with the largest error off the queue.
    fn worst(&mut self) -> Option<Entry> {
        std::iter::from_fn(|| self.queue.pop()).find(|entry| {
            *entry
                == Entry::new(
                    self.candidates[entry.triangle() as usize].error,
                    entry.triangle(),
                )
        })
    }

    fn insert(&mut self, entry: Entry) {
        self.mesh.insert(
            self.candidates[entry.triangle() as usize].point,
            entry.triangle(),
        );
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
            let (point, error) = found.unwrap_or_default();
            *candidate = Candidate {
                point,
                error,
                found_at_step: self.step,
            };
            self.queue
                .extend(found.map(|_| Entry::new(error, triangle)));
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
    // All is times the area, which keeps whole numbers exact.
    let east = (at_c - at_a) * f64::from(b.1 - a.1) - (at_b - at_a) * f64::from(c.1 - a.1);
    let south = (at_b - at_a) * f64::from(c.0 - a.0) - (at_c - at_a) * f64::from(b.0 - a.0);
    let area = area as f64;

    let mut by_row = corners;
    by_row.sort_unstable_by_key(|corner| corner.1);
    let [top, middle, bottom] = by_row;
    let (mut worst, mut found) = (tolerance * area, None);
    for y in top.1..=bottom.1 {
        let crossing = |from: Point, to: Point| {
            f64::from(from.0)
                + f64::from(to.0 - from.0) * f64::from(y - from.1) / f64::from(to.1 - from.1)
        };
        let short = match y.cmp(&middle.1) {
            std::cmp::Ordering::Less => crossing(top, middle),
            std::cmp::Ordering::Equal => f64::from(middle.0),
            std::cmp::Ordering::Greater => crossing(middle, bottom),
        };
        let long = crossing(top, bottom);
        // A crossing that is not whole is at least a 65,536th from being so.
        let columns =
            (short.min(long) + 0.999_999) as i32..(short.max(long) + 0.000_001) as i32 + 1;
        let mut plane = south * f64::from(y - a.1) + east * f64::from(columns.start - a.0);
        for (x, value) in columns.clone().zip(values.span(y, columns)) {
            let error = ((f64::from(*value) - at_a) * area - plane).abs();
            if error > worst && !corners.contains(&(x, y)) {
                (worst, found) = (error, Some((x, y)));
            }
            plane += east;
        }
    }
    found.map(|point| (point, (worst / area) as f32))
}
