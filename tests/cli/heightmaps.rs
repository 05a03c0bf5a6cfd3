//! `convert` and `mesh`, and landscapes of real ground.

use std::fs;

use super::Shell;

#[test]
fn convert_says_what_it_used_and_how_to_read_the_result() {
    let shell = Shell::new();
    shell.succeeds("build isle.xml");
    let said = shell.succeeds("convert isle_height.png a.raw");
    assert!(
        said.contains("121 x 61 samples of rgb24") && said.contains("(from its manifest)"),
        "{said}"
    );
    let (_, flags) = said.split_once("read it back with").unwrap();
    shell.succeeds(&format!("convert a.raw b.pgm {flags}"));
    let swapped: Vec<u8> = shell
        .read("a.raw")
        .chunks(2)
        .flat_map(|word| [word[1], word[0]])
        .collect();
    assert_eq!(
        shell.read("b.pgm"),
        [b"P5\n121 61\n65535\n", &swapped[..]].concat()
    );
    shell.succeeds("render b.pgm b.png");
    assert_eq!(shell.picture_size("b.png"), (121, 61));
}

#[test]
fn a_grey_picture_becomes_a_vertex_a_pixel() {
    let shell = Shell::new();
    fs::write(shell.0.path().join("g.pgm"), "P2 2 2 4 4 0 1 2").unwrap();
    for (options, expected) in [
        ("--max 20", ["v 0 20 0", "v 1 0 0", "v 0 5 1", "v 1 10 1"]),
        (
            "--range -4:4 --spacing 3",
            ["v 0 4 0", "v 3 -4 0", "v 0 -2 3", "v 3 0 3"],
        ),
    ] {
        shell.succeeds(&format!("mesh g.pgm g.obj {options}"));
        let text = String::from_utf8(shell.read("g.obj")).unwrap();
        assert_eq!(
            text.lines()
                .filter(|line| line.starts_with("v "))
                .collect::<Vec<_>>(),
            expected
        );
    }
}

#[test]
fn heightmap_and_mesh_commands_refuse_what_cannot_be_done() {
    let shell = Shell::new();
    let before = shell.names();
    for (arguments, code, words) in [
        ("convert isle_map.png a.png", 1, "rgb24, terrarium, mapbox"),
        ("convert gone.png a.png", 1, "cannot read gone.png"),
        (
            "convert isle_map.png isle_ground.png --from gray8",
            1,
            "will not overwrite",
        ),
        ("convert isle_map.png a.exr --to gray8", 2, "only float"),
        ("convert isle_map.png a.jpg", 2, "must end in"),
        ("convert isle_map.png a.png --range 5:5", 2, "must be below"),
        ("convert isle.xml a.png", 2, "use build"),
        ("mesh isle.xml a.fbx", 2, ".glb, .obj or .stl"),
        (
            "mesh isle.xml a.glb --error 1 --blocks",
            2,
            "cannot be used with",
        ),
        ("mesh isle.xml a.glb --from gray8", 2, "for a heightmap"),
        ("mesh isle.xml a.stl --triangles 5", 2, "at least 14"),
        ("mesh isle.xml a.glb --size 20000", 1, "at most 16385"),
        ("mesh isle.xml a.glb --size 9000", 1, "34 million"),
    ] {
        let run = shell.run(arguments);
        assert!(
            run.code == code && run.err.contains(words),
            "{arguments}: {}",
            run.err
        );
    }
    assert_eq!(shell.names(), before);
}

#[test]
fn a_drained_heightmap_keeps_its_own_valleys() {
    let shell = Shell::new();
    shell.succeeds("new real.xml --template alpine --size 257");
    shell.succeeds("build real.xml --height gray16 --out .");
    let text = r#"<equislandscape terrainmap="flat.png" cellsize="39" minheight="-250" maxheight="1000" valleys="100" seed="9">
        <terrain name="Real" mapcolour="000000"><height image="real_height.png" drainage="1" /></terrain>
    </equislandscape>"#;
    fs::write(shell.0.path().join("again.xml"), text).unwrap();
    image::GrayImage::new(257, 257)
        .save(shell.0.path().join("flat.png"))
        .unwrap();
    assert_eq!(shell.run("build again.xml --height gray16 --out .").code, 0);
    let [before, after] = ["real", "again"].map(|stem| {
        image::load_from_memory(&shell.read(&format!("{stem}_height.png")))
            .unwrap()
            .into_luma16()
            .into_raw()
    });
    let moves = before
        .iter()
        .zip(&after)
        .map(|(old, new)| f64::from(old.abs_diff(*new)) / 65_535.0);
    let mean = moves.sum::<f64>() / before.len() as f64;
    assert!((0.001..0.015).contains(&mean), "{mean}");
}
