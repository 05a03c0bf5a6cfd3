//! The whole editor, with no display.

use std::path::Path;
use std::time::Duration;

use eframe::egui_wgpu::{RenderState, RendererOptions, WgpuSetup};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::wgpu::{WgpuTestRenderer, create_render_state};
use landbrush::internal::App;

pub struct Window {
    pub harness: Harness<'static, App>,
    #[allow(dead_code, reason = "only the benchmark waits for the card")]
    pub graphics: RenderState,
}

impl Window {
    /// At its usual size, with the map and the 3D view, on a landscape or else on the sample.
    pub fn open(xml: Option<&Path>, pixels_per_point: f32) -> Self {
        // The editor's own choice of driver, and not the software one that tests prefer.
        let graphics = create_render_state(
            WgpuSetup::without_display_handle(),
            RendererOptions::default(),
        );
        let builder = Harness::builder()
            .with_size(vec2(1440.0, 860.0))
            .with_pixels_per_point(pixels_per_point)
            .with_render_cursor(false)
            .renderer(WgpuTestRenderer::from_render_state(graphics.clone()));
        let harness =
            builder.build_eframe(|creation| App::start(creation, xml.map(Path::to_owned)));
        let mut window = Self { harness, graphics };
        window.settle();
        window.press(Key::V);
        window
    }

    pub fn press(&mut self, key: Key) {
        self.harness.key_press(key);
        self.settle();
    }

    pub fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        self.harness.event(Event::PointerMoved(pos));
        self.harness.event(Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        });
        self.settle();
    }

    pub fn settle(&mut self) {
        let mut calm_frames = 0;
        while calm_frames < 3 {
            self.harness.step();
            calm_frames = if self.harness.state().is_settled() {
                calm_frames + 1
            } else {
                0
            };
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}
