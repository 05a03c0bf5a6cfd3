//! The tint that shows what is sculpted and held.

use egui::Color32;

use crate::foundation::Rgb;
use crate::gui::widgets::colour32;
use crate::model::Sculpt;

const RAISED: Rgb = Rgb([255, 120, 30]);
const LOWERED: Rgb = Rgb([0, 200, 255]);
const HELD: Rgb = Rgb([200, 70, 230]);
const CLEARED: Rgb = Rgb([255, 245, 170]);

pub const LEGEND: [(Rgb, &str); 4] = [
    (RAISED, "Raised"),
    (LOWERED, "Lowered"),
    (HELD, "Held"),
    (CLEARED, "Cleared"),
];

/// Fully held ground is hatched. `x` and `y` count samples on screen.
pub fn tint(cell: Sculpt, x: i32, y: i32) -> Color32 {
    let metres = cell.metres().abs();
    let (colour, opacity) = if cell.is_cleared && (x - y) & 7 < 4 {
        (CLEARED, 0.7)
    } else if cell.fixed_m().is_some() {
        (HELD, if (x + y) & 7 < 3 { 0.95 } else { 0.45 })
    } else if cell.hold > 0 {
        (HELD, 0.1 + 0.4 * cell.held())
    } else if cell.steps != 0 {
        (
            if cell.steps > 0 { RAISED } else { LOWERED },
            0.15 + 0.55 * metres / (metres + 5.0),
        )
    } else {
        return Color32::TRANSPARENT;
    };
    colour32(colour).gamma_multiply(opacity as f32)
}
