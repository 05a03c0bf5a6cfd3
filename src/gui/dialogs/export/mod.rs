//! The export dialog: the settings on the left, and the files that they give on the right.

mod fields;
mod preview;

use std::path::{Path, PathBuf};

use egui::Ui;

use self::preview::Preview;
use super::frame::{Answer, button, buttons_beside, footer, grid, modal};
use super::path_prompt::typed_path;
use crate::files::{self, Export, Rules};
use crate::gui::commands::{Action, ExportAction, FileAction, Purpose};
use crate::gui::state::Document;
use crate::gui::theme;
use crate::gui::widgets::{self, notices};
use crate::model::{ExportSettings, Preset};

pub struct ExportForm {
    /// It has no preset until the user has said which engine it is for.
    settings: ExportSettings,
    /// Where the landscape is, or would be saved.
    xml: PathBuf,
    folder_text: String,
    /// Cached for the settings last shown.
    preview: Option<Preview>,
}

impl ExportForm {
    const SETTINGS_WIDTH: f32 = 470.0;
    const FILES_WIDTH: f32 = 250.0;
    const HEIGHT: f32 = 384.0;

    /// `engine` is the name of the preset that was last exported, for any landscape.
    pub fn new(document: &Document, xml: PathBuf, engine: &str) -> Self {
        let mut form = Self {
            folder_text: String::new(),
            settings: ExportSettings::default(),
            xml,
            preview: None,
        };
        let stored = document.landscape().description.exports.iter();
        let own: Vec<Preset> = stored
            .map(|settings| settings.preset.unwrap_or_default())
            .collect();
        let usual = fields::ENGINES
            .into_iter()
            .find(|preset| preset.to_string() == engine);
        if let Some(preset) = usual
            .filter(|usual| own.contains(usual))
            .or(own.first().copied())
            .or(usual)
        {
            form.choose(preset, document);
        }
        form
    }

    /// One engine's sizes and folder are no use to another, so each starts from its own.
    fn choose(&mut self, preset: Preset, document: &Document) {
        self.settings = ExportSettings {
            preset: Some(preset),
            ..stored(document, preset).cloned().unwrap_or_default()
        };
        self.folder_text = self.settings.folder.clone().unwrap_or_default();
    }

    pub fn set_folder(&mut self, folder: &Path) {
        self.folder_text = folder.display().to_string();
    }

