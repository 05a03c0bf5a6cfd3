//! Each shown terrain's share of the colour.

use super::bleed::{Bleed, MOUTH_PX, Weights, pull_towards, total};
use crate::foundation::curve::smoothstep;
use crate::foundation::{Grid, Region};
use crate::generation::noises;
use crate::model::{Description, Terrain, TerrainId, WaterKind};

/// The water and the roads in `region`, each within its outline.
pub fn outlines<'a>(bleed: &Bleed<'a, '_>, region: Region) -> Vec<Weights<'a>> {
    let mut near = bleed.terrains_near(region);
    near.retain(|terrain| terrain.kind.keeps_outline());
    let outline = |terrain: &'a Terrain| {
        let grid = bleed.outline(terrain.id.into(), region)?;
        Some(Weights { terrain, grid })
    };
    let mut outlines: Vec<Weights> = near.into_iter().filter_map(outline).collect();
    // Rounded outlines overlap a little where two meet.
    let total = total(&outlines, region);
    for Weights { grid, .. } in &mut outlines {
        grid.update(&total, |share, total| share / total.max(1.0));
    }
    outlines
}

/// The same outlines, with the water in them shared between the waters nearby, so that a river fades
/// into the sea.
pub fn blended<'a>(
    bleed: &Bleed<'a, '_>,
    outlines: &[Weights<'a>],
    region: Region,
) -> Vec<Weights<'a>> {
    let is_water = |terrain: &Terrain| terrain.kind.water().is_some();
    let (waters, mut blended): (Vec<_>, Vec<_>) =
        outlines.iter().cloned().partition(|o| is_water(o.terrain));
    let mut near = bleed.terrains_near(region);
    near.retain(|terrain| is_water(terrain));
    if waters.is_empty() || near.len() < 2 {
        blended.extend(waters);
        return blended;
    }
    let presence = |terrain: &'a Terrain| {
        // A river is thin, so its blurred mask is faint and needs a boost.
        let is_river = terrain.kind.water_kind() == Some(WaterKind::River);
        let strength = if is_river { 5.0 } else { 1.0 };
        let mask = bleed.blurred(terrain.id.into(), MOUTH_PX, region)?;
        let grid = mask.map(|share| share * strength);
        Some(Weights { terrain, grid })
    };
    let presences: Vec<Weights> = near.into_iter().filter_map(presence).collect();
    let (wet, all) = (total(&waters, region), total(&presences, region));
    for Weights { terrain, grid } in presences {
        let shares = grid.zip_map(&all, |own, all| own / all.max(f32::MIN_POSITIVE));
        let grid = shares.zip_map(&wet, |share, wet| share * wet);
        blended.push(Weights { terrain, grid });
    }
    blended
}

/// The weights of all terrains that show in `region`. Land terrains divide whatever `outlines` do not cover.
pub fn with_land<'a>(
    bleed: &Bleed<'a, '_>,
    description: &Description,
    mut outlines: Vec<Weights<'a>>,
    region: Region,
) -> Vec<Weights<'a>> {
    let mut land = bleed.weights_among(region, |terrain| !terrain.kind.keeps_outline());
    // Covers come last, so that they lie on top.
    let mut interlocking: Vec<usize> = (0..land.len())
        .filter(|&index| land[index].terrain.edge.interlock > 0.0)
        .collect();
    interlocking.sort_by_key(|&index| !land[index].terrain.kind.is_ground());
    if !interlocking.is_empty() && land.len() > 1 {
        for weights in &mut land {
            let mut whole = Grid::filled(region, 0.0);
            whole.paste(&weights.grid);
            weights.grid = whole;
        }
        for index in interlocking {
            let patches = patches(bleed, description, land[index].terrain, region);
            let strength = land[index].terrain.edge.interlock as f32;
            pull_towards(&mut land, index, &patches, strength);
        }
    }
    if !outlines.is_empty() {
        let (kept, on_land) = (total(&outlines, region), total(&land, region));
        for Weights { grid, .. } in &mut land {
            grid.update(&kept, |share, kept| share * (1.0 - kept).max(0.0));
        }
        // Where two outlines meet and leave a gap, there may be no land to fill it.
        let sum = |kept: f32, on_land: f32| if on_land > 0.0 { 1.0 } else { kept.max(1e-9) };
        let filled = kept.zip_map(&on_land, sum);
        for outline in &mut outlines {
            outline.grid.update(&filled, |share, filled| share / filled);
        }
    }
    land.extend(outlines);
    land
}

/// The terrain with the largest share of each sample; of equals, the first.
pub fn largest(shown: &[Weights], region: Region) -> Grid<TerrainId> {
    let mut best = Grid::filled(region, (0.0, TerrainId::default()));
    for weights in shown {
        for (y, columns, shares) in weights.spans(region) {
            for (best, share) in best.span_mut(y, columns).iter_mut().zip(shares) {
                if *share > best.0 {
                    *best = (*share, weights.terrain.id);
                }
            }
        }
    }
    best.map(|(_, id)| id)
}

/// 1 where a terrain shows and 0 where it does not, in patches that thin out across its bleed.
fn patches(
    bleed: &Bleed,
    description: &Description,
    terrain: &Terrain,
    region: Region,
) -> Grid<f32> {
    let mut patches = Grid::filled(region, 0.0);
    let Some(mut mask) = bleed.blurred(terrain.id.into(), terrain.edge.bleed_px, region) else {
        return patches;
    };
    // A forest does not thin out towards a river, but stands on its bank.
    let outlined = description.those(|other| other.kind.keeps_outline());
    if let Some(outlined) = bleed.blurred(outlined, terrain.edge.bleed_px, mask.region()) {
        for at in outlined.region().points() {
            mask[at] /= (1.0 - outlined[at]).max(0.01);
        }
    }
    let noise = noises::interlock(noises::Anchor::of(description), terrain.edge.bleed_px)
        .grid(bleed.sampling(), mask.region());
    patches.paste(&mask.zip_map(&noise, |mask, noise| {
        smoothstep(0.5 + (mask - 0.5 + 0.44 * noise) * 9.0)
    }));
    patches
}
