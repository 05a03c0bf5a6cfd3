use std::path::{Path, PathBuf};

use crate::editing::Editor;
use crate::files::{self, Export, LandscapeFile};
use crate::model::Landscape;

/// The open landscape, and where it is saved.
pub struct Document {
    pub editor: Editor,
    file: Option<LandscapeFile>,
    /// The state in which closing would lose nothing, if there is one.
    unmodified: Option<Landscape>,
}

impl Document {
    pub fn untitled(landscape: Landscape) -> Self {
        Self {
            editor: Editor::new(landscape.clone()),
            file: None,
            unmodified: Some(landscape),
        }
    }

    pub fn opened(file: LandscapeFile) -> Self {
        let untitled = Self::untitled(file.landscape().clone());
        Self {
            file: Some(file),
            ..untitled
        }
    }

    /// Opened with another map than its XML names, so there is something to save.
    pub fn relocated(file: LandscapeFile) -> Self {
        Self {
            unmodified: None,
            ..Self::opened(file)
        }
    }

    pub fn mark_saved(&mut self, file: LandscapeFile) {
        self.unmodified = Some(file.landscape().clone());
        self.file = Some(file);
    }

    pub fn landscape(&self) -> &Landscape {
        self.editor.landscape()
    }

    pub fn file(&self) -> Option<&LandscapeFile> {
        self.file.as_ref()
    }

    pub fn path(&self) -> Option<&Path> {
        self.file().map(LandscapeFile::path)
    }

    pub fn is_modified(&self) -> bool {
        self.unmodified.as_ref() != Some(self.landscape())
    }

    /// A file that another program has changed, and whose changes saving would undo.
    pub fn conflict(&self) -> Option<&Path> {
        self.file()?.conflict(self.landscape())
    }

    pub fn name(&self) -> String {
        self.path().map_or("Untitled".to_owned(), files::name_of)
    }

    pub fn stem(&self) -> String {
        self.path().map_or("landscape".to_owned(), files::stem_of)
    }

    pub fn title(&self) -> String {
        format!(
            "{}{} - Landbrush",
            self.name(),
            if self.is_modified() { "*" } else { "" }
        )
    }

    /// An export of the landscape as it is now, saved or not.
    pub fn export(&self) -> Export {
        let sources: Vec<PathBuf> = self.file().map(LandscapeFile::sources).unwrap_or_default();
        Export::named(self.landscape(), self.stem(), sources)
    }
}
