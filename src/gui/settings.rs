use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::editing::Brush;
use crate::generation::View;

/// What the editor remembers from one run to the next.
#[derive(Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Newest first.
    pub recent: Vec<PathBuf>,
    /// Whether Save also writes the heights, the texture and the manifest.
    pub save_results: bool,
    pub view: View,
    pub panes: Panes,
    pub brush: Brush,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Panes {
    #[default]
    Both,
    MapOnly,
    LandOnly,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            recent: Vec::new(),
            save_results: true,
            view: View::default(),
            panes: Panes::default(),
            brush: Brush::default(),
        }
    }
}

impl Settings {
    pub fn remember(&mut self, path: &Path) {
        // The settings file holds only Unicode.
        if path.to_str().is_some() {
            self.recent.retain(|known| known != path);
            self.recent.insert(0, path.to_owned());
            self.recent.truncate(10);
        }
    }
}
