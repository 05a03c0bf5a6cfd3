//! The command line, run as users run it.
#![cfg(test)]

use std::fs;
use std::process::Command;

struct Shell(tempfile::TempDir);

struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Shell {
    /// A scratch folder that holds `isle.xml`, of 121 x 61 pixels.
    fn new() -> Self {
        let shell = Self(tempfile::tempdir().unwrap());
        shell.succeeds("new isle.xml --size 121x61 --seed 4");
        shell
    }

    fn run(&self, arguments: &str) -> Run {
        let mut command = Command::new(env!("CARGO_BIN_EXE_landbrush"));
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.0);
        command
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("WAYLAND_SOCKET");
        let output = command
            .env("XDG_DATA_HOME", self.0.path())
            .output()
            .unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run {
            code: output.status.code().unwrap(),
            out,
            err,
        }
    }

    fn succeeds(&self, arguments: &str) -> String {
        let run = self.run(arguments);
        assert_eq!((run.code, run.err.as_str()), (0, ""), "{arguments}");
        run.out
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn picture_size(&self, name: &str) -> (u32, u32) {
        image::image_dimensions(self.0.path().join(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let entries = self.0.path().read_dir().unwrap();
        let mut names: Vec<_> = entries
            .map(|e| e.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }
}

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
fn a_plain_build_goes_beside_the_xml_and_any_other_into_a_folder() {
    let shell = Shell::new();
    assert_eq!(
        shell.succeeds("build isle.xml --threads 1").lines().count(),
        3
    );
    assert_eq!(
        shell.names(),
        [
            "isle.xml",
            "isle_ground.png",
            "isle_height.png",
            "isle_manifest.xml",
            "isle_map.png",
            "isle_texture.png"
        ]
    );
    shell.succeeds("build isle.xml --size 241 --height gray16");
    assert_eq!(
        shell.picture_size("isle_native/isle_height.png"),
        (241, 121)
    );
    assert_eq!(shell.picture_size("isle_height.png"), (121, 61));
}

#[test]
fn the_thread_count_changes_no_byte() {
    let shell = Shell::new();
    shell.succeeds("build isle.xml --size 1201x601 --threads 1 --out one");
    shell.succeeds("build isle.xml --size 1201 --threads 4 --out deep/four");
    for name in ["isle_height.png", "isle_texture.png", "isle_manifest.xml"] {
        assert!(shell.read(&format!("one/{name}")) == shell.read(&format!("deep/four/{name}")));
    }
}

#[test]
fn render_writes_only_its_picture() {
    let shell = Shell::new();
    shell.succeeds("render isle.xml lit.png --size 601");
    assert_eq!(shell.picture_size("lit.png"), (601, 301));
    assert_eq!(
        shell.names(),
        ["isle.xml", "isle_ground.png", "isle_map.png", "lit.png"]
    );
}

#[test]
fn bad_input_exits_with_1_and_bad_usage_with_2() {
    let shell = Shell::new();
    for (arguments, code, words) in [
        ("check gone.xml", 1, "cannot read gone.xml"),
        ("check .", 1, "it is a folder"),
        ("check isle_map.png", 1, "not a landscape file"),
        ("build isle.xml --size 100x100", 1, "100 x 51"),
        ("build isle.xml --size 65538", 1, "65537"),
        ("build isle.xml --out isle.xml", 1, "cannot make the folder"),
        ("render isle.xml isle_map.png", 1, "will not overwrite"),
        ("new big.xml --size 16386", 1, "16385"),
        ("build isle.xml --height jpeg", 2, "gray16"),
        ("build isle.xml --size wide", 2, "like 2049"),
        ("build isle.xml --threads 0", 2, "--threads"),
        ("render isle.xml out.jpg", 2, ".png"),
        ("build", 2, "FILE.xml"),
        ("biuld isle.xml", 2, "did you mean build?"),
    ] {
        let run = shell.run(arguments);
        assert!(
            run.code == code && run.err.contains(words),
            "{arguments}: {} {}",
            run.code,
            run.err
        );
        assert_eq!(run.out, "");
    }
    assert_eq!(
        shell.names(),
        ["isle.xml", "isle_ground.png", "isle_map.png"]
    );
}

#[test]
#[cfg(all(target_os = "linux", feature = "gui"))]
fn with_no_display_the_editor_points_to_the_command_line() {
    let run = Shell::new().run("isle.xml");
    assert!(
        run.code == 1
            && run.err.contains("needs a display")
            && run.err.contains("landbrush --help"),
        "{}",
        run.err
    );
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
fn render_moves_the_sun_and_draws_contours() {
    let shell = Shell::new();
    let pictures = ["", "--sun 90,20", "--contours 100"].map(|options| {
        shell.succeeds(format!("render isle.xml lit.png {options}").trim());
        shell.read("lit.png")
    });
    assert!(pictures[0] != pictures[1] && pictures[0] != pictures[2]);
    assert_eq!(shell.run("render isle.xml lit.png --sun 90,0").code, 2);
}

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
fn a_preset_has_a_folder_of_its_own_and_the_stored_export_is_repeated() {
    let shell = Shell::new();
    let first = shell.run("build isle.xml --preset Unreal --with normal,slope");
    assert!(
        first.out.contains("isle_unreal") && first.out.contains("isle_weight_snow.png"),
        "{}",
        first.err
    );
    for (arguments, code, words) in [
        ("--again", 1, "no stored export"),
        ("--preset unity --size 1000", 1, "513 and 1025"),
        ("--tiles 2x2 --tile 2,0", 1, "no tile 2,0"),
        ("--tile 0,0", 2, "needs --tiles"),
        ("--with normals", 2, "normal"),
        ("--triangles 50", 2, "--with mesh"),
    ] {
        let run = shell.run(&format!("build isle.xml {arguments}"));
        assert!(
            run.code == code && run.err.contains(words),
            "{arguments}: {}",
            run.err
        );
    }

    let xml = shell.0.path().join("isle.xml");
    let stored = r#"<export preset="unreal" with="slope,normal" out="nightly"/></equislandscape>"#;
    fs::write(
        &xml,
        fs::read_to_string(&xml)
            .unwrap()
            .replace("</equislandscape>", stored),
    )
    .unwrap();
    let again = shell.run("build isle.xml --again").out;
    assert_eq!(
        again,
        first.out.replace(
            &format!("isle_unreal{}", std::path::MAIN_SEPARATOR),
            &format!("nightly{}", std::path::MAIN_SEPARATOR)
        )
    );
    let read = |name: &str| fs::read(shell.0.path().join(name)).unwrap();
    assert!(again.lines().map(read).eq(first.out.lines().map(read)));
    assert_eq!(shell.run("build isle.xml").out.lines().count(), 3);

    let text = fs::read_to_string(&xml).unwrap();
    fs::write(
        &xml,
        text.replace("<export ", "<export preset='native'/><export "),
    )
    .unwrap();
    let both = shell.run("build isle.xml --again").out;
    assert!(
        both.starts_with("isle_native") && both.ends_with(&again),
        "{both}"
    );
    assert_eq!(
        shell
            .run("build isle.xml --again --preset native")
            .out
            .lines()
            .count(),
        4
    );
    assert!(
        shell
            .run("build isle.xml --again --out x")
            .err
            .contains("add --preset")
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
fn watch_builds_again_after_each_change_and_outlives_a_mistake() {
    use std::io::{BufRead, BufReader};
    let shell = Shell::new();
    let mut command = Command::new(env!("CARGO_BIN_EXE_landbrush"));
    command
        .args(["build", "isle.xml", "--watch"])
        .current_dir(&shell.0)
        .stdout(std::process::Stdio::null())
        .stderr(std::process::Stdio::piped());
    let mut watcher = command.spawn().unwrap();
    let (sender, lines) = std::sync::mpsc::channel();
    let errors = BufReader::new(watcher.stderr.take().unwrap());
    std::thread::spawn(move || {
        errors
            .lines()
            .map_while(Result::ok)
            .try_for_each(|line| sender.send(line))
    });
    let xml = shell.0.path().join("isle.xml");
    let text = fs::read_to_string(&xml).unwrap();
    let rounds = [
        None,
        Some("<equis".to_owned()),
        Some(text.replace("seed=\"4\"", "seed=\"55\"")),
    ]
    .map(|change| {
        if let Some(text) = change {
            fs::write(&xml, text).unwrap();
        }
        let said =
            std::iter::from_fn(|| lines.recv_timeout(std::time::Duration::from_mins(1)).ok());
        let errors = said
            .take_while(|line| !line.contains("waiting"))
            .filter(|line| line.starts_with("error"))
            .count();
        (
            errors,
            fs::read(shell.0.path().join("isle_height.png")).ok(),
        )
    });
    watcher.kill().unwrap();
    watcher.wait().unwrap();
    assert_eq!(rounds.each_ref().map(|(errors, _)| *errors), [0, 1, 0]);
    assert!(rounds[0].1 == rounds[1].1 && rounds[1].1 != rounds[2].1);
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_all_the_old_files_or_all_the_new_and_no_litter() {
    use std::os::unix::process::ExitStatusExt;
    const BUILD: &str = "build isle.xml --tiles 24x12 --with slope,types --out . --size";
    let shell = Shell::new();
    let contents = || -> Vec<_> {
        shell
            .names()
            .into_iter()
            .map(|name| (fs::read(shell.0.path().join(&name)).ok(), name))
            .collect()
    };
    let [new, old] = [97, 49].map(|side| {
        shell.succeeds(&format!("{BUILD} {side}"));
        contents()
    });
    let first = shell.0.path().join("isle_height_x0_y0.png");
    let old_first = fs::read(&first).ok();
    let is_staging = || shell.names().iter().any(|name| name.ends_with(".partial"));
    let is_renaming = || fs::read(&first).ok() != old_first;
    for (signal, has_come, expected) in [
        (15, &is_staging as &dyn Fn() -> bool, &old),
        (2, &is_renaming, &new),
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_landbrush"));
        command
            .args(format!("{BUILD} 97").split(' '))
            .current_dir(&shell.0)
            .stdout(std::process::Stdio::null());
        let mut build = command.spawn().unwrap();
        // It is started now, so that it is quick enough later.
        let mut killer = Command::new("sh")
            .args(["-c", &format!("read go; kill -{signal} {}", build.id())])
            .stdin(std::process::Stdio::piped())
            .spawn()
            .unwrap();
        while !has_come() {
            assert!(build.try_wait().unwrap().is_none() || has_come());
        }
        drop(killer.stdin.take());
        killer.wait().unwrap();
        let status = build.wait().unwrap();
        // On a busy machine, the build can finish first.
        let found = contents();
        assert!(found == *expected || found == new, "{:?}", shell.names());
        assert!(status.signal() == Some(signal) || (status.success() && found == new));
    }
}

#[test]
fn a_continent_is_shaded_with_exaggerated_heights_unless_told() {
    let shell = Shell::new();
    shell.succeeds("new wide.xml --template continent --size 129");
    assert!(
        shell
            .succeeds("render wide.xml usual.png")
            .contains("exaggerated 7.2 times")
    );
    shell.succeeds("render wide.xml same.png --exaggeration 7.2");
    shell.succeeds("render wide.xml true.png --exaggeration 1");
    assert!(shell.read("usual.png") == shell.read("same.png"));
    assert!(shell.read("usual.png") != shell.read("true.png"));
    assert!(
        !shell
            .succeeds("render isle.xml isle.png")
            .contains("exaggerated")
    );
    let run = shell.run("render wide.xml flat.png --exaggeration 0");
    assert!(run.code == 2 && run.err.contains("from 0.25 to 100"));
}

#[test]
fn flow_sediment_and_wetness_are_exported_for_any_landscape() {
    let shell = Shell::new();
    shell.succeeds("new old.xml --template classic --size 121x61");
    for stem in ["isle", "old"] {
        shell.succeeds(&format!(
            "build {stem}.xml --with flow,sediment,wetness --out ."
        ));
        let [flow, _, wetness] = ["flow", "sediment", "wetness"].map(|layer| {
            let picture =
                image::load_from_memory(&shell.read(&format!("{stem}_{layer}.png"))).unwrap();
            assert_eq!(
                (picture.color(), picture.width()),
                (image::ColorType::L16, 121)
            );
            let greys = picture.into_luma16().into_raw();
            [greys.iter().min(), greys.iter().max()]
                .map(|grey| f64::from(*grey.unwrap()) / 65_535.0)
        });
        // From about one pixel of 83 m to a part of the map's 50 square kilometres.
        let [least_m2, most_m2] = flow.map(|share| 10_f64.powf(18.0 * share - 4.0));
        assert!(
            (5e3..1e4).contains(&least_m2) && (3e5..5e7).contains(&most_m2),
            "{least_m2}, {most_m2}"
        );
        assert!(wetness[1] - wetness[0] > 0.4);
        assert!(
            String::from_utf8(shell.read(&format!("{stem}_manifest.xml")))
                .unwrap()
                .contains("log10m2")
        );
    }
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

#[test]
fn solved_results_change_no_byte_and_are_never_trusted_when_damaged_or_stale() {
    let shell = Shell::new();
    let path = |name: &str| shell.0.path().join(name);
    let road = r#"<path terrain="Road" width="90"><point x="30" y="30"/><point x="90" y="35"/></path></equis"#;
    let xml = String::from_utf8(shell.read("isle.xml"))
        .unwrap()
        .replace("</equis", road);
    fs::write(path("isle.xml"), &xml).unwrap();
    let files = |more: &str| {
        let run = shell.run(&format!(
            "build isle.xml --out out --with flow,paths,water {more}"
        ));
        assert_eq!(run.code, 0, "{}", run.err);
        (
            run.out
                .lines()
                .map(|name| shell.read(name))
                .collect::<Vec<_>>(),
            run.err.contains("solved anew"),
        )
    };
    let expected = files("").0;
    assert!(files("--solved a/kept") == (expected.clone(), false));
    let (kept, time) = (shell.read("a/kept"), || {
        path("a/kept").metadata().unwrap().modified().unwrap()
    });
    let written = time();
    assert!(files("--solved a/kept") == (expected.clone(), false) && time() == written);

    let mut flipped = kept.clone();
    flipped[kept.len() / 2] ^= 1;
    for damaged in [&flipped[..], &kept[..kept.len() - 1], &kept[..9], &[]] {
        fs::write(path("a/kept"), damaged).unwrap();
        assert!(
            files("--solved a/kept") == (expected.clone(), true) && shell.read("a/kept") == kept
        );
    }
    fs::write(path("isle.xml"), xml.replace(r#"y="35""#, r#"y="36""#)).unwrap();
    assert!(files("--solved a/kept") == (files("").0, true));
    assert!(
        shell
            .run("build isle.xml --solved isle_map.png")
            .err
            .contains("it is a source file")
    );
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

#[test]
fn an_option_may_stand_between_the_files() {
    let shell = Shell::new();
    for arguments in [
        "import isle_map.png --width 900 again.xml",
        "render isle.xml --size 64 small.png",
        "mesh isle.xml --triangles 50 isle.stl",
        "convert small.png --from gray8 small.r16",
    ] {
        assert_eq!(shell.run(arguments).code, 0, "{arguments}");
    }
    assert_eq!(shell.run("render isle.xml").code, 2);
}
