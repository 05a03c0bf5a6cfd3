//! Each command's label, help and keys, written once for the menus, the buttons and the help.

use egui::{Event, Key, KeyboardShortcut, Modifiers};
use strum::{IntoEnumIterator, VariantArray};

use crate::editing::Tool;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter)]
pub enum Command {
    New,
    Open,
    Save,
    SaveAs,
    Export,
    ExportMesh,
    ExportAgain,
    ExportPalette,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    DeleteSelected,
    SelectAll,
    Tool(Tool),
    EndCurve,
    SmallerBrush,
    LargerBrush,
    SwapTerrains,
    AddTerrain,
    DuplicateTerrain,
    RenameTerrain,
    MoveTerrainUp,
    MoveTerrainDown,
    DeleteTerrain,
    ReplaceTerrain,
    GenerateMap,
    ResizeMap,
    ResizeCanvas,
    Crop,
    FlipWestEast,
    FlipNorthSouth,
    TurnRight,
    TurnLeft,
    Drain,
    Trace,
    StreamToPath,
    ZoomIn,
    ZoomOut,
    Fit,
    ActualSize,
    ShowObjects,
    ShowGrid,
    SwapTheme,
    SwapScene,
    Walk,
    Fly,
    Figure,
    FrameAll,
    SavePicture,
    SaveLandPicture,
    Palette,
    Help,
}

pub struct Spec {
    pub label: &'static str,
    pub help: &'static str,
    pub keys: Vec<KeyboardShortcut>,
}

