//! Overlays on the 3D view. egui paints them, so they never cause the terrain to be rendered again.

use egui::{Align2, Color32, FontId, Painter, Stroke, vec2};
use glam::DVec2;

use super::ground::Ground;
use super::viewpoint::Viewpoint;
use crate::editing::{Guides, Shape};
use crate::gui::canvas::overlays::{FONT, OUTLINE_STROKES, Outline, marks};
use crate::gui::theme::{GAP, OVERLAY_FILL, OVERLAY_INK, RADIUS};
use crate::model::Point;

/// The tool's outline, draped on the ground. Where the land hides it, it is faint.
pub fn tool(painter: &Painter, viewpoint: &Viewpoint, ground: &Ground, outline: &Outline) {
    const POINTS: u32 = 128;
    let place = |at: Point| DVec2::new(at.x, at.y);
    let centre = place(outline.centre);
    let draped = |place| draped(viewpoint, ground, place);
    let shares = || (0..=POINTS).map(|point| f64::from(point) / f64::from(POINTS));
    let mut lines: Vec<Vec<_>> = Vec::new();
    if let Some(brush) = outline.brush {
        let rim = |share: f64| {
            let round = DVec2::from_angle(share * std::f64::consts::TAU);
            let outward = if brush.shape == Shape::Square {
                round / round.abs().max_element()
            } else {
                round
            };
            centre + outward * f64::from(brush.size_px) / 2.0
        };
        lines.push(shares().map(rim).map(draped).collect());
    }
    lines.extend(outline.line_start.map(|start| {
        shares()
            .map(|share| draped(place(start).lerp(centre, share)))
            .collect()
    }));
    draw_draped(painter, &lines);
    if let Some((at, _)) = draped(centre).filter(|_| outline.brush.is_none()) {
        for stroke in OUTLINE_STROKES {
            painter.circle_stroke(at, 4.0, stroke);
        }
    }
}

pub fn guides(painter: &Painter, viewpoint: &Viewpoint, ground: &Ground, guides: &Guides) {
    let draped = |at: Point| draped(viewpoint, ground, DVec2::new(at.x, at.y));
    let axes = guides.axes.iter().map(|axis| &axis[..]);
    let lines = guides.lines.iter().map(Vec::as_slice).chain(axes);
    let subdivided = |line: &[Point]| {
        let steps = (128 / line.len() as u32).max(1);
        line.windows(2)
            .flat_map(|pair| {
                (0..=steps)
                    .map(move |step| pair[0].towards(pair[1], f64::from(step) / f64::from(steps)))
            })
            .map(draped)
            .collect()
    };
    draw_draped(painter, &lines.map(subdivided).collect::<Vec<_>>());
    marks(painter, guides, |at| Some(draped(at)?.0));
}

fn draw_draped(painter: &Painter, lines: &[Vec<Option<(egui::Pos2, bool)>>]) {
    for stroke in OUTLINE_STROKES {
        for pair in lines.iter().flat_map(|line| line.windows(2)) {
            if let [Some((from, is_hidden)), Some((to, _))] = *pair {
                let opacity = if is_hidden { 0.25 } else { 1.0 };
                let colour = stroke.color.gamma_multiply(opacity);
                painter.line_segment([from, to], (stroke.width + 0.5, colour));
            }
        }
    }
}

/// Marks the map's border, which is otherwise invisible when the sea extends to the horizon.
pub fn map_edge(painter: &Painter, viewpoint: &Viewpoint, ground: &Ground) {
    const POINTS: u32 = 48;
    let corners = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y, DVec2::ZERO]
        .map(|corner| corner * ground.world.extent);
    for side in corners.windows(2) {
        let points: Vec<_> = (0..=POINTS)
            .map(|point| side[0].lerp(side[1], f64::from(point) / f64::from(POINTS)))
            .map(|place| draped(viewpoint, ground, place))
            .collect();
        for pair in points.windows(2) {
            if let [Some((from, false)), Some((to, false))] = *pair {
                painter.line_segment([from, to], (1.0, Color32::from_white_alpha(50)));
            }
        }
    }
}

/// Where the ground at a place is on screen, and whether other ground hides it.
fn draped(viewpoint: &Viewpoint, ground: &Ground, place: DVec2) -> Option<(egui::Pos2, bool)> {
    let (point, is_hidden) = ground.seen_from(viewpoint.eye, place)?;
    Some((viewpoint.on_screen(point)?, is_hidden))
}

pub fn compass(painter: &Painter, viewpoint: &Viewpoint) {
    const RADIUS: f32 = 17.0;
    let centre = viewpoint.pane.right_bottom() - vec2(RADIUS + GAP, RADIUS + GAP);
    let (sine, cosine) = (viewpoint.gaze.heading as f32).sin_cos();
    let north = vec2(-sine, -cosine);
    painter.circle_filled(centre, RADIUS, OVERLAY_FILL);
    let needle = vec![
        centre + north * 16.0,
        centre + north * 8.0 + north.rot90() * 4.0,
        centre + north * 8.0 - north.rot90() * 4.0,
    ];
    let red = Color32::from_rgb(0xff, 0x7b, 0x72);
    painter.add(egui::Shape::convex_polygon(needle, red, Stroke::NONE));
    painter.text(centre, Align2::CENTER_CENTER, "N", FONT, OVERLAY_INK);
}

/// A short message on a filled background.
pub fn caption(painter: &Painter, align: Align2, words: &str) {
    let pane = painter.clip_rect().shrink(GAP);
    let wrap_width = pane.width() - 2.0 * GAP;
    let font = FontId::proportional(12.0);
    let text = painter.layout(words.to_owned(), font, OVERLAY_INK, wrap_width);
    let backing = align.align_size_within_rect(text.size() + vec2(2.0 * GAP, GAP), pane);
    painter.rect_filled(backing, RADIUS, OVERLAY_FILL);
    painter.galley(backing.center() - text.size() / 2.0, text, OVERLAY_INK);
}
