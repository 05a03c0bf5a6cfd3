use std::fs;

use image::RgbImage;

use super::Folder;
use crate::files::{LandscapeFile, Watch};
use crate::model::Landscape;
use crate::testing::covered;

/// Two ground terrains, and a cover over the south of both.
fn wooded() -> Landscape {
    let ground = |x, _| u8::from(x > 9);
    let cover = |_, y| 2 * u8::from(y > 9);
    covered("", &["", "", "cover='true'>"], (64, 64), ground, cover)
}

#[test]
fn a_change_is_read_once_it_holds_still_and_no_half_of_a_file_ever_is() {
    let folder = Folder::new();
    let land = wooded();
    let file = folder.save_as("a.xml", &land);
    RgbImage::from_fn(64, 64, |x, y| [(x * y) as u8; 3].into())
        .save(folder.path("map.jpg"))
        .unwrap();
    folder.write_xml("b.xml", "map.jpg");
    for (file, names) in [
        (file, &["a.xml", "a_map.png", "a_ground.png"][..]),
        (folder.load("b.xml"), &["map.jpg"]),
    ] {
        let mut watch = Watch::since(&file);
        assert!(watch.look().is_none() && watch.look().is_none());
        for name in names {
            let whole = fs::read(folder.path(name)).unwrap();
            for tenths in [0, 3, 6, 8, 10] {
                folder.write(name, &whole[..whole.len() * tenths / 10]);
                assert!(watch.look().is_none());
                let read = watch.look().unwrap();
                assert_eq!(
                    read.ok().map(|read| read.landscape() == file.landscape()),
                    (tenths == 10).then_some(true),
                    "{tenths} tenths of {name}"
                );
                assert!(watch.look().is_none());
            }
        }
    }
}

#[test]
fn terrains_keep_their_ids_and_a_ground_map_that_is_away_is_waited_for() {
    let folder = Folder::new();
    let mut land = wooded();
    land.description_mut().terrains.reverse();
    let mut watch = Watch::since(&folder.save_as("a.xml", &land));
    let mut after_moving = |from: &str, to: &str| {
        fs::rename(folder.path(from), folder.path(to)).unwrap();
        watch.look().or_else(|| watch.look()).unwrap()
    };
    assert!(after_moving("a_ground.png", "away").is_err());
    assert!(*after_moving("away", "a_ground.png").unwrap().landscape() == land);
}

#[test]
fn the_picture_that_a_landscape_was_made_from_is_never_overwritten() {
    let folder = Folder::new();
    let [first, second] = [9, 20].map(|border| {
        crate::testing::landscape("", &["", ""], (64, 64), |x, _| u8::from(x > border))
    });
    let (xml, map) = (folder.path("a.xml"), folder.path("a_map.png"));
    LandscapeFile::save_as(&xml, &first).unwrap();
    let picture = fs::read(&map).unwrap();
    LandscapeFile::save_as_sparing(&xml, &second, Some(&map)).unwrap();
    assert_eq!(fs::read(&map).unwrap(), picture);
}
