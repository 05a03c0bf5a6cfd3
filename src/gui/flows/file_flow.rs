//! New, open, save, export and quit: the questions they ask, and the work they wait for.

use std::path::{Path, PathBuf};

use super::export_flow::ExportFlow;
use super::exports::Job;
use super::path_picker::{self, Dialogs, PathPicker, Picked};
use super::watcher::Watcher;
use super::workspace::Workspace;
use crate::files::{self, Error, FileKind, LandscapeFile};
use crate::gui::commands::{Action, Destination, ExportAction, FileAction, Purpose};
use crate::gui::dialogs::{self, Answer, Dialog, DrawingForm, HeightmapForm, LibraryForm, NewForm};
use crate::gui::state::{Document, Panes};
use crate::gui::task::Task;
use crate::gui::widgets::Notices;

pub struct FileFlow {
    dialogs: Dialogs,
    picker: Option<PathPicker>,
    /// Blocks editing, because the edits would be lost.
    loading: Option<Task<Result<Document, Error>>>,
    /// Does not block editing.
    saving: Option<Task<Result<LandscapeFile, Error>>>,
    /// To be done once a save has succeeded.
    after_save: Vec<FileAction>,
    exports: ExportFlow,
    /// Watches the document's files, except while they are being saved.
    watcher: Option<Watcher>,
    quitting: bool,
}

impl FileFlow {
    pub fn new(dialogs: Dialogs) -> Self {
        Self {
            dialogs,
            picker: None,
            loading: None,
            saving: None,
            after_save: Vec::new(),
            exports: ExportFlow::default(),
            watcher: None,
            quitting: false,
        }
    }

    /// Whether a file dialog, a load or quitting blocks editing.
    pub fn is_modal(&self) -> bool {
        self.picker.is_some() || self.loading.is_some() || self.quitting
    }

    pub fn is_idle(&self) -> bool {
        self.loading.is_none() && self.saving.is_none() && self.exports.queue.is_idle()
    }

    pub fn may_close(&self) -> bool {
        self.quitting && self.is_idle()
    }

    pub fn export_progress(&self) -> Option<f32> {
        self.exports.queue.progress()
    }

    pub fn apply(&mut self, action: FileAction, app: &mut Workspace) {
        match action {
            FileAction::Leave(_) | FileAction::Save | FileAction::SaveAs(_)
                if self.saving.is_some() =>
            {
                self.after_save.push(action);
            }
            FileAction::Leave(destination) if app.document.is_modified() && !self.quitting => {
                self.picker = None;
                *app.dialog = Some(Dialog::Unsaved(destination));
            }
            FileAction::Leave(destination) | FileAction::DiscardAndLeave(destination) => {
                self.leave(destination, app);
            }
            FileAction::SaveAndLeave(destination) => {
                self.after_save.push(FileAction::Leave(destination));
                self.apply(FileAction::Save, app);
            }
            FileAction::Create {
                template,
                size,
                seed,
                scale,
            } => self.load(app, move || {
                Ok(Document::untitled(template.landscape(size, seed, scale)))
            }),
            FileAction::Open(path) => self.open(absolute(&path), app),
            FileAction::AskAboutHeightmap(paths) => {
                *app.dialog = Some(Dialog::Heightmap(HeightmapForm::new(paths).into()));
            }
            FileAction::AskAboutDrawing(path) => {
                *app.dialog = Some(Dialog::Drawing(DrawingForm::new(path).into()));
            }
            FileAction::OpenDrawing(choice) => self.load(app, move || {
                Ok(Document::of_drawing(
                    choice.path,
                    choice.import.landscape(&choice.drawing, &choice.picture),
                ))
            }),
            FileAction::Recover(copy) => self.load(app, move || Document::recovered(*copy)),
            FileAction::Reload(file) => {
                *app.notices = Notices::default();
                app.notices.warnings(file.warnings());
                app.notices.news = Some("Reloaded what another program changed".to_owned());
                app.document.reload(*file);
            }
            FileAction::OpenHeightmap(choice) => self.load(app, move || {
                let (landscape, warnings) = choice.open()?;
                Ok(Document::of_heightmap(
                    choice.source.paths[0].clone(),
                    landscape,
                    warnings,
                ))
            }),
            FileAction::OpenWithMap { landscape, map } => self.load(app, move || {
                LandscapeFile::open_with_map(&landscape, &map).map(Document::relocated)
            }),
            FileAction::Save => match app.document.conflict() {
                Some(changed) => *app.dialog = Some(Dialog::Conflict(changed.to_owned())),
                None => self.save(None, app),
            },
            FileAction::SaveAnyway => self.save(None, app),
            FileAction::SaveAs(path) => self.save(Some(path), app),
            FileAction::Pick(purpose) => self.pick(purpose, app),
            FileAction::Export(action) => self.exports.apply(action, app),
            FileAction::Abandon => self
                .after_save
                .retain(|waiting| !matches!(waiting, FileAction::Leave(_))),
        }
    }

