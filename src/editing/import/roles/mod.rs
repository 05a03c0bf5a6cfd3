//! Tells from their shapes which areas are margins, seas, lakes and rivers.

mod margins;
mod waters;

use glam::DVec2;

use self::margins::{margin, quadrilateral};
use self::waters::{pen_coasts, waters};
use super::labels::{Labels, Role};
use super::marks::Shape;
use crate::foundation::areas::{self, bounds};
use crate::foundation::{Grid, Region, patches};

/// For a picture that is not flat. Returns the corners of the page, if it has a margin.
pub fn of_regions(labels: &mut Labels) -> Option<[[f64; 2]; 4]> {
    thin_colours(labels);
    // A table can lie around the paper's own margin.
    let mut page = None;
    while let Some(corners) = margin(labels, page) {
        page = Some(corners);
    }
    of_colours(labels, false);
    waters(labels);
    pen_coasts(labels);
    merge_slivers(labels);
    let size = DVec2::from(labels.ids.region().size().sides().map(f64::from));
    page.map(|corners| corners.map(|corner| ((corner + 0.5) / size).into()))
}

/// The roles that a whole colour has.
pub fn of_colours(labels: &mut Labels, is_flat: bool) {
    let (counts, region) = (labels.counts(), labels.ids.region());
    let (beneath, mut on_rim) = (without_ink(labels), vec![0.0; counts.len()]);
    let length = region.rim().count() as f64;
    region
        .rim()
        .for_each(|at| on_rim[usize::from(beneath[at])] += 1.0 / length);
    let areas: Vec<usize> = (0..counts.len())
        .filter(|id| labels.entries[*id].1 == Role::Area && counts[*id] > 0)
        .collect();
    let (blues, lands): (Vec<usize>, Vec<usize>) =
        areas.iter().partition(|id| labels.hsv(**id).is_blue());

    // What surrounds all the land is the sea, if it is bare paper, or the black of a mask.
    if let Some(&outer) = lands.iter().find(|id| on_rim[**id] > 0.8) {
        let (hsv, inner) = (labels.hsv(outer), lands.iter().filter(|id| **id != outer));
        let is_mask = hsv.is_grey() && inner.clone().all(|id| labels.hsv(*id).is_grey());
        let has_land = inner.map(|id| counts[*id]).sum::<usize>() > region.area() / 40;
        if is_flat && hsv.is_grey() && quadrilateral(&labels.mask(|id| id != outer)).is_some() {
            labels.entries[outer].1 = Role::Margin;
            return of_colours(labels, false);
        } else if has_land && (is_mask || hsv.is_paper()) {
            labels.entries[outer].1 = Role::Sea;
        }
    }
    let sea = blues
        .iter()
        .copied()
        .filter(|id| on_rim[*id] > 0.02)
        .min_by(|a, b| labels.entries[*a].0.x.total_cmp(&labels.entries[*b].0.x));
    let mut letters = vec![0; counts.len()];
    if blues.len() > 1 {
        let dark = patches::all(
            labels.mask(|id| labels.entries[id].1 == Role::Ink && labels.hsv(id).value < 0.5),
        );
        for mark in
            dark.filter(|mark| (bounds(mark).size().longer_side() as usize) < labels.side() / 10)
        {
            letters[usize::from(beneath[mark[0]])] += 1;
        }
    }
    for id in blues {
        let (hsv, is_unlike) = (labels.hsv(id), |sea: &usize| {
            labels.entries[id].0.distance(labels.entries[*sea].0) > 40.0
        });
        let unlike_sea = sea.filter(is_unlike);
        // A paler blue with far more written on it than the sea is a country, and a dull one inland is grey in a cold light.
        let is_country = unlike_sea.is_some_and(|sea| {
            counts[id] > region.area() / 25
                && letters[id] >= 10
                && letters[id] * counts[sea] > 3 * letters[sea] * counts[id]
        });
        let is_grey = unlike_sea.is_some_and(|sea| {
            on_rim[id] < 0.02
                && hsv.value < 0.7
                && hsv.saturation < 0.25_f32.min(0.4 * labels.hsv(sea).saturation)
        });
        labels.entries[id].1 = match () {
            () if is_country => Role::Land,
            () if is_grey => Role::Area,
            () if on_rim[id] > 0.02
                || counts[id] > region.area() / 2
                || sea.is_some_and(|sea| shared_border(&beneath, id, sea)) =>
            {
                Role::Sea
            }
            () => Role::Lake,
        };
    }
}

/// Whether much of the border of `id` is with `other`, as that of a band of shallows is with the sea.
fn shared_border(ids: &Grid<u8>, id: usize, other: usize) -> bool {
    let pairs = ids
        .cells()
        .windows(2)
        .map(|pair| [pair[0], pair[1]].map(usize::from));
    let borders = pairs.filter(|pair| pair[0] != pair[1] && pair.contains(&id));
    borders
        .map(|pair| if pair.contains(&other) { 3 } else { -1 })
        .sum::<i64>()
        > 0
}

