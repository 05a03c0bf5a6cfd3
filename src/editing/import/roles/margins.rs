//! Finds the page within a table or a frame.

use glam::DVec2;

use crate::editing::import::labels::{Labels, Role};
use crate::foundation::{Grid, patches};

/// Marks the colour that lies around a rectangle, within the `outer` one that was found before.
pub fn margin(labels: &mut Labels, outer: Option<[DVec2; 4]>) -> Option<[DVec2; 4]> {
    let (region, inset) = (labels.ids.region(), 1.0 + labels.side() as f64 / 100.0);
    let rim: Vec<(i32, i32)> = outer.map_or_else(
        || region.rim().collect(),
        |corners| {
            let middle = corners.iter().sum::<DVec2>() / 4.0;
            let along = (0..400).map(|step| {
                corners[step / 100].lerp(corners[(step / 100 + 1) % 4], (step % 100) as f64 / 100.0)
            });
            along
                .map(|place| place.move_towards(middle, inset).as_ivec2().into())
                .collect()
        },
    );
    let is_bare = |id: usize| {
        labels.entries[id].1 == Role::Area
            && !labels.hsv(id).is_blue()
            && !labels.hsv(id).is_green()
    };
    let counts = (0..labels.entries.len()).map(|id| {
        (
            rim.iter()
                .filter(|at| usize::from(labels.ids[**at]) == id)
                .count(),
            id,
        )
    });
    let (_, id) = counts
        .filter(|(count, id)| is_bare(*id) && 5 * count > 2 * rim.len())
        .max()?;
    let (mut left, mut inside) = (
        labels.mask(|other| other == id),
        labels.mask(|other| labels.entries[other].1 != Role::Margin),
    );
    for start in rim {
        patches::take(&mut left, start, |at| inside[at] = false);
    }
    let mut page = Grid::filled(region, false);
    patches::all(inside)
        .max_by_key(Vec::len)?
        .into_iter()
        .for_each(|at| page[at] = true);
    let corners = quadrilateral(&page)?;
    let margin = labels.entry(labels.entries[id].0, Role::Margin, 0.0);
    labels
        .ids
        .update(&page, |id, is_page| if is_page { id } else { margin });
    (labels.entries[usize::from(margin)].1 == Role::Margin).then_some(corners)
}

/// The corners of a mask, clockwise from the top left, if it has four straight sides and fills much of the picture.
pub fn quadrilateral(mask: &Grid<bool>) -> Option<[DVec2; 4]> {
    let points = || mask.region().points().filter(|at| mask[*at]);
    let furthest = |(east, south): (i32, i32)| {
        points()
            .max_by_key(|(x, y)| east * x + south * y)
            .map(|(x, y)| DVec2::new(x.into(), y.into()))
    };
    let corners = [
        furthest((-1, -1))?,
        furthest((1, -1))?,
        furthest((1, 1))?,
        furthest((-1, 1))?,
    ];
    let (area, count) = (
        (corners[2] - corners[0]).perp_dot(corners[3] - corners[1]) / 2.0,
        points().count() as f64,
    );
    ((count / area - 1.0).abs() < 0.04 && count > 0.42 * mask.cells().len() as f64)
        .then_some(corners)
}
