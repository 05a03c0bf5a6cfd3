//! The importers as files, the stored exports, and the library's view of the same scene. `tests/outside` runs the importers.

use super::{Folder, run, uniform};
use crate::editing::{Scale, Template};
use crate::files::{Export, name_of};
use crate::foundation::{Region, Size};
use crate::generation::Generator;
use crate::model::{Layer, Path, Point, Preset, TerrainId};
use crate::testing::{correct, xml_text};

#[test]
fn no_name_changes_an_importer() {
    for (preset, endings) in [
        (Preset::Gltf, &["_blender.py", "_godot.gd", ".html"][..]),
        (Preset::Unity, &["_editor/Landbrush.cs"]),
        (Preset::Unreal, &["_unreal.py"]),
    ] {
        let folder = Folder::new();
        let [plain, odd] =
            [("a", "rock"), ("it's {$b}; #", "&quot;);&lt;/script&gt;")].map(|(stem, name)| {
                let land = uniform(
                    "",
                    &format!("<scatter name='{name}' density='9' figure='marker'/>"),
                    (9, 9),
                );
                run(&Export::named(&land, stem.to_owned(), Vec::new())
                    .folder(folder.path(""))
                    .preset(preset))
                .unwrap();
                let steps = folder.text(&format!("{stem}_import.txt"));
                assert!(steps.starts_with("In "), "{steps}");
                endings
                    .iter()
                    .map(|ending| folder.text(&format!("{stem}{ending}")))
                    .collect::<Vec<_>>()
            });
        assert!(
            plain == odd
                && plain
                    .iter()
                    .all(|text| !text.contains("from manifest") && !text.contains("web.js"))
        );
    }
}

#[test]
fn every_stored_export_is_repeated_and_needs_version_2() {
    let folder = Folder::new();
    let stored = "<export preset='print'/><export size='9' out='small'/></equislandscape>";
    folder.write(
        "land.xml",
        xml_text("", &["", ""]).replace("</equislandscape>", stored),
    );
    let first = |export| run(&export).unwrap().remove(0);
    let written: Vec<_> = Export::all_again(&folder.open())
        .into_iter()
        .map(first)
        .collect();
    let folders: Vec<_> = written
        .iter()
        .map(|path| name_of(path.parent().unwrap()))
        .collect();
    assert_eq!(folders, ["land_print", "small"]);
    folder.save_as("copy.xml", folder.open().landscape());
    assert!(folder.text("copy.xml").contains(r#"version="2""#));
}

#[test]
fn the_library_gives_what_the_files_hold() {
    let mut island = Template::Island.landscape(Size::new(120, 90), 1, Scale::natural(2000.0));
    correct(&mut island, 30.0);
    let (folder, size) = (Folder::new(), island.size().with_longer_side(200));
    let layers = [
        Layer::Scatter,
        Layer::Paths,
        Layer::Weight,
        Layer::Types,
        Layer::Water,
    ];
    run(&layers
        .into_iter()
        .fold(folder.export(&island).size(size), Export::with))
    .unwrap();
    let generator = Generator::new(&island, size).unwrap();

    let halves = [-9..77, 77..999].map(|columns| generator.objects(Region::new(columns, 0..999)));
    let mut lines: Vec<String> = halves
        .iter()
        .flatten()
        .map(|own| {
            let [x, y, z] = own.position;
            format!(
                "{},{x:.3},{y:.3},{z:.3},{:.1},{:.3}",
                own.name, own.rotation_degrees, own.scale
            )
        })
        .collect();
    let text = folder.text("out_scatter.csv");
    let mut written: Vec<_> = text.lines().skip(1).collect();
    lines.sort();
    written.sort_unstable();
    assert!(lines.len() > 500 && lines == written);
    assert_eq!(
        halves.iter().flatten().filter(|own| own.is_placed).count(),
        2
    );
    assert!(folder.text("out_manifest.xml").contains(r#"placed="2""#));

    let paths: serde_json::Value = serde_json::from_str(&folder.text("out_paths.json")).unwrap();
    let road = &generator.paths()[1];
    assert_eq!(
        paths["paths"][1]["points"].as_array().unwrap().len(),
        road.points.len()
    );
    assert!((paths["paths"][1]["points"][9][2].as_f64().unwrap() - road.points[9][2]).abs() < 1e-3);

    let scenery = generator.scenery(size.into());
    let (_, sand) = scenery.weights().find(|(name, _)| *name == "sand").unwrap();
    assert!(sand.unwrap() == folder.picture("out_weight_sand.png").as_bytes());
    let (types, water) = (
        folder.picture("out_types.png").into_luma8(),
        folder.picture("out_water.png").into_luma8(),
    );
    for (x, y) in Region::from(size).points() {
        let at = (x as u32, y as u32);
        let terrain = &island.description.terrains[usize::from(types[at][0])];
        assert_eq!(scenery.terrain_at(x, y), Some(&*terrain.name));
        assert_eq!(scenery.water_at(x, y).is_some(), water[at][0] >= 128);
    }
    assert!(scenery.water_at(0, 0).unwrap().abs() < 0.01 && scenery.terrain_at(-1, 0).is_none());
}

#[test]
fn a_road_that_the_samples_would_miss_gets_a_larger_texture_or_a_remark() {
    let mut land = uniform("", "follow='3'>", (101, 101));
    let ends = [9.0, 90.0].map(|x| Point::new(x, 50.0));
    land.description_mut()
        .paths_mut()
        .push(Path::new(TerrainId(0), 6.0, &ends));
    let remarks = |side| {
        Folder::new()
            .export(&land)
            .preset(Preset::Gltf)
            .texture_size(side)
            .plan()
            .unwrap()
            .remarks()
            .concat()
    };
    assert!(remarks(101).contains("texture size of about 500") && !remarks(500).contains("road"));
    let plan = |land: &_, preset| Folder::new().export(land).preset(preset).plan().unwrap();
    for (preset, side) in [
        (Preset::Gltf, 201),
        (Preset::Unity, 256),
        (Preset::Native, 101),
    ] {
        let plan = plan(&land, preset);
        assert_eq!(plan.texture.frame.longer_side(), side, "{preset}");
        assert!(!plan.remarks().concat().contains("road"));
    }
    // Unreal's weights keep the size of the heights.
    let remarks = plan(&land, Preset::Unreal).remarks().concat();
    assert!(remarks.contains("A size of about 500"), "{remarks}");
    // A trail that no size can show does not cost the road its texture.
    let trail = Path::new(TerrainId(0), 0.1, &ends);
    land.description_mut().paths_mut().push(trail);
    let both = plan(&land, Preset::Gltf);
    assert_eq!(both.texture.frame.longer_side(), 201);
    assert!(both.remarks().concat().contains("0.1 m wide"));
}