impl Command {
    pub fn spec(self) -> Spec {
        let plain = |key| KeyboardShortcut::new(Modifiers::NONE, key);
        let ctrl = |key| KeyboardShortcut::new(Modifiers::COMMAND, key);
        let ctrl_shift = |key| KeyboardShortcut::new(Modifiers::COMMAND | Modifiers::SHIFT, key);
        #[rustfmt::skip]
        let (label, keys, help) = match self {
            Self::New => ("New…", vec![ctrl(Key::N)], "Start another landscape."),
            Self::Open => ("Open…", vec![ctrl(Key::O)], "Open a landscape's XML file, a drawing or a heightmap."),
            Self::Save => ("Save", vec![ctrl(Key::S)], "Write the XML and the terrain map."),
            Self::SaveAs => ("Save as…", vec![ctrl_shift(Key::S)], "Save under another name, with a map of its own."),
            Self::Export => ("Export…", vec![ctrl(Key::E)], "Write the land for Unity, Unreal, Godot, another engine or a printer, at any size."),
            Self::ExportMesh => ("Export a mesh…", vec![ctrl(Key::M)], "Write the land as a GLB, OBJ or STL model."),
            Self::ExportAgain => ("Export again", vec![ctrl_shift(Key::E)], "Repeat the export for each engine, and the last mesh. The engines' settings are saved with the landscape."),
            Self::ExportPalette => ("Export the palette…", vec![], "Write the terrains' map colours as a .gpl palette, for Krita, GIMP or Aseprite."),
            Self::Quit => ("Quit", vec![ctrl(Key::Q)], "Close Landbrush."),
            Self::Undo => ("Undo", vec![ctrl(Key::Z)], "Take back the last stroke or change."),
            Self::Redo => ("Redo", vec![ctrl_shift(Key::Z), ctrl(Key::Y)], "Do again what was taken back."),
            Self::Cut => ("Cut", vec![ctrl(Key::X)], "Copy the selection, and delete it."),
            Self::Copy => ("Copy", vec![ctrl(Key::C)], "Copy the selection, with the ground beneath it."),
            Self::Paste => ("Paste", vec![ctrl(Key::V)], "Put down what was copied, at the pointer. Drag it into place."),
            Self::DeleteSelected => ("Delete the selection", vec![plain(Key::Delete), plain(Key::Backspace)], "Remove the chosen point, path or object, or fill a selected area with what lies around it."),
            Self::SelectAll => ("Select all", vec![ctrl(Key::A)], "Select the whole map."),
            Self::Tool(tool) => (tool.spec().label, Vec::from_iter(Key::from_name(tool.spec().key).map(plain)), tool.spec().help),
            Self::EndCurve => ("End the curve", vec![plain(Key::Enter)], "The next click starts another."),
            Self::SmallerBrush => ("Smaller brush", vec![plain(Key::OpenBracket)], "Paint a narrower line."),
            Self::LargerBrush => ("Larger brush", vec![plain(Key::CloseBracket)], "Paint a wider line."),
            Self::SwapTerrains => ("Previous terrain", vec![plain(Key::X)], "Swap with the terrain chosen before."),
            Self::AddTerrain => ("Add terrains…", vec![plain(Key::A)], "Choose more kinds of land from the library, or from another landscape."),
            Self::DuplicateTerrain => ("Duplicate terrain", vec![], "Add a copy of the chosen terrain, to vary."),
            Self::RenameTerrain => ("Rename terrain", vec![plain(Key::F2)], "Type another name for the chosen terrain."),
            Self::MoveTerrainUp => ("Move terrain up", vec![], "The order sets the number keys, and the eraser paints the first."),
            Self::MoveTerrainDown => ("Move terrain down", vec![], "The order sets the number keys, and the eraser paints the first."),
            Self::DeleteTerrain => ("Delete terrain…", vec![], "Remove the chosen terrain, and give its land to another."),
            Self::ReplaceTerrain => ("Replace everywhere…", vec![], "Put another terrain wherever the chosen one is painted."),
            Self::GenerateMap => ("Generate a map…", vec![], "Paint the whole map by chance, from a weight for each terrain."),
            Self::ResizeMap => ("Resize the map…", vec![], "The same world on more pixels or fewer."),
            Self::ResizeCanvas => ("Extend or crop…", vec![], "Add land on any side, or cut some off. No hill moves."),
            Self::Crop => ("Crop to the selection", vec![], "Keep only what is selected. No hill moves."),
            Self::FlipWestEast => ("Flip west to east", vec![], "Mirror the painting."),
            Self::FlipNorthSouth => ("Flip north to south", vec![], "Mirror the painting."),
            Self::TurnRight => ("Turn right", vec![], "Turn the painting a quarter clockwise."),
            Self::TurnLeft => ("Turn left", vec![], "Turn the painting a quarter anticlockwise."),
            Self::Drain => ("Let water shape the land", vec![], "Turn drainage on for every terrain that suits it, with valleys and streams."),
            Self::Trace => ("Trace a picture…", vec![], "Lay a picture over the map, to paint by. It is saved with the landscape."),
            Self::StreamToPath => ("Make a stream editable", vec![plain(Key::Y)], "Turn the stream nearest the pointer, or else the middle of the view, into a river path."),
            Self::ZoomIn => ("Zoom in", vec![plain(Key::Plus), plain(Key::Equals)], "Look closer."),
            Self::ZoomOut => ("Zoom out", vec![plain(Key::Minus)], "Look from further away."),
            Self::Fit => ("Fit to window", vec![ctrl(Key::Num0)], "Show the whole map."),
            Self::ActualSize => ("Zoom to 100%", vec![ctrl(Key::Num1)], "One screen pixel for each map pixel."),
            Self::ShowObjects => ("Show objects", vec![plain(Key::T)], "Show or hide the scattered trees and rocks. They appear as you come close."),
            Self::ShowGrid => ("Grid", vec![ctrl(Key::G)], "Show or hide a grid, which shapes, points and objects snap to."),
            Self::SwapTheme => ("Swap the dark and light themes", vec![], "Change from dark to light, or back. The View menu can also follow the system's theme."),
            Self::SwapScene => ("Swap land and 3D", vec![plain(Key::V)], "Show the 3D view in place of the land from above, or the other way about."),
            Self::Walk => ("Walk", vec![plain(Key::W)], "Click a place, and see the land from there at eye height."),
            Self::Fly => ("Fly", vec![plain(Key::Z)], "Fly freely from the present 3D view. Once more, to land and walk."),
            Self::Figure => ("Figure for scale", vec![plain(Key::J)], "Stand a person, 1.8 m tall, at the pointer or in the middle of the 3D view. Once more, to take it away."),
            Self::FrameAll => ("Frame all in 3D", vec![plain(Key::Home)], "Show the whole land in the 3D view."),
            Self::SaveLandPicture => ("Save a picture of the land…", vec![], "Render the land from above as a PNG at any size, for a relief map or a poster."),
            Self::SavePicture => ("Save the 3D view…", vec![], "Write the 3D view as a PNG picture, at any size."),
            Self::Palette => ("Find a command…", vec![ctrl(Key::K), ctrl_shift(Key::P)], "Run any command by typing a word or two."),
            Self::Help => ("Keys and gestures", vec![plain(Key::F1)], "List what the keys and the mouse do."),
        };
        Spec { label, help, keys }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        Self::iter().flat_map(|command| {
            if let Self::Tool(_) = command {
                Tool::VARIANTS.iter().copied().map(Self::Tool).collect()
            } else {
                vec![command]
            }
        })
    }

