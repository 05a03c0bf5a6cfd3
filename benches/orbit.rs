//! Orbits a small map and a large one in the whole editor, and counts what a walk draws at full quality.
//!
//! `cargo bench --bench orbit`. `docs/speed.md` has the method.

mod common;
#[path = "common/window.rs"]
mod window;

use std::fmt::Write;
use std::time::Instant;

use common::{Outcome, new, percentile};
use egui::{Event, Key, PointerButton, pos2, vec2};
use egui_kittest::kittest::Queryable;
use window::Window;

const FRAMES: u8 = 60;

fn main() -> Outcome {
    if common::arguments().is_none() {
        return Ok(());
    }
    println!(
        "| `island` | Driver | Triangles | Window's thread | Until drawn |\n|---|---|---|---|---|"
    );
    for side in ["1024", "8192"] {
        let scratch = tempfile::tempdir()?;
        let mut window = Window::open(Some(&new("island", side, scratch.path())?), 1.0);
        let start = pos2(700.0, 450.0);
        window.button(start, PointerButton::Secondary, true);
        (0..2).for_each(|_| window.press(Key::Plus));
        let (mut triangles, mut own, mut drawn) = (Vec::new(), Vec::new(), Vec::new());
        for frame in 1..=FRAMES {
            window.harness.event(Event::PointerMoved(
                start + f32::from(frame) * vec2(5.0, -0.6),
            ));
            let clock = Instant::now();
            window.harness.step();
            own.push(1000.0 * clock.elapsed().as_secs_f64());
            window
                .graphics
                .device
                .poll(eframe::wgpu::PollType::wait_indefinitely())?;
            drawn.push(1000.0 * clock.elapsed().as_secs_f64());
            triangles.push(window.harness.state().scene_work().triangles as f64);
        }
        let [triangles, own, drawn] =
            [triangles, own, drawn].map(|mut values| percentile(&mut values, 50));
        let adapter = window.graphics.adapter.get_info();
        println!(
            "| {side} x {side} | {}, {} | {triangles} | {own:.1} ms | {drawn:.1} ms |",
            adapter.name, adapter.backend
        );
    }
    println!(
        "\n| On foot, at High | Land's triangles | Objects drawn | Their triangles, with grass | Textures |\n|---|---|---|---|---|"
    );
    for (side, density, pixels_per_point) in [
        (1024, 1, 1.0),
        (8192, 1, 1.0),
        (1024, 10, 1.0),
        (1024, 1, 2.0),
    ] {
        walk(side, density, pixels_per_point)?;
    }
    Ok(())
}

/// Stands at a wood's edge, on an island whose objects are `density` times as many as usual.
fn walk(side: u32, density: u32, pixels_per_point: f32) -> Outcome {
    let scratch = tempfile::tempdir()?;
    let xml = new("island", &side.to_string(), scratch.path())?;
    let mut text = String::new();
    for (index, part) in std::fs::read_to_string(&xml)?
        .split(" density=\"")
        .enumerate()
    {
        match part.split_once('"').filter(|_| index > 0) {
            Some((usual, rest)) => write!(
                text,
                " density=\"{}\"{rest}",
                usual.parse::<f64>()? * f64::from(density)
            )?,
            None => text += part,
        }
    }
    std::fs::write(&xml, text)?;
    let mut window = Window::open(Some(&xml), pixels_per_point);
    let place = [0.66, 0.68].map(|share| share * f64::from(side));
    window
        .harness
        .state_mut()
        .stand(place, [10.0, 0.0], [230.0, 40.0]);
    window.settle();
    for label in ["Style", "High"] {
        window.harness.get_by_label(label).click_accesskit();
        window.settle();
    }
    let work = window.harness.state().scene_work();
    println!(
        "| {side} x {side}, {density} times the objects, {} x {} | {} | {} | {} | {} MB |",
        1440.0 * pixels_per_point,
        860.0 * pixels_per_point,
        work.triangles,
        work.objects,
        work.object_triangles,
        work.texture_bytes / 1_000_000
    );
    Ok(())
}
