//! A saved landscape gives the same land in every later release: heights within 0.1% of the range,
//! and colours within 2/255, with the same objects and materials, in files of the same names.
//! The files in `fixtures/land*` and `fixtures/exported` are what each format's first release gives, so never remake them after it.
#![cfg(test)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use landbrush::{Generator, LandscapeFile};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures")
        .join(name)
}

/// Builds a fixture into a new folder.
fn export(name: &str, flags: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let run = Command::new(env!("CARGO_BIN_EXE_landbrush"))
        .arg("build")
        .arg(fixture(&format!("{name}.xml")))
        .arg("--out")
        .arg(folder.path())
        .args(flags.split(' '))
        .output()
        .unwrap();
    assert!(run.status.success(), "{flags}: {run:?}");
    folder
}

#[test]
fn each_version_gives_the_land_that_it_first_gave() {
    // Smaller than the map, at its size, and larger; and with a smoothing wide enough to be resampled.
    for (name, side) in [
        ("version1", 70),
        ("version1", 161),
        ("version1", 300),
        ("version1_smooth", 161),
        // Between them, these have every addition of version 1.
        ("island", 161),
        ("island", 300),
        ("desert", 161),
        ("image", 161),
        // It has an origin.
        ("objects", 161),
        // Heightmaps keep the reading that they were saved with, whatever else their files say.
        ("saved_images", 70),
        // It has every addition of version 2 that moves land, colours or objects.
        ("version2", 161),
        ("version2", 300),
    ] {
        let file = LandscapeFile::open(fixture(&format!("{name}.xml"))).unwrap();
        // The image has voids, so that their filling is pinned too.
        assert_eq!(file.warnings().len(), usize::from(name == "image"));
        let size = file.landscape().size().with_longer_side(side);
        let land = Generator::new(file.landscape(), size)
            .unwrap()
            .generate(size.into());

        let picture =
            |layer| image::open(fixture(&format!("land{side}/{name}_{layer}.png"))).unwrap();
        let (heights, texture) = (
            picture("height").into_luma16(),
            picture("texture").into_rgb8(),
        );
        assert_eq!(
            (heights.len(), texture.len()),
            (land.heights().len(), 3 * land.colours().len())
        );
        for (was, is) in heights.iter().zip(land.heights()) {
            assert!(
                (f32::from(*was) / 65_535.0 - is).abs() <= 0.001,
                "{name} at {side}: a height moved"
            );
        }
        for (was, is) in texture.iter().zip(land.colours().as_flattened()) {
            assert!(was.abs_diff(*is) <= 2, "{name} at {side}: a colour moved");
        }
    }
}

#[test]
fn each_version_keeps_its_objects() {
    assert_same_objects("objects", 150.0);
    assert_same_objects("version2", 500.0);
}

fn assert_same_objects(name: &str, range_m: f64) {
    let folder = export(name, "--with scatter");
    let [was, is] = [&fixture("exported"), folder.path()]
        .map(|folder| folder.join(format!("{name}_scatter.csv")))
        .map(|path| fs::read_to_string(path).unwrap());
    assert_eq!(was.lines().next(), is.lines().next());
    // Each row without its height, and then its height.
    let rows = |text: &str| {
        let row = |line: &str| {
            let mut fields: Vec<&str> = line.split(',').collect();
            let height_m: f64 = fields.remove(2).parse().unwrap();
            (fields.join(","), height_m)
        };
        let mut rows: Vec<_> = text.lines().skip(1).map(row).collect();
        rows.sort_by(|a, b| a.0.cmp(&b.0));
        rows
    };
    let (was, is) = (rows(&was), rows(&is));
    assert_eq!(was.len(), is.len());
    for (was, is) in was.iter().zip(&is) {
        assert!(
            was.0 == is.0 && (was.1 - is.1).abs() <= 0.001 * range_m,
            "{was:?}, {is:?}"
        );
    }
}

#[test]
fn version_1_keeps_its_materials_in_their_channels() {
    let folder = export("objects", "--height gray16 --with splat,scatter");
    for name in ["objects_splat0.png", "objects_splat1.png"] {
        let [was, is] = [fixture("exported").join(name), folder.path().join(name)]
            .map(|path| image::open(path).unwrap().into_rgba8());
        assert_eq!(was.dimensions(), is.dimensions());
        assert!(
            was.iter().zip(&*is).all(|(was, is)| was.abs_diff(*is) <= 2),
            "{name}"
        );
    }
    let [was, is] = [&fixture("exported"), folder.path()]
        .map(|folder| fs::read_to_string(folder.join("objects_manifest.xml")).unwrap());
    // A later manifest may say more.
    for line in was.lines() {
        assert!(is.contains(line.trim_end_matches(['/', '>'])), "{line}");
    }
}

#[test]
fn every_preset_still_writes_the_files_that_it_first_wrote() {
    let cases = fs::read_to_string(fixture("exported/names.txt")).unwrap();
    for (flags, endings) in cases.lines().map(|line| line.split_once(": ").unwrap()) {
        let folder = export("objects", flags);
        for ending in endings.split(' ') {
            let name = format!("objects{ending}");
            assert!(folder.path().join(&name).is_file(), "{flags}: {name}");
        }
    }
}
