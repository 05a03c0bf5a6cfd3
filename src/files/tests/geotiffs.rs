//! Units, projections, masks and channels.

use std::fs;
use std::path::Path;

use tiff::encoder::{TiffEncoder, colortype};
use tiff::tags::Tag;

use super::Folder;
use crate::editing::real_ground;
use crate::files::Heightmap;
use crate::foundation::{DecodeOptions, HeightEncoding, HeightSpan, LengthUnit, NoData};
use crate::testing::build;

const PROJECTED: [u16; 2] = [1024, 1];

/// 3 x 3 heights from 100 to 108, 10 units apart, with their middle at `northing`.
fn placed(keys: &[[u16; 2]], northing: f64, band_unit: Option<&str>) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    let mut file = TiffEncoder::new(&mut bytes).unwrap();
    let mut image = file.new_image::<colortype::Gray32Float>(3, 3).unwrap();
    let tags = image.encoder();
    let entries = keys.iter().flat_map(|[id, value]| [*id, 0, 1, *value]);
    let directory: Vec<u16> = [1, 1, 1, keys.len() as u16]
        .into_iter()
        .chain(entries)
        .collect();
    tags.write_tag(Tag::GeoKeyDirectoryTag, &directory[..])
        .unwrap();
    tags.write_tag(Tag::ModelPixelScaleTag, &[10.0, 10.0, 0.0][..])
        .unwrap();
    let tie_point = [1.5, 1.5, 0.0, 500_000.0, northing, 0.0];
    tags.write_tag(Tag::ModelTiepointTag, &tie_point[..])
        .unwrap();
    if let Some(unit) = band_unit {
        let xml = format!(
            r#"<GDALMetadata><Item name="UNITTYPE" sample="0" role="unittype">{unit}</Item></GDALMetadata>"#
        );
        tags.write_tag(Tag::Unknown(42112), &*xml).unwrap();
    }
    let heights: [f32; 9] = std::array::from_fn(|index| 100.0 + index as f32);
    image.write_data(&heights).unwrap();
    bytes.into_inner()
}

fn fixture(name: &str, options: &DecodeOptions) -> Heightmap {
    Heightmap::open(&Path::new("tests/fixtures/heightmaps").join(name), options).unwrap()
}

fn warnings(heightmap: &Heightmap) -> String {
    let warnings = heightmap.warnings.iter();
    warnings.map(|warning| &*warning.message).collect()
}

fn assert_near(found: f64, expected: f64) {
    assert!(
        (found / expected - 1.0).abs() < 3e-3,
        "{found} for {expected}"
    );
}

/// A projected system's keys, a northing and a band's unit. Then the spacing, the metres in a unit
/// of height, and the warning.
type Case = (
    &'static [[u16; 2]],
    f64,
    Option<&'static str>,
    f64,
    f64,
    &'static str,
);

const FOOT: f64 = 0.3048;

#[rustfmt::skip]
const CASES: [Case; 17] = [
    (&[[3072, 32633]], 5e6, None, 10.0, 1.0, ""),
    (&[[3072, 32633]], 5e6, Some("ft"), 10.0, FOOT, ""),
    (&[[3072, 32633]], 5e6, Some("Centimetres"), 10.0, 0.01, ""),
    (&[[3072, 32633]], 5e6, Some("cubit"), 10.0, 1.0, "is not a known unit"),
    (&[[3072, 32633], [4096, 6360]], 5e6, None, 10.0, FOOT, ""),
    (&[[3072, 32633], [4096, 5754]], 5e6, None, 10.0, FOOT, ""),
    (&[[3072, 32633], [4096, 5715]], 5e6, None, 10.0, 1.0, "measures depths"),
    (&[[3072, 2277], [4096, 5703]], 1e7, None, 10.0 * FOOT, 1.0, ""),
    (&[[3072, 2277], [4096, 6360]], 1e7, None, 10.0 * FOOT, FOOT, ""),
    (&[[3072, 2277]], 1e7, Some("metre"), 10.0 * FOOT, 1.0, ""),
    (&[[3072, 2277], [4096, 6360]], 1e7, Some("metre"), 10.0 * FOOT, 1.0, "the band is believed"),
    (&[[3072, 2277]], 1e7, None, 10.0 * FOOT, 1.0, "taken to be in metres (--unit us-ft"),
    (&[[3072, 32767], [4099, 9002]], 0.0, None, 10.0 * FOOT, FOOT, "in that of its heights"),
    // Three Mercators at 60 degrees north.
    (&[[3072, 3395]], 8_362_698.5, None, 5.0126, 1.0, ""),
    (&[[3072, 3857]], 8_399_737.9, None, 5.008, 1.0, ""),
    (&[[3072, 32767], [3075, 7], [3076, 9001]], 8_362_698.5, None, 5.0126, 1.0, ""),
    (&[[3072, 1]], 0.0, None, 10.0, 1.0, "system is not known"),
];

