use std::time::Instant;

use crate::editing::{Editor, Focus, Press, Template, Tool, Toolbox};
use crate::foundation::{Region, TileKey};
use crate::model::Landscape;
use crate::model::Point;
use crate::preview::{Look, Tile, TileCache};

/// The editor's path from a gesture to lit tiles, for a view of 1024 x 1024.
pub struct Preview {
    editor: Editor,
    toolbox: Toolbox,
    cache: TileCache,
    tiles: Vec<TileKey>,
}

impl Preview {
    const VIEW_SIDE: i32 = 1024;
    const BRUSH_PX: u32 = 64;

    /// Of the map's north-west corner, at `level`: 0 is full size, and each more halves that.
    #[must_use]
    pub fn new(landscape: &Landscape, level: i8) -> Self {
        let view = Region::square(0, 0, (Self::VIEW_SIDE - 2) << level);
        let mut preview = Self {
            editor: Editor::new(landscape.clone()),
            toolbox: Toolbox::default(),
            cache: TileCache::new(landscape.clone()),
            tiles: TileKey::covering(landscape.size(), level, view).collect(),
        };
        preview.toolbox.options.brush.size_px = Self::BRUSH_PX;
        preview
            .toolbox
            .options
            .choose(Template::showpiece(&landscape.description));
        // At one pixel of the screen for each of these samples, the editor draws none.
        preview.cache.show_objects(false);
        while preview.cache.advance(&preview.tiles) {}
        preview
    }

    /// Chooses the terrain at a place, instead of the one that reaches highest.
    pub fn pick(&mut self, (x, y): (f64, f64)) {
        self.toolbox
            .press(&mut self.editor, Point::new(x, y), Press::Pick);
        self.toolbox.release(&mut self.editor);
    }

    /// The seconds until the tiles under a dab show it, until they do at full resolution, and until all in its reach are final. It is then undone.
    /// Nothing, if it changed no tile.
    pub fn dab(&mut self, (x, y): (f64, f64)) -> Option<[f64; 3]> {
        let start = Instant::now();
        self.toolbox
            .press(&mut self.editor, Point::new(x, y), Press::Plain);
        self.toolbox.release(&mut self.editor);
        self.time_around(start, (x, y))
    }

    /// Makes each later dab raise the ground.
    pub fn take_up_sculpting(&mut self) {
        self.toolbox.set_tool(Tool::Raise);
    }

    /// Like a dab, for a point of the first path that is moved some pixels south.
    pub fn drag_point(&mut self, index: usize, by_px: f64) -> Option<[f64; 3]> {
        let at = self
            .editor
            .landscape()
            .description
            .paths
            .first()?
            .points
            .get(index)?
            .at;
        self.toolbox.set_tool(Tool::Curve);
        self.toolbox.options.focus = Focus::Path(0, None);
        let start = Instant::now();
        self.toolbox.press(&mut self.editor, at, Press::Plain);
        self.toolbox
            .drag(&mut self.editor, Point::new(at.x, at.y + by_px));
        self.toolbox.release(&mut self.editor);
        self.time_around(start, (at.x, at.y + by_px))
    }

    fn time_around(&mut self, start: Instant, (x, y): (f64, f64)) -> Option<[f64; 3]> {
        let brush = Region::square(x as i32, y as i32, 1).expanded(Self::BRUSH_PX as i32 / 2);
        let brush = brush.intersection(self.editor.landscape().size().into());
        // As in the editor, the tiles nearest the pointer come first.
        let middle = |tile: i32| (f64::from(tile) + 0.5) * f64::from(TileKey::SIDE);
        self.tiles
            .sort_by_key(|key| (middle(key.column) - x).hypot(middle(key.row) - y) as u32);
        let under: Vec<TileKey> = self
            .tiles
            .iter()
            .copied()
            .filter(|key| key.region().overlaps(brush))
            .collect();
        self.time_until(start, &under, Some(brush))
    }

    /// The seconds until the whole view shows the chosen terrain lowered at a quarter of its resolution, in full, and with drainage
    /// settled. It is then undone.
    pub fn slide(&mut self) -> Option<[f64; 3]> {
        let start = Instant::now();
        let chosen = self
            .toolbox
            .options
            .terrain(&self.editor.landscape().description);
        self.editor.edit("Highest point", |landscape| {
            let terrains = landscape.description_mut().terrains.iter_mut();
            terrains
                .filter(|terrain| terrain.id == chosen)
                .for_each(|terrain| terrain.height.top *= 0.9);
        });
        self.time_until(start, &self.tiles.clone(), None)
    }

    /// Until each of `watched` is shown, by itself, by a draft or in all that is under `brush`; until each is by itself; and until all is done.
    fn time_until(
        &mut self,
        start: Instant,
        watched: &[TileKey],
        brush: Option<Region>,
    ) -> Option<[f64; 3]> {
        self.cache.update(self.editor.landscape(), Look::default());
        self.cache.follow_brush(brush);
        let (mut waiting, mut shown, mut sharp) = (watched.to_vec(), None, None);
        while self.cache.advance(&self.tiles) {
            let is_current = |key| {
                self.cache
                    .tiles()
                    .get(&key)
                    .is_some_and(|tile| tile.outdated_at == Tile::CURRENT)
            };
            // A path shows only once its route is solved.
            let is_solved = self.toolbox.tool() != Tool::Curve || !self.cache.is_solving();
            let is_glimpsed = |key| {
                let tile = self.cache.tiles().get(&key);
                tile.zip(brush)
                    .is_some_and(|(tile, brush)| tile.shows_edit_in(brush))
            };
            waiting.retain(|key| {
                !is_solved
                    || !(is_current(*key)
                        || is_glimpsed(*key)
                        || key.level > 0 && is_current(key.ancestor(2)))
            });
            shown = shown.or(waiting.is_empty().then(|| start.elapsed()));
            sharp = sharp.or((shown.is_some() && watched.iter().copied().all(is_current))
                .then(|| start.elapsed()));
        }
        let done = start.elapsed();

        self.editor.undo();
        self.cache.follow_brush(None);
        self.cache.update(self.editor.landscape(), Look::default());
        while self.cache.advance(&self.tiles) {}
        Some([shown?, sharp?, done].map(|time| time.as_secs_f64()))
    }
}
