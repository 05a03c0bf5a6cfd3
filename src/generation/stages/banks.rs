//! Dry land falls or rises to meet each water, over that water's bleed.

use crate::foundation::curve::lerp;
use crate::generation::footprint::{Reach, Resolution};
use crate::generation::levels::sea_level;
use crate::generation::masks::bank::{Bank, BankBlend};
use crate::generation::masks::bleed::{Bleed, cliffs};
use crate::generation::masks::sculpting::Sculpting;
use crate::generation::stage::{Earlier, Edit, Inputs, Patch, Request, Stage};
use crate::model::{Terrain, TerrainId};

/// Each water's bank, with its level if it is a sea.
pub struct Banks(Vec<(TerrainId, Option<f32>, Bank)>);

impl Stage for Banks {
    fn new(inputs: &Inputs) -> Self {
        let description = inputs.description();
        let bank = |terrain: &Terrain| {
            let sea_level = sea_level(terrain.kind.water()?, description);
            let bank = Bank::new(terrain, description, inputs.stride_px())?;
            (sea_level.is_some() || inputs.levels.is_some())
                .then_some((terrain.id, sea_level, bank))
        };
        Self(description.terrains.iter().filter_map(bank).collect())
    }

    fn reach(terrain: &Terrain, resolution: Resolution) -> Reach {
        (terrain.kind.water())
            .map_or_else(Reach::default, |_| Reach::of_weight(terrain, resolution))
    }

    fn inherit(&mut self, old: Self, edit: &Edit) {
        for ((.., bank), (.., old)) in self.0.iter_mut().zip(old.0) {
            bank.inherit(old, edit.invalidation);
        }
    }

    fn run<'a>(&self, request: Request, earlier: Earlier<'a>) -> Patch<'a> {
        let (sampling, region) = (request.sampling, request.region);
        let Inputs { shown, levels, .. } = earlier.inputs;
        let (mut patch, mut blend, mut inland) = (earlier.run(request), None, None);
        let cliffs = cliffs(&patch.ground, region);
        let is_sculpted = Sculpting::is_near(&earlier.inputs.landscape, sampling, region);
        let flooding = is_sculpted
            .then(|| earlier.inputs.landscape.sea()?.kind.water())
            .flatten();
        let flood_level = flooding.and_then(|water| sea_level(water, earlier.inputs.description()));
        for (id, sea_level, bank) in &self.0 {
            if Bleed::new(shown, sampling).reaches(*id, region) {
                let level = |x, y| {
                    sea_level.or_else(|| levels.as_ref()?.of_cell((x, y), shown.stride_px()))
                };
                let heights = &patch.land.heights;
                let [mut distances, levels] = bank.measure(shown, sampling, region, level);
                // A cliff counts as further from the shore than it is, if it stands above the water.
                if let Some(cliffs) = &cliffs {
                    for at in region
                        .points()
                        .filter(|at| cliffs[*at] > 0.0 && heights[*at] > levels[*at])
                    {
                        distances[at] = lerp(distances[at].max(0.0), 1.0, cliffs[at]);
                    }
                }
                // Only one sea floods sculpted ground, so a higher one must keep its shores, as a lake does.
                let is_inland = sea_level.is_none_or(|level| Some(level) > flood_level);
                let inland = (is_sculpted && is_inland).then_some(&mut inland);
                for blend in inland.into_iter().chain([&mut blend]) {
                    let blend = blend.get_or_insert_with(|| BankBlend::new(region));
                    blend.add(bank, [&distances, &levels], heights);
                }
            }
        }
        patch.inland_banks = inland.map(|blend| blend.apply(&mut patch.land.heights.clone()));
        patch.banks = blend.map(|blend| blend.apply(&mut patch.land.heights));
        patch
    }
}
