//! New, open, save, export and quit: the questions they ask, and the work they wait for.

use std::path::{Path, PathBuf};

use super::export_flow::ExportFlow;
use super::exports::Job;
use super::path_picker::{self, Dialogs, PathPicker, Picked};
use super::watcher::Watcher;
use super::workspace::Workspace;
use crate::files::{self, Error, LandscapeFile, PICTURE_EXTENSIONS};
use crate::gui::commands::action::{Action, Destination, ExportAction, FileAction};
use crate::gui::commands::purpose::Purpose;
use crate::gui::dialogs::{self, Answer, Dialog, DrawingForm, HeightmapForm, LibraryForm, NewForm};
use crate::gui::state::document::Document;
use crate::gui::state::panes::Panes;
use crate::gui::task::Task;
use crate::gui::widgets::notices::Notices;

pub struct FileFlow {
    dialogs: Dialogs,
    picker: Option<PathPicker>,
    /// Nothing can be edited meanwhile, because it would be lost.
    loading: Option<Task<Result<Document, Error>>>,
    /// Editing goes on meanwhile.
    saving: Option<Task<Result<LandscapeFile, Error>>>,
    /// To be done once a save has succeeded.
    after_save: Vec<FileAction>,
    exports: ExportFlow,
    /// Of the document's files, except while they are being saved.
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

