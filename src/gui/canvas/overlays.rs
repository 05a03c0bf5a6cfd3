//! What is drawn over a pane: the scale bar, the legend and the tool's outline.

use egui::{
    Align2, Color32, FontId, Modifiers, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, pos2, vec2,
};

use super::input::press;
use super::pane::Pane;
use crate::editing::{Brush, Control, Guides, Press, Readout, Shape, Toolbox};
use crate::foundation::HeightSpan;
use crate::gui::theme::{ACCENT, GAP, OVERLAY_FILL, OVERLAY_INK, RADIUS};
use crate::gui::widgets::{self, Lengths, round_below};
use crate::model::Point;
use crate::preview::View;

pub const FONT: FontId = FontId::proportional(11.0);
/// The texture coordinates of a whole image.
pub const FULL_UV: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
/// Light on dark, so that a line shows on any colour.
pub const OUTLINE_STROKES: [Stroke; 2] = [
    Stroke {
        width: 3.0,
        color: Color32::from_black_alpha(110),
    },
    Stroke {
        width: 1.0,
        color: OVERLAY_INK,
    },
];

/// Where on the map a click would act.
pub struct Outline {
    pub centre: Point,
    /// None for a tool that acts on one pixel.
    pub brush: Option<Brush>,
    pub line_start: Option<Point>,
}

impl Outline {
    pub fn at(pointer: Point) -> Self {
        Self {
            centre: pointer,
            brush: None,
            line_start: None,
        }
    }

    pub fn of_tool(
        toolbox: &Toolbox,
        controls: &[Control],
        pointer: Point,
        modifiers: Modifiers,
    ) -> Self {
        let press = press(modifiers);
        if controls.contains(&Control::Size) {
            let brush = Brush {
                shape: Shape::Round,
                ..toolbox.options.brush
            };
            return Self {
                brush: Some(brush),
                ..Self::at(toolbox.tip(pointer))
            };
        } else if !controls.contains(&Control::Brush) || press == Press::Pick {
            return Self::at(pointer);
        }
        Self {
            centre: toolbox.options.brush.centre(toolbox.tip(pointer)),
            brush: Some(toolbox.options.brush),
            line_start: toolbox
                .stroke_end()
                .filter(|_| press == Press::Shifted && toolbox.tool().is_freehand()),
        }
    }
}

pub fn scale_bar(pane: &Pane, cell_size_m: f64) {
    let metres_per_point = cell_size_m / pane.camera.zoom();
    let length_m = round_below(120.0 * metres_per_point);
    let length = (length_m / metres_per_point) as f32;
    let painter = &pane.painter;
    let text = painter.layout_no_wrap(widgets::distance_text(length_m), FONT, OVERLAY_INK);
    let size = vec2(length + text.size().x + 3.0 * GAP, 22.0);
    let backing = Align2::LEFT_BOTTOM.align_size_within_rect(size, pane.rect.shrink(GAP));
    painter.rect_filled(backing, RADIUS, OVERLAY_FILL);
    let (left, y) = (backing.left() + GAP, backing.center().y);
    painter.hline(left..=left + length, y, (1.0, OVERLAY_INK));
    for x in [left, left + length] {
        painter.vline(x, y - 4.0..=y + 4.0, (1.0, OVERLAY_INK));
    }
    let at = pos2(left + length + GAP, y - text.size().y / 2.0);
    painter.galley(at, text, OVERLAY_INK);
}

pub fn legend(pane: &Pane, view: View, span: HeightSpan) {
    const HEIGHT: f32 = 132.0;
    let colours: Option<Vec<_>> = (0..=50)
        .map(|step| view.legend_colour(step as f32 / 50.0))
        .collect();
    let Some(colours) = colours else { return };
    let painter = &pane.painter;
    let step_m = round_below(span.length_m() / 2.5);
    let first_m = (span.min_m / step_m).ceil() * step_m;
    let ticks: Vec<_> = (0..8)
        .map(|tick| first_m + f64::from(tick) * step_m)
        .filter(|metres| *metres <= span.max_m)
        .map(|metres| {
            let text = widgets::height_text(metres, span.length_m());
            let text = painter.layout_no_wrap(text, FONT, OVERLAY_INK);
            (span.height(metres) as f32, text)
        })
        .collect();
    let widths = ticks.iter().map(|(_, text)| text.size().x);
    let text_width = widths.fold(0.0, f32::max);
    let size = vec2(text_width + 12.0 + 3.0 * GAP, HEIGHT + 3.0 * GAP);
    let backing = Align2::RIGHT_BOTTOM.align_size_within_rect(size, pane.rect.shrink(GAP));
    painter.rect_filled(backing, RADIUS, OVERLAY_FILL);
    let bar = Rect::from_min_size(backing.min + vec2(GAP, 1.5 * GAP), vec2(12.0, HEIGHT));
    let bottom = [bar.left_bottom(), bar.right_bottom()];
    painter.add(widgets::gradient(&colours, bottom, vec2(0.0, -HEIGHT)));
    for (height, text) in ticks {
        let y = bar.bottom() - height * HEIGHT;
        painter.hline(bar.right()..=bar.right() + 4.0, y, (1.0, OVERLAY_INK));
        let at = pos2(bar.right() + GAP, y - text.size().y / 2.0);
        painter.galley(at, text, OVERLAY_INK);
    }
}

