//! A measured line's length, and a plot of the heights along it.

use egui::{Align2, Ui, vec2};

use crate::gui::widgets::Lengths;
use crate::gui::widgets::plot::{Plot, Sample};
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
    let length = Lengths::new(ui.ctx(), landscape.cell_size_m()).distance_text(from.distance(to));
    let sample = |step: u32| {
        let share = f64::from(step) / f64::from(STEPS);
        let (x, y) = from.towards(to, share).pixel();
        let is_on_map = landscape.map.bounds().contains(x, y);
        let metres = is_on_map.then(|| height_m(x, y))??;
        Some(Sample {
            share,
            line: metres,
            fill: metres,
            is_wrong: false,
        })
    };
    let heights: Vec<Sample> = (0..=STEPS).filter_map(sample).collect();
    let text = |metres| widgets::height_text(metres, landscape.description.span.length_m());
    let [up_m, down_m] = [1.0, -1.0].map(|sign| {
        heights
            .windows(2)
            .map(|pair| (sign * (pair[1].line - pair[0].line)).max(0.0))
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
                ui.strong(format!("{length} long"));
                ui.weak(format!("up {}, down {}", text(up_m), text(down_m)));
            });
            Plot {
                samples: &heights,
                mark: None,
                limit: None,
                text: &text,
            }
            .show(ui, vec2(440.0, 110.0));
        });
    });
}
