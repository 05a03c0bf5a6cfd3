//! Sculpting, paths and objects in saved files, exports and a reshaped map.

use std::fs;
use std::ops::ControlFlow;

use super::scenes::island;
use super::{Built, assert_within_1_cm};
use crate::editing::reshape::{Turn, reframed, resized, turned};
use crate::editing::{Tool, places};
use crate::files::{Export, LandscapeFile, name_of};
use crate::foundation::{Region, Size};
use crate::model::{Layer, Point};

#[test]
fn everything_is_saved_as_version_2_and_nothing_is_left_once_it_is_gone() {
    let (folder, mut author) = (tempfile::tempdir().unwrap(), island());
    let path = folder.path().join("isle.xml");
    author.drags(Tool::Clear, 30, &[(300.0, 300.0)]);
    author.describes(|description| {
        places::set_lake_level(description, Point::new(3.0, 4.5), Some(7.25));
    });
    author.tunes_last_path(|path| {
        (
            path.name,
            path.points[1].bank_degrees,
            path.points[1].width_m,
        ) = ("<\"a\" & b>".into(), -4.0, Some(9.5));
    });
    let file = LandscapeFile::save_as(&path, author.landscape()).unwrap();
    let opened = LandscapeFile::open(&path).unwrap();
    assert!(opened.landscape().sculpt == author.landscape().sculpt && opened.warnings().is_empty());
    assert!(Built::new(opened.landscape(), 513).land.heights == author.builds(513).land.heights);
    assert_eq!(opened.landscape().description.paths[1].name, "<\"a\" & b>");
    let text = fs::read_to_string(&path).unwrap();
    assert!(
        text.contains(r#"version="2""#)
            && text.contains(
                r#"<sculpt metres="isle_sculpt.png" hold="isle_hold.png" clear="isle_clear.png""#
            )
    );

    image::RgbImage::new(4, 4)
        .save(folder.path().join("small.png"))
        .unwrap();
    for (old, new, cause) in [
        ("isle_sculpt.png", "small.png", "4 x 4"),
        ("isle_hold.png", "lost.png", "lost.png"),
        (
            r#"terrain="Road""#,
            r#"terrain="Rood""#,
            "no terrain has that name",
        ),
    ] {
        fs::write(folder.path().join("bad.xml"), text.replace(old, new)).unwrap();
        let message = LandscapeFile::open(folder.path().join("bad.xml"))
            .unwrap_err()
            .to_string();
        assert!(message.contains(cause), "{message}");
    }

    file.save(&crate::testing::classic(Size::new(64, 64), 0))
        .unwrap();
    let text = fs::read_to_string(&path).unwrap();
    assert!(!text.contains(r#"version="2""#) && !text.contains("<sculpt"));
}

#[test]
fn an_export_has_the_paths_the_bridge_and_the_lighthouse() {
    let (folder, author) = (tempfile::tempdir().unwrap(), island());
    let export = Export::named(author.landscape(), "isle".into(), Vec::new()).folder(folder.path());
    let written = export
        .with(Layer::Paths)
        .with(Layer::Scatter)
        .run(|_| ControlFlow::Continue(()))
        .unwrap();
    assert!(
        written
            .iter()
            .any(|path| name_of(path) == "isle_bridges.glb")
    );
    let text_of = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(text_of("isle_scatter.csv").matches("lighthouse").count(), 1);
    let json: serde_json::Value = serde_json::from_str(&text_of("isle_paths.json")).unwrap();
    let road = &json["paths"][1];
    let points: Vec<[f64; 4]> = serde_json::from_value(road["points"].clone()).unwrap();
    let mut crossings = road["crossings"].as_array().unwrap().iter();
    assert!(road["terrain"] == "Road" && crossings.any(|own| own["kind"] == "bridge"));
    assert_eq!(json["paths"][2]["kind"], "stream");
    assert_eq!(points.last(), Some(&[1560.0, 25.0, 1000.0, 6.0]));
    assert!(
        points
            .windows(2)
            .all(|pair| (pair[1][0] - pair[0][0]).hypot(pair[1][2] - pair[0][2]) <= 2.0)
    );
}

#[test]
fn the_site_the_road_and_the_lighthouse_move_with_the_map() {
    let author = island();
    let landscape = author.landscape();
    for (reshaped, site, lighthouse) in [
        (
            turned(landscape, Turn::FlipWestEast),
            (122, 250),
            (452, 250),
        ),
        (turned(landscape, Turn::Clockwise), (262, 390), (262, 60)),
        (
            resized(landscape, Size::new(257, 257)),
            (195, 125),
            (30, 125),
        ),
        (
            reframed(landscape, Region::new(50..450, -20..400), None),
            (340, 270),
            (10, 270),
        ),
    ] {
        let description = &reshaped.description;
        assert_eq!(description.paths[1].points.last().unwrap().at.pixel(), site);
        assert_eq!(description.objects[0].at.pixel(), lighthouse);
        assert_within_1_cm(
            Built::new(&reshaped, reshaped.size().longer_side())
                .height_m((f64::from(site.0 + 5), f64::from(site.1 + 5))),
            25.0,
        );
    }
}
