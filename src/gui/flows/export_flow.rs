//! What the editor writes besides the landscape itself, and what "export again" repeats.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::exports::{Exports, Job};
use super::path_picker;
use super::workspace::Workspace;
use crate::gui::commands::{ExportAction, MeshChoice};
use crate::gui::dialogs::{Dialog, ExportForm};
use crate::model::Description;

#[derive(Default)]
pub struct ExportFlow {
    pub queue: Exports,
    /// What the mesh dialog starts with.
    last_mesh: Option<MeshChoice>,
    /// That mesh's path, if "export again" should repeat it and not the landscape's stored export.
    mesh_target: Option<PathBuf>,
    /// The description before the running export stored its settings, to restore them on failure.
    before_export: Option<Arc<Description>>,
}

impl ExportFlow {
    pub fn apply(&mut self, action: ExportAction, app: &mut Workspace) {
        match action {
            ExportAction::ChooseFiles => {
                let form = ExportForm::new(app.document, xml_path(app));
                *app.dialog = Some(Dialog::Export(form.into()));
            }
            ExportAction::ChooseMesh => {
                let default = || MeshChoice::new(app.document.landscape());
                *app.dialog = Some(Dialog::Mesh(self.last_mesh.unwrap_or_else(default)));
            }
            ExportAction::Files(mut settings) => {
                settings.preset.get_or_insert_default();
                self.before_export = Some(app.document.landscape().description.clone());
                app.document.editor.store_export(Some(*settings.clone()));
                let export = app.document.export(*settings, &xml_path(app));
                self.queue.push(Job::of_files(export));
                (self.mesh_target, app.notices.news) = (None, None);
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
            ExportAction::Again => {
                let stored = &app.document.landscape().description.export;
                let action = match (self.last_mesh.zip(self.mesh_target.clone()), stored) {
                    (Some((choice, target)), _) => ExportAction::Mesh(choice, target),
                    (None, Some(settings)) => ExportAction::Files(settings.clone().into()),
                    (None, None) => ExportAction::ChooseFiles,
                };
                self.apply(action, app);
            }
            ExportAction::CancelAll => {
                self.queue.cancel(|_| true);
                app.notices.news = Some("Stopped. The earlier files are as they were.".to_owned());
            }
        }
    }

    /// Reports a finished job to the user. Returns whether it failed.
    pub fn poll(&mut self, app: &mut Workspace) -> bool {
        let Some((job, outcome)) = self.queue.poll(app.ctx) else {
            return false;
        };
        let has_failed = outcome.is_err();
        self.exported(&job, outcome, app);
        has_failed
    }

    pub fn forget_document(&mut self) {
        (self.last_mesh, self.mesh_target, self.before_export) = (None, None, None);
    }

    fn exported(&mut self, job: &Job, outcome: Result<(), String>, app: &mut Workspace) {
        let before = self.before_export.take_if(|_| job.is_stored);
        if let Some(before) = before.filter(|_| outcome.is_err()) {
            app.document.editor.store_export(before.export.clone());
        }
        match outcome {
            Ok(()) => app.notices.news = Some(job.news.clone()),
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

/// Where the landscape is, or is likely to be saved.
fn xml_path(app: &Workspace) -> PathBuf {
    let untitled = || path_picker::default_folder(&app.settings.recent).join(app.document.stem());
    app.document.origin().map_or_else(untitled, Path::to_owned)
}
