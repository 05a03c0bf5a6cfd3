//! Orbits a small map and a large one in the whole editor.
//!
//! `cargo bench --bench orbit`. `docs/speed.md` has the method.

mod common;
#[path = "common/window.rs"]
mod window;

use std::time::Instant;

use common::{Outcome, new, percentile};
use egui::{Event, Key, PointerButton, pos2, vec2};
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
    Ok(())
}
