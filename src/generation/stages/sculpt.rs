//! The author's corrections: raised, lowered and held ground.

use crate::foundation::curve::lerp;
use crate::foundation::{Grid, Region};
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
        let holds = Grid::from_fn(region, |x, y| sculpting.hold((x, y)));
        let sculpted = Grid::from_fn(region, |x, y| {
            let (at, natural) = ((x, y), patch.land.heights[(x, y)]);
            let height = sculpting.height(at, natural);
            let Some(banks) = patch
                .inland_banks
                .as_ref()
                .filter(|banks| banks.kept[at] < 1.0)
            else {
                return height;
            };
            // The levels of lakes and rivers already follow the sculpted ground, and their banks lead
            // to those. So a correction fades out towards the shore, and never digs below it.
            let (kept, floor) = (banks.kept[at], banks.levels[at].min(natural));
            let height = lerp(natural, height, lerp(kept, 1.0, holds[at]));
            height + (floor - height).max(0.0) * (1.0 - kept) * (1.0 - firmness(holds[at]))
        });
        let natural = std::mem::replace(&mut patch.land.heights, sculpted);
        patch.sculpted = Some(Sculpted { natural, holds });
        patch
    }
}
