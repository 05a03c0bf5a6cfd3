//! Colours, material weights and objects, from the finished heights.

mod cells;
mod colour;
mod materials;
mod measures;
mod placed;
mod roadside;
mod scatter;

use std::sync::OnceLock;

use self::measures::Measures;
use self::placed::PlacedIndex;
use self::roadside::Roads;
use crate::foundation::Region;
use crate::generation::footprint::{Reach, Resolution};
use crate::generation::invalidation::Invalidation;
use crate::generation::land::Thinning;
use crate::generation::masks::bleed::Bleed;
use crate::generation::masks::shares;
use crate::generation::stage::{Earlier, Edit, Inputs, Patch, Request, Stage};
use crate::model::{Description, Point, Terrain};

pub struct Surface(OnceLock<PlacedIndex>);

impl Stage for Surface {
    fn new(_: &Inputs) -> Self {
        Self(OnceLock::new())
    }

    /// Slopes take one more sample on each side.
    fn margin_px(_: &Description, resolution: Resolution) -> f64 {
        resolution.spacing_px
    }

    fn reach(terrain: &Terrain, resolution: Resolution) -> Reach {
        Reach::of_weight(terrain, resolution)
    }

    fn is_changed(invalidation: &Invalidation, pixels: Region, _: Resolution) -> bool {
        let (landscape, description) =
            (invalidation.states[1], &invalidation.states[1].description);
        let lined = description.those(|terrain| {
            terrain
                .scatters
                .iter()
                .any(|scatter| scatter.roadside_m > 0.0)
        });
        let around = pixels.expanded(Roads::reach_px(description.cell_size_m));
        invalidation.moves_object(pixels)
            || (!lined.is_empty()
                && (invalidation.change.repaints_any(around)
                    || invalidation.changes_path(around)
                    || !invalidation.keeps_borders())
                && landscape.map.terrains_near(around).overlaps(lined))
    }

    fn inherit(&mut self, old: Self, edit: &Edit) {
        let [before, after] = edit.invalidation.states;
        if before.description.objects == after.description.objects {
            *self = old;
        }
    }

    fn run<'a>(&self, request: Request, earlier: Earlier<'a>) -> Patch<'a> {
        let (sampling, region, channels) = (request.sampling, request.region, request.channels);
        let description = earlier.inputs.description();
        let around = region.expanded(1).intersection(sampling.bounds());
        let wider = earlier.run(Request {
            region: around,
            ..request
        });
        let heights = &wider.land.heights;
        let mut patch = Patch::new(heights.reframed(region));
        let land = &mut patch.land;
        land.water = (wider.land.water)
            .filter(|_| channels.water)
            .map(|water| water.reframed(region));
        land.drop_dry_water();
        if !(channels.is_textured() || channels.types || channels.objects.is_some()) {
            return patch;
        }
        let is_classic = wider.outlines.is_empty()
            && (description.terrains.iter())
                .all(|terrain| terrain.kind.is_ground() && terrain.edge.interlock == 0.0);
        let shown = if is_classic {
            wider.ground
        } else {
            let bleed = Bleed::new(&earlier.inputs.shown, sampling);
            shares::with_land(&bleed, description, wider.outlines, around)
        };
        let measures = Measures::new(
            earlier.inputs,
            sampling,
            region,
            heights,
            wider.gullies.as_ref(),
        );
        colour::mix(land, &shown, description, sampling, &measures, channels);
        land.types = channels.types.then(|| shares::largest(&shown, region));
        if let Some(thinning) = channels.objects {
            let site = scatter::Site {
                inputs: earlier.inputs,
                description,
                sampling,
                shown: &shown,
                measures: &measures,
                region,
            };
            land.objects = site.objects(thinning);
            let landscape = &earlier.inputs.landscape;
            let placed = self
                .0
                .get_or_init(|| PlacedIndex::new(description, landscape.map.bounds()));
            land.objects.retain(|object| {
                let [x, y] = object.place().map(|at| at * sampling.spacing_px());
                let (point, (column, row)) = (Point::new(x, y), Point::new(x, y).pixel());
                !landscape.sculpt.get(column, row).is_cleared && !placed.crowds(description, point)
            });
            if thinning == Thinning::ForPreview {
                land.objects
                    .extend(placed.objects(description, sampling, heights, region));
            }
        }
        patch
    }
}
