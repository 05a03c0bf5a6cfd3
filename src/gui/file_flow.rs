//! New, open, save, export and quit: the questions they ask, and the work they wait for.

use std::path::{Path, PathBuf};

use super::action::{Action, Destination, FileAction};
use super::dialogs::{self, Answer, Dialog, ExportChoice, ExportForm, LibraryForm, NewForm};
use super::document::Document;
use super::exports::{Exports, Job};
use super::notices::Notices;
use super::path_picker::{self, Dialogs, PathPicker, Picked, Purpose};
use super::settings::Settings;
use super::task::Task;
use crate::files::{self, Error, Export, LandscapeFile};

pub struct FileFlow {
    dialogs: Dialogs,
    picker: Option<PathPicker>,
    /// Nothing can be edited meanwhile, because it would be lost.
    loading: Option<Task<Result<Document, Error>>>,
    /// Editing goes on meanwhile.
    saving: Option<Task<Result<LandscapeFile, Error>>>,
    /// To be done once a save has succeeded.
    after_save: Vec<FileAction>,
    exports: Exports,
    last_export: Option<ExportChoice>,
    quitting: bool,
}

/// The parts of the app that file work touches.
pub struct Workspace<'a> {
    pub ctx: &'a egui::Context,
    pub document: &'a mut Document,
    pub dialog: &'a mut Option<Dialog>,
    pub notices: &'a mut Notices,
    pub settings: &'a mut Settings,
}

impl FileFlow {
    pub fn new(dialogs: Dialogs) -> Self {
        Self {
            dialogs,
            picker: None,
            loading: None,
            saving: None,
            after_save: Vec::new(),
            exports: Exports::default(),
            last_export: None,
            quitting: false,
        }
    }

    /// Whether it has something up that keeps the user from editing.
    pub fn is_modal(&self) -> bool {
        self.picker.is_some() || self.loading.is_some() || self.quitting
    }

    pub fn is_idle(&self) -> bool {
        self.loading.is_none() && self.saving.is_none() && self.exports.is_idle()
    }

    pub fn may_close(&self) -> bool {
        self.quitting && self.is_idle()
    }

    pub fn export_progress(&self) -> Option<f32> {
        self.exports.progress()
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
            FileAction::ChooseExport => {
                let choice = self
                    .last_export
                    .clone()
                    .unwrap_or_else(|| first_export(app));
                *app.dialog = Some(Dialog::Export(ExportForm::new(choice)));
            }
            FileAction::Export(choice) => {
                self.exports.push(Job {
                    export: choice.export(app.document),
                    follows_save: false,
                });
                self.last_export = Some(choice);
                app.notices.news = None;
            }
            FileAction::ExportAgain => {
                let again = self.last_export.clone().map(FileAction::Export);
                self.apply(again.unwrap_or(FileAction::ChooseExport), app);
            }
            FileAction::CancelExports => self.exports.cancel(|_| true),
            FileAction::Abandon => self
                .after_save
                .retain(|waiting| !matches!(waiting, FileAction::Leave(_))),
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
        if let Some((job, outcome)) = self.exports.poll(app.ctx) {
            self.exported(&job, outcome, app);
        }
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
                self.last_export = None;
                if let Some(file) = document.file() {
                    app.notices.warnings(file.warnings());
                    app.settings.remember(file.path());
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
                Answer::Given(picked) => {
                    actions.extend(use_picked(purpose, picked, app).map(Action::from));
                }
            }
            self.picker = None;
        } else if self.loading.is_some() {
            if let Answer::Cancelled = dialogs::waiting::<()>(app.ctx, "Opening…", "Cancel") {
                self.loading = None;
            }
        } else if self.quitting && !self.is_idle() {
            let message = "Finishing the heights and the texture before closing…";
            if let Answer::Cancelled =
                dialogs::waiting::<()>(app.ctx, message, "Close without them")
            {
                actions.push(FileAction::CancelExports.into());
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
            _ => app.document.path(),
        };
        let folder = beside.map_or_else(
            || path_picker::default_folder(&app.settings.recent),
            |path| files::folder_of(path).to_owned(),
        );
        let name = matches!(purpose, Purpose::SaveAs).then(|| app.document.stem() + ".xml");
        self.picker = Some(PathPicker::new(
            app.ctx,
            self.dialogs,
            purpose,
            (folder, name.unwrap_or_default()),
        ));
    }

    fn save(&mut self, path: Option<PathBuf>, app: &mut Workspace) {
        let landscape = app.document.landscape().clone();
        self.saving = Some(match (path, app.document.file().cloned()) {
            (Some(path), _) => {
                Task::spawn(app.ctx, move || LandscapeFile::save_as(&path, &landscape))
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
            self.exports.push(Job {
                export: Export::new(&file),
                follows_save: true,
            });
        }
        app.document.mark_saved(file);
        for action in std::mem::take(&mut self.after_save) {
            self.apply(action, app);
        }
    }

    fn exported(&mut self, job: &Job, outcome: Result<(), String>, app: &mut Workspace) {
        let [heights, texture, _] = job.export.paths();
        let names = format!(
            "{} and {}",
            files::name_of(&heights),
            files::name_of(&texture)
        );
        match outcome {
            Ok(()) if job.follows_save => app.notices.news = Some(format!("Saved, with {names}")),
            Ok(()) => app.notices.news = Some(format!("Exported {names}")),
            Err(reason) => {
                // The window stays, or nobody would read this.
                self.quitting = false;
                let what = if job.follows_save {
                    "The landscape is saved, but its heights and texture are not"
                } else {
                    "The export failed"
                };
                app.notices.error(&format!("{what}: {reason}"));
            }
        }
    }
}

fn use_picked(purpose: Purpose, picked: Picked, app: &mut Workspace) -> Option<FileAction> {
    let Picked {
        mut path,
        mut may_replace,
    } = picked;
    match purpose {
        Purpose::Open => Some(FileAction::Open(path)),
        Purpose::Map(landscape) => Some(FileAction::OpenWithMap {
            landscape,
            map: path,
        }),
        Purpose::Terrains => {
            match LibraryForm::of_file(&path) {
                Ok(form) => *app.dialog = Some(Dialog::Library(form)),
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
        Purpose::SaveAs => {
            if !path
                .extension()
                .is_some_and(|extension| extension.eq_ignore_ascii_case("xml"))
            {
                path.add_extension("xml");
                may_replace = false;
            }
            if path.exists() && !may_replace {
                *app.dialog = Some(Dialog::Replace(path));
                return None;
            }
            Some(FileAction::SaveAs(path))
        }
    }
}

fn first_export(app: &Workspace) -> ExportChoice {
    let untitled = || path_picker::default_folder(&app.settings.recent).join(app.document.stem());
    let path = app.document.path().map_or_else(untitled, Path::to_owned);
    ExportChoice::new(Export::usual_folder(&path), app.document.landscape().size())
}

/// So that the list of recent files works from any folder.
fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}
