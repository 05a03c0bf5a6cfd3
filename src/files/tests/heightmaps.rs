use std::fs;

use image::{GrayImage, ImageBuffer, Luma, Rgb, RgbImage};
use proptest::prelude::*;
use tiff::encoder::{TiffEncoder, colortype};
use tiff::tags::Tag;

use super::{Folder, run};
use crate::files::{Container, Heightmap};
use crate::foundation::{DecodeOptions, HeightEncoding, HeightSpan, NoData, Size};
use crate::testing::{build, classic, seeded};

const RANGE: HeightSpan = HeightSpan {
    min_m: -50.0,
    max_m: 1200.0,
};

impl Folder {
    fn reads(
        &self,
        name: &str,
        bytes: impl AsRef<[u8]>,
        options: DecodeOptions,
    ) -> Result<Heightmap, String> {
        self.write(name, bytes);
        self.heightmap(name, options)
    }

    #[expect(clippy::needless_pass_by_value, reason = "every caller makes its own")]
    fn heightmap(&self, name: &str, options: DecodeOptions) -> Result<Heightmap, String> {
        Heightmap::open(&self.path(name), &options).map_err(|error| error.to_string())
    }

    /// Writes 3 x 2 heights in every container and encoding, and returns the names and the encodings.
    pub(super) fn converts(&self, metres: [f32; 6]) -> Vec<(String, HeightEncoding)> {
        let options = DecodeOptions {
            range: Some(RANGE),
            ..three_by_two()
        };
        let source = self.reads("in.r32", floats(&metres), options).unwrap();
        let mut written = Vec::new();
        for extension in Container::EXTENSIONS {
            let container = Container::named_by(&self.path(&format!("a.{extension}"))).unwrap();
            for &encoding in container.encodings() {
                let name = format!("{encoding}.{extension}");
                self.convert(&source, &name, encoding).unwrap();
                written.push((name, encoding));
            }
        }
        written
    }
}

fn three_by_two() -> DecodeOptions {
    DecodeOptions {
        raw_size: Some(Size::new(3, 2)),
        ..DecodeOptions::default()
    }
}

fn ranged() -> DecodeOptions {
    DecodeOptions {
        range: Some(RANGE),
        ..DecodeOptions::default()
    }
}

fn encoded(encoding: HeightEncoding) -> DecodeOptions {
    DecodeOptions {
        encoding: Some(encoding),
        ..DecodeOptions::default()
    }
}

fn floats(values: &[f32]) -> Vec<u8> {
    values
        .iter()
        .flat_map(|value| value.to_le_bytes())
        .collect()
}

fn metres(heightmap: &Heightmap) -> Vec<f64> {
    let points = heightmap.field.values.region().points();
    points.map(|at| heightmap.field.metres(at)).collect()
}

/// 3 x 3 whole metres, whose cells are a hundredth of a degree, at 60 degrees north.
pub fn geotiff(values: [i16; 9], void: Option<&str>, down: f64) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    let mut file = TiffEncoder::new(&mut bytes).unwrap();
    let mut image = file.new_image::<colortype::GrayI16>(3, 3).unwrap();
    let tags = image.encoder();
    tags.write_tag(Tag::ModelPixelScaleTag, &[0.01, down, 0.0][..])
        .unwrap();
    let tie_point = [0.0, 0.0, 0.0, 10.0, 60.015, 0.0];
    tags.write_tag(Tag::ModelTiepointTag, &tie_point[..])
        .unwrap();
    let keys = [1_u16, 1, 0, 1, 1024, 0, 1, 2];
    tags.write_tag(Tag::GeoKeyDirectoryTag, &keys[..]).unwrap();
    if let Some(void) = void {
        tags.write_tag(Tag::GdalNodata, void).unwrap();
    }
    image.write_data(&values).unwrap();
    bytes.into_inner()
}

