//! The side panel. Its pages tune the chosen terrain, the whole world, or what the tool works on.

mod art;
mod cells;
mod colour_picker;
mod dial;
mod form;
mod height;
mod material;
mod objects;
mod path;
mod placed;
mod range_bar;
mod row;
mod terrain;
mod texture;
mod tool;
mod world;

use egui::Ui;

use self::form::Form;
use self::terrain::TerrainTabs;
use self::tool::ToolPage;
use super::bars::terrain_list;
use super::commands::{Action, ArtSlot, FileAction, Purpose};
use super::state::Settings;
use super::theme;
use crate::editing::Toolbox;
use crate::generation::routes::Routes;
use crate::model::{Description, Landscape};

#[derive(Default)]
pub struct Inspector {
    page: Page,
    terrain: TerrainTabs,
    tool: ToolPage,
    /// Whether the world's width and height are edited independently.
    frees_slopes: bool,
    /// Where a dropped picture or model goes, going by what was last shown.
    pub drop_target: Option<ArtSlot>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Terrains,
    World,
    Tool,
}

impl Inspector {
    pub fn start_renaming(&mut self) {
        self.page = Page::Terrains;
        self.terrain.start_renaming();
    }

    pub fn is_on_objects(&self) -> bool {
        self.page == Page::Terrains && self.terrain.is_on_objects()
    }

    pub fn forget_document(&mut self) {
        self.page = Page::Terrains;
        self.terrain.forget_document();
    }

    /// The controls work on a copy of the description, which comes back as an action if it changed.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        (landscape, routes): (&Landscape, &Routes),
        toolbox: &mut Toolbox,
        settings: &mut Settings,
        actions: &mut Vec<Action>,
    ) -> Option<Action> {
        let chosen = toolbox.options.terrain(&landscape.description);
        self.header(ui, landscape, toolbox, actions);
        let mut draft = Description::clone(&landscape.description);
        let mut form = Form::new(draft.span, draft.cell_size_m);
        let scroll = egui::ScrollArea::vertical()
            .id_salt(self.page as u8)
            .auto_shrink(false);
        match self.page {
            Page::Terrains => {
                terrain_list::show(ui, landscape, chosen, actions);
                ui.separator();
                if let Some(action) = self
                    .terrain
                    .show(ui, &mut form, &mut draft, landscape, chosen)
                {
                    return Some(action);
                }
            }
            Page::World => {
                ui.separator();
                scroll.show(ui, |ui| {
                    world::show(
                        ui,
                        &mut form,
                        &mut draft,
                        landscape.size(),
                        &mut self.frees_slopes,
                    );
                });
            }
            Page::Tool => {
                ui.separator();
                let mut parts = tool::Parts {
                    form: &mut form,
                    draft: &mut draft,
                    landscape,
                    routes,
                    toolbox,
                    settings,
                    actions,
                };
                scroll.show(ui, |ui| self.tool.show(ui, &mut parts));
            }
        }
        self.drop_target = form.drop_target;
        actions.extend(
            form.browses
                .map(|slot| FileAction::Pick(Purpose::Art(slot)).into()),
        );
        let label = form.changed.filter(|_| draft != *landscape.description)?;
        Some(Action::Describe {
            label,
            description: Box::new(draft),
        })
    }

    /// The pages' buttons. The tool's page comes to the front whenever it has something new to show.
    fn header(
        &mut self,
        ui: &mut Ui,
        landscape: &Landscape,
        toolbox: &Toolbox,
        actions: &mut Vec<Action>,
    ) {
        let title = tool::title(toolbox, landscape);
        if self.tool.follow(toolbox, title) && (title.is_some() || self.page == Page::Tool) {
            self.page = if title.is_some() {
                Page::Tool
            } else {
                Page::Terrains
            };
        }
        let pages = [
            (
                Page::Terrains,
                Some("Terrains"),
                "The kinds of land that you paint with.",
            ),
            (
                Page::World,
                Some("World"),
                "The scale, smoothing and seed of the whole world.",
            ),
            (
                Page::Tool,
                title,
                "The controls of the tool that is in use.",
            ),
        ];
        ui.horizontal(|ui| {
            ui.set_height(theme::ROW_HEIGHT);
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.spacing_mut().button_padding.x = 5.0;
            for (page, label, help) in pages {
                if let Some(label) = label {
                    ui.selectable_value(&mut self.page, page, label)
                        .on_hover_text(help);
                }
            }
            if self.page == Page::Terrains {
                terrain_list::buttons(ui, actions);
            }
        });
    }
}
