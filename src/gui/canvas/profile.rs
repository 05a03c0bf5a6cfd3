//! A measured line's length, and a plot of the heights along it.

use egui::{Align2, Pos2, Sense, Ui, pos2, vec2};

use super::overlays::FONT;
use crate::gui::{theme, widgets};
use crate::model::{Landscape, Point};

const STEPS: u32 = 240;

/// `height_m` gives the ground's height at a map pixel.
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
        let is_on_map = landscape.map.bounds().contains(x, y);
        Some((share, is_on_map.then(|| height_m(x, y))??))
    };
    let heights: Vec<(f64, f64)> = (0..=STEPS).filter_map(sample).collect();
    let metres = || heights.iter().map(|(_, metres)| *metres);
    let low_m = metres().fold(f64::MAX, f64::min);
    let high_m = metres().fold(f64::MIN, f64::max);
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
        let frame = egui::Frame::popup(ui.style()).inner_margin(theme::GAP);
        frame.show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.strong(format!("{} long", widgets::distance_text(length_m)));
                let (length_px, up, down) = (from.distance(to), text(up_m), text(down_m));
                ui.weak(format!("{length_px:.0} px, up {up}, down {down}"));
            });
            let (whole, _) = ui.allocate_exact_size(vec2(440.0, 110.0), Sense::hover());
            let (painter, plot) = (ui.painter(), whole.with_min_x(whole.left() + 52.0));
            painter.rect_filled(plot, theme::RADIUS, ui.visuals().extreme_bg_color);
            let inside = plot.shrink2(vec2(0.0, 7.0));
            let on_plot = |&(share, metres): &(f64, f64)| {
                let from_top = (high_m - metres) / (high_m - low_m);
                let y = if high_m > low_m { from_top } else { 0.5 };
                inside.lerp_inside(vec2(share as f32, y as f32))
            };
            let points: Vec<Pos2> = heights.iter().map(on_plot).collect();
            for pair in points.windows(2) {
                let mut slice = egui::Mesh::default();
                let foot = |top: Pos2| pos2(top.x, plot.bottom());
                for corner in [pair[0], pair[1], foot(pair[0]), foot(pair[1])] {
                    slice.colored_vertex(corner, theme::ACCENT.gamma_multiply(0.3));
                }
                slice.indices.extend([0, 1, 2, 1, 2, 3]);
                painter.add(slice);
            }
            painter.line(points, (1.5, theme::ACCENT));
            for metres in [low_m, high_m].into_iter().filter(|_| !heights.is_empty()) {
                let at = on_plot(&(0.0, metres)) - vec2(4.0, 0.0);
                let colour = ui.visuals().text_color();
                painter.text(at, Align2::RIGHT_CENTER, text(metres), FONT, colour);
            }
        });
    });
}
