//! The formats of GIS programs, archives, tiles, and what is mended on import. `tests/outside` compares them with GDAL.

use std::io::{Cursor, Write};

use super::Folder;
use crate::editing::real_ground::{self, Sea};
use crate::files::{FileKind, Heightmap, Thinning, Window, spare_tile};
use crate::foundation::{DecodeOptions, Region, Size};
use crate::testing::build;

/// Three columns and two rows, 10 m apart, from the north-west.
const HEIGHTS: [i16; 6] = [100, 110, 120, 130, 140, -15];
const ASC: &str = "ncols 3\nnrows 2\nxllcorner 500\nyllcorner 9000\ncellsize 10\nNODATA_value -9999\n100 110 120\n130 140 -15.0\n";
const XYZ: &str = "x,y,z\n5,15,100\n15,15,110\n25,15,120\n15,5,140\n5,5,130\n25,5,-15\n";
const HDR: &str = "BYTEORDER M\nNROWS 2\nNCOLS 3\nNBITS 16\nPIXELTYPE SIGNEDINT\nULXMAP 5\nULYMAP 15\nXDIM 10\nYDIM 10\n";

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive
            .start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// A file of each format, with the same heights. Its sidecars come before it.
pub fn samples() -> Vec<(&'static str, Vec<u8>)> {
    let words = |order: [usize; 6]| order.map(|index| HEIGHTS[index].to_le_bytes()).concat();
    let mut bt = [
        &b"binterr1.3\x03\0\0\0\x02\0\0\0\x02\0\0\0\x01\0\0\0\0\0"[..],
        &[0.0_f64, 30.0, 0.0, 20.0].map(f64::to_le_bytes).concat(),
    ]
    .concat();
    bt.resize(256, 0);
    // 4,096 steps of 16 m in 65,536 make each step a metre.
    let scale = [10.0_f32, 10.0, 16.0].map(f32::to_le_bytes).concat();
    let ter = [
        &b"TERRAGENTERRAIN SIZE\x01\0\0\0XPTS\x03\0\0\0YPTS\x02\0\0\0SCAL"[..],
        &scale,
        b"ALTW\0\x10\0\0",
        &words([3, 4, 5, 0, 1, 2]),
    ]
    .concat();
    let bil = HEIGHTS.map(i16::to_be_bytes).concat();
    let mut gz = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gz.write_all(ASC.as_bytes()).unwrap();
    vec![
        ("a.asc", ASC.into()),
        ("a.xyz", XYZ.into()),
        ("a.hdr", HDR.into()),
        (
            "a.zip",
            zipped(&[
                ("dem/a.HDR", HDR.as_bytes()),
                ("dem/a.bil", &bil),
                ("__MACOSX/._a.bil", b"x"),
                ("preview.png", b"x"),
            ]),
        ),
        ("a.bil", bil),
        (
            "f.hdr",
            "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 10\nbyteorder LSBFIRST\n".into(),
        ),
        (
            "f.flt",
            HEIGHTS
                .map(|height| f32::from(height).to_le_bytes())
                .concat(),
        ),
        ("a.bt", [bt, words([3, 0, 4, 1, 5, 2])].concat()),
        ("a.ter", ter),
        ("a.asc.gz", gz.finish().unwrap()),
        (
            "zstd.tif",
            include_bytes!("../../../tests/fixtures/zstd.tif").into(),
        ),
        (
            "lzma.tif",
            include_bytes!("../../../tests/fixtures/lzma.tif").into(),
        ),
    ]
}

fn metres(heightmap: &Heightmap) -> Vec<f64> {
    heightmap
        .field
        .values
        .region()
        .points()
        .map(|at| heightmap.field.metres(at))
        .collect()
}

impl Folder {
    fn ground(&self, names: &[&str], window: Window) -> Result<Heightmap, String> {
        let paths: Vec<_> = names.iter().map(|name| self.path(name)).collect();
        Heightmap::open_all(&paths, &DecodeOptions::default(), window)
            .map_err(|error| error.to_string())
    }

