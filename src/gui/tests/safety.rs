//! Crashes, failures, and other programs.

use std::fs;
use std::path::{Path, PathBuf};

use egui::{Key, Modifiers};

use super::{MAP_TITLE, User, on_disk, saved};
use crate::files::LandscapeFile;
use crate::foundation::{Grid, Size};
use crate::model::{Chunk, Landscape, TerrainId};
use crate::testing::build;

fn with_copies(mut user: User, home: &Path) -> User {
    user.harness.state_mut().keep_copies_in(home.to_owned());
    user.waits();
    user
}

/// The first recovery copy in `home`.
fn recovery_copy(home: &Path) -> PathBuf {
    let folder = home.read_dir().unwrap().next().unwrap().unwrap();
    folder.path().join("copy.xml")
}

#[test]
fn work_that_a_kill_cut_short_is_offered_back_but_not_to_a_window_beside_it() {
    let ((_folder, path), home) = (saved(), tempfile::tempdir().unwrap());
    let map_bytes = || fs::read(path.with_file_name("small_map.png")).unwrap();
    let copies = || home.path().read_dir().unwrap().count();
    let original = map_bytes();
    let mut user = with_copies(User::opens(&path), home.path());
    user.paints((10.0, 10.0));
    // The button stays down, and this dab has to wait for the next copy.
    user.button(user.on_screen(MAP_TITLE, (290.0, 190.0)), true);
    let work = user.landscape();
    let copy = recovery_copy(home.path());
    user.waits_until(|_| LandscapeFile::open(&copy).is_ok_and(|copy| *copy.landscape() == work));
    let mut beside = with_copies(User::opens(&path), home.path());
    assert!(!beside.sees("Recover"));
    beside.paints((150.0, 10.0));
    assert_eq!(copies(), 2);
    beside.presses(Modifiers::COMMAND, Key::Q);
    beside.clicks("Don't save");
    // Dropping simulates a kill: no exit handler runs, and only the files are closed.
    drop((user, beside));
    assert_eq!((copies(), map_bytes()), (1, original));

    let mut later = with_copies(User::opens(&path), home.path());
    later.clicks("Later");
    drop(later);
    let mut user = with_copies(User::starts_afresh(), home.path());
    user.clicks("Recover");
    assert!(user.landscape() == work && copies() == 1);
    user.presses(Modifiers::COMMAND, Key::S);
    assert!(on_disk(&path) == work && copies() == 0);
}

#[test]
fn another_programs_change_is_one_step_and_asks_first_over_unsaved_work() {
    let (_folder, path) = saved();
    let mut user = User::opens(&path);
    let (before, text) = (user.landscape(), fs::read_to_string(&path).unwrap());
    fs::write(&path, &text[..text.len() / 2]).unwrap();
    user.waits_until(|user| user.sees("was not taken in"));
    assert!(user.landscape() == before);
    fs::write(&path, text.replace("Forest", "Deep woods")).unwrap();
    user.waits_until(|user| user.sees("Deep woods"));
    assert!(!user.app().document.is_modified() && !user.sees("was not taken in"));

    user.paints((10.0, 10.0));
    let painted = user.landscape();
    image::RgbImage::from_pixel(90, 70, user.terrain("Plain").map_colour.0.into())
        .save(path.with_file_name("small_map.png"))
        .unwrap();
    user.waits_until(|user| user.sees("Keep mine"));
    assert!(user.landscape() == painted);
    user.clicks("Reload");
    assert_eq!(user.landscape().size(), Size::new(90, 70));
    user.undoes();
    assert!(user.landscape() == painted);
    (0..2).for_each(|_| user.undoes());
    assert!(user.landscape() == before);
}

#[test]
fn a_failure_in_the_3d_view_or_the_generator_leaves_the_work_savable() {
    let (_folder, path) = saved();
    let mut user = User::opens(&path);
    user.presses(Modifiers::NONE, Key::V);
    let scene = &mut user.harness.state_mut().canvas.scene;
    scene.contained(|_| panic!("a fault in the view"));
    user.presses(Modifiers::NONE, Key::V);
    // An undersized chunk, which no edit can produce, makes the generator panic.
    let mut broken = user.landscape();
    let short = Grid::from_fn(Size::new(2, 1).into(), |x, _| TerrainId(x as u8));
    broken.map.set_chunk((0, 0), Chunk::new(short));
    broken.ground = broken.map.clone();
    let canvas = &mut user.harness.state_mut().canvas;
    let look = crate::preview::Look::default();
    canvas.land.ask(
        &broken,
        look,
        &[],
        &[],
        crate::gui::canvas::Interest::default(),
    );
    while canvas.take_failure().is_none() {
        canvas.land.collect();
        assert!(!canvas.land.is_settled(), "the generator did not fail");
    }
    user.chooses("Mountain");
    user.paints((10.0, 10.0));
    assert!(user.height_at((10.0, 10.0)) > 50.0, "the preview goes on");
    user.presses(Modifiers::COMMAND, Key::S);
    assert!(on_disk(&path) == user.landscape());
}

#[test]
fn the_palette_lists_each_terrain_for_a_paint_program() {
    let (folder, path) = saved();
    let mut user = User::opens(&path);
    user.commands("File", "Export the palette");
    user.presses(Modifiers::NONE, Key::Enter);
    let text = fs::read_to_string(folder.path().join("small.gpl")).unwrap();
    let [red, green, blue] = user.terrain("Plain").map_colour.0;
    assert!(text.starts_with("GIMP Palette\n"));
    assert!(text.contains(&format!("\n{red:3} {green:3} {blue:3}\tPlain\n")));
    let terrains = user.landscape().description.terrains.len();
    assert_eq!(text.lines().count(), 4 + terrains);
}

#[test]
fn a_change_that_was_refused_is_asked_about_on_saving_even_after_a_crash() {
    let ((_folder, path), home) = (saved(), tempfile::tempdir().unwrap());
    let map = path.with_file_name("small_map.png");
    let mut user = User::opens(&path);
    user.clicks("Duplicate terrain");
    image::RgbImage::from_pixel(90, 70, user.terrain("Plain").map_colour.0.into())
        .save(&map)
        .unwrap();
    user.waits_until(|user| user.sees("Keep mine"));
    user.clicks("Keep mine");
    let user = with_copies(user, home.path());
    let (work, theirs) = (user.landscape(), fs::read(&map).unwrap());
    drop(user);

    // Even when started on a picture, the editor offers recovery first.
    let mut user = with_copies(User::opens(&map), home.path());
    user.clicks("Recover");
    user.presses(Modifiers::COMMAND, Key::S);
    user.clicks("Save anyway");
    let saved = LandscapeFile::open(&path).unwrap();
    // Opening renumbers the terrains in list order, so compare map colours rather than ids.
    let paint = |landscape: &Landscape| {
        let (palette, map) = (landscape.description.palette(), &landscape.map);
        map.pixels(map.bounds()).map(|id| palette[id.index()])
    };
    assert!(paint(saved.landscape()) == paint(&work));
    assert!(build(saved.landscape()) == build(&work));
    assert_eq!(fs::read(&map).unwrap(), theirs);
}

#[test]
fn an_exit_that_could_not_ask_leaves_the_latest_work_to_recover() {
    let ((_folder, path), home) = (saved(), tempfile::tempdir().unwrap());
    let mut user = with_copies(User::opens(&path), home.path());
    user.paints((10.0, 10.0));
    user.paints((290.0, 190.0));
    eframe::App::on_exit(user.harness.state_mut());
    assert!(on_disk(&recovery_copy(home.path())) == user.landscape());
}
