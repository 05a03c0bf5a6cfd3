//! The commands that work on what a tool has selected.

use std::any::Any;

use super::tools::select::{SKIRT, Select};
use super::tools::set_height;
use super::{Focus, Tool, Toolbox};
use crate::editing::selection::Clip;
use crate::editing::{Editor, places, sculpting};
use crate::foundation::Region;
use crate::foundation::curve::to_hundredths;
use crate::model::{Landscape, Point};

impl Toolbox {
    /// The selection's part of the map.
    pub fn selected(&self, landscape: &Landscape) -> Option<Region> {
        let state: &dyn Any = &*self.state;
        state.downcast_ref::<Select>()?.selected(landscape)
    }

    pub fn select_all(&mut self, landscape: &Landscape) {
        self.set_tool(Tool::Select);
        self.state = Box::new(Select::all(landscape));
    }

    /// Whether there is a selection, a path or an object to delete.
    pub fn can_delete(&self, landscape: &Landscape) -> bool {
        let focus = self.options.focus.within(&landscape.description);
        matches!(focus, Focus::Path(..) | Focus::Object(_)) || self.selected(landscape).is_some()
    }

    /// Holds the selection at [`super::Options::level_m`], or else at the height of its middle. Returns whether it did.
    pub fn flatten_selected(&mut self, editor: &mut Editor) -> bool {
        let landscape = editor.landscape();
        let Some(area) = self.selected(landscape) else {
            return false;
        };
        let middle = Point::new(
            area.left.midpoint(area.right).into(),
            area.top.midpoint(area.bottom).into(),
        );
        let own_m = || {
            let sounding = self.aids.survey.as_ref()?.sounding(landscape, middle);
            Some(to_hundredths(sounding.ground_m))
        };
        let Some(height_m) = self.options.level_m.or_else(own_m) else {
            return false;
        };
        let (skirt_px, size) = (self.options.get(&SKIRT), landscape.size());
        editor.edit("Flatten", |landscape| {
            for &mirror in self.options.symmetry.mirrors() {
                let area = Point::mirrored_area(area, mirror, size);
                sculpting::flatten(&mut landscape.sculpt, area, height_m, skirt_px);
            }
        });
        editor.end_gesture();
        true
    }

    /// Moves the chosen ground to a height.
    pub fn move_ground(&mut self, editor: &mut Editor, height_m: f64) {
        if let (Focus::Ground(at), Some(survey)) = (self.options.focus, &self.aids.survey) {
            let shortfall = editor.edit("Set height", |landscape| {
                set_height::move_ground(landscape, &**survey, &self.options, at, height_m)
            });
            self.complaint = shortfall.map(str::to_owned);
        }
    }

    pub fn delete_selected(&mut self, editor: &mut Editor) {
        self.options.focus = match self.options.focus.within(&editor.landscape().description) {
            Focus::Path(path, Some(point)) => {
                let remains = editor.edit("Delete point", |landscape| {
                    places::remove_point(landscape.description_mut(), path, point)
                });
                // Choosing the next point keeps a second Delete from taking the whole path.
                if remains {
                    Focus::Path(path, Some(point.saturating_sub(1)))
                } else {
                    Focus::Nothing
                }
            }
            Focus::Path(path, None) => {
                editor.edit("Delete path", |landscape| {
                    landscape.description_mut().paths_mut().remove(path)
                });
                Focus::Nothing
            }
            Focus::Object(index) => {
                editor.edit("Delete object", |landscape| {
                    landscape.description_mut().objects_mut().remove(index)
                });
                Focus::Nothing
            }
            other @ (Focus::Nothing | Focus::Ground(_) | Focus::Lake(_)) => other,
        };
        editor.end_gesture();
        if let Some(select) = (&mut *self.state as &mut dyn Any).downcast_mut::<Select>() {
            select.delete(editor, &self.options);
        }
    }

    /// Returns whether there was anything to copy.
    pub fn copy(&mut self, landscape: &Landscape) -> bool {
        let area = self.selected(landscape);
        if let Some(area) = area {
            self.clipboard = Some(Clip::of(landscape, area));
        }
        area.is_some()
    }

    pub fn can_paste(&self) -> bool {
        self.clipboard.is_some()
    }

    pub fn paste(&mut self, editor: &mut Editor, middle: Point) {
        if let Some(clip) = &self.clipboard {
            let pasted = Select::pasted(editor, &self.options, clip, middle);
            self.set_tool(Tool::Select);
            self.state = Box::new(pasted);
        }
    }
}
