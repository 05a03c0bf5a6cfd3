//! Gives each pixel to a region near it, and sorts what stands out from those into ink, lines and small places.

use super::labels::{Labels, Role};
use super::regions::{Node, Regions};
use super::tone::{self, Hsv, Tone};
use crate::foundation::areas::bounds;
use crate::foundation::{Grid, Region, patches};

/// What a connected mark looks like.
#[derive(Clone, Copy, PartialEq, enum_map::Enum)]
pub enum Shape {
    Spot,
    Line,
    /// Or any other short strokes.
    Lettering,
    Grid,
}

impl Shape {
    pub fn of(patch: &[(i32, i32)], picture: Region) -> Self {
        let (frame, side) = (bounds(patch), f64::from(picture.size().longer_side()));
        let mut mask = Grid::filled(frame.expanded(1), false);
        for at in patch {
            mask[*at] = true;
        }
        let open_sides = |&(x, y): &(i32, i32)| {
            [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
                .into_iter()
                .filter(|at| !mask[*at])
                .count()
        };
        let outline = patch.iter().map(open_sides).sum::<usize>() as f64;
        let (span, length) = (f64::from(frame.size().longer_side()), outline / 2.0);
        let is_everywhere = 10 * frame.area() > 8 * picture.area();
        match () {
            () if is_everywhere && length > 7.0 * side => Self::Grid,
            () if outline * outline < 32.0 * patch.len() as f64 => Self::Spot,
            () if span > side / 4.0 || (span > side / 14.0 && length < 2.0 * span) => Self::Line,
            () => Self::Lettering,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    None,
    Dark,
    Light,
    Coloured,
}

pub fn labels(tones: &Grid<Tone>, regions: &Regions) -> Labels {
    let (region, lattice) = (tones.region(), regions.nodes.region());
    let around = Grid::from_fn(lattice, |x, y| {
        let near = Region::square(x, y, 1).expanded(1).points();
        near.map(|(x, y)| regions.nodes[lattice.nearest(x, y)])
            .collect::<Vec<_>>()
    });
    let pixels = Grid::in_parallel(region, |x, y| {
        pixel(
            tones[(x, y)],
            &around[(x / regions.spacing, y / regions.spacing)],
        )
    });
    let entries = regions
        .colours
        .iter()
        .map(|tone| (*tone, Role::Area))
        .collect();
    let mut labels = Labels {
        ids: pixels.map(|(id, ..)| id),
        entries,
    };
    let least = (labels.side() / 200).pow(2).clamp(4, 24);
    for mark in [Mark::Dark, Mark::Light, Mark::Coloured] {
        for patch in
            patches::all(pixels.map(|(_, own, _)| own == mark)).filter(|patch| patch.len() >= least)
        {
            // Its fringe is blended with what it lies on.
            let mean = patch.iter().map(|at| pixels[*at].2).sum::<f32>() / patch.len() as f32;
            let core: Vec<Tone> = patch
                .iter()
                .filter(|at| pixels[**at].2 >= 0.999 * mean)
                .map(|at| tones[*at])
                .collect();
            let core = core.iter().sum::<Tone>() / core.len() as f32;
            let (shape, hsv) = (Shape::of(&patch, region), Hsv::of(tone::colour(core)));
            let like =
                (0..regions.colours.len()).find(|id| regions.colours[*id].distance(core) < 24.0);
            let id = match (mark, shape, like) {
                (_, Shape::Spot, Some(id)) if !hsv.is_grey() => id as u8,
                (Mark::Coloured, Shape::Line, Some(id)) if !hsv.is_grey() => id as u8,
                (Mark::Coloured, Shape::Line, _) => labels.entry(core, Role::Line, 50.0),
                (Mark::Coloured, Shape::Spot, None)
                    if mean > 70.0 && patch.len() >= 2 * least && !hsv.is_grey() =>
                {
                    labels.entry(core, Role::Area, 50.0)
                }
                (Mark::Light, ..) => labels.entry(tone::WHITE, Role::Ink, 0.0),
                _ => labels.entry(tone::BLACK, Role::Ink, 0.0),
            };
            for at in &patch {
                labels.ids[*at] = id;
            }
        }
    }
    labels
}

/// The colour of the nearest of `nodes`, what kind of mark the pixel is on that, and how far it stands out.
fn pixel(tone: Tone, nodes: &[Node]) -> (u8, Mark, f32) {
    let nearest = nodes
        .iter()
        .min_by(|a, b| {
            a.tone
                .distance_squared(tone)
                .total_cmp(&b.tone.distance_squared(tone))
        })
        .unwrap_or(&nodes[0]);
    let (ground, contrast) = (nearest.tone, nearest.tone.distance(tone));
    let least = (3.0 * nearest.grain).max(36.0);
    let is_blend = || {
        nodes.iter().any(|other| {
            other.colour != nearest.colour && tone::from_blend(tone, [ground, other.tone]) < least
        })
    };
    let is_towards = |ink: Tone| {
        nodes
            .iter()
            .any(|node| tone::from_blend(tone, [node.tone, ink]) < 8.0 + 0.25 * contrast)
    };
    let mark = match () {
        () if contrast < least || is_blend() => Mark::None,
        () if tone.x < ground.x
            && (tone.length() < 55.0
                || is_towards(tone::BLACK)
                || is_towards(0.3 * tone::WHITE)) =>
        {
            Mark::Dark
        }
        () if is_towards(tone::WHITE) => Mark::Light,
        () => Mark::Coloured,
    };
    (nearest.colour, mark, contrast)
}
