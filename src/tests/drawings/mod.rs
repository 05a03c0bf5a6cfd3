mod corrections;
mod variants;

use image::codecs::jpeg::JpegEncoder;
use image::{Rgb, RgbImage, Rgba, RgbaImage};

use crate::editing::import::{Drawing, Import, Meaning};
use crate::files::Sketch;
use crate::foundation::Picture;
use crate::foundation::noise::{mixed, signed};
use crate::model::Landscape;

const NAMES: [&str; 5] = ["Sea", "Plain", "Mountains", "Forest", "River"];
const COLOURS: [[u8; 3]; 5] = [
    [30, 60, 130],
    [180, 220, 100],
    [120, 120, 120],
    [20, 120, 30],
    [90, 170, 250],
];

/// An island, with a river four pixels wide.
fn truth(x: u32, y: u32) -> usize {
    let (x, y) = (f64::from(x), f64::from(y));
    match () {
        () if (x - 300.0).hypot(1.4 * (y - 200.0)) > 250.0 => 0,
        () if (x - 220.0).hypot(y - 150.0) < 60.0 => 2,
        () if x > 290.0 && (y - 200.0 - 25.0 * (x / 30.0).sin()).abs() < 2.5 => 4,
        () if (x - 260.0).hypot(y - 290.0) < 50.0 => 3,
        () => 1,
    }
}

/// A picture, imported as it is proposed.
struct Imported {
    picture: Picture,
    drawing: Drawing,
    import: Import,
    landscape: Landscape,
}

impl Imported {
    fn name_at(&self, x: u32, y: u32) -> &str {
        name_at(&self.landscape, x, y)
    }
}

fn imported(write: impl FnOnce(&std::path::Path), name: &str, colours: Option<usize>) -> Imported {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    write(&path);
    let picture = Sketch::unless_heights(&path)
        .unwrap()
        .expect("it is a drawing")
        .pixels;
    let drawing = Drawing::of(&picture, colours);
    let import = Import::proposed(&drawing);
    Imported {
        landscape: import.landscape(&drawing, &picture),
        picture,
        drawing,
        import,
    }
}

fn as_png(picture: impl Into<image::DynamicImage>) -> Imported {
    imported(|path| picture.into().save(path).unwrap(), "a.png", None)
}

fn as_jpeg(picture: &RgbImage, quality: u8, colours: Option<usize>) -> Imported {
    let write = |path: &std::path::Path| {
        let file = std::fs::File::create(path).unwrap();
        let encoder = JpegEncoder::new_with_quality(file, quality);
        picture.write_with_encoder(encoder).unwrap();
    };
    imported(write, "a.jpg", colours)
}

fn name_at(landscape: &Landscape, x: u32, y: u32) -> &str {
    let id = landscape.map.get(x as i32, y as i32);
    &landscape.description.terrain(id).unwrap().name
}

fn share_right(landscape: &Landscape) -> f64 {
    let pixels = (0..600 * 400).map(|index| (index % 600, index / 600));
    let right = pixels.filter(|&(x, y)| name_at(landscape, x, y) == NAMES[truth(x, y)]);
    right.count() as f64 / 240_000.0
}

/// How many patches it has, where corners connect too.
fn patches(landscape: &Landscape) -> usize {
    let mut left = landscape.map.pixels(landscape.map.bounds()).map(Some);
    let mut count = 0;
    for start in left.region().points() {
        let Some(id) = left[start].take() else {
            continue;
        };
        let mut front = vec![start];
        while let Some((x, y)) = front.pop() {
            let around = crate::Region::square(x, y, 1).expanded(1);
            let around = around.intersection(left.region()).points();
            front.extend(around.filter(|at| left[*at].take_if(|other| *other == id).is_some()));
        }
        count += 1;
    }
    count
}

#[test]
fn a_rough_jpeg_gives_its_terrains_with_no_specks_and_a_whole_river() {
    let picture = RgbImage::from_fn(600, 400, |x, y| Rgb(COLOURS[truth(x, y)]));
    let landscape = as_jpeg(&picture, 60, None).landscape;
    assert_eq!(landscape.description.terrains.len(), 5);
    assert_eq!(patches(&landscape), 5);
    let share = share_right(&landscape);
    assert!(share > 0.997, "{share}");
    // Of three colours, one is blue, which may be several kinds of water.
    let few = as_jpeg(&picture, 60, Some(3)).landscape.description;
    assert_eq!(
        few.those(|terrain| terrain.kind.water().is_none())
            .ids()
            .count(),
        2
    );
}

