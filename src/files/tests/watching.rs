use std::fs;

use image::RgbImage;

use super::Folder;
use crate::files::{LandscapeFile, Watch};
use crate::testing::covered;

#[test]
fn a_change_is_read_once_it_holds_still_and_no_half_of_a_file_ever_is() {
    let folder = Folder::new();
    let land = covered(
        "",
        &["", "", "cover='true'>"],
        (64, 64),
        |x, _| u8::from(x > 9),
        |_, y| 2 * u8::from(y > 9),
    );
    let file = LandscapeFile::save_as(&folder.path("a.xml"), &land).unwrap();
    RgbImage::from_fn(64, 64, |x, y| [(x * y) as u8; 3].into())
        .save(folder.path("map.jpg"))
        .unwrap();
    folder.write_xml("b.xml", "map.jpg");
    for (file, names) in [
        (file, &["a.xml", "a_map.png", "a_ground.png"][..]),
        (
            LandscapeFile::open(folder.path("b.xml")).unwrap(),
            &["map.jpg"],
        ),
    ] {
        let mut watch = Watch::since(&file);
        assert!(watch.look().is_none() && watch.look().is_none());
        for name in names {
            let whole = fs::read(folder.path(name)).unwrap();
            for tenths in [0, 3, 6, 8, 10] {
                fs::write(folder.path(name), &whole[..whole.len() * tenths / 10]).unwrap();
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
