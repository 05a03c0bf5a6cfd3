//! Which views are shown.

use egui::{Rect, Ui, vec2};
use serde::{Deserialize, Serialize};

/// At least one is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Panes {
    pub map: bool,
    pub land: bool,
    pub scene: bool,
}

impl Default for Panes {
    fn default() -> Self {
        Self {
            map: true,
            land: true,
            scene: false,
        }
    }
}

impl Panes {
    /// Puts the 3D view in the land's place, or the land back in its.
    pub fn swap_scene(&mut self) {
        (self.land, self.scene) = (self.scene, !self.scene);
    }

    /// The areas of the map, the land and the 3D view. That one gets more room than a 2D one.
    pub fn split(self, area: Rect) -> [Option<Rect>; 3] {
        const GAP: f32 = 2.0;
        let flat_count = f32::from(u8::from(self.map) + u8::from(self.land));
        let shares = flat_count + if self.scene { 2.0 } else { 0.0 };
        let mut left = area.left();
        [
            (self.map || shares == 0.0, 1.0),
            (self.land, 1.0),
            (self.scene, 2.0),
        ]
        .map(|(is_shown, share)| {
            let width = ((area.width() + GAP) * share / shares.max(1.0) - GAP).floor();
            let pane = is_shown.then(|| {
                Rect::from_min_size(egui::pos2(left, area.top()), vec2(width, area.height()))
            });
            left += pane.map_or(0.0, |pane| pane.width() + GAP);
            pane
        })
    }

    /// A switch for each, made by `switch` from its label and its state. The last one on stays on.
    pub fn switches(
        &mut self,
        ui: &mut Ui,
        switch: impl Fn(&mut Ui, &str, bool) -> egui::Response,
    ) {
        let count = [self.map, self.land, self.scene]
            .into_iter()
            .filter(|is_shown| *is_shown)
            .count();
        for (is_shown, label, help) in [
            (
                &mut self.map,
                "Map",
                "Show the terrain map, which is what you paint.",
            ),
            (&mut self.land, "Land", "Show the land from above."),
            (
                &mut self.scene,
                "3D",
                "Show the land in 3D, to orbit, walk and paint. V swaps it with Land.",
            ),
        ] {
            if switch(ui, label, *is_shown).on_hover_text(help).clicked() {
                *is_shown = !*is_shown || count == 1;
            }
        }
    }
}
