//! Which views are shown.

use egui::{Rect, Ui, Vec2, vec2};
use serde::{Deserialize, Serialize};

/// The visibility of each view. At least one is shown.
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
    /// Swaps the top-down land view for the 3D view, or back.
    pub fn swap_scene(&mut self) {
        (self.land, self.scene) = (self.scene, !self.scene);
    }

    /// The areas of the map, land and 3D views. With the 3D view shown, the 2D views share a column.
    pub fn split(self, area: Rect) -> [Option<Rect>; 3] {
        const GAP: f32 = 2.0;
        let has_map = self.map || !(self.land || self.scene);
        let (flat, scene) = match (has_map || self.land, self.scene) {
            (true, true) => {
                let (flat, scene) =
                    area.split_left_right_at_x(area.left() + (area.width() / 3.0).floor());
                (flat.with_max_x(flat.right() - GAP), Some(scene))
            }
            (_, is_shown) => (area, is_shown.then_some(area)),
        };
        if !(has_map && self.land) {
            return [has_map.then_some(flat), self.land.then_some(flat), scene];
        }
        let half = ((flat.size() - Vec2::splat(GAP)) / 2.0).floor();
        let size = if self.scene {
            vec2(flat.width(), half.y)
        } else {
            vec2(half.x, flat.height())
        };
        [
            Some(Rect::from_min_size(flat.min, size)),
            Some(Rect::from_min_size(flat.max - size, size)),
            scene,
        ]
    }

    /// A toggle for each view, drawn by `switch` from its label and state. The last view stays on.
    pub fn switches(
        &mut self,
        ui: &mut Ui,
        switch: impl Fn(&mut Ui, &str, bool) -> egui::Response,
    ) {
        let count = u8::from(self.map) + u8::from(self.land) + u8::from(self.scene);
        let map_help = "Show the terrain map, which is what you paint.";
        let scene_help = "Show the land in 3D, to orbit, walk and paint. V swaps it with Land.";
        for (is_shown, label, help) in [
            (&mut self.map, "Map", map_help),
            (&mut self.land, "Land", "Show the land from above."),
            (&mut self.scene, "3D", scene_help),
        ] {
            if switch(ui, label, *is_shown).on_hover_text(help).clicked() {
                *is_shown = !*is_shown || count == 1;
            }
        }
    }
}
