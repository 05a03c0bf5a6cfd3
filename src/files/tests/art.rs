//! The user's own pictures and models, and the `materials` and `models` layers.

use std::fs;
use std::ops::ControlFlow;

use image::{Rgb, RgbImage};

use super::{Folder, run, uniform};
use crate::art::Form;
use crate::files::codecs::mesh::{glb, model};
use crate::files::{Error, Export, LandscapeFile, Watch, art_faults, save_picture};
use crate::foundation::{Grid, Size};
use crate::model::{Layer, MaterialMap, PlacedObject, Point};
use crate::testing::xml_text;

pub fn glb_of(form: Form) -> Vec<u8> {
    let mut bytes = Vec::new();
    glb::write_prop(&mut bytes, &form.fine(), "own").unwrap();
    bytes
}

/// A GLB with this JSON, and the three corners of a triangle as its only data.
pub fn triangle_glb(json: &str) -> Vec<u8> {
    let corners = [0.0_f32, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 2.0, 0.0];
    let glb = gltf::Glb {
        header: gltf::binary::Header {
            magic: *b"glTF",
            version: 2,
            length: 0,
        },
        json: json.as_bytes().into(),
        bin: Some(bytemuck::cast_slice(&corners).into()),
    };
    glb.to_vec().unwrap()
}

pub const TRIANGLE: &str = r#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
"nodes": [{"scale": [3, 3, 3], "children": [1]}, {"mesh": 0, "translation": [0, 1, 0]}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 2, 0]}],
"bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36}]}"#;

/// `land.xml` with a picture for its rock and a model for its trees, both in `art`.
fn with_art() -> Folder {
    let folder = Folder::new();
    fs::create_dir(folder.path("art")).unwrap();
    RgbImage::from_pixel(8, 4, Rgb([200, 10, 10]))
        .save(folder.path("art/red.png"))
        .unwrap();
    folder.write("art/tree.glb", glb_of(Form::Marker));
    let scatters = r"material='rock'><scatter name='tree' density='9' model='art\tree.glb'/>";
    let material = "<material name='rock' albedo='art/red.png' size='2.5'/></equislandscape>";
    let text = xml_text("", &[scatters, "material='rock'>"]);
    folder.write("land.xml", text.replace("</equislandscape>", material));
    folder
}

/// Exports both layers, and returns the warnings.
fn export(folder: &Folder) -> Vec<String> {
    let export = Export::new(&folder.open())
        .with(Layer::Materials)
        .with(Layer::Models);
    let report = export
        .run_and_report(|_| ControlFlow::Continue(()))
        .unwrap();
    report.warnings.iter().map(ToString::to_string).collect()
}

#[test]
fn links_lead_to_the_same_files_from_wherever_it_is_saved() {
    let folder = with_art();
    let file = folder.open();
    assert_eq!(file.warnings(), []);
    fs::create_dir(folder.path("levels")).unwrap();
    let copy = folder.save_as("levels/copy.xml", file.landscape());
    let text = folder.text("levels/copy.xml");
    for words in [
        r#"version="2""#,
        r#"albedo="../art/red.png" size="2.5""#,
        r#"model="../art/tree.glb""#,
    ] {
        assert!(text.contains(words), "{text}");
    }
    let description = &folder
        .load("levels/copy.xml")
        .landscape()
        .description
        .clone();
    assert_eq!(
        description.art_files(),
        copy.landscape().description.art_files()
    );
    let albedo = description.material_art("rock").pictures[MaterialMap::Albedo].clone();
    assert_eq!(albedo, dunce::canonicalize(folder.path("art/red.png")).ok());
}

