//! Turns the pointer and the keys over the 3D view into camera moves and strokes.

use egui::{CursorIcon, Event, Key, PointerButton, Pos2, Ui};
use glam::{DVec3, Vec3Swizzles};

use super::cameras::{Cameras, Mode};
use super::ground::Ground;
use super::viewpoint::Viewpoint;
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
    /// A snapshot from the stroke's start. On the live ground, a rising mountain would pull the brush towards the camera.
    ground: Ground,
    at: Pos2,
    hit: DVec3,
}

/// The view that input is interpreted in, and the state that it changes.
pub struct Context<'a> {
    pub viewpoint: &'a Viewpoint,
    pub ground: &'a Ground,
    pub cameras: &'a mut Cameras,
    pub editor: &'a mut Editor,
    pub toolbox: &'a mut Toolbox,
}

impl Input {
    /// Returns the ground point under the pointer, unless the pointer is moving the camera.
    pub fn handle(&mut self, ui: &Ui, context: &mut Context, is_enabled: bool) -> Option<DVec3> {
        let (viewpoint, ground) = (context.viewpoint, context.ground);
        let is_here = |at| is_enabled && is_over(ui, viewpoint.pane, at);
        let has_keys = is_enabled && !ui.ctx().text_edit_focused();
        let holds_space = has_keys && ui.input(|i| i.key_down(Key::Space));
        for event in events(ui, context.toolbox) {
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
                    let is_walking = context.cameras.walk().is_some();
                    if button != PointerButton::Primary || holds_space || is_walking {
                        if !is_walking {
                            context.cameras.orbit.refocus(viewpoint, ground);
                        }
                        self.drag = Some(Drag::Camera { button, last: pos });
                    } else if let Some(hit) = ground.hit(viewpoint.eye, viewpoint.ray(pos)) {
                        if context.cameras.mode == Mode::Placing {
                            context.cameras.drop_at(hit.xz(), ground);
                        } else {
                            let stroke = Stroke::begin(context, pos, hit, press(modifiers));
                            self.drag = Some(Drag::Tool(stroke.into()));
                        }
                    }
                }
                (Event::PointerMoved(pos), Some(Drag::Tool(stroke))) => stroke.extend(context, pos),
                (Event::PointerMoved(pos), Some(Drag::Camera { last, .. })) => {
                    let drag = pos - std::mem::replace(last, pos);
                    match &mut context.cameras.mode {
                        Mode::Walking(walk) => walk.look(drag),
                        _ if holds_space || ui.input(|i| i.modifiers.shift) => {
                            context.cameras.orbit.pan(&ground.world, viewpoint, drag);
                        }
                        Mode::Orbiting | Mode::Placing => context.cameras.orbit.turn(drag),
                    }
                }
                (
                    Event::PointerButton {
                        button,
                        pressed: false,
                        ..
                    },
                    Some(drag),
                ) if button == drag.button() => self.end(context.editor, context.toolbox),
                (Event::WindowFocused(false), _) => self.end(context.editor, context.toolbox),
                (
                    Event::Key {
                        key: Key::Escape,
                        pressed: true,
                        ..
                    },
                    _,
                ) if has_keys => context.cameras.mode = Mode::Orbiting,
                _ => {}
            }
        }
        if let (Mode::Walking(walk), true) = (&mut context.cameras.mode, has_keys)
            && let Some((direction, seconds)) = walk_keys(ui)
        {
            walk.step(&ground.world, direction, seconds);
            context.cameras.is_moving = true;
            ui.ctx().request_repaint();
        }

        let at = ui.input(|i| i.pointer.latest_pos())?;
        let (cursor, hit) = match &self.drag {
            Some(Drag::Tool(stroke)) => (CursorIcon::Crosshair, Some(stroke.hit)),
            Some(Drag::Camera { .. }) => (CursorIcon::Grabbing, None),
            None if !is_here(at) || ui.input(|i| i.pointer.any_down()) => return None,
            None => {
                let hit = ground.hit(viewpoint.eye, viewpoint.ray(at));
                if let Some(factor) = wheel_zoom(ui) {
                    context.cameras.zoom(viewpoint, ground, hit, factor);
                }
                match context.cameras.mode {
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
    fn begin(context: &mut Context, at: Pos2, hit: DVec3, press: Press) -> Self {
        context.toolbox.aids.px_per_point =
            hit.distance(context.viewpoint.eye) / context.viewpoint.focal_length();
        context.toolbox.press(context.editor, on_map(hit), press);
        Self {
            ground: context.ground.clone(),
            at,
            hit,
        }
    }

    /// A line that is straight on screen bends on the ground, so it is followed in short steps.
    fn extend(&mut self, context: &mut Context, to: Pos2) {
        const STEP: f32 = 8.0;
        let (from, eye) = (std::mem::replace(&mut self.at, to), context.viewpoint.eye);
        let steps = (from.distance(to) / STEP).ceil().clamp(1.0, 64.0);
        for step in 1..=steps as u32 {
            let ray = context.viewpoint.ray(from.lerp(to, step as f32 / steps));
            // Past the map's edge, the stroke continues on the horizontal plane through its last point.
            let off_map = || {
                let world = &self.ground.world;
                let distance = (self.hit.y - eye.y) / ray.y;
                let at = eye + ray * distance;
                let is_near = (0.0..4.0 * world.width() + eye.length()).contains(&distance);
                (is_near && !world.contains(at.xz())).then_some(at)
            };
            let Some(hit) = self.ground.hit(eye, ray).or_else(off_map) else {
                continue;
            };
            // Crossing a ridge, the hit jumps to the land behind. Do not paint the hidden valley between.
            let is_hidden = |share| {
                let between = self.hit.lerp(hit, share).xz();
                matches!(self.ground.seen_from(eye, between), Some((_, true)))
            };
            if hit.distance(self.hit) > 0.04 * hit.distance(eye)
                && [0.25, 0.5, 0.75].into_iter().any(is_hidden)
            {
                context.toolbox.break_stroke();
            }
            context.toolbox.drag(context.editor, on_map(hit));
            self.hit = hit;
        }
    }
}

pub fn on_map(point: DVec3) -> Point {
    Point::new(point.x, point.z)
}

/// The walking direction that the held keys give (x right, y up, z forward), and the time step in seconds.
fn walk_keys(ui: &Ui) -> Option<(DVec3, f64)> {
    const RUNNING: f64 = 8.0;
    ui.input(|i| {
        // A tap can begin and end within one slow frame.
        let is_held = |key| i.key_down(key) || i.key_pressed(key);
        let held = |keys: [Key; 2]| f64::from(keys.into_iter().any(is_held));
        let direction = DVec3::new(
            held([Key::D, Key::ArrowRight]) - held([Key::A, Key::ArrowLeft]),
            held([Key::E, Key::PageUp]) - held([Key::Q, Key::PageDown]),
            held([Key::W, Key::ArrowUp]) - held([Key::S, Key::ArrowDown]),
        );
        let seconds =
            f64::from(i.stable_dt.min(0.5)) * if i.modifiers.shift { RUNNING } else { 1.0 };
        (direction != DVec3::ZERO && !i.modifiers.command).then_some((direction, seconds))
    })
}