    pub fn show(
        &mut self,
        ctx: &egui::Context,
        document: &Document,
        actions: &mut Vec<Action>,
    ) -> Answer<ExportSettings> {
        let Some(preset) = self.settings.preset else {
            return engines(ctx).and_then(|preset| {
                self.choose(preset, document);
                Answer::Pending
            });
        };
        let width = Self::SETTINGS_WIDTH + Self::FILES_WIDTH + 3.0 * theme::GAP;
        modal(ctx, "Export", width, |ui| {
            self.settings.folder = self.stored_folder(document);
            let preview = match self.preview.take() {
                Some(preview) if preview.settings == self.settings => preview,
                _ => Preview::new(document, self.settings.clone(), &self.xml),
            };
            ui.horizontal_top(|ui| {
                let column = |ui: &mut Ui, width: f32, contents: &mut dyn FnMut(&mut Ui)| {
                    ui.vertical(|ui| {
                        ui.set_width(width);
                        ui.set_min_height(Self::HEIGHT);
                        contents(ui);
                    })
                };
                column(ui, Self::SETTINGS_WIDTH, &mut |ui| {
                    grid(ui, |ui| {
                        if let Some(other) = fields::preset(ui, preset) {
                            self.choose(other, document);
                        }
                        let plan = preview
                            .plan
                            .as_ref()
                            .ok()
                            .filter(|plan| plan.preset == self.settings.preset);
                        fields::show(ui, &mut self.settings, document.landscape(), plan);
                        self.folder_row(ui, actions);
                    });
                });
                ui.add_space(2.0 * theme::GAP);
                column(ui, Self::FILES_WIDTH, &mut |ui| {
                    let well = egui::Frame::new()
                        .fill(ui.visuals().extreme_bg_color)
                        .corner_radius(theme::RADIUS)
                        .inner_margin(theme::GAP);
                    well.show(ui, |ui| {
                        let inside = egui::vec2(Self::FILES_WIDTH, Self::HEIGHT)
                            - egui::Vec2::splat(2.0 * theme::GAP);
                        ui.set_min_size(inside);
                        preview.show(ui, inside.y);
                    });
                });
            });
            let is_current = preview.settings == self.settings;
            if !is_current {
                ui.ctx().request_repaint();
            }
            let answer = buttons_beside(ui, "Export", preview.plan.is_ok(), |ui| {
                let help = "Export again will leave this engine out. Its files stay.";
                if stored(document, preset).is_some()
                    && widgets::button(ui, "Forget this export", help)
                {
                    actions.push(ExportAction::Forget(preset).into());
                }
                let others = document
                    .landscape()
                    .description
                    .exports
                    .iter()
                    .filter(|other| !other.is_for(preset))
                    .count();
                ui.weak(match others {
                    0 => "The landscape keeps these settings, for Export again.".to_owned(),
                    count => {
                        format!("Export again will repeat this, and your other exports: {count}.")
                    }
                });
            });
            self.preview = Some(preview);
            answer.map(|()| ExportSettings {
                folder: self.stored_folder(document),
                ..self.settings.clone()
            })
        })
    }

    /// The folder to store: relative to the XML if it is inside its folder, so the project can move.
    fn stored_folder(&self, document: &Document) -> Option<String> {
        let text = self.folder_text.trim().trim_matches(['"', '\'']);
        if !text.starts_with('~') && Path::new(text).is_relative() {
            return (!text.is_empty()).then(|| text.to_owned());
        }
        let folder = typed_path(text);
        let inside = document
            .path()
            .and_then(|xml| folder.strip_prefix(files::folder_of(xml)).ok());
        Some(match inside {
            Some(inside) if inside == Path::new("") => ".".to_owned(),
            Some(inside) => inside.display().to_string(),
            None => folder.display().to_string(),
        })
    }

    fn folder_row(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        ui.label("Folder");
        ui.horizontal(|ui| {
            let usual = Export::folder_for(&ExportSettings { folder: None, ..self.settings.clone() }, &self.xml);
            let field = egui::TextEdit::singleline(&mut self.folder_text).hint_text(files::name_of(&usual)).desired_width(280.0);
            ui.add(field).accessible_name("Folder").on_hover_text("Where the files go: a full path, or one that starts at the landscape's folder. It is made if need be.");
            if ui.button("Browse…").clicked() {
                actions.push(FileAction::Pick(Purpose::ExportFolder).into());
            }
        });
        ui.end_row();
    }
}

fn stored(document: &Document, preset: Preset) -> Option<&ExportSettings> {
    let mut all = document.landscape().description.exports.iter();
    all.find(|settings| settings.is_for(preset))
}

fn engines(ctx: &egui::Context) -> Answer<Preset> {
    modal(ctx, "Which engine is it for?", 560.0, |ui| {
        let mut answer = Answer::Pending;
        grid(ui, |ui| {
            for preset in fields::ENGINES {
                let (label, help) = Rules::words(preset);
                if ui
                    .add_sized([190.0, theme::ROW_HEIGHT + 4.0], egui::Button::new(label))
                    .clicked()
                {
                    answer = Answer::Given(preset);
                }
                ui.label(widgets::caption(notices::capitalised(format!("{help}."))));
                ui.end_row();
            }
        });
        if footer(ui, |ui| button(ui, "Cancel", false)) {
            Answer::Cancelled
        } else {
            answer
        }
    })
}
