//! Small pieces that several panels share.

pub mod icon;
pub mod lengths;
pub mod notices;
pub mod number_field;
pub mod plot;
pub mod remark;
mod symbol;
pub mod thumbnails;

use egui::{Button, Color32, Rect, Response, RichText, Sense, StrokeKind, Ui, Vec2, vec2};

pub use self::icon::Icon;
pub use self::lengths::Lengths;
pub use self::notices::Notices;
pub use self::number_field::NumberField;
pub use self::symbol::Symbol;
pub use self::thumbnails::Thumbnails;
use super::commands::{Action, Command, Obstacles};
use super::theme;
use crate::foundation::{Rgb, Size};

pub fn colour32(Rgb([red, green, blue]): Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// A square button with no frame until it is pointed at. `name` is what a screen reader says.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str, side: f32, selected: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click());
    response.widget_info(|| {
        egui::WidgetInfo::selected(egui::Role::Button, ui.is_enabled(), selected, name)
    });
    let painter = ui.painter();
    let visuals = ui.style().interact_selectable(&response, selected);
    if selected || response.hovered() || response.has_focus() {
        painter.rect_filled(rect, theme::RADIUS, visuals.weak_bg_fill);
    }
    let icon_side = (side * 2.0 / 3.0).round();
    let icon_rect = Rect::from_center_size(rect.center(), Vec2::splat(icon_side));
    let image = icon.image(icon_side).tint(visuals.text_color());
    image.paint_at(ui, icon_rect);
    response
}

/// An [`icon_button`] one row high, with a tooltip. Returns whether it was clicked.
pub fn row_icon(ui: &mut Ui, icon: Icon, name: &str, help: &str) -> bool {
    let button = icon_button(ui, icon, name, theme::ROW_HEIGHT, false);
    button.on_hover_text(help).clicked()
}

/// A text button with a tooltip. Returns whether it was clicked.
pub fn button(ui: &mut Ui, label: &str, help: &str) -> bool {
    ui.button(label).on_hover_text(help).clicked()
}

pub fn error_label(ui: &mut Ui, text: impl Into<RichText>) -> Response {
    ui.colored_label(ui.visuals().error_fg_color, text)
}

/// Small grey text, for explanations.
pub fn caption(text: impl Into<String>) -> RichText {
    RichText::new(text).size(12.0).weak()
}

/// A vertical scroll area that grows to `height`, even if its parent offers less.
pub fn scroll_area(height: f32) -> egui::ScrollArea {
    let area = egui::ScrollArea::vertical();
    area.max_height(height).min_scrolled_height(height)
}

pub fn command_icon(ui: &mut Ui, icon: Icon, command: Command, actions: &mut Vec<Action>) {
    let name = command.spec().label;
    let button = |ui: &mut Ui| icon_button(ui, icon, name, theme::ROW_HEIGHT, false);
    let button = add_for(ui, command, button);
    if button.on_hover_ui(|ui| command.tooltip(ui)).clicked() {
        actions.push(command.into());
    }
}

pub fn menu_items(ui: &mut Ui, commands: &[Command], actions: &mut Vec<Action>) {
    for &command in commands {
        actions.extend(menu_button(ui, command, command.spec().label));
    }
}

/// A menu entry with its own label. Returns the command's action if it was clicked.
pub fn menu_button(ui: &mut Ui, command: Command, label: &str) -> Option<Action> {
    let button = Button::new(label).shortcut_text(command.key_text(ui.ctx()).unwrap_or_default());
    let button = add_for(ui, command, button).on_hover_text(command.spec().help);
    button.clicked().then(|| command.into())
}

/// A button's keys. The usual grey would be lost on a selected button.
pub fn keys_text(keys: impl Into<String>, is_selected: bool) -> RichText {
    let text = RichText::new(keys);
    if is_selected {
        text.color(theme::ON_ACCENT)
    } else {
        text.weak()
    }
}

/// Adds a command's button. While the command cannot run, it is disabled and says why.
pub fn add_for(ui: &mut Ui, command: Command, button: impl egui::Widget) -> Response {
    let obstacle = Obstacles::published(ui.ctx()).to(command);
    ui.add_enabled(obstacle.is_none(), button)
        .on_disabled_hover_text(obstacle.unwrap_or_default())
}

pub fn swatch(ui: &mut Ui, colour: Rgb) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(theme::ICON_SIDE), Sense::hover());
    let outline = egui::Stroke::new(1.0, Color32::from_gray(128).gamma_multiply(0.5));
    ui.painter()
        .rect(rect, 3, colour32(colour), outline, StrokeKind::Inside);
}

/// A full-width list row: a swatch, a name, and `trailing` widgets laid out from the right.
pub fn list_row(
    ui: &mut Ui,
    (colour, name): (Rgb, &str),
    selected: bool,
    sense: Sense,
    trailing: impl FnOnce(&mut Ui),
) -> Response {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), theme::ROW_HEIGHT), sense);
    response.widget_info(|| egui::WidgetInfo::selected(egui::Role::ListItem, true, selected, name));
    if !ui.is_rect_visible(rect) {
        return response;
    }
    let painter = ui.painter();
    if selected {
        painter.rect_filled(rect, theme::RADIUS, theme::ACCENT.gamma_multiply(0.3));
    } else if response.hovered() || response.has_focus() {
        painter.rect_filled(rect, theme::RADIUS, ui.visuals().widgets.inactive.bg_fill);
    }
    let from_right = egui::Layout::right_to_left(egui::Align::Center);
    let inside = egui::UiBuilder::new().max_rect(rect.shrink2(vec2(6.0, 0.0)));
    let mut row = ui.new_child(inside.layout(from_right));
    trailing(&mut row);
    row.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
        swatch(ui, colour);
        let is_blank = name.trim().is_empty();
        let name = if is_blank { "(no name)" } else { name };
        ui.add(egui::Label::new(name).truncate());
    });
    response
}

