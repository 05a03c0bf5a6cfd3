//! Arguments and exit codes.

use super::Shell;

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
