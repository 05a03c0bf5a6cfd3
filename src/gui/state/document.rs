use std::path::{Path, PathBuf};

use crate::editing::Editor;
use crate::files::{self, Error, Export, LandscapeFile, Original, RecoveryCopy, Warning};
use crate::model::{ExportSettings, Landscape};

/// The open landscape, and where it is saved.
pub struct Document {
    pub editor: Editor,
    file: Option<LandscapeFile>,
    /// The state in which closing would lose nothing, if there is one.
    unmodified: Option<Landscape>,
    /// The copy that the document was recovered from, until autosave takes it over.
    pub recovery_copy: Option<RecoveryCopy>,
    /// The heightmap or drawing that it was imported from, with the import's warnings.
    picture: Option<(PathBuf, Vec<Warning>)>,
}

impl Document {
    pub fn untitled(landscape: Landscape) -> Self {
        Self {
            editor: Editor::new(landscape.clone()),
            file: None,
            recovery_copy: None,
            picture: None,
            unmodified: Some(landscape),
        }
    }

    pub fn of_heightmap(path: PathBuf, landscape: Landscape, warnings: Vec<Warning>) -> Self {
        Self {
            picture: Some((path, warnings)),
            ..Self::untitled(landscape)
        }
    }

    /// Starts as modified, because the mapping from colours to terrains is work that could be lost.
    pub fn of_drawing(path: PathBuf, landscape: Landscape) -> Self {
        Self {
            unmodified: None,
            ..Self::of_heightmap(path, landscape, Vec::new())
        }
    }

    /// Applies the recovered work to the saved landscape as one step, so undo shows the saved one.
    pub fn recovered(copy: RecoveryCopy) -> Result<Self, Error> {
        let work = LandscapeFile::open(copy.path())?.landscape().clone();
        let unsaved = Self {
            unmodified: None,
            ..Self::untitled(work.clone())
        };
        let mut document = match &copy.original {
            None => unsaved,
            Some(Original { path, known_until }) => match LandscapeFile::open(path) {
                Ok(file) => Self::opened(file.known_until(*known_until)),
                Err(error) => {
                    let cause = error.cause_text();
                    let problem =
                        format!("it cannot be opened ({cause}), so save the recovered work anew");
                    Self {
                        picture: Some((path.clone(), vec![Warning::new(path, problem)])),
                        ..unsaved
                    }
                }
            },
        };
        document.editor.replace("Recover", work);
        Ok(Self {
            recovery_copy: Some(copy),
            ..document
        })
    }

    /// Replaces the landscape with the one on disk, as one undo step.
    pub fn reload(&mut self, file: LandscapeFile) {
        self.editor.replace("Reload", file.landscape().clone());
        self.mark_saved(file);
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
        // Prefer the editor's copy: it shares chunks with later states, so comparing is quicker.
        let saved = if file.landscape() == self.landscape() {
            self.landscape()
        } else {
            file.landscape()
        };
        self.unmodified = Some(saved.clone());
        self.file = Some(file);
    }

    /// Takes the timestamps of a file that was rewritten with the same content.
    pub fn restamp(&mut self, file: LandscapeFile) {
        self.file = Some(file);
    }

    /// The heightmap or the drawing that it was made from.
    pub fn picture(&self) -> Option<&Path> {
        self.picture.as_ref().map(|(path, _)| &**path)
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

    /// Its own file, or else the picture that it was made from.
    pub fn origin(&self) -> Option<&Path> {
        self.path().or(self.picture())
    }

    /// The warnings from opening or importing it.
    pub fn warnings(&self) -> &[Warning] {
        self.file()
            .map(LandscapeFile::warnings)
            .or(self.picture.as_ref().map(|(_, warnings)| &warnings[..]))
            .unwrap_or_default()
    }

    /// The files that no export may replace.
    pub fn sources(&self) -> Vec<PathBuf> {
        let mut sources = self.file().map(LandscapeFile::sources).unwrap_or_default();
        sources.extend(self.picture.as_ref().map(|(path, _)| path.clone()));
        sources.extend(
            self.landscape()
                .description
                .art_files()
                .into_iter()
                .map(PathBuf::from),
        );
        sources
    }

    pub fn is_modified(&self) -> bool {
        self.unmodified.as_ref() != Some(self.landscape())
    }

    /// A file that another program has changed, and whose changes saving would undo.
    pub fn conflict(&self) -> Option<&Path> {
        self.file()?.conflict(self.landscape())
    }

    pub fn name(&self) -> String {
        self.path()
            .map(files::name_of)
            .or(self.origin().map(files::stem_of))
            .unwrap_or("Untitled".to_owned())
    }

    pub fn stem(&self) -> String {
        self.origin().map_or("landscape".to_owned(), files::stem_of)
    }

    pub fn title(&self) -> String {
        let star = if self.is_modified() { "*" } else { "" };
        format!("{}{star} - Landbrush", self.name())
    }

    /// An export of the landscape as it is now, saved or not.
    pub fn export(&self, settings: ExportSettings, xml: &Path) -> Export {
        Export::named(self.landscape(), self.stem(), self.sources()).configured(settings, xml)
    }
}
