//! For this package's own program and benchmark. It may change in any release.

use crate::editing::{Editor, Point, Press, Toolbox};
use crate::foundation::TileKey;
use crate::generation::{TileCache, View};
#[cfg(feature = "gui")]
pub use crate::gui::run as run_editor;
use crate::model::Landscape;

pub mod cli {
    pub use crate::cli::{Outcome, fail, run};
}

/// The editor's path from a click to finished tiles, with the whole map in view at full detail.
pub struct Painting {
    editor: Editor,
    toolbox: Toolbox,
    cache: TileCache,
    tiles: Vec<TileKey>,
}

impl Painting {
    #[must_use]
    pub fn new(landscape: &Landscape, brush_px: u32) -> Self {
        let size = landscape.size();
        let mut painting = Self {
            editor: Editor::new(landscape.clone()),
            toolbox: Toolbox::default(),
            cache: TileCache::new(landscape.clone()),
            tiles: TileKey::covering(size, 0, size.into()).collect(),
        };
        painting.toolbox.brush.size_px = brush_px;
        painting.settle();
        painting
    }

    pub fn pick(&mut self, (x, y): (f64, f64)) {
        self.toolbox
            .press(&mut self.editor, Point::new(x, y), Press::Pick);
    }

    /// Returns whether any tile had to be made again.
    pub fn dab(&mut self, (x, y): (f64, f64)) -> bool {
        self.toolbox
            .press(&mut self.editor, Point::new(x, y), Press::Plain);
        self.toolbox.release(&mut self.editor);
        self.cache
            .update(self.editor.landscape().clone(), View::Lit);
        self.settle()
    }

    fn settle(&mut self) -> bool {
        let had_work = self.cache.advance(&self.tiles);
        while self.cache.advance(&self.tiles) {}
        had_work
    }
}
