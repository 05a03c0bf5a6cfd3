use std::fs;

use image::{DynamicImage, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};

use super::Folder;
use crate::files::codecs::classify::{classify, exact_png};
use crate::files::{Error, LandscapeFile};
use crate::model::xml;

/// Each pixel's terrain, row by row, and the warning.
fn classified(picture: impl Into<DynamicImage>, colours: &[&str]) -> (Vec<u8>, String) {
    let terrains: Vec<_> = colours
        .iter()
        .map(|c| format!("<terrain name='t' mapcolour='{c}'/>"))
        .collect();
    let text = format!(
        "<equislandscape terrainmap='m'>{}</equislandscape>",
        terrains.concat()
    );
    let description = xml::read(text.as_bytes()).unwrap().description;
    let palette = &description.palette()[..colours.len()];
    let (map, strays) = classify(&picture.into().into(), palette);
    let ids = map.pixels(map.bounds()).map(|id| id.0);
    let warning = strays.map(|strays| strays.to_string());
    (ids.cells().to_vec(), warning.unwrap_or_default())
}

fn greys(levels: &[u8]) -> RgbImage {
    RgbImage::from_fn(levels.len() as u32, 1, |x, _| Rgb([levels[x as usize]; 3]))
}

const BLACK_WHITE_GREY: [&str; 3] = ["000000", "ffffff", "7f7f7f"];

#[test]
fn a_blend_goes_to_a_neighbour_and_never_to_a_colour_between() {
    assert_eq!(
        classified(greys(&[0, 128, 255]), &BLACK_WHITE_GREY).0,
        [0, 1, 1]
    );

    // A wide soft edge passes through the third colour itself. Only that pixel is the third.
    let ramp: Vec<u8> = [0; 9].into_iter().chain(0..=255).chain([255; 9]).collect();
    let expected: Vec<u8> = ramp
        .iter()
        .map(|&level| {
            if level == 127 {
                2
            } else {
                u8::from(level > 127)
            }
        })
        .collect();
    assert_eq!(classified(greys(&ramp), &BLACK_WHITE_GREY).0, expected);
}

#[test]
fn an_area_one_step_off_is_still_its_terrain() {
    let levels = [[0; 8], [128; 8], [255; 8]].concat();
    assert_eq!(
        classified(greys(&levels), &BLACK_WHITE_GREY).0,
        [[0; 8], [2; 8], [1; 8]].concat()
    );

    let (ids, warning) = classified(
        RgbImage::from_pixel(1, 1, Rgb([7, 0xab, 0x0c])),
        &["000000", "07ab0b"],
    );
    assert_eq!(ids, [1]);
    assert!(
        warning.starts_with("1 pixel") && warning.contains("07ab0c at 0, 0"),
        "{warning}"
    );
}

#[test]
fn exact_colours_win_even_one_step_apart() {
    assert_eq!(
        classified(greys(&[8, 9, 8]), &["080808", "090909"]),
        (vec![0, 1, 0], String::new())
    );
}

#[test]
fn other_pixels_go_to_the_nearest_colour_and_transparent_ones_to_the_first() {
    let (white, pink, clear) = ([255; 4], [220, 30, 40, 255], [255, 255, 255, 0]);
    let pixels = [white, clear, white, pink, pink, white];
    let picture = RgbaImage::from_fn(6, 1, |x, _| Rgba(pixels[x as usize]));
    let (ids, warning) = classified(picture, &["000000", "ffffff", "ff0000"]);
    assert_eq!(ids, [1, 0, 1, 2, 2, 1]);
    assert!(
        warning.starts_with("3 pixels") && warning.contains("dc1e28 (2 of them, as at 3, 0)"),
        "{warning}"
    );
}

#[test]
fn every_kind_of_picture_gives_the_same_map() {
    let folder = Folder::new();
    let expected = folder.open().landscape.map;
    let stripes = DynamicImage::from(Folder::stripes());
    let check = |name: &str| {
        folder.write_xml("land.xml", name);
        assert!(folder.open().landscape.map == expected, "{name}");
    };
    for name in ["a.bmp", "a.tga", "a.tif", "a.gif", "a.webp", "a.jpg"] {
        stripes.save(folder.path(name)).unwrap();
        check(name);
    }
    for picture in [
        DynamicImage::from(stripes.to_luma8()),
        stripes.to_luma_alpha16().into(),
        stripes.to_rgba16().into(),
    ] {
        picture.save(folder.path("b.png")).unwrap();
        check("b.png");
    }
    stripes
        .save_with_format(folder.path("misnamed.png"), ImageFormat::Bmp)
        .unwrap();
    check("misnamed.png");

    // One bit a pixel, with white first in the palette, and a gamma that must be ignored.
    let packed = [0xff, 0xff, 0, 0].repeat(16);
    let mut png = png::Encoder::new(
        fs::File::create(folder.path("indexed.png")).unwrap(),
        32,
        16,
    );
    png.set_color(png::ColorType::Indexed);
    png.set_depth(png::BitDepth::One);
    png.set_palette(vec![255, 255, 255, 0, 0, 0]);
    png.set_source_gamma(png::ScaledFloat::new(1.0));
    png.write_header()
        .unwrap()
        .write_image_data(&packed)
        .unwrap();
    check("indexed.png");
    folder.write("indexed.tif", indexed_tiff(&packed));
    check("indexed.tif");
}

