//! What the editor writes besides the landscape itself, and what "export again" repeats.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::exports::{Exports, Job};
use super::path_picker;
use super::workspace::Workspace;
use crate::gui::commands::action::ExportAction;
use crate::gui::commands::mesh_choice::MeshChoice;
use crate::gui::dialogs::{Dialog, ExportForm};
use crate::model::Description;

#[derive(Default)]
pub struct ExportFlow {
    pub queue: Exports,
    /// What the mesh dialog starts with.
    last_mesh: Option<MeshChoice>,
    /// Where that mesh went, if it is what "export again" repeats, and not the landscape's own export.
    mesh_target: Option<PathBuf>,
    /// The description before the running export stored its settings, which go again if it fails.
    before_export: Option<Arc<Description>>,
}

impl ExportFlow {
    pub fn apply(&mut self, action: ExportAction, app: &mut Workspace) {
        match action {
            ExportAction::ChooseFiles => {
                *app.dialog = Some(Dialog::Export(
                    ExportForm::new(app.document, xml_path(app)).into(),
                ));
            }
            ExportAction::ChooseMesh => {
                *app.dialog =
                    Some(Dialog::Mesh(self.last_mesh.unwrap_or_else(|| {
                        MeshChoice::new(app.document.landscape())
                    })));
            }
            ExportAction::Files(mut settings) => {
                settings.preset.get_or_insert_default();
                self.before_export = Some(app.document.landscape().description.clone());
                app.document.editor.store_export(Some(*settings.clone()));
                self.queue.push(Job::of_files(
                    app.document.export(*settings, &xml_path(app)),
                ));
                (self.mesh_target, app.notices.news) = (None, None);
            }
            ExportAction::Mesh(choice, target) => {
                self.queue
                    .push(Job::of_mesh(choice, target.clone(), app.document));
                (self.last_mesh, self.mesh_target, app.notices.news) =
                    (Some(choice), Some(target), None);
            }
            ExportAction::Picture(picture, path) => {
                self.queue
                    .push(Job::of_picture(picture, path, app.document));
            }
            ExportAction::Palette(path) => self.queue.push(Job::of_palette(path, app.document)),
            ExportAction::Again => {
                let mesh = self
                    .last_mesh
                    .zip(self.mesh_target.clone())
                    .map(|(choice, target)| ExportAction::Mesh(choice, target));
                let stored = || {
                    Some(ExportAction::Files(
                        app.document.landscape().description.export.clone()?.into(),
                    ))
                };
                self.apply(
                    mesh.or_else(stored).unwrap_or(ExportAction::ChooseFiles),
                    app,
                );
            }
            ExportAction::CancelAll => {
                self.queue.cancel(|_| true);
                app.notices.news = Some("Stopped. The earlier files are as they were.".to_owned());
            }
        }
    }

    /// Takes in a job that has ended. Returns whether one failed.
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
        if let Some(before) = self
            .before_export
            .take_if(|_| job.is_stored)
            .filter(|_| outcome.is_err())
        {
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
