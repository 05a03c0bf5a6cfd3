//! The files of paint programs.

use std::fs;

use image::RgbImage;

use super::Folder;
use super::elevation::zipped;
use crate::files::{FileKind, Sketch};
use crate::model::{TerrainId, TerrainMap};

/// With a saved selection after its colours, which is no transparency.
fn psd(picture: &RgbImage, is_packed: bool) -> Vec<u8> {
    let mut bytes = [
        &b"8BPS\0\x01\0\0\0\0\0\0\0\x04"[..],
        &picture.height().to_be_bytes(),
        &picture.width().to_be_bytes(),
        b"\0\x08\0\x03",
        &[0; 13],
        &[is_packed.into()],
    ]
    .concat();
    bytes.extend(vec![
        0;
        usize::from(is_packed) * 8 * picture.height() as usize
    ]);
    for channel in 0..4 {
        let plane: Vec<u8> = picture
            .pixels()
            .map(|pixel| pixel.0.get(channel).copied().unwrap_or(0))
            .collect();
        // Each row of the stripes is two runs.
        bytes.extend(if is_packed {
            plane.chunks(16).flat_map(|run| [241, run[0]]).collect()
        } else {
            plane
        });
    }
    bytes
}

/// A file of each format with [`Folder::stripes`] in it.
pub fn samples() -> [(&'static str, Vec<u8>); 5] {
    let png = fs::read(Folder::new().path("map.png")).unwrap();
    let svg = r##"<?xml version="1.0"?><!-- Two stripes --><svg xmlns="http://www.w3.org/2000/svg" width="32" height="16"><rect width="32" height="16"/><path d="M16.2 0H32V16H16.2z" fill="#fff"/></svg>"##;
    [
        (
            "a.kra",
            zipped(&[
                ("mimetype", b"application/x-krita"),
                ("mergedimage.png", &png),
            ]),
        ),
        (
            "a.ora",
            zipped(&[("stack.xml", b"<image/>"), ("mergedimage.png", &png)]),
        ),
        ("a.psd", psd(&Folder::stripes(), true)),
        ("plain.psd", psd(&Folder::stripes(), false)),
        ("a.svg", svg.into()),
    ]
}

#[test]
fn each_can_be_a_terrain_map_and_is_never_overwritten() {
    for (name, bytes) in samples() {
        let folder = Folder::new();
        let expected = folder.open().landscape().map.clone();
        folder.write(name, &bytes);
        folder.write("nameless", &bytes);
        assert_eq!(
            FileKind::of(&folder.path("nameless")),
            FileKind::Picture,
            "{name}"
        );
        folder.write_xml("land.xml", name);
        let file = folder.open();
        assert!(
            file.warnings().is_empty() && file.landscape().map == expected,
            "{name}"
        );

        let painted = file
            .landscape()
            .with_layers(|map| TerrainMap::filled(map.size(), TerrainId(2)));
        let saved = file.save(&painted).unwrap();
        assert!(
            saved.warnings()[0]
                .to_string()
                .contains("is left as it was"),
            "{name}"
        );
        assert!(
            fs::read(folder.path(name)).unwrap() == bytes
                && folder.open().landscape().map == painted.map,
            "{name}"
        );
    }
}

#[test]
fn a_painting_that_cannot_be_read_says_what_to_do() {
    let folder = Folder::new();
    let mut cmyk = psd(&Folder::stripes(), true);
    cmyk[25] = 4;
    for (name, bytes, advice) in [
        (
            "a.krz",
            zipped(&[("maindoc.xml", b"<DOC/>")]),
            "save it as a .kra",
        ),
        ("a.psd", cmyk, "change its mode"),
        (
            "a.xcf",
            b"gimp xcf v011".into(),
            "a GIMP file is not read; export a PNG",
        ),
        (
            "a.svg",
            br#"<svg xmlns="http://www.w3.org/2000/svg" width="90000" height="9"/>"#.into(),
            "16385",
        ),
    ] {
        folder.write(name, bytes);
        let refusal = Sketch::read(&folder.path(name)).err().unwrap().to_string();
        assert!(refusal.contains(advice), "{refusal}");
    }
}