/// A 32 x 16 TIFF of one bit a pixel, in which 0 is white and 1 is black.
pub fn indexed_tiff(packed: &[u8]) -> Vec<u8> {
    let palette = [0xffff_u16, 0].repeat(3);
    let directory = 20 + packed.len() as u32;
    let entries = [
        (256, 1, 32),
        (257, 1, 16),
        (258, 1, 1),
        (262, 1, 3),
        (273, 1, 20),
        (278, 1, 16),
        (279, 1, 64),
        (320, 6, 8),
    ];
    let mut bytes = [&b"II*\0"[..], &directory.to_le_bytes()].concat();
    bytes.extend(palette.into_iter().flat_map(u16::to_le_bytes));
    bytes.extend(packed);
    bytes.extend([entries.len() as u8, 0]);
    for (tag, count, value) in entries {
        bytes.extend(
            [tag | 3 << 16, count, value]
                .into_iter()
                .flat_map(u32::to_le_bytes),
        );
    }
    bytes.extend([0; 4]);
    bytes
}

#[test]
fn the_map_is_found_despite_backslashes_and_letter_case() {
    let folder = Folder::new();
    fs::create_dir(folder.path("Maps")).unwrap();
    fs::rename(folder.path("map.png"), folder.path("Maps/World.png")).unwrap();
    folder.write_xml("land.xml", r".\maps\WORLD.PNG");
    assert_eq!(folder.open().landscape.size().width, 32);
}

#[test]
fn a_missing_damaged_or_oversized_picture_is_named() {
    let folder = Folder::new();
    let error = || LandscapeFile::open(folder.path("land.xml")).unwrap_err();
    let whole = fs::read(folder.path("map.png")).unwrap();
    folder.write("map.png", &whole[..whole.len() / 2]);
    assert!(
        error()
            .to_string()
            .contains("map.png: this is not a readable"),
        "{}",
        error()
    );

    // A header alone, so the refusal must come before any decoding.
    let mut png = png::Encoder::new(
        fs::File::create(folder.path("map.png")).unwrap(),
        16_386,
        9000,
    )
    .write_header()
    .unwrap();
    png.write_chunk(png::chunk::IDAT, &[]).unwrap();
    drop(png);
    assert!(
        error()
            .to_string()
            .contains("16386 x 9000; a map's sides must be from 1 to 16385"),
        "{}",
        error()
    );

    fs::remove_file(folder.path("map.png")).unwrap();
    assert!(matches!(error(), Error::MissingMap { map, .. } if map == folder.path("map.png")));
}

#[test]
fn a_hue_smeared_across_a_shore_is_not_taken_for_a_third_terrain() {
    // JPEG keeps the lake's darkness but lends it the plain's hue, which is nearest to the forest.
    let (lake, fringe, plain) = ([0x1a, 0x31, 0x4d], [0x2e, 0x3c, 0x14], [0xb9, 0xe0, 0x5b]);
    let pixels = [lake, lake, lake, fringe, plain, plain];
    let picture = RgbImage::from_fn(6, 4, |x, _| Rgb(pixels[x as usize]));
    assert_eq!(
        classified(picture, &["1a314d", "b9e05b", "46320b"]).0,
        [0, 0, 0, 0, 1, 1].repeat(4)
    );
}

#[test]
fn an_exact_png_read_in_bands_gives_the_same_map_and_any_other_is_left_alone() {
    let folder = Folder::new();
    let path = folder.path("bands.png");
    let colours = [[0, 0, 0], [9, 200, 30], [255, 255, 255]].map(crate::foundation::Rgb);
    let painted = |width, height| {
        RgbImage::from_fn(width, height, |x, y| {
            Rgb(colours[(x / 7 + y / 11) as usize % 3].0)
        })
    };
    for (width, height) in [(1, 1), (64, 128), (131, 150)] {
        let picture = DynamicImage::from(painted(width, height));
        let (expected, _) = classify(&picture.clone().into(), &colours);
        for kind in [picture.to_rgba8().into(), picture] {
            kind.save(&path).unwrap();
            assert!(exact_png(&path, &colours).unwrap() == expected);
        }
    }

    let whole = fs::read(&path).unwrap();
    fs::write(&path, &whole[..whole.len() - 30]).unwrap();
    assert!(exact_png(&path, &colours).is_none());

    let mut strayed = painted(131, 150);
    strayed.put_pixel(130, 149, Rgb([1, 2, 3]));
    strayed.save(&path).unwrap();
    assert!(exact_png(&path, &colours).is_none());
}

#[test]
fn an_indexed_png_is_read_in_bands_unless_it_is_clear_turned_or_has_a_broken_palette() {
    let folder = Folder::new();
    let path = folder.path("map.png");
    let colours = [[255; 3], [0; 3]].map(crate::foundation::Rgb);
    let in_bands = |palette: &[u8], chunk: Option<([u8; 4], &[u8])>| {
        let mut png = png::Encoder::new(fs::File::create(&path).unwrap(), 2, 1);
        png.set_color(png::ColorType::Indexed);
        png.set_palette(palette);
        let mut png = png.write_header().unwrap();
        if let Some((name, data)) = chunk {
            png.write_chunk(png::chunk::ChunkType(name), data).unwrap();
        }
        png.write_image_data(&[0, 1]).unwrap();
        drop(png);
        exact_png(&path, &colours).map(|map| [0, 1].map(|x| map.get(x, 0).0))
    };
    let palette = [0, 0, 0, 255, 255, 255];
    assert_eq!(in_bands(&palette, None), Some([1, 0]));
    assert_eq!(in_bands(&palette, Some((*b"tRNS", &[0]))), None);
    let upside_down = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x03\0\0\0\0\0\0\0";
    assert_eq!(in_bands(&palette, Some((*b"eXIf", upside_down))), None);

    assert_eq!(in_bands(&palette[..4], None), None);
    let error = LandscapeFile::open(folder.path("land.xml")).unwrap_err();
    assert!(error.to_string().contains("palette is damaged"), "{error}");
}
