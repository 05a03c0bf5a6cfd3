//! Colours and measures, by role. Neutral greys and one accent leave the strongest colour to the map.

use egui::{Color32, CornerRadius, FontId, Stroke, TextStyle, Theme, vec2};

pub const ROW_HEIGHT: f32 = 24.0;
pub const GAP: f32 = 8.0;
pub const ICON_SIDE: f32 = 16.0;
pub const RADIUS: u8 = 4;

pub const ACCENT: Color32 = Color32::from_rgb(0x2f, 0x73, 0xd0);
pub const ON_ACCENT: Color32 = Color32::WHITE;
/// For what is drawn over the map, which looks the same in both themes.
pub const OVERLAY_FILL: Color32 = Color32::from_black_alpha(160);
pub const OVERLAY_INK: Color32 = Color32::WHITE;

struct Palette {
    backdrop: Color32,
    panel: Color32,
    field: Color32,
    control: Color32,
    hovered: Color32,
    line: Color32,
    text: Color32,
    strong_text: Color32,
    weak_text: Color32,
    warning: Color32,
    error: Color32,
}

fn palette(theme: Theme) -> Palette {
    let grey = |level: u8| Color32::from_rgb(level, level + 1, level + 3);
    match theme {
        Theme::Dark => Palette {
            backdrop: grey(20),
            panel: grey(35),
            field: grey(23),
            control: grey(55),
            hovered: grey(72),
            line: grey(56),
            text: grey(214),
            strong_text: Color32::WHITE,
            weak_text: grey(152),
            warning: Color32::from_rgb(0xf0, 0xb4, 0x4c),
            error: Color32::from_rgb(0xff, 0x7b, 0x72),
        },
        Theme::Light => Palette {
            backdrop: grey(206),
            panel: grey(243),
            field: Color32::WHITE,
            control: grey(220),
            hovered: grey(203),
            line: grey(202),
            text: grey(30),
            strong_text: Color32::BLACK,
            weak_text: grey(92),
            warning: Color32::from_rgb(0xa0, 0x62, 0x00),
            error: Color32::from_rgb(0xc4, 0x28, 0x20),
        },
    }
}

/// What lies behind the map.
pub fn backdrop(ui: &egui::Ui) -> Color32 {
    palette(ui.ctx().theme()).backdrop
}

pub fn install(ctx: &egui::Context) {
    egui_extras::install_image_loaders(ctx);
    ctx.options_mut(|options| {
        // Ctrl+0 fits the map.
        options.zoom_with_keyboard = false;
        // A stroke is no click, but it must end the typing in a field too.
        options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses;
    });
    for theme in [Theme::Dark, Theme::Light] {
        ctx.style_mut_of(theme, |style| {
            set_measures(style);
            set_colours(&mut style.visuals, &palette(theme));
        });
    }
}

fn set_measures(style: &mut egui::Style) {
    let sizes = [
        (TextStyle::Small, 11.0),
        (TextStyle::Body, 13.0),
        (TextStyle::Button, 13.0),
        (TextStyle::Heading, 17.0),
    ];
    style
        .text_styles
        .extend(sizes.map(|(role, size)| (role, FontId::proportional(size))));
    style.spacing.item_spacing = vec2(GAP, GAP / 2.0);
    style.spacing.button_padding = vec2(GAP, 3.0);
    style.spacing.interact_size = vec2(40.0, ROW_HEIGHT - 2.0);
    style.spacing.slider_rail_height = 4.0;
    style.spacing.tooltip_width = 280.0;
    style.spacing.scroll = egui::style::ScrollStyle {
        bar_width: 5.0,
        foreground_color: false,
        ..egui::style::ScrollStyle::solid()
    };
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.4;
}

fn set_colours(visuals: &mut egui::Visuals, palette: &Palette) {
    visuals.panel_fill = palette.panel;
    visuals.window_fill = palette.panel;
    visuals.window_stroke = Stroke::new(1.0, palette.line);
    visuals.extreme_bg_color = palette.field;
    visuals.weak_text_color = Some(palette.weak_text);
    visuals.warn_fg_color = palette.warning;
    visuals.error_fg_color = palette.error;
    visuals.selection.bg_fill = ACCENT;
    visuals.selection.stroke = Stroke::new(1.0, ON_ACCENT);
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = egui::style::HandleShape::Rect { aspect_ratio: 0.55 };
    visuals.image_loading_spinners = false;
    // A blinking cursor would keep an idle window drawing.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke.color = palette.line;
    for (state, fill, ink) in [
        (&mut widgets.noninteractive, palette.panel, palette.text),
        (&mut widgets.inactive, palette.control, palette.text),
        (&mut widgets.hovered, palette.hovered, palette.strong_text),
        (&mut widgets.active, palette.hovered, palette.strong_text),
        (&mut widgets.open, palette.hovered, palette.strong_text),
    ] {
        (state.bg_fill, state.weak_bg_fill, state.fg_stroke.color) = (fill, fill, ink);
        state.corner_radius = CornerRadius::same(RADIUS);
        state.expansion = 0.0;
    }
}
