use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::panes::Panes;
use crate::editing::{Brush, Template};
use crate::gui::scene::SceneSettings;
use crate::gui::widgets::round_below;
use crate::model::{Description, Landscape};
use crate::preview::{Light, Look, View};

/// What the editor remembers from one run to the next.
#[derive(Debug, Serialize, Deserialize)]
#[serde(default)]
#[expect(
    clippy::struct_excessive_bools,
    reason = "they are independent switches"
)]
pub struct Settings {
    /// Newest first.
    pub recent: Vec<PathBuf>,
    /// Whether Save also writes the heights, the texture and the manifest.
    pub save_results: bool,
    /// The name of the preset that was last exported.
    pub engine: String,
    pub view: View,
    pub shows_objects: bool,
    /// Whether the sculpt layer is shown while a tool edits it.
    pub shows_sculpting: bool,
    /// The opacity of the tracing.
    pub tracing_percent: f32,
    pub shows_grid: bool,
    /// Whether points snap to the grid while it is shown.
    pub snaps: bool,
    /// Not saved, as it suits one world only.
    #[serde(skip)]
    pub chosen_grid_m: Option<f64>,
    pub tints_steep: bool,
    pub steep_degrees: f32,
    pub in_pixels: bool,
    pub light: Light,
    /// The fewest contour lines from the floor to the ceiling, if any are drawn.
    pub contour_lines: Option<u8>,
    #[serde(rename = "shown")]
    pub panes: Panes,
    pub scene: SceneSettings,
    pub brush: Brush,
    /// The longer side of the map that the brush is sized for.
    pub brush_map_px: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            recent: Vec::new(),
            save_results: true,
            engine: String::new(),
            view: View::default(),
            shows_objects: true,
            shows_sculpting: true,
            tracing_percent: 35.0,
            shows_grid: false,
            snaps: true,
            chosen_grid_m: None,
            tints_steep: false,
            steep_degrees: 45.0,
            in_pixels: false,
            light: Light::default(),
            contour_lines: None,
            panes: Panes::default(),
            scene: SceneSettings::default(),
            brush: Brush::default(),
            brush_map_px: Template::DEFAULT_SIZE.longer_side(),
        }
    }
}

impl Settings {
    pub fn look(&self, description: &Description) -> Look {
        let interval_m = |lines| Self::contour_interval_m(description, lines);
        Look {
            view: self.view,
            light: self.light,
            contours_m: self.contour_lines.map(interval_m),
            steep_degrees: self.tints_steep.then_some(self.steep_degrees),
            exaggeration: None,
        }
    }

    pub fn grid_m(&self, landscape: &Landscape) -> f64 {
        let width_m = f64::from(landscape.size().longer_side()) * landscape.cell_size_m();
        self.chosen_grid_m
            .unwrap_or_else(|| round_below(width_m / 16.0))
    }

    /// The grid's spacing, while it is shown.
    pub fn grid_px(&self, landscape: &Landscape) -> Option<f64> {
        self.shows_grid
            .then(|| self.grid_m(landscape) / landscape.cell_size_m())
    }

    /// A round contour interval that gives at least `lines` lines over the world's height span.
    pub fn contour_interval_m(description: &Description, lines: u8) -> f64 {
        round_below(description.span.length_m() / f64::from(lines.max(1)))
    }

    pub fn remember(&mut self, path: &Path) {
        // The settings file holds only Unicode.
        if path.to_str().is_some() {
            self.recent.retain(|known| known != path);
            self.recent.insert(0, path.to_owned());
            self.recent.truncate(10);
        }
    }
}
