//! Landscapes with `<height image>`.

use std::fs;
use std::ops::ControlFlow;

use super::Folder;
use crate::editing::{Scale, real_ground, scale};
use crate::files::{Export, Heightmap, LandscapeFile};
use crate::foundation::{DecodeOptions, HeightSpan, NoData, Size};
use crate::model::Landscape;
use crate::testing::{build, build_at, xml_text};

const RANGE: HeightSpan = HeightSpan {
    min_m: 100.0,
    max_m: 1410.7,
};
const SIZE: Size = Size::new(9, 5);

/// A big-endian RAW that steps up towards the east, with one void.
fn opened(folder: &Folder, name: &str) -> Landscape {
    let sample = |index: u16| {
        if index == 11 {
            7
        } else if index % 9 < 4 {
            5000
        } else {
            50_000_u16
        }
    };
    let bytes: Vec<_> = (0..45).flat_map(|at| sample(at).to_be_bytes()).collect();
    folder.write(name, bytes);
    let options = DecodeOptions {
        raw_size: Some(SIZE),
        big_endian: true,
        nodata: NoData::Value(7.0),
        ..DecodeOptions::default()
    };
    let image = Heightmap::open(&folder.path(name), &options)
        .unwrap()
        .into_image(RANGE)
        .unwrap();
    real_ground::landscape(image, RANGE, SIZE, 30.0, None)
}

fn assert_metres(landscape: &Landscape, expected: [f64; 2]) {
    let land = build(landscape);
    for ((x, _), height) in land.region().points().zip(land.heights()) {
        let found = landscape.metres(*height);
        assert!(
            (found - expected[usize::from(x >= 4)]).abs() < 0.01,
            "{found} in column {x}"
        );
    }
}

#[test]
fn the_land_has_the_image_s_metres_and_no_moat_at_any_size() {
    let landscape = opened(&Folder::new(), "dem.r16");
    assert_metres(&landscape, [200.0, 1100.0]);
    let large = build_at(&landscape, 65);
    let row = large.heights.row(16);
    assert!(row.is_sorted() && row[24] < row[25] && row[31] < row[32]);
}

