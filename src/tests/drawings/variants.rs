//! One island, as people really draw and photograph it.

use glam::{DVec2, Vec3};
use image::{Rgb, RgbImage};

use super::{Imported, as_jpeg, as_png};
use crate::editing::import::{Doubt, Drawing, Import};
use crate::foundation::noise::{mixed, signed};

const NAMES: [&str; 5] = ["Sea", "Plain", "Mountains", "Forest", "Desert"];
const COLOURS: [[f32; 3]; 5] = [
    [70.0, 125.0, 200.0],
    [150.0, 200.0, 105.0],
    [135.0, 130.0, 128.0],
    [35.0, 105.0, 50.0],
    [235.0, 210.0, 120.0],
];
const INK: Vec3 = Vec3::splat(30.0);

/// How far outside the coast a pixel is.
fn offshore(x: u32, y: u32) -> f32 {
    let (x, y) = (x as f32 - 240.0, 1.35 * (y as f32 - 180.0));
    x.hypot(y) - 175.0 - 12.0 * (5.0 * y.atan2(x)).sin()
}

fn truth(x: u32, y: u32) -> usize {
    let within = |east: f32, south: f32, radius: f32| {
        (x as f32 - east).hypot(1.4 * (y as f32 - south)) < radius
    };
    match () {
        () if offshore(x, y) > 0.0 => 0,
        () if within(280.0, 125.0, 50.0) => 2,
        () if within(160.0, 190.0, 55.0) => 3,
        () if within(300.0, 230.0, 48.0) => 4,
        () => 1,
    }
}

fn island(look: impl Fn(Vec3, u32, u32) -> Vec3) -> RgbImage {
    RgbImage::from_fn(480, 360, |x, y| {
        Rgb(look(COLOURS[truth(x, y)].into(), x, y)
            .to_array()
            .map(|value| value as u8))
    })
}

fn grain(x: u32, y: u32) -> f32 {
    signed(mixed(&[x.into(), y.into()]))
}

fn stain(x: u32, y: u32) -> f32 {
    (x as f32 / 23.0 + (y as f32 / 31.0).sin()).sin() * (y as f32 / 17.0).cos()
}

fn is_lettering(x: u32, y: u32) -> bool {
    (60..200).contains(&x)
        && (80..92).contains(&(y % 110))
        && x % 10 < 7
        && (x % 10 < 2 || (y % 110).is_multiple_of(5))
}

fn share_right(imported: &Imported) -> f64 {
    let pixels = (0..480 * 360).map(|index| (index % 480, index / 480));
    pixels
        .filter(|&(x, y)| imported.name_at(x, y) == NAMES[truth(x, y)])
        .count() as f64
        / (480.0 * 360.0)
}

