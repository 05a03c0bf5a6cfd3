use std::path::{Path, PathBuf};

use egui::{DragValue, Ui};

use super::frame::{Answer, buttons, grid, modal};
use super::path_prompt::typed_path;
use crate::files::{self, Export};
use crate::foundation::{HeightEncoding, Size};
use crate::gui::action::{Action, FileAction};
use crate::gui::document::Document;
use crate::gui::path_picker::Purpose;
use crate::gui::{theme, widgets};

/// What the user chose in the export dialog.
#[derive(Clone)]
pub struct ExportChoice {
    folder: PathBuf,
    longer_side: u32,
    encoding: HeightEncoding,
}

impl ExportChoice {
    pub fn new(folder: PathBuf, map: Size) -> Self {
        Self {
            folder,
            longer_side: map.longer_side().max(2),
            encoding: HeightEncoding::default(),
        }
    }

    pub fn export(&self, document: &Document) -> Export {
        let size = document
            .landscape()
            .size()
            .with_longer_side(self.longer_side);
        document
            .export()
            .folder(&self.folder)
            .size(size)
            .heights(self.encoding)
    }
}

pub struct ExportForm {
    choice: ExportChoice,
    folder_text: String,
}

impl ExportForm {
    pub fn new(choice: ExportChoice) -> Self {
        Self {
            folder_text: choice.folder.display().to_string(),
            choice,
        }
    }

    pub fn set_folder(&mut self, folder: &Path) {
        *self = Self::new(ExportChoice {
            folder: folder.to_owned(),
            ..self.choice.clone()
        });
    }

    pub fn show(
        &mut self,
        ctx: &egui::Context,
        document: &Document,
        actions: &mut Vec<Action>,
    ) -> Answer<ExportChoice> {
        modal(ctx, "Export", 500.0, |ui| {
            grid(ui, |ui| {
                self.height_rows(ui);
                self.size_row(ui, document);
                self.folder_row(ui, actions);
            });
            ui.separator();
            for path in self.choice.export(document).paths() {
                let replaces = if path.exists() {
                    " (replaces the one there)"
                } else {
                    ""
                };
                ui.weak(format!("{}{replaces}", files::name_of(&path)));
            }
            if document
                .path()
                .is_some_and(|path| files::folder_of(path) == self.choice.folder)
            {
                let warning = "Save writes files of these names here too, and would replace them.";
                ui.colored_label(ui.visuals().warn_fg_color, warning);
            }
            buttons(ui, &["Export"]).map(|_| self.choice.clone())
        })
    }

    fn height_rows(&mut self, ui: &mut Ui) {
        let encoding = &mut self.choice.encoding;
        ui.label("Heights as");
        let menu = egui::ComboBox::from_id_salt("encoding")
            .width(180.0)
            .height(300.0)
            .selected_text(encoding.words().0)
            .show_ui(ui, |ui| {
                for option in HeightEncoding::ALL {
                    let (label, help) = option.words();
                    ui.selectable_value(encoding, option, label)
                        .on_hover_text(help);
                }
            });
        menu.response.accessible_name("Heights as");
        ui.end_row();
        ui.label("");
        let (_, help) = encoding.words();
        ui.label(
            egui::RichText::new(format!("{encoding}: {help}."))
                .size(12.0)
                .weak(),
        );
        ui.end_row();
    }

    fn size_row(&mut self, ui: &mut Ui, document: &Document) {
        let landscape = document.landscape();
        ui.label("Longer side");
        ui.horizontal(|ui| {
            let field =
                DragValue::new(&mut self.choice.longer_side).range(2..=Size::MAX_OUTPUT_SIDE);
            ui.add_sized([80.0, theme::ROW_HEIGHT], field)
                .accessible_name("Longer side")
                .on_hover_text(
                    "The land is generated anew at this size, so a larger one has finer detail.",
                );
            let size = landscape.size().with_longer_side(self.choice.longer_side);
            let spacing_px =
                crate::foundation::Sampling::stretched(landscape.size(), size).spacing_px();
            ui.weak(format!(
                "{size} samples, {} apart",
                widgets::distance_text(spacing_px * landscape.cell_size_m())
            ));
        });
        ui.end_row();
    }

    fn folder_row(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        ui.label("Folder");
        ui.horizontal(|ui| {
            let field = egui::TextEdit::singleline(&mut self.folder_text)
                .desired_width(ui.available_width() - 92.0);
            let field = ui.add(field).accessible_name("Folder");
            if field
                .on_hover_text("Where the files go. It is made if need be.")
                .changed()
            {
                self.choice.folder = typed_path(&self.folder_text);
            }
            if ui.button("Browse…").clicked() {
                actions.push(FileAction::Pick(Purpose::ExportFolder).into());
            }
        });
        ui.end_row();
    }
}
