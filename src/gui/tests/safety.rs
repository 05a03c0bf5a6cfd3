//! Crashes, failures, and other programs.

use std::fs;
use std::path::Path;

use egui::{Key, Modifiers};

use super::files::saved;
use super::{MAP_TITLE, User};
use crate::files::LandscapeFile;
use crate::foundation::{Grid, Size};
use crate::model::{Chunk, Landscape, TerrainId};
use crate::testing::build;

fn with_copies(mut user: User, home: &Path) -> User {
    user.harness.state_mut().keep_copies_in(home.to_owned());
    user.waits();
    user
}

#[test]
fn work_that_a_kill_cut_short_is_offered_back_but_not_to_a_window_beside_it() {
    let ((_folder, path), home) = (saved(), tempfile::tempdir().unwrap());
    let (on_disk, copies) = (
        fs::read(path.with_file_name("small_map.png")).unwrap(),
        || home.path().read_dir().unwrap().count(),
    );
    let mut user = with_copies(User::opens(&path), home.path());
    user.paints((10.0, 10.0));
    // The button stays down, and this dab has to wait for the next copy.
    user.button(user.on_screen(MAP_TITLE, (290.0, 190.0)), true);
    let work = user.landscape();
    let copy = home
        .path()
        .read_dir()
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path()
        .join("copy.xml");
    user.waits_until(|_| LandscapeFile::open(&copy).is_ok_and(|copy| *copy.landscape() == work));
    let mut beside = with_copies(User::opens(&path), home.path());
    assert!(!beside.sees("Recover"));
    beside.paints((150.0, 10.0));
    assert_eq!(copies(), 2);
    beside.presses(Modifiers::COMMAND, Key::Q);
    beside.clicks("Don't save");
    // As in a kill, nothing of the editor runs but the closing of its files.
    drop((user, beside));
    assert_eq!(
        (
            copies(),
            fs::read(path.with_file_name("small_map.png")).unwrap()
        ),
        (1, on_disk)
    );

    let mut later = with_copies(User::opens(&path), home.path());
    later.clicks("Later");
    drop(later);
    let mut user = with_copies(User::starts_afresh(), home.path());
    user.clicks("Recover");
    assert!(user.landscape() == work && copies() == 1);
    user.presses(Modifiers::COMMAND, Key::S);
    assert!(*LandscapeFile::open(&path).unwrap().landscape() == work && copies() == 0);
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
    user.harness
        .state_mut()
        .canvas
        .scene
        .contained(|_| panic!("a fault in the view"));
    user.presses(Modifiers::NONE, Key::V);
    // No edit can leave a chunk short of pixels, and the generator relies on that.
    let mut broken = user.landscape();
    let short = Grid::from_fn(Size::new(2, 1).into(), |x, _| TerrainId(x as u8));
    broken.map.set_chunk((0, 0), Chunk::new(short));
    broken.ground = broken.map.clone();
    user.harness
        .state_mut()
        .canvas
        .land
        .ask(&broken, crate::preview::Look::default(), &[], &[]);
    let canvas = &mut user.harness.state_mut().canvas;
    while canvas.take_failure().is_none() {
        canvas.land.collect();
        assert!(!canvas.land.is_settled(), "the generator did not fail");
    }
    user.chooses("Mountain");
    user.paints((10.0, 10.0));
    assert!(user.height_at((10.0, 10.0)) > 50.0, "the preview goes on");
    user.presses(Modifiers::COMMAND, Key::S);
    assert!(*LandscapeFile::open(&path).unwrap().landscape() == user.landscape());
}

#[test]
fn the_palette_lists_each_terrain_for_a_paint_program() {
    let (folder, path) = saved();
    let mut user = User::opens(&path);
    user.commands("File", "Export the palette");
    user.presses(Modifiers::NONE, Key::Enter);
    let text = fs::read_to_string(folder.path().join("small.gpl")).unwrap();
    let [red, green, blue] = user.terrain("Plain").map_colour.0;
    assert!(
        text.starts_with("GIMP Palette\n")
            && text.contains(&format!("\n{red:3} {green:3} {blue:3}\tPlain\n"))
    );
    assert_eq!(
        text.lines().count(),
        4 + user.landscape().description.terrains.len()
    );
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

    // Started on a picture, it offers the work first.
    let mut user = with_copies(User::opens(&map), home.path());
    user.clicks("Recover");
    user.presses(Modifiers::COMMAND, Key::S);
    user.clicks("Save anyway");
    let saved = LandscapeFile::open(&path).unwrap();
    // Opening numbers the terrains in their order, so the duplicate moves the ids after it.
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
    let copy = home
        .path()
        .read_dir()
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path()
        .join("copy.xml");
    assert!(*LandscapeFile::open(copy).unwrap().landscape() == user.landscape());
}
