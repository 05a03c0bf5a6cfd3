//! What an export would write, or why it cannot.

use std::path::{Path, PathBuf};

use egui::{Label, RichText, Ui};

use crate::files::{self, ExportPlan};
use crate::gui::state::Document;
use crate::gui::theme;
use crate::gui::widgets::{self, notices};
use crate::model::ExportSettings;

pub struct Preview {
    pub settings: ExportSettings,
    pub plan: Result<ExportPlan, String>,
    folder: PathBuf,
    /// The first `MOST_LISTED` file names, of `count` in all.
    names: Vec<String>,
    count: usize,
    warning: Option<String>,
}

impl Preview {
    const MOST_LISTED: usize = 200;

    pub fn new(document: &Document, settings: ExportSettings, xml: &Path) -> Self {
        let export = document.export(settings.clone(), xml);
        let plan = export.plan();
        let plan = plan.map_err(|error| notices::capitalised(error.cause_text()));
        let folder = export.target_folder().to_owned();
        let (mut names, removed) = match &plan {
            Ok(plan) => (
                plan.names(plan.heights.all_tiles()),
                export.would_remove(plan),
            ),
            Err(_) => Default::default(),
        };
        let count = names.len();
        names.truncate(Self::MOST_LISTED);
        let existing = names.iter().filter(|name| folder.join(name).exists());
        let warning = match existing.count() {
            _ if document.path().is_some() && files::folder_of(xml) == folder => Some(
                "Save writes files of some of these names here too, and would replace them."
                    .to_owned(),
            ),
            0 => None,
            _ if count > names.len() => Some("It replaces files that are there now.".to_owned()),
            replaced => Some(format!("It replaces {replaced} of these files.")),
        };

        let removal = removed.split_first().map(|(first, others)| {
            let more = match others.len() {
                0 => String::new(),
                count => format!(" and {count} more"),
            };
            let first = files::name_of(first);
            format!("It removes {first}{more}, from the earlier export.")
        });
        let warning = warning
            .into_iter()
            .chain(removal)
            .reduce(|first, second| first + " " + &second);
        Self {
            settings,
            plan,
            folder,
            names,
            count,
            warning,
        }
    }

    pub fn show(&self, ui: &mut Ui, height: f32) {
        let plan = match &self.plan {
            Ok(plan) => plan,
            Err(reason) => {
                widgets::error_label(ui, format!("{reason}."));
                return;
            }
        };
        let scroll = widgets::scroll_area(height).auto_shrink([false, true]);
        scroll.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.strong(format!("{} files", self.count));
            let folder = widgets::caption(format!("in {}", self.folder.display()));
            ui.add(Label::new(folder).wrap());
            if let Some(warning) = &self.warning {
                let text = RichText::new(warning).size(12.0);
                ui.label(text.color(ui.visuals().warn_fg_color));
            }
            for remark in plan.next_steps().chain(plan.remarks()) {
                ui.add_space(theme::GAP / 2.0);
                ui.label(widgets::caption(remark));
            }
            ui.add_space(theme::GAP / 2.0);
            for name in &self.names {
                ui.add(Label::new(name).truncate());
            }
            if self.count > self.names.len() {
                ui.weak(format!("and {} more", self.count - self.names.len()));
            }
        });
    }
}
