//! The rows of the export dialog. Each offers only what the preset takes.

use std::ops::RangeInclusive;

use egui::{Checkbox, ComboBox, Ui};
use strum::VariantArray;

use crate::files::{ExportPlan, Layout, Rules, TextureSides};
use crate::foundation::mesh::Mesh;
use crate::foundation::{AskedSize, Size};
use crate::gui::dialogs::frame::row;
use crate::gui::theme;
use crate::gui::widgets::{self, NumberField, notices};
use crate::model::{ExportSettings, Landscape, Layer, Preset};

/// In the order that they are offered.
pub const ENGINES: [Preset; Preset::VARIANTS.len()] = [
    Preset::Unity,
    Preset::Unreal,
    Preset::Godot,
    Preset::HTerrain,
    Preset::Gltf,
    Preset::Print,
    Preset::Native,
];

/// `plan` has the values that the settings leave to the preset.
pub fn show(
    ui: &mut Ui,
    settings: &mut ExportSettings,
    landscape: &Landscape,
    plan: Option<&ExportPlan>,
) {
    let rules = Rules::of(settings.preset.unwrap_or_default());
    sizes(ui, settings, rules, landscape.size(), plan);
    let encodings: Vec<_> = rules
        .encodings
        .iter()
        .map(|encoding| (*encoding, encoding.words()))
        .collect();
    ui.label("Heights as");
    // A value that the preset fixes stays editable while the settings are invalid, as a file's may be.
    ui.add_enabled_ui(encodings.len() > 1 || plan.is_none(), |ui| {
        let shown = settings.encoding.unwrap_or(rules.encodings[0]);
        settings.encoding = menu(ui, "Heights as", shown, &encodings).or(settings.encoding);
    });
    ui.end_row();
    ui.label("Tiles");
    ui.add_enabled_ui(rules.takes_tiles || settings.tiles.is_some(), |ui| {
        tiles(ui, settings, rules);
    })
    .response
    .on_disabled_hover_text("It cuts one heightmap into regions by itself.");
    ui.end_row();
    ui.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| {
        ui.add_space(4.0);
        ui.label("Layers")
    });
    layers(ui, settings, rules, landscape);
    ui.end_row();
    if rules.makes_triangles(settings) {
        row(ui, "Triangles", "at most, for each tile", |ui| {
            let shown = settings.triangles.unwrap_or(rules.triangles);
            let allowed = 100..=Mesh::MAX_TRIANGLES as u32;
            settings.triangles = count(ui, "Triangles", shown, allowed).or(settings.triangles);
        });
    }
    if rules.is_printed {
        row(ui, "Print width", "mm along the longer side", |ui| {
            let planned = plan.map(|plan| plan.print_width_mm);
            let shown = settings.print_width_mm.or(planned).unwrap_or(1);
            settings.print_width_mm =
                count(ui, "Print width", shown, 1..=100_000).or(settings.print_width_mm);
        });
    }
}

/// Returns one that is newly chosen.
pub fn preset(ui: &mut Ui, shown: Preset) -> Option<Preset> {
    let options = ENGINES.map(|preset| (preset, Rules::words(preset)));
    ui.label("For");
    let chosen = menu(ui, "For", shown, &options);
    ui.end_row();
    ui.label("");
    ui.label(widgets::caption(format!(
        "You get {}.",
        Rules::of(shown).help
    )));
    ui.end_row();
    chosen
}

