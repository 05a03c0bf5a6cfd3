use egui::containers::menu::{MenuConfig, SubMenuButton};
use egui::{ThemePreference, Ui};
use strum::VariantArray;

use super::terrain_list;
use crate::files;
use crate::gui::canvas::view_words;
use crate::gui::commands::{Action, Command, Destination, FileAction};
use crate::gui::state::{Document, Settings};
use crate::gui::widgets::{NumberField, menu_button, menu_items};
use crate::model::Landscape;
use crate::preview::View;

pub fn menus(ui: &mut Ui, document: &Document, settings: &mut Settings, actions: &mut Vec<Action>) {
    egui::MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 6.0;
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.menu_button("File", |ui| file(ui, settings, actions));
        ui.menu_button("Edit", |ui| edit(ui, document, actions));
        ui.menu_button("Terrain", |ui| terrain_list::menu(ui, actions));
        ui.menu_button("Map", |ui| map(ui, actions));
        ui.menu_button("View", |ui| {
            view(ui, settings, document.landscape(), actions);
        });
        ui.menu_button("Help", |ui| {
            menu_items(ui, &[Command::Palette, Command::Help], actions);
        });
    });
}

fn file(ui: &mut Ui, settings: &mut Settings, actions: &mut Vec<Action>) {
    menu_items(ui, &[Command::New, Command::Open], actions);
    ui.add_enabled_ui(!settings.recent.is_empty(), |ui| {
        ui.menu_button("Open recent", |ui| {
            for path in &settings.recent {
                let folder = files::name_of(files::folder_of(path));
                let button = egui::Button::new(files::name_of(path)).shortcut_text(folder);
                let button = ui.add(button).on_hover_text(path.display().to_string());
                if button.clicked() {
                    actions.push(FileAction::Leave(Destination::File(path.clone())).into());
                }
            }
            ui.separator();
            if ui.button("Clear the list").clicked() {
                settings.recent.clear();
            }
        });
    });
    ui.separator();
    menu_items(ui, &[Command::Save, Command::SaveAs], actions);
    ui.checkbox(&mut settings.save_results, "Save heights and texture too").on_hover_text(
        "After each save, write the encoded heights, the texture and a manifest beside the XML.",
    );
    ui.separator();
    menu_items(ui, &[Command::Export, Command::ExportMesh], actions);
    menu_items(ui, &[Command::ExportAgain, Command::ExportPalette], actions);
    menu_items(
        ui,
        &[Command::SaveLandPicture, Command::SavePicture],
        actions,
    );
    ui.separator();
    menu_items(ui, &[Command::Quit], actions);
}

fn edit(ui: &mut Ui, document: &Document, actions: &mut Vec<Action>) {
    let editor = &document.editor;
    for (command, step) in [
        (Command::Undo, editor.undo_label()),
        (Command::Redo, editor.redo_label()),
    ] {
        let name = step.unwrap_or_default().to_lowercase();
        let label = format!("{} {name}", command.spec().label);
        actions.extend(menu_button(ui, command, label.trim_end()));
    }
    ui.separator();
    menu_items(ui, &[Command::Cut, Command::Copy, Command::Paste], actions);
    menu_items(ui, &[Command::DeleteSelected, Command::SelectAll], actions);
    ui.separator();
    menu_items(ui, &[Command::SmallerBrush, Command::LargerBrush], actions);
    menu_items(ui, &[Command::SwapTerrains], actions);
}

fn map(ui: &mut Ui, actions: &mut Vec<Action>) {
    menu_items(
        ui,
        &[
            Command::GenerateMap,
            Command::Trace,
            Command::Drain,
            Command::StreamToPath,
        ],
        actions,
    );
    ui.separator();
    menu_items(
        ui,
        &[Command::ResizeMap, Command::ResizeCanvas, Command::Crop],
        actions,
    );
    ui.separator();
    let flips = [Command::FlipWestEast, Command::FlipNorthSouth];
    menu_items(ui, &flips, actions);
    menu_items(ui, &[Command::TurnRight, Command::TurnLeft], actions);
}

fn view(ui: &mut Ui, settings: &mut Settings, landscape: &Landscape, actions: &mut Vec<Action>) {
    menu_items(ui, &[Command::ZoomIn, Command::ZoomOut], actions);
    menu_items(ui, &[Command::Fit, Command::ActualSize], actions);
    ui.separator();
    settings.panes.switches(ui, |ui, label, mut is_shown| {
        ui.checkbox(&mut is_shown, label)
    });
    let scene = [
        Command::SwapScene,
        Command::Walk,
        Command::Fly,
        Command::Figure,
        Command::FrameAll,
    ];
    menu_items(ui, &scene, actions);
    ui.separator();
    for &view in View::VARIANTS {
        let (label, help) = view_words(view);
        ui.radio_value(&mut settings.view, view, label)
            .on_hover_text(help);
    }
    let objects = Command::ShowObjects.spec();
    ui.checkbox(&mut settings.shows_objects, objects.label)
        .on_hover_text(objects.help);
    let stays_open =
        MenuConfig::new().close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
    SubMenuButton::new("Grid, slopes and units")
        .config(stays_open)
        .ui(ui, |ui| measures(ui, settings, landscape));
    ui.separator();
    let current = ui.ctx().options(|options| options.theme_preference);
    for (theme, label) in [
        (ThemePreference::System, "The system's theme"),
        (ThemePreference::Dark, "Dark"),
        (ThemePreference::Light, "Light"),
    ] {
        if ui.radio(theme == current, label).clicked() {
            ui.ctx().set_theme(theme);
        }
    }
}

fn measures(ui: &mut Ui, settings: &mut Settings, landscape: &Landscape) {
    let (mut spacing_m, cell_m) = (settings.grid_m(landscape), landscape.cell_size_m());
    egui::Grid::new("measures").num_columns(2).show(ui, |ui| {
        let grid = Command::ShowGrid.spec();
        ui.checkbox(&mut settings.shows_grid, grid.label)
            .on_hover_text(grid.help);
        let field = NumberField::new(&mut spacing_m, cell_m / 10.0..=cell_m * 1e5)
            .unit(" m")
            .decimals(2)
            .on_pixels_of(cell_m);
        if field
            .show(ui, "Grid spacing")
            .on_hover_text("From one line of the grid to the next.")
            .changed()
        {
            (settings.chosen_grid_m, settings.shows_grid) = (Some(spacing_m), true);
        }
        ui.end_row();
        let snap = egui::Checkbox::new(&mut settings.snaps, "Snap to the grid");
        ui.add_enabled(settings.shows_grid, snap)
            .on_hover_text("Shapes, selections, points and objects land on its crossings.");
        ui.end_row();
        let help =
            "Marks in red the ground that is too steep to walk. Most engines stop a walker at 45°.";
        ui.checkbox(&mut settings.tints_steep, "Tint slopes over")
            .on_hover_text(help);
        let field = NumberField::new(&mut settings.steep_degrees, 1..=89)
            .unit("°")
            .speed(0.2);
        settings.tints_steep |= field
            .show(ui, "Steepest walkable slope")
            .on_hover_text(help)
            .changed();
        ui.end_row();
        ui.checkbox(&mut settings.in_pixels, "Lengths in pixels")
            .on_hover_text("Shows lengths on the map in its pixels, as the XML has them.");
        ui.end_row();
    });
}
