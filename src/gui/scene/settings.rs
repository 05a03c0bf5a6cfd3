//! How the 3D view draws, and the controls for that.

use egui::Ui;
use serde::{Deserialize, Serialize};

use super::quality::Quality;
use crate::gui::commands::action::Action;
use crate::gui::commands::command::Command;
use crate::gui::widgets;
use crate::gui::widgets::number_field::NumberField;
use crate::preview::Look;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SceneSettings {
    pub style: Style,
    /// A power of two.
    pub block_px: u8,
    /// Not saved, because after a restart it could be mistaken for the land's true shape.
    #[serde(skip)]
    pub exaggeration: f32,
    pub has_haze: bool,
    /// With none, it suits the graphics driver.
    pub quality: Option<Quality>,
    /// Whether wind and waves move while the camera stands still. Not saved, as it keeps the GPU busy.
    #[serde(skip)]
    pub is_animated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Style {
    Solid,
    Wireframe,
    Blocks,
}

const STYLES: [(Style, &str, &str); 3] = [
    (
        Style::Solid,
        "Solid",
        "The land with its texture, under the sun.",
    ),
    (
        Style::Wireframe,
        "Wireframe",
        "The triangles that are drawn, which get finer towards the camera.",
    ),
    (Style::Blocks, "Blocks", "A coloured column for each cell."),
];

const QUALITIES: [(Quality, &str, &str); 3] = [
    (Quality::Low, "Low", "For a computer with no graphics card."),
    (
        Quality::Medium,
        "Medium",
        "For integrated graphics: smooth edges, and shadows and grass further out.",
    ),
    (
        Quality::High,
        "High",
        "For a graphics card: the sharpest materials and shadows, and the most trees and grass.",
    ),
];

impl Default for SceneSettings {
    fn default() -> Self {
        Self {
            style: Style::Solid,
            block_px: 8,
            exaggeration: 1.0,
            has_haze: true,
            quality: None,
            is_animated: false,
        }
    }
}

impl SceneSettings {
    pub fn menu(
        &mut self,
        ui: &mut Ui,
        cell_size_m: f64,
        usual: Option<Quality>,
        actions: &mut Vec<Action>,
    ) {
        let label = match widgets::rounded_text(self.exaggeration.into(), 2).as_str() {
            "1" => "Style".to_owned(),
            factor => format!("Style, {factor}×"),
        };
        let button = ui.button(label).on_hover_text(
            "Quality, wireframe, blocks, exaggerated heights and haze. None of them changes an export.",
        );
        egui::Popup::from_toggle_button_response(&button).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
            ui.set_width(290.0);
            self.style = widgets::segmented(ui, self.style, &STYLES).unwrap_or(self.style);
            if self.style == Style::Blocks {
                let sizes = [(1, "1"), (2, "2"), (4, "4"), (8, "8"), (16, "16"), (32, "32"), (64, "64")];
                let help = "Map pixels across one block. Far away, blocks too small to see are merged.";
                ui.label(format!("Pixels to a block, which is then {} across", widgets::distance_text(f64::from(self.block_px) * cell_size_m)));
                self.block_px = widgets::segmented(ui, self.block_px, &sizes.map(|(size, label)| (size, label, help))).unwrap_or(self.block_px);
            }
            ui.horizontal(|ui| {
                let help = "Stretches the heights in this view only. 1 is true to scale.";
                ui.label("Exaggeration").on_hover_text(help);
                ui.spacing_mut().slider_width = 140.0;
                NumberField::new(&mut self.exaggeration, Look::EXAGGERATIONS).decimals(2).unit("×").beside_slider(ui, "Exaggeration", true).on_hover_text(help);
            });
            ui.checkbox(&mut self.has_haze, "Haze").on_hover_text("Far land fades into the sky.");
            ui.checkbox(&mut self.is_animated, "Wind and waves").on_hover_text("Keeps the water and the leaves moving. Otherwise they move only while you walk or fly.");
            if let Some(shown) = self.quality.or(usual) {
                ui.label("Quality");
                if let Some(chosen) = widgets::segmented(ui, shown, &QUALITIES) {
                    self.quality = Some(chosen).filter(|chosen| Some(*chosen) != usual);
                }
            }
            ui.separator();
            for command in [Command::Figure, Command::SavePicture] {
                if ui.button(command.spec().label).on_hover_ui(|ui| command.tooltip(ui)).clicked() {
                    actions.push(command.into());
                    ui.close();
                }
            }
        });
    }
}
