//! Where cliffs and sculpting move the edge of the water away from its painted outline.

use crate::foundation::curve::lerp;
use crate::foundation::{Grid, Sampling};
use crate::generation::land::Wet;
use crate::generation::levels::sea_level;
use crate::generation::masks::bleed::{Weights, cliffs, total};
use crate::generation::masks::sculpting::Sculpting;
use crate::generation::shoreline::Waterline;
use crate::generation::stage::{Inputs, Patch};
use crate::model::WaterKind;

/// A sample on a cliff's face has some of the water's weight, which would run its colour up the rock.
pub fn dry_cliffs<'a>(patch: &mut Patch<'a>, inputs: &'a Inputs, sampling: &Sampling) {
    let heights = &patch.land.heights;
    let Some(water) = &patch.land.water else {
        return;
    };
    if let Some(cliffs) = cliffs(&patch.ground, heights.region()) {
        let waterline = Waterline::new(inputs.description(), sampling);
        let dried = Grid::from_fn(heights.region(), |x, y| {
            let is_cliff = f32::from(cliffs[(x, y)] > 0.0);
            is_cliff * waterline.above(heights[(x, y)], water[(x, y)].level)
        });
        patch.dry_out(inputs, sampling, &dried);
    }
}

/// Sculpts the bed of the sea. Where that lifts it out of the water, it is land.
pub fn sculpt_bed<'a>(
    patch: &mut Patch<'a>,
    inputs: &'a Inputs,
    sampling: &Sampling,
    sculpting: &Sculpting,
    outlines: &[Weights],
) {
    let heights = &mut patch.land.heights;
    let Some(water) = &mut patch.land.water else {
        return;
    };
    let is_sea = |each: &&Weights| each.terrain.kind.water_kind() == Some(WaterKind::Sea);
    let seas = total(
        &outlines.iter().filter(is_sea).cloned().collect::<Vec<_>>(),
        heights.region(),
    );
    let waterline = Waterline::new(inputs.description(), sampling);
    let dried = Grid::from_fn(heights.region(), |x, y| {
        let (sea, wet) = (seas[(x, y)], &mut water[(x, y)]);
        if sea <= 0.0 {
            return 0.0;
        }
        let bed = wet.level - wet.depth / wet.share.max(1e-6);
        let sculpted = sculpting.height((x, y), bed).max(0.0);
        if (sculpted - bed).abs() < 1e-7 {
            return 0.0;
        }
        heights[(x, y)] += sea * (sculpted - bed);
        wet.depth = (wet.depth - sea * (sculpted - bed)).max(0.0);
        waterline.above(sculpted, wet.level) * (sea / wet.share.max(1e-6)).min(1.0)
    });
    patch.dry_out(inputs, sampling, &dried);
}

/// Lets the sea into ground that sculpting has taken below its level.
pub fn flood<'a>(patch: &mut Patch<'a>, inputs: &'a Inputs, sampling: &Sampling) {
    let (description, heights) = (inputs.description(), &patch.land.heights);
    let Some((sea, sculpted)) = inputs.landscape.sea().zip(patch.sculpted.as_ref()) else {
        return;
    };
    let Some(level) = sea
        .kind
        .water()
        .and_then(|water| sea_level(water, description))
    else {
        return;
    };
    if heights.extremes()[0].max(0.0) >= level - 1e-5 {
        return;
    }
    let (waterline, region) = (Waterline::new(description, sampling), heights.region());
    let water = patch
        .land
        .water
        .get_or_insert_with(|| Grid::filled(region, Wet::default()));
    let shares = Grid::from_fn(region, |x, y| {
        let (natural, height) = (sculpted.natural[(x, y)], heights[(x, y)].max(0.0));
        let wet = &mut water[(x, y)];
        // Ground that lay dry below the sea's level by nature stays dry, and so does a bank that only rounding puts there.
        let is_sunk = natural >= level - 1e-5 && height < natural.min(level) - 1e-5;
        // On a low shore the sea's own bed takes a sample below its level, with no sculpting there.
        if !is_sunk || !sculpted.is_lowered[(x, y)] || wet.share >= 1.0 {
            return 0.0;
        }
        let share = waterline.above(level, height);
        *wet = Wet {
            level: if wet.share > 0.0 {
                lerp(wet.level, level, share)
            } else {
                level
            },
            share: lerp(wet.share, 1.0, share),
            depth: level - height,
        };
        share
    });
    patch.overlay(sea, &shares);
}
