//! The parts that all dialogs share.

use egui::{Align, Button, Key, Layout, RichText, Ui, vec2};

use crate::gui::widgets::{Icon, NumberField};
use crate::gui::{theme, widgets};

pub enum Answer<T> {
    Pending,
    Cancelled,
    Given(T),
}

impl<T> Answer<T> {
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Answer<U> {
        self.and_then(|value| Answer::Given(convert(value)))
    }

    pub fn and_then<U>(self, next: impl FnOnce(T) -> Answer<U>) -> Answer<U> {
        match self {
            Self::Pending => Answer::Pending,
            Self::Cancelled => Answer::Cancelled,
            Self::Given(value) => next(value),
        }
    }
}

/// A modal dialog. Esc cancels it; a click outside it does not.
pub fn modal<T>(
    ctx: &egui::Context,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> Answer<T>,
) -> Answer<T> {
    let had_popup = egui::Popup::is_any_open(ctx);
    let frame = egui::Frame::popup(&ctx.global_style()).inner_margin(2.0 * theme::GAP);
    // Keep it below the popup layer, or a quick click would raise it above a menu that it opens.
    let area = egui::Modal::default_area(egui::Id::unique(title)).order(egui::Order::Middle);
    let modal = egui::Modal::new(egui::Id::unique(title));
    let shown = modal.area(area).frame(frame).show(ctx, |ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.y = theme::GAP;
        ui.label(RichText::new(title).heading().strong());
        contents(ui)
    });
    if !had_popup && take_key(ctx, Key::Escape) {
        Answer::Cancelled
    } else {
        shown.inner
    }
}

/// The row at a dialog's foot: `labels`, of which Enter presses the first, and Cancel.
pub fn buttons(ui: &mut Ui, labels: &[&str]) -> Answer<usize> {
    buttons_or(ui, labels, "Cancel")
}

/// The same, with another name for Cancel.
pub fn buttons_or(ui: &mut Ui, labels: &[&str], cancel: &str) -> Answer<usize> {
    footer(ui, |ui| {
        let mut answer = Answer::Pending;
        for (index, label) in labels.iter().enumerate() {
            if button(ui, label, index == 0) {
                answer = Answer::Given(index);
            }
        }
        if button(ui, cancel, false) {
            answer = Answer::Cancelled;
        }
        match answer {
            Answer::Pending if take_key(ui.ctx(), Key::Enter) => Answer::Given(0),
            Answer::Pending | Answer::Cancelled | Answer::Given(_) => answer,
        }
    })
}

/// Like [`buttons`] with one label, which may be greyed out, and with `others` on the left.
pub fn buttons_beside(
    ui: &mut Ui,
    label: &str,
    enabled: bool,
    others: impl FnOnce(&mut Ui),
) -> Answer<()> {
    footer(ui, |ui| {
        let confirm = ui.add_enabled_ui(enabled, |ui| button(ui, label, true));
        let is_cancelled = button(ui, "Cancel", false);
        ui.with_layout(Layout::left_to_right(Align::Center), others);
        if is_cancelled {
            Answer::Cancelled
        } else if confirm.inner || (enabled && is_confirmed(ui)) {
            Answer::Given(())
        } else {
            Answer::Pending
        }
    })
}

/// Whether Enter was pressed for the dialog, and not to end the typing of a number.
fn is_confirmed(ui: &Ui) -> bool {
    let number_field = egui::Id::unique("number being typed");
    let is_typing = ui.ctx().text_edit_focused();
    let was_typing =
        ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(number_field, false), is_typing));
    !was_typing && take_key(ui.ctx(), Key::Enter)
}

/// A seed, and a dice that rerolls it.
pub fn seed_field(ui: &mut Ui, name: &str, seed: &mut i64) {
    ui.horizontal(|ui| {
        let help = "Another number gives another world.";
        let field = NumberField::new(seed, 0..=u32::MAX);
        field.show(ui, name).on_hover_text(help);
        if widgets::row_icon(ui, Icon::Dice, "Reroll", help) {
            *seed = widgets::reroll(*seed as f64) as i64;
        }
    });
}

pub fn footer<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    ui.add_space(theme::GAP / 2.0);
    let row = vec2(ui.available_width(), theme::ROW_HEIGHT + 2.0);
    ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), contents)
        .inner
}

pub fn button(ui: &mut Ui, label: &str, is_default: bool) -> bool {
    let button = if is_default {
        Button::new(RichText::new(label).color(theme::ON_ACCENT)).fill(theme::ACCENT)
    } else {
        Button::new(label)
    };
    ui.add_sized([84.0, theme::ROW_HEIGHT + 2.0], button)
        .clicked()
}

/// Blocks the window while something happens, with a button called `cancel` as the way out.
pub fn waiting<T>(ctx: &egui::Context, message: &str, cancel: &str) -> Answer<T> {
    let frame = egui::Frame::popup(&ctx.global_style()).inner_margin(2.0 * theme::GAP);
    let modal = egui::Modal::new(egui::Id::unique(message));
    let shown = modal.frame(frame).show(ctx, |ui| {
        ui.horizontal(|ui| {
            ui.label(message);
            ui.button(cancel).clicked()
        })
    });
    if shown.inner.inner {
        Answer::Cancelled
    } else {
        Answer::Pending
    }
}

/// A key press, used up so that it cannot answer the next dialog too. A held key does not count.
fn take_key(ctx: &egui::Context, wanted: Key) -> bool {
    ctx.input_mut(|input| {
        let is_press = |event: &egui::Event| {
            matches!(event, egui::Event::Key { key, pressed: true, repeat: false, .. } if *key == wanted)
        };
        input.events.extract_if(.., |event| is_press(event)).count() > 0
    })
}

/// Labels on the left and controls on the right.
pub fn grid(ui: &mut Ui, rows: impl FnOnce(&mut Ui)) {
    let spacing = [2.0 * theme::GAP, theme::GAP];
    egui::Grid::new("form")
        .num_columns(2)
        .min_col_width(64.0)
        .spacing(spacing)
        .show(ui, rows);
}

/// A row of a [`grid`]: a label, controls and a note. Returns the label's response.
pub fn row(ui: &mut Ui, label: &str, note: &str, controls: impl FnOnce(&mut Ui)) -> egui::Response {
    let label = ui.label(label);
    ui.horizontal(|ui| {
        controls(ui);
        ui.weak(note);
    });
    ui.end_row();
    label
}
