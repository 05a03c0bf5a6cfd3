//! The page of the tool that is in use.

use egui::Ui;

use super::form::{self, Form};
use super::{path, placed};
use crate::editing::{Control, Family, Focus, Tool, Toolbox, places};
use crate::foundation::curve::to_hundredths;
use crate::generation::routes::Routes;
use crate::gui::canvas::sculpt_layer;
use crate::gui::commands::{Action, Command};
use crate::gui::state::Settings;
use crate::gui::theme;
use crate::gui::widgets::{self, Icon};
use crate::model::parameter::Parameter;
use crate::model::parameter::place::{LAKE_LEVEL, POINT_HEIGHT};
use crate::model::{Description, Landscape, Point, Sounding};

const LEVEL: Parameter = Parameter {
    help: "The height to flatten to. Otherwise it is that of the ground where a stroke starts, or in the middle of a selection.",
    ..POINT_HEIGHT
};

const GROUND: Parameter = Parameter {
    help: "Type the height that this place should have. The ground within the ring follows it.",
    ..POINT_HEIGHT
};

const MOVE: Parameter = Parameter {
    label: "Move by",
    help: "Type the metres to raise it by, or with a minus sign to lower it by.",
    ..POINT_HEIGHT
};

#[derive(Default)]
pub struct ToolPage {
    /// What it showed in the last frame.
    subject: (Tool, Focus, Option<&'static str>),
    /// The height typed in the last frame. Showing it once keeps the field from blaming other settings if the ground falls short.
    typed_m: Option<f64>,
}

/// What the page reads and changes.
pub struct Parts<'a> {
    pub form: &'a mut Form,
    pub draft: &'a mut Description,
    pub landscape: &'a Landscape,
    pub routes: &'a Routes,
    pub toolbox: &'a mut Toolbox,
    pub settings: &'a mut Settings,
    pub actions: &'a mut Vec<Action>,
}

/// `None` if the tool has no page now.
pub fn title(toolbox: &Toolbox, landscape: &Landscape) -> Option<&'static str> {
    let has_path = matches!(
        toolbox.options.focus.within(&landscape.description),
        Focus::Path(..)
    );
    match toolbox.tool().spec().family {
        Family::Sculpt => Some("Sculpt"),
        Family::Object => Some("Object"),
        Family::Paint if has_path || toolbox.tool() == Tool::Route => Some("Path"),
        Family::Paint => toolbox.selected(landscape).map(|_| "Area"),
    }
}

impl ToolPage {
    /// Returns whether it has another subject than in the last frame.
    pub fn follow(&mut self, toolbox: &Toolbox, title: Option<&'static str>) -> bool {
        let subject = (toolbox.tool(), toolbox.options.focus, title);
        std::mem::replace(&mut self.subject, subject) != subject
    }

    pub fn show(&mut self, ui: &mut Ui, parts: &mut Parts) {
        let tool = parts.toolbox.tool();
        let focus = parts.toolbox.options.focus.within(parts.draft);
        if tool.spec().family != Family::Paint {
            relatives(ui, tool, parts.actions);
            form::note(ui, tool.spec().help);
            ui.separator();
        }
        // A route's own grade limit would stand beside the tool's, under the same label.
        if !matches!(focus, Focus::Path(..)) {
            controls(ui, parts);
        }
        // Each subject has its own widgets, so half-typed text never lands in another.
        ui.push_id(format!("{focus:?}"), |ui| self.focused(ui, parts, focus));
        if let Some(area) = parts.toolbox.selected(parts.landscape) {
            let help = "Holds the selection at exactly one height, whatever else changes.";
            if widgets::button(ui, "Flatten the selection", help) {
                parts.actions.push(Action::FlattenSelected);
            }
            let extent = widgets::extent_text(area.size(), parts.draft.cell_size_m);
            form::note(ui, &format!("The selection is {extent}."));
        }
        if tool.shows_sculpting() {
            ui.add_space(theme::GAP);
            let help = "Tints the terrain map where the ground is sculpted or held.";
            ui.checkbox(&mut parts.settings.shows_sculpting, "Show on the map")
                .on_hover_text(help);
            if parts.settings.shows_sculpting {
                legend(ui);
            }
        }
    }

