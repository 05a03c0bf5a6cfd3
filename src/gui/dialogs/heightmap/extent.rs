//! The rows of the heightmap dialog that say how much ground is read.

use std::path::PathBuf;

use egui::Ui;

use crate::files::{self, FileKind, Thinning, Window};
use crate::foundation::{Region, Size};
use crate::gui::dialogs::frame::row;
use crate::gui::widgets::{self, NumberField};

pub struct Extent {
    pub may_be_drawing: bool,
    has_neighbours: bool,
    pub joins_neighbours: bool,
    /// The size of the whole ground, as it was last read. It is kept, since a crop may be why reading fails.
    whole: Option<Size>,
}

impl Extent {
    pub fn new(paths: &[PathBuf]) -> Self {
        let only = paths.first().filter(|_| paths.len() == 1);
        Self {
            may_be_drawing: only.is_some_and(|path| FileKind::of(path) == FileKind::Picture),
            has_neighbours: only.is_some_and(|path| !files::others_like(path).is_empty()),
            joins_neighbours: false,
            whole: None,
        }
    }

    /// `found` is the size of the whole ground, and its number of tiles if it has coordinates.
    pub fn rows(&mut self, ui: &mut Ui, found: Option<(Size, Option<usize>)>, window: &mut Window) {
        self.whole = found.map(|(whole, _)| whole).or(self.whole);
        let Some(whole) = self.whole else {
            return;
        };
        self.has_neighbours &= found.is_none_or(|(_, tiles)| tiles.is_some());
        if self.has_neighbours {
            let note = if self.joins_neighbours && found.is_some_and(|(_, tiles)| tiles == Some(1))
            {
                "none adjoins it"
            } else {
                ""
            };
            row(ui, "Tiles", note, |ui| {
                let help = "Joins the files of this kind in its folder whose coordinates continue this one's.";
                if ui
                    .checkbox(&mut self.joins_neighbours, "Join those beside it")
                    .on_hover_text(help)
                    .changed()
                {
                    window.crop = None;
                }
            });
        }
        row(ui, "Part", window.crop.map_or("", |_| "samples"), |ui| {
            crop(ui, whole, &mut window.crop);
        });
        let longest = window.crop.map_or(whole, Region::size).longer_side();
        if longest > 2049 {
            let help =
                "Keeps every second sample, or third, or as few as leave no side longer than this.";
            let sides = [(2049, "2049"), (4097, "4097"), (8193, "8193")]
                .into_iter()
                .filter(|(side, _)| *side < longest);
            let most = (
                Size::MAX_MAP_SIDE,
                if longest > Size::MAX_MAP_SIDE {
                    "16385"
                } else {
                    "All samples"
                },
            );
            let choices: Vec<_> = sides
                .chain([most])
                .map(|(side, label)| (Thinning::ToSide(side), label, help))
                .collect();
            ui.label("Reduce to");
            window.thinning =
                widgets::segmented(ui, window.thinning, &choices).unwrap_or(window.thinning);
            ui.end_row();
        }
    }
}

fn crop(ui: &mut Ui, whole: Size, crop: &mut Option<Region>) {
    let mut is_cropped = crop.is_some();
    ui.checkbox(&mut is_cropped, "Crop")
        .on_hover_text("Leaves out so many samples at each side.");
    *crop = is_cropped.then(|| {
        let ([width, height], area) = (
            whole.sides().map(|side| side as i32),
            crop.unwrap_or(whole.into()),
        );
        let mut margins = [
            area.left,
            width - area.right,
            area.top,
            height - area.bottom,
        ];
        for (index, (name, side)) in [
            ("West", width),
            ("East", width),
            ("North", height),
            ("South", height),
        ]
        .into_iter()
        .enumerate()
        {
            let most = (side - 2 - margins[index ^ 1]).max(0);
            ui.weak(&name[..1]);
            NumberField::new(&mut margins[index], 0..=most)
                .speed(f64::from(side) / 400.0)
                .show(ui, name)
                .on_hover_text(name);
        }
        Region::new(
            margins[0]..width - margins[1],
            margins[2]..height - margins[3],
        )
    });
}
