//! The user's own pictures and models.

use std::path::Path;

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use image::RgbImage;

use super::scene::count;
use super::{User, saved_as};
use crate::model::{Landscape, MaterialMap};
use crate::testing::landscape;

fn meadow() -> Landscape {
    let terrain = "material='grass'><height scale='0'/><colour value='608040'/>";
    landscape(
        "cellsize='1' maxheight='9'",
        &[terrain],
        (100, 100),
        |_, _| 0,
    )
}

fn paint(path: &Path, colour: [u8; 3]) {
    RgbImage::from_pixel(4, 4, colour.into())
        .save(path)
        .unwrap();
}

#[test]
fn dropped_pictures_go_where_their_names_say_and_a_bad_one_is_reported() {
    let (folder, path) = saved_as("land.xml", &meadow());
    let mut user = User::opens(&path);
    user.clicks("Texture");
    user.harness.get_by_label("Material pictures").click();
    user.waits();
    let [colour, normal] =
        ["moss_color.png", "moss_nor_gl.png"].map(|name| folder.path().join(name));
    paint(&colour, [9; 3]);
    std::fs::write(&normal, "no picture").unwrap();
    let name = |user: &User, map| {
        let art = user.landscape().description.material_art("grass");
        art.pictures[map].as_deref().map(crate::files::name_of)
    };
    user.drops(&colour);
    user.drops(&normal);
    assert_eq!(name(&user, MaterialMap::Albedo).unwrap(), "moss_color.png");
    assert_eq!(name(&user, MaterialMap::Normal).unwrap(), "moss_nor_gl.png");
    assert!(user.sees("the built-in one stands in"));
    paint(&normal, [128, 128, 255]);
    user.waits_until(|user| !user.sees("the built-in one stands in"));
    let occlusion = folder.path().join("moss_ao.png");
    paint(&occlusion, [99; 3]);
    user.harness
        .input_mut()
        .dropped_files
        .push(std::sync::Arc::new(super::Dropped(colour)));
    user.drops(&occlusion);
    assert_eq!(name(&user, MaterialMap::Albedo).unwrap(), "moss_color.png");
    user.clicks("Remove the albedo");
    assert_eq!(name(&user, MaterialMap::Albedo), None);
    (0..3).for_each(|_| user.undoes());
    assert_eq!(user.landscape(), meadow());
}

#[test]
#[ignore = "needs a graphics driver"]
fn a_picture_shows_underfoot_and_again_when_it_is_saved_anew() {
    let (folder, mut user) = User::renders(&meadow());
    user.harness
        .state_mut()
        .stand([50.0, 50.0], [0.0, -60.0], [300.0, 50.0]);
    user.clicks("Texture");
    user.harness.get_by_label("Material pictures").click();
    user.waits();
    let is_mostly = |user: &User, channel: usize| {
        let picture = user.picture();
        let leads = |pixel: &[u8; 3]| pixel.iter().max() == Some(&pixel[channel]);
        count(&picture, leads) > picture.cells().len() * 8 / 10
    };
    assert!(is_mostly(&user, 1));
    let path = folder.path().join("own.png");
    paint(&path, [220, 30, 30]);
    user.drops(&path);
    assert!(is_mostly(&user, 0));
    paint(&path, [30, 30, 220]);
    user.waits_until(|user| is_mostly(user, 2));

    let before = user.picture();
    user.presses(Modifiers::NONE, Key::Home);
    assert!(
        count(&user.picture(), |[red, green, blue]| *blue > 150
            && red.max(green) < &70)
            > 20_000
    );
    user.harness
        .state_mut()
        .stand([50.0, 50.0], [0.0, 0.0], [300.0, 50.0]);
    user.waits();
    let empty = user.picture();
    user.presses(Modifiers::NONE, Key::J);
    assert!(before != empty && user.picture() != empty && user.app().scene_work().objects == 1);
}
