use super::fill::fill;
use super::stencil::Stencil;
use super::{Brush, Editor, Point};
use crate::model::{Description, Landscape, Terrain, TerrainId, TerrainMap, WaterKind};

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
    /// The landscape as the stroke found it, and the pixel where it began.
    found: Option<(Landscape, (i32, i32))>,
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
        self.found = Some((editor.landscape().clone(), at.pixel()));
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
        let id = self.terrain(&landscape.description);
        let label = match self.held {
            Some(Tool::Brush) => "Paint",
            Some(Tool::Eraser) => "Erase",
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
        let Some((found, start)) = &self.found else {
            return;
        };
        editor.edit(label, |landscape| {
            if self.held == Some(Tool::Eraser) {
                erase(&stencil, &mut landscape.map, found, *start);
            } else {
                paint(&stencil, &mut landscape.map, id, found, *start);
            }
        });
    }

    /// Breaks the stroke, so that it goes on from wherever it is dragged to next.
    pub fn lift(&mut self) {
        self.stroke_end = None;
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

/// A river ends where it meets standing water. A forest or a village goes around water and roads,
/// unless the stroke starts on one.
fn paint(
    stencil: &Stencil,
    map: &mut TerrainMap,
    id: TerrainId,
    found: &Landscape,
    (x, y): (i32, i32),
) {
    let description = &found.description;
    let Some(terrain) = description.terrain(id) else {
        return;
    };
    let outlined =
        description.those(|other| other.nature.water().is_some() || other.is_drawn_as_line());
    let spared = match terrain.nature.water_kind() {
        Some(WaterKind::River) => description.waters_of(&[WaterKind::Sea, WaterKind::Lake]),
        _ if terrain.nature.is_ground()
            || outlined.contains(id)
            || outlined.contains(found.map.get(x, y)) =>
        {
            return stencil.paint(map, id);
        }
        _ => outlined,
    };
    stencil.repaint(
        map,
        |_, shown| if spared.contains(shown) { shown } else { id },
    );
}

/// Takes off one layer. A stroke that starts on a cover must not take the mountain beside it too.
fn erase(stencil: &Stencil, map: &mut TerrainMap, found: &Landscape, start: (i32, i32)) {
    let background = found.description.background().id;
    if found.map == found.ground {
        return stencil.paint(map, background);
    }
    let is_covered = |(x, y)| found.map.get(x, y) != found.ground.get(x, y);
    let spares_ground = is_covered(start);
    stencil.repaint(map, |(x, y), _| {
        if spares_ground || is_covered((x, y)) {
            found.ground.get(x, y)
        } else {
            background
        }
    });
}