    /// Reloads changes made by another program, once the user is idle and no dialog or save is active.
    pub fn watch(&mut self, app: &mut Workspace, is_user_idle: bool) {
        let is_busy = self.saving.is_some() || self.is_modal() || app.dialog.is_some();
        let Some(file) = app.document.file().filter(|_| is_user_idle && !is_busy) else {
            return;
        };
        let spawn = || Watcher::spawn(app.ctx, file);
        match self.watcher.get_or_insert_with(spawn).newest() {
            None => {}
            Some(Ok(file)) if file.landscape() == app.document.landscape() => {
                app.document.mark_saved(file);
            }
            // It was written again, with the same content.
            Some(Ok(new)) if new.landscape() == file.landscape() => app.document.restamp(new),
            Some(Ok(file)) if app.document.is_modified() => {
                *app.dialog = Some(Dialog::Reload(Some(file.into())));
            }
            Some(Ok(file)) => self.apply(FileAction::Reload(file.into()), app),
            Some(Err(error)) => app
                .notices
                .error(&format!("A change on disk was not taken in: {error}")),
        }
    }

    /// Handles finished background work. Returns a loaded document that is to replace the open one.
    pub fn poll(&mut self, app: &mut Workspace) -> Option<Document> {
        if let Some(outcome) = self.saving.as_ref().and_then(Task::poll) {
            self.saving = None;
            match outcome.and_then(|saved| saved.map_err(|error| error.to_string())) {
                Ok(file) => self.saved(file, app),
                Err(reason) => {
                    self.after_save.clear();
                    app.notices.news = None;
                    app.notices.error(&format!(
                        "Saving failed, and your work is still open: {reason}"
                    ));
                }
            }
        }
        // A failed export cancels quitting, so that the user can read the error.
        self.quitting &= !self.exports.poll(app);
        // Keep the current document until its save has finished.
        let loading = self.loading.as_ref().filter(|_| self.saving.is_none())?;
        let outcome = loading.poll()?;
        self.loading = None;
        match outcome {
            Ok(Ok(document)) => {
                *app.notices = Notices::default();
                self.exports.forget_document();
                self.watcher = None;
                app.notices.warnings(document.warnings());
                if let Some(path) = document.origin() {
                    app.settings.remember(path);
                }
                // An imported heightmap has a blank terrain map, so show the land and 3D views.
                if document.file().is_none()
                    && document.landscape().description.first_image().is_some()
                    && !app.settings.panes.scene
                {
                    app.settings.panes = Panes {
                        map: false,
                        land: true,
                        scene: true,
                    };
                }
                return Some(document);
            }
            Ok(Err(Error::MissingMap { landscape, map })) => {
                *app.dialog = Some(Dialog::MissingMap { landscape, map });
            }
            Ok(Err(error)) => app.notices.error(&error),
            Err(reason) => app.notices.error(&reason),
        }
        None
    }

    /// Shows the path picker, or what is being waited for.
    pub fn show(&mut self, app: &mut Workspace, actions: &mut Vec<Action>) {
        if let Some(picker) = &mut self.picker {
            let purpose = picker.purpose.clone();
            match picker.show(app.ctx) {
                Answer::Pending => return,
                Answer::Cancelled => actions.push(FileAction::Abandon.into()),
                Answer::Given(picked) => actions.extend(use_picked(purpose, picked, app)),
            }
            self.picker = None;
        } else if self.loading.is_some() {
            if let Answer::Cancelled = dialogs::waiting::<()>(app.ctx, "Opening…", "Cancel") {
                self.loading = None;
            }
        } else if self.quitting && !self.is_idle() {
            let message = "Finishing some files before closing…";
            if let Answer::Cancelled =
                dialogs::waiting::<()>(app.ctx, message, "Close without them")
            {
                actions.push(ExportAction::CancelAll.into());
            }
        }
    }

    fn open(&mut self, path: PathBuf, app: &mut Workspace) {
        match FileKind::of(&path) {
            FileKind::Landscape => {
                self.load(app, move || LandscapeFile::open(path).map(Document::opened));
            }
            FileKind::Picture => {
                *app.dialog = Some(Dialog::Drawing(DrawingForm::unless_heights(path).into()));
            }
            FileKind::Heightmap => self.apply(FileAction::AskAboutHeightmap(vec![path]), app),
        }
    }

