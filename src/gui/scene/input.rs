//! Turns the pointer and the keys over the 3D view into camera moves and strokes.

use egui::{CursorIcon, Event, Key, PointerButton, Pos2, Ui};
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::ground::Ground;
use super::viewpoint::Viewpoint;
use super::{Cameras, Mode};
use crate::editing::{Editor, Press, Toolbox};
use crate::gui::canvas::input::{events, is_over, press, wheel_zoom};
use crate::model::Point;

#[derive(Default)]
pub struct Input {
    drag: Option<Drag>,
}

enum Drag {
    Tool(Box<Stroke>),
    Camera { button: PointerButton, last: Pos2 },
}

struct Stroke {
    /// As the stroke found it. On the live ground, a rising mountain would pull the brush to the camera.
    ground: Ground,
    at: Pos2,
    hit: DVec3,
}

/// What the user sees, and what a click works on.
pub struct Stage<'a> {
    pub viewpoint: &'a Viewpoint,
    pub ground: &'a Ground,
    pub cameras: &'a mut Cameras,
    pub editor: &'a mut Editor,
    pub toolbox: &'a mut Toolbox,
}

impl Input {
    /// Returns the ground under the pointer, unless that is moving the camera.
    pub fn handle(&mut self, ui: &Ui, stage: &mut Stage, is_enabled: bool) -> Option<DVec3> {
        let (viewpoint, ground) = (stage.viewpoint, stage.ground);
        let is_here = |at| is_enabled && is_over(ui, viewpoint.pane, at);
        let has_keys = is_enabled && !ui.ctx().text_edit_focused();
        let holds_space = has_keys && ui.input(|i| i.key_down(Key::Space));
        for event in events(ui, stage.toolbox) {
            match (event, &mut self.drag) {
                (
                    Event::PointerButton {
                        pos,
                        button,
                        pressed: true,
                        modifiers,
                    },
                    None,
                ) if is_here(pos) => {
                    let moves_camera = button != PointerButton::Primary
                        || holds_space
                        || stage.cameras.walk().is_some();
                    if moves_camera {
                        if stage.cameras.walk().is_none() {
                            stage.cameras.orbit.seat(&ground.world, viewpoint, ground);
                        }
                        self.drag = Some(Drag::Camera { button, last: pos });
                    } else if let Some(hit) = ground.hit(viewpoint.eye, viewpoint.ray(pos)) {
                        if stage.cameras.mode == Mode::Placing {
                            stage.cameras.drop_at(hit.xz(), ground);
                        } else {
                            self.drag = Some(Drag::Tool(
                                Stroke::begin(stage, pos, hit, press(modifiers)).into(),
                            ));
                        }
                    }
                }
                (Event::PointerMoved(pos), Some(Drag::Tool(stroke))) => stroke.extend(stage, pos),
                (Event::PointerMoved(pos), Some(Drag::Camera { last, .. })) => {
                    let drag = pos - std::mem::replace(last, pos);
                    match &mut stage.cameras.mode {
                        Mode::Walking(walk) => walk.look(drag),
                        _ if holds_space || ui.input(|i| i.modifiers.shift) => {
                            stage.cameras.orbit.pan(&ground.world, viewpoint, drag);
                        }
                        Mode::Orbiting | Mode::Placing => stage.cameras.orbit.turn(drag),
                    }
                }
                (
                    Event::PointerButton {
                        button,
                        pressed: false,
                        ..
                    },
                    Some(drag),
                ) if button == drag.button() => self.end(stage.editor, stage.toolbox),
                (Event::WindowFocused(false), _) => self.end(stage.editor, stage.toolbox),
                (
                    Event::Key {
                        key: Key::Escape,
                        pressed: true,
                        ..
                    },
                    _,
                ) if has_keys => stage.cameras.mode = Mode::Orbiting,
                _ => {}
            }
        }
        if let (Mode::Walking(walk), true) = (&mut stage.cameras.mode, has_keys)
            && let Some((way, seconds)) = stride(ui)
        {
            walk.step(&ground.world, way, seconds);
            ui.ctx().request_repaint();
        }

        let at = ui.input(|i| i.pointer.latest_pos())?;
        let (cursor, hit) = match &self.drag {
            Some(Drag::Tool(stroke)) => (CursorIcon::Crosshair, Some(stroke.hit)),
            Some(Drag::Camera { .. }) => (CursorIcon::Grabbing, None),
            None if !is_here(at) || ui.input(|i| i.pointer.any_down()) => return None,
            None => {
                let hit = ground.hit(viewpoint.eye, viewpoint.ray(at));
                match (&mut stage.cameras.mode, wheel_zoom(ui)) {
                    (Mode::Walking(walk), Some(factor)) => walk.hurry(factor),
                    (_, Some(factor)) => {
                        stage.cameras.orbit.seat(&ground.world, viewpoint, ground);
                        stage.cameras.orbit.zoom(&ground.world, hit, factor);
                    }
                    _ => {}
                }
                match stage.cameras.mode {
                    Mode::Orbiting if !holds_space => (CursorIcon::Crosshair, hit),
                    Mode::Placing => (CursorIcon::PointingHand, hit),
                    Mode::Orbiting | Mode::Walking(_) => (CursorIcon::Grab, None),
                }
            }
        };
        ui.ctx().set_cursor_icon(cursor);
        hit
    }

