//! The author's corrections: raised, lowered and held ground.

use crate::foundation::Region;
use crate::foundation::curve::lerp;
use crate::generation::footprint::{Reach, Resolution};
use crate::generation::invalidation::Invalidation;
use crate::generation::masks::sculpting::{Sculpting, firmness};
use crate::generation::stage::{Earlier, Edit, Inputs, Patch, Request, Sculpted, Stage};
use crate::model::Terrain;

pub struct Sculpt;

impl Stage for Sculpt {
    fn new(_: &Inputs) -> Self {
        Self
    }

    fn reach(_: &Terrain, _: Resolution) -> Reach {
        Reach::default()
    }

    fn is_changed(invalidation: &Invalidation, pixels: Region, _: Resolution) -> bool {
        invalidation.resculpts(pixels.expanded(Sculpting::REACH_PX))
    }

    fn inherit(&mut self, _: Self, _: &Edit) {}

    fn run<'a>(&self, request: Request, earlier: Earlier<'a>) -> Patch<'a> {
        let (mut patch, region) = (earlier.run(request), request.region);
        let Some(sculpting) = Sculpting::near(&earlier.inputs.landscape, request.sampling, region)
        else {
            return patch;
        };
        let (holds, mut sculpted) = (
            sculpting.holds(region),
            sculpting.heights(&patch.land.heights),
        );
        if let Some(banks) = &patch.inland_banks {
            // The levels of lakes and rivers already follow the sculpted ground, and their banks lead
            // to those. So a correction fades out towards the shore, and never digs below it.
            for at in region.points().filter(|at| banks.kept[*at] < 1.0) {
                let (natural, kept) = (patch.land.heights[at], banks.kept[at]);
                let height = lerp(natural, sculpted[at], lerp(kept, 1.0, holds[at]));
                let dug = (banks.levels[at].min(natural) - height).max(0.0);
                sculpted[at] = height + dug * (1.0 - kept) * (1.0 - firmness(holds[at]));
            }
        }
        let natural = std::mem::replace(&mut patch.land.heights, sculpted);
        let is_lowered = natural.zip_map(&patch.land.heights, |natural, own| own < natural);
        patch.sculpted = Some(Sculpted {
            natural,
            holds,
            is_lowered,
        });
        patch
    }
}