    fn focused(&mut self, ui: &mut Ui, parts: &mut Parts, focus: Focus) {
        match focus {
            Focus::Nothing
                if matches!(
                    parts.toolbox.tool(),
                    Tool::SetHeight | Tool::Place | Tool::Route
                ) =>
            {
                form::note(ui, parts.toolbox.tool().spec().hint);
            }
            Focus::Nothing => {}
            Focus::Path(index, point) => {
                path::show(
                    ui,
                    parts.form,
                    parts.draft,
                    (index, point),
                    parts.routes.0.get(index),
                    parts.actions,
                );
            }
            Focus::Object(index) => {
                let ground_m = sounding(parts, parts.draft.objects[index].at).ground_m;
                placed::show(ui, parts.form, parts.draft, index, ground_m, parts.actions);
            }
            Focus::Ground(at) => {
                let ground_m = to_hundredths(sounding(parts, at).ground_m);
                let mut height_m = self.typed_m.take().unwrap_or(ground_m);
                if parts.form.number(ui, &GROUND, &mut height_m) {
                    self.typed_m = Some(height_m);
                    parts.actions.push(Action::MoveGround { height_m });
                }
                if let Some(by_m) = parts.form.once(ui, &MOVE) {
                    parts.actions.push(Action::MoveGround {
                        height_m: ground_m + by_m,
                    });
                }
                form::note(
                    ui,
                    "Only the ground in the ring moves, and any path that crosses it. Size, above the map, sets its width.",
                );
            }
            Focus::Lake(at) => {
                let given = parts.draft.lakes.iter().rfind(|lake| lake.at == at);
                let (mut level_m, found) = (given.map(|lake| lake.level_m), sounding(parts, at));
                let own_m = found.water.map_or(found.ground_m, |(_, level_m)| level_m);
                if parts
                    .form
                    .optional(ui, &LAKE_LEVEL, &mut level_m, ("Automatic", Some(own_m)))
                {
                    places::set_lake_level(parts.draft, at, level_m);
                }
            }
        }
    }
}

fn sounding(parts: &Parts, at: Point) -> Sounding {
    let survey = parts.toolbox.aids.survey.as_ref();
    survey
        .map(|survey| survey.sounding(parts.landscape, at))
        .unwrap_or_default()
}

/// A button for each tool of a family.
fn relatives(ui: &mut Ui, chosen: Tool, actions: &mut Vec<Action>) {
    ui.spacing_mut().item_spacing = egui::vec2(theme::GAP, theme::GAP / 2.0);
    let tools: Vec<_> = chosen.relatives().collect();
    for pair in tools.chunks(2) {
        ui.columns(2, |columns| {
            for (ui, &tool) in columns.iter_mut().zip(pair) {
                let (command, icon) = (
                    Command::Tool(tool),
                    Icon::Tool(tool).image(theme::ICON_SIDE),
                );
                let button = egui::Button::image_and_text(icon, tool.spec().label)
                    .image_tint_follows_text_color(true)
                    .right_text(widgets::keys_text(tool.spec().key, tool == chosen))
                    .selected(tool == chosen)
                    .min_size(egui::vec2(0.0, theme::ROW_HEIGHT));
                let button = ui.add(button).accessible_name(tool.spec().label);
                if button.on_hover_ui(|ui| command.tooltip(ui)).clicked() {
                    actions.push(command.into());
                }
            }
        });
    }
}

fn controls(ui: &mut Ui, parts: &mut Parts) {
    for control in parts.toolbox.controls(parts.draft) {
        let options = &mut parts.toolbox.options;
        if let Control::Slider(setting) = control {
            parts.form.setting(ui, setting, options);
        } else if *control == Control::Level {
            let span = parts.draft.span;
            let level = Parameter {
                allowed: span.min_m..=span.max_m,
                ..LEVEL
            };
            parts
                .form
                .optional(ui, &level, &mut options.level_m, ("From the ground", None));
        }
    }
}

fn legend(ui: &mut Ui) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (colour, label) in sculpt_layer::LEGEND {
            widgets::swatch(ui, colour);
            ui.label(widgets::caption(label));
            ui.add_space(2.0);
        }
    });
}
