//! The order of the stages. Generating, invalidating and reusing caches all follow from this one list.

use super::footprint::Staleness;
use super::invalidation::Invalidation;
use super::land::Land;
use super::solved::Solved;
use super::stage::{Earlier, Edit, Inputs, Patch, Registration, Request, Stage, register};
use super::stages::{banks, drainage, erosion, ground, paths, roads, sculpt, surface, water};
use crate::model::Landscape;

/// Each stage changes what the stages above it in this list have made.
pub const STAGES: &[Registration] = &[
    register::<ground::Ground>(),
    // Before drainage and erosion, so that the land runs down into the valleys of rivers.
    register::<banks::Banks>(),
    register::<drainage::Draining>(),
    register::<erosion::Erosion>(),
    register::<sculpt::Sculpt>(),
    register::<roads::Roads>(),
    register::<water::Waters>(),
    register::<paths::Paths>(),
    register::<surface::Surface>(),
];

/// The stages from the first up to and including `S`.
pub(super) fn through<S: Stage>() -> &'static [Registration] {
    let mut runs = STAGES.split_inclusive(Registration::is::<S>);
    runs.next().unwrap_or_default()
}

/// What an edit invalidates. The answer is tightest for maps read `stride_px` apart.
pub fn invalidation<'a>(
    old: &'a Landscape,
    new: &'a Landscape,
    stride_px: i32,
) -> Invalidation<'a> {
    ground::rise::compared(Invalidation::between(old, new), stride_px)
}

/// Tells which samples of the finished land, `stride_px` apart, `invalidation` may have changed.
pub fn staleness<'a>(invalidation: &'a Invalidation, stride_px: i32) -> Staleness<'a> {
    Edit::new(invalidation, STAGES, stride_px).staleness(stride_px.into())
}

/// Some stages, set up for one state of a landscape, with their caches.
pub(super) struct Pipeline {
    pub inputs: Inputs,
    order: &'static [Registration],
    stages: Vec<Box<dyn Stage>>,
}

impl Pipeline {
    pub fn new(
        order: &'static [Registration],
        landscape: &Landscape,
        solved: Option<&Solved>,
        stride_px: i32,
    ) -> Self {
        let inputs = Inputs::new(landscape, solved, stride_px);
        let stages = order.iter().map(|stage| (stage.new)(&inputs)).collect();
        Self {
            inputs,
            order,
            stages,
        }
    }

    /// Takes over the cached work of `old`, a pipeline of the same stages, that is still valid after `invalidation`.
    pub fn inherit(&mut self, old: Self, invalidation: &Invalidation) {
        if !invalidation.keeps_borders() {
            return;
        }
        self.inputs.inherit(old.inputs, invalidation);
        for (index, (new, old)) in self.stages.iter_mut().zip(old.stages).enumerate() {
            let edit = Edit::new(invalidation, &self.order[..index], self.inputs.stride_px());
            (self.order[index].inherit)(&mut **new, old, &edit);
        }
    }

    /// Runs every stage, on this thread.
    pub fn run(&self, request: Request) -> Land {
        self.patch(request).land
    }

    /// The same, with all that the stages hand on.
    pub fn patch(&self, request: Request) -> Patch<'_> {
        Earlier::new(&self.inputs, &self.stages).run(request)
    }
}
