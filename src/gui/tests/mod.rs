//! The whole editor, driven by label and by pointer, with no display.

mod art;
mod drawings;
mod editing;
mod exports;
mod files;
mod heightmaps;
mod places;
mod rendering;
mod safety;
mod scene;
mod tools;
mod worlds;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role, vec2};
use egui_kittest::kittest::Queryable;
use egui_kittest::{Harness, HarnessBuilder, Node};
use tempfile::TempDir;

use super::app::App;
use super::canvas::{LAND_TITLE, MAP_TITLE};
use super::commands::action::FileAction;
use super::flows::path_picker::Dialogs;
use crate::editing::{Scale, Template};
use crate::files::LandscapeFile;
use crate::foundation::Size;
use crate::model::{Landscape, Point, Terrain};

struct User {
    harness: Harness<'static, App>,
}

/// A spot of open plain on the classic island.
const PLAIN: (f64, f64) = (420.0, 520.0);

/// A small classic island, saved as `small.xml` in a temporary folder.
fn saved() -> (TempDir, PathBuf) {
    saved_as(
        "small.xml",
        &crate::testing::classic(Size::new(300, 200), 0),
    )
}

fn saved_as(name: &str, landscape: &Landscape) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    LandscapeFile::save_as(&path, landscape).unwrap();
    (folder, path)
}

fn on_disk(path: &Path) -> Landscape {
    LandscapeFile::open(path).unwrap().landscape().clone()
}

fn button_event(pos: Pos2, button: PointerButton, pressed: bool, modifiers: Modifiers) -> Event {
    Event::PointerButton {
        pos,
        button,
        pressed,
        modifiers,
    }
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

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
        self.harness.state_mut().toolbox.options.brush.size_px = 64;
        self.creates_classic(Template::DEFAULT_SIZE, scale);
        self
    }

    fn creates_classic(&mut self, size: Size, scale: Scale) {
        let create = FileAction::Create {
            template: Template::Classic,
            size,
            seed: 0,
            scale,
        };
        let ctx = self.harness.ctx.clone();
        self.harness.state_mut().apply(&ctx, create.into());
        self.waits();
    }

    fn starts_afresh() -> Self {
        Self::starts_with(Harness::builder().with_size(vec2(1280.0, 900.0)), None)
    }

    fn opens(path: &Path) -> Self {
        let builder = Harness::builder().with_size(vec2(1280.0, 900.0));
        Self::starts_with(builder, Some(path))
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

    /// Runs frames until the preview and all file work are done.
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

    /// Polls for something that happens on a timer, such as a file watch.
    fn waits_until(&mut self, is_so: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !is_so(self) {
            assert!(start.elapsed() < Duration::from_mins(2), "it never happens");
            std::thread::sleep(Duration::from_millis(20));
            self.waits();
        }
    }

    /// Clicks a menu item, whose label may be followed by its shortcut.
    fn commands(&mut self, menu: &str, item: &str) {
        let mut buttons = self.harness.get_all_by_role_and_label(Role::Button, menu);
        buttons.next().unwrap().click();
        drop(buttons);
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
        let terrains = &self.app().document.landscape().description.terrains;
        terrains.iter().find(|t| t.name == name).unwrap().clone()
    }

    fn terrain_at(&self, (x, y): (f64, f64)) -> String {
        let landscape = self.landscape();
        let id = landscape.map.get(x as i32, y as i32);
        landscape.description.terrain(id).unwrap().name.clone()
    }

    fn brush_px(&self) -> u32 {
        self.app().toolbox.options.brush.size_px
    }

    /// What the preview shows, in metres.
    fn height_at(&self, (x, y): (f64, f64)) -> f64 {
        self.app().canvas.measure(x as i32, y as i32).unwrap().0
    }

    fn sees(&self, words: &str) -> bool {
        let mut matches = self.harness.query_all_by_label_contains(words);
        matches.next().is_some()
    }

    /// The last match, which is the dialog's when one is open.
    fn finds<'a>(&'a self, role: Role, label: &'a str) -> Node<'a> {
        let matches = self.harness.get_all_by_role_and_label(role, label);
        matches.last().unwrap()
    }

    fn clicks_on(&mut self, role: Role, label: &str) {
        self.finds(role, label).click();
        self.waits();
    }

    fn clicks(&mut self, label: &str) {
        self.clicks_on(Role::Button, label);
    }

    fn chooses(&mut self, row: &str) {
        self.clicks_on(Role::ListItem, row);
    }

    /// Delivers all the events in one frame.
    fn sends_at_once(&mut self, events: impl IntoIterator<Item = Event>) {
        self.harness.input_mut().events.extend(events);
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
        let (camera, rect) = (
            self.app().canvas.camera,
            self.finds(Role::Canvas, pane).rect(),
        );
        camera.screen_from_map(rect, Point::new(x, y))
    }

    /// Queues a pointer move and then a press or a release.
    fn queues_button(&self, pos: Pos2, button: PointerButton, pressed: bool, keys: Modifiers) {
        self.harness.event(Event::PointerMoved(pos));
        self.harness.event(button_event(pos, button, pressed, keys));
    }

    fn button(&mut self, pos: Pos2, pressed: bool) {
        self.queues_button(pos, PointerButton::Primary, pressed, Modifiers::NONE);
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

    /// Drags a slider through fractions of its length.
    fn slides(&mut self, label: &str, shares: &[f32]) {
        let rail = self.finds(Role::Slider, label).rect();
        let on_rail = |share: &f32| rail.lerp_inside(vec2(*share, 0.5));
        self.drags(&shares.iter().map(on_rail).collect::<Vec<_>>());
    }

    fn drops(&mut self, path: &Path) {
        let file = std::sync::Arc::new(Dropped(path.to_owned()));
        self.harness.input_mut().dropped_files.push(file);
        self.waits();
    }

    fn undoes(&mut self) {
        self.presses(Modifiers::COMMAND, Key::Z);
    }
}
