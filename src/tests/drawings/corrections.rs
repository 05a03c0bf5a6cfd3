//! Scribbles, and the tracing that a drawing leaves.

use image::{Rgb, RgbImage};

use super::{Imported, as_jpeg, as_png, name_at};
use crate::editing::import::{Doubt, Meaning, Reach, Scribble};
use crate::editing::reshape::{self, Turn};
use crate::editing::{Editor, Press, Tool, Toolbox};
use crate::files::LandscapeFile;
use crate::foundation::{Region, Size};
use crate::model::{Landscape, Point};

/// Two rings in ink, each with a gap `gap_px` wide in its south. The western one is full of hatching.
fn rings(gap_px: u32) -> Imported {
    as_png(RgbImage::from_fn(1000, 500, |x, y| {
        let from_middle = (f64::from(x % 500) - 250.0).hypot(f64::from(y) - 250.0);
        let is_gap = y > 250 && (x % 500).abs_diff(250) < gap_px / 2;
        let is_hatching = x < 500 && from_middle < 70.0 && y % 14 < 2 && x % 40 < 25;
        let is_grass = y % 90 < 8 && x % 70 < 2;
        Rgb(
            [if ((from_middle - 110.0).abs() < 2.0 && !is_gap) || is_hatching || is_grass {
                20
            } else {
                250
            }; 3],
        )
    }))
}

impl Imported {
    fn scribbles(&mut self, name: &str, reach: Reach, pixels: &[(u32, u32)]) {
        let Some(Meaning::Terrain(kind)) = Meaning::named(name) else {
            panic!("{name}")
        };
        let [width, height] = self.drawing.size.sides().map(f64::from);
        let points = pixels
            .iter()
            .map(|&(x, y)| [f64::from(x) / width, f64::from(y) / height])
            .collect();
        self.import.scribbles.push(Scribble {
            kind,
            points,
            reach,
        });
        self.landscape = self.import.landscape(&self.drawing, &self.picture);
    }

    fn count(&self, name: &str) -> usize {
        self.landscape.map.counts()[self
            .landscape
            .description
            .with_name(name)
            .unwrap()
            .id
            .index()]
    }
}

/// The pixels in a ring.
const LAKE: std::ops::Range<usize> = 36_500..39_500;

#[test]
fn a_click_fills_an_outline_across_its_hatching_and_not_through_its_gap() {
    let mut imported = rings(8);
    assert_eq!(
        imported.import.doubt(&imported.drawing),
        Some(Doubt::OnlyLines)
    );
    assert_eq!(imported.count("Plain"), 500_000);
    imported.scribbles("Lake", Reach::ToInk, &[(250, 245)]);
    assert!(
        LAKE.contains(&imported.count("Lake")),
        "{}",
        imported.count("Lake")
    );
    // This one slips over the line, and the next is a change of mind.
    imported.scribbles("Sea", Reach::ToInk, &[(700, 250), (870, 250)]);
    imported.scribbles("Forest", Reach::ToInk, &[(252, 247)]);
    assert!(
        ["Sea", "Forest"]
            .iter()
            .all(|name| LAKE.contains(&imported.count(name)))
    );
    assert!(imported.landscape.description.with_name("Lake").is_none());
    assert_eq!(imported.import.doubt(&imported.drawing), None);
}

#[test]
fn a_leak_through_a_wide_gap_is_stopped_by_a_scribble_beyond_it() {
    let mut imported = rings(36);
    imported.scribbles("Lake", Reach::ToInk, &[(750, 250)]);
    assert_eq!(imported.name_at(30, 30), "Lake");
    imported.scribbles("Plain", Reach::ToInk, &[(750, 440)]);
    assert!(
        LAKE.contains(&imported.count("Lake")),
        "{}",
        imported.count("Lake")
    );
}

