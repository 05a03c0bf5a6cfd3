//! Input footprints: the map pixels that samples depend on. They tell which samples an edit makes stale.

use super::invalidation::Invalidation;
use super::masks::bleed::spread_px;
use crate::foundation::Region;
use crate::model::{Description, Landscape, Terrain};

#[derive(Clone, Copy, PartialEq)]
pub struct Resolution {
    /// From one sample to the next.
    pub spacing_px: f64,
    /// From one map pixel that is read to the next.
    pub stride_px: i32,
}

/// How far from a sample a stage reads each of its inputs, in map pixels.
#[derive(Clone, Copy, Default)]
pub struct Reach {
    /// The heights of the earlier stages, which it reads on samples `spacing_px` apart.
    pub heights_px: f64,
    pub spacing_px: f64,
    /// Whether it reads those heights only beneath the terrain itself.
    pub is_beneath: bool,
    /// Which terrain is painted.
    pub paint_px: f64,
    /// The outlines of water and roads, and the water's levels.
    pub shores_px: f64,
    /// The paint that the terrain's `rise` is measured from.
    pub rise_px: f64,
}

impl Reach {
    /// For reading the weight of `terrain`, or the slope of its bank.
    pub fn of_weight(terrain: &Terrain, resolution: Resolution) -> Self {
        let px = spread_px(terrain, resolution.spacing_px, resolution.stride_px);
        if terrain.kind.keeps_outline() {
            Self {
                shores_px: px,
                ..Self::default()
            }
        } else {
            Self {
                paint_px: px,
                ..Self::default()
            }
        }
    }

    fn max(self, other: Self) -> Self {
        Self {
            heights_px: self.heights_px.max(other.heights_px),
            spacing_px: self.spacing_px.max(other.spacing_px),
            is_beneath: false,
            paint_px: self.paint_px.max(other.paint_px),
            shores_px: self.shores_px.max(other.shores_px),
            rise_px: self.rise_px.max(other.rise_px),
        }
    }
}

/// The input footprint that one stage declares. See [`super::stage::Stage`].
#[derive(Clone, Copy)]
pub struct Reads {
    pub margin_px: fn(&Description, Resolution) -> f64,
    pub reach: fn(&Terrain, Resolution) -> Reach,
    pub is_changed: fn(&Invalidation, Region, Resolution) -> bool,
}

/// The pixels that some samples depend on, for each kind of input.
struct Footprint {
    paint: Region,
    shores: Region,
    /// Where rises are read. They depend on paint further out, which only `all` includes.
    rises: Region,
    all: Region,
    /// Whether some stage reads a change other than one of the terrains.
    reads_change: bool,
}

impl Footprint {
    /// Goes through `stages` from the last to the first, and counts a terrain's reach only where it is near.
    fn of(
        stages: &[Reads],
        (landscape, invalidation): (&Landscape, &Invalidation),
        mut pixels: Region,
        mut resolution: Resolution,
    ) -> Self {
        let widened = |pixels: Region, px: f64| pixels.expanded(px.ceil() as i32);
        let (terrains, layers) = (&landscape.description.terrains, landscape.layers());
        let crumble_px = landscape.description.furthest_crumble_px();
        let mut sum = Self {
            paint: pixels,
            shores: pixels,
            rises: pixels,
            all: pixels,
            reads_change: false,
        };
        let (mut near, mut searched) = (Vec::new(), None);
        for stage in stages.iter().rev() {
            let margin_px = (stage.margin_px)(&landscape.description, resolution);
            pixels = widened(pixels, margin_px);
            if searched.replace((pixels, resolution)) != Some((pixels, resolution)) {
                let is_near = |terrain: &&Terrain| {
                    let spread_px = spread_px(terrain, resolution.spacing_px, resolution.stride_px);
                    let around = widened(pixels, spread_px + terrain.edge.crumble_px);
                    layers.values().any(|map| map.holds(terrain.id, around))
                };
                near = terrains.iter().filter(is_near).collect();
            }
            let reach_of = |terrain: &&Terrain| {
                let mut reach = (stage.reach)(terrain, resolution);
                if reach.is_beneath && invalidation.sculpts_only_beside(terrain, reach.spacing_px) {
                    reach.heights_px = 0.0;
                }
                reach
            };
            let reach = near.iter().map(reach_of).fold(Reach::default(), Reach::max);
            let [paint, shores] = [reach.paint_px, reach.shores_px]
                .map(|px| widened(pixels, px).expanded(crumble_px));
            let rises = widened(pixels, reach.rise_px);
            sum = Self {
                paint: sum.paint.union(paint),
                shores: sum.shores.union(shores),
                rises: pixels,
                all: sum.all.union(paint).union(shores).union(rises),
                reads_change: sum.reads_change
                    || (stage.is_changed)(invalidation, pixels, resolution),
            };
            pixels = widened(pixels, reach.heights_px);
            resolution.spacing_px = resolution.spacing_px.max(reach.spacing_px);
        }
        sum
    }
}

