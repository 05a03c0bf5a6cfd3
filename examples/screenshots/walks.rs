//! The gallery of places at eye level.

use std::error::Error;
use std::path::Path;

use egui::Role;
use egui_kittest::kittest::Queryable;

use crate::window::Window;
use crate::{DENSITY, click, save};

/// A picture's name, a map pixel, the heading and the pitch, and the sun's azimuth and elevation.
type Place = (&'static str, [f64; 2], [f64; 2], [f32; 2]);

const ON_THE_ISLAND: [Place; 3] = [
    ("forest.jpg", [681.5, 694.5], [42.0, 7.0], [200.0, 45.0]),
    ("river.jpg", [535.3, 706.0], [350.0, -3.0], [215.0, 35.0]),
    ("beach.jpg", [395.4, 850.6], [76.0, -3.0], [108.0, 8.0]),
];
const IN_THE_ALPS: [Place; 2] = [
    ("road.jpg", [853.3, 180.0], [300.0, 2.0], [168.0, 24.0]),
    ("village.jpg", [379.8, 801.2], [30.0, 3.0], [235.0, 20.0]),
];

/// `alpine` is that template with a mountain road, which `remake.sh` makes.
pub fn run(folder: &Path, alpine: &Path) -> Result<(), Box<dyn Error>> {
    for (xml, places) in [(None, &ON_THE_ISLAND[..]), (Some(alpine), &IN_THE_ALPS)] {
        let mut window = Window::open(xml, DENSITY);
        hide_map(&mut window)?;
        for &(name, place, gaze, sun) in places {
            // The land is made first, since a software driver takes many seconds over a frame at High.
            window.harness.state_mut().stand(place, gaze, sun);
            window.settle();
            for label in ["Style", "High", "Style"] {
                click(&mut window, label);
            }
            save(&mut window, &folder.join(name), true)?;
            for label in ["Style", "Low", "Style"] {
                click(&mut window, label);
            }
        }
    }
    Ok(())
}

pub fn hide_map(window: &mut Window) -> Result<(), Box<dyn Error>> {
    // The menu has the same name.
    let switches = window
        .harness
        .get_all_by_role_and_label(Role::Button, "Map");
    switches
        .last()
        .ok_or("there is no switch for the map")?
        .click_accesskit();
    window.settle();
    Ok(())
}
