use std::path::PathBuf;

use super::art_slot::ArtSlot;
use super::mesh_choice::MeshChoice;
use super::picture_choice::PictureChoice;
use crate::files::{HEIGHTMAP_EXTENSIONS, PICTURE_EXTENSIONS};
use crate::foundation::Size;

/// What a path is being asked for.
#[derive(Clone)]
pub enum Purpose {
    Open,
    SaveAs,
    ExportFolder,
    /// A landscape to take terrains from.
    Terrains,
    /// The missing terrain map of this landscape.
    Map(PathBuf),
    /// A picture to lay over the map.
    Tracing,
    Palette,
    Mesh(MeshChoice),
    LandPicture(PictureChoice),
    /// The 3D view.
    Picture(Size),
    Art(ArtSlot),
}

impl Purpose {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Open => "Open a landscape, a drawing or a heightmap",
            Self::Tracing => "Choose a picture to trace",
            Self::Art(ArtSlot::Picture(..)) => "Choose a picture that tiles",
            Self::Art(ArtSlot::Model(_)) => "Choose a model",
            Self::Palette => "Save the palette as",
            Self::Mesh(_) => "Save the mesh as",
            Self::Picture(_) => "Save the 3D view as",
            Self::LandPicture(_) => "Save the picture as",
            Self::SaveAs => "Save the landscape as",
            Self::ExportFolder => "Choose the folder to export to",
            Self::Terrains => "Take terrains from a landscape",
            Self::Map(_) => "Locate the terrain map",
        }
    }

    pub fn extensions(&self) -> Vec<&'static str> {
        match self {
            Self::Open => [&["xml"], PICTURE_EXTENSIONS, HEIGHTMAP_EXTENSIONS].concat(),
            Self::Art(slot) => slot.extensions().to_vec(),
            Self::Terrains => vec!["xml"],
            Self::Map(_) | Self::Tracing => PICTURE_EXTENSIONS.to_vec(),
            Self::SaveAs
            | Self::ExportFolder
            | Self::Palette
            | Self::Mesh(_)
            | Self::LandPicture(_)
            | Self::Picture(_) => Vec::from_iter(self.saved_extension()),
        }
    }

    /// What the name must end in, if a file is to be written.
    pub fn saved_extension(&self) -> Option<&'static str> {
        match self {
            Self::SaveAs => Some("xml"),
            Self::Mesh(choice) => Some(choice.format.into()),
            Self::LandPicture(_) | Self::Picture(_) => Some("png"),
            Self::Palette => Some("gpl"),
            Self::Open
            | Self::ExportFolder
            | Self::Terrains
            | Self::Map(_)
            | Self::Tracing
            | Self::Art(_) => None,
        }
    }
}
