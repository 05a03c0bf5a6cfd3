//! What a stage of the pipeline is, what it is given, and what it hands on.

use std::any::{Any, TypeId};
use std::sync::Arc;

use super::drainage::Drainage;
use super::footprint::{Reach, Reads, Resolution, Staleness};
use super::invalidation::Invalidation;
use super::land::{Channels, Land};
use super::levels::Levels;
use super::masks::bank::Banked;
use super::masks::bleed::Weights;
use super::masks::crumble::CrumbledMap;
use super::routes::Routes;
use super::solved::Solved;
use crate::foundation::{Grid, Region, Sampling};
use crate::model::{Description, Landscape, MapLayer, Terrain};

/// One step in making the land. A sample's result must not depend on the region that it is asked for in.
pub trait Stage: Any + Send + Sync {
    fn new(inputs: &Inputs) -> Self
    where
        Self: Sized;

    /// How far around each sample it reads the earlier stages, whatever is painted there.
    fn margin_px(_: &Description, _: Resolution) -> f64
    where
        Self: Sized,
    {
        0.0
    }

    /// What else it reads around a sample that `terrain` is near. If this is too little, the preview goes stale.
    fn reach(terrain: &Terrain, resolution: Resolution) -> Reach
    where
        Self: Sized;

    /// Whether what it reads besides the terrains, such as the sculpt layer, differs for samples on `pixels`.
    fn is_changed(_: &Invalidation, _pixels: Region, _: Resolution) -> bool
    where
        Self: Sized,
    {
        false
    }

    /// Takes over what `old` has cached and `edit` leaves valid. The terrains, their kinds and their edges are unchanged.
    fn inherit(&mut self, old: Self, edit: &Edit)
    where
        Self: Sized;

    /// Runs the `earlier` stages for the samples that it needs, and applies this stage to their result.
    fn run<'a>(&self, request: Request, earlier: Earlier<'a>) -> Patch<'a>;
}

/// A stage's type as a value, so that stages can be listed.
pub struct Registration {
    pub(super) new: fn(&Inputs) -> Box<dyn Stage>,
    pub(super) inherit: fn(&mut dyn Any, Box<dyn Any>, &Edit),
    reads: Reads,
    type_id: fn() -> TypeId,
}

pub const fn register<S: Stage>() -> Registration {
    Registration {
        new: |inputs| Box::new(S::new(inputs)),
        inherit: |new, old, edit| {
            if let (Some(new), Ok(old)) = (new.downcast_mut::<S>(), old.downcast()) {
                new.inherit(*old, edit);
            }
        },
        reads: Reads {
            margin_px: S::margin_px,
            reach: S::reach,
            is_changed: S::is_changed,
        },
        type_id: TypeId::of::<S>,
    }
}

impl Registration {
    pub(super) fn is<S: Stage>(&self) -> bool {
        (self.type_id)() == TypeId::of::<S>()
    }
}

/// What every stage may read.
pub struct Inputs {
    pub shown: CrumbledMap,
    pub ground: CrumbledMap,
    /// None while they are being solved. Lakes and rivers then leave the ground as it is.
    pub levels: Option<Arc<Levels>>,
    pub drainage: Drainage,
    pub routes: Routes,
    pub streams: Routes,
    pub landscape: Landscape,
}

impl Inputs {
    pub fn new(landscape: &Landscape, solved: Option<&Solved>, stride_px: i32) -> Self {
        let Solved {
            drainage,
            levels,
            routes,
            streams,
        } = solved.cloned().unwrap_or_default();
        Self {
            shown: CrumbledMap::new(landscape, MapLayer::Shown, stride_px),
            ground: CrumbledMap::new(landscape, MapLayer::Ground, stride_px),
            levels: solved.map(|_| levels),
            drainage,
            routes,
            streams,
            landscape: landscape.clone(),
        }
    }

    pub fn inherit(&mut self, old: Self, invalidation: &Invalidation) {
        self.shown.inherit(old.shown, invalidation);
        self.ground.inherit(old.ground, invalidation);
    }

