use egui::{Align2, Rect, Ui, vec2};

use super::icon::Icon;
use crate::files::{self, Warning};
use crate::gui::{theme, widgets};

/// Errors and warnings, which stay until dismissed, and the latest status message.
#[derive(Default)]
pub struct Notices {
    problems: Vec<(Severity, String)>,
    /// For the status bar, until the next edit.
    pub news: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Severity {
    Error,
    Warning,
    /// Why a tool did nothing.
    Complaint,
    Tip,
}

impl Notices {
    pub fn error(&mut self, message: &impl ToString) {
        let problem = (Severity::Error, capitalised(message.to_string()));
        self.problems.retain(|shown| *shown != problem);
        self.problems.insert(0, problem);
    }

    /// It goes with the next edit.
    pub fn tip(&mut self, text: &str) {
        self.complain(None);
        self.problems.push((Severity::Tip, text.to_owned()));
    }

    /// Replaces a tool's last complaint or a tip, or with `None` drops it.
    pub fn complain(&mut self, message: Option<String>) {
        self.problems
            .retain(|(severity, _)| !matches!(severity, Severity::Complaint | Severity::Tip));
        self.problems.splice(
            ..0,
            message.map(|text| (Severity::Complaint, capitalised(text))),
        );
    }

    pub fn warnings(&mut self, warnings: &[Warning]) {
        const MOST_SHOWN: usize = 50;
        let shown = warnings.iter().take(MOST_SHOWN);
        let mut texts: Vec<_> = shown.map(short).collect();
        if let more @ 1.. = warnings.len() - texts.len() {
            texts.push(format!(
                "And {more} more. \"landbrush check\" lists them all."
            ));
        }
        for text in texts {
            self.warning(text);
        }
    }

    pub fn warning(&mut self, text: String) {
        let problem = (Severity::Warning, text);
        if !self.problems.contains(&problem) {
            self.problems.push(problem);
        }
    }

    /// For warnings that no longer hold.
    pub fn withdraw(&mut self, warnings: &[Warning]) {
        for text in warnings.iter().map(short) {
            self.problems.retain(|(_, shown)| *shown != text);
        }
    }

    /// Floats over the foot of `canvas`, so that nothing moves under the brush.
    pub fn show(&mut self, ctx: &egui::Context, canvas: Rect) {
        if self.problems.is_empty() {
            return;
        }
        egui::Area::new(egui::Id::unique("notices"))
            .pivot(Align2::CENTER_BOTTOM)
            .fixed_pos(canvas.center_bottom() - vec2(0.0, 44.0))
            .show(ctx, |ui| {
                let frame = egui::Frame::popup(ui.style()).inner_margin(theme::GAP);
                frame.show(ui, |ui| {
                    ui.set_width((canvas.width() - 64.0).clamp(200.0, 620.0));
                    ui.horizontal_top(|ui| self.contents(ui));
                });
            });
    }

    fn contents(&mut self, ui: &mut Ui) {
        ui.vertical(|ui| {
            ui.set_width(ui.available_width() - theme::ROW_HEIGHT - theme::GAP);
            let scroll = widgets::scroll_area(140.0).auto_shrink([false, true]);
            scroll.show(ui, |ui| {
                for (severity, text) in &self.problems {
                    let colour = match severity {
                        Severity::Error => ui.visuals().error_fg_color,
                        Severity::Warning | Severity::Complaint => ui.visuals().warn_fg_color,
                        Severity::Tip => {
                            ui.label(text);
                            continue;
                        }
                    };
                    ui.horizontal_top(|ui| {
                        ui.add(Icon::Warning.image(theme::ICON_SIDE).tint(colour));
                        ui.add(egui::Label::new(text).wrap().selectable(true));
                    });
                }
            });
        });
        if widgets::row_icon(ui, Icon::Close, "Dismiss", "Dismiss") {
            self.problems.clear();
        }
    }
}

fn short(warning: &Warning) -> String {
    let short = Warning {
        path: files::name_of(&warning.path).into(),
        message: warning.cause_text(),
        line: warning.line,
    };
    short.to_string()
}

/// Messages start in lower case to follow "error:" on the command line. A path is left alone.
pub fn capitalised(mut message: String) -> String {
    let first_word = message.split([' ', ',']).next().unwrap_or_default();
    if !first_word.is_empty() && first_word.bytes().all(|byte| byte.is_ascii_lowercase()) {
        message[..1].make_ascii_uppercase();
    }
    message
}
