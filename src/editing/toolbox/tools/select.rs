//! A moved or pasted selection floats: moving it again restores the pixels beneath it.

use crate::editing::Editor;
use crate::editing::selection::{self, Clip};
use crate::editing::toolbox::checkpoints::Checkpoints;
use crate::editing::toolbox::guides::Guides;
use crate::editing::toolbox::options::Options;
use crate::editing::toolbox::setting::Setting;
use crate::editing::toolbox::spec::{Context, Control, Family, Spec, State};
use crate::foundation::Region;
use crate::model::{Landscape, Point};

pub const SPEC: Spec = Spec {
    label: "Select",
    help: "Marks a rectangle, to move, copy, flatten or crop to.",
    hint: "Drag to select, and drag inside to move. Ctrl+C, Ctrl+V: copy and paste. Esc: deselect.",
    key: "S",
    family: Family::Paint,
    icon: include_str!("../../../../assets/icons/select.svg"),
    starts_group: true,
    verb: "Select and move",
    subject: |_, _| None,
    controls: &[
        Control::Symmetry,
        Control::Guard,
        Control::Level,
        Control::Slider(&SKIRT),
    ],
    start: || Box::new(Select::default()),
};

pub const SKIRT: Setting = Setting {
    label: "Skirt",
    help: "The width of the slope that leads from the flat ground to the land around it.",
    name: "Skirt",
    unit: " px",
    allowed: 0.0..=1000.0,
    default: 24.0,
};

#[derive(Debug, Default)]
pub struct Select(Option<Selection>);

#[derive(Debug)]
struct Selection {
    /// It can reach off the map once it is moved.
    area: Region,
    floating: Option<Floating>,
    /// Its area at the start of the current drag.
    moved_from: Option<Region>,
}

#[derive(Debug)]
struct Floating {
    clip: Clip,
    beneath: Landscape,
    /// Its area after each move.
    checkpoints: Checkpoints<Region>,
}

impl Selection {
    fn over(area: Region) -> Self {
        Self {
            area,
            floating: None,
            moved_from: None,
        }
    }

    /// Its floating position in `landscape`, or `None` if something else has edited that since.
    fn floats_at(&self, landscape: &Landscape) -> Option<Region> {
        self.floating.as_ref()?.checkpoints.at(landscape).copied()
    }

    fn area(&self, landscape: &Landscape) -> Region {
        self.floats_at(landscape)
            .filter(|_| self.moved_from.is_none())
            .unwrap_or(self.area)
    }
}

impl Select {
    /// The selection's part of the map.
    pub fn selected(&self, landscape: &Landscape) -> Option<Region> {
        let area = self.0.as_ref()?.area(landscape);
        Some(area.intersection(landscape.map.bounds())).filter(|area| !area.is_empty())
    }

    pub fn all(landscape: &Landscape) -> Self {
        Self(Some(Selection::over(landscape.map.bounds())))
    }

    /// Removes a floating selection, or clears the pixels of any other.
    pub fn delete(&mut self, editor: &mut Editor, options: &Options) {
        let before = editor.landscape().clone();
        let Some((area, selection)) = self.selected(&before).zip(self.0.take()) else {
            return;
        };
        let floats = selection.floats_at(&before).is_some();
        match selection.floating.filter(|_| floats) {
            Some(floating) => editor.edit_from("Delete", &floating.beneath, |_| ()),
            None => editor.edit_from("Delete", &before, |landscape| {
                let paint_context = options.paint_context(&before, corner(area));
                selection::clear(landscape, area, &paint_context);
            }),
        }
        editor.end_gesture();
    }

    /// Pastes `clip` centred on a point, as a floating selection.
    pub fn pasted(editor: &mut Editor, options: &Options, clip: &Clip, middle: Point) -> Self {
        let mut beneath = editor.landscape().clone();
        let clip = clip.adopted_by(beneath.description_mut());
        let ((x, y), own) = (middle.pixel(), clip.area_at((0, 0)));
        let area = clip.area_at((x - own.right / 2, y - own.bottom / 2));
        let mut floating = Floating {
            clip,
            beneath,
            checkpoints: Checkpoints::new(),
        };
        floating.paste(editor, options, "Paste", area);
        editor.end_gesture();
        floating.checkpoints.push(area, editor.landscape());
        Self(Some(Selection {
            floating: Some(floating),
            ..Selection::over(area)
        }))
    }
}

impl State for Select {
    fn press(&mut self, context: &mut Context) {
        let before = context.before;
        let ((x, y), on_map) = (context.start.pixel(), self.selected(before));
        let is_grabbed = |selection: &Selection| selection.area(before).contains(x, y);
        let grabbed = self.0.take().filter(is_grabbed).zip(on_map);
        self.0 = grabbed.map(|(selection, on_map)| {
            let floats_at = selection.floats_at(before);
            let floating = selection.floating.filter(|_| floats_at.is_some());
            let floating = floating.unwrap_or_else(|| {
                let mut beneath = before.clone();
                selection::clear(&mut beneath, on_map, &context.paint_context());
                let mut checkpoints = Checkpoints::new();
                checkpoints.push(on_map, before);
                Floating {
                    clip: Clip::of(before, on_map),
                    beneath,
                    checkpoints,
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

    fn drag(&mut self, context: &mut Context, to: Point) {
        let ((x, y), (far_x, far_y)) = (context.start.pixel(), to.pixel());
        if let Some(Selection {
            area,
            floating: Some(floating),
            moved_from: Some(from),
        }) = &mut self.0
        {
            let moved = from.moved(far_x - x, far_y - y);
            if std::mem::replace(area, moved) != moved {
                floating.paste(context.editor, context.options, "Move", moved);
            }
        } else {
            let area = context.area_to(to).intersection(context.bounds());
            self.0 = (area.area() > 1).then(|| Selection::over(area));
        }
    }

    fn release(&mut self, context: &mut Context) {
        if let Some(Selection {
            area,
            floating: Some(floating),
            moved_from,
        }) = &mut self.0
        {
            floating.checkpoints.push(*area, context.editor.landscape());
            *moved_from = None;
        }
    }

    fn guides(&self, guides: &mut Guides, landscape: &Landscape, _: &Options, _: Option<Point>) {
        if let Some(selection) = &self.0 {
            let area = selection.area(landscape);
            let [left, top, right, bottom] =
                [area.left, area.top, area.right, area.bottom].map(|px| f64::from(px) - 0.5);
            let [nw, ne] = [left, right].map(|x| Point::new(x, top));
            let [sw, se] = [left, right].map(|x| Point::new(x, bottom));
            guides.lines.push(vec![nw, ne, se, sw, nw]);
        }
    }
}

impl Floating {
    fn paste(&self, editor: &mut Editor, options: &Options, label: &str, area: Region) {
        let paint_context = options.paint_context(&self.beneath, corner(area));
        editor.edit_from(label, &self.beneath, |landscape| {
            self.clip.paste(landscape, area, &paint_context);
        });
    }
}

fn corner(area: Region) -> Point {
    Point::new(area.left.into(), area.top.into())
}