/// Tells where an edit may have changed the result of some stages.
pub struct Staleness<'a> {
    invalidation: &'a Invalidation<'a>,
    /// Those whose footprints count.
    states: &'a [&'a Landscape],
    stages: Vec<Reads>,
    resolution: Resolution,
    /// No sample reads further than this, which rules most places out quickly.
    /// `None` if the edit changes nothing that the stages read.
    furthest_px: Option<i32>,
}

impl<'a> Staleness<'a> {
    pub(super) fn new(
        invalidation: &'a Invalidation,
        stages: Vec<Reads>,
        resolution: Resolution,
    ) -> Self {
        // Paths and objects can lie off the map.
        let anywhere = invalidation.states[1].map.bounds().expanded(1 << 20);
        let touches_terrains = invalidation.touches(anywhere);
        // An edit that leaves the terrains alone leaves the footprints alone too.
        let counted = &invalidation.states[usize::from(!touches_terrains)..];
        let furthest_px = |state: &&Landscape| {
            let whole = Footprint::of(
                &stages,
                (state, invalidation),
                state.map.bounds(),
                resolution,
            );
            // Sculpting, paths and objects are read no further than the heights are.
            -if touches_terrains {
                whole.all
            } else {
                whole.rises
            }
            .left
        };
        let is_changed = |stage: &Reads| (stage.is_changed)(invalidation, anywhere, resolution);
        let is_read = touches_terrains || stages.iter().any(is_changed);
        let furthest_px = counted.iter().filter(|_| is_read).map(furthest_px).max();
        Self {
            invalidation,
            states: counted,
            stages,
            resolution,
            furthest_px,
        }
    }

    /// Whether any sample on `pixels` may have changed. Pixels outside the map are clamped to its edge.
    pub fn touches(&self, pixels: Region) -> bool {
        let (invalidation, Some(furthest_px)) = (self.invalidation, self.furthest_px) else {
            return false;
        };
        let pixels = pixels.clamped_to(invalidation.states[1].map.bounds());
        let is_reached = |state: &&Landscape| {
            let read = Footprint::of(&self.stages, (state, invalidation), pixels, self.resolution);
            if read.reads_change {
                return true;
            }
            let Some(rises) = invalidation.changed_rises(self.resolution.stride_px) else {
                return invalidation.touches(read.all);
            };
            invalidation.change.repaints_any(read.paint)
                || invalidation.moves_shore(read.shores)
                || (rises.iter()).any(|(id, area)| {
                    area.overlaps(read.rises) && state.ground.holds(*id, read.paint)
                })
        };
        let around = pixels.expanded(furthest_px);
        let is_changed = |stage: &Reads| (stage.is_changed)(invalidation, around, self.resolution);
        (invalidation.touches(around) || self.stages.iter().any(is_changed))
            && self.states.iter().any(is_reached)
    }
}
