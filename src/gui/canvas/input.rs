use egui::{CursorIcon, Event, Key, Modifiers, PointerButton, Pos2, Rect, TouchPhase, Ui};

use super::camera::Camera;
use crate::editing::{Editor, Press, Toolbox};
use crate::model::Point;

/// Turns the pointer's events over the panes into strokes, pans and zooms.
#[derive(Default)]
pub struct Input {
    drag: Option<Drag>,
    /// A click made while the tool was off, such as the one that places the walker.
    click: Option<Point>,
}

#[derive(Clone, Copy)]
enum Drag {
    /// A stroke stays with the pane that it began in, wherever the pointer goes.
    Tool { pane: Rect },
    /// The button that began the pan, and the pointer's previous position.
    Pan { button: PointerButton, last: Pos2 },
}

impl Input {
    pub fn is_panning(&self, ui: &Ui) -> bool {
        match self.drag {
            Some(drag) => matches!(drag, Drag::Pan { .. }),
            None => !ui.ctx().text_edit_focused() && ui.input(|i| i.key_down(Key::Space)),
        }
    }

    pub fn take_click(&mut self) -> Option<Point> {
        self.click.take()
    }

    /// Returns the pointer's map position, if it is over a pane or painting in one.
    pub fn handle(
        &mut self,
        ui: &Ui,
        panes: &[Rect],
        camera: &mut Camera,
        (editor, toolbox): (&mut Editor, &mut Toolbox),
        is_enabled: bool,
        uses_tool: bool,
    ) -> Option<Point> {
        let pane_at = |at: Pos2| {
            let is_under = |pane: &Rect| is_enabled && is_over(ui, *pane, at);
            panes.iter().copied().find(is_under)
        };
        for event in events(ui, toolbox) {
            match (event, self.drag) {
                (
                    Event::PointerButton {
                        pos,
                        button,
                        pressed: true,
                        modifiers,
                    },
                    None,
                ) => {
                    let Some(pane) = pane_at(pos) else { continue };
                    if button != PointerButton::Primary || self.is_panning(ui) {
                        self.drag = Some(Drag::Pan { button, last: pos });
                    } else if !uses_tool {
                        self.click = Some(camera.map_from_screen(pane, pos));
                    } else {
                        self.drag = Some(Drag::Tool { pane });
                        toolbox.aids.px_per_point = 1.0 / camera.zoom();
                        toolbox.press(editor, camera.map_from_screen(pane, pos), press(modifiers));
                    }
                }
                (Event::PointerMoved(pos), Some(Drag::Tool { pane })) => {
                    toolbox.drag(editor, camera.map_from_screen(pane, pos));
                }
                (Event::PointerMoved(pos), Some(Drag::Pan { button, last })) => {
                    camera.pan(pos - last);
                    self.drag = Some(Drag::Pan { button, last: pos });
                }
                (
                    Event::PointerButton {
                        button,
                        pressed: false,
                        ..
                    },
                    Some(drag),
                ) if button == drag.button() => self.end(editor, toolbox),
                (Event::WindowFocused(false), Some(_)) => self.end(editor, toolbox),
                (
                    Event::Key {
                        key: Key::Escape,
                        pressed: true,
                        ..
                    },
                    _,
                ) if is_enabled => toolbox.cancel(editor),
                _ => {}
            }
        }

        let at = ui.input(|i| i.pointer.latest_pos())?;
        let pane = match self.drag {
            Some(Drag::Tool { pane }) => pane,
            // A slider that is dragged over the canvas keeps the pointer.
            None if ui.input(|i| i.pointer.any_down()) => return None,
            _ => pane_at(at)?,
        };
        if let Some(factor) = wheel_zoom(ui) {
            camera.zoom_about(at - pane.center(), factor);
        }
        ui.ctx().set_cursor_icon(match self.drag {
            Some(Drag::Pan { .. }) => CursorIcon::Grabbing,
            _ if self.is_panning(ui) => CursorIcon::Grab,
            _ => CursorIcon::Crosshair,
        });
        Some(camera.map_from_screen(pane, at))
    }

    fn end(&mut self, editor: &mut Editor, toolbox: &mut Toolbox) {
        self.drag = None;
        toolbox.release(editor);
    }
}

impl Drag {
    fn button(self) -> PointerButton {
        match self {
            Self::Tool { .. } => PointerButton::Primary,
            Self::Pan { button, .. } => button,
        }
    }
}

/// This frame's events. Freehand tools get every pointer move, or fast curves would become
/// corners. Other tools get only the last of consecutive moves.
pub fn events(ui: &Ui, toolbox: &Toolbox) -> Vec<Event> {
    let mut events = ui.input(|i| i.events.clone());
    if !toolbox.tool().is_freehand() {
        events.retain(|event| !matches!(event, Event::MouseMoved(_)));
        events.reverse();
        events.dedup_by(|a, b| matches!((a, b), (Event::PointerMoved(_), Event::PointerMoved(_))));
        events.reverse();
    }
    events
}

/// Takes a pen's pressure from this frame's events. A mouse has none.
pub fn follow_pen(ui: &Ui, pressure: &mut Option<f64>) {
    ui.input(|i| {
        for event in &i.events {
            if let Event::Touch {
                force,
                phase: TouchPhase::Start | TouchPhase::Move,
                ..
            } = event
            {
                *pressure = force.map(|force| f64::from(force).clamp(0.0, 1.0));
            }
        }
        if !i.any_touches() && !i.pointer.any_released() {
            *pressure = None;
        }
    });
}

pub fn press(modifiers: Modifiers) -> Press {
    if modifiers.alt || modifiers.command {
        Press::Pick
    } else if modifiers.shift {
        Press::Shifted
    } else {
        Press::Plain
    }
}

/// Whether a point is in a pane, and not under a popup or the panel's resize handle.
pub fn is_over(ui: &Ui, pane: Rect, at: Pos2) -> bool {
    let layer = ui.ctx().layer_id_at(at);
    let is_covered = layer.is_some_and(|layer| layer != ui.layer_id());
    // The side panel's resize handle reaches a little way over the canvas.
    let handle = ui.max_rect().right() - ui.style().interaction.resize_grab_radius_side;
    !is_covered && at.x < handle && pane.contains(at)
}

/// This frame's zoom factor from the wheel or a pinch, if any.
pub fn wheel_zoom(ui: &Ui) -> Option<f64> {
    let (pinch, scroll) = ui.input(|i| (i.zoom_delta(), i.smooth_scroll_delta));
    Some(f64::from(pinch * (scroll.y / 320.0).exp())).filter(|factor| (factor - 1.0).abs() > 1e-6)
}