    pub fn description(&self) -> &Description {
        &self.landscape.description
    }

    /// The maps are read at every so many pixels: 1, except in a zoomed-out preview.
    pub fn stride_px(&self) -> i32 {
        self.shown.stride_px()
    }

    /// A grid of samples `node_px` apart, from the map's corner.
    pub fn nodes(&self, node_px: f64) -> Sampling {
        Sampling::anchored(self.landscape.size(), node_px)
    }
}

/// The samples that a stage is asked for.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub sampling: &'a Sampling,
    /// Inside the sampling's bounds, and not empty.
    pub region: Region,
    pub channels: Channels<'a>,
    /// The sea's share of each sample. Where that is 1, the heights will be replaced, so work may be skipped.
    pub sea: Option<&'a Grid<f32>>,
}

impl<'a> Request<'a> {
    pub fn heights(sampling: &'a Sampling, region: Region) -> Self {
        Self {
            sampling,
            region,
            channels: Channels::default(),
            sea: None,
        }
    }
}

/// The land of one request so far, with what later stages need to know about it.
pub struct Patch<'a> {
    pub land: Land,
    /// The weights of the ground terrains.
    pub ground: Vec<Weights<'a>>,
    /// The weights of all that lies over the land's own terrains: water, roads, and ground that has left the water.
    pub outlines: Vec<Weights<'a>>,
    pub banks: Option<Banked>,
    /// The banks of lakes and rivers alone. They are worked out only near sculpted ground.
    pub inland_banks: Option<Banked>,
    pub sculpted: Option<Sculpted>,
    /// About 1 in an eroded gully, and -1 on a ridge.
    pub gullies: Option<Grid<f32>>,
}

pub struct Sculpted {
    /// The heights before sculpting.
    pub natural: Grid<f32>,
    pub holds: Grid<f32>,
    pub is_lowered: Grid<bool>,
}

impl Patch<'_> {
    pub fn new(heights: Grid<f32>) -> Self {
        Self {
            land: Land {
                heights,
                ..Land::blank(Region::default(), Channels::default())
            },
            ground: Vec::new(),
            outlines: Vec::new(),
            banks: None,
            inland_banks: None,
            sculpted: None,
            gullies: None,
        }
    }
}

/// The stages before the one that is running.
#[derive(Clone, Copy)]
pub struct Earlier<'a> {
    pub inputs: &'a Inputs,
    stages: &'a [Box<dyn Stage>],
}

impl<'a> Earlier<'a> {
    pub fn new(inputs: &'a Inputs, stages: &'a [Box<dyn Stage>]) -> Self {
        Self { inputs, stages }
    }

    pub fn run(self, request: Request) -> Patch<'a> {
        match self.stages.split_last() {
            Some((last, stages)) => last.run(request, Self { stages, ..self }),
            None => Patch::new(Grid::filled(request.region, 0.0)),
        }
    }

    /// Their heights on any grid. A stage that needs its surroundings asks for them on a coarse one.
    pub fn heights(self, sampling: &Sampling, region: Region) -> Grid<f32> {
        self.run(Request::heights(sampling, region)).land.heights
    }
}

/// An edit, as the stage after `earlier` sees it.
pub struct Edit<'a> {
    pub invalidation: &'a Invalidation<'a>,
    earlier: &'a [Registration],
    stride_px: i32,
}

impl<'a> Edit<'a> {
    pub fn new(
        invalidation: &'a Invalidation,
        earlier: &'a [Registration],
        stride_px: i32,
    ) -> Self {
        Self {
            invalidation,
            earlier,
            stride_px,
        }
    }

    /// Tells where the results of the earlier stages may have changed, on samples `spacing_px` apart.
    pub fn staleness(&self, spacing_px: f64) -> Staleness<'a> {
        let reads = self.earlier.iter().map(|stage| stage.reads).collect();
        let resolution = Resolution {
            spacing_px,
            stride_px: self.stride_px,
        };
        Staleness::new(self.invalidation, reads, resolution)
    }
}
