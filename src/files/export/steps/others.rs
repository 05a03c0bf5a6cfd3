//! The steps for a game's own loader, for meshes and for printers.

use super::{Steps, number};
use crate::files::export::content::Content;
use crate::files::export::layers::{HEIGHTS, RELIEF, SPLAT, TEXTURE};
use crate::foundation::HeightEncoding;

pub fn native(steps: &mut Steps) {
    let plan = steps.plan;
    let span = plan.landscape.description.span;
    let formula = match plan.encoding {
        HeightEncoding::Rgb24 => "min + 256 R + G + B / 255",
        HeightEncoding::Terrarium => "256 R + G + B / 256 - 32768",
        HeightEncoding::Mapbox => "(65536 R + 256 G + B) / 10 - 10000",
        HeightEncoding::RgbSum => "min + (R + G + B) / 765 * (max - min)",
        HeightEncoding::Gray8 => "min + value / 255 * (max - min)",
        HeightEncoding::Gray16 | HeightEncoding::Raw16 => "min + value / 65535 * (max - min)",
        HeightEncoding::Float => "R",
    };
    let order = if plan.encoding == HeightEncoding::Raw16 {
        "It is little-endian, with no header."
    } else {
        "Apply no gamma or colour profile."
    };
    steps.step(&format!(
        "Read {} row by row, from the north-west. {order}",
        steps.name(HEIGHTS)
    ));
    steps.value("Encoding", plan.encoding);
    steps.value("Metres", formula);
    steps.value("min", number(span.min_m));
    steps.value("max", number(span.max_m));
    steps.step("Each sample is a vertex. With x east, y up and z south, it lies at the position, plus its column and its row times the spacing.");
    let [east_m, south_m] = plan.spacing_m(&plan.heights);
    let spacing = format!("X {}, Z {}", number(east_m), number(south_m));
    steps.value("Spacing", spacing);
    steps.positions("Position", |[[west_m, north_m], _]| [west_m, 0.0, north_m]);
    steps.step(&format!("{} is sRGB with no light in it, and its corner pixels lie on the corner vertices. {} lists every file.", steps.name(TEXTURE), plan.manifest_name()));
    if plan.has(SPLAT) {
        steps.step("The splat maps' channels sum to 255 at each sample:");
        steps.splat_channels();
    }
    steps.objects("They are in the same metres.");
}

pub fn gltf(steps: &mut Steps) {
    let (plan, name) = (steps.plan, steps.name(Content::Mesh));
    steps.step(&format!("Load {name}, and leave it where it lands. It is in metres, with x east, y up and z south of the north-west corner, and its texture is inside."));
    steps.vector("Position", [0.0; 3]);
    steps.value("Scale", 1);
    let bevy = format!("SceneRoot(assets.load(GltfAssetLabel::Scene(0).from_asset({name:?})))");
    steps.value("Bevy", bevy);
    let three = format!("scene.add((await new GLTFLoader().loadAsync({name:?})).scene)");
    steps.value("three.js", three);
    steps.value("Blender", "File > Import > glTF 2.0");
    let [east_m, south_m] = plan.extent_m();
    steps.step("Most cameras see 1 to 4 km at first, so move the far plane out (in Blender: View > Clip End). For a view from afar, move the near plane out too, or the shores flicker.");
    steps.far_plane("Far plane");
    let near_m = (east_m.max(south_m) / 2000.0).max(0.1);
    steps.value("Near plane", number(near_m));
    steps.water("Load it the same way.");
    steps.objects("They are the mesh's coordinates, and stand on it. Blender has Z up, so there an object's location is X = x, Y = -z, Z = y.");
}

pub fn print(steps: &mut Steps) {
    let plan = steps.plan;
    let scale = plan.print_mm_a_metre();
    steps.step(&format!("Open {} in your slicer, at 100%. It is a closed solid in millimetres, with Z up and north at +Y, and needs no supports. Lakes and seas are filled to their surface.", steps.name(Content::Solid)));
    for tile in plan.heights.all_tiles() {
        let [first, last] = plan.corners_m(tile);
        let size = [0, 1].map(|axis| (last[axis] - first[axis]) * scale);
        steps.vector(&steps.of_tile("Size", tile), size);
    }
    steps.value("Millimetres a metre", number(scale));
    steps.value("Metres at Z 0", number(plan.print_base_m()));
    steps.step("The heights are true to scale. For bolder relief, scale Z alone, to 150 or 200%.");
    steps.step(&format!(
        "{} is the same land from above, under the sun, for a poster or as a guide to painting.",
        steps.name(RELIEF)
    ));
}
