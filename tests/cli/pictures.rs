//! `render`.

use super::Shell;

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
fn a_small_picture_of_a_large_map_is_drawn_from_less_and_looks_alike() {
    let shell = Shell::new();
    shell.succeeds("new large.xml --template classic --size 2049");
    assert!(
        shell
            .succeeds("render large.xml quick.png --size 251")
            .contains("approximately")
    );
    assert!(
        !shell
            .succeeds("render large.xml true.png --size 501")
            .contains("approximately")
    );
    let [quick, exact] = ["quick.png", "true.png"].map(|name| {
        image::load_from_memory(&shell.read(name))
            .unwrap()
            .into_rgb8()
    });
    let apart = quick.enumerate_pixels().flat_map(|(x, y, own)| {
        let other = exact[(2 * x, 2 * y)];
        (0..3).map(move |channel| f64::from(own[channel].abs_diff(other[channel])))
    });
    let mean = apart.sum::<f64>() / quick.len() as f64;
    assert!(mean < 5.0, "{mean}");
}
