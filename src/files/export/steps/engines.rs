//! The steps for engines that have terrains of their own.

use super::{Steps, number};
use crate::files::export::content::Content;
use crate::files::export::layers::{CONTROL, HEIGHTS, SPLAT, TEXTURE, WEIGHT};
use crate::files::export::rules::{terrain_3d_region, unreal_component};
use crate::foundation::HeightEncoding;

const GODOT_OBJECTS: &str = "They are world coordinates.";
const GODOT_WATER: &str = "Copy it into the project, and drag it into the scene, at the origin.";

pub fn unity(steps: &mut Steps) {
    let plan = steps.plan;
    let (span, [east_m, south_m]) = (plan.landscape.description.span, steps.tile_m());
    steps.step(&format!("Copy this folder into Assets. Choose GameObject > 3D Object > Terrain. In its Terrain Settings, press Import Raw, choose {}, and set:", steps.name(HEIGHTS)));
    steps.value("Depth", "Bit 16");
    steps.value("Resolution", plan.heights.region([0, 0]).width());
    steps.value("Byte Order", "Windows");
    steps.value("Flip Vertically", "off");
    // Unity divides by 65,536, and white is 65,535.
    let height_m = span.length_m() * 65_536.0 / 65_535.0;
    steps.vector("Terrain Size", [east_m, height_m, south_m]);
    if east_m > 100_000.0 || span.length_m() > 10_000.0 {
        steps.paragraph("   ", "Unity allows a terrain 100 km across and 10 km high. Use more tiles, or scale every length alike.");
    }
    steps.step("Set its Transform. North is then +Z.");
    steps.positions("Position", |[[west_m, _], [_, south_m]]| {
        [west_m, span.min_m, plan.z_m(south_m)]
    });
    steps.step(&format!(
        "For a first look, add one Terrain Layer with {} as its Diffuse. Raise that picture's Max Size to its size, and set:",
        steps.name(TEXTURE)
    ));
    steps.vector("Tiling Size", [east_m, south_m]);
    steps.step(
        "For your own textures, add a Terrain Layer for each material instead, in this order:",
    );
    steps.splat_channels();
    steps.step("In each splat map's import settings, turn off sRGB and Alpha Is Transparency, turn on Read/Write, set Compression to None, and raise Max Size to its size. In Terrain Settings, set:");
    let resolution = plan.texture.region([0, 0]).width();
    steps.value("Control Texture Resolution", resolution);
    steps.step("Install the Terrain Tools package, and apply the splat maps in Window > Terrain > Terrain Toolbox > Terrain Utilities > Terrain Splatmaps.");
    steps.water("Drag it into the scene, reset its Transform, and give it a material.");
    steps.objects("They are world coordinates. A model that faces +Z needs a Y rotation of 180 less those degrees.");
    steps.camera(1000.0, "your Camera, under Clipping Planes", "Far");
}

pub fn unreal(steps: &mut Steps) {
    let plan = steps.plan;
    let span = plan.landscape.description.span;
    let size = plan.heights.region([0, 0]).size();
    let (quads, sections) = unreal_component(size.longer_side());
    // One 16-bit step is 1/128 of the Z scale, and the middle value lies at the actor's height.
    let z_scale = 100.0 * span.length_m() * 128.0 / 65_535.0;
    let [east_cm, south_cm] = plan.spacing_m(&plan.heights).map(|metres| 100.0 * metres);
    let tiled = if plan.is_tiled {
        " If it offers to use a tiled image, answer No: each tile is a Landscape of its own."
    } else {
        ""
    };
    steps.step(&format!("In Landscape mode, choose Manage > New > Import from File, and {} as the Heightmap File.{tiled} Set:", steps.name(HEIGHTS)));
    steps.value("Flip Y Axis", "off");
    steps.vector("Scale", [east_cm, south_cm, z_scale]);
    steps.value("Section Size", format!("{quads}x{quads} Quads"));
    steps.value("Sections Per Component", format!("{sections}x{sections}"));
    let components = |side: u32| f64::from((side - 1) / (quads * sections));
    steps.vector("Number of Components", size.sides().map(components));
    steps.vector("Overall Resolution", size.sides().map(f64::from));
    steps.step("Choose a Material with a Landscape Layer Blend that has these layers. Give each a weight-blended Layer Info and its file, and press Import:");
    for (index, material) in plan.materials.list().iter().enumerate() {
        steps.value(&steps.name(WEIGHT.nth(index)), &material.name);
    }
    steps.step("The importer centres it, so select the Landscape actor afterwards, and set this in Details. East is then +X, and south +Y.");
    steps.positions("Location", |[[west_m, north_m], _]| {
        let z = 100.0 * span.min_m + 256.0 * z_scale;
        [100.0 * west_m, 100.0 * north_m, z]
    });
    steps.step(&format!("For a first look, use {} as the Base Color, with a LandscapeLayerCoords node's output divided by:", steps.name(TEXTURE)));
    steps.vector("Quads", size.extent_m(1.0));
    steps.water("Import it, and place it at 0, 0, 0.");
    steps.objects(
        "They are in metres with y up, so an object's location is X = 100 x, Y = 100 z, Z = 100 y, and its yaw is minus those degrees.",
    );
}