    pub fn end(&mut self, editor: &mut Editor, toolbox: &mut Toolbox) {
        if let Some(Drag::Tool(_)) = self.drag.take() {
            toolbox.release(editor);
        }
    }
}

impl Drag {
    fn button(&self) -> PointerButton {
        match self {
            Self::Tool(_) => PointerButton::Primary,
            Self::Camera { button, .. } => *button,
        }
    }
}

impl Stroke {
    fn begin(stage: &mut Stage, at: Pos2, hit: DVec3, press: Press) -> Self {
        stage.toolbox.px_per_point =
            hit.distance(stage.viewpoint.eye) / stage.viewpoint.focal_length();
        stage.toolbox.press(stage.editor, on_map(hit), press);
        Self {
            ground: stage.ground.clone(),
            at,
            hit,
        }
    }

    /// A line that is straight on screen bends on the ground, so it is followed in short steps.
    fn extend(&mut self, stage: &mut Stage, to: Pos2) {
        const STEP: f32 = 8.0;
        let (from, eye) = (std::mem::replace(&mut self.at, to), stage.viewpoint.eye);
        let steps = (from.distance(to) / STEP).ceil().clamp(1.0, 64.0);
        for step in 1..=steps as u32 {
            let ray = stage.viewpoint.ray(from.lerp(to, step as f32 / steps));
            // Past the map's edge, the stroke runs on at the height that it had.
            let on_level = || {
                Some((self.hit.y - eye.y) / ray.y)
                    .filter(|distance| {
                        (0.0..4.0 * self.ground.world.width() + eye.length()).contains(distance)
                    })
                    .map(|distance| eye + ray * distance)
            };
            let Some(hit) = self
                .ground
                .hit(eye, ray)
                .or_else(|| on_level().filter(|at| !self.ground.world.contains(at.xz())))
            else {
                continue;
            };
            // Over a ridge, the pointer leaps to the land behind. The valley between is out of sight.
            let is_hidden = |share| {
                self.ground
                    .seen_from(eye, self.hit.lerp(hit, share).xz())
                    .is_some_and(|(_, is_hidden)| is_hidden)
            };
            if hit.distance(self.hit) > 0.04 * hit.distance(eye)
                && [0.25, 0.5, 0.75].into_iter().any(is_hidden)
            {
                stage.toolbox.break_stroke();
            }
            stage.toolbox.drag(stage.editor, on_map(hit));
            self.hit = hit;
        }
    }
}

pub fn on_map(point: DVec3) -> Point {
    Point::new(point.x, point.z)
}

/// The way that the held keys walk, to the right and ahead, and for how long.
fn stride(ui: &Ui) -> Option<(DVec2, f64)> {
    const RUNNING: f64 = 6.0;
    ui.input(|i| {
        // A tap can begin and end within one slow frame.
        let held = |keys: [Key; 2]| {
            f64::from(
                keys.into_iter()
                    .any(|key| i.key_down(key) || i.key_pressed(key)),
            )
        };
        let way = DVec2::new(
            held([Key::D, Key::ArrowRight]) - held([Key::A, Key::ArrowLeft]),
            held([Key::W, Key::ArrowUp]) - held([Key::S, Key::ArrowDown]),
        );
        let seconds =
            f64::from(i.stable_dt.min(0.5)) * if i.modifiers.shift { RUNNING } else { 1.0 };
        (way != DVec2::ZERO && !i.modifiers.command).then_some((way, seconds))
    })
}
