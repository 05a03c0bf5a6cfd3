//! A line over a shaded area, such as a road over its ground.

use egui::{Align2, FontId, Pos2, Response, Sense, Ui, Vec2, pos2, vec2};

use crate::gui::theme;

pub struct Plot<'a> {
    pub samples: &'a [Sample],
    /// A place to mark, from 0 to 1.
    pub mark: Option<f64>,
    /// A value to draw a dashed line at.
    pub limit: Option<f64>,
    /// The label of a value.
    pub text: &'a dyn Fn(f64) -> String,
}

pub struct Sample {
    /// From 0 at the left to 1 at the right.
    pub share: f64,
    pub line: f64,
    pub fill: f64,
    /// Whether the line from here to the next sample is drawn as an error.
    pub is_wrong: bool,
}

impl Plot<'_> {
    pub fn show(&self, ui: &mut Ui, size: Vec2) -> Response {
        let (whole, response) = ui.allocate_exact_size(size, Sense::hover());
        let (painter, visuals, plot) = (
            ui.painter(),
            ui.visuals(),
            whole.with_min_x(whole.left() + 48.0),
        );
        painter.rect_filled(plot, theme::RADIUS, visuals.extreme_bg_color);
        let values = || {
            self.samples
                .iter()
                .flat_map(|sample| [sample.line, sample.fill])
                .chain(self.limit)
        };
        let (Some(low), Some(high)) = (values().reduce(f64::min), values().reduce(f64::max)) else {
            return response;
        };
        let inside = plot.shrink2(vec2(0.0, 7.0));
        let on_plot = |share: f64, value: f64| {
            let y = if high > low + 1e-3 {
                (high - value) / (high - low)
            } else {
                0.5
            };
            inside.lerp_inside(vec2(share as f32, y as f32))
        };
        // About a sample for each point is all that can be seen.
        let step = (self.samples.len() / plot.width().max(1.0) as usize).max(1);
        let shown: Vec<_> = self
            .samples
            .iter()
            .step_by(step)
            .chain(self.samples.last())
            .collect();
        let mut shading = egui::Mesh::default();
        for pair in shown.windows(2) {
            let tops = [pair[0], pair[1]].map(|sample| on_plot(sample.share, sample.fill));
            let first = shading.vertices.len() as u32;
            for corner in tops
                .into_iter()
                .chain(tops.map(|top: Pos2| pos2(top.x, plot.bottom())))
            {
                shading.colored_vertex(corner, visuals.weak_text_color().gamma_multiply(0.3));
            }
            shading
                .indices
                .extend([0, 1, 2, 1, 2, 3].map(|corner| first + corner));
        }
        painter.add(shading);
        let weak = egui::Stroke::new(1.0, visuals.weak_text_color());
        if let Some(limit) = self.limit {
            painter.extend(egui::Shape::dashed_line(
                &[0.0, 1.0].map(|share| on_plot(share, limit)),
                weak,
                4.0,
                4.0,
            ));
        }
        if let Some(share) = self.mark {
            painter.vline(on_plot(share, low).x, plot.y_range(), weak);
        }
        painter.line(
            shown
                .iter()
                .map(|sample| on_plot(sample.share, sample.line))
                .collect(),
            (1.5, theme::ACCENT),
        );
        for pair in self.samples.windows(2).filter(|pair| pair[0].is_wrong) {
            let ends = [&pair[0], &pair[1]].map(|sample| on_plot(sample.share, sample.line));
            painter.line_segment(ends, (2.5, visuals.error_fg_color));
        }
        for value in [low, high] {
            let at = on_plot(0.0, value) - vec2(4.0, 0.0);
            painter.text(
                at,
                Align2::RIGHT_CENTER,
                (self.text)(value),
                FontId::proportional(11.0),
                visuals.text_color(),
            );
        }
        response
    }
}
