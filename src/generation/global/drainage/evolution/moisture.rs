//! Routes water over the finished land, and finds where it is wet and where loose rock gathers.

use super::Evolved;
use super::level::{Level, Painted, Varying};
use super::march::{Drained, march};
use super::weathering::Weathered;
use crate::foundation::curve::{lerp, saturation, smoothstep};
use crate::foundation::whole::{blurred, combined, enlarged, halved, steepness};
use crate::foundation::{Grid, Sampling};

pub fn evolved(level: &Level, land: &Weathered) -> Evolved {
    let outlets = level.all_outlets(&land.heights);
    let unit = level.unit();
    let (drained, (slopes, hollows, beaches)) = rayon::join(
        || march(&land.heights, &outlets, 0.2 * level.least_rise()),
        || {
            let (near, per_step) = (
                blurred(&land.heights, level.in_nodes(0.03)),
                level.step().recip(),
            );
            let slopes = steepness(&near).map(|slope| slope * per_step);
            let hollows = combined(
                [
                    &near,
                    &blurred(&land.heights, level.in_nodes(0.007)),
                    &slopes,
                ],
                move |[near, height, slope]| {
                    ((near - height) / (2.2 * unit * (slope + 0.15))).clamp(-1.0, 1.0)
                },
            );
            let beaches = beaches(level, &slopes);
            (slopes, hollows, beaches)
        },
    );
    let (areas, (receivers, scree)) = rayon::join(
        || drained.accumulate(level.rain()),
        || (drained.receivers(), scree(level, &drained, &land.crags)),
    );
    // On a plain the water spreads out and sinks in, so it takes more to show.
    let runoff = combined([&areas, &slopes], move |[area, slope]| {
        saturation((area / 0.003).sqrt() * (0.35 + 0.65 * smoothstep(slope / 0.2)))
    });
    let node_area = Grid::filled(level.nodes(), (level.node_px() * level.node_px()) as f32);
    let (catchments, above) = rayon::join(
        || drained.catchments(node_area),
        || above_streams(&drained, &areas),
    );
    let runoff = blurred(&runoff, level.in_nodes(0.006));
    let low = blurred(
        &above.map(|above| 1.0 - saturation(above / (1.5 * unit))),
        level.in_nodes(0.015),
    );
    let damp = dampness(level);
    let valley_px = level.world.valley_px;
    Evolved {
        // Hollows are filled only as far as the land is to drain.
        heights: combined(
            [&land.heights, &drained.heights, &level.painted.strength],
            |[own, filled, strength]| lerp(own, filled.min(1.0), smoothstep(2.0 * strength - 1.0)),
        ),
        flow: areas.map(|area| area * valley_px * valley_px),
        receivers,
        catchments,
        wetness: combined(
            [&runoff, &low, &hollows, &damp],
            move |[runoff, low, hollow, damp]| {
                (0.16 + 0.55 * runoff + 0.25 * low + 0.14 * hollow + damp).clamp(0.0, 1.0)
            },
        ),
        sediment: combined(
            [&land.alluvium, &blurred(&scree, 0.7), &beaches],
            |[alluvium, scree, beach]| alluvium.max(scree).max(beach),
        ),
        gullies: combined(
            [&hollows, &land.crags, &level.painted.strength],
            |[hollow, crag, strength]| (strength * hollow - 0.45 * crag).max(-1.0),
        ),
    }
}

/// The wetness that does not come from runoff: patchy soil, more beside lakes and rivers, and none beside ice.
fn dampness(level: &Level) -> Grid<f32> {
    let (own, sea) = (&level.painted, level.world.sea);
    let sources = combined([&own.levels, &own.troughs], move |[water, trough]| {
        f32::from(water > sea + 1e-6 && water < Painted::DRY) - trough
    });
    let near = blurred(&sources, level.in_nodes(0.02));
    combined(
        [
            &level.noise(Varying::Damp, 0.5, 6, 0.68),
            &near,
            &own.levels,
            &own.troughs,
        ],
        |[soil, near, water, trough]| {
            let beside =
                0.22 * smoothstep(5.0 * near) - 0.6 * smoothstep(-6.0 * near) * (1.0 - trough);
            beside
                + if water < Painted::DRY {
                    0.24
                } else {
                    0.24 * soil
                }
        },
    )
}

/// Sand gathers on the gentle shores of bays.
fn beaches(level: &Level, slopes: &Grid<f32>) -> Grid<f32> {
    let wet = level.wet();
    let coarse = Sampling::anchored(level.world.map, 4.0 * level.node_px());
    let few = halved(
        &halved(
            &wet,
            Sampling::anchored(level.world.map, 2.0 * level.node_px()).bounds(),
        ),
        coarse.bounds(),
    );
    let around = |valleys: f32| {
        enlarged(
            &blurred(&few, level.in_nodes(valleys) / 4.0),
            coarse.spacing_px(),
            &level.sampling,
        )
    };
    combined(
        [
            &around(0.025),
            &around(0.15),
            slopes,
            &level.noise(Varying::Beaches, 0.3, 3, 0.5),
        ],
        |[near, open, slope, noise]| {
            // A bay has more land than water around it.
            let shelter = smoothstep(0.4 + 9.0 * (0.47 - open) + 0.7 * noise);
            shelter * smoothstep(8.0 * near - 0.8) * smoothstep((0.28 - slope) / 0.14)
        },
    )
}

/// Loose rock falls from the crags, and thins out on its way down.
fn scree(level: &Level, drained: &Drained, crags: &Grid<f32>) -> Grid<f32> {
    let (mut fallen, kept) = (crags.clone(), 1.0 - level.in_nodes(0.12).max(1.0).recip());
    let cells = fallen.cells_mut();
    for step in drained.steps.iter().rev() {
        let passed = kept * cells[step.from as usize];
        cells[step.main()] = cells[step.main()].max(passed);
    }
    combined([&fallen, crags], |[fallen, crag]| {
        smoothstep(1.8 * (fallen - crag))
    })
}

/// Each node's height above the stream or the water that it drains to.
fn above_streams(drained: &Drained, areas: &Grid<f32>) -> Grid<f32> {
    let mut streams = drained.heights.clone();
    let cells = streams.cells_mut();
    for step in drained
        .steps
        .iter()
        .filter(|step| areas.cells()[step.from as usize] < 0.03)
    {
        cells[step.from as usize] = lerp(
            cells[step.to[1] as usize],
            cells[step.to[0] as usize],
            step.share,
        );
    }
    drained
        .heights
        .zip_map(&streams, |own, stream| (own - stream).max(0.0))
}