    fn refusal(&self, name: &str, bytes: impl AsRef<[u8]>) -> String {
        self.write(name, bytes);
        self.ground(&[name], Window::default()).err().unwrap()
    }

    /// An ASCII grid of `area`, on samples 10 m apart. NaN is a void.
    fn write_grid(&self, name: &str, area: Region, height: impl Fn(i32, i32) -> f32) {
        let values: Vec<_> = area
            .points()
            .map(|(x, y)| height(x, y).to_string())
            .collect();
        let (size, west, south) = (area.size(), 10 * area.left, 10 * (1000 - area.bottom));
        self.write(
            name,
            format!(
                "ncols {} nrows {} xllcorner {west} yllcorner {south} cellsize 10 {}",
                size.width,
                size.height,
                values.join(" ")
            ),
        );
    }
}

#[test]
fn every_format_gives_the_same_ground_under_any_name_and_saves_whole() {
    let folder = Folder::new();
    for (name, bytes) in samples() {
        folder.write(name, &bytes);
        folder.write("nameless", &bytes);
        let names = match name.rsplit('.').next().unwrap() {
            "hdr" => continue,
            "bil" | "flt" => &[name][..],
            _ => &[name, "nameless"],
        };
        for own in names {
            assert_ne!(
                FileKind::of(&folder.path(own)),
                FileKind::Landscape,
                "{name}"
            );
            let found = folder.heights(own);
            assert_eq!(
                (metres(&found), found.field.spacing_m),
                (HEIGHTS.map(f64::from).into(), [10.0; 2]),
                "{name}"
            );
            assert!(found.warnings.is_empty(), "{name}: {:?}", found.warnings);
        }
        let corner = Window {
            crop: Some(Region::new(0..3, 1..2)),
            thinning: Thinning::Every(2),
        };
        let part = folder.ground(&[name], corner).unwrap();
        assert_eq!(
            (metres(&part), part.field.spacing_m),
            (vec![130.0, -15.0], [20.0; 2]),
            "{name}"
        );

        let (found, elsewhere) = (folder.heights(name), Folder::new());
        let range = found.range;
        let landscape = real_ground::landscape(
            found.into_image(range).unwrap(),
            range,
            Size::new(3, 2),
            10.0,
            None,
        );
        elsewhere.save_as("saved.xml", &landscape);
        let land = build(elsewhere.load("saved.xml").landscape());
        assert!(
            land == build(&landscape)
                && (landscape.metres(land.heights()[1]) - 110.0).abs() < 0.001,
            "{name}"
        );
    }
}

