//! The questions that the editor asks inside its window.

mod export;
mod frame;
mod generate;
mod heightmap;
mod help;
mod library;
mod mesh;
mod new;
mod path_prompt;

use std::path::{Path, PathBuf};

pub use export::ExportForm;
pub use frame::{Answer, waiting};
pub use generate::GenerateForm;
pub use heightmap::{HeightmapChoice, HeightmapForm};
pub use library::LibraryForm;
pub use mesh::MeshChoice;
pub use new::NewForm;
pub use path_prompt::PathPrompt;

use self::frame::{buttons, modal};
use super::action::{Action, Destination, ExportAction, FileAction};
use super::document::Document;
use super::path_picker::Purpose;
use super::widgets;
use crate::files;
use crate::model::{Description, TerrainId};

pub enum Dialog {
    New(NewForm),
    Export(Box<ExportForm>),
    Mesh(MeshChoice),
    Heightmap(Box<HeightmapForm>),
    Library(Box<LibraryForm>),
    Generate(GenerateForm),
    Unsaved(Destination),
    /// Asks before it does what would replace this file.
    Replace(PathBuf, Option<FileAction>),
    Conflict(PathBuf),
    MissingMap {
        landscape: PathBuf,
        map: PathBuf,
    },
    Delete {
        id: TerrainId,
        heir: Option<TerrainId>,
    },
    Help,
}

impl Dialog {
    /// The last terrain cannot be deleted.
    pub fn delete(description: &Description, id: TerrainId) -> Option<Self> {
        let heir = description
            .terrains
            .iter()
            .find(|terrain| terrain.id != id)?
            .id;
        let is_ground = description.terrain(id)?.nature.is_ground();
        Some(Self::Delete {
            id,
            heir: is_ground.then_some(heir),
        })
    }

    /// Returns whether it stays open.
    pub fn show(
        &mut self,
        ctx: &egui::Context,
        document: &Document,
        actions: &mut Vec<Action>,
    ) -> bool {
        let answer: Answer<Action> = match self {
            Self::New(form) => form.show(ctx).map(Action::File),
            Self::Export(form) => form
                .show(ctx, document, actions)
                .map(|settings| ExportAction::Files(settings.into()).into()),
            Self::Unsaved(destination) => unsaved(ctx, document, destination).map(Action::File),
            Self::Mesh(choice) => choice
                .show(ctx, document.landscape())
                .map(|choice| FileAction::Pick(Purpose::Mesh(choice)).into()),
            Self::Heightmap(form) => form
                .show(ctx)
                .map(|choice| FileAction::OpenHeightmap(choice).into()),
            Self::Replace(path, then) => replace(ctx, path)
                .and_then(|()| then.take().map_or(Answer::Cancelled, Answer::Given))
                .map(Action::File),
            Self::Conflict(changed) => conflict(ctx, changed).map(Action::File),
            Self::MissingMap { landscape, map } => {
                missing_map(ctx, landscape, map).map(Action::File)
            }
            Self::Delete { id, heir } => delete(ctx, &document.landscape().description, *id, heir),
            Self::Library(form) => form.show(ctx, &document.landscape().description, actions),
            Self::Generate(form) => form.show(ctx, document.landscape()),
            Self::Help => help::show(ctx),
        };
        match answer {
            Answer::Pending => return true,
            Answer::Cancelled => actions.push(FileAction::Abandon.into()),
            Answer::Given(action) => actions.push(action),
        }
        false
    }
}

fn unsaved(
    ctx: &egui::Context,
    document: &Document,
    destination: &Destination,
) -> Answer<FileAction> {
    modal(ctx, "Save your changes?", 380.0, |ui| {
        ui.label(format!(
            "{} has changes that will be lost if you do not save them.",
            document.name()
        ));
        buttons(ui, &["Save", "Don't save"]).map(|pressed| match pressed {
            0 => FileAction::SaveAndLeave(destination.clone()),
            _ => FileAction::DiscardAndLeave(destination.clone()),
        })
    })
}

fn replace(ctx: &egui::Context, path: &Path) -> Answer<()> {
    modal(ctx, "Replace the file?", 380.0, |ui| {
        ui.label(format!("{} exists already.", path.display()));
        buttons(ui, &["Replace"]).map(drop)
    })
}

fn conflict(ctx: &egui::Context, changed: &Path) -> Answer<FileAction> {
    modal(ctx, "Changed by another program", 400.0, |ui| {
        let name = files::name_of(changed);
        ui.label(format!(
            "{name} has changed on disk. If you save here, the landscape loses those changes."
        ));
        buttons(ui, &["Save as…", "Save anyway"]).map(|pressed| match pressed {
            0 => FileAction::Pick(Purpose::SaveAs),
            _ => FileAction::SaveAnyway,
        })
    })
}

fn missing_map(ctx: &egui::Context, landscape: &Path, map: &Path) -> Answer<FileAction> {
    modal(ctx, "The terrain map is missing", 440.0, |ui| {
        ui.label(format!(
            "{} needs this picture, which is not there:",
            files::name_of(landscape)
        ));
        ui.weak(map.display().to_string());
        ui.label("If it was moved or renamed, show Landbrush where it is now.");
        buttons(ui, &["Locate…"]).map(|_| FileAction::Pick(Purpose::Map(landscape.to_owned())))
    })
}

fn delete(
    ctx: &egui::Context,
    description: &Description,
    id: TerrainId,
    heir: &mut Option<TerrainId>,
) -> Answer<Action> {
    let Some(doomed) = description.terrain(id) else {
        return Answer::Cancelled;
    };
    modal(ctx, "Delete the terrain?", 320.0, |ui| {
        ui.label(format!("Where {} is painted, put:", doomed.name));
        if !doomed.nature.is_ground() {
            ui.selectable_value(heir, None, "The ground beneath it");
        }
        egui::ScrollArea::vertical()
            .max_height(240.0)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                for terrain in description
                    .terrains
                    .iter()
                    .filter(|terrain| terrain.id != id)
                {
                    let look = (terrain.map_colour, terrain.name.as_str());
                    if widgets::list_row(
                        ui,
                        look,
                        Some(terrain.id) == *heir,
                        egui::Sense::click(),
                        |_| (),
                    )
                    .clicked()
                    {
                        *heir = Some(terrain.id);
                    }
                }
            });
        buttons(ui, &["Delete"]).map(|_| Action::Delete { id, heir: *heir })
    })
}
