use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::panes::Panes;
use crate::editing::{Brush, Template};
use crate::gui::scene::SceneSettings;
use crate::model::Description;
use crate::preview::{Light, Look, View};

/// What the editor remembers from one run to the next.
#[derive(Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Newest first.
    pub recent: Vec<PathBuf>,
    /// Whether Save also writes the heights, the texture and the manifest.
    pub save_results: bool,
    pub view: View,
    pub shows_objects: bool,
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
            view: View::default(),
            shows_objects: true,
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
        }
    }

    /// A round contour interval that gives at least `lines` lines over the world's height span.
    pub fn contour_interval_m(description: &Description, lines: u8) -> f64 {
        let most_m = description.span.length_m() / f64::from(lines.max(1));
        let power = 10_f64.powf(most_m.log10().floor());
        let mut steps = [5.0 * power, 2.0 * power].into_iter();
        steps.find(|step| *step <= most_m).unwrap_or(power)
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