#[test]
fn spacing_and_heights_are_in_ground_metres_before_and_after_converting() {
    let folder = Folder::new();
    for (keys, northing, band_unit, spacing_m, unit_m, words) in CASES {
        let keys = &[&[PROJECTED], keys].concat();
        folder.write("a.tif", placed(keys, northing, band_unit));
        let first = folder.heights("a.tif");
        assert!(
            warnings(&first).contains(words)
                && first.warnings.len() == usize::from(!words.is_empty()),
            "{keys:?}: {}",
            warnings(&first)
        );
        folder
            .convert(&first, "b.tif", HeightEncoding::Float)
            .unwrap();
        for found in [first, folder.heights("b.tif")] {
            for metres in found.field.spacing_m {
                assert_near(metres, spacing_m);
            }
            assert_near(found.field.extremes().min_m, 100.0 * unit_m);
        }
    }
}

#[test]
fn a_given_unit_overrules_the_files() {
    for (unit, lowest_m) in [
        (None, 31.97),
        (Some(LengthUnit::METRE), 104.89),
        ("cm".parse().ok(), 1.0489),
    ] {
        let found = fixture(
            "band_in_feet.tif",
            &DecodeOptions {
                unit,
                ..DecodeOptions::default()
            },
        );
        assert_near(found.field.extremes().min_m, lowest_m);
    }
}

#[test]
fn an_srtm_tile_keeps_its_place_as_a_tiff_and_may_be_narrow() {
    let folder = Folder::new();
    for (name, [width, height], extent_km) in [
        ("N45E006.hgt", [1201, 1201], [78.16, 111.14]),
        ("N55W004.hgt", [1801, 3601], [63.2, 111.33]),
    ] {
        fs::write(folder.path(name), vec![0; 2 * width * height]).unwrap();
        folder
            .convert(&folder.heights(name), "a.tif", HeightEncoding::Float)
            .unwrap();
        let field = folder.heights("a.tif").field;
        assert_eq!(field.size().sides(), [width as u32, height as u32]);
        for (metres, km) in field.extent_m().into_iter().zip(extent_km) {
            assert_near(metres, 1000.0 * km);
        }
    }
}

#[test]
fn what_is_masked_or_marked_with_a_usual_number_is_a_void_unless_it_is_kept() {
    let kept = DecodeOptions {
        nodata: NoData::None,
        ..DecodeOptions::default()
    };
    for (name, words, void_m) in [
        ("alpha_band.tif", "330 voids were filled", 0.0),
        ("internal_mask.tif", "330 voids were filled", 0.0),
        ("planar_alpha.tif", "330 voids were filled", 0.0),
        ("untagged_void.tif", "-9999 was taken for a void", -9999.0),
    ] {
        let found = fixture(name, &DecodeOptions::default());
        assert!(
            warnings(&found).contains(words) && found.field.extremes().min_m > 100.0,
            "{name}: {}",
            warnings(&found)
        );
        assert!((fixture(name, &kept).field.extremes().min_m - void_m).abs() < 1e-9);
    }
    let folder = Folder::new();
    image::ImageBuffer::from_fn(3, 3, |x, y| {
        image::LumaA(if (x, y) == (1, 1) {
            [0_u8, 0]
        } else {
            [51, 255]
        })
    })
    .save(folder.path("a.png"))
    .unwrap();
    assert_near(folder.heights("a.png").field.metres((1, 1)), 160.0);

    let values = [4000.0_f32, 4010.0, 4020.0, -7.0].map(f32::to_le_bytes);
    folder.write("a.r32", values.concat());
    assert!(warnings(&folder.heights("a.r32")).contains("(--nodata -7)"));
}

#[test]
fn whole_metres_with_an_untagged_void_are_still_metres() {
    let (folder, mut bytes) = (Folder::new(), std::io::Cursor::new(Vec::new()));
    let mut file = TiffEncoder::new(&mut bytes).unwrap();
    let mut image = file.new_image::<colortype::Gray16>(3, 3).unwrap();
    let tags = image.encoder();
    let keys = [1_u16, 1, 1, 2, 1024, 0, 1, 1, 3072, 0, 1, 32632];
    tags.write_tag(Tag::GeoKeyDirectoryTag, &keys[..]).unwrap();
    tags.write_tag(Tag::ModelPixelScaleTag, &[10.0, 10.0, 0.0][..])
        .unwrap();
    image
        .write_data(&[100, 101, 102, 103, 65_535, 105, 106, 107, 108])
        .unwrap();
    folder.write("a.tif", bytes.into_inner());
    let found = folder.heights("a.tif");
    assert!(warnings(&found).contains("65535 was taken for a void"));
    assert_near(found.field.extremes().max_m, 108.0);
}

