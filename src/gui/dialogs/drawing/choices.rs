//! The dialog's controls: the terrain to scribble with, what each colour means, and the settings.

use egui::emath::Numeric;
use egui::{Button, ComboBox, Ui};

use crate::editing::import::{Drawing, Import, Meaning, Reach, Role, Swatch};
use crate::editing::{Scale, library};
use crate::foundation::Rgb;
use crate::gui::theme;
use crate::gui::widgets::{self, NumberField};

const INK: &str = "Ink: fill it in";
/// Those with a button of their own.
const USUAL: [&str; 7] = [
    "Sea",
    "Lake",
    "River",
    "Plain",
    "Forest",
    "Hills",
    "Mountains",
];

pub fn pen(ui: &mut Ui, chosen: &mut Meaning) {
    for (name, meaning) in USUAL
        .into_iter()
        .filter_map(|name| Some((name, Meaning::named(name)?)))
    {
        let mark = egui::Atom::custom(egui::IdSalt::new(name), egui::Vec2::splat(10.0));
        let shown = Button::new((mark, name))
            .selected(*chosen == meaning)
            .atom_ui(ui);
        if let Some((rect, terrain)) = shown.rect(egui::IdSalt::new(name)).zip(meaning.terrain()) {
            ui.painter()
                .rect_filled(rect, 2, widgets::colour32(terrain.map_colour));
        }
        if shown.response.clicked() {
            *chosen = meaning;
        }
    }
    let other = chosen
        .terrain()
        .map(|terrain| &*terrain.name)
        .filter(|name| !USUAL.contains(name));
    let menu = ComboBox::from_id_salt("pen")
        .width(84.0)
        .height(600.0)
        .selected_text(other.unwrap_or("Other"));
    menu.show_ui(ui, |ui| terrains(ui, chosen))
        .response
        .accessible_name("Other terrain");
}

pub fn reach(ui: &mut Ui, chosen: &mut Reach) {
    let reaches = [
        (
            Reach::ToInk,
            "Stop at ink",
            "Fills each area that it touches, up to its ink lines.",
        ),
        (
            Reach::AcrossInk,
            "Cross the ink",
            "Spreads over a grid, or any other lines, as far as the colour goes.",
        ),
        (
            Reach::Nowhere,
            "Only where I draw",
            "A brush, for what has no outline, such as a row of mountain symbols.",
        ),
    ];
    let shown = reaches
        .iter()
        .find(|(reach, ..)| reach == chosen)
        .map_or("", |(_, label, _)| label);
    let menu = ComboBox::from_id_salt("reach")
        .selected_text(shown)
        .show_ui(ui, |ui| {
            for (reach, label, help) in reaches {
                ui.selectable_value(chosen, reach, label)
                    .on_hover_text(help);
            }
        });
    menu.response.accessible_name("Spread");
}

fn terrains(ui: &mut Ui, chosen: &mut Meaning) {
    ui.spacing_mut().item_spacing.y = 0.0;
    for (kind, terrain) in (0..).zip(&library::description().terrains) {
        ui.selectable_value(chosen, Meaning::Terrain(kind), &terrain.name);
    }
}

pub fn meanings(ui: &mut Ui, swatches: &[Swatch], meanings: &mut [Meaning]) {
    let grid = egui::Grid::new("meanings").spacing([theme::GAP, 4.0]);
    grid.min_col_width(0.0).show(ui, |ui| {
        for (index, (swatch, meaning)) in swatches.iter().zip(meanings).enumerate() {
            widgets::swatch(ui, swatch.colour.unwrap_or(Rgb([96; 3])));
            let share = if swatch.share < 0.001 {
                "<0.1%".to_owned()
            } else {
                format!("{:.1}%", 100.0 * swatch.share)
            };
            ui.add_sized([44.0, theme::ROW_HEIGHT], egui::Label::new(share));
            let ink = if swatch.role == Role::Margin {
                "Margin: fill it in"
            } else {
                INK
            };
            let name = meaning.terrain().map_or(ink, |terrain| &terrain.name);
            let menu = ComboBox::from_id_salt(index)
                .width(150.0)
                .height(600.0)
                .truncate()
                .selected_text(name);
            let menu = menu.show_ui(ui, |ui| {
                ui.selectable_value(meaning, Meaning::Ink, INK)
                    .on_hover_text(
                        "Outlines and lettering. Each pixel goes to the nearest terrain.",
                    );
                ui.separator();
                terrains(ui, meaning);
            });
            menu.response
                .accessible_name(format!("Colour {}", index + 1));
            ui.end_row();
        }
    });
}

pub fn settings(ui: &mut Ui, drawing: &Drawing, import: &mut Import, colours: &mut Option<usize>) {
    fn row<T: Numeric>(ui: &mut Ui, name: &str, help: &str, field: NumberField<T>) {
        ui.label(name).on_hover_text(help);
        ui.horizontal(|ui| field.show(ui, name).on_hover_text(help));
        ui.end_row();
    }

    let shown = colours.unwrap_or(drawing.swatches.len());
    let help =
        "How many it was drawn with. Raise it if one is missing. It starts the meanings afresh.";
    let mut count = shown;
    row(
        ui,
        "Colours",
        help,
        NumberField::new(&mut count, 1..=Drawing::MOST_COLOURS).speed(0.05),
    );
    if count != shown {
        *colours = Some(count);
    }
    let help = "Smaller patches are filled from their neighbours. Borders and thin rivers stay.";
    row(
        ui,
        "Specks under",
        help,
        NumberField::new(&mut import.speck_pixels, 0..=100_000).unit(" px"),
    );
    ui.label("World width");
    let field = ui.horizontal(|ui| {
        widgets::metres_field(ui, "World width", &mut import.scale.width_m, Scale::METRES)
    });
    if field
        .inner
        .on_hover_text(format!(
            "Along the longer side of the map, which has {} pixels.",
            drawing.size
        ))
        .changed()
    {
        import.scale = Scale::natural(import.scale.width_m);
    }
    ui.end_row();
}
