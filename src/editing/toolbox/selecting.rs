//! The selection tool. What has been moved or pasted floats: moving it on uncovers what it lay on.

use super::stages::Stages;
use super::{Gesture, Tool, Toolbox, redo_on};
use crate::editing::selection::{self, Clip};
use crate::editing::{Editor, Point};
use crate::foundation::Region;
use crate::model::Landscape;

#[derive(Debug)]
pub struct Selection {
    /// It can reach off the map once it is moved.
    area: Region,
    floating: Option<Floating>,
    /// Where it was as the drag that is moving it began.
    moved_from: Option<Region>,
}

#[derive(Debug)]
struct Floating {
    clip: Clip,
    beneath: Landscape,
    /// Its area after each move.
    stages: Stages<Region>,
}

impl Selection {
    fn over(area: Region) -> Self {
        Self {
            area,
            floating: None,
            moved_from: None,
        }
    }

    /// Where it floats in `landscape`, unless something else has changed that since.
    fn floats_at(&self, landscape: &Landscape) -> Option<Region> {
        self.floating.as_ref()?.stages.at(landscape).copied()
    }

    pub fn area(&self, landscape: &Landscape) -> Region {
        self.floats_at(landscape)
            .filter(|_| self.moved_from.is_none())
            .unwrap_or(self.area)
    }
}

impl Toolbox {
    /// The selection's part of the map.
    #[must_use]
    pub fn selected(&self, landscape: &Landscape) -> Option<Region> {
        Some(
            self.selection
                .as_ref()?
                .area(landscape)
                .intersection(landscape.map.bounds()),
        )
        .filter(|area| !area.is_empty())
    }

    #[must_use]
    pub fn can_paste(&self) -> bool {
        self.clipboard.is_some()
    }

    pub fn select_all(&mut self, landscape: &Landscape) {
        self.take_up(Tool::Select);
        self.selection = Some(Selection::over(landscape.map.bounds()));
    }

    /// Returns whether there was anything to copy.
    pub fn copy(&mut self, landscape: &Landscape) -> bool {
        let area = self.selected(landscape);
        self.clipboard = area
            .map(|area| Clip::of(landscape, area))
            .or(self.clipboard.take());
        area.is_some()
    }

    /// What floats is taken off, and anything else is cleared.
    pub fn delete_selected(&mut self, editor: &mut Editor) {
        let found = editor.landscape().clone();
        let Some((area, selection)) = self.selected(&found).zip(self.selection.take()) else {
            return;
        };
        let floats = selection.floats_at(&found).is_some();
        match selection.floating.filter(|_| floats) {
            Some(floating) => redo_on(editor, "Delete", &floating.beneath, |_| ()),
            None => redo_on(editor, "Delete", &found, |landscape| {
                selection::clear(landscape, area, &self.paint_context(&found, corner(area)));
            }),
        }
        editor.end_gesture();
    }

    /// Puts down what was copied around a point, selected and floating.
    pub fn paste(&mut self, editor: &mut Editor, middle: Point) {
        let mut beneath = editor.landscape().clone();
        let Some(clip) = self
            .clipboard
            .as_ref()
            .map(|clip| clip.adopted_by(beneath.description_mut()))
        else {
            return;
        };
        let ((x, y), own) = (middle.pixel(), clip.area_at((0, 0)));
        let area = clip.area_at((x - own.right / 2, y - own.bottom / 2));
        self.take_up(Tool::Select);
        self.selection = Some(Selection {
            floating: Some(Floating {
                clip,
                beneath,
                stages: Stages::new(),
            }),
            ..Selection::over(area)
        });
        self.lay_floating(editor, "Paste");
        editor.end_gesture();
        self.stop_selecting(editor.landscape());
    }

    pub(super) fn start_selecting(&mut self, found: &Landscape, at: Point) {
        let ((x, y), on_map) = (at.pixel(), self.selected(found));
        let grabbed = self
            .selection
            .take()
            .filter(|selection| selection.area(found).contains(x, y))
            .zip(on_map);
        self.selection = grabbed.map(|(selection, on_map)| {
            let floats_at = selection.floats_at(found);
            let floating = selection
                .floating
                .filter(|_| floats_at.is_some())
                .unwrap_or_else(|| {
                    let mut beneath = found.clone();
                    selection::clear(&mut beneath, on_map, &self.paint_context(found, at));
                    let mut stages = Stages::new();
                    stages.push(on_map, found);
                    Floating {
                        clip: Clip::of(found, on_map),
                        beneath,
                        stages,
                    }
                });
            let area = floats_at.unwrap_or(on_map);
            Selection {
                area,
                floating: Some(floating),
                moved_from: Some(area),
            }
        });
    }

    pub(super) fn go_on_selecting(&mut self, editor: &mut Editor, gesture: &Gesture, to: Point) {
        let ((x, y), (far_x, far_y)) = (gesture.trail[0].pixel(), to.pixel());
        if let Some(Selection {
            area,
            moved_from: Some(from),
            ..
        }) = &mut self.selection
        {
            let moved = from.moved(far_x - x, far_y - y);
            if std::mem::replace(area, moved) != moved {
                self.lay_floating(editor, "Move");
            }
        } else {
            let area = gesture.area_to(to).intersection(gesture.found.map.bounds());
            self.selection = (area.area() > 1).then(|| Selection::over(area));
        }
    }

    pub(super) fn stop_selecting(&mut self, landscape: &Landscape) {
        if let Some(Selection {
            area,
            floating: Some(floating),
            moved_from,
        }) = &mut self.selection
        {
            floating.stages.push(*area, landscape);
            *moved_from = None;
        }
    }

    fn lay_floating(&self, editor: &mut Editor, label: &str) {
        if let Some(Selection {
            area,
            floating: Some(Floating { clip, beneath, .. }),
            ..
        }) = &self.selection
        {
            redo_on(editor, label, beneath, |landscape| {
                clip.lay(
                    landscape,
                    *area,
                    &self.paint_context(beneath, corner(*area)),
                );
            });
        }
    }
}

fn corner(area: Region) -> Point {
    Point::new(area.left.into(), area.top.into())
}