/// Buttons that share a row's width, of which one is chosen. Returns the one newly clicked.
pub fn segmented<T: Copy + PartialEq>(
    ui: &mut Ui,
    chosen: T,
    options: &[(T, &str, &str)],
) -> Option<T> {
    let mut clicked = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 2.0;
        let share = (ui.available_width() + 2.0) / options.len() as f32 - 2.0;
        let needs: Vec<f32> = options
            .iter()
            .map(|(_, label, _)| text_width(ui, label) + 6.0)
            .collect();
        let is_tight = needs.iter().any(|need| *need > share);
        let mean_need = needs.iter().sum::<f32>() / options.len() as f32;
        for (&(option, label, help), need) in options.iter().zip(&needs) {
            // They are equally wide, unless a label would not fit.
            let width = (share + if is_tight { need - mean_need } else { 0.0 }).floor();
            let button = Button::new(label).selected(option == chosen);
            let response = ui.add_sized([width, theme::ROW_HEIGHT], button);
            if response.on_hover_text(help).clicked() && option != chosen {
                clicked = Some(option);
            }
        }
    });
    clicked
}

/// The width of `text` in the button font, in points.
pub fn text_width(ui: &Ui, text: &str) -> f32 {
    let font = egui::TextStyle::Button.resolve(ui.style());
    let painter = ui.painter();
    let galley = painter.layout_no_wrap(text.to_owned(), font, Color32::WHITE);
    galley.size().x
}

/// How wide and deep a map is on the ground.
pub fn extent_text(map: Size, cell_size_m: f64) -> String {
    let [width, depth] = map.extent_m(cell_size_m).map(distance_text);
    format!("{width} by {depth}")
}

/// A length in the unit that suits it.
pub fn distance_text(metres: f64) -> String {
    let (value, unit) = match metres.abs() {
        1000.0.. => (metres / 1000.0, "km"),
        0.0 | 1.0.. => (metres, "m"),
        _ => (metres * 100.0, "cm"),
    };
    format!("{} {unit}", rounded_text(value, 2))
}

/// A height, with as many decimals as a world `span_m` high needs.
pub fn height_text(metres: f64, span_m: f64) -> String {
    format!("{} m", rounded_text(metres, height_decimals(span_m)))
}

/// A number with at most this many decimals.
pub fn rounded_text(value: f64, decimals: usize) -> String {
    let factor = 10_f64.powi(decimals as i32);
    // Adding zero turns -0 into 0.
    ((value * factor).round() / factor + 0.0).to_string()
}

pub fn height_decimals(span_m: f64) -> usize {
    (2.5 - span_m.log10()).ceil().clamp(0.0, 6.0) as usize
}

/// The largest 1, 2 or 5 times a power of ten that is at most `value`.
pub fn round_below(value: f64) -> f64 {
    let power = 10_f64.powf(value.log10().floor());
    let digit = [5.0, 2.0].into_iter().find(|digit| digit * power <= value);
    digit.unwrap_or(1.0) * power
}

/// A random whole number below 10,000 that differs from `previous`.
pub fn reroll(previous: f64) -> f64 {
    use std::hash::BuildHasher;
    let step = 1 + std::hash::RandomState::new().hash_one(0) % 9998;
    ((previous.abs() as u64 + step) % 10_000) as f64
}

/// A strip of evenly spaced colours that starts at the edge `start`, and runs `along`.
pub fn gradient(colours: &[Rgb], start: [egui::Pos2; 2], along: Vec2) -> egui::Mesh {
    let mut mesh = egui::Mesh::default();
    for (index, colour) in (0..).zip(colours) {
        let offset = along * index as f32 / (colours.len() - 1) as f32;
        for corner in start {
            mesh.colored_vertex(corner + offset, colour32(*colour));
        }
        if index > 0 {
            mesh.add_triangle(2 * index - 2, 2 * index - 1, 2 * index);
            mesh.add_triangle(2 * index - 1, 2 * index, 2 * index + 1);
        }
    }
    mesh
}

/// Fills `rect` with evenly spaced colours, from left to right.
pub fn paint_gradient(ui: &Ui, rect: Rect, colours: &[Rgb]) {
    let left = [rect.left_top(), rect.left_bottom()];
    let mesh = gradient(colours, left, vec2(rect.width(), 0.0));
    ui.painter().add(mesh);
}

/// Gives a text field the focus, with these characters selected.
pub fn focus_and_select(field: &Response, characters: std::ops::Range<usize>) {
    use egui::text::{CCursor, CCursorRange};
    field.request_focus();
    let mut state = egui::TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    let range = CCursorRange::two(CCursor::new(characters.start), CCursor::new(characters.end));
    state.cursor.set_char_range(Some(range));
    state.store(&field.ctx, field.id);
}

/// A number of metres to type or drag.
pub fn metres_field(
    ui: &mut Ui,
    name: &str,
    metres: &mut f64,
    allowed: std::ops::RangeInclusive<f64>,
) -> Response {
    let speed = (metres.abs() / 200.0).max(0.5);
    let decimals = if metres.abs() < 100.0 { 2 } else { 0 };
    let field = NumberField::new(metres, allowed).unit(" m");
    field.speed(speed).decimals(decimals).show(ui, name)
}