pub fn terrain_3d(steps: &mut Steps) {
    let plan = steps.plan;
    let (span, size) = (plan.landscape.description.span, plan.heights.frame);
    let [spacing_m, _] = plan.spacing_m(&plan.heights);
    steps.step("Open addons/terrain_3d/tools/importer.tscn, and select Importer. Under Terrain3D in the Inspector, set:");
    steps.value("Region Size", terrain_3d_region(size.longer_side()));
    steps.value("Vertex Spacing", number(spacing_m));
    steps.step("Under Import File, set these, and tick Run Import:");
    steps.value("Height File Name", steps.name(HEIGHTS));
    steps.value("Control File Name", steps.name(CONTROL));
    steps.value("Color File Name", steps.colour_map());
    steps.vector("Import Position", [0.0, 0.0]);
    steps.value("Import Scale", 1);
    steps.value("Height Offset", 0);
    if plan.encoding == HeightEncoding::Raw16 {
        steps.vector("R16 Range", [span.min_m, span.max_m]);
        steps.vector("R16 Size", size.sides().map(f64::from));
    }
    steps.step("Choose a Destination Directory, and tick Save To Disk. In your scene, give a Terrain3D node that Data Directory and the same Vertex Spacing. East is +X, and south +Z.");
    steps.step("With no textures, the land shows checks. For a first look, set this under Debug Views in that node's Material:");
    steps.value("Show Colormap", "on");
    steps.step("For your own textures, turn that off, and add them in the asset dock, in this order. The colour map tints them, so leave it out of the import if you want them as they are.");
    steps.materials(|index| format!("Texture {index}"));
    steps.water(GODOT_WATER);
    steps.objects(GODOT_OBJECTS);
    if plan.has(Content::Scatter) {
        steps.step("Terrain3D hides instances beyond 128 m. In each mesh asset, raise the range of its last LOD:");
        steps.far_plane("LOD Range");
    }
    godot_camera(steps);
}

fn godot_camera(steps: &mut Steps) {
    let camera = "your Camera3D, and in the editor's View > Settings";
    steps.camera(4000.0, camera, "Far");
}

pub fn h_terrain(steps: &mut Steps) {
    let plan = steps.plan;
    let span = plan.landscape.description.span;
    let [east_m, south_m] = plan.spacing_m(&plan.heights);
    // Its importer takes only hundredths up to 2000. Other ranges go into the node's scale and position.
    let can_be_typed = [span.min_m, span.max_m].iter().all(|metres| {
        metres.abs() <= 2000.0 && (100.0 * metres - (100.0 * metres).round()).abs() < 1e-6
    });
    let ([least, most], stretch, offset_m) = if can_be_typed {
        ([span.min_m, span.max_m], 1.0, 0.0)
    } else {
        ([0.0, 1000.0], span.length_m() / 1000.0, span.min_m)
    };
    steps.step("Add an HTerrain node, and give it an empty Data Directory. In its Terrain menu, choose Import Maps, and set:");
    steps.value("Heightmap", steps.name(HEIGHTS));
    steps.value("Raw Endianess", "Little Endian");
    steps.value("Bit Depth", 16);
    steps.value("Min Height", number(least));
    steps.value("Max Height", number(most));
    steps.value("Splatmap", steps.name(SPLAT));
    steps.value("Colormap", steps.colour_map());
    steps.step("In the Inspector, set these. East is then +X, and south +Z.");
    steps.vector("Map Scale", [east_m, stretch, south_m]);
    steps.value("Centered", "off");
    steps.positions("Position", |[[west_m, north_m], _]| {
        [west_m, offset_m, north_m]
    });
    steps.step("Add your textures in this order. The colour map tints them, so leave it out of the import if you want them as they are.");
    steps.splat_channels();
    steps.water(GODOT_WATER);
    steps.objects(GODOT_OBJECTS);
    godot_camera(steps);
}