    /// Whether a stroke in progress continues through this command. The others end it first.
    pub fn keeps_gesture(self) -> bool {
        use Command::{
            ActualSize, Fit, FrameAll, LargerBrush, ShowObjects, SmallerBrush, SwapTerrains,
            ZoomIn, ZoomOut,
        };
        matches!(
            self,
            Self::Tool(_)
                | SmallerBrush
                | LargerBrush
                | SwapTerrains
                | ZoomIn
                | ZoomOut
                | Fit
                | ActualSize
                | FrameAll
                | ShowObjects
        )
    }

    /// Its first shortcut, as this system writes it.
    pub fn key_text(self, ctx: &egui::Context) -> Option<String> {
        Some(shortcut_text(ctx, *self.spec().keys.first()?))
    }

    pub fn tooltip(self, ui: &mut egui::Ui) {
        let spec = self.spec();
        let keys = self.key_text(ui.ctx());
        let keys = keys.map(|keys| format!("  ({keys})")).unwrap_or_default();
        ui.strong(format!("{}{keys}", spec.label.trim_end_matches('…')));
        ui.label(spec.help);
    }

    /// The command that a key event means. While text is being typed, the field keeps its keys.
    pub fn for_event(event: &Event, is_typing: bool) -> Option<Self> {
        // The window library turns these three shortcuts into events of their own.
        match event {
            Event::Cut if !is_typing => return Some(Self::Cut),
            Event::Copy if !is_typing => return Some(Self::Copy),
            Event::Paste(_) if !is_typing => return Some(Self::Paste),
            _ => {}
        }
        let Event::Key {
            key,
            modifiers,
            pressed: true,
            repeat,
            ..
        } = *event
        else {
            return None;
        };
        let matches = |keys: &KeyboardShortcut| {
            keys.logical_key == key
                && if keys.modifiers.is_none() {
                    // Many keyboards need Shift or AltGr for a bracket or a plus.
                    !is_typing && (!modifiers.command || modifiers.alt)
                } else {
                    modifiers.matches_exact(keys.modifiers)
                }
        };
        let command = Self::all().find(|command| command.spec().keys.iter().any(matches))?;
        let is_for_text = matches!(
            command,
            Self::Undo | Self::Redo | Self::Cut | Self::Copy | Self::Paste | Self::SelectAll
        );
        let repeats = matches!(
            command,
            Self::Undo
                | Self::Redo
                | Self::SmallerBrush
                | Self::LargerBrush
                | Self::ZoomIn
                | Self::ZoomOut
        );
        (!(is_typing && is_for_text) && (repeats || !repeat)).then_some(command)
    }
}

pub fn shortcut_text(ctx: &egui::Context, keys: KeyboardShortcut) -> String {
    // egui would write "OpenBracket".
    if keys.modifiers.is_none() {
        keys.logical_key.symbol_or_name().to_owned()
    } else {
        ctx.format_shortcut(&keys)
    }
}

/// The keys that choose the first terrains of the list.
pub const TERRAIN_KEYS: [Key; 9] = {
    use Key::{Num1, Num2, Num3, Num4, Num5, Num6, Num7, Num8, Num9};
    [Num1, Num2, Num3, Num4, Num5, Num6, Num7, Num8, Num9]
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shortcut_reaches_its_own_command() {
        for command in Command::all() {
            for KeyboardShortcut {
                modifiers,
                logical_key: key,
            } in command.spec().keys
            {
                let event = Event::Key {
                    key,
                    physical_key: None,
                    pressed: true,
                    repeat: false,
                    modifiers,
                };
                assert_eq!(Command::for_event(&event, false), Some(command));
                assert!(modifiers.command || !TERRAIN_KEYS.contains(&key));
            }
        }
        for tool in Tool::VARIANTS {
            let key = tool.spec().key;
            assert!(key.is_empty() || Key::from_name(key).is_some(), "{tool:?}");
        }
    }
}
