//! `new`, `import` and `check`.

use std::fs;

use super::Shell;

#[test]
fn new_is_repeatable_and_replaces_only_by_force() {
    let shell = Shell::new();
    let map = shell.read("isle_map.png");
    let refused = shell.run("new isle.xml");
    assert!(
        refused.code == 1 && refused.err.contains("--force"),
        "{}",
        refused.err
    );
    shell.succeeds("new isle.xml --size 121x61 --seed -5 --force");
    assert_ne!(shell.read("isle_map.png"), map);
    shell.succeeds("new isle.xml --size 121x61 --seed 4 --force");
    assert_eq!(shell.read("isle_map.png"), map);
    assert_eq!(
        shell.names(),
        ["isle.xml", "isle_ground.png", "isle_map.png"]
    );
}

#[test]
fn check_lists_the_terrains_and_warns_on_standard_error() {
    let shell = Shell::new();
    shell.succeeds("new flat.xml --template blank --size 10");
    assert!(
        shell
            .succeeds("check flat.xml")
            .contains("100.0%       100 px  Plain")
    );

    let text = String::from_utf8(shell.read("flat.xml"))
        .unwrap()
        .replace("hfsmooth", "hfsmoth");
    fs::write(shell.0.path().join("flat.xml"), text).unwrap();
    let run = shell.run("check flat.xml");
    assert!(
        run.code == 0 && run.err.starts_with("warning: flat.xml, line 2: "),
        "{}",
        run.err
    );
    assert_eq!(shell.names().len(), 5);
}

#[test]
fn new_takes_a_scale_and_too_deep_water_draws_a_warning() {
    let shell = Shell::new();
    shell.succeeds("new bay.xml --size 101 --width 500 --peak 80");
    assert!(
        shell
            .succeeds("check bay.xml")
            .contains("pixels of 5 m, heights from -20 to 80 m")
    );
    let text = String::from_utf8(shell.read("bay.xml"))
        .unwrap()
        .replace("depth=\"4.8\"", "depth=\"33\"");
    fs::write(shell.0.path().join("bay.xml"), text).unwrap();
    let run = shell.run("build bay.xml");
    assert!(
        run.code == 0 && run.err.contains("needs minheight=\"-33\""),
        "{}",
        run.err
    );
}

#[test]
fn import_makes_a_landscape_of_a_drawing_and_replaces_none() {
    let shell = Shell::new();
    let run = shell.run("import isle_map.png drawn/sketch.xml");
    assert!(
        run.code == 0 && run.out.contains("3a6ea8") && run.out.contains("Sea"),
        "{}{}",
        run.out,
        run.err
    );
    let read = |name: &str| image::open(shell.0.path().join(name)).unwrap();
    assert!(read("drawn/sketch_map.png") == read("isle_map.png"));
    for (colour, name) in [
        ("8f9a48", "Hills"),
        ("d8b955", "Farmland"),
        ("4a4640", "Road"),
    ] {
        let mut lines = run.out.lines();
        assert!(
            lines.any(|line| line.starts_with(colour) && line.ends_with(name)),
            "{}",
            run.out
        );
    }
    assert!(
        shell
            .run("import isle_map.png isle.xml")
            .err
            .contains("--force")
    );
    assert_eq!(shell.run("import isle.xml other.xml").code, 1);
    shell.succeeds("import isle_map.png few.xml --colours 3");
    assert_eq!(shell.run("check few.xml").out.lines().count(), 4);
}

#[test]
fn streams_without_water_get_a_terrain_that_takes_no_pixels() {
    let shell = Shell::new();
    let map = image::RgbImage::from_pixel(40, 40, image::Rgb([60, 100, 120]));
    map.save(shell.0.path().join("dry.png")).unwrap();
    let text = r#"<equislandscape terrainmap="dry.png">
        <streams catchment="1" /><terrain name="Moor" mapcolour="508060" />
    </equislandscape>"#;
    fs::write(shell.0.path().join("dry.xml"), text).unwrap();
    let run = shell.run("check dry.xml");
    assert!(run.err.contains("one named \"Stream\" is added") && run.out.contains("1600 px  Moor"));
}

#[test]
fn import_takes_corrections_says_its_doubts_and_floods_a_grey_island() {
    let shell = Shell::new();
    let path = |name: &str| shell.0.path().join(name);
    image::RgbImage::from_fn(60, 40, |x, _| {
        if x < 40 {
            [40, 90, 200]
        } else {
            [150, 195, 225]
        }
        .into()
    })
    .save(path("blue.png"))
    .unwrap();
    assert!(
        shell
            .run("import blue.png a.xml")
            .err
            .contains("all water; say which colour is land with --map")
    );
    assert!(
        shell
            .succeeds("import blue.png b.xml --map 99c3e0=hills")
            .contains("800 px  Hills")
    );
    assert!(
        shell
            .run("import blue.png c.xml --map ff0000=ink")
            .err
            .contains("near none of its colours: 285ac8, 96c3e1")
    );
    assert_eq!(
        shell.run("import blue.png c.xml --map ff0000=Swamp").code,
        2
    );

    let grey = |x: u32, y: u32| (250.0 - 5.5 * (x as f32 - 50.0).hypot(y as f32 - 50.0)) as u8;
    image::GrayImage::from_fn(101, 101, |x, y| [grey(x, y)].into())
        .save(path("grey.png"))
        .unwrap();
    let said = shell.succeeds("import grey.png d.xml");
    assert!(
        said.contains("steps are smoothed") && said.contains("seems to have a sea"),
        "{said}"
    );
    assert!(shell.succeeds("check d.xml").contains("Sea"));
    shell.succeeds("import grey.png e.xml --sea-level none --keep-steps --width 500");
    assert!(
        shell
            .succeeds("check e.xml")
            .starts_with("101 x 101 pixels of 5 m")
            && shell.read("e_image.png") == shell.read("grey.png")
    );
}