#[test]
fn saving_brings_the_image_along_with_all_that_decodes_it() {
    let (folder, elsewhere) = (Folder::new(), Folder::new());
    let landscape = opened(&elsewhere, "dem.r16");
    drop(elsewhere);
    let path = folder.path("real.xml");
    LandscapeFile::save_as(&path, &landscape).unwrap();
    let saved = folder.contents();
    let text = String::from_utf8_lossy(&saved["real.xml"]);
    assert!(text.contains(r#"<height image="real_image.r16" encoding="raw16" min="100" max="1410.7" rawsize="9x5" bigendian="true" nodata="7" "#), "{text}");

    let file = LandscapeFile::open(&path).unwrap();
    assert_eq!((file.warnings().len(), file.landscape()), (1, &landscape));
    assert!(build(file.landscape()) == build(&landscape));
    let file = LandscapeFile::save_as(&path, file.landscape()).unwrap();
    fs::remove_file(folder.path("real_image.r16")).unwrap();
    let missing = LandscapeFile::open(&path).unwrap_err().to_string();
    assert!(
        missing.contains("line 5: its heightmap")
            && missing.ends_with("real_image.r16, is missing"),
        "{missing}"
    );
    file.save(file.landscape()).unwrap();
    assert!(folder.contents() == saved);
}

#[test]
fn nothing_overwrites_an_image_or_another_file_of_its_name() {
    let folder = Folder::new();
    let landscape = opened(&folder, "real_height.r16");
    folder.write("real_image.r16", "mine");
    let file = folder.save_as("real.xml", &landscape);
    let before = folder.contents();
    assert_eq!(before["real_image.r16"], b"mine");
    assert!(
        Export::new(&file)
            .heights(crate::HeightEncoding::Raw16)
            .run(|_| ControlFlow::Continue(()))
            .is_err()
    );
    let picture = crate::foundation::Grid::filled(SIZE.into(), [0; 3]);
    assert!(crate::files::save_picture(&picture, &[], &folder.path("real_image2.r16")).is_err());
    assert!(folder.contents() == before);
}

#[test]
fn an_image_stretches_with_its_world_and_stays_when_the_floor_moves() {
    let folder = Folder::new();
    let mut landscape = opened(&folder, "dem.r16");
    Scale {
        width_m: 240.0,
        peak_m: 2.0 * RANGE.length_m(),
    }
    .apply(landscape.description_mut(), SIZE);
    scale::move_floor(landscape.description_mut(), 20.0);
    folder.save_as("real.xml", &landscape);
    assert_metres(folder.load("real.xml").landscape(), [300.0, 2100.0]);
}

#[test]
fn a_hand_written_image_spans_the_world_and_other_terrains_lie_over_it() {
    let folder = Folder::new();
    folder.write("a.pgm", "P2 1 1 4 1");
    let open = |height: &str| {
        let terrains = [height, "<height bottom='1'/>"];
        let text = xml_text("minheight='-100' maxheight='300'", &terrains);
        folder.write("land.xml", text);
        LandscapeFile::open(folder.path("land.xml")).map_err(|error| error.to_string())
    };
    let land = build(open("<height image='A.PGM'/>").unwrap().landscape());
    assert_eq!(land.heights.span(8, 15..17), [0.25, 1.0]);
    let clipped = open("<height image='a.pgm' max='2000'/>").unwrap();
    assert!(
        clipped.warnings()[0]
            .message
            .ends_with("minheight=\"-100\" maxheight=\"500\"")
    );
    for (attributes, words) in [
        ("encoding='jpeg'", "must be rgb24, terrarium"),
        ("min='5'", "needs max too"),
        ("min='5' max='5'", "min (5) must be below max (5)"),
        ("rawsize='big'", "like 1025x513"),
        ("nodata='nan'", "a number, or none"),
        ("encoding='mapbox'", "needs a picture in colour"),
    ] {
        assert!(
            open(&format!("<height image='a.pgm' {attributes}/>"))
                .unwrap_err()
                .contains(words),
            "{attributes}"
        );
    }
}

#[test]
fn an_image_that_changed_on_disk_is_a_conflict_and_is_left_alone() {
    let folder = Folder::new();
    let landscape = opened(&folder, "dem.r16");
    let file = folder.save_as("real.xml", &landscape);
    assert_eq!(file.conflict(&landscape), None);
    folder.write("real_image.r16", "theirs");
    assert_eq!(
        file.conflict(&landscape),
        Some(&*folder.path("real_image.r16"))
    );
    assert_eq!(file.save(&landscape).unwrap().conflict(&landscape), None);
    assert_eq!(folder.contents()["real_image.r16"], b"theirs");
    assert_eq!(
        LandscapeFile::open(file.path()).unwrap().landscape(),
        &landscape
    );
}

#[test]
fn added_ground_stands_on_the_image_and_follows_it() {
    use crate::editing::{library, terrains};
    let folder = Folder::new();
    let mut landscape = opened(&folder, "dem.r16");
    let real = build(&landscape);
    let mut hills = library::description().terrains[1].clone();
    (
        hills.height.erosion,
        hills.height.rise_px,
        hills.height.drainage,
    ) = (0.0, 0.0, 0.0);
    let id = terrains::adopt(landscape.description_mut(), hills).unwrap();
    landscape.map = crate::model::TerrainMap::filled(SIZE, id);
    landscape.ground = landscape.map.clone();
    folder.save_as("real.xml", &landscape);
    let painted = build(folder.load("real.xml").landscape());
    assert!(
        real.heights()
            .iter()
            .zip(painted.heights())
            .all(|(real, painted)| painted > real && *painted < real + 0.2)
    );

    let mut lowered = landscape.clone();
    lowered.description_mut().terrains[0]
        .height
        .image
        .as_mut()
        .unwrap()
        .offset_m = -50.0;
    assert!(crate::model::Change::between(&landscape, &lowered).touches(SIZE.into(), &lowered));
}
