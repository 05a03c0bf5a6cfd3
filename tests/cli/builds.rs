//! `build`.

use std::fs;
use std::process::Command;

use super::Shell;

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

#[test]
#[cfg(unix)]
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
    fs::write(path("other.xml"), &xml).unwrap();
    let run = shell.run("build isle.xml --solved other.xml");
    assert!(
        run.code == 1 && run.err.contains("left as it is"),
        "{}",
        run.err
    );
    assert_eq!(shell.read("other.xml"), xml.as_bytes());
}

#[test]
fn jobs_that_start_together_share_one_solved_file() {
    let shell = Shell::new();
    let whole = shell.succeeds("build isle.xml --tiles 2x2 --out whole");
    std::thread::scope(|scope| {
        for tile in ["0,0", "0,1", "1,0", "1,1"] {
            let shell = &shell;
            scope.spawn(move || {
                shell.succeeds(&format!(
                    "build isle.xml --tiles 2x2 --out parts --solved kept --tile {tile}"
                ))
            });
        }
    });
    assert!(whole.lines().count() > 8);
    for name in whole.lines() {
        assert!(
            shell.read(name) == shell.read(&name.replacen("whole", "parts", 1)),
            "{name}"
        );
    }
}
