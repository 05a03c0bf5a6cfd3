//! What presets and layers choose and refuse. `tests/outside/engines.py` reads their files as each engine would.

use super::{Folder, run, uniform};
use crate::editing::library;
use crate::files::Export;
use crate::foundation::{HeightEncoding, Rgb, Size};
use crate::model::{Landscape, Layer, Materials, Preset, Terrain, TerrainId, TerrainMap};
use crate::testing::{classic, landscape};

/// Exports for `Terrain3D` at 256 x 256.
fn run_for_terrain_3d(folder: &Folder, land: &Landscape) -> Export {
    let size = Size::new(256, 256);
    let export = folder.export(land).preset(Preset::Godot).size(size);
    run(&export).unwrap();
    export
}

fn flat(width: u32, height: u32) -> Landscape {
    uniform("", "<height scale='0'/>", (width, height))
}

#[test]
fn a_preset_takes_the_nearest_size_and_extends_without_stretching() {
    for (preset, map, frame) in [
        (Preset::Unity, (32, 32), (33, 33)),
        (Preset::Unity, (1000, 300), (1025, 1025)),
        (Preset::Unreal, (1025, 1025), (1009, 1009)),
        (Preset::Unreal, (300, 1025), (379, 1009)),
        (Preset::Godot, (1025, 600), (1024, 768)),
        (Preset::HTerrain, (9, 1), (65, 65)),
        (Preset::Gltf, (1000, 300), (1000, 300)),
    ] {
        let plan = Folder::new()
            .export(&flat(map.0, map.1))
            .preset(preset)
            .plan()
            .unwrap();
        assert_eq!(plan.heights.frame, Size::new(frame.0, frame.1), "{preset}");
        let [east_m, south_m] = plan.spacing_m(&plan.heights);
        assert!((east_m - south_m).abs() < 1e-12);
        assert_eq!(
            plan.remarks().concat().contains("extended"),
            map.0 != map.1 && preset != Preset::Gltf
        );
    }
}

