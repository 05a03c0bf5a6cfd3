use crate::gui::dialogs::Dialog;
use crate::gui::state::{Document, Settings};
use crate::gui::widgets::Notices;

/// The parts of the app that file work touches.
pub struct Workspace<'a> {
    pub ctx: &'a egui::Context,
    pub document: &'a mut Document,
    pub dialog: &'a mut Option<Dialog>,
    pub notices: &'a mut Notices,
    pub settings: &'a mut Settings,
}
