//! What an export would write, or why it cannot.

use std::path::{Path, PathBuf};

use egui::{Label, RichText, Ui};

use crate::files::{self, ExportPlan};
use crate::gui::state::document::Document;
use crate::gui::theme;
use crate::gui::widgets::notices;
use crate::model::ExportSettings;

pub struct Preview {
    pub settings: ExportSettings,
    pub plan: Result<ExportPlan, String>,
    folder: PathBuf,
    /// The first of the files.
    names: Vec<String>,
    count: usize,
    warning: Option<String>,
}

impl Preview {
    const MOST_LISTED: usize = 200;

    pub fn new(document: &Document, settings: ExportSettings, xml: &Path) -> Self {
        let export = document.export(settings.clone(), xml);
        let (plan, folder) = (
            export
                .plan()
                .map_err(|error| notices::capitalised(error.cause_text())),
            export.target_folder().to_owned(),
        );
        let mut names = plan
            .as_ref()
            .map(|plan| plan.names(plan.heights.all_tiles()))
            .unwrap_or_default();
        let count = names.len();
        names.truncate(Self::MOST_LISTED);
        let warning = match names
            .iter()
            .filter(|name| folder.join(name).exists())
            .count()
        {
            _ if document.path().is_some() && files::folder_of(xml) == folder => Some(
                "Save writes files of some of these names here too, and would replace them."
                    .to_owned(),
            ),
            0 => None,
            _ if count > names.len() => Some("It replaces files that are there now.".to_owned()),
            replaced => Some(format!("It replaces {replaced} of these files.")),
        };
        let removed = plan
            .as_ref()
            .map(|plan| export.would_remove(plan))
            .unwrap_or_default();
        let removal = removed.split_first().map(|(first, others)| {
            let more = match others.len() {
                0 => String::new(),
                count => format!(" and {count} more"),
            };
            format!(
                "It removes {}{more}, from the earlier export.",
                files::name_of(first)
            )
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
                ui.colored_label(ui.visuals().error_fg_color, format!("{reason}."));
                return;
            }
        };
        egui::ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink([false, true])
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.strong(format!("{} files", self.count));
                ui.add(
                    Label::new(
                        RichText::new(format!("in {}", self.folder.display()))
                            .size(12.0)
                            .weak(),
                    )
                    .wrap(),
                );
                if let Some(warning) = &self.warning {
                    ui.label(
                        RichText::new(warning)
                            .size(12.0)
                            .color(ui.visuals().warn_fg_color),
                    );
                }
                ui.add_space(theme::GAP / 2.0);
                for name in &self.names {
                    ui.add(Label::new(name).truncate());
                }
                if self.count > self.names.len() {
                    ui.weak(format!("and {} more", self.count - self.names.len()));
                }
                for remark in plan.remarks() {
                    ui.add_space(theme::GAP / 2.0);
                    ui.label(RichText::new(remark).size(12.0).weak());
                }
            });
    }
}
