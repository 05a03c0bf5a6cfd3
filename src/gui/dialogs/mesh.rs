use egui::Ui;
use egui::emath::Numeric;

use super::frame::{self, Answer, buttons_beside, grid, modal};
use crate::files::MeshFormat;
use crate::foundation::mesh::{Mesh, Solid};
use crate::foundation::{Sampling, Size};
use crate::gui::commands::mesh_choice::{Kind, MeshChoice};
use crate::gui::widgets::{self, NumberField};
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
                widgets::error_label(ui, format!("Not possible: {problem}."));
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
        fn row<T: Numeric>(ui: &mut Ui, label: &str, field: NumberField<T>, note: &str) {
            frame::row(ui, label, note, |ui| drop(field.show(ui, label)));
        }

        let size = self.size(landscape);
        let spacing_px = Sampling::stretched(landscape.size(), size).spacing_px();
        let spacing_m = spacing_px * landscape.cell_size_m();
        match self.kind {
            Kind::Budget => {
                let allowed = Solid::FEWEST_TRIANGLES..=Mesh::MAX_TRIANGLES;
                let field = NumberField::new(&mut self.triangles, allowed).speed(500.0);
                row(ui, "Triangles", field, "at most");
            }
            Kind::Error => {
                let field = NumberField::new(&mut self.error_m, 0.0..=1e6).unit(" m");
                let field = field.speed(0.02).decimals(3);
                row(ui, "Error", field, "at most, up or down");
            }
            Kind::Blocks => {
                let block = widgets::distance_text(spacing_m * f64::from(self.block_side));
                let field = NumberField::new(&mut self.block_side, 1..=1024);
                row(ui, "Block size", field, &format!("samples, or {block}"));
            }
            Kind::Full => {}
        }
        let spacing = widgets::distance_text(spacing_m);
        let note = format!("{size} samples, {spacing} apart");
        let field = NumberField::new(&mut self.longer_side, 2..=Size::MAX_MAP_SIDE);
        row(ui, "Longer side", field, &note);
        if self.format == MeshFormat::Stl {
            let field = NumberField::new(&mut self.print_width_mm, 1.0..=10_000.0).unit(" mm");
            row(ui, "Print width", field, "along the longer side");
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
    let current = options.iter().find(|option| option.0 == *chosen);
    ui.label(widgets::caption(current.map_or("", |option| option.2)));
    ui.end_row();
}
