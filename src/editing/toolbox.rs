use super::fill::fill;
use super::{Brush, Editor, Point};
use crate::model::{Description, TerrainId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::VariantArray)]
pub enum Tool {
    #[default]
    Brush,
    /// Paints the first terrain of the list.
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
    terrain: TerrainId,
    previous_terrain: TerrainId,
    /// The tool in use while the button is down.
    held: Option<Tool>,
    stroke_end: Option<Point>,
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
        editor.edit(label, |landscape| {
            self.brush.sweep(&mut landscape.map, from, to, id);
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
