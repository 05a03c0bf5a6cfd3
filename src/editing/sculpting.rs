//! Edits to the sculpt layer.

use std::collections::HashMap;
use std::sync::Arc;

use super::Symmetry;
use crate::foundation::blur::Kernel;
use crate::foundation::curve::smoothstep;
use crate::foundation::raster::Chunk;
use crate::foundation::{Grid, Region, Size};
use crate::model::{Landscape, Point, Sculpt, SculptMap, Sounding, Survey, WaterKind};

/// What a stroke does where it has full weight.
#[derive(Clone, Copy, Debug)]
pub enum Operation {
    /// Adds metres, and keeps the ground's own detail.
    Offset(f64),
    Flatten(f64),
    /// An even slope between two places, each with its height.
    Ramp([(Point, f64); 2]),
    Smooth {
        radius_px: f64,
    },
    Lock,
    Restore,
    /// Keeps scattered objects off, or lets them back.
    Clear(bool),
}

/// A round brush with a soft edge.
#[derive(Clone, Copy, Debug)]
pub struct Falloff {
    pub radius_px: f64,
    /// The share of the radius over which it fades, from 0 to 1.
    pub softness: f64,
    /// Its weight in the middle, from 0 to 1.
    pub strength: f64,
}

impl Falloff {
    fn weight(self, distance_px: f64) -> f32 {
        let inward = (1.0 - distance_px / self.radius_px) / self.softness.max(1e-9);
        self.strength as f32 * smoothstep(inward as f32)
    }
}

/// One gesture. Each pixel takes the greatest weight that the brush has given it, so the result does not
/// depend on how fast the pointer moves.
#[derive(Debug)]
pub struct Stroke {
    before: Landscape,
    operation: Operation,
    symmetry: Symmetry,
    survey: Option<Arc<dyn Survey>>,
    /// By the place of each chunk that it has touched.
    chunks: HashMap<(i32, i32), Touched>,
}

#[derive(Debug)]
struct Touched {
    weights: Grid<f32>,
    /// The land before the stroke and its blurred heights, if the operation reads them.
    land: Option<(Grid<Sounding>, Grid<f32>)>,
}

impl Stroke {
    /// Smoothing holds ground by no more than this, so that roads can still be cut into it.
    const SMOOTHED_HOLD: f64 = 0.9;

    /// Smoothing and locking do nothing without a `survey`.
    pub fn new(
        before: &Landscape,
        operation: Operation,
        symmetry: Symmetry,
        survey: Option<Arc<dyn Survey>>,
    ) -> Self {
        Self {
            before: before.clone(),
            operation,
            symmetry,
            survey,
            chunks: HashMap::new(),
        }
    }

    /// Moves the brush along a straight line, and updates `layer`, which is that of the landscape being edited.
    pub fn sweep(&mut self, layer: &mut SculptMap, ends: [Point; 2], falloff: Falloff) {
        for &mirror in self.symmetry.mirrors() {
            let ends = ends.map(|end| end.mirrored(mirror, layer.size()));
            let [from, to] = ends.map(|end| end.surroundings(falloff.radius_px));
            for place in layer.places_in(from.union(to)) {
                let region = layer.chunk_region(place);
                let middle = Point::new(f64::from(region.left + 32), f64::from(region.top + 32));
                if middle.distance_to_segment(ends) < falloff.radius_px + 46.0 {
                    let distance =
                        |x: i32, y: i32| Point::new(x.into(), y.into()).distance_to_segment(ends);
                    let weights = Grid::from_fn(region.intersection(from.union(to)), |x, y| {
                        falloff.weight(distance(x, y))
                    });
                    self.apply(layer, place, &weights, mirror);
                }
            }
        }
    }

    fn apply(
        &mut self,
        layer: &mut SculptMap,
        place: (i32, i32),
        weights: &Grid<f32>,
        mirror: [bool; 2],
    ) {
        let (region, size) = (layer.chunk_region(place), layer.size());
        let mut touched = self.chunks.remove(&place).unwrap_or_else(|| Touched {
            weights: Grid::filled(region, 0.0),
            land: self.read(region),
        });
        let before = self.before.sculpt.chunk(place);
        layer.edit_chunk(place, |cells| {
            for (x, y) in weights.region().points() {
                let weight = weights[(x, y)];
                if weight > touched.weights[(x, y)] {
                    touched.weights[(x, y)] = weight;
                    let land = touched
                        .land
                        .as_ref()
                        .map(|(land, blurred)| (land[(x, y)], blurred[(x, y)]));
                    let at = Point::new(x.into(), y.into()).mirrored(mirror, size);
                    cells[(x, y)] = self.operation.on(before.get(x, y), at, weight.into(), land);
                }
            }
        });
        self.chunks.insert(place, touched);
    }