#[test]
fn every_encoding_comes_back_from_every_container_within_half_a_step() {
    let folder = Folder::new();
    let heights = [-50.0, 0.013, 333.333, 1200.0, 77.7, 1000.001];
    let written = folder.converts(heights);
    assert!(
        HeightEncoding::ALL
            .iter()
            .all(|encoding| written.iter().any(|(_, written)| written == encoding))
    );
    for (name, encoding) in written {
        let options = DecodeOptions {
            encoding: Some(encoding),
            range: Some(RANGE),
            ..three_by_two()
        };
        let back = folder.heightmap(&name, options).unwrap();
        let step_m = match encoding {
            _ if name == "float.hgt" => 1.0,
            HeightEncoding::Float => 0.0,
            _ => encoding.scale_offset(RANGE).step_m(),
        };
        assert_eq!(back.field.size(), Size::new(3, 2));
        for (found, expected) in metres(&back).into_iter().zip(heights) {
            assert!(
                (found - f64::from(expected)).abs() <= step_m / 2.0 + 1e-9,
                "{name}: {found} for {expected}"
            );
        }
    }
}

#[test]
fn no_step_is_lost_on_the_way_through() {
    let folder = Folder::new();
    let grey = ImageBuffer::from_fn(3, 1, |x, _| Luma([1000 + x as u16]));
    let highest = RgbImage::from_fn(3, 1, |x, _| Rgb([255, 255, 250 + x as u8]));
    grey.save(folder.path("grey.png")).unwrap();
    highest.save(folder.path("high.png")).unwrap();
    let source = folder.heights("grey.png");
    folder
        .convert(&source, "out.r16", HeightEncoding::Raw16)
        .unwrap();
    assert_eq!(folder.contents()["out.r16"], [232, 3, 233, 3, 234, 3]);
    let rgb24 = HeightEncoding::Rgb24;
    let source = folder.heightmap("high.png", encoded(rgb24)).unwrap();
    folder.convert(&source, "out.png", rgb24).unwrap();
    assert_eq!(folder.picture("out.png").into_rgb8(), highest);
}

#[test]
fn a_height_that_does_not_fit_is_an_error_and_writes_nothing() {
    let folder = Folder::new();
    let source = folder
        .reads("in.r32", floats(&[-11_000.0]), ranged())
        .unwrap();
    let before = folder.names();
    for encoding in [
        HeightEncoding::Rgb24,
        HeightEncoding::Mapbox,
        HeightEncoding::Gray16,
    ] {
        let error = folder.convert(&source, "out.png", encoding).unwrap_err();
        assert!(
            error.contains("-11000.00 m") && error.contains(encoding.name()),
            "{error}"
        );
    }
    let over_itself = folder.convert(&source, "in.r32", HeightEncoding::Float);
    assert!(over_itself.is_err());
    assert_eq!(folder.names(), before);
}

#[test]
fn a_colour_picture_is_not_guessed_at_but_a_nearly_grey_one_is_grey() {
    let folder = Folder::new();
    RgbImage::from_pixel(2, 2, Rgb([51, 53, 52]))
        .save(folder.path("grey.png"))
        .unwrap();
    RgbImage::from_pixel(2, 2, Rgb([51, 54, 52]))
        .save(folder.path("colour.png"))
        .unwrap();
    assert_eq!(metres(&folder.heights("grey.png")), [160.0; 4]);
    let error = folder
        .heightmap("colour.png", DecodeOptions::default())
        .err()
        .unwrap();
    assert!(
        error.ends_with("rgb24, terrarium, mapbox, rgbsum or gray8"),
        "{error}"
    );
    let as_grey = folder.heightmap("colour.png", encoded(HeightEncoding::Gray8));
    assert_eq!(metres(&as_grey.unwrap()), [160.0; 4]);
}

