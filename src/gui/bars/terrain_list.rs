//! The terrains, with their share of the map.

use egui::{Align, Layout, Response, RichText, Sense, Ui};

use crate::gui::commands::{Action, Command, TERRAIN_KEYS};
use crate::gui::widgets::Icon;
use crate::gui::{theme, widgets};
use crate::model::{Description, Landscape, TerrainId};

pub fn show(ui: &mut Ui, landscape: &Landscape, chosen: TerrainId, actions: &mut Vec<Action>) {
    let description = &landscape.description;
    let memory = ui.scope_id().with("chosen");
    let last_chosen =
        ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(memory, chosen), chosen));
    let counts = landscape.map.counts();
    // The list takes what the tabs below it can spare.
    let room = ui.available_height();
    let most_height = (room * 0.35)
        .max(room - 18.0 * theme::ROW_HEIGHT)
        .max(4.0 * theme::ROW_HEIGHT);
    egui::ScrollArea::vertical().id_salt("terrains").max_height(most_height).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for (position, terrain) in description.terrains.iter().enumerate() {
            let (id, look) = (terrain.id, (terrain.map_colour, terrain.name.as_str()));
            let row = widgets::list_row(ui, look, id == chosen, Sense::click_and_drag(), |ui| {
                let key = TERRAIN_KEYS.get(position).map_or("", |key| key.symbol_or_name());
                ui.add_sized([14.0, theme::ROW_HEIGHT], egui::Label::new(RichText::new(key).small().weak()));
                let paths = description.paths.iter().filter(|path| path.terrain == id).count();
                ui.label(share_text(counts[id.index()], landscape.size().area(), paths));
            });
            if id == chosen && id != last_chosen {
                row.scroll_to_me(None);
            }
            if row.clicked() || row.secondary_clicked() || row.drag_started() {
                actions.push(Action::Choose(id));
            }
            if row.double_clicked() {
                actions.push(Command::RenameTerrain.into());
            }
            row.dnd_set_drag_payload(id);
            actions.extend(drop_on(ui, &row, position, description));
            row.context_menu(|ui| menu(ui, actions));
            row.on_hover_text("Click to paint with it and tune it; drag to reorder. On the right: its share of the map, and its key.");
        }
    });
}

/// The commands for the chosen terrain.
pub fn menu(ui: &mut Ui, actions: &mut Vec<Action>) {
    let commands = [
        Command::AddTerrain,
        Command::DuplicateTerrain,
        Command::RenameTerrain,
        Command::MoveTerrainUp,
        Command::MoveTerrainDown,
        Command::ReplaceTerrain,
        Command::DeleteTerrain,
    ];
    widgets::menu_items(ui, &commands, actions);
}

pub fn buttons(ui: &mut Ui, actions: &mut Vec<Action>) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for (icon, command) in [
            (Icon::Delete, Command::DeleteTerrain),
            (Icon::Down, Command::MoveTerrainDown),
            (Icon::Up, Command::MoveTerrainUp),
            (Icon::Duplicate, Command::DuplicateTerrain),
            (Icon::Add, Command::AddTerrain),
        ] {
            widgets::command_icon(ui, icon, command, actions);
        }
    });
}

/// Shows where a dragged terrain would land, and moves it there when it is let go.
fn drop_on(ui: &Ui, row: &Response, position: usize, description: &Description) -> Option<Action> {
    let id = *row.dnd_hover_payload::<TerrainId>()?;
    let y = match description.position(id)?.cmp(&position) {
        std::cmp::Ordering::Less => row.rect.bottom(),
        std::cmp::Ordering::Equal => return None,
        std::cmp::Ordering::Greater => row.rect.top(),
    };
    ui.painter()
        .hline(row.rect.x_range(), y, (2.0, theme::ACCENT));
    row.dnd_release_payload::<TerrainId>()
        .map(|_| Action::Reorder { id, position })
}

fn share_text(count: usize, area: usize, paths: usize) -> String {
    match 100.0 * count as f64 / area as f64 {
        0.0 if paths == 1 => "1 path".to_owned(),
        0.0 if paths > 1 => format!("{paths} paths"),
        0.0 => "unused".to_owned(),
        ..0.1 => "<0.1%".to_owned(),
        percent => format!("{percent:.1}%"),
    }
}
