//! Exporting into a folder that already has an export, and reading one back by its manifest.

use std::fs;
use std::ops::ControlFlow;

use super::{Folder, run, uniform};
use crate::files::Heightmap;
use crate::foundation::{HeightEncoding, Size};
use crate::model::{Landscape, Layer, Preset};
use crate::testing::classic;

fn flat(ceiling_m: u32) -> Landscape {
    let world = format!("maxheight='{ceiling_m}'");
    uniform(&world, "<height bottom='0.5' top='0.5'/>", (129, 129))
}

#[test]
fn an_export_removes_what_its_earlier_manifest_listed_and_nothing_else() {
    let (folder, fresh) = (Folder::new(), Folder::new());
    for folder in [&folder, &fresh] {
        folder.write("out_notes.txt", "mine");
        folder.write("out_slope.png", "mine too");
    }
    run(&folder.export(&flat(100)).preset(Preset::Unity)).unwrap();
    let listed = r#"<file name="map.png"/><file name="out/../out_notes.txt"/><file "#;
    let manifest = folder.text("out_manifest.xml");
    folder.write("out_manifest.xml", manifest.replacen("<file ", listed, 1));
    for folder in [&folder, &fresh] {
        run(&folder.export(&flat(100)).tiles(2, 2)).unwrap();
    }
    assert!(
        folder.contents() == fresh.contents(),
        "{:?}",
        folder.names()
    );
}

#[test]
fn saving_removes_nothing_and_keeps_the_manifest_true() {
    let folder = Folder::new();
    run(&folder.export(&flat(100)).preset(Preset::Unity)).unwrap();
    run(&folder.export(&flat(700)).sparing_earlier_files()).unwrap();
    for (name, height_m) in [("out_height.raw", 50.0), ("out_height.png", 350.0)] {
        assert!((folder.heights(name).field.metres((0, 0)) - height_m).abs() < 0.01);
    }
}

#[test]
fn tiles_from_another_state_are_reported_and_keep_their_own_range() {
    let folder = Folder::new();
    let tiled = |ceiling_m| {
        folder
            .export(&flat(ceiling_m))
            .heights(HeightEncoding::Gray16)
            .tiles(2, 1)
    };
    let outdated = |ceiling_m, column| {
        let report = tiled(ceiling_m)
            .only_tile(column, 0)
            .run_and_report(|_| ControlFlow::Continue(()));
        report.unwrap().outdated_tiles
    };
    run(&tiled(100)).unwrap();
    assert_eq!([outdated(100, 0), outdated(700, 0)], [0, 1]);
    for (name, height_m) in [
        ("out_height_x0_y0.png", 350.0),
        ("out_height_x1_y0.png", 50.0),
    ] {
        assert!((folder.heights(name).field.metres((0, 0)) - height_m).abs() < 0.01);
    }
    assert_eq!(outdated(700, 1), 0);
}

#[test]
fn a_manifest_of_any_length_is_used_and_one_that_cannot_be_is_named() {
    let folder = Folder::new();
    let export = folder
        .export(&classic(Size::new(129, 129), 1))
        .heights(HeightEncoding::Gray16);
    run(&export.with(Layer::Weight).tiles(64, 64).only_tile(3, 3)).unwrap();
    assert!(folder.text("out_manifest.xml").len() > crate::model::xml::MAX_BYTES);
    let tile = folder.heights("out_height_x3_y3.png");
    assert!(tile.warnings.is_empty() && tile.range.min_m < 0.0 && tile.has_spacing);

    fs::copy(
        folder.path("out_height_x3_y3.png"),
        folder.path("out_height_old.png"),
    )
    .unwrap();
    assert!(
        folder.heights("out_height_old.png").warnings[0]
            .message
            .contains("does not list it")
    );
    folder.write("out_manifest.xml", "<manifest><file");
    assert!(
        folder.heights("out_height_x3_y3.png").warnings[0]
            .message
            .contains("cannot be read")
    );
}

#[test]
fn a_copy_of_south_first_heights_needs_no_manifest() {
    let folder = Folder::new();
    run(&folder
        .export(&classic(Size::new(33, 33), 1))
        .preset(Preset::Unity))
    .unwrap();
    let original = folder.heights("out_height.raw");
    let range = original.range;
    let file = original.into_image(range).unwrap().file;
    folder.write("copy.raw", &file.bytes);
    assert!(
        Heightmap::open(&folder.path("copy.raw"), &file.options)
            .unwrap()
            .field
            .values
            == file.field.values
    );
}

#[cfg(unix)]
#[test]
fn an_output_is_written_through_its_link_and_keeps_its_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let (folder, elsewhere) = (Folder::new(), Folder::new());
    symlink(elsewhere.path("shared.png"), folder.path("out_texture.png")).unwrap();
    folder.write("out_height.png", "old");
    fs::set_permissions(
        folder.path("out_height.png"),
        fs::Permissions::from_mode(0o600),
    )
    .unwrap();
    run(&folder.export(&flat(100))).unwrap();
    assert!(folder.path("out_texture.png").is_symlink());
    assert_eq!(elsewhere.picture("shared.png").width(), 129);
    assert_eq!(elsewhere.names(), ["land.xml", "map.png", "shared.png"]);
    assert_eq!(folder.picture("out_height.png").width(), 129);
    let metadata = folder.path("out_height.png").metadata().unwrap();
    assert_eq!(metadata.permissions().mode() & 0o777, 0o600);
}
