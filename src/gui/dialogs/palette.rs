//! The command palette: any command, by a few words of its name or of what it does.

use egui::{Button, Key, Modifiers, TextEdit};

use super::frame::{Answer, modal};
use crate::gui::commands::{Command, Obstacles};
use crate::gui::{theme, widgets};

const ROWS: f32 = 10.0;

#[derive(Default)]
pub struct Palette {
    words: String,
    /// An index into the matches.
    chosen: usize,
}

impl Palette {
    pub fn show(&mut self, ctx: &egui::Context) -> Answer<Command> {
        modal(ctx, "Find a command", 440.0, |ui| {
            // Before the field, which would take these keys for itself.
            let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
                .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
            let field = TextEdit::singleline(&mut self.words)
                .hint_text("Type what you want to do")
                .desired_width(f32::INFINITY);
            let field = ui.add(field).accessible_name("Command");
            field.request_focus();
            let found = matches(&self.words);
            let before = if field.changed() { 0 } else { self.chosen };
            self.chosen = (before + down)
                .saturating_sub(up)
                .min(found.len().saturating_sub(1));
            let chosen = found.get(self.chosen);
            let obstacle = chosen.and_then(|command| Obstacles::published(ctx).to(*command));
            let mut picked = chosen.filter(|_| enter > 0 && obstacle.is_none());
            widgets::scroll_area(ROWS * theme::ROW_HEIGHT)
                .auto_shrink(false)
                .show(ui, |ui| {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    for (index, command) in found.iter().enumerate() {
                        let (keys, is_chosen) = (command.key_text(ctx), index == self.chosen);
                        let button = Button::selectable(is_chosen, command.spec().label)
                            .right_text(widgets::keys_text(keys.unwrap_or_default(), is_chosen));
                        let size = egui::vec2(ui.available_width(), theme::ROW_HEIGHT);
                        let row = widgets::add_for(ui, *command, button.min_size(size));
                        if is_chosen && (up + down > 0 || field.changed()) {
                            row.scroll_to_me(None);
                        }
                        picked = picked.or(row.clicked().then_some(command));
                    }
                });
            ui.allocate_ui(egui::vec2(ui.available_width(), 32.0), |ui| {
                // Two lines high, so that the dialog keeps its size.
                ui.set_min_height(32.0);
                let help = obstacle.or(chosen.map(|command| command.spec().help));
                ui.weak(help.unwrap_or("No command has those words."));
            });
            picked.map_or(Answer::Pending, |command| Answer::Given(*command))
        })
    }
}

/// The commands that have all the words: first those that start with them, then those named by them, then those whose help has them.
fn matches(words: &str) -> Vec<Command> {
    let words = words.trim().to_lowercase();
    let has_all = |text: &str| words.split_whitespace().all(|word| text.contains(word));
    let rank = |command: &Command| {
        let [label, help] = [command.spec().label, command.spec().help].map(str::to_lowercase);
        [
            label.starts_with(&words),
            has_all(&label),
            has_all(&format!("{label} {help}")),
        ]
        .iter()
        .position(|is_so| *is_so)
    };
    let mut found: Vec<_> = Command::all()
        .filter(|command| *command != Command::Palette && rank(command).is_some())
        .collect();
    found.sort_by_cached_key(rank);
    found
}