/// About how many pixels wide each entry's areas are.
pub fn breadths(labels: &Labels) -> Vec<f64> {
    let (region, mut borders) = (labels.ids.region(), vec![0_usize; labels.entries.len()]);
    for y in region.rows() {
        let (row, below) = (
            labels.ids.row(y),
            labels.ids.row((y + 1).min(region.bottom - 1)),
        );
        for (own, other) in row
            .iter()
            .zip(&row[1..])
            .chain(row.iter().zip(below))
            .filter(|(own, other)| own != other)
        {
            borders[usize::from(*own)] += 1;
            borders[usize::from(*other)] += 1;
        }
    }
    // A strip has two borders for each pixel of its length.
    labels
        .counts()
        .into_iter()
        .zip(borders)
        .map(|(count, borders)| 2.0 * count as f64 / borders.max(1) as f64)
        .collect()
}

/// For a colour whose areas are narrow. In a flat picture, which may be a survey, ragged specks are places.
pub fn of_thin(labels: &Labels, id: usize, is_flat: bool) -> Role {
    let (hsv, region) = (labels.hsv(id), labels.ids.region());
    let (mut pixels, mut frames) = (enum_map::EnumMap::<Shape, usize>::default(), Vec::new());
    for patch in patches::all(labels.mask(|other| other == id)) {
        pixels[Shape::of(&patch, region)] += patch.len();
        frames.push((bounds(&patch), patch.len()));
    }
    let count: usize = pixels.values().sum();
    let is_mostly = |shape| 2 * pixels[shape] > count;
    let is_inky = hsv.value < 0.25 || (hsv.is_grey() && hsv.value > 0.9);
    match () {
        // A rare colour is a place, however small.
        () if count <= labels.side() / 4 => Role::Area,
        () if (is_mostly(Shape::Grid) && count < region.area() / 10)
            || 2 * in_words(frames) > count =>
        {
            Role::Ink
        }
        () if is_mostly(Shape::Spot) => Role::Area,
        () if is_inky
            || (is_mostly(Shape::Lettering) && !is_flat && !hsv.is_blue() && !hsv.is_green()) =>
        {
            Role::Ink
        }
        () if !is_mostly(Shape::Line) || count > region.area() / 20 => Role::Area,
        () if hsv.is_blue() => Role::River,
        () => Role::Line,
    }
}

/// How many of the pixels in these frames are in thin letters that stand side by side on one baseline.
fn in_words(mut frames: Vec<(Region, usize)>) -> usize {
    frames.retain(|(frame, pixels)| {
        frame.height() >= 5 && (4 * pixels < 3 * frame.area() || 3 * frame.width() < frame.height())
    });
    frames.sort_by_key(|(frame, _)| (frame.bottom, frame.left));
    let words = frames.chunk_by(|(one, _), (next, _)| {
        one.bottom == next.bottom && next.left - one.right < 2 * one.height() as i32
    });
    words
        .filter(|word| word.len() > 2)
        .flatten()
        .map(|(_, pixels)| pixels)
        .sum()
}

/// Bold strokes and shading are wide enough to have been taken for areas.
fn thin_colours(labels: &mut Labels) {
    let (counts, side, area) = (
        labels.counts(),
        labels.side() as f64,
        labels.ids.cells().len(),
    );
    let is_colourless = (0..counts.len())
        .filter(|id| !labels.hsv(*id).is_grey() && !labels.hsv(*id).is_paper())
        .map(|id| counts[id])
        .sum::<usize>()
        < area / 200;
    let is_on_paper = (0..counts.len())
        .filter(|id| labels.hsv(*id).is_paper())
        .map(|id| counts[id])
        .sum::<usize>()
        > area / 2;
    for (id, breadth_px) in breadths(labels).into_iter().enumerate() {
        let hsv = labels.hsv(id);
        if labels.entries[id].1 != Role::Area || counts[id] > area / 6 {
            continue;
        }
        if (is_colourless && is_on_paper && breadth_px < side / 25.0)
            || (breadth_px < side / 70.0 && (hsv.value < 0.3 || hsv.is_grey()))
        {
            labels.entries[id].1 = Role::Ink;
        } else if breadth_px < side / 70.0 {
            labels.entries[id].1 = of_thin(labels, id, false);
        }
    }
}

/// The ids with the ink filled from its neighbours.
fn without_ink(labels: &Labels) -> Grid<u8> {
    let mut ids = labels.ids.map(|id| {
        if labels.entries[usize::from(id)].1.is_ink() {
            u8::MAX
        } else {
            id
        }
    });
    areas::flood(&mut ids, u8::MAX, |_, _| Some(1));
    ids.zip_map(
        &labels.ids,
        |filled, own| if filled == u8::MAX { own } else { filled },
    )
}

/// Keeps the list of swatches short: a little ink or water joins the commonest of its role.
fn merge_slivers(labels: &mut Labels) {
    let counts = labels.counts();
    let heir = |id: usize| {
        let role = labels.entries[id].1;
        let is_sliver = !matches!(role, Role::Area | Role::Land | Role::Line)
            && counts[id] < labels.ids.cells().len() / 100;
        let alike = (0..counts.len()).filter(|other| is_sliver && labels.entries[*other].1 == role);
        alike.max_by_key(|other| counts[*other]).unwrap_or(id) as u8
    };
    let heirs: Vec<u8> = (0..counts.len()).map(heir).collect();
    labels.ids = labels.ids.map(|id| heirs[usize::from(id)]);
}