#[test]
fn one_blue_is_sea_here_and_river_or_lake_there() {
    let picture = RgbImage::from_fn(600, 400, |x, y| {
        let is_blue = x < 150
            || (x < 400 && y.abs_diff(100 + x / 8) < 3)
            || x.abs_diff(450).max(y.abs_diff(300)) < 40;
        Rgb(if x % 50 == 7 && y > 200 {
            [0; 3]
        } else if is_blue {
            [60, 110, 200]
        } else {
            [150, 200, 105]
        })
    });
    let places = [(20, 300), (120, 300), (300, 137), (430, 300), (480, 300)];
    let guessed = as_jpeg(&picture, 92, None);
    assert_eq!(
        places.map(|(x, y)| guessed.name_at(x, y)),
        ["Sea", "Sea", "River", "Lake", "Lake"]
    );
    // In a flat picture a colour is one terrain, until it is corrected.
    let mut flat = as_png(picture);
    flat.scribbles("Sea", Reach::ToInk, &[(80, 100)]);
    flat.scribbles("River", Reach::ToInk, &[(160, 120), (390, 148)]);
    flat.scribbles("Marsh", Reach::ToInk, &[(430, 300)]);
    assert_eq!(
        places.map(|(x, y)| flat.name_at(x, y)),
        ["Sea", "Sea", "River", "Marsh", "Sea"]
    );
    flat.scribbles("Lake", Reach::AcrossInk, &[(480, 300)]);
    assert_eq!([430, 480].map(|x| flat.name_at(x, 300)), ["Lake"; 2]);
}

#[test]
fn a_river_or_a_brush_stroke_stays_where_it_is_drawn_and_a_crop_keeps_its_place() {
    let mut imported = rings(8);
    imported.scribbles("River", Reach::ToInk, &[(450, 20), (550, 420)]);
    imported.scribbles("Mountains", Reach::Nowhere, &[(600, 60), (900, 60)]);
    assert!(
        (1500..2500).contains(&imported.count("River"))
            && (15_000..18_000).contains(&imported.count("Mountains"))
    );
    assert_eq!(
        [(500, 220), (750, 75), (750, 100)].map(|(x, y)| imported.name_at(x, y)),
        ["River", "Mountains", "Plain"]
    );

    let east = [[0.5, 0.0], [1.0, 0.0], [1.0, 0.5], [0.5, 0.5]];
    let [river, range] = [0, 1].map(|index| {
        imported.import.scribbles[index]
            .clone()
            .recropped([None, Some(east)])
    });
    assert!(
        river.is_none()
            && glam::DVec2::from(range.unwrap().points[0]).distance([0.2, 0.24].into()) < 1e-9
    );
}

/// Fills with lake, and returns how many pixels that took.
fn traced_fill(landscape: &Landscape, (x, y): (f64, f64)) -> usize {
    let (mut editor, mut toolbox) = (Editor::new(landscape.clone()), Toolbox::default());
    let lake = landscape.description.with_name("Lake").unwrap().id;
    toolbox.set_tool(Tool::Fill);
    toolbox.options.choose(lake);
    toolbox.options.stops_at_tracing = true;
    toolbox.press(&mut editor, Point::new(x, y), Press::Plain);
    toolbox.release(&mut editor);
    editor.landscape().map.counts()[lake.index()] - landscape.map.counts()[lake.index()]
}

#[test]
fn the_tracing_is_saved_follows_the_map_and_stops_a_fill() {
    let mut imported = rings(8);
    imported.scribbles("Lake", Reach::ToInk, &[(250, 245)]);
    let cropped = reshape::reframed(&imported.landscape, Region::new(100..900, 50..450), None);
    let turned = reshape::turned(
        &reshape::resized(&cropped, Size::new(400, 200)),
        Turn::Clockwise,
    );
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rings.xml");
    LandscapeFile::save_as(&path, &turned).unwrap();
    let opened = LandscapeFile::open(&path).unwrap();
    assert!(
        opened.warnings().is_empty()
            && opened.landscape().description.tracing == turned.description.tracing
    );
    assert!(
        std::fs::read_to_string(&path)
            .unwrap()
            .contains(r#"version="2""#)
    );
    assert_eq!(
        [75, 325].map(|y| name_at(opened.landscape(), 100, y)),
        ["Lake", "Plain"]
    );
    assert!(LAKE.contains(&(4 * traced_fill(opened.landscape(), (100.0, 325.0)))));

    std::fs::remove_file(folder.path().join("rings_tracing.png")).unwrap();
    let without = LandscapeFile::open(&path).unwrap();
    assert!(
        without.warnings()[0]
            .to_string()
            .contains("rings_tracing.png")
    );
    assert!(traced_fill(without.landscape(), (100.0, 325.0)) > 60_000);
}
