//! For this package's own program and benchmark. It may change in any release.

use std::time::Instant;

use crate::editing::{Editor, Point, Press, Template, Toolbox};
use crate::foundation::{Region, TileKey};
use crate::generation::{Look, Tile, TileCache};
#[cfg(feature = "gui")]
pub use crate::gui::{App, run as run_editor};
use crate::model::Landscape;

pub mod cli {
    pub use crate::cli::{Outcome, fail, run};
}

/// # Errors
/// If it cannot be read without being told how.
pub fn open_heightmap(path: &std::path::Path) -> Result<crate::Heightfield, crate::Error> {
    Ok(crate::files::Heightmap::open(path, crate::foundation::Reading::default())?.field)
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
        while painting.cache.advance(&painting.tiles) {}
        painting
    }

    pub fn pick(&mut self, (x, y): (f64, f64)) {
        self.toolbox
            .press(&mut self.editor, Point::new(x, y), Press::Pick);
    }

    /// Chooses the terrain that reaches highest.
    pub fn pick_highest(&mut self) {
        self.toolbox
            .choose(Template::showpiece(&self.editor.landscape().description));
    }

    /// Takes the last dab back, and waits for the tiles.
    pub fn undo(&mut self) {
        self.editor.undo();
        self.cache.update(self.editor.landscape(), Look::default());
        while self.cache.advance(&self.tiles) {}
    }

    /// The seconds until the tiles under a dab show it, and until all in its reach are final.
    /// Nothing, if it changed no tile.
    pub fn dab(&mut self, (x, y): (f64, f64)) -> Option<[f64; 2]> {
        let start = Instant::now();
        self.toolbox
            .press(&mut self.editor, Point::new(x, y), Press::Plain);
        self.toolbox.release(&mut self.editor);
        self.cache.update(self.editor.landscape(), Look::default());
        let brush =
            Region::square(x as i32, y as i32, 1).expanded(self.toolbox.brush.size_px as i32 / 2);
        // As in the editor, the tiles nearest the pointer come first.
        let middle = |tile: i32| (f64::from(tile) + 0.5) * f64::from(TileKey::SIDE);
        self.tiles
            .sort_by_key(|key| (middle(key.column) - x).hypot(middle(key.row) - y) as u32);
        let mut waiting: Vec<TileKey> = self
            .tiles
            .iter()
            .copied()
            .filter(|key| key.region().overlaps(brush))
            .collect();
        let mut shown = None;
        while self.cache.advance(&self.tiles) {
            waiting.retain(|key| self.cache.tiles()[key].outdated_at != Tile::CURRENT);
            shown = shown.or(waiting.is_empty().then(|| start.elapsed()));
        }
        Some([shown?, start.elapsed()].map(|time| time.as_secs_f64()))
    }
}