#[test]
fn text_grids_are_read_as_people_save_them() {
    let folder = Folder::new();
    let utf16 = |text: &str| {
        ["\u{feff}", text]
            .concat()
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>()
    };
    let swapped = "lat lon h\n15 5 100\n15 15 110\n15 25 120\n5 5 130\n5 15 140\n5 25 -15";
    for (name, bytes) in [
        (
            "a.asc",
            ["\u{feff}", &ASC.replace('\n', "\r\n").to_uppercase()]
                .concat()
                .into_bytes(),
        ),
        (
            "a.asc",
            ASC.replace('\n', "\r").replace('.', ",").into_bytes(),
        ),
        ("a.txt", utf16(ASC)),
        ("a.csv", utf16(&XYZ.replace(',', ";").replace("5;", "5,0;"))),
        (
            "a.xyz",
            XYZ.replace(',', ", ")
                .replace('\n', "\r\n\r\n")
                .into_bytes(),
        ),
        ("a.xyz", swapped.into()),
        (
            "a.csv",
            XYZ.replace('\n', "\n7,")
                .replace("x,y,z", "id,E,N,Elevation")
                .trim_end_matches("7,")
                .into(),
        ),
    ] {
        folder.write(name, &bytes);
        assert_eq!(
            metres(&folder.heights(name)),
            HEIGHTS.map(f64::from),
            "{}",
            bytes.escape_ascii()
        );
    }
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause() {
    let folder = Folder::new();
    let mut bomb = zipped(&[("a.asc", ASC.as_bytes())]);
    let entry = bomb
        .windows(4)
        .position(|bytes| bytes == b"PK\x01\x02")
        .unwrap();
    bomb[entry + 27] = 0xf0;
    for (name, bytes, cause) in [
        (
            "a.asc",
            ASC.replace("ncols 3", "ncols 2").into_bytes(),
            "more values than the 2 x 2",
        ),
        (
            "a.asc",
            ASC.replace("nrows 2", "nrows 3").into_bytes(),
            "ends after 6 values",
        ),
        (
            "a.asc",
            ASC.replace("140", "l40").into_bytes(),
            "value 2 of row 2 is \"l40\"",
        ),
        (
            "a.asc",
            ASC.replace("ncols 3", "ncols 20000").into_bytes(),
            "--reduce 16385",
        ),
        (
            "a.xyz",
            b"0 0 1\n1 7 2\n2.5 3 3\n9.1 4.4 4\n".into(),
            "gdal_grid",
        ),
        ("lone.bil", vec![0; 12], "lone.hdr, is not beside it"),
        ("a.bt", samples()[7].1[..260].into(), "cut short"),
        ("a.zip", bomb, "over 2 GB"),
        (
            "a.zip",
            zipped(&[("a.asc", b"ncols 3")]),
            "a.asc: its header has no nrows",
        ),
        (
            "a.data",
            b"CDF\x01....".into(),
            "NetCDF or HDF file is not read; make a GeoTIFF",
        ),
    ] {
        let refusal = folder.refusal(name, bytes);
        assert!(
            refusal.contains(cause) && refusal.contains(name),
            "{refusal}"
        );
    }
}

#[test]
fn a_world_file_and_a_prj_give_the_spacing() {
    let folder = Folder::new();
    folder.write("map.pgw", "2,5\r\n0\r\n0\r\n-2,5\r\n0\r\n8399738\r\n");
    let spacing_m = || folder.heights("map.png").field.spacing_m[0];
    assert!((spacing_m() - 2.5).abs() < 1e-9);
    let projected = |method, unit| {
        format!(
            r#"PROJCS["a",GEOGCS["GCS_WGS_1984",UNIT["Degree",0.01745]],PROJECTION["{method}"],PARAMETER["False_Easting",0.0],UNIT["b",{unit}]]"#
        )
    };
    folder.write("map.prj", projected("Transverse_Mercator", 0.3048));
    assert!((spacing_m() - 0.762).abs() < 1e-9);
    // At 60 degrees north.
    folder.write("map.prj", projected("Mercator_Auxiliary_Sphere", 1.0));
    assert!((spacing_m() - 1.25).abs() < 0.02, "{}", spacing_m());
    folder.write("map.prj", "");
    let warnings = folder.heights("map.png").warnings;
    assert!(warnings.iter().any(|warning| {
        warning
            .to_string()
            .contains("map.prj is not a coordinate system")
    }));
    folder.write("map.pgw", "2.5");
    assert!(
        folder.heights("map.png").warnings[0]
            .to_string()
            .contains("map.pgw, is not six numbers")
    );
}

#[test]
fn tiles_join_in_any_order_and_a_part_is_the_same_as_that_of_the_whole() {
    let (folder, height) = (Folder::new(), |x, y| (x + 100 * y) as f32);
    // The first two share a column, as SRTM tiles do.
    let areas = [
        Region::new(20..41, 0..15),
        Region::new(0..21, 0..15),
        Region::new(0..41, 15..33),
        Region::new(0..41, 0..33),
        Region::new(50..60, 0..9),
    ];
    for (name, area) in ["ne.asc", "nw.asc", "s.asc", "all.asc", "far.asc"]
        .into_iter()
        .zip(areas)
    {
        folder.write_grid(name, area, height);
    }
    for window in [
        Window::default(),
        Window {
            crop: Some(Region::new(7..38, 4..30)),
            thinning: Thinning::ToSide(11),
        },
    ] {
        let [joined, whole] = [&["ne.asc", "s.asc", "nw.asc"][..], &["all.asc"]]
            .map(|names| folder.ground(names, window).unwrap());
        assert!(
            joined.field == whole.field
                && joined.field.size().width == window.crop.map_or(41, |_| 11)
        );
    }
    let spares = |out, tiles: &[&str]| {
        spare_tile(
            &folder.path(out),
            &tiles
                .iter()
                .map(|name| folder.path(name))
                .collect::<Vec<_>>(),
        )
        .is_err()
    };
    assert!(
        spares("s.asc", &["ne.asc", "nw.asc"])
            && spares("ne.asc", &["nw.asc"])
            && !spares("all.asc", &["ne.asc", "nw.asc"])
    );
    let refusal = |names| folder.ground(names, Window::default()).err().unwrap();
    assert!(refusal(&["nw.asc", "far.asc"]).contains("far.asc: it does not adjoin nw.asc"));
    assert!(refusal(&["nw.asc", "map.png"]).contains("joined by their coordinates"));
    folder.write("fine.asc", ASC.replace("cellsize 10", "cellsize 5"));
    assert!(refusal(&["nw.asc", "fine.asc"]).contains("do not line up"));
}

#[test]
fn large_voids_at_the_edge_are_cropped_inland_and_are_sea_on_a_coast() {
    let (folder, area) = (Folder::new(), Region::new(0..60, 0..40));
    folder.write_grid("collar.asc", area, |x, y| {
        if x < y / 8 {
            f32::NAN
        } else {
            (900 - x) as f32
        }
    });
    assert_eq!(folder.heights("collar.asc").field.size(), area.size());
    let cropped = folder.heights("collar.asc").mended(true);
    assert!(cropped.outside.is_none() && cropped.field.size() == Size::new(56, 40));

    folder.write_grid("coast.asc", area, |x, _| {
        if x < 9 { f32::NAN } else { (x - 8) as f32 }
    });
    let mut coast = folder.heights("coast.asc").mended(true);
    let (outside, range) = (coast.outside.take(), coast.range);
    let level_m = real_ground::sea_level_m(&coast.field, true, true).unwrap();
    let sea = Sea {
        level_m,
        outside: outside.as_ref(),
    };
    let landscape = real_ground::landscape(
        coast.into_image(range).unwrap(),
        range,
        area.size(),
        10.0,
        Some(sea),
    );
    let land = build(&landscape);
    let [offshore, inland] = [2, 30].map(|x| landscape.metres(land.heights()[20 * 60 + x]));
    assert!(
        level_m == 0.0 && offshore < -0.5 && (inland - 22.0).abs() < 0.01,
        "{offshore} {inland}"
    );
}

#[test]
fn a_unit_applies_to_every_format_and_leaves_a_tiles_voids_to_be_found() {
    let folder = Folder::new();
    let feet = DecodeOptions {
        unit: Some(crate::foundation::LengthUnit::FOOT),
        ..DecodeOptions::default()
    };
    for (name, bytes) in samples() {
        folder.write(name, bytes);
        if let Ok(found) = Heightmap::open(&folder.path(name), &feet) {
            assert!((metres(&found)[0] - 30.48).abs() < 1e-4, "{name}");
        }
    }
    let tiles = [("w.asc", 0), ("e.asc", 9)].map(|(name, west)| {
        folder.write_grid(name, Region::new(west..west + 9, 0..9), |x, y| {
            if (x, y) == (4, 4) {
                -9999.0
            } else {
                (100 + x) as f32
            }
        });
        folder.path(name)
    });
    let joined = Heightmap::open_all(&tiles, &feet, Window::default()).unwrap();
    assert!((joined.field.metres((4, 4)) - 104.0 * 0.3048).abs() < 0.05);
}

#[test]
fn a_doubtful_header_draws_a_warning() {
    let folder = Folder::new();
    folder.write("a.bil", HEIGHTS.map(i16::to_be_bytes).concat());
    for (header, doubt) in [
        (HDR.replace("BYTEORDER M", ""), "taken to be big-endian"),
        (
            HDR.replace("NCOLS 3", "NCOLS 2"),
            "longer than its header says",
        ),
    ] {
        folder.write("a.hdr", header);
        let found = folder.heights("a.bil");
        assert!(
            found.warnings[0].to_string().contains(doubt) && metres(&found)[..2] == [100.0, 110.0]
        );
    }
}
