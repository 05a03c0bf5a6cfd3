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
    /// What the mesh dialog starts with.
    last_mesh: Option<MeshChoice>,
    /// That mesh's path, if "export again" should repeat it and not the landscape's stored exports.
    mesh_target: Option<PathBuf>,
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
                *app.dialog = Some(Dialog::Mesh(self.last_mesh.unwrap_or_else(default)));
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
                (self.mesh_target, app.notices.news, app.settings.engine) =
                    (None, None, preset.to_string());
            }
            ExportAction::Forget(preset) => {
                let mut stored = app.document.landscape().description.exports.clone();
                stored.retain(|settings| !settings.is_for(preset));
                app.document.editor.store_exports(stored);
            }
            ExportAction::Mesh(choice, target) => {
                let job = Job::of_mesh(choice, target.clone(), app.document);
                self.queue.push(job);
                (self.last_mesh, self.mesh_target) = (Some(choice), Some(target));
                app.notices.news = None;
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
        if let Some((choice, target)) = self.last_mesh.zip(self.mesh_target.clone()) {
            return self.apply(ExportAction::Mesh(choice, target), app);
        } else if stored.is_empty() {
            return self.apply(ExportAction::ChooseFiles, app);
        }
        let mut folders = Vec::new();
        for mut settings in stored {
            settings.preset.get_or_insert_default();
            let mut job = job(settings, app);
            folders.push(files::name_of(files::folder_of(&job.target)));
            if folders.len() > 1 {
                job.news = format!("Exported to {}", folders.join(", "));
            }
            self.queue.push(job);
        }
        app.notices.news = None;
    }

    /// Reports a finished job to the user. Returns whether it failed.
    pub fn poll(&mut self, app: &mut Workspace) -> bool {
        let Some((job, outcome)) = self.queue.poll(app.ctx) else {
            return false;
        };
        let has_failed = outcome.is_err();
        Self::exported(job, outcome, app);
        has_failed
    }

    pub fn forget_document(&mut self) {
        (self.last_mesh, self.mesh_target) = (None, None);
        self.queue.forget_stored();
    }

    fn exported(job: Job, outcome: Result<Vec<Warning>, String>, app: &mut Workspace) {
        if let Some(before) = job.stored_before.filter(|_| outcome.is_err()) {
            app.document.editor.store_exports(before);
        }
        match outcome {
            Ok(warnings) => {
                app.notices.warnings(&warnings);
                app.notices.news = Some(job.news);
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