#[test]
fn gamma_is_ignored() {
    let folder = Folder::new();
    for gamma in [1.0, 0.45455] {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 1, 1);
        encoder.set_source_gamma(png::ScaledFloat::new(gamma));
        encoder
            .write_header()
            .unwrap()
            .write_image_data(&[128])
            .unwrap();
        folder.write("g.png", bytes);
        assert_eq!(metres(&folder.heights("g.png")), [128.0 * 800.0 / 255.0]);
    }
}

#[test]
fn a_manifest_decodes_an_export_until_the_file_is_replaced() {
    let (folder, landscape) = (Folder::new(), classic(Size::new(41, 23), 1));
    let expected: Vec<_> = build(&landscape)
        .heights()
        .iter()
        .map(|height| landscape.metres(*height))
        .collect();
    for encoding in HeightEncoding::ALL.into_iter().rev() {
        run(&folder.export(&landscape).heights(encoding)).unwrap();
        let back = folder.heights(&format!("out_height.{}", encoding.extension()));
        assert_eq!(
            (back.encoding, back.range, back.field.spacing_m),
            (encoding, landscape.description.span, [10.0; 2])
        );
        let step_m = encoding.scale_offset(back.range).step_m().min(4.0);
        assert!(
            metres(&back)
                .iter()
                .zip(&expected)
                .all(|(found, expected)| (found - expected).abs() <= step_m / 2.0 + 1e-9)
        );
    }
    let last = folder.heights("out_height.png");
    let refused = folder.convert(&last, "out_height.png", HeightEncoding::Terrarium);
    assert!(refused.unwrap_err().contains("a manifest beside it"));
    GrayImage::new(41, 23)
        .save(folder.path("out_height.png"))
        .unwrap();
    let replaced = folder.heights("out_height.png");
    assert_eq!(replaced.encoding, HeightEncoding::Gray8);
}

#[test]
fn floats_within_0_and_1_are_fractions_unless_they_are_said_to_be_metres() {
    let (folder, bytes) = (Folder::new(), floats(&[0.0, 0.5, 0.25, 1.0]));
    let read = |options| metres(&folder.reads("a.r32", &bytes, options).unwrap());
    assert_eq!(read(ranged()), [-50.0, 575.0, 262.5, 1200.0]);
    assert_eq!(read(encoded(HeightEncoding::Float)), [0.0, 0.5, 0.25, 1.0]);
}

#[test]
fn a_pgm_is_scaled_by_its_own_white_and_read_leniently() {
    let folder = Folder::new();
    let read = |bytes: &[u8]| {
        folder
            .reads("a.pgm", bytes, DecodeOptions::default())
            .map(|found| metres(&found))
    };
    assert_eq!(
        read(b"P2 # GIMP\r\n2#wide\n1\n8\r\n 1\t8").unwrap(),
        [100.0, 800.0]
    );
    // Its first samples look like a space and a comment.
    assert_eq!(read(b"P5 2 1 100\n #").unwrap(), [256.0, 280.0]);
    assert_eq!(read(b"P5 1 1 1600\n\x01\x02").unwrap(), [129.0]);
    for (bytes, words) in [
        (
            &b"P5 2 2 255\nabc"[..],
            "ends after 3 samples, and 2 x 2 needs 4",
        ),
        (b"P2 1 1 9 10", "holds 10"),
        (b"P2 1 1 0 0", "largest value is 0"),
        (b"P2 1 x", "its height is \"x\""),
        (b"P5 99999 99999 255\n", "99999 x 99999"),
        (b"P6 1 1 255\nabc", "not a PGM"),
    ] {
        assert!(read(bytes).unwrap_err().contains(words), "{words}");
    }
}

