//! The editor's modal dialogs.

mod drawing;
mod export;
mod frame;
mod generate;
mod heightmap;
mod help;
mod library;
mod mesh;
mod new;
mod palette;
mod path_prompt;
mod picture;
mod questions;
mod reshape;

use std::path::PathBuf;

pub use self::drawing::DrawingForm;
pub use self::export::ExportForm;
pub use self::frame::{Answer, waiting};
pub use self::generate::GenerateForm;
pub use self::heightmap::HeightmapForm;
pub use self::library::LibraryForm;
pub use self::new::NewForm;
pub use self::palette::Palette;
pub use self::path_prompt::PathPrompt;
use self::questions::{conflict, delete, missing_map, replace, unsaved};
pub use self::reshape::ReshapeForm;
use super::commands::{
    Action, Destination, ExportAction, FileAction, MeshChoice, PictureChoice, Purpose,
};
use super::state::Document;
use crate::files::{LandscapeFile, RecoveryCopy};
use crate::foundation::Size;
use crate::model::{Description, TerrainId};

pub enum Dialog {
    New(NewForm),
    Export(Box<ExportForm>),
    Mesh(MeshChoice),
    Picture(PictureChoice),
    /// The size to save the 3D view at.
    View(Size),
    Heightmap(Box<HeightmapForm>),
    Library(Box<LibraryForm>),
    Generate(GenerateForm),
    Unsaved(Destination),
    /// Confirms an action that would overwrite this file.
    Replace(PathBuf, Option<Action>),
    Conflict(PathBuf),
    MissingMap {
        landscape: PathBuf,
        map: PathBuf,
    },
    Delete {
        id: TerrainId,
        heir: Option<TerrainId>,
    },
    Substitute {
        old: TerrainId,
        new: Option<TerrainId>,
    },
    Drawing(Box<DrawingForm>),
    Reshape(ReshapeForm),
    /// This and `Recover` hold their subject until the answer takes it.
    Reload(Option<Box<LandscapeFile>>),
    Recover(Option<Box<RecoveryCopy>>),
    Palette(Palette),
    Help,
}

impl Dialog {
    /// The last terrain cannot be deleted.
    pub fn delete(description: &Description, id: TerrainId) -> Option<Self> {
        let heir = description.terrains.iter().find(|other| other.id != id)?.id;
        let is_ground = description.terrain(id)?.kind.is_ground();
        Some(Self::Delete {
            id,
            heir: is_ground.then_some(heir),
        })
    }

    pub fn substitute(description: &Description, old: TerrainId) -> Option<Self> {
        let other = description.terrains.iter().find(|other| other.id != old)?;
        Some(Self::Substitute {
            old,
            new: Some(other.id),
        })
    }

    /// Whether it is waiting for work in the background.
    pub fn is_working(&self) -> bool {
        match self {
            Self::Heightmap(form) => form.is_reading(),
            Self::Drawing(form) => form.is_working(),
            Self::Reshape(form) => form.is_working(),
            Self::New(_)
            | Self::Export(_)
            | Self::Mesh(_)
            | Self::Picture(_)
            | Self::View(_)
            | Self::Library(_)
            | Self::Generate(_)
            | Self::Unsaved(_)
            | Self::Replace(..)
            | Self::Conflict(_)
            | Self::MissingMap { .. }
            | Self::Delete { .. }
            | Self::Substitute { .. }
            | Self::Reload(_)
            | Self::Recover(_)
            | Self::Palette(_)
            | Self::Help => false,
        }
    }

    /// Returns whether it stays open.
    pub fn show(
        &mut self,
        ctx: &egui::Context,
        document: &Document,
        actions: &mut Vec<Action>,
    ) -> bool {
        let description = &document.landscape().description;
        let answer: Answer<Action> = match self {
            Self::New(form) => form.show(ctx).map(Action::File),
            Self::Export(form) => form
                .show(ctx, document, actions)
                .map(|settings| ExportAction::Files(settings.into()).into()),
            Self::Unsaved(destination) => unsaved(ctx, document, destination).map(Action::File),
            Self::Mesh(choice) => choice
                .show(ctx, document.landscape())
                .map(|choice| FileAction::Pick(Purpose::Mesh(choice)).into()),
            Self::Picture(choice) => choice
                .show(ctx, document.landscape())
                .map(|choice| FileAction::Pick(Purpose::LandPicture(choice)).into()),
            Self::View(size) => picture::view_size(ctx, size)
                .map(|size| FileAction::Pick(Purpose::Picture(size)).into()),
            Self::Heightmap(form) => form.show(ctx).map(Action::File),
            Self::Replace(path, then) => replace(ctx, path)
                .and_then(|()| then.take().map_or(Answer::Cancelled, Answer::Given)),
            Self::Conflict(changed) => conflict(ctx, changed).map(Action::File),
            Self::MissingMap { landscape, map } => {
                missing_map(ctx, landscape, map).map(Action::File)
            }
            Self::Delete { id, heir } => delete(ctx, description, *id, heir),
            Self::Library(form) => form.show(ctx, document.landscape(), actions),
            Self::Generate(form) => form.show(ctx, document.landscape()),
            Self::Substitute { old, new } => questions::substitute(ctx, description, *old, new),
            Self::Drawing(form) => form.show(ctx).map(Action::File),
            Self::Reshape(form) => form.show(ctx, document.landscape()),
            Self::Reload(file) => questions::reload(ctx, file),
            Self::Recover(copy) => questions::recover(ctx, copy),
            Self::Palette(palette) => palette.show(ctx).map(Action::Run),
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
