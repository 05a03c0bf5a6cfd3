//! Lays what the rivers carry: flat floors in valleys, and fans where those open onto a plain.
//!
//! Each node of a larger channel is the apex of a low cone. In a valley the cones merge into a floor.

use std::collections::BinaryHeap;

use super::level::{Level, Painted, Varying};
use super::march::Drained;
use crate::foundation::Grid;
use crate::foundation::curve::{growth, lerp, saturation, smoothstep};
use crate::foundation::whole::blurred;

struct Cone {
    apex: (i32, i32),
    height: f32,
    /// The height that it loses from node to node.
    fall: f32,
    /// Its thickness at the apex, and the height of the water that the apex drains to.
    depth: f32,
    outlet: f32,
}

/// The heights with the sediment on them, and how far each node is buried, from 0 to 1.
pub fn deposit(
    level: &Level,
    drained: &Drained,
    areas: &Grid<f32>,
    mut heights: Grid<f32>,
) -> (Grid<f32>, Grid<f32>) {
    let (cones, nodes, step) = (
        cones(level, drained, areas, &heights),
        level.nodes(),
        level.step(),
    );
    let (mut buried, mut is_reached) = (Grid::filled(nodes, 0.0), Grid::filled(nodes, false));
    // The bits of heights are in their order, as none is negative.
    let start = |(index, cone): (usize, &Cone)| (cone.height.to_bits(), cone.apex, index);
    let mut highest: BinaryHeap<_> = cones.iter().enumerate().map(start).collect();
    let (toe, thin) = (level.in_nodes(0.4), level.in_nodes(0.002) * step);
    while let Some((bits, (x, y), index)) = highest.pop() {
        let (height, cone) = (f32::from_bits(bits), &cones[index]);
        if std::mem::replace(&mut is_reached[(x, y)], true) {
            continue;
        }
        buried[(x, y)] = smoothstep((height - heights[(x, y)]) / thin);
        heights[(x, y)] = height;
        for next in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)] {
            let [east, south] =
                [next.0 - cone.apex.0, next.1 - cone.apex.1].map(|nodes| nodes as f32);
            let apart = (east * east + south * south).sqrt();
            // A fan is steepest at its apex.
            let height = cone.height - cone.fall * apart * (1.0 - 0.3 * saturation(apart / toe));
            if !nodes.contains(next.0, next.1)
                || is_reached[next]
                || level.painted.levels[next] < Painted::DRY
            {
                continue;
            }
            // Where the ground falls faster than the cone, its load runs out.
            let most = (1.6 * cone.depth * smoothstep(1.0 - apart / toe))
                .min(0.8 * (heights[next] - cone.outlet));
            let height = height.min(heights[next] + most);
            if height > heights[next] + 0.1 * thin {
                highest.push((height.to_bits(), next, index));
            }
        }
    }
    (heights, buried)
}

fn cones(level: &Level, drained: &Drained, areas: &Grid<f32>, heights: &Grid<f32>) -> Vec<Cone> {
    let (surroundings, soil) = (
        blurred(heights, level.in_nodes(0.09)),
        level.noise(Varying::Soil, 0.5, 3, 0.6),
    );
    let (step, width, memory) = (
        level.step(),
        level.nodes().width(),
        level.in_nodes(0.12).max(1.0).recip(),
    );
    // The mean fall for some way downstream, and the height of the outlet.
    let mut below = heights.map(|height| (0.0, height));
    let mut cones = Vec::new();
    for way in drained
        .steps
        .iter()
        .filter(|way| areas.cells()[way.from as usize] > 0.02)
    {
        let (own, next) = (way.from as usize, way.main());
        let ((fall, outlet), height) = (below.cells()[next], heights.cells()[own]);
        let fall = lerp(
            fall,
            (height - heights.cells()[next]).max(0.0) / 1.15,
            memory,
        );
        below.cells_mut()[own] = (fall, outlet);
        // Only gentle water drops its load, and only deep valleys give it much.
        let load = saturation(areas.cells()[own] / 0.15)
            * smoothstep((0.22 - fall / step) / 0.14)
            * growth(0.8 * soil.cells()[own]);
        let depth = (0.55 * load * (surroundings.cells()[own] - height))
            .min(0.5 * (height - outlet))
            .min(level.in_nodes(0.035) * step);
        if depth > 0.0 && height > 0.0 {
            let apex = ((own % width) as i32, (own / width) as i32);
            cones.push(Cone {
                apex,
                height: height + depth,
                fall: 0.08 * step + 1.1 * fall,
                depth,
                outlet,
            });
        }
    }
    cones
}