#[test]
fn a_unit_or_fractions_never_make_a_pictures_steps_into_metres() {
    let folder = Folder::new();
    let (grey, colour) = (folder.path("grey.png"), folder.path("colour.png"));
    image::GrayImage::from_pixel(2, 2, image::Luma([51]))
        .save(&grey)
        .unwrap();
    let red = image::RgbImage::from_pixel(2, 2, image::Rgb([200, 0, 0]));
    red.save(&colour).unwrap();
    let fractions = DecodeOptions {
        fractions: true,
        ..DecodeOptions::default()
    };
    let found = Heightmap::open(&grey, &fractions).unwrap();
    assert!(warnings(&found).contains("not read as fractions"));
    assert_near(found.field.metres((0, 0)), 160.0);
    let in_metres = DecodeOptions {
        unit: Some(LengthUnit(1.0)),
        ..DecodeOptions::default()
    };
    assert!(
        Heightmap::open(&colour, &in_metres)
            .is_err_and(|error| error.to_string().contains("in colour"))
    );
}

#[test]
fn the_channel_named_for_heights_is_read_unless_another_is_chosen() {
    let named = |channel: &str| DecodeOptions {
        channel: Some(channel.to_owned()),
        ..DecodeOptions::default()
    };
    let highest_m = |name, options| fixture(name, &options).field.extremes().max_m;
    assert_near(
        highest_m("named_channels.exr", DecodeOptions::default()),
        517.5,
    );
    assert_near(highest_m("named_channels.exr", named("Bedrock")), 258.75);
    let path = Path::new("tests/fixtures/heightmaps/named_channels.exr");
    let error = Heightmap::open(path, &named("snow")).err().unwrap();
    let choices = "only bedrock, debris, height, mask";
    assert!(error.to_string().contains(choices), "{error}");
    assert_near(highest_m("planar_alpha.tif", named("2")), 255.0);
}

#[test]
fn fractions_may_overshoot_and_are_not_cut_off() {
    let range = HeightSpan {
        min_m: 0.0,
        max_m: 1000.0,
    };
    let options = |fractions| DecodeOptions {
        range: Some(range),
        fractions,
        ..DecodeOptions::default()
    };
    let found = fixture("fractions.exr", &options(false));
    assert!(warnings(&found).contains("overshoot"));
    assert_near(found.full_range().max_m, 1017.0);
    let folder = Folder::new();
    folder
        .convert(&found, "a.r16", HeightEncoding::Raw16)
        .unwrap();

    let values = [-1.0_f32, 0.0, 0.5, 1.0];
    folder.write("a.r32", values.map(f32::to_le_bytes).concat());
    let open = |fractions| Heightmap::open(&folder.path("a.r32"), &options(fractions)).unwrap();
    assert!(warnings(&open(false)).contains("(--fractions"));
    assert_near(open(true).field.extremes().min_m, -1000.0);
}

#[test]
fn what_was_worked_out_is_saved_and_makes_version_2_only_where_it_must() {
    for (name, attribute, is_version_2) in [
        ("band_in_feet.tif", r#"unit="us-ft""#, true),
        ("named_channels.exr", r#"channel="height""#, true),
        ("alpha_band.tif", r#"mask="true""#, true),
        ("untagged_void.tif", r#"nodata="-9999""#, false),
        ("fractions.exr", r#"fractions="true""#, false),
    ] {
        let (folder, found) = (Folder::new(), fixture(name, &DecodeOptions::default()));
        let (range, size) = (found.range, found.field.size());
        let landscape =
            real_ground::landscape(found.into_image(range).unwrap(), range, size, 10.0, None);
        folder.save_as("real.xml", &landscape);
        let (text, back) = (folder.text("real.xml"), folder.load("real.xml"));
        assert!(
            text.contains(attribute) && text.contains(r#"version="2""#) == is_version_2,
            "{text}"
        );
        assert!(
            back.landscape().description.terrains == landscape.description.terrains,
            "{name}"
        );
        assert!(build(back.landscape()).heights == build(&landscape).heights);
        assert!(
            back.warnings()
                .iter()
                .all(|warning| warning.message.contains("filled")),
            "{:?}",
            back.warnings()
        );
    }
}
