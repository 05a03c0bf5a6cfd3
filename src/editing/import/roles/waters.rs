//! Tells seas, lakes and rivers apart.

use super::without_ink;
use crate::editing::import::labels::{Labels, Role};
use crate::editing::import::tone;
use crate::foundation::areas::{Areas, PIXEL, bounds, clearance};
use crate::foundation::patches;

fn reassign(labels: &mut Labels, patch: &[(i32, i32)], role: Role) {
    let mut heirs = [None; 256];
    for at in patch {
        let id = usize::from(labels.ids[*at]);
        if !labels.entries[id].1.is_ink() {
            labels.ids[*at] =
                *heirs[id].get_or_insert_with(|| labels.entry(labels.entries[id].0, role, 0.0));
        }
    }
}

/// Blue that is long and narrow is a river. The rest is sea where it reaches the edge, and lake elsewhere.
pub fn waters(labels: &mut Labels) {
    let (region, beneath) = (labels.ids.region(), without_ink(labels));
    let is_water: Vec<bool> = (0..labels.entries.len())
        .map(|id| match labels.entries[id].1 {
            Role::Sea | Role::Lake | Role::River => true,
            Role::Line => labels.hsv(id).is_blue(),
            Role::Area | Role::Land | Role::Ink | Role::Margin => false,
        })
        .collect();
    let mut water = beneath.map(|id| is_water[usize::from(id)]);
    // A morphological opening leaves what is wide.
    let radius_px = (labels.side() / 150).max(3) as u16;
    let from_deep = clearance(
        &clearance(&water.map(|is_water| !is_water)).map(|distance| distance > radius_px * PIXEL),
    );
    let narrow = water.zip_map(&from_deep, |is_water, distance| {
        is_water && distance > (radius_px + 1) * PIXEL
    });
    for patch in patches::all(narrow)
        .filter(|patch| bounds(patch).size().longer_side() > 7 * u32::from(radius_px))
    {
        // Water between the land and the picture's edge is narrow only because it is cut off.
        if patch
            .iter()
            .filter(|(x, y)| !region.expanded(-1).contains(*x, *y))
            .count()
            < 6 * usize::from(radius_px)
        {
            reassign(labels, &patch, Role::River);
            for at in &patch {
                water[*at] = false;
            }
        }
    }
    for patch in patches::all(water) {
        let is_open = bounds(&patch).expanded(1).intersection(region) != bounds(&patch).expanded(1);
        reassign(
            labels,
            &patch,
            if is_open || patch.len() > region.area() / 2 {
                Role::Sea
            } else {
                Role::Lake
            },
        );
    }
}

/// On bare paper, the sea is what lies empty around an outline, or the side of a line that has blue ripples along it.
pub fn pen_coasts(labels: &mut Labels) {
    let (counts, region, side) = (labels.counts(), labels.ids.region(), labels.side());
    let is_paper = |id: usize| labels.entries[id].1 == Role::Area && labels.hsv(id).is_paper();
    if (0..counts.len())
        .filter(|id| is_paper(*id))
        .map(|id| counts[id])
        .sum::<usize>()
        < region.area() / 2
    {
        return;
    }
    let (ink, blue) = (
        labels.mask(|id| labels.entries[id].1.is_ink()),
        labels.mask(|id| labels.entries[id].1 == Role::River),
    );
    let areas = Areas::new(&ink.map(|is_ink| (!is_ink).then_some(0)));
    let (mut on_rim, mut ripples, mut strays) = (
        vec![0; areas.all.len()],
        vec![0; areas.all.len()],
        vec![0; areas.all.len()],
    );
    region
        .rim()
        .for_each(|at| on_rim[areas.ids[at] as usize] += 1);
    for at in region.points().filter(|at| blue[*at]) {
        let tally = if usize::from(areas.clearance[at] / PIXEL) < side / 7 {
            &mut ripples
        } else {
            &mut strays
        };
        tally[areas.ids[at] as usize] += 1;
    }
    let large: Vec<usize> = (0..areas.all.len())
        .filter(|id| areas.all[*id].pixels > region.area() / 12)
        .collect();
    let is_sea = |id: &usize| {
        let is_rippled = ripples[*id] > 2 * side + 4 * strays[*id]
            && large
                .iter()
                .all(|other| other == id || 5 * ripples[*other] < ripples[*id]);
        let surrounds = 10 * on_rim[*id] > 9 * region.rim().count()
            && ripples[*id] + strays[*id] == 0
            && areas.all[*id].pixels < 7 * region.area() / 8;
        large.len() > 1 && on_rim[*id] > 0 && (is_rippled || surrounds)
    };
    if let Some(sea) = large.iter().copied().find(is_sea) {
        let paper = (0..counts.len())
            .max_by_key(|id| counts[*id])
            .map_or(tone::WHITE, |id| labels.entries[id].0);
        let is_open =
            labels.mask(|id| labels.entries[id].1 == Role::River || labels.hsv(id).is_paper());
        let id = labels.entry(paper, Role::Sea, 0.0);
        for at in region
            .points()
            .filter(|at| areas.ids[*at] as usize == sea && is_open[*at] && !ink[*at])
        {
            labels.ids[at] = id;
        }
    }
}
