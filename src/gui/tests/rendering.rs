//! What reaches the screen. These need a graphics driver, so they run only with `--ignored`.

use egui::{Key, Modifiers, Theme, vec2};
use egui_kittest::Harness;

use super::{LAND_TITLE, MAP_TITLE, PLAIN, User};
use crate::foundation::Rgb;
use crate::testing::build;

fn rendered_user(theme: Theme, pixels_per_point: f32) -> User {
    let builder = Harness::builder()
        .with_size(vec2(1024.0, 640.0))
        .with_pixels_per_point(pixels_per_point)
        .with_theme(theme)
        .with_render_cursor(false);
    User::starts_with(builder.wgpu(), None).on_classic()
}

/// The screen's colours at places on the map, in one pane.
fn colours_at<const N: usize>(user: &mut User, pane: &str, places: [(f64, f64); N]) -> [Rgb; N] {
    let screen = user.harness.render().unwrap();
    places.map(|place| {
        let at = user.on_screen(pane, place) * user.harness.ctx.pixels_per_point();
        let [red, green, blue, _] = screen.get_pixel(at.x as u32, at.y as u32).0;
        Rgb([red, green, blue])
    })
}

#[test]
#[ignore = "needs a graphics driver"]
fn paint_shows_on_both_sides_in_both_themes_and_at_any_density() {
    for (theme, pixels_per_point) in [(Theme::Dark, 1.0), (Theme::Light, 2.0)] {
        let mut user = rendered_user(theme, pixels_per_point);
        let [on_map] = colours_at(&mut user, MAP_TITLE, [PLAIN]);
        assert_eq!(on_map, user.terrain("Plain").map_colour);
        let [grass] = colours_at(&mut user, LAND_TITLE, [PLAIN]);
        user.paints(PLAIN);
        let [on_map] = colours_at(&mut user, MAP_TITLE, [PLAIN]);
        assert_eq!(on_map, user.terrain("Mountain").map_colour);
        let [rock] = colours_at(&mut user, LAND_TITLE, [PLAIN]);
        assert!(
            rock.distance_squared(grass) > 30 * 30,
            "{grass} became {rock}"
        );
    }
}

#[test]
#[ignore = "needs a graphics driver"]
fn the_plain_texture_on_screen_is_the_built_one_even_where_tiles_meet() {
    let mut user = rendered_user(Theme::Dark, 1.0);
    user.harness.state_mut().settings.view = crate::preview::View::Texture;
    user.presses(Modifiers::COMMAND, Key::Num1);
    (0..6).for_each(|_| user.presses(Modifiers::NONE, Key::Plus));
    let built = build(&user.landscape());
    let places = [
        (511.0, 511.0),
        (512.0, 512.0),
        (511.0, 530.0),
        (525.0, 512.0),
        (500.0, 490.0),
    ];
    let on_screen = colours_at(&mut user, LAND_TITLE, places);
    for (shown, (x, y)) in on_screen.into_iter().zip(places) {
        let expected = Rgb(built.colours[(x as i32, y as i32)]);
        assert!(
            shown.distance_squared(expected) <= 12,
            "{shown} at {x}, {y}, not {expected}"
        );
    }
}