/// The brush's true outline, or a small ring for the tools that act on one pixel.
pub fn tool(pane: &Pane, outline: &Outline) {
    let (painter, brush) = (&pane.painter, outline.brush);
    let centre = pane.on_screen(outline.centre);
    let width = brush.map_or(8.0, |brush| f64::from(brush.size_px) * pane.camera.zoom()) as f32;
    for stroke in OUTLINE_STROKES {
        if brush.is_some_and(|brush| brush.shape == Shape::Square) {
            let square = Rect::from_center_size(centre, Vec2::splat(width));
            painter.rect_stroke(square, 0, stroke, StrokeKind::Middle);
        } else {
            painter.circle_stroke(centre, width / 2.0, stroke);
        }
        if let Some(start) = outline.line_start {
            painter.line_segment([pane.on_screen(start), centre], stroke);
        }
    }
}

pub fn guides(pane: &Pane, guides: &Guides) {
    let painter = &pane.painter;
    for axis in &guides.axes {
        let ends = axis.map(|end| pane.rect.expand(8.0).clamp(pane.on_screen(end)));
        let stroke = Stroke::new(1.0, OVERLAY_INK);
        painter.extend(egui::Shape::dashed_line(&ends, stroke, 6.0, 6.0));
    }
    for stroke in OUTLINE_STROKES {
        for line in &guides.lines {
            let points = line.iter().map(|point| pane.on_screen(*point));
            painter.line(points.collect(), stroke);
        }
    }
    marks(painter, guides, |at| Some(pane.on_screen(at)));
}

/// The guides that look the same in every view. `on_screen` projects a place of the map.
pub fn marks(painter: &Painter, guides: &Guides, on_screen: impl Fn(Point) -> Option<Pos2>) {
    for line in &guides.warnings {
        let points = line.iter().filter_map(|point| on_screen(*point));
        painter.line(points.collect(), (3.0, Color32::from_rgb(255, 50, 50)));
    }
    for at in guides
        .handles
        .iter()
        .filter_map(|handle| on_screen(*handle))
    {
        painter.circle(at, 4.0, ACCENT, (1.5, OVERLAY_INK));
    }
    if let Some(at) = guides.chosen.and_then(&on_screen) {
        painter.circle(at, 5.5, OVERLAY_INK, (2.0, ACCENT));
    }
    for (place, name) in guides.names.iter().filter(|(_, name)| !name.is_empty()) {
        if let Some(at) = on_screen(*place) {
            label(
                painter,
                at + vec2(9.0, 0.0),
                name.chars().take(32).collect(),
            );
        }
    }
}

/// The size of what is being dragged, beside the pointer.
pub fn readout(painter: &Painter, at: Pos2, shown: Readout, cell_size_m: f64) {
    let lengths = Lengths::new(painter.ctx(), cell_size_m);
    let metres =
        |value: f64| widgets::rounded_text(value, if value.abs() < 100.0 { 2 } else { 0 }) + " m";
    let signed = |value: f64| format!("{}{}", if value > 0.0 { "+" } else { "" }, metres(value));
    let text = match shown {
        Readout::LengthPx(px) => lengths.text(px),
        Readout::SizePx([east, south]) => {
            format!("{} × {}", lengths.number(east, 0), lengths.text(south))
        }
        Readout::RiseM(change) => signed(change),
        Readout::HeightM(height_m) => format!("at {}", metres(height_m)),
        Readout::Slope { length_px, rise_m } => {
            let percent = 100.0 * rise_m.abs() / (length_px * cell_size_m).max(1e-9);
            format!(
                "{}, {}, {percent:.0}%",
                lengths.text(length_px),
                signed(rise_m)
            )
        }
    };
    label(painter, at + vec2(14.0, 20.0), text);
}

/// Text on a dark backing, whose left edge has its middle at `at`.
fn label(painter: &Painter, at: Pos2, text: String) {
    let text = painter.layout_no_wrap(text, FONT, OVERLAY_INK);
    let backing = Align2::LEFT_CENTER.anchor_size(at, text.size() + vec2(GAP, 4.0));
    painter.rect_filled(backing, RADIUS, OVERLAY_FILL);
    painter.galley(backing.center() - text.size() / 2.0, text, OVERLAY_INK);
}

/// Where its lines would crowd, only every fifth is drawn, and so on.
pub fn grid(pane: &Pane, mut spacing_px: f64) {
    while spacing_px * pane.camera.zoom() < 8.0 {
        spacing_px *= 5.0;
    }
    let pixels = pane
        .visible_pixels()
        .intersection(pane.camera.map_size().into());
    let [first, last] = [(pixels.left, pixels.top), (pixels.right, pixels.bottom)]
        .map(|(x, y)| Point::new(f64::from(x) - 0.5, f64::from(y) - 0.5));
    let lines = |from: f64, to: f64| {
        ((from / spacing_px).ceil() as i32..=(to / spacing_px).floor() as i32)
            .map(move |line| f64::from(line) * spacing_px)
    };
    let columns = lines(first.x, last.x).map(|x| [Point::new(x, first.y), Point::new(x, last.y)]);
    let rows = lines(first.y, last.y).map(|y| [Point::new(first.x, y), Point::new(last.x, y)]);
    for ends in columns
        .chain(rows)
        .map(|ends| ends.map(|end| pane.on_screen(end)))
    {
        pane.painter
            .line_segment(ends, (2.0, Color32::from_black_alpha(30)));
        pane.painter
            .line_segment(ends, (1.0, Color32::from_white_alpha(70)));
    }
}

/// The position and the view cone of the 3D view's walker.
pub fn walker(pane: &Pane, place: Point, facing: Vec2) {
    let centre = pane.on_screen(place);
    let edges = [-0.6, 0.6].map(|side| centre + 22.0 * (facing + side * facing.rot90()));
    pane.painter.add(egui::Shape::convex_polygon(
        vec![centre, edges[1], edges[0]],
        Color32::from_white_alpha(130),
        Stroke::NONE,
    ));
    pane.painter.circle(centre, 4.5, ACCENT, (1.5, OVERLAY_INK));
}