#[test]
fn a_grainy_scan_loses_its_ink_and_keeps_its_coast() {
    let picture = RgbImage::from_fn(600, 400, |x, y| {
        let is_outline = truth(x, y) != 4
            && [(2, 0), (0, 2)].iter().any(|(east, south)| {
                (truth(x + east / 2, y + south / 2) == 0)
                    != (truth(x.saturating_sub(east / 2), y.saturating_sub(south / 2)) == 0)
            });
        let is_lettering = (100..160).contains(&x) && (230..246).contains(&y) && x % 8 < 2;
        let clean = if is_outline || is_lettering {
            [25, 20, 20]
        } else {
            COLOURS[truth(x, y)]
        };
        let shade = 0.93 + 0.1 * x as f32 / 600.0;
        Rgb(std::array::from_fn(|i| {
            (shade * f32::from(clean[i]) + 12.0 * signed(mixed(&[x.into(), y.into()]) >> (16 * i)))
                as u8
        }))
    });
    let Imported {
        drawing,
        import,
        landscape,
        ..
    } = as_jpeg(&picture, 90, None);
    let swatches = &drawing.swatches;
    assert!(import.meanings.contains(&Meaning::Ink), "{swatches:?}");
    assert_eq!(landscape.description.terrains.len(), 5, "{swatches:?}");
    assert_eq!(patches(&landscape), 5, "{swatches:?}");
    let share = share_right(&landscape);
    assert!(share > 0.99, "{share}");
}

#[test]
fn soft_strokes_on_black_are_two_terrains_and_the_black_is_no_ink() {
    let picture = RgbImage::from_fn(128, 128, |x, y| {
        let distance = (x as f32 % 40.0 - 20.0).hypot(y as f32 % 40.0 - 20.0);
        Rgb([0, (500.0 - 70.0 * distance).clamp(0.0, 255.0) as u8, 0])
    });
    let picture = image::imageops::blur(&picture, 1.0);
    let Imported {
        drawing, landscape, ..
    } = as_png(picture);
    assert!(!drawing.is_flat && landscape.description.terrains.len() == 2);
    assert_eq!(name_at(&landscape, 0, 0), "Plain");
    assert_eq!(name_at(&landscape, 20, 20), "Forest");
    assert_eq!(patches(&landscape), 10);
}

#[test]
fn a_picture_of_few_colours_keeps_every_pixel_and_clear_is_sea() {
    let colour = |x: u32, y: u32| {
        if y == 9 && x < 31 {
            [x as u8, 0, 0]
        } else {
            [200, 200, 0]
        }
    };
    let picture = RgbaImage::from_fn(300, 300, |x, y| {
        let [red, green, blue] = colour(x, y);
        Rgba([red, green, blue, if x < 250 { 255 } else { 0 }])
    });
    let Imported {
        picture,
        drawing,
        mut import,
        landscape,
    } = as_png(picture);
    let palette = landscape.description.palette();
    assert!((0..250 * 300).all(|index| {
        palette[landscape.map.get(index % 250, index / 250).index()].0
            == colour(index as u32 % 250, index as u32 / 250)
    }));
    assert_eq!(landscape.description.terrains.len(), 33);
    assert_eq!(name_at(&landscape, 299, 0), "Sea");

    // Nothing but ink still makes a landscape.
    import.meanings.fill(Meaning::Ink);
    assert_eq!(
        name_at(&import.landscape(&drawing, &picture), 5, 5),
        "Plain"
    );
}

#[test]
fn light_that_falls_off_by_a_third_splits_no_colour() {
    let picture = RgbImage::from_fn(600, 400, |x, y| {
        let light = 1.0 - 0.25 * x as f32 / 600.0 - 0.1 * (y as f32 / 200.0 - 1.0).powi(2);
        Rgb(COLOURS[truth(x, y)].map(|value| (f32::from(value) * light) as u8))
    });
    let landscape = as_jpeg(&picture, 80, None).landscape;
    assert_eq!(landscape.description.terrains.len(), 5);
    assert!(share_right(&landscape) > 0.99);
}

#[test]
fn paper_around_the_land_is_sea_and_a_small_distinct_patch_stays() {
    let picture = RgbImage::from_fn(2000, 2000, |x, y| {
        match (x.abs_diff(1000).max(y.abs_diff(1000)), (x + y) % 3) {
            (0..8, _) => Rgb([220, 20, 20]),
            (8..600, _) => Rgb(COLOURS[1]),
            (_, grain) => Rgb([245 + grain as u8; 3]),
        }
    });
    let landscape = as_jpeg(&picture, 90, None).landscape;
    assert_eq!(
        [10, 600, 1000].map(|x| name_at(&landscape, x, 1000)),
        ["Sea", "Plain", "Village"]
    );
}
