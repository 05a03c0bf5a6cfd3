//! Which commands cannot run just now, and why. Menus, buttons, keys and the palette all go by this.

use super::Command;
use crate::editing::{Editor, Toolbox};

#[derive(Clone, Default)]
pub struct Obstacles(Vec<(Command, &'static str)>);

impl Obstacles {
    pub fn new(editor: &Editor, toolbox: &Toolbox, shows_scene: bool) -> Self {
        let (landscape, description) = (editor.landscape(), &editor.landscape().description);
        let position = description.position(toolbox.options.terrain(description));
        let (position, count) = (position.unwrap_or(0), description.terrains.len());
        let has_selection = toolbox.selected(landscape).is_some();
        let select = "Select a part of the map first, with the Select tool (S).";
        let alone = "This is the only terrain.";
        #[rustfmt::skip]
        let conditions = [
            (Command::Undo, editor.undo_label().is_some(), "There is nothing to undo."),
            (Command::Redo, editor.redo_label().is_some(), "There is nothing to redo."),
            (Command::Cut, has_selection, select),
            (Command::Copy, has_selection, select),
            (Command::Crop, has_selection, select),
            (Command::Paste, toolbox.can_paste(), "Copy a part of the map first."),
            (Command::DeleteSelected, toolbox.can_delete(landscape), "Nothing is selected."),
            (Command::MoveTerrainUp, position > 0, "This terrain is the first already."),
            (Command::MoveTerrainDown, position + 1 < count, "This terrain is the last already."),
            (Command::ReplaceTerrain, count > 1, alone),
            (Command::DeleteTerrain, count > 1, alone),
            (Command::SavePicture, shows_scene, "The 3D view is not shown. V shows it."),
        ];
        let unmet = conditions.into_iter().filter(|(_, is_met, _)| !is_met);
        Self(
            unmet
                .map(|(command, _, reason)| (command, reason))
                .collect(),
        )
    }

    pub fn to(&self, command: Command) -> Option<&'static str> {
        let found = self.0.iter().find(|(own, _)| *own == command);
        found.map(|(_, reason)| *reason)
    }

    /// Leaves them where this frame's widgets find them.
    pub fn publish(self, ctx: &egui::Context) {
        ctx.data_mut(|data| data.insert_temp(egui::Id::NULL, self));
    }

    pub fn published(ctx: &egui::Context) -> Self {
        ctx.data(|data| data.get_temp(egui::Id::NULL))
            .unwrap_or_default()
    }
}