#[test]
fn what_an_engine_cannot_take_is_refused_with_what_it_can() {
    let folder = Folder::new();
    let (before, square) = (folder.contents(), |side| Size::new(side, side));
    let export = |preset| folder.export(&flat(100, 100)).preset(preset);
    let scatter = "<scatter name='a' density='9999'/>";
    let crowded = uniform("cellsize='1000'", scatter, (100, 100));
    for (export, words) in [
        (export(Preset::Unity).size(square(1000)), "513 and 1025"),
        (
            export(Preset::Unity).size(square(8193)),
            "the largest that it takes is 4097",
        ),
        (
            export(Preset::Unity).size(Size::new(513, 257)),
            "not in the proportions",
        ),
        (
            export(Preset::Unity).size(square(1025)).tiles(3, 3),
            "769 and 1537",
        ),
        (export(Preset::Unity).tiles(4, 2), "takes 4 x 4"),
        (
            folder
                .export(&flat(40, 41))
                .preset(Preset::Unity)
                .tiles(40, 1),
            "takes 1 x 1",
        ),
        (
            folder
                .export(&flat(400, 41))
                .preset(Preset::Unreal)
                .heights(HeightEncoding::Raw16),
            "not square",
        ),
        (export(Preset::Unity).texture_size(513), "512 and 1024"),
        (
            export(Preset::Unity).heights(HeightEncoding::Float),
            "as raw16",
        ),
        (export(Preset::Unreal).size(square(1025)), "1009 and 2017"),
        (
            export(Preset::HTerrain).size(square(33)),
            "the smallest that it takes is 65",
        ),
        (
            export(Preset::Godot).heights(HeightEncoding::Gray16),
            "float or raw16",
        ),
        (
            export(Preset::Godot).texture_size(512),
            "as large as the heights",
        ),
        (export(Preset::Godot).tiles(2, 2), "takes no tiles"),
        (
            export(Preset::Gltf).tiles(2, 2).triangles(100),
            "is a vertex",
        ),
        (export(Preset::Print).triangles(13), "from 14"),
        (export(Preset::Native).tiles(100, 1), "too few"),
        (export(Preset::Native).tiles(0, 1), "from 1 to 4096"),
        (
            export(Preset::Native).tiles(2, 2).only_tile(0, 2),
            "from 0,0 to 1,1",
        ),
        (
            export(Preset::Native).texture_size(u32::MAX),
            "from 2 to 65537",
        ),
        (
            folder.export(&crowded).with(Layer::Scatter),
            "lower its density",
        ),
    ] {
        let error = run(&export).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    assert_eq!(folder.contents(), before);
}

#[test]
fn every_preset_writes_every_layer_of_the_thinnest_maps_or_says_why_not() {
    use strum::VariantArray;
    let sea = [
        "<scatter name='a' density='500'/>",
        "<water kind='sea' level='9' depth='2'/>",
    ];
    for size in [(1, 1), (2, 2), (40, 1), (1, 40)] {
        for &preset in Preset::VARIANTS {
            let folder = Folder::new();
            let export = folder
                .export(&landscape("", &sea, size, |x, y| u8::from(x + y == 1)))
                .preset(preset);
            let export = Layer::VARIANTS
                .iter()
                .filter(|layer| **layer != Layer::Mesh)
                .fold(export, |export, layer| export.with(*layer));
            match run(&export) {
                Ok(_) => assert!(!folder.text("out_import.txt").contains("NaN")),
                Err(error) => assert!(
                    size != (2, 2) && error.to_string().contains("at least 2 x 2"),
                    "{preset}: {error}"
                ),
            }
        }
    }
}

#[test]
fn weights_follow_the_rules_of_height_and_slope_and_sum_to_255() {
    let mountain =
        "material='rock'><edge bleed='20'/><height scale='0.1' bottom='0.2'/><heightbasedcolour>
        <range bottom='0' top='0.6'><colour value='00ff00'/></range>
        <range bottom='0.5' top='1' material='snow'><slopebasedcolour>
            <range bottom='0' top='50'><colour value='0000ff'/></range>
            <range bottom='40' top='90' material='rock'><colour value='00ff00'/></range>
        </slopebasedcolour></range></heightbasedcolour>";
    let land = landscape(
        "",
        &[
            "<edge bleed='9'/><height top='0.1'/><colour value='ff0000'/>",
            mountain,
        ],
        (300, 280),
        |x, _| u8::from(x > 90),
    );
    let folder = Folder::new();
    run(&folder.export(&land).with(Layer::Splat).with(Layer::Weight)).unwrap();
    let splat = folder.picture("out_splat0.png").into_rgba8();
    let texture = folder.picture("out_texture.png").into_rgb8();
    // Each material has a pure colour of its own, so the texture says what the weights must be.
    for (weights, colour) in splat.pixels().zip(texture.pixels()) {
        let ([rock, snow, plain, spare], [red, green, blue]) = (weights.0, colour.0);
        assert_eq!(
            (u32::from(rock) + u32::from(snow) + u32::from(plain), spare),
            (255, 0)
        );
        assert!(
            plain
                .abs_diff(red)
                .max(rock.abs_diff(green))
                .max(snow.abs_diff(blue))
                <= 1
        );
    }
    for (channel, name) in ["rock", "snow", "t0"].into_iter().enumerate() {
        let weights = folder
            .picture(&format!("out_weight_{name}.png"))
            .into_luma8();
        assert!(
            weights
                .iter()
                .eq(splat.pixels().map(|pixel| &pixel.0[channel]))
                && weights.contains(&255)
        );
    }
}

#[test]
fn one_terrain_is_all_red_under_no_alpha() {
    let folder = Folder::new();
    run(&folder.export(&flat(3, 2)).with(Layer::Splat)).unwrap();
    assert_eq!(
        folder.picture("out_splat0.png").as_bytes(),
        [255, 0, 0, 0].repeat(6)
    );
}

#[test]
fn the_library_has_eight_materials_in_one_order_and_hterrain_gets_four() {
    let mut description = library::description().clone();
    for _ in 0..2 {
        let materials = Materials::of(&description, Materials::MOST);
        assert!(
            materials
                .list()
                .iter()
                .map(|material| &material.name)
                .eq(Materials::STANDARD)
        );
        description.terrains.reverse();
    }
    let few = Materials::of(&description, 4);
    assert_eq!(
        (
            few.list().len(),
            few.index_of("forest"),
            few.index_of("mud")
        ),
        (4, 0, 2)
    );
}

#[test]
fn names_stay_text_and_never_collide() {
    let folder = Folder::new();
    let mut land = landscape("", &["", "", "", ""], (4, 4), |x, _| x as u8);
    let terrains = land.description_mut().terrains.iter_mut();
    for (terrain, name) in terrains.zip(["../x", "Ice", "ice", "<\u{1}>"]) {
        terrain.name = name.to_owned();
    }
    let written = run(&folder.export(&land).with(Layer::Weight).with(Layer::Types)).unwrap();
    assert_eq!(
        written[2..6],
        ["___x", "Ice", "ice_2", "___"].map(|slug| folder.path(&format!("out_weight_{slug}.png")))
    );
    let manifest = folder.text("out_manifest.xml");
    assert!(
        manifest
            .lines()
            .any(|line| line.contains("weight_ice_2.png") && line.contains("material=\"ice\""))
    );
    assert!(
        manifest.contains(r#"<terrain id="3" name="&lt; &gt;" mapcolour="0000ff"/>"#),
        "{manifest}"
    );
    assert_eq!(
        folder.picture("out_types.png").as_bytes(),
        [0, 1, 2, 3].repeat(4)
    );
}

#[test]
fn unitys_south_first_heights_open_the_right_way_up() {
    let (folder, land) = (Folder::new(), classic(Size::new(513, 513), 2));
    let open = |preset, name| {
        run(&folder
            .export(&land)
            .preset(preset)
            .heights(HeightEncoding::Raw16))
        .unwrap();
        (folder.heights(name).field, folder.contents()[name].clone())
    };
    let (unity, south_first) = open(Preset::Unity, "out_height.raw");
    let (native, north_first) = open(Preset::Native, "out_height.r16");
    assert!(unity == native);
    assert!(
        south_first
            .chunks(2 * 513)
            .rev()
            .eq(north_first.chunks(2 * 513))
            && south_first != north_first
    );
}

#[test]
fn the_largest_piece_of_a_print_fits_a_printer() {
    for (size, [columns, rows], whole_mm) in [
        ((201, 61), [1, 3], 150),
        ((99, 99), [2, 1], 150),
        ((201, 101), [4, 2], 600),
    ] {
        let plan = Folder::new()
            .export(&flat(size.0, size.1))
            .preset(Preset::Print)
            .tiles(columns, rows)
            .plan()
            .unwrap();
        assert_eq!(plan.print_width_mm, whole_mm);
    }
}

#[test]
fn more_weight_maps_than_one_pass_takes_are_all_written() {
    let (folder, mut land) = (Folder::new(), flat(100, 1));
    let terrains = (0..100).map(|id| Terrain::new(TerrainId(id), id.to_string(), Rgb([id; 3])));
    land.description_mut().terrains = terrains.collect();
    land.map = TerrainMap::from_fn(land.size(), |x, _| TerrainId(x as u8));
    land.ground = land.map.clone();
    run(&folder.export(&land).with(Layer::Weight)).unwrap();
    assert!((0..100).all(|x| folder.picture(&format!("out_weight_{x}.png")).as_bytes()[x] == 255));
}

#[test]
fn terrain_3d_drops_one_row_instead_of_wasting_many() {
    let mut land = classic(Size::new(129, 129), 2);
    land.description_mut().cell_size_m = 2.0;
    let folder = Folder::new();
    let export = run_for_terrain_3d(&folder, &land);
    let field = folder.heights("out_height.exr").field;
    assert_eq!(
        (field.size(), field.spacing_m),
        (Size::new(256, 256), [1.0; 2])
    );
    let truth = crate::testing::build_at(&land, 257).heights[(128, 100)];
    assert!((field.metres((128, 100)) - land.metres(truth)).abs() < 1e-3);
    assert!(export.plan().unwrap().remarks()[0].contains("one sample short"));
}

#[test]
fn terrain_3d_gets_a_spacing_in_quarter_metres_on_land_that_is_extended_and_not_stretched() {
    let (folder, land) = (Folder::new(), classic(Size::new(130, 130), 2));
    // 1,290 m in 255 steps would be 5.06 m.
    let export = run_for_terrain_3d(&folder, &land);
    let field = folder.heights("out_height.exr").field;
    assert_eq!(
        (field.size(), field.spacing_m),
        (Size::new(256, 256), [5.25; 2])
    );
    assert!(
        folder
            .text("out_import.txt")
            .contains("Vertex Spacing: 5.25\n")
    );
    assert!(export.plan().unwrap().remarks()[0].contains("from 247 x 247 samples to 256 x 256"));
    // Every 210 m, a sample lies on a pixel of the map.
    let truth = crate::testing::build_at(&land, 259);
    for step in 1..6 {
        let expected_m = land.metres(truth.heights[(42 * step, 42 * step)]);
        assert!(
            (field.metres((40 * step, 40 * step)) - expected_m).abs() < 2.0,
            "{step}"
        );
    }
}

#[test]
fn objects_stand_on_the_triangles_that_each_engine_makes() {
    let terrain = "<height scale='1'/><scatter name='a' density='9' maxslope='90'/>";
    let land = uniform("hfsmooth='0'", terrain, (65, 65));
    for (preset, name) in [
        (Preset::HTerrain, "out_height.raw"),
        (Preset::Godot, "out_height.exr"),
    ] {
        let folder = Folder::new();
        run(&folder.export(&land).preset(preset)).unwrap();
        let field = folder.heights(name).field;
        let text = folder.text("out_scatter.csv");
        assert!(text.lines().count() > 200);
        for line in text.lines().skip(1) {
            let [x, y, z] =
                [1, 2, 3].map(|index| line.split(',').nth(index).unwrap().parse::<f64>().unwrap());
            let [x, z] = [x, z].map(|metres| metres / field.spacing_m[0]);
            let [nw, ne, sw, se] = field
                .values
                .corners_around([x, z])
                .map(|at| field.metres(at));
            let (east, south) = (x.fract(), z.fract());
            let ground = match (
                preset == Preset::Godot || (x as i32 + z as i32) % 2 == 0,
                east > south,
                east + south < 1.0,
            ) {
                (true, true, _) => nw + east * (ne - nw) + south * (se - ne),
                (true, false, _) => nw + south * (sw - nw) + east * (se - sw),
                (false, _, true) => nw + east * (ne - nw) + south * (sw - nw),
                (false, _, false) => se + (1.0 - east) * (sw - se) + (1.0 - south) * (ne - se),
            };
            assert!((y - ground).abs() < 0.1, "{preset}: {line} over {ground}");
        }
    }
}