#[test]
fn a_raw_file_has_the_order_and_the_size_that_it_is_said_to() {
    let folder = Folder::new();
    let options = DecodeOptions {
        big_endian: true,
        ..DecodeOptions::default()
    };
    let big = folder.reads("a.raw", [0, 1, 0, 2, 0, 3, 0, 4], options);
    assert_eq!(big.unwrap().field.values.cells(), [1.0, 2.0, 3.0, 4.0]);
    let error = |length: usize, options| {
        folder
            .reads("a.r16", vec![0; length], options)
            .err()
            .unwrap()
    };
    assert!(
        error(7, DecodeOptions::default())
            .contains("7 bytes long, but 1 x 1 samples of 16 bits take 2")
    );
    assert!(
        error(14, three_by_two()).contains("14 bytes long, but 3 x 2 samples of 16 bits take 12")
    );
    assert!(error(0, DecodeOptions::default()).contains("0 bytes long"));
}

#[test]
fn a_hint_for_a_raw_file_reads_it_rightly() {
    let folder = Folder::new();
    let hill = |width: u32, height: u32| {
        let points = crate::foundation::Region::from(Size::new(width, height)).points();
        points.map(|(x, y)| {
            0.5 + 0.2 * (x as f32 / 9.0).sin() + 0.25 * (y as f32 / 7.0 + x as f32 / 31.0).cos()
        })
    };
    let as_floats = |width, height| {
        hill(width, height)
            .flat_map(f32::to_le_bytes)
            .collect::<Vec<_>>()
    };
    let words = |width, height, bytes: fn(u16) -> [u8; 2]| {
        hill(width, height)
            .flat_map(|share| bytes((share * 65_535.0) as u16))
            .collect()
    };
    for (name, bytes, hint) in [
        (
            "a.raw",
            as_floats(33, 33),
            "(--from float --raw-size 33x33)",
        ),
        (
            "a.raw",
            as_floats(64, 32),
            "(--from float --raw-size 64x32)",
        ),
        (
            "a.raw",
            hill(66, 66).map(|share| (share * 255.0) as u8).collect(),
            "(--from gray8 --raw-size 66x66)",
        ),
        (
            "a.r16",
            words(40, 90, u16::to_le_bytes),
            "(--from raw16 --raw-size 40x90)",
        ),
        (
            "a.r16",
            words(41, 90, u16::to_le_bytes),
            "(--from raw16 --raw-size 41x90)",
        ),
        (
            "a.r16",
            words(50, 50, u16::to_be_bytes),
            "(--from raw16 --raw-size 50x50 --big-endian)",
        ),
        (
            "a.dat",
            words(41, 90, u16::to_le_bytes),
            "(--from raw16 --raw-size 41x90)",
        ),
        (
            "a.dat",
            b"some text, and no heights".repeat(40),
            ".zip, .gz",
        ),
        (
            "a.adf",
            words(50, 50, u16::to_le_bytes),
            "gdal_translate IN OUT.tif",
        ),
    ] {
        let said = folder
            .reads(name, bytes, DecodeOptions::default())
            .map_or_else(|error| error, |found| found.warnings[0].message.clone());
        assert!(said.ends_with(hint), "{said}");
    }
    folder.write("a.raw", words(50, 50, u16::to_le_bytes));
    assert!(folder.heights("a.raw").warnings.is_empty());
}