#[test]
#[expect(clippy::too_many_lines, reason = "it is a table")]
fn every_look_of_the_island_gives_its_five_terrains() {
    let (paper, white) = (Vec3::new(232.0, 215.0, 175.0), Vec3::splat(255.0));
    let unless = |is_marked: bool, mark: Vec3, colour: Vec3| if is_marked { mark } else { colour };
    let inset = |x: u32, y: u32| x.min(y).min(479 - x).min(359 - y);
    let margin = island(|colour, x, y| {
        unless(
            inset(x, y) < 14,
            white,
            unless(inset(x, y) < 17, INK, colour),
        )
    });
    let lit = |tint: Vec3| {
        island(move |colour, x, y| colour * tint * (0.95 - x as f32 / 1100.0) + 5.0 * grain(x, y))
    };
    let shallows = Vec3::new(150.0, 205.0, 225.0);
    let looks = [
        (
            "parchment",
            as_jpeg(
                &island(|colour, x, y| {
                    colour.lerp(paper, 0.42) * (1.0 + 0.07 * stain(x, y)) + 5.0 * grain(x, y)
                }),
                80,
                None,
            ),
        ),
        (
            "pencil",
            as_jpeg(
                &island(|colour, x, y| white.lerp(colour, 0.72 + 0.28 * grain(x / 4, y))),
                85,
                None,
            ),
        ),
        (
            "dither",
            as_png(island(|colour, x, y| {
                ((colour / 85.0 + 0.5 * grain(x, y)).round() * 85.0).min(white)
            })),
        ),
        (
            "a shaded sea",
            as_png(island(|colour, x, y| {
                unless(
                    truth(x, y) == 0,
                    shallows.lerp(
                        Vec3::new(25.0, 60.0, 130.0),
                        (offshore(x, y) / 35.0).min(1.0),
                    ),
                    colour,
                )
            })),
        ),
        (
            "a sea in bands",
            as_jpeg(
                &island(|colour, x, y| {
                    unless(truth(x, y) == 0 && offshore(x, y) < 16.0, shallows, colour)
                }),
                90,
                None,
            ),
        ),
        (
            "lamp light",
            as_jpeg(&lit(Vec3::new(1.0, 0.88, 0.68)), 85, None),
        ),
        (
            "cold light",
            as_jpeg(&lit(Vec3::new(0.82, 0.92, 1.05)), 85, None),
        ),
        (
            "a crisp grid",
            as_png(island(|colour, x, y| {
                unless(x % 40 == 9 || y % 40 == 9, INK, colour)
            })),
        ),
        (
            "a red grid",
            as_png(island(|colour, x, y| {
                unless(
                    x % 40 == 9 || y % 40 == 9,
                    Vec3::new(200.0, 40.0, 40.0),
                    colour,
                )
            })),
        ),
        (
            "crisp labels",
            as_png(island(|colour, x, y| {
                unless(is_lettering(x, y), Vec3::new(190.0, 30.0, 30.0), colour)
            })),
        ),
        (
            "labels and an outline",
            as_jpeg(
                &island(|colour, x, y| {
                    unless(
                        is_lettering(x, y) || offshore(x, y).abs() < 1.5,
                        INK,
                        colour,
                    )
                }),
                70,
                None,
            ),
        ),
        ("a margin", as_jpeg(&margin, 85, None)),
        ("a crisp margin", as_png(margin.clone())),
    ];
    let outcomes = looks.iter().map(|(name, look)| {
        (
            name,
            look.landscape.description.terrains.len(),
            share_right(look),
            &look.drawing.swatches,
        )
    });
    let wrong: Vec<_> = outcomes
        .filter(|(_, terrains, share, _)| *terrains != 5 || *share < 0.97)
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_mask_and_an_outline_are_islands_and_ripples_mark_the_sea() {
    let shade = |is_white: bool| Vec3::splat(if is_white { 255.0 } else { 0.0 });
    let ripples = island(|_, x, y| match x + y / 6 {
        200..203 => INK,
        170 | 171 | 180 | 181 | 190 | 191 => Vec3::new(110.0, 175.0, 205.0),
        _ => Vec3::new(226.0, 216.0, 204.0),
    });
    for imported in [
        as_png(island(|_, x, y| shade(truth(x, y) > 0))),
        as_png(island(|_, x, y| shade(offshore(x, y).abs() > 1.5))),
        as_jpeg(&ripples, 90, None),
    ] {
        assert_eq!([5, 300].map(|x| imported.name_at(x, 180)), ["Sea", "Plain"]);
        assert_eq!(imported.import.doubt(&imported.drawing), None);
    }
    let blank = as_png(island(|_, _, _| shade(true)));
    assert_eq!(blank.import.doubt(&blank.drawing), Some(Doubt::OneTerrain));
}

#[test]
fn a_page_on_a_table_is_found_and_straightened() {
    let page = island(|colour, _, _| colour);
    // Its top is narrower, as when a photograph is taken from the front.
    let photo = RgbImage::from_fn(640, 480, |x, y| {
        let down = (f64::from(y) - 40.0) / 400.0;
        let depth = 1.0 + down / 6.0;
        let (across, down) = (
            (f64::from(x) - 320.0) / 480.0 / depth + 0.5,
            down * (7.0 / 6.0) / depth,
        );
        let is_page = (0.0..1.0).contains(&across) && (0.0..1.0).contains(&down);
        if is_page {
            page[((across * 480.0) as u32, (down * 360.0) as u32)]
        } else {
            Rgb([120, 80, 50])
        }
    });
    let whole = as_jpeg(&photo, 90, None);
    assert_eq!(whole.name_at(3, 3), "Sea");
    let corners = whole
        .drawing
        .page
        .unwrap()
        .map(|corner| DVec2::from(corner) * DVec2::new(640.0, 480.0));
    assert!(
        corners[2].distance(DVec2::new(600.0, 440.0)) < 4.0,
        "{corners:?}"
    );

    let picture = whole.picture.rectified(corners).unwrap();
    let drawing = Drawing::of(&picture, None);
    let landscape = Import::proposed(&drawing).landscape(&drawing, &picture);
    let [width, height] = landscape.size().sides();
    let pixels = (0..480 * 360).map(|index| (index % 480, index / 480));
    let right = pixels.filter(|&(x, y)| {
        super::name_at(&landscape, x * width / 480, y * height / 360) == NAMES[truth(x, y)]
    });
    assert!(right.count() > 480 * 360 * 97 / 100);
    assert!(
        whole
            .picture
            .rectified([corners[0], corners[2], corners[1], corners[3]])
            .is_none()
    );
}
