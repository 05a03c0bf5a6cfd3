use std::path::PathBuf;

use super::art_slot::ArtSlot;
use super::command::Command;
use super::drawing_choice::DrawingChoice;
use super::heightmap_choice::HeightmapChoice;
use super::mesh_choice::MeshChoice;
use super::picture_choice::PictureChoice;
use super::purpose::Purpose;
use crate::editing::{Scale, Template};
use crate::files::{LandscapeFile, RecoveryCopy};
use crate::foundation::{Grid, Size};
use crate::model::{
    Description, ExportSettings, Landscape, MaterialArt, Preset, Terrain, TerrainId, TerrainKind,
    Tracing,
};

/// Something that a panel asks the app to do.
pub enum Action {
    Run(Command),
    Choose(TerrainId),
    /// Set the description, as part of a gesture on the control called `label`.
    Describe {
        label: &'static str,
        description: Box<Description>,
    },
    ChangeKind {
        id: TerrainId,
        kind: TerrainKind,
    },
    Reorder {
        id: TerrainId,
        position: usize,
    },
    Delete {
        id: TerrainId,
        /// The terrain that takes its pixels. `None` removes a cover, exposing the ground beneath.
        heir: Option<TerrainId>,
    },
    /// With the pictures that the materials have where they come from.
    Adopt(Vec<Terrain>, Vec<MaterialArt>),
    /// Copy the terrain maps of this landscape, which has the same terrains.
    Repaint(Landscape),
    /// Replace the landscape with a resized, cropped, flipped or rotated one, as one undo step.
    Reshape {
        label: &'static str,
        landscape: Landscape,
    },
    Substitute {
        old: TerrainId,
        new: TerrainId,
    },
    /// Lay this picture over the map.
    Trace(PathBuf),
    SetTracing(Option<Tracing>),
    Link(ArtSlot, PathBuf),
    /// Draw the 3D view at this size, and save it.
    Capture(Size, PathBuf),
    MoveFloor {
        floor_m: f64,
    },
    FlattenSelected,
    /// Move the chosen ground to this height, as part of a gesture.
    MoveGround {
        height_m: f64,
    },
    Complain(String),
    /// Say what an edit did. It waits a frame, because an edit clears what was said before.
    Tell(String),
    File(FileAction),
}

pub enum FileAction {
    /// Leave the document, asking first if work would be lost.
    Leave(Destination),
    SaveAndLeave(Destination),
    DiscardAndLeave(Destination),
    Create {
        template: Template,
        size: Size,
        seed: i64,
        scale: Scale,
    },
    Open(PathBuf),
    /// Open the import dialog for this file, or for these tiles.
    AskAboutHeightmap(Vec<PathBuf>),
    AskAboutDrawing(PathBuf),
    OpenHeightmap(HeightmapChoice),
    OpenDrawing(DrawingChoice),
    Recover(Box<RecoveryCopy>),
    /// Load the version that another program has written.
    Reload(Box<LandscapeFile>),
    OpenWithMap {
        landscape: PathBuf,
        map: PathBuf,
    },
    Save,
    /// Save although another program has changed the files.
    SaveAnyway,
    SaveAs(PathBuf),
    Pick(Purpose),
    Export(ExportAction),
    /// A dialog was cancelled: drop any new, open or quit that was waiting for a save.
    Abandon,
}

pub enum ExportAction {
    ChooseFiles,
    ChooseMesh,
    Files(Box<ExportSettings>),
    /// Takes it out of those that "export again" repeats.
    Forget(Preset),
    Mesh(MeshChoice, PathBuf),
    Again,
    Picture(Grid<[u8; 3]>, PathBuf),
    LandPicture(PictureChoice, PathBuf),
    Palette(PathBuf),
    CancelAll,
}

/// What follows once the current document is closed.
#[derive(Clone)]
pub enum Destination {
    New,
    /// The user has yet to pick a file.
    Browse,
    File(PathBuf),
    /// Adjoining heightmaps.
    Tiles(Vec<PathBuf>),
    Quit,
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Run(command)
    }
}

impl From<FileAction> for Action {
    fn from(action: FileAction) -> Self {
        Self::File(action)
    }
}

impl From<ExportAction> for Action {
    fn from(action: ExportAction) -> Self {
        Self::File(FileAction::Export(action))
    }
}
