//! Moves the painted ground by what the drainage pass found.
//!
//! It adds a difference, so new paint shows at once, on top of the last solve.

use crate::foundation::curve::{lerp, smoothstep};
use crate::foundation::{Grid, Region};
use crate::generation::footprint::{Reach, Resolution};
use crate::generation::invalidation::Invalidation;
use crate::generation::masks::bleed::mixed;
use crate::generation::stage::{Earlier, Edit, Inputs, Patch, Request, Stage};
use crate::model::Terrain;

pub struct Draining;

impl Stage for Draining {
    fn new(_: &Inputs) -> Self {
        Self
    }

    fn reach(_: &Terrain, _: Resolution) -> Reach {
        Reach::default()
    }

    fn is_changed(invalidation: &Invalidation, _: Region, _: Resolution) -> bool {
        invalidation.is_drained_anew()
    }

    fn inherit(&mut self, _: Self, _: &Edit) {}

    fn run<'a>(&self, request: Request, earlier: Earlier<'a>) -> Patch<'a> {
        let (mut patch, sampling, region) =
            (earlier.run(request), request.sampling, request.region);
        let (drainage, description) = (&earlier.inputs.drainage, earlier.inputs.description());
        if !patch
            .ground
            .iter()
            .any(|weights| weights.terrain.is_drained())
        {
            return patch;
        }
        let parts = [
            drainage.maps.as_ref().map(|maps| &maps.moves),
            drainage.draft.as_deref(),
        ];
        let sum = |mut sum: Grid<f32>, more: Grid<f32>| {
            sum.update(&more, |sum, more| sum + more);
            sum
        };
        let Some(mut moves) = parts
            .into_iter()
            .flatten()
            .filter_map(|part| part.sample(sampling, region))
            .reduce(sum)
        else {
            return patch;
        };
        // Between the nodes, the moves would spill onto a deck or a shore.
        let presence = mixed(&patch.ground, region, |terrain| terrain.height.drainage)
            .map(|strength| smoothstep(20.0 * strength));
        moves.update(&presence, |by, presence| by * presence);
        let (heights, sea) = (
            &mut patch.land.heights,
            description.span.height(description.sea_level_m()) as f32,
        );
        // The last solve may have cut a valley where low ground is painted now.
        moves.update(heights, move |by, height| {
            by.max(-0.98 * (height - sea).abs().min(height))
                .min(1.0 - height)
        });
        if let Some(banks) = &patch.banks {
            let room = heights.zip_map(&banks.levels, |height, level| {
                0.9 * (height - level).max(0.0)
            });
            let grids = moves
                .cells_mut()
                .iter_mut()
                .zip(room.cells())
                .zip(banks.kept.cells());
            for ((by, room), kept) in grids {
                *by = smoothstep(50.0 * kept)
                    * lerp(by.max(-room), *by, smoothstep(5.0 * kept - 0.5));
            }
        }
        heights.update(&moves, |height, by| height + by);
        if request.channels.is_textured() || request.channels.objects.is_some() {
            patch.gullies = drainage.sample(|maps| &maps.gullies, sampling, region);
            patch
                .gullies
                .iter_mut()
                .for_each(|gullies| gullies.update(&presence, |gully, presence| gully * presence));
        }
        patch
    }
}