fn sizes(
    ui: &mut Ui,
    settings: &mut ExportSettings,
    rules: &Rules,
    map: Size,
    plan: Option<&ExportPlan>,
) {
    let tiles = settings.tiles.unwrap_or(Size::new(1, 1));
    let facts = |layout: fn(&ExportPlan) -> &Layout| {
        plan.map_or_else(String::new, |plan| {
            let [east_m, south_m] = plan.spacing_m(layout(plan));
            let spacing = widgets::distance_text(east_m.max(south_m));
            format!("{} samples, {spacing} apart", layout(plan).frame)
        })
    };
    let side = |ui: &mut Ui, name: &str, shown: u32, sides: Option<&[u32]>| match sides {
        None => count(ui, name, shown, 2..=Size::MAX_OUTPUT_SIDE),
        Some(sides) => {
            let mut chosen = shown;
            let menu = ComboBox::from_id_salt(name)
                .width(FIELD_WIDTH)
                .height(400.0)
                .selected_text(shown.to_string())
                .show_ui(ui, |ui| {
                    for side in Layout::legal_sides(sides, map, tiles) {
                        ui.selectable_value(&mut chosen, side, side.to_string());
                    }
                });
            menu.response.accessible_name(name);
            (chosen != shown).then_some(chosen)
        }
    };
    let heights = settings
        .size
        .map(AskedSize::longer_side)
        .or(plan.map(|plan| plan.heights.frame.longer_side()))
        .unwrap_or(map.longer_side());
    row(ui, "Size", &facts(|plan| &plan.heights), |ui| {
        settings.size = side(ui, "Size", heights, rules.lattice.map(|lattice| lattice.sides)).map(AskedSize::LongerSide).or(settings.size);
    }).on_hover_text("Samples along the longer side. The land is generated anew at this size, so a larger one has finer detail.");
    let planned = plan.map(|plan| plan.texture.frame.longer_side());
    let texture = settings.texture_side.or(planned).unwrap_or(heights);
    let sides = if let TextureSides::Among(sides) = rules.texture_sides {
        Some(sides)
    } else {
        None
    };
    row(ui, "Texture size", &facts(|plan| &plan.texture), |ui| {
        let is_free = rules.texture_sides != TextureSides::AsHeights;
        ui.add_enabled_ui(is_free || settings.texture_side.is_some(), |ui| {
            if let Some(side) = side(ui, "Texture size", texture, sides) {
                let usual = plan.map_or(heights, |plan| plan.usual_texture.frame.longer_side());
                settings.texture_side = (side != usual).then_some(side);
            }
        })
        .response
        .on_disabled_hover_text("It needs its maps to be as large as the heights.");
    })
    .on_hover_text("For the texture, the normal map and the splat maps.");
}

fn tiles(ui: &mut Ui, settings: &mut ExportSettings, rules: &Rules) {
    let before = settings.tiles.unwrap_or(Size::new(1, 1));
    let fields = ui.horizontal(|ui| {
        let columns = count(ui, "Tile columns", before.width, 1..=64);
        ui.label("by");
        let rows = count(ui, "Tile rows", before.height, 1..=64);
        ui.weak("that share their edges");
        // A square grid of tiles stays square when the columns change, because engines need that.
        let rows = rows.or(columns.filter(|_| before.width == before.height));
        let width = columns.unwrap_or(before.width);
        Size::new(width, rows.unwrap_or(before.height))
    });
    let tiles = fields.inner;
    if tiles != before {
        settings.tiles = (tiles.area() > 1).then_some(tiles);
        if rules.lattice.is_some() {
            (settings.size, settings.texture_side) = (None, None);
        }
    }
}

fn layers(ui: &mut Ui, settings: &mut ExportSettings, rules: &Rules, landscape: &Landscape) {
    let grid = egui::Grid::new("layers").spacing([theme::GAP, 2.0]);
    grid.show(ui, |ui| {
        for layers in Layer::VARIANTS.chunks(4) {
            for &layer in layers {
                let (label, help) = layer.words();
                let is_usual = rules.always_writes(layer, &landscape.description);
                let mut is_on = is_usual || settings.layers.contains(&layer);
                let help = format!("{}.", notices::capitalised(help.to_owned()));
                let tick = ui.add_enabled(!is_usual, Checkbox::new(&mut is_on, label));
                if tick
                    .on_disabled_hover_text(format!("{help} This preset always writes it."))
                    .on_hover_text(help)
                    .changed()
                    && !settings.layers.remove(&layer)
                {
                    settings.layers.insert(layer);
                }
            }
            ui.end_row();
        }
    });
}

const FIELD_WIDTH: f32 = 80.0;

/// A field for a whole number. Returns the value if it changed.
fn count(ui: &mut Ui, name: &str, shown: u32, allowed: RangeInclusive<u32>) -> Option<u32> {
    let mut value = shown;
    let field = NumberField::new(&mut value, allowed).speed((f64::from(shown) / 200.0).max(0.05));
    field.show(ui, name);
    (value != shown).then_some(value)
}

/// Each option has a label and its help. Returns one that is newly chosen.
fn menu<T: Copy + PartialEq>(
    ui: &mut Ui,
    name: &str,
    shown: T,
    options: &[(T, (&str, &str))],
) -> Option<T> {
    let mut chosen = shown;
    let current = options.iter().find(|(option, _)| *option == shown);
    let words = current.map(|(_, words)| *words);
    let menu = ComboBox::from_id_salt(name)
        .width(2.5 * FIELD_WIDTH)
        .height(300.0)
        .selected_text(words.map_or("Choose one", |(label, _)| label))
        .show_ui(ui, |ui| {
            for &(option, (label, help)) in options {
                ui.selectable_value(&mut chosen, option, label)
                    .on_hover_text(notices::capitalised(help.to_owned()));
            }
        });
    menu.response
        .accessible_name(name)
        .on_hover_text(notices::capitalised(words.unwrap_or_default().1.to_owned()));
    (chosen != shown).then_some(chosen)
}
