use super::fill::fill;
use super::{Brush, Editor, Point};
use crate::model::{Description, Landscape, Terrain, TerrainId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::VariantArray)]
pub enum Tool {
    #[default]
    Brush,
    /// Lifts covers off the ground, and turns bare ground into the first terrain of the list.
    Eraser,
    Fill,
    Picker,
}

/// How the button went down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    Plain,
    /// A line from where the last stroke ended.
    Line,
    /// Picks a terrain, whatever the tool.
    Pick,
}

/// The chosen tool, brush and terrain, and what the pointer is doing with them.
#[derive(Debug, Default)]
pub struct Toolbox {
    pub tool: Tool,
    pub brush: Brush,
    /// The size for areas while a line is being drawn, and the other way about.
    other_size: Option<u32>,
    draws_lines: bool,
    terrain: TerrainId,
    previous_terrain: TerrainId,
    /// The tool in use while the button is down.
    held: Option<Tool>,
    stroke_end: Option<Point>,
    /// The landscape as the eraser found it, and where it went down.
    erasing: Option<(Landscape, Point)>,
}

impl Toolbox {
    /// The chosen terrain, or the first if that one is gone.
    #[must_use]
    pub fn terrain(&self, description: &Description) -> TerrainId {
        description
            .terrain(self.terrain)
            .unwrap_or(description.background())
            .id
    }

    pub fn choose(&mut self, id: TerrainId) {
        if id != self.terrain {
            self.previous_terrain = std::mem::replace(&mut self.terrain, id);
        }
    }

    /// Rivers and roads have a brush size of their own, since nobody draws them as wide as a range.
    pub fn suit_brush(&mut self, description: &Description) {
        let chosen = description.terrain(self.terrain(description));
        let draws_lines = chosen.is_some_and(Terrain::is_drawn_as_line);
        if std::mem::replace(&mut self.draws_lines, draws_lines) != draws_lines {
            self.brush.size_px = self
                .other_size
                .replace(self.brush.size_px)
                .unwrap_or(Brush::LINE_PX);
        }
    }

    /// The brush as it is for all but rivers and roads.
    #[must_use]
    pub fn area_brush(&self) -> Brush {
        let set_aside = self.other_size.filter(|_| self.draws_lines);
        Brush {
            size_px: set_aside.unwrap_or(self.brush.size_px),
            ..self.brush
        }
    }

    pub fn swap_terrains(&mut self) {
        self.choose(self.previous_terrain);
    }

    #[must_use]
    pub fn is_held(&self) -> bool {
        self.held.is_some()
    }

    /// Where a line would start.
    #[must_use]
    pub fn stroke_end(&self) -> Option<Point> {
        self.stroke_end
    }

    pub fn press(&mut self, editor: &mut Editor, at: Point, press: Press) {
        editor.end_gesture();
        let tool = if press == Press::Pick {
            Tool::Picker
        } else {
            self.tool
        };
        self.held = Some(tool);
        self.erasing = (tool == Tool::Eraser).then(|| (editor.landscape().clone(), at));
        match tool {
            Tool::Fill => {
                let id = self.terrain(&editor.landscape().description);
                editor.edit("Fill", |landscape| fill(&mut landscape.map, at.pixel(), id));
            }
            Tool::Brush | Tool::Eraser if press == Press::Plain => self.stroke_end = None,
            _ => {}
        }
        self.drag(editor, at);
    }

    pub fn drag(&mut self, editor: &mut Editor, to: Point) {
        let landscape = editor.landscape();
        let (label, id) = match self.held {
            Some(Tool::Brush) => ("Paint", self.terrain(&landscape.description)),
            Some(Tool::Eraser) => ("Erase", landscape.description.background().id),
            Some(Tool::Picker) => {
                let (x, y) = to.pixel();
                if landscape.map.bounds().contains(x, y) {
                    self.choose(landscape.map.get(x, y));
                }
                return;
            }
            Some(Tool::Fill) | None => return,
        };
        let from = self.stroke_end.replace(to).unwrap_or(to);
        let stencil = self.brush.sweep(from, to, landscape.map.bounds());
        editor.edit(label, |landscape| match &self.erasing {
            Some((found, start)) if found.map != found.ground => {
                let is_covered = |(x, y)| found.map.get(x, y) != found.ground.get(x, y);
                // A stroke that starts on a forest must not take the mountain beside it too.
                let spares_ground = is_covered(start.pixel());
                stencil.repaint(&mut landscape.map, |(x, y), _| {
                    if spares_ground || is_covered((x, y)) {
                        found.ground.get(x, y)
                    } else {
                        id
                    }
                });
            }
            _ => stencil.paint(&mut landscape.map, id),
        });
    }

    pub fn release(&mut self, editor: &mut Editor) {
        if self.held.take().is_some() {
            editor.end_gesture();
        }
    }

    pub fn cancel(&mut self, editor: &mut Editor) {
        if self.held.take().is_some() {
            self.stroke_end = None;
            editor.cancel_gesture();
        }
    }
}
