use std::fs;
use std::ops::ControlFlow;

use super::{Folder, run, uniform};
use crate::files::{Error, Export};
use crate::foundation::{HeightEncoding, Size};
use crate::testing::build;

#[test]
fn heights_come_back_within_half_a_step() {
    // Over a band high, not square, and from -100 m to 900 m.
    let landscape = crate::testing::classic(Size::new(210, 301), 1);
    let (land, folder) = (build(&landscape), Folder::new());
    let export = folder.export(&landscape);
    let from_16_bits = |value: u16| -100.0 + f64::from(value) / 65_535.0 * 1000.0;
    for (encoding, name, step_m) in [
        (HeightEncoding::Rgb24, "out_height.png", 1.0 / 255.0),
        (HeightEncoding::Gray16, "out_height.png", 1000.0 / 65_535.0),
        (HeightEncoding::Raw16, "out_height.r16", 1000.0 / 65_535.0),
        (HeightEncoding::Float, "out_height.exr", 1.0 / 16_384.0),
    ] {
        run(&export.clone().heights(encoding)).unwrap();
        for chunk in [b"gAMA", b"sRGB", b"iCCP", b"cHRM"] {
            assert!(
                !folder.contents()[name][..200]
                    .windows(4)
                    .any(|found| found == chunk)
            );
        }
        let path = folder.path(name);
        let metres: Vec<f64> = match encoding {
            HeightEncoding::Rgb24 => (image::open(path).unwrap().as_rgb8().unwrap().pixels())
                .map(|pixel| pixel.0.map(f64::from))
                .map(|[r, g, b]| -100.0 + 256.0 * r + g + b / 255.0)
                .collect(),
            HeightEncoding::Gray16 => (image::open(path).unwrap().as_luma16().unwrap().iter())
                .map(|value| from_16_bits(*value))
                .collect(),
            HeightEncoding::Raw16 => fs::read(path)
                .unwrap()
                .chunks(2)
                .map(|b| from_16_bits(u16::from_le_bytes([b[0], b[1]])))
                .collect(),
            _ => {
                let image = exr::prelude::read_first_flat_layer_from_file(path).unwrap();
                let channels = image.layer_data.channel_data.list;
                assert!(
                    channels[2].name == *"R" && channels[0].sample_data == channels[2].sample_data
                );
                channels[2]
                    .sample_data
                    .values_as_f32()
                    .map(f64::from)
                    .collect()
            }
        };
        assert_eq!(metres.len(), land.heights().len());
        for (read, height) in metres.iter().zip(land.heights()) {
            assert!(
                (read - landscape.metres(*height)).abs() <= step_m / 2.0 + 1e-9,
                "{encoding}"
            );
        }
    }
    let texture = folder.picture("out_texture.png");
    assert_eq!(texture.as_bytes(), land.colours().as_flattened());
}

#[test]
fn the_manifest_tells_a_loader_all_that_it_needs() {
    let folder = Folder::new();
    let landscape = uniform("cellsize='2' minheight='-5' maxheight='60'", "", (9, 5));
    let export = Export::named(&landscape, "a&b".to_owned(), Vec::new()).folder(folder.path(""));
    run(&export
        .size(Size::new(33, 17))
        .heights(HeightEncoding::Raw16))
    .unwrap();
    assert_eq!(
        fs::read_to_string(folder.path("a&b_manifest.xml")).unwrap(),
        r#"<?xml version="1.0" encoding="UTF-8"?>
<landbrushmanifest version="1" worldwidth="16" worlddepth="8" firstrow="north">
    <file layer="height" name="a&amp;b_height.r16" width="33" height="17" metrespersample="0.5" encoding="raw16" min="-5" max="60"/>
    <file layer="texture" name="a&amp;b_texture.png" width="33" height="17" metrespersample="0.5" encoding="srgb"/>
</landbrushmanifest>
"#
    );
}

#[test]
fn a_cancelled_or_failed_export_leaves_the_earlier_files() {
    let folder = Folder::new();
    let export = Export::new(&folder.open());
    run(&export).unwrap();
    let before = folder.contents();

    let larger = export.size(Size::new(32, 16).with_longer_side(2000));
    assert!(matches!(
        larger.run(|_| ControlFlow::Break(())),
        Err(Error::Cancelled)
    ));
    let too_high = uniform("maxheight='90000'", "<height bottom='1'/>", (9, 2000));
    let error =
        run(&Export::named(&too_high, "land".to_owned(), Vec::new()).folder(folder.path("")))
            .unwrap_err();
    assert!(
        error
            .to_string()
            .contains("90000.00 m, and rgb24 holds only 0.00 to 65536.00 m"),
        "{error}"
    );
    assert_eq!(folder.contents(), before);
}

