//! The whole editor, driven by label and by pointer, with no display.

mod drawings;
mod editing;
mod exports;
mod files;
mod heightmaps;
mod rendering;
mod safety;
mod scene;
mod tools;
mod worlds;

use std::path::Path;
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role, vec2};
use egui_kittest::kittest::Queryable;
use egui_kittest::{Harness, HarnessBuilder, Node};

use super::app::App;
use super::canvas::{LAND_TITLE, MAP_TITLE};
use super::commands::action::FileAction;
use super::flows::path_picker::Dialogs;
use crate::editing::{Scale, Template};
use crate::model::{Landscape, Point, Terrain};

struct User {
    harness: Harness<'static, App>,
}

/// A spot of open plain on the classic island.
const PLAIN: (f64, f64) = (420.0, 520.0);

impl User {
    fn starts() -> Self {
        Self::starts_afresh().on_classic()
    }

    /// Makes a new classic island, whose terrains are simple to reason about.
    fn on_classic(mut self) -> Self {
        let scale = Scale {
            width_m: 10_240.0,
            peak_m: 900.0,
        };
        let create = FileAction::Create {
            template: Template::Classic,
            size: Template::DEFAULT_SIZE,
            seed: 0,
            scale,
        };
        let ctx = self.harness.ctx.clone();
        self.harness.state_mut().toolbox.options.brush.size_px = 64;
        self.harness.state_mut().apply(&ctx, create.into());
        self.waits();
        self
    }

    fn starts_afresh() -> Self {
        Self::starts_with(Harness::builder().with_size(vec2(1280.0, 900.0)), None)
    }

    fn opens(path: &Path) -> Self {
        Self::starts_with(
            Harness::builder().with_size(vec2(1280.0, 900.0)),
            Some(path),
        )
    }

    fn starts_with(builder: HarnessBuilder<App>, path: Option<&Path>) -> Self {
        let path = path.map(Path::to_owned);
        let builder = builder.with_max_steps(200).with_step_dt(0.05);
        let mut user = Self {
            harness: builder.build_eframe(|cc| App::new(cc, path, Dialogs::InWindow)),
        };
        user.waits();
        user
    }

    /// Until the preview and all file work are done.
    fn waits(&mut self) {
        let (start, mut calm_frames) = (Instant::now(), 0);
        while calm_frames < 3 {
            self.harness.step();
            if self.app().is_settled() {
                calm_frames += 1;
            } else {
                calm_frames = 0;
                assert!(start.elapsed() < Duration::from_mins(5), "the editor hangs");
                std::thread::sleep(Duration::from_millis(2));
            }
        }
    }

    /// For what happens in its own time.
    fn waits_until(&mut self, is_so: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !is_so(self) {
            assert!(start.elapsed() < Duration::from_mins(2), "it never happens");
            std::thread::sleep(Duration::from_millis(20));
            self.waits();
        }
    }

    /// An item of a menu, whose label may be followed by its keys.
    fn commands(&mut self, menu: &str, item: &str) {
        self.harness
            .get_all_by_role_and_label(Role::Button, menu)
            .next()
            .unwrap()
            .click();
        self.waits();
        self.harness.get_by_label_contains(item).click();
        self.waits();
    }

    fn app(&self) -> &App {
        self.harness.state()
    }

    fn landscape(&self) -> Landscape {
        self.app().document.landscape().clone()
    }

    fn terrain(&self, name: &str) -> Terrain {
        self.landscape()
            .description
            .terrains
            .iter()
            .find(|t| t.name == name)
            .unwrap()
            .clone()
    }

    fn terrain_at(&self, (x, y): (f64, f64)) -> String {
        let landscape = self.landscape();
        landscape
            .description
            .terrain(landscape.map.get(x as i32, y as i32))
            .unwrap()
            .name
            .clone()
    }

    /// What the preview shows, in metres.
    fn height_at(&self, (x, y): (f64, f64)) -> f64 {
        self.app().canvas.measure(x as i32, y as i32).unwrap().0
    }

    fn sees(&self, words: &str) -> bool {
        self.harness
            .query_all_by_label_contains(words)
            .next()
            .is_some()
    }

    /// The last match, which is the dialog's when one is open.
    fn finds<'a>(&'a self, role: Role, label: &'a str) -> Node<'a> {
        self.harness
            .get_all_by_role_and_label(role, label)
            .last()
            .unwrap()
    }

    fn clicks(&mut self, label: &str) {
        self.finds(Role::Button, label).click();
        self.waits();
    }

    fn chooses(&mut self, row: &str) {
        self.finds(Role::ListItem, row).click();
        self.waits();
    }

    fn presses(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.waits();
    }

    /// Replaces a field's text, and presses Enter.
    fn types(&mut self, role: Role, label: &str, text: &str) {
        self.types_in(role, label, text);
        self.presses(Modifiers::NONE, Key::Enter);
    }

    /// Replaces a number, and stays in its field.
    fn starts_typing(&mut self, label: &str, text: &str) {
        self.types_in(Role::SpinButton, label, text);
    }

    fn types_in(&mut self, role: Role, label: &str, text: &str) {
        self.finds(role, label).focus();
        self.waits();
        self.presses(Modifiers::COMMAND, Key::A);
        self.harness.event(Event::Text(text.to_owned()));
        self.waits();
    }

    fn gives_path(&mut self, path: &Path) {
        self.types(Role::TextInput, "Path", path.to_str().unwrap());
    }

    fn on_screen(&self, pane: &str, (x, y): (f64, f64)) -> Pos2 {
        self.app()
            .canvas
            .camera
            .screen_from_map(self.finds(Role::Canvas, pane).rect(), Point::new(x, y))
    }

    fn button(&mut self, pos: Pos2, pressed: bool) {
        self.harness.event(Event::PointerMoved(pos));
        self.harness.event(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        });
        self.waits();
    }

    fn drags(&mut self, points: &[Pos2]) {
        self.button(points[0], true);
        for point in &points[1..] {
            self.harness.event(Event::PointerMoved(*point));
            self.harness.step();
        }
        self.button(points[points.len() - 1], false);
    }

    fn paints(&mut self, at: (f64, f64)) {
        self.drags(&[self.on_screen(MAP_TITLE, at)]);
    }

    fn paints_on_the_land(&mut self, at: (f64, f64)) {
        self.drags(&[self.on_screen(LAND_TITLE, at)]);
    }

    /// Drags a slider through shares of its length.
    fn slides(&mut self, label: &str, shares: &[f32]) {
        let rail = self.finds(Role::Slider, label).rect();
        self.drags(
            &shares
                .iter()
                .map(|share| rail.lerp_inside(vec2(*share, 0.5)))
                .collect::<Vec<_>>(),
        );
    }

    fn undoes(&mut self) {
        self.presses(Modifiers::COMMAND, Key::Z);
    }
}