    fn leave(&mut self, destination: Destination, app: &mut Workspace) {
        match destination {
            Destination::New => *app.dialog = Some(Dialog::New(NewForm::default())),
            Destination::Browse => self.pick(Purpose::Open, app),
            Destination::File(path) => self.apply(FileAction::Open(path), app),
            Destination::Tiles(paths) => self.apply(FileAction::AskAboutHeightmap(paths), app),
            Destination::Quit => {
                (self.picker, self.loading, *app.dialog) = (None, None, None);
                self.quitting = true;
            }
        }
    }

    fn load(
        &mut self,
        app: &Workspace,
        load: impl FnOnce() -> Result<Document, Error> + Send + 'static,
    ) {
        self.loading = Some(Task::spawn(app.ctx, load));
    }

    fn pick(&mut self, purpose: Purpose, app: &Workspace) {
        let beside = if let Purpose::Map(landscape) = &purpose {
            Some(landscape.as_path())
        } else {
            app.document.origin()
        };
        let folder = beside.map_or_else(
            || path_picker::default_folder(&app.settings.recent),
            |path| files::folder_of(path).to_owned(),
        );
        let suffix = match purpose {
            Purpose::Picture(_) => "_view",
            Purpose::LandPicture(_) => "_picture",
            _ => "",
        };
        let name = purpose
            .saved_extension()
            .map(|extension| format!("{}{suffix}.{extension}", app.document.stem()));
        let start = (folder, name.unwrap_or_default());
        self.picker = Some(PathPicker::new(app.ctx, self.dialogs, purpose, start));
    }

    fn save(&mut self, path: Option<PathBuf>, app: &mut Workspace) {
        let landscape = app.document.landscape().clone();
        self.watcher = None;
        self.saving = Some(match (path, app.document.file().cloned()) {
            (Some(path), _) => {
                let picture = app.document.picture().map(Path::to_owned);
                Task::spawn(app.ctx, move || {
                    LandscapeFile::save_as_sparing(&path, &landscape, picture.as_deref())
                })
            }
            (None, Some(file)) => Task::spawn(app.ctx, move || file.save(&landscape)),
            (None, None) => return self.pick(Purpose::SaveAs, app),
        });
        app.notices.news = Some("Saving…".to_owned());
    }

    fn saved(&mut self, file: LandscapeFile, app: &mut Workspace) {
        // Notices about the previous files no longer apply.
        *app.notices = Notices::default();
        app.notices.warnings(file.warnings());
        app.notices.news = Some(format!("Saved {}", files::name_of(file.path())));
        app.settings.remember(file.path());
        if app.settings.save_results {
            self.exports.queue.push(Job::after_save(&file));
        }
        app.document.mark_saved(file);
        for action in std::mem::take(&mut self.after_save) {
            self.apply(action, app);
        }
    }
}

fn use_picked(purpose: Purpose, picked: Picked, app: &mut Workspace) -> Option<Action> {
    let (mut path, mut may_replace) = (picked.path, picked.may_replace);
    if let Some(wanted) = purpose.saved_extension()
        && !path
            .extension()
            .is_some_and(|found| found.eq_ignore_ascii_case(wanted))
    {
        path.add_extension(wanted);
        may_replace = false;
    }
    let mut written = vec![path.clone()];
    let write = match purpose {
        Purpose::Tracing => return Some(Action::Trace(path)),
        Purpose::Art(slot) => return Some(Action::Link(slot, path)),
        Purpose::Open => return Some(FileAction::Open(path).into()),
        Purpose::Map(landscape) => {
            let map = path;
            return Some(FileAction::OpenWithMap { landscape, map }.into());
        }
        Purpose::Terrains => {
            match LibraryForm::of_file(&path) {
                Ok(form) => *app.dialog = Some(Dialog::Library(form.into())),
                Err(error) => {
                    *app.dialog = None;
                    app.notices.error(&error);
                }
            }
            return None;
        }
        Purpose::ExportFolder => {
            if let Some(Dialog::Export(form)) = app.dialog {
                form.set_folder(&path);
            }
            return None;
        }
        Purpose::SaveAs => FileAction::SaveAs(path).into(),
        Purpose::Palette => ExportAction::Palette(path).into(),
        Purpose::Picture(size) => Action::Capture(size, path),
        Purpose::LandPicture(choice) => ExportAction::LandPicture(choice, path).into(),
        Purpose::Mesh(choice) => {
            written = choice.export(path.clone(), Vec::new()).paths();
            ExportAction::Mesh(choice, path).into()
        }
    };
    // The system's dialog confirms overwriting only the first file.
    let mut unconfirmed = written.into_iter().skip(usize::from(may_replace));
    let Some(existing) = unconfirmed.find(|path| path.exists()) else {
        return Some(write);
    };
    *app.dialog = Some(Dialog::Replace(existing, Some(write)));
    None
}

/// So that the list of recent files works from any folder.
fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}