#[test]
fn no_export_overwrites_its_own_or_another_landscapes_source() {
    for owner in ["land.xml", "neighbour.xml"] {
        let folder = Folder::new();
        fs::copy(folder.path("map.png"), folder.path("land_texture.png")).unwrap();
        folder.write_xml(owner, "land_texture.png");
        let before = folder.contents();
        assert!(matches!(
            run(&Export::new(&folder.open())),
            Err(Error::OverwritesSource { .. })
        ));
        assert_eq!(folder.contents(), before);
    }
}

#[test]
fn an_export_clears_away_only_what_a_killed_one_left() {
    let folder = Folder::new();
    fs::create_dir(folder.path(".landbrush-d4e5f6.partial")).unwrap();
    for name in [
        ".landbrush-a1b2c3.partial",
        ".landbrush-notes",
        ".landbrush-d4e5f6.partial/lock",
    ] {
        let file = fs::File::create(folder.path(name)).unwrap();
        file.set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    run(&Export::new(&folder.open())).unwrap();
    assert_eq!(folder.names()[..2], [".landbrush-notes", "land.xml"]);
}

#[test]
fn a_render_has_no_seams_between_its_bands() {
    use crate::generation::Generator;
    use crate::preview::{Light, Look, Viewer};
    let (folder, size) = (Folder::new(), Size::new(1100, 600));
    let file = folder.save_as("wide.xml", &crate::testing::classic(size, 0));
    let look = Look {
        light: Light {
            elevation_degrees: 10.0,
            ..Light::default()
        },
        contours_m: Some(50.0),
        ..Look::default()
    };
    let (target, go_on) = (folder.path("lit.png"), |_| ControlFlow::Continue(()));
    crate::files::render(
        &crate::generation::Solution::new(file.landscape()),
        &[],
        &target,
        size,
        look,
        go_on,
    )
    .unwrap();

    let land = build(file.landscape());
    let viewer = Viewer::new(&Generator::new(file.landscape(), size).unwrap());
    let surface = land.surface().reframed(land.region().expanded(128));
    let whole = viewer.picture(look, &land, &surface, land.region(), 128);
    assert!(folder.picture("lit.png").as_bytes() == whole.cells().as_flattened());
}

#[test]
fn stopping_at_any_moment_of_a_tiled_export_leaves_the_earlier_files() {
    use crate::editing::{Scale, Template};
    let folder = Folder::new();
    let export = |seed| {
        folder
            .export(&Template::Island.landscape(Size::new(40, 40), seed, Scale::natural(1000.0)))
            .preset(crate::Preset::Gltf)
            .texture_size(64)
            .tiles(2, 1)
    };
    let mut shares = Vec::new();
    export(0)
        .run(|share| {
            shares.push(share);
            ControlFlow::Continue(())
        })
        .unwrap();
    assert!(
        shares.len() > 10 && shares.is_sorted() && shares[shares.len() - 1] > 0.999,
        "{shares:?}"
    );
    let before = folder.contents();
    for stop in 0..10 {
        let mut calls = 0..;
        // The request to stop is made only once, so the export must remember it.
        let outcome = export(1).run(|_| {
            if calls.next() == Some(stop) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        assert!(
            matches!(outcome, Err(Error::Cancelled)) && folder.contents() == before,
            "at call {stop}"
        );
    }
}

#[test]
fn a_file_that_cannot_be_replaced_at_the_last_moment_brings_the_others_back() {
    let folder = Folder::new();
    let export = Export::new(&folder.open());
    run(&export).unwrap();
    fs::remove_file(folder.path("land_manifest.xml")).unwrap();
    let mut before = folder.contents();
    let larger = export
        .size(Size::new(32, 16).with_longer_side(99))
        .with(crate::Layer::Slope);
    let outcome = larger.run(|_| {
        fs::create_dir_all(folder.path("land_manifest.xml")).unwrap();
        ControlFlow::Continue(())
    });
    before.insert("land_manifest.xml".to_owned(), Vec::new());
    assert!(
        outcome.unwrap_err().to_string().contains("cannot replace") && folder.contents() == before
    );
}
