use std::fs;

use super::Folder;
use crate::files::LandscapeFile;
use crate::foundation::Rgb;
use crate::model::{Landscape, TerrainId};

/// With one more pixel red.
fn painted(file: &LandscapeFile, x: i32) -> Landscape {
    let mut landscape = file.landscape.clone();
    landscape
        .map
        .edit_chunk((0, 0), |pixels| pixels[(x, 0)] = TerrainId(2));
    landscape.settle_ground(&file.landscape);
    landscape
}

#[test]
fn opening_writes_nothing_and_an_unpainted_map_is_not_rewritten() {
    let folder = Folder::new();
    let before = folder.contents();
    let file = folder.open();
    assert_eq!(folder.contents(), before);

    let mut tuned = file.landscape.clone();
    tuned.description_mut().seed = 7;
    let file = file.save(&tuned).unwrap();
    let saved = folder.contents();
    assert_eq!(saved["map.png"], before["map.png"]);
    assert!(folder.open().landscape == tuned);

    file.save(&folder.open().landscape).unwrap();
    assert_eq!(folder.contents(), saved);
}

#[test]
fn two_saves_in_a_row_keep_both_strokes_in_the_same_picture() {
    let folder = Folder::new();
    let file = folder.open();
    let file = file.save(&painted(&file, 1)).unwrap();
    let file = file.save(&painted(&file, 2)).unwrap();
    assert_eq!(folder.open().landscape.map.counts()[2], 2);
    assert_eq!(folder.names(), ["land.xml", "map.png"]);
    assert_eq!(file.warnings, []);
}

#[test]
fn changing_a_map_colour_keeps_the_painted_area() {
    let folder = Folder::new();
    let file = folder.open();
    let mut landscape = file.landscape.clone();
    // The old picture would now read as the third terrain.
    let terrains = &mut landscape.description_mut().terrains;
    (terrains[1].map_colour, terrains[2].map_colour) = (Rgb([1, 200, 3]), Rgb([255; 3]));
    file.save(&landscape).unwrap();
    assert!(folder.open().landscape == landscape);
}

#[test]
fn a_picture_that_is_not_ours_to_overwrite_is_left_alone() {
    type Arrange = fn(&Folder) -> &'static str;
    let cases: [(Arrange, &str); 4] = [
        (|_| "map.jpg", "not a PNG"),
        (|_| "sub/map.png", "another folder"),
        (
            |folder| {
                image::imageops::blur(&Folder::stripes(), 2.0)
                    .save(folder.path("soft.png"))
                    .unwrap();
                "soft.png"
            },
            "soft edges",
        ),
        (
            |folder| {
                folder.write_xml("other.xml", "MAP.png");
                "map.png"
            },
            "other.xml uses it too",
        ),
    ];
    for (arrange, reason) in cases {
        let folder = Folder::new();
        fs::create_dir(folder.path("sub")).unwrap();
        for name in ["map.jpg", "sub/map.png", "Land_Map.png"] {
            Folder::stripes().save(folder.path(name)).unwrap();
        }
        let name = arrange(&folder);
        folder.write_xml("land.xml", name);
        let (file, original) = (folder.open(), fs::read(folder.path(name)).unwrap());
        let landscape = painted(&file, 1);
        let note = file.save(&landscape).unwrap().warnings[0].to_string();
        assert!(
            note.contains("land_map2.png") && note.contains(reason),
            "{note}"
        );
        assert_eq!(fs::read(folder.path(name)).unwrap(), original);
        assert!(folder.open().landscape == landscape);
    }
}

#[test]
fn save_as_writes_a_map_of_its_own() {
    let folder = Folder::new();
    let (file, before) = (folder.open(), folder.contents());
    for landscape in [file.landscape.clone(), painted(&file, 3)] {
        folder.save_as("copy.xml", &landscape);
        assert!(folder.load("copy.xml").landscape == landscape);
        assert_eq!(
            folder.names(),
            ["copy.xml", "copy_map.png", "land.xml", "map.png"]
        );
    }
    assert_eq!(folder.contents()["map.png"], before["map.png"]);
}

#[test]
fn a_save_that_fails_part_way_changes_nothing() {
    let folder = Folder::new();
    let file = folder.open();
    // The map is staged first; then the XML turns out not to be writable.
    let mut permissions = fs::metadata(file.path()).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(file.path(), permissions).unwrap();
    let before = folder.contents();
    let error = file.save(&painted(&file, 1)).unwrap_err().to_string();
    assert!(error.contains("land.xml: it is read-only"), "{error}");
    assert_eq!(folder.contents(), before);
}

#[test]
fn a_relocated_map_is_named_in_the_next_save() {
    let folder = Folder::new();
    fs::rename(folder.path("map.png"), folder.path("moved.png")).unwrap();
    let file =
        LandscapeFile::open_with_map(&folder.path("land.xml"), &folder.path("moved.png")).unwrap();
    file.save(&file.landscape).unwrap();
    assert_eq!(
        crate::files::name_of(&folder.open().sources()[1]),
        "moved.png"
    );
}

#[test]
fn a_map_that_another_program_repainted_is_never_overwritten() {
    let folder = Folder::new();
    let file = folder.open();
    image::imageops::blur(&Folder::stripes(), 2.0)
        .save(folder.path("map.png"))
        .unwrap();
    let theirs = folder.contents()["map.png"].clone();
    for ours in [file.landscape.clone(), painted(&file, 1)] {
        assert!(file.conflict(&ours).is_some());
        assert_eq!(file.save(&ours).unwrap().conflict(&ours), None);
        assert!(folder.open().landscape == ours);
    }
    assert_eq!(folder.contents()["map.png"], theirs);
}
