//! The dialogs that are one question each.

use std::path::Path;

use super::frame::{Answer, buttons, buttons_or, modal};
use crate::files::{self, LandscapeFile, RecoveryCopy};
use crate::gui::commands::{Action, Destination, FileAction, Purpose};
use crate::gui::state::Document;
use crate::gui::widgets;
use crate::model::{Description, TerrainId};

pub fn unsaved(
    ctx: &egui::Context,
    document: &Document,
    destination: &Destination,
) -> Answer<FileAction> {
    modal(ctx, "Save your changes?", 380.0, |ui| {
        ui.label(format!(
            "{} has changes that will be lost if you do not save them.",
            document.name()
        ));
        buttons(ui, &["Save", "Don't save"]).map(|pressed| match pressed {
            0 => FileAction::SaveAndLeave(destination.clone()),
            _ => FileAction::DiscardAndLeave(destination.clone()),
        })
    })
}

pub fn replace(ctx: &egui::Context, path: &Path) -> Answer<()> {
    modal(ctx, "Replace the file?", 380.0, |ui| {
        ui.label(format!("{} exists already.", path.display()));
        buttons(ui, &["Replace"]).map(drop)
    })
}

pub fn conflict(ctx: &egui::Context, changed: &Path) -> Answer<FileAction> {
    modal(ctx, "Changed by another program", 400.0, |ui| {
        let name = files::name_of(changed);
        ui.label(format!(
            "{name} has changed on disk. If you save here, the landscape loses those changes."
        ));
        buttons(ui, &["Save as…", "Save anyway"]).map(|pressed| match pressed {
            0 => FileAction::Pick(Purpose::SaveAs),
            _ => FileAction::SaveAnyway,
        })
    })
}

pub fn missing_map(ctx: &egui::Context, landscape: &Path, map: &Path) -> Answer<FileAction> {
    modal(ctx, "The terrain map is missing", 440.0, |ui| {
        let name = files::name_of(landscape);
        ui.label(format!("{name} needs this picture, which is not there:"));
        ui.weak(map.display().to_string());
        ui.label("If it was moved or renamed, show Landbrush where it is now.");
        buttons(ui, &["Locate…"]).map(|_| FileAction::Pick(Purpose::Map(landscape.to_owned())))
    })
}

pub fn delete(
    ctx: &egui::Context,
    description: &Description,
    id: TerrainId,
    heir: &mut Option<TerrainId>,
) -> Answer<Action> {
    let Some(terrain) = description.terrain(id) else {
        return Answer::Cancelled;
    };
    modal(ctx, "Delete the terrain?", 320.0, |ui| {
        ui.label(format!("Where {} is painted, put:", terrain.name));
        if !terrain.kind.is_ground() {
            ui.selectable_value(heir, None, "The ground beneath it");
        }
        other_terrains(ui, description, id, heir);
        buttons(ui, &["Delete"]).map(|_| Action::Delete { id, heir: *heir })
    })
}

pub fn substitute(
    ctx: &egui::Context,
    description: &Description,
    old: TerrainId,
    new: &mut Option<TerrainId>,
) -> Answer<Action> {
    let Some(terrain) = description.terrain(old) else {
        return Answer::Cancelled;
    };
    modal(ctx, "Replace everywhere", 320.0, |ui| {
        ui.label(format!("Where {} is painted, put:", terrain.name));
        other_terrains(ui, description, old, new);
        buttons(ui, &["Replace"]).map(|_| Action::Substitute {
            old,
            new: new.unwrap_or(old),
        })
    })
}

/// A list of every terrain but `id`, to choose one from.
fn other_terrains(
    ui: &mut egui::Ui,
    description: &Description,
    id: TerrainId,
    heir: &mut Option<TerrainId>,
) {
    let others = description.terrains.iter().filter(|other| other.id != id);
    let scroll = egui::ScrollArea::vertical().max_height(240.0);
    scroll.show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for terrain in others {
            let look = (terrain.map_colour, terrain.name.as_str());
            let is_chosen = Some(terrain.id) == *heir;
            if widgets::list_row(ui, look, is_chosen, egui::Sense::click(), |_| ()).clicked() {
                *heir = Some(terrain.id);
            }
        }
    });
}

pub fn reload(ctx: &egui::Context, file: &mut Option<Box<LandscapeFile>>) -> Answer<Action> {
    let path = file.as_ref().map(|file| file.path());
    let name = path.map(files::name_of).unwrap_or_default();
    modal(ctx, "Changed by another program", 420.0, |ui| {
        ui.label(format!("{name} or its map has changed on disk, and you have unsaved work here. If you reload, Undo brings your work back."));
        buttons_or(ui, &["Reload"], "Keep mine").and_then(|_| {
            file.take().map_or(Answer::Cancelled, |file| {
                Answer::Given(FileAction::Reload(file).into())
            })
        })
    })
}

pub fn recover(ctx: &egui::Context, offer: &mut Option<Box<RecoveryCopy>>) -> Answer<Action> {
    let Some(copy) = offer.as_ref() else {
        return Answer::Cancelled;
    };
    let elapsed = copy.written_at().and_then(|time| time.elapsed().ok());
    let age = match elapsed.unwrap_or_default().as_secs() / 60 {
        0..2 => "a moment".to_owned(),
        minutes @ 2..120 => format!("{minutes} minutes"),
        minutes @ 120..2880 => format!("{} hours", minutes / 60),
        minutes => format!("{} days", minutes / 1440),
    };
    let answer = modal(ctx, "Recover your work?", 420.0, |ui| {
        ui.label(format!("Landbrush stopped while {} had unsaved changes. There is a copy of them from {age} ago.", copy.name));
        if let Some(original) = &copy.original {
            let path = original.path.display();
            ui.weak(format!("{path} stays as it is until you save."));
        }
        buttons_or(ui, &["Recover", "Discard"], "Later")
    });
    answer.and_then(|pressed| match offer.take() {
        Some(copy) if pressed == 0 => Answer::Given(FileAction::Recover(copy).into()),
        Some(copy) => {
            copy.discard();
            Answer::Cancelled
        }
        None => Answer::Cancelled,
    })
}
