//! `tests/outside/check.py` has other programs read these formats too.

use std::ops::ControlFlow;

use super::Folder;
use crate::files::{Error, MeshExport, MeshFormat};
use crate::foundation::mesh::{MeshDetail, MeshShape};
use crate::foundation::{Grid, Heightfield, Region, ScaleOffset};

/// 4 m by 2 m, with a red peak of 9 m in the north-west corner.
fn write(
    folder: &Folder,
    name: &str,
    print_width_mm: Option<f64>,
    verdict: ControlFlow<()>,
) -> Result<usize, Error> {
    let values = Grid::from_fn(Region::new(0..3, 0..2), |x, y| {
        if (x, y) == (0, 0) { 9.0 } else { 1.0 }
    });
    let texture = values.map(|metres| [if metres > 5.0 { 255 } else { 0 }, 0, 0]);
    let target = folder.path(name);
    let export = MeshExport {
        format: MeshFormat::named_by(&target).unwrap(),
        target,
        shape: MeshShape::Surface(MeshDetail::Full),
        print_width_mm,
        sources: Vec::new(),
    };
    let field = Heightfield {
        values,
        scale_offset: ScaleOffset::METRES,
        spacing_m: [2.0; 2],
    };
    Ok(export.write(&field, &texture, &mut || verdict)?.triangles)
}

fn floats(bytes: &[u8]) -> Vec<f32> {
    bytes
        .as_chunks()
        .0
        .iter()
        .map(|word| f32::from_le_bytes(*word))
        .collect()
}

#[test]
fn a_glb_has_the_peak_and_its_colour_at_the_least_x_and_z() {
    let folder = Folder::new();
    assert_eq!(
        write(&folder, "a \"b\".GLB", None, ControlFlow::Continue(())).unwrap(),
        4
    );
    let bytes = &folder.contents()["a \"b\".GLB"];
    let length = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
    assert_eq!(length(8), bytes.len());
    let document: serde_json::Value = serde_json::from_slice(&bytes[20..20 + length(12)]).unwrap();
    let view = |index: usize| {
        let [offset, count] = ["byteOffset", "byteLength"]
            .map(|key| document["bufferViews"][index][key].as_u64().unwrap() as usize);
        &bytes[28 + length(12) + offset..][..count]
    };
    assert_eq!(floats(view(0))[..6], [0.0, 9.0, 0.0, 2.0, 1.0, 0.0]);
    assert_eq!(floats(view(2))[..2], [0.5 / 3.0, 0.25]);
    assert_eq!(
        image::load_from_memory(view(4)).unwrap().as_bytes()[..6],
        [255, 0, 0, 0, 0, 0]
    );
    assert_eq!(document["nodes"][0]["name"], "a \"b\"");
}

#[test]
fn an_obj_counts_from_1_and_from_the_bottom_and_names_files_without_spaces() {
    let folder = Folder::new();
    write(&folder, "my hill.obj", None, ControlFlow::Continue(())).unwrap();
    let files = folder.contents();
    let [model, material] =
        ["my hill.obj", "my_hill.mtl"].map(|name| String::from_utf8_lossy(&files[name]));
    let first = |start: &str| model.lines().find(|line| line.starts_with(start)).unwrap();
    assert_eq!(
        ["mtllib", "v ", "vt ", "f "].map(first),
        [
            "mtllib my_hill.mtl",
            "v 0 9 0",
            "vt 0.16666667 0.75",
            "f 1/1/1 4/4/4 2/2/2"
        ]
    );
    assert!(
        material.ends_with("map_Kd my_hill_albedo.png\n")
            && files.contains_key("my_hill_albedo.png")
    );
}

#[test]
fn an_stl_stands_on_the_bed_with_north_at_the_far_side() {
    let folder = Folder::new();
    let count = write(&folder, "a.stl", Some(100.0), ControlFlow::Continue(())).unwrap();
    let bytes = &folder.contents()["a.stl"];
    assert!(bytes.len() == 84 + 50 * count && !bytes.starts_with(b"solid"));
    let mut corners: Vec<Vec<f32>> = bytes[84..]
        .chunks(50)
        .flat_map(|face| face[12..48].chunks(12).map(floats))
        .collect();
    corners.sort_by(|a, b| a[2].total_cmp(&b[2]));
    assert_eq!(corners[0][2..], [0.0]);
    assert_eq!(corners[corners.len() - 1], [0.0, 50.0, 203.0]);
}

#[test]
fn a_cancelled_mesh_leaves_no_file() {
    let folder = Folder::new();
    assert!(matches!(
        write(&folder, "a.obj", None, ControlFlow::Break(())),
        Err(Error::Cancelled)
    ));
    assert_eq!(folder.names(), ["land.xml", "map.png"]);
}
