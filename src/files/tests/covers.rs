use std::fs;

use image::Rgb;

use super::Folder;
use crate::files::LandscapeFile;
use crate::files::storage::sources;
use crate::model::{Landscape, TerrainId};
use crate::testing::covered;

/// White ground from x = 10 on, and a red forest from 4 to 24.
fn wooded() -> Landscape {
    covered(
        "",
        &["", "", "cover='true'>"],
        (32, 16),
        |x, _| u8::from(x >= 10),
        |x, _| 2 * u8::from((4..24).contains(&x)),
    )
}

fn saved() -> (Folder, LandscapeFile) {
    let folder = Folder(tempfile::tempdir().unwrap());
    let file = folder.save_as("land.xml", &wooded());
    (folder, file)
}

#[test]
fn the_ground_is_saved_only_when_something_covers_it() {
    let (folder, file) = saved();
    assert_eq!(
        folder.names(),
        ["land.xml", "land_ground.png", "land_map.png"]
    );
    assert!(*folder.open().landscape() == wooded() && folder.open().warnings().is_empty());
    assert!(sources::Protected::new(&[]).contains(&folder.path("land_ground.png")));

    let mut bare = wooded();
    bare.map = bare.ground.clone();
    let file = file.save(&bare).unwrap();
    assert!(!folder.text("land.xml").contains("groundmap"));
    assert_eq!(*folder.open().landscape(), bare);
    file.save(&wooded()).unwrap();
    assert!(folder.names().len() == 3 && *folder.open().landscape() == wooded());
}

#[test]
fn the_ground_map_counts_only_beneath_covers_and_is_rewritten_once_it_is_wrong() {
    let (folder, _) = saved();
    let mut map = folder.picture("land_map.png").into_rgb8();
    map.put_pixel(30, 0, Rgb([0; 3]));
    map.save(folder.path("land_map.png")).unwrap();
    let file = folder.open();
    assert_eq!(
        [(30, 0), (12, 0)].map(|(x, y)| file.landscape().ground.get(x, y).0),
        [0, 1]
    );

    let mut painted = file.landscape().clone();
    painted
        .map
        .edit_chunk((0, 0), |pixels| pixels[(30, 0)] = TerrainId(2));
    file.save(&painted).unwrap();
    assert_eq!(*folder.open().landscape(), painted);
}

#[test]
fn without_a_usable_ground_map_the_nearest_ground_stands_in_with_a_warning() {
    let (folder, _) = saved();
    let check = |words: &str| {
        let file = folder.open();
        assert!(file.warnings()[0].to_string().contains(words));
        assert_eq!(
            [12, 13, 14, 15].map(|x| file.landscape().ground.get(x, 8).0),
            [0, 0, 1, 1]
        );
    };
    image::RgbImage::new(3, 3)
        .save(folder.path("land_ground.png"))
        .unwrap();
    check("is 3 x 3, but its terrain map is 32 x 16");
    folder.write("land_ground.png", "half");
    check("cannot be used");
    fs::remove_file(folder.path("land_ground.png")).unwrap();
    check("land_ground.png, is missing");
}