    /// Whether it has something up that keeps the user from editing.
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
            } => {
                self.load(app, move || {
                    Ok(Document::untitled(template.landscape(size, seed, scale)))
                });
            }
            FileAction::Open(path) if files::ends_in(&path, PICTURE_EXTENSIONS) => {
                *app.dialog = Some(Dialog::Drawing(
                    DrawingForm::unless_heights(absolute(&path)).into(),
                ));
            }
            FileAction::Open(path) if !files::is_landscape(&path) => {
                self.apply(FileAction::AskAboutHeightmap(absolute(&path)), app);
            }
            FileAction::AskAboutHeightmap(path) => {
                *app.dialog = Some(Dialog::Heightmap(HeightmapForm::new(path).into()));
            }
            FileAction::AskAboutDrawing(path) => {
                *app.dialog = Some(Dialog::Drawing(DrawingForm::new(path).into()));
            }
            FileAction::OpenDrawing(path, landscape) => {
                self.load(app, move || Ok(Document::of_drawing(path, landscape)));
            }
            FileAction::Recover(copy) => self.load(app, move || Document::recovered(*copy)),
            FileAction::Reload(file) => {
                *app.notices = Notices::default();
                app.notices.warnings(file.warnings());
                app.notices.news = Some("Reloaded what another program changed".to_owned());
                app.document.reload(*file);
            }
            FileAction::OpenHeightmap(choice) => self.load(app, move || {
                let (landscape, warnings) = choice.open()?;
                Ok(Document::of_heightmap(choice.path, landscape, warnings))
            }),
            FileAction::Open(path) => {
                self.load(app, move || {
                    LandscapeFile::open(absolute(&path)).map(Document::opened)
                });
            }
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

    /// Takes in what another program has written, once the user `is_at_ease` and nothing else is going on.
    pub fn watch(&mut self, app: &mut Workspace, is_at_ease: bool) {
        let Some(file) = app.document.file().filter(|_| {
            is_at_ease && self.saving.is_none() && !self.is_modal() && app.dialog.is_none()
        }) else {
            return;
        };
        match self
            .watcher
            .get_or_insert_with(|| Watcher::spawn(app.ctx, file))
            .newest()
        {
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

    /// Takes in the work that has ended. Returns a document that is to replace the open one.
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
        // After a failure the window stays, or nobody would read why.
        self.quitting &= !self.exports.poll(app);
        // A save belongs to the document that it began on, so that one stays until it ends.
        let outcome = self
            .loading
            .as_ref()
            .filter(|_| self.saving.is_none())?
            .poll()?;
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
                // Its map is blank, so there is nothing to see there yet.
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
                Answer::Given(picked) => match purpose {
                    Purpose::Tracing => actions.push(Action::Trace(picked.path)),
                    Purpose::Open
                    | Purpose::SaveAs
                    | Purpose::ExportFolder
                    | Purpose::Terrains
                    | Purpose::Map(_)
                    | Purpose::Palette
                    | Purpose::Mesh(_)
                    | Purpose::Picture(_) => {
                        actions.extend(use_picked(purpose, picked, app).map(Action::from));
                    }
                },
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

    fn leave(&mut self, destination: Destination, app: &mut Workspace) {
        match destination {
            Destination::New => *app.dialog = Some(Dialog::New(NewForm::default())),
            Destination::Browse => self.pick(Purpose::Open, app),
            Destination::File(path) => self.apply(FileAction::Open(path), app),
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
        let beside = match &purpose {
            Purpose::Map(landscape) => Some(landscape.as_path()),
            Purpose::Open
            | Purpose::SaveAs
            | Purpose::ExportFolder
            | Purpose::Terrains
            | Purpose::Tracing
            | Purpose::Palette
            | Purpose::Mesh(_)
            | Purpose::Picture(_) => app.document.origin(),
        };
        let folder = beside.map_or_else(
            || path_picker::default_folder(&app.settings.recent),
            |path| files::folder_of(path).to_owned(),
        );
        let suffix = if matches!(purpose, Purpose::Picture(_)) {
            "_view"
        } else {
            ""
        };
        let name = purpose
            .saved_extension()
            .map(|extension| format!("{}{suffix}.{extension}", app.document.stem()));
        self.picker = Some(PathPicker::new(
            app.ctx,
            self.dialogs,
            purpose,
            (folder, name.unwrap_or_default()),
        ));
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
        // What was said about the files as they were no longer holds.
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

fn use_picked(purpose: Purpose, picked: Picked, app: &mut Workspace) -> Option<FileAction> {
    let Picked {
        mut path,
        mut may_replace,
    } = picked;
    if let Some(wanted) = purpose.saved_extension()
        && !path
            .extension()
            .is_some_and(|found| found.eq_ignore_ascii_case(wanted))
    {
        path.add_extension(wanted);
        may_replace = false;
    }
    let mut unless_replacing = |written: &[PathBuf], action| {
        // The system's dialog has asked about the first only.
        let Some(existing) = written
            .iter()
            .skip(usize::from(may_replace))
            .find(|path| path.exists())
        else {
            return Some(action);
        };
        *app.dialog = Some(Dialog::Replace(existing.clone(), Some(action)));
        None
    };
    match purpose {
        Purpose::Tracing => None,
        Purpose::Palette => unless_replacing(
            std::slice::from_ref(&path),
            FileAction::Export(ExportAction::Palette(path.clone())),
        ),
        Purpose::Open => Some(FileAction::Open(path)),
        Purpose::Map(landscape) => Some(FileAction::OpenWithMap {
            landscape,
            map: path,
        }),
        Purpose::Terrains => {
            match LibraryForm::of_file(&path) {
                Ok(form) => *app.dialog = Some(Dialog::Library(form.into())),
                Err(error) => {
                    *app.dialog = None;
                    app.notices.error(&error);
                }
            }
            None
        }
        Purpose::ExportFolder => {
            if let Some(Dialog::Export(form)) = app.dialog {
                form.set_folder(&path);
            }
            None
        }
        Purpose::SaveAs => unless_replacing(
            std::slice::from_ref(&path),
            FileAction::SaveAs(path.clone()),
        ),
        Purpose::Picture(picture) => unless_replacing(
            std::slice::from_ref(&path),
            FileAction::Export(ExportAction::Picture(picture, path.clone())),
        ),
        Purpose::Mesh(choice) => unless_replacing(
            &choice.export(path.clone(), Vec::new()).paths(),
            FileAction::Export(ExportAction::Mesh(choice, path)),
        ),
    }
}

/// So that the list of recent files works from any folder.
fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}