    fn read(&self, region: Region) -> Option<(Grid<Sounding>, Grid<f32>)> {
        let kernel = Kernel::with_radius(match self.operation {
            Operation::Smooth { radius_px } => radius_px,
            Operation::Lock => 0.0,
            Operation::Offset(_)
            | Operation::Flatten(_)
            | Operation::Ramp(_)
            | Operation::Restore
            | Operation::Clear(_) => return None,
        });
        let land =
            self.survey
                .as_ref()?
                .soundings(&self.before, 1, region.expanded(kernel.reach()));
        let blurred = kernel.blur(&land.map(|sounding| sounding.ground_m as f32), region);
        Some((land.reframed(region), blurred))
    }
}

impl Operation {
    /// `land` is what was there before the stroke, with its blurred height.
    fn on(self, cell: Sculpt, at: Point, weight: f64, land: Option<(Sounding, f32)>) -> Sculpt {
        // Lakes and rivers make their own beds. Holding those would sink the water to them.
        let land =
            land.filter(|(land, _)| land.water.is_none_or(|(kind, _)| kind == WaterKind::Sea));
        match (self, land) {
            (Self::Offset(metres), _) => cell.with_metres(cell.metres() + weight * metres),
            (Self::Flatten(metres), _) => cell.held_at(metres, weight),
            (Self::Ramp([(from, from_m), (to, to_m)]), _) => cell.held_at(
                from_m + (to_m - from_m) * at.share_along([from, to]),
                weight,
            ),
            (Self::Lock, Some((land, _))) => cell.held_at(land.ground_m, weight),
            (Self::Smooth { .. }, Some((land, blurred_m))) => {
                // The hold keeps the smooth shape through a new seed, and hides detail between the pixels.
                let held = cell
                    .held()
                    .max((cell.held() + (1.0 - cell.held()) * weight).min(Stroke::SMOOTHED_HOLD));
                let after = cell.with_hold(held);
                let generated_m = (land.ground_m - cell.metres()) * (1.0 - after.held())
                    / (1.0 - cell.held()).max(1e-9);
                after.with_metres(
                    land.ground_m + (f64::from(blurred_m) - land.ground_m) * weight - generated_m,
                )
            }
            (Self::Lock | Self::Smooth { .. }, None) => cell,
            (Self::Restore, _) => {
                let after = cell.with_hold(cell.held() * (1.0 - weight));
                after.with_metres(cell.metres() * (1.0 - weight))
            }
            (Self::Clear(is_cleared), _) => Sculpt { is_cleared, ..cell },
        }
    }
}

/// Holds `area` at one height, with a skirt that leads from there to the ground around it.
pub fn flatten(layer: &mut SculptMap, area: Region, height_m: f64, skirt_px: f64) {
    // One more pixel all round keeps it flat up to the outline that was drawn, at any output size.
    let flat = area.expanded(1);
    let skirt = Falloff {
        radius_px: skirt_px + 0.5,
        softness: 1.0,
        strength: 1.0,
    };
    for place in layer.places_in(flat.expanded(skirt_px as i32 + 1)) {
        layer.edit_chunk(place, |cells| {
            for (x, y) in cells.region().points() {
                let (near_x, near_y) = flat.nearest(x, y);
                let apart_px = Point::new(x.into(), y.into())
                    .distance(Point::new(near_x.into(), near_y.into()));
                cells[(x, y)] = cells[(x, y)].held_at(height_m, skirt.weight(apart_px).into());
            }
        });
    }
}

/// A layer of another size or orientation. `source` gives the position in `layer` of each of its pixels.
/// What comes from outside `layer` is untouched.
pub fn remapped(
    layer: &SculptMap,
    size: Size,
    source: impl Fn(Point) -> Point + Sync,
) -> SculptMap {
    let cell = |x: i32, y: i32| {
        let at = source(Point::new(x.into(), y.into()));
        let (near_x, near_y) = at.pixel();
        if !layer.bounds().contains(near_x, near_y) {
            return Sculpt::default();
        }
        let between = |value: fn(Sculpt) -> f64| {
            let [nw, ne, sw, se] = [(0, 0), (1, 0), (0, 1), (1, 1)]
                .map(|(east, south)| value(layer.get(at.x as i32 + east, at.y as i32 + south)));
            let [north, south] =
                [(nw, ne), (sw, se)].map(|(west, east)| west + (east - west) * at.x.fract());
            north + (south - north) * at.y.fract()
        };
        layer
            .get(near_x, near_y)
            .with_hold(between(Sculpt::held))
            .with_metres(between(Sculpt::metres))
    };
    SculptMap::from_chunks(size, |region| {
        let corners = [(region.left, region.top), (region.right, region.bottom)];
        let [first, last] =
            corners.map(|(x, y)| source(Point::new(x.into(), y.into())).surroundings(0.0));
        if layer.summary_near(first.union(last)).is_empty() {
            Chunk::Uniform(Sculpt::default())
        } else {
            Chunk::new(Grid::from_fn(region, cell))
        }
    })
}
