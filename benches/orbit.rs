//! Orbits a small map and a large one in the whole editor, with no display.
//!
//! `cargo bench --bench orbit [-- FOLDER]`, which also gets a picture of each. `docs/speed.md` has the method.

mod common;

use std::path::Path;
use std::time::{Duration, Instant};

use common::{Outcome, new, percentile};
use eframe::egui_wgpu::{RenderState, RendererOptions, WgpuSetup};
use egui::{Event, Key, Modifiers, PointerButton, pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::wgpu::{WgpuTestRenderer, create_render_state};
use landbrush::internal::App;

const FRAMES: u8 = 60;

fn main() -> Outcome {
    let Some(mut arguments) = common::arguments() else {
        return Ok(());
    };
    let (scratch, pictures) = (tempfile::tempdir()?, arguments.next());
    println!(
        "| `island` | Driver | Triangles | Window's thread | Until drawn |\n|---|---|---|---|---|"
    );
    for side in ["1024", "8192"] {
        // The editor's own choice of driver, and not the software one that tests prefer.
        let graphics = create_render_state(
            WgpuSetup::without_display_handle(),
            RendererOptions::default(),
        );
        let (adapter, folder) = (graphics.adapter.get_info(), scratch.path().join(side));
        let mut harness = open(&new("island", side, &folder)?, &graphics);
        let (mut triangles, mut own, mut drawn) = (Vec::new(), Vec::new(), Vec::new());
        let pos = pos2(700.0, 450.0);
        harness.event(Event::PointerMoved(pos));
        (0..2).for_each(|_| harness.key_press(Key::Plus));
        harness.event(Event::PointerButton {
            pos,
            button: PointerButton::Secondary,
            pressed: true,
            modifiers: Modifiers::NONE,
        });
        settle(&mut harness);
        for frame in 1..=FRAMES {
            harness.event(Event::PointerMoved(
                pos + f32::from(frame) * vec2(5.0, -0.6),
            ));
            let start = Instant::now();
            harness.step();
            own.push(start.elapsed().as_secs_f64());
            graphics
                .device
                .poll(eframe::wgpu::PollType::wait_indefinitely())?;
            drawn.push(start.elapsed().as_secs_f64());
            triangles.push(harness.state().scene_work().triangles as f64);
        }
        let [triangles, own, drawn] =
            [triangles, own, drawn].map(|mut values| percentile(&mut values, 50));
        println!(
            "| {side} x {side} | {}, {} | {triangles} | {:.1} ms | {:.1} ms |",
            adapter.name,
            adapter.backend,
            1000.0 * own,
            1000.0 * drawn
        );
        if let Some(folder) = &pictures {
            settle(&mut harness);
            harness
                .render()?
                .save(Path::new(folder).join(format!("orbit{side}.png")))?;
        }
    }
    Ok(())
}

fn open(xml: &Path, graphics: &RenderState) -> Harness<'static, App> {
    let builder = Harness::builder()
        .with_size(vec2(1440.0, 860.0))
        .with_render_cursor(false)
        .renderer(WgpuTestRenderer::from_render_state(graphics.clone()));
    let mut harness = builder.build_eframe(|creation| App::start(creation, Some(xml.to_owned())));
    settle(&mut harness);
    harness.key_press(Key::V);
    settle(&mut harness);
    harness
}

fn settle(harness: &mut Harness<App>) {
    let mut calm_frames = 0;
    while calm_frames < 3 {
        harness.step();
        calm_frames = if harness.state().is_settled() {
            calm_frames + 1
        } else {
            0
        };
        std::thread::sleep(Duration::from_millis(20));
    }
}