#[test]
fn voids_are_filled_and_counted_however_they_are_marked() {
    let folder = Folder::new();
    let around = |centre: i16| [100, 101, 102, 103, centre, 105, 106, 107, 108];
    let as_floats = |centre: f32| {
        floats(&around(0).map(|value| if value == 0 { centre } else { f32::from(value) }))
    };
    let with = |nodata| DecodeOptions {
        nodata,
        ..DecodeOptions::default()
    };
    let tiff = |centre, void| geotiff(around(centre), void, 0.01);
    for (name, bytes, nodata, is_doubtful) in [
        ("a.tif", tiff(32767, Some("32767")), NoData::Usual, false),
        ("a.tif", tiff(-32768, Some("-32768")), NoData::Usual, false),
        ("a.tif", tiff(-32768, None), NoData::Usual, true),
        ("a.tif", tiff(32767, None), NoData::Value(32767.0), false),
        (
            "a.tif",
            tiff(-9999, Some("-9999")),
            NoData::Value(1.0),
            false,
        ),
        ("a.r32", as_floats(f32::NAN), NoData::None, false),
        ("a.r32", as_floats(f32::MIN), NoData::Usual, false),
        (
            "N60E010.hgt",
            around(-32768).map(i16::to_be_bytes).concat(),
            NoData::Usual,
            false,
        ),
    ] {
        let found = folder.reads(name, bytes, with(nodata)).unwrap();
        assert_eq!(metres(&found), around(104).map(f64::from));
        let warning = &found.warnings[0].message;
        assert!(
            warning.starts_with("1 void was filled") && warning.contains("-32768") == is_doubtful,
            "{warning}"
        );
    }
    let kept = folder.reads("a.tif", tiff(-32768, None), with(NoData::None));
    assert_eq!(metres(&kept.unwrap()), around(-32768).map(f64::from));
    let empty = folder.reads("a.r32", floats(&[f32::NAN]), DecodeOptions::default());
    assert!(empty.err().unwrap().contains("every sample is a void"));
}

#[test]
fn degrees_become_metres_and_the_first_row_is_north() {
    let (folder, values) = (Folder::new(), [1, 2, 3, 4, 5, 6, 7, 8, 9]);
    // At 60 degrees, one of longitude is 55,800 m and one of latitude 111,412 m.
    let assert_near = |found: &Heightmap, degrees: f64| {
        let [east, south] = found.field.spacing_m.map(|metres| metres / degrees);
        assert!(
            (east / 55_800.0 - 1.0).abs() < 0.02 && (south / 111_412.0 - 1.0).abs() < 1e-3,
            "{east}, {south}"
        );
    };
    folder.write("n60e010.hgt", values.map(i16::to_be_bytes).concat());
    assert_near(&folder.heights("n60e010.hgt"), 0.5);
    folder.write("tile.hgt", [0; 8]);
    assert!(!folder.heights("tile.hgt").has_spacing);
    folder.write("a.tif", geotiff(values, None, -0.01));
    let south_up = folder.heights("a.tif");
    folder
        .convert(&south_up, "b.tif", HeightEncoding::Float)
        .unwrap();
    for found in [south_up, folder.heights("b.tif")] {
        assert_near(&found, 0.01);
        assert_eq!(metres(&found)[..4], [7.0, 8.0, 9.0, 4.0]);
    }
}

#[test]
fn an_exr_s_channel_is_picked_by_name() {
    use exr::prelude::{Image, SpecificChannels, WritableImage};
    let folder = Folder::new();
    let channels = SpecificChannels::build()
        .with_channel("A")
        .with_channel("Y")
        .with_pixel_fn(|at: exr::math::Vec2<usize>| (1.0_f32, 20.0 + at.0 as f32));
    Image::from_channels((2, 1), channels)
        .write()
        .to_file(folder.path("a.exr"))
        .unwrap();
    assert_eq!(metres(&folder.heights("a.exr")), [20.0, 21.0]);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_damaged_heightmap_is_read_or_refused(damage in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..4), cut in 0..40_usize) {
        let folder = Folder::new();
        fs::write(folder.path("placed.tif"), geotiff([7; 9], Some("0"), 0.01)).unwrap();
        for (name, _) in folder.converts([1.0, 20.0, 300.0, 4.0, 50.0, 600.0]).into_iter().chain([("placed.tif".to_owned(), HeightEncoding::Float)]) {
            let mut bytes = fs::read(folder.path(&name)).unwrap();
            for (at, byte) in &damage {
                *at.get_mut(&mut bytes) = *byte;
            }
            bytes.truncate(bytes.len().saturating_sub(cut.saturating_sub(30)));
            match folder.reads(&name, bytes, DecodeOptions::default()) {
                Ok(found) => prop_assert!(metres(&found).iter().all(|metres| metres.is_finite())),
                Err(message) => prop_assert!(message.contains(&name)),
            }
        }
    }
}
