//! What the editor writes besides the landscape itself, and what "export again" repeats.

use std::path::{Path, PathBuf};

use super::exports::{Exports, Job};
use super::path_picker;
use super::workspace::Workspace;
use crate::files::{self, Export, Warning};
use crate::gui::commands::{ExportAction, MeshChoice};
use crate::gui::dialogs::{Dialog, ExportForm};
use crate::model::ExportSettings;

#[derive(Default)]
pub struct ExportFlow {
    pub queue: Exports,
    /// What the mesh dialog starts with, and what "export again" repeats besides the landscape's stored exports.
    last_mesh: Option<(MeshChoice, PathBuf)>,
    repeated: Vec<Repeated>,
}

/// One of the jobs of the last "export again".
struct Repeated {
    target: PathBuf,
    name: String,
    is_written: bool,
}

impl ExportFlow {
    pub fn apply(&mut self, action: ExportAction, app: &mut Workspace) {
        match action {
            ExportAction::ChooseFiles => {
                let form = ExportForm::new(app.document, xml_path(app), &app.settings.engine);
                *app.dialog = Some(Dialog::Export(form.into()));
            }
            ExportAction::ChooseMesh => {
                let default = || MeshChoice::new(app.document.landscape());
                let last = self.last_mesh.as_ref().map(|(choice, _)| *choice);
                *app.dialog = Some(Dialog::Mesh(last.unwrap_or_else(default)));
            }
            ExportAction::Files(mut settings) => {
                let preset = *settings.preset.get_or_insert_default();
                let before = app.document.landscape().description.exports.clone();
                let folder =
                    |settings: &ExportSettings| Export::folder_for(settings, &xml_path(app));
                let mut stored = before.clone();
                // It replaces another engine's export in the same folder.
                stored.retain(|old| old.is_for(preset) || folder(old) != folder(&settings));
                match stored.iter_mut().find(|old| old.is_for(preset)) {
                    Some(old) => old.clone_from(&settings),
                    None => stored.push(*settings.clone()),
                }
                app.document.editor.store_exports(stored);
                let mut job = job(*settings, app);
                job.stored_before = Some(before);
                self.queue.push(job);
                self.repeated.clear();
                (app.notices.news, app.settings.engine) = (None, preset.to_string());
            }
            ExportAction::Forget(preset) => {
                let mut stored = app.document.landscape().description.exports.clone();
                stored.retain(|settings| !settings.is_for(preset));
                app.document.editor.store_exports(stored);
            }
            ExportAction::Mesh(choice, target) => {
                let job = Job::of_mesh(choice, target.clone(), app.document);
                self.queue.push(job);
                self.repeated.clear();
                (self.last_mesh, app.notices.news) = (Some((choice, target)), None);
            }
            ExportAction::Picture(picture, path) => {
                self.queue
                    .push(Job::of_picture(picture, path, app.document));
            }
            ExportAction::LandPicture(choice, path) => {
                self.queue
                    .push(Job::of_land_picture(choice, path, app.document));
            }
            ExportAction::Palette(path) => self.queue.push(Job::of_palette(path, app.document)),
            ExportAction::Again => self.repeat(app),
            ExportAction::CancelAll => {
                self.queue.cancel(|_| true);
                app.notices.news = Some("Stopped. The earlier files are as they were.".to_owned());
            }
        }
    }

    fn repeat(&mut self, app: &mut Workspace) {
        let stored = app.document.landscape().description.exports.clone();
        if stored.is_empty() && self.last_mesh.is_none() {
            return self.apply(ExportAction::ChooseFiles, app);
        }
        let for_engine = |mut settings: ExportSettings| {
            settings.preset.get_or_insert_default();
            let job = job(settings, app);
            (files::name_of(files::folder_of(&job.target)), job)
        };
        let mesh = self.last_mesh.clone().map(|(choice, target)| {
            (
                files::name_of(&target),
                Job::of_mesh(choice, target, app.document),
            )
        });
        self.repeated.clear();
        for (name, job) in stored.into_iter().map(for_engine).chain(mesh) {
            self.repeated.push(Repeated {
                target: job.target.clone(),
                name,
                is_written: false,
            });
            self.queue.push(job);
        }
        app.notices.news = None;
    }

    /// Names all that "export again" has written so far, if `job` is one of several that it started.
    fn news_of(&mut self, job: Job) -> String {
        let is_one_of_several = self.repeated.len() > 1 && !job.follows_save;
        let own = self
            .repeated
            .iter_mut()
            .find(|own| own.target == job.target);
        let Some(own) = own.filter(|_| is_one_of_several) else {
            return job.news;
        };
        own.is_written = true;
        let written = self.repeated.iter().filter(|own| own.is_written);
        let names: Vec<_> = written.map(|own| own.name.as_str()).collect();
        format!("Exported to {}", names.join(", "))
    }

    /// Reports a finished job to the user. Returns whether it failed.
    pub fn poll(&mut self, app: &mut Workspace) -> bool {
        let Some((job, outcome)) = self.queue.poll(app.ctx) else {
            return false;
        };
        let has_failed = outcome.is_err();
        self.exported(job, outcome, app);
        has_failed
    }

    pub fn forget_document(&mut self) {
        self.last_mesh = None;
        self.queue.forget_stored();
    }

    fn exported(
        &mut self,
        mut job: Job,
        outcome: Result<Vec<Warning>, String>,
        app: &mut Workspace,
    ) {
        if let Some(before) = job.stored_before.take().filter(|_| outcome.is_err()) {
            app.document.editor.store_exports(before);
        }
        match outcome {
            Ok(warnings) => {
                app.notices.warnings(&warnings);
                app.notices.news = Some(self.news_of(job));
            }
            Err(reason) => {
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

fn job(settings: ExportSettings, app: &Workspace) -> Job {
    Job::of_files(app.document.export(settings, &xml_path(app)))
}

/// Where the landscape is, or is likely to be saved.
fn xml_path(app: &Workspace) -> PathBuf {
    let untitled = || path_picker::default_folder(&app.settings.recent).join(app.document.stem());
    app.document.origin().map_or_else(untitled, Path::to_owned)
}