#[test]
fn the_user_s_files_are_exported_as_they_are() {
    let folder = with_art();
    assert_eq!(export(&folder), [""; 0]);
    assert_eq!(
        folder.picture("land_material_rock_albedo.png"),
        folder.picture("art/red.png")
    );
    assert_eq!(
        folder.contents()["land_model_tree.glb"],
        glb_of(Form::Marker)
    );
    assert!(!folder.path("land_model2_tree.glb").exists());
    let manifest = folder.text("land_manifest.xml");
    assert!(
        manifest.contains(r#"size="2.5""#)
            && manifest.contains(r#"tinted="false""#)
            && manifest.contains(r#"object="tree""#),
        "{manifest}"
    );
}

#[test]
fn a_file_that_cannot_be_used_is_named_and_the_built_in_one_stands_in() {
    let mut too_wide = std::io::Cursor::new(Vec::new());
    RgbImage::new(8193, 1)
        .write_to(&mut too_wide, image::ImageFormat::Png)
        .unwrap();
    let draco = TRIANGLE.replacen(
        '{',
        r#"{"extensionsRequired": ["KHR_draco_mesh_compression"],"#,
        1,
    );
    for (picture, model, causes) in [
        (None, None, ["it is missing"; 2]),
        (
            Some(too_wide.get_ref()[..60].to_vec()),
            Some(glb_of(Form::Oak)[..999].to_vec()),
            ["red.png", "cut short"],
        ),
        (
            Some(too_wide.into_inner()),
            Some(triangle_glb(&draco)),
            ["8192", "no compression"],
        ),
    ] {
        let folder = with_art();
        for (name, bytes) in [("art/red.png", picture), ("art/tree.glb", model)] {
            fs::remove_file(folder.path(name)).unwrap();
            bytes.inspect(|bytes| folder.write(name, bytes));
        }
        let warnings = export(&folder);
        assert_eq!(warnings.len(), 2);
        for (warning, cause) in warnings.iter().zip(causes) {
            assert!(
                warning.replace(',', "").contains(cause)
                    && warning.ends_with("the built-in one stands in"),
                "{warning}"
            );
        }
        assert_eq!(art_faults(&folder.open().landscape().description).len(), 2);
        assert!(
            !folder
                .text("land_manifest.xml")
                .contains(r#"tinted="false""#)
        );
        assert_eq!(
            folder.picture("land_material_rock_albedo.png").width(),
            1024
        );
        let (tree, _) = model::read(&folder.path("land_model_tree.glb")).unwrap();
        assert!(tree.parts[0].triangles == Form::Oak.fine().parts[0].triangles);
    }
}

#[test]
fn a_model_s_nodes_are_applied_and_its_limits_are_named() {
    let folder = Folder::new();
    let read = |json: &str| {
        folder.write("a.glb", triangle_glb(json));
        model::read(&folder.path("a.glb")).map_err(|error| error.to_string())
    };
    let (prop, _) = read(TRIANGLE).unwrap();
    let corners: Vec<_> = prop.parts[0]
        .vertices
        .iter()
        .map(|vertex| vertex.position)
        .collect();
    assert_eq!(corners, [[0.0, 3.0, 0.0], [3.0, 3.0, 0.0], [0.0, 9.0, 0.0]]);
    for (from, to, cause) in [
        (r#""mesh": 0,"#, r#""children": [0],"#, "loop"),
        (r#""mesh": 0,"#, "", "no triangles"),
        (r#""count": 3"#, r#""count": 4"#, "does not fit"),
        ("[3, 3, 3]", "[1e4, 1e4, 1e4]", "in metres"),
        (
            r#"[{"byteLength""#,
            r#"[{"uri": "a.bin", "byteLength""#,
            "other files",
        ),
    ] {
        let error = read(&TRIANGLE.replace(from, to)).err().unwrap();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn each_name_gets_its_forms_once_however_many_tiles_there_are() {
    let scatters = "<scatter name='conifer' density='1'/><scatter name='Old oak' density='1'/><scatter name='old/oak' density='1'/>";
    let folder = Folder::new();
    run(&folder
        .export(&uniform("", scatters, (9, 9)))
        .with(Layer::Models)
        .tiles(2, 2))
    .unwrap();
    let mut names = folder.names();
    names.retain(|name| name.contains("_model"));
    assert_eq!(
        names,
        [
            "out_model2_conifer.glb",
            "out_model3_conifer.glb",
            "out_model_Old_oak.glb",
            "out_model_conifer.glb",
            "out_model_old_oak_2.glb"
        ]
    );
}

#[test]
fn a_material_that_nothing_has_draws_a_warning_and_a_second_one_is_refused() {
    let folder = Folder::new();
    let open = |materials: &str| {
        let end = format!("{materials}</equislandscape>");
        folder.write(
            "land.xml",
            xml_text("", &["", ""]).replace("</equislandscape>", &end),
        );
        LandscapeFile::open(folder.path("land.xml"))
    };
    let unused = open("<material name='granite' size='2'/>").unwrap();
    assert!(
        unused.warnings()[0]
            .to_string()
            .contains("there are t0, t1")
    );
    let error = open(&"<material name='t0' size='2'/>".repeat(2))
        .err()
        .unwrap();
    assert!(error.to_string().contains("a second <material>"), "{error}");
}

#[test]
fn no_output_replaces_a_linked_file_and_a_watch_outlives_one() {
    let folder = with_art();
    let (file, mut watch) = (folder.open(), Watch::new(&folder.path("land.xml")));
    let black = Grid::filled(Size::new(1, 1).into(), [0; 3]);
    let error = save_picture(&black, &file.sources(), &folder.path("art/red.png"));
    assert!(matches!(error, Err(Error::OverwritesSource { .. })));
    fs::remove_file(folder.path("art/red.png")).unwrap();
    let reopened = (0..3).find_map(|_| watch.look()).unwrap().unwrap();
    assert!(reopened.warnings()[0].to_string().contains("it is missing"));
}

#[test]
fn adopted_terrains_bring_their_pictures_and_take_no_other_s_model() {
    let source = with_art().open().landscape().description.clone();
    let mut here = uniform("", "<scatter name='tree' density='1'/>", (2, 2));
    let here = here.description_mut();
    crate::editing::terrains::adopt_with_art(
        here,
        source.terrains.clone(),
        source.materials.clone(),
    );
    assert_eq!(here.materials, source.materials);
    assert!(here.model_of("tree").is_none() && here.model_of("t0 tree").is_some());
}

#[test]
fn a_great_many_names_share_their_models() {
    let (folder, mut land) = (Folder::new(), uniform("", "", (9, 9)));
    let spawn = |number| PlacedObject::new(format!("spawn{number}"), Point::new(4.0, 4.0));
    land.description_mut()
        .objects_mut()
        .extend((0..1001).map(spawn));
    let written = run(&folder.export(&land).with(Layer::Models)).unwrap();
    assert_eq!(written.len(), 4);
    assert_eq!(
        folder
            .text("out_manifest.xml")
            .matches("out_model_spawn0.glb")
            .count(),
        1001
    );
}
