use egui::Ui;

use super::frame::{Answer, buttons_beside, grid, modal};
use crate::files::MeshFormat;
use crate::foundation::Size;
use crate::foundation::mesh::{Mesh, Solid};
use crate::gui::commands::mesh_choice::{Kind, MeshChoice};
use crate::gui::widgets::number_field::NumberField;
use crate::gui::{theme, widgets};
use crate::model::Landscape;

const FORMATS: [(MeshFormat, &str, &str); 3] = [
    (
        MeshFormat::Glb,
        "GLB",
        "One file with its texture, for Godot, Bevy, three.js or Blender. Metres, Y up.",
    ),
    (
        MeshFormat::Obj,
        "OBJ",
        "A text file, with its material and its texture beside it. Metres, Y up.",
    ),
    (
        MeshFormat::Stl,
        "STL",
        "A closed solid with no colour, for a 3D printer. Millimetres, Z up.",
    ),
];

const KINDS: [(Kind, &str, &str); 4] = [
    (
        Kind::Budget,
        "Budget",
        "At most so many triangles, where they matter most.",
    ),
    (
        Kind::Error,
        "Accuracy",
        "As few triangles as stay this near to every sample.",
    ),
    (Kind::Full, "Full", "Two triangles for each cell."),
    (Kind::Blocks, "Blocks", "A coloured column for each cell."),
];

impl MeshChoice {
    pub fn show(&mut self, ctx: &egui::Context, landscape: &Landscape) -> Answer<Self> {
        modal(ctx, "Export a mesh", 540.0, |ui| {
            grid(ui, |ui| {
                choice_rows(ui, "Format", &mut self.format, &FORMATS);
                choice_rows(ui, "Detail", &mut self.kind, &KINDS);
                self.number_rows(ui, landscape);
            });
            let (shape, size) = (self.shape(), self.size(landscape));
            let verdict = shape.check(size);
            if let Err(problem) = &verdict {
                ui.colored_label(
                    ui.visuals().error_fg_color,
                    format!("Not possible: {problem}."),
                );
            }
            let answer = buttons_beside(ui, "Export…", verdict.is_ok(), |ui| {
                if let Some(count) = shape.triangles(size) {
                    ui.weak(format!("About {} thousand triangles", count.div_ceil(1000)));
                }
            });
            answer.map(|()| *self)
        })
    }

    fn number_rows(&mut self, ui: &mut Ui, landscape: &Landscape) {
        fn row(ui: &mut Ui, label: &str, field: impl egui::Widget, note: &str) {
            ui.label(label);
            ui.horizontal(|ui| {
                ui.add_sized([80.0, theme::ROW_HEIGHT], field)
                    .accessible_name(label);
                ui.weak(note);
            });
            ui.end_row();
        }

        let size = self.size(landscape);
        let spacing_m = crate::foundation::Sampling::stretched(landscape.size(), size).spacing_px()
            * landscape.cell_size_m();
        let block = format!(
            "samples, or {}",
            widgets::distance_text(spacing_m * f64::from(self.block_side))
        );
        match self.kind {
            Kind::Budget => row(
                ui,
                "Triangles",
                NumberField::new(
                    &mut self.triangles,
                    Solid::FEWEST_TRIANGLES..=Mesh::MAX_TRIANGLES,
                )
                .speed(500.0),
                "at most",
            ),
            Kind::Error => row(
                ui,
                "Error",
                NumberField::new(&mut self.error_m, 0.0..=1e6)
                    .speed(0.02)
                    .decimals(3)
                    .unit(" m"),
                "at most, up or down",
            ),
            Kind::Blocks => row(
                ui,
                "Block size",
                NumberField::new(&mut self.block_side, 1..=1024),
                &block,
            ),
            Kind::Full => {}
        }
        let samples = format!(
            "{size} samples, {} apart",
            widgets::distance_text(spacing_m)
        );
        row(
            ui,
            "Longer side",
            NumberField::new(&mut self.longer_side, 2..=Size::MAX_MAP_SIDE),
            &samples,
        );
        if self.format == MeshFormat::Stl {
            row(
                ui,
                "Print width",
                NumberField::new(&mut self.print_width_mm, 1.0..=10_000.0).unit(" mm"),
                "along the longer side",
            );
        }
    }
}

/// Some options, and the help of the chosen one beneath them.
fn choice_rows<T: Copy + PartialEq>(
    ui: &mut Ui,
    label: &str,
    chosen: &mut T,
    options: &[(T, &str, &str)],
) {
    ui.label(label);
    *chosen = widgets::segmented(ui, *chosen, options).unwrap_or(*chosen);
    ui.end_row();
    ui.label("");
    let help = options
        .iter()
        .find(|option| option.0 == *chosen)
        .map_or("", |option| option.2);
    ui.label(egui::RichText::new(help).size(12.0).weak());
    ui.end_row();
}
