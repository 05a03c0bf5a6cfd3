//! Remakes the manual's pictures of the window. `screenshots/remake.sh` runs it.

mod tutorial;
mod walks;
#[path = "../../benches/common/window.rs"]
mod window;

use std::error::Error;
use std::path::Path;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role, pos2};
use egui_kittest::kittest::Queryable;
use image::codecs::jpeg::JpegEncoder;
use window::Window;

const DENSITY: f32 = 1.25;

fn main() -> Result<(), Box<dyn Error>> {
    let mut paths = std::env::args_os().skip(1).map(std::path::absolute);
    let folder = paths.next().ok_or("name a folder for the pictures")??;
    let alpine = paths.next().ok_or("name the alpine landscape")??;
    // The export dialog shows it.
    std::env::set_current_dir(std::env::temp_dir())?;
    tutorial::run(&folder)?;
    tutorial::strokes(&folder)?;
    drawing(&folder)?;
    light_theme(&folder)?;
    island(&folder)?;
    walks::run(&folder, &alpine)
}

/// The island's map, as if it had been outlined in ink and photographed.
fn drawing(folder: &Path) -> Result<(), Box<dyn Error>> {
    let scratch = tempfile::tempdir()?;
    let map = image::open(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/fixtures/island_map.png"
    ))?
    .resize(900, 900, image::imageops::Nearest)
    .into_rgb8();
    let sea = *map.get_pixel(0, 0);
    let is_sea =
        |x: u32, y: u32| *map.get_pixel(x.min(map.width() - 1), y.min(map.height() - 1)) == sea;
    let photograph = image::RgbImage::from_fn(map.width(), map.height(), |x, y| {
        let is_coast = is_sea(x, y) != is_sea(x + 3, y) || is_sea(x, y) != is_sea(x, y + 3);
        let light = if is_coast {
            0.15
        } else {
            1.0 - x as f32 / 3500.0
        };
        map.get_pixel(x, y)
            .0
            .map(|value| (f32::from(value) * light) as u8)
            .into()
    });
    let path = scratch.path().join("sketch.jpg");
    photograph.save(&path)?;
    let mut window = Window::open(Some(&path), DENSITY);
    save(&mut window, &folder.join("drawing.jpg"), false)
}

fn light_theme(folder: &Path) -> Result<(), Box<dyn Error>> {
    let mut window = Window::open(None, DENSITY);
    window.harness.ctx.set_theme(egui::Theme::Light);
    window.press(Key::V);
    click(&mut window, "Texture");
    choose(&mut window, "What the land shows", "Tinted heights");
    save(&mut window, &folder.join("light.jpg"), false)
}

fn island(folder: &Path) -> Result<(), Box<dyn Error>> {
    let mut window = Window::open(None, DENSITY);
    drag(
        &mut window,
        pos2(760.0, 450.0),
        pos2(745.0, 418.0),
        PointerButton::Secondary,
    );
    window.press(Key::Plus);
    window.harness.event(Event::PointerMoved(pos2(700.0, 10.0)));
    save(&mut window, &folder.join("editor.jpg"), false)?;

    window
        .harness
        .key_press_modifiers(Modifiers::COMMAND, Key::E);
    window.settle();
    click(&mut window, "Unity");
    save(&mut window, &folder.join("export.jpg"), false)?;
    click(&mut window, "Cancel");

    walks::hide_map(&mut window)?;
    for label in ["Style", "Blocks", "Style"] {
        click(&mut window, label);
    }
    save(&mut window, &folder.join("blocks.jpg"), true)
}

fn drag(window: &mut Window, from: Pos2, to: Pos2, button: PointerButton) {
    window.button(from, button, true);
    window.button(to, button, false);
}

fn choose(window: &mut Window, menu: &str, entry: &str) {
    window
        .harness
        .get_by_role_and_label(Role::ComboBox, menu)
        .click_accesskit();
    window.settle();
    click(window, entry);
    egui::Popup::close_all(&window.harness.ctx);
}

fn click(window: &mut Window, label: &str) {
    window
        .harness
        .get_by_role_and_label(Role::Button, label)
        .click_accesskit();
    window.settle();
}

fn save(window: &mut Window, path: &Path, is_view_alone: bool) -> Result<(), Box<dyn Error>> {
    window.settle();
    let mut picture = image::DynamicImage::from(window.harness.render()?);
    if is_view_alone {
        let view = window
            .harness
            .get_by_role_and_label(Role::Canvas, "3D view")
            .rect()
            * DENSITY;
        // Without the compass and the caption along its foot.
        picture = picture.crop_imm(
            view.left() as u32 + 1,
            view.top() as u32 + 1,
            view.width() as u32 - 2,
            view.height() as u32 - 60,
        );
    }
    Ok(picture
        .into_rgb8()
        .write_with_encoder(JpegEncoder::new_with_quality(
            std::fs::File::create(path)?,
            90,
        ))?)
}
