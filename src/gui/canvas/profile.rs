//! A measured line's length, and a plot of the heights along it.

use egui::{Align2, Pos2, Sense, Ui, pos2, vec2};

use super::overlays::FONT;
use crate::gui::{theme, widgets};
use crate::model::Landscape;
use crate::model::Point;

const STEPS: u32 = 240;

/// `height_m` is the ground's at a pixel.
pub fn show(
    ui: &Ui,
    [from, to]: [Point; 2],
    landscape: &Landscape,
    height_m: impl Fn(i32, i32) -> Option<f64>,
) {
    let length_m = from.distance(to) * landscape.cell_size_m();
    let sample = |step: u32| {
        let share = f64::from(step) / f64::from(STEPS);
        let (x, y) = from.towards(to, share).pixel();
        Some((
            share,
            landscape
                .map
                .bounds()
                .contains(x, y)
                .then(|| height_m(x, y))??,
        ))
    };
    let heights: Vec<(f64, f64)> = (0..=STEPS).filter_map(sample).collect();
    let (low_m, high_m) = heights
        .iter()
        .fold((f64::MAX, f64::MIN), |(low, high), (_, metres)| {
            (low.min(*metres), high.max(*metres))
        });
    let text = |metres| widgets::height_text(metres, landscape.description.span.length_m());
    let [up_m, down_m] = [1.0, -1.0].map(|sign| {
        heights
            .windows(2)
            .map(|pair| (sign * (pair[1].1 - pair[0].1)).max(0.0))
            .sum::<f64>()
    });

    let area = egui::Area::new(egui::Id::unique("profile"))
        .pivot(Align2::CENTER_BOTTOM)
        .fixed_pos(ui.max_rect().center_bottom() - vec2(0.0, 40.0))
        .interactable(false);
    area.show(ui.ctx(), |ui| {
        egui::Frame::popup(ui.style())
            .inner_margin(theme::GAP)
            .show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.strong(format!("{} long", widgets::distance_text(length_m)));
                    ui.weak(format!(
                        "{:.0} px, up {}, down {}",
                        from.distance(to),
                        text(up_m),
                        text(down_m)
                    ));
                });
                let (whole, _) = ui.allocate_exact_size(vec2(440.0, 110.0), Sense::hover());
                let (painter, plot) = (ui.painter(), whole.with_min_x(whole.left() + 52.0));
                painter.rect_filled(plot, theme::RADIUS, ui.visuals().extreme_bg_color);
                let inside = plot.shrink2(vec2(0.0, 7.0));
                let on_plot = |&(share, metres): &(f64, f64)| {
                    inside.lerp_inside(vec2(
                        share as f32,
                        if high_m > low_m {
                            ((high_m - metres) / (high_m - low_m)) as f32
                        } else {
                            0.5
                        },
                    ))
                };
                let points: Vec<Pos2> = heights.iter().map(on_plot).collect();
                for pair in points.windows(2) {
                    let mut slice = egui::Mesh::default();
                    for corner in [
                        pair[0],
                        pair[1],
                        pos2(pair[0].x, plot.bottom()),
                        pos2(pair[1].x, plot.bottom()),
                    ] {
                        slice.colored_vertex(corner, theme::ACCENT.gamma_multiply(0.3));
                    }
                    slice.indices.extend([0, 1, 2, 1, 2, 3]);
                    painter.add(slice);
                }
                painter.line(points, (1.5, theme::ACCENT));
                for metres in [low_m, high_m].into_iter().filter(|_| !heights.is_empty()) {
                    painter.text(
                        on_plot(&(0.0, metres)) - vec2(4.0, 0.0),
                        Align2::RIGHT_CENTER,
                        text(metres),
                        FONT,
                        ui.visuals().text_color(),
                    );
                }
            });
    });
}
