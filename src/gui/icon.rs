/// The editor's own icons. They are drawn white, and tinted like text.
#[derive(Clone, Copy)]
pub enum Icon {
    Add,
    Brush,
    Close,
    Delete,
    Dice,
    Down,
    Duplicate,
    Eraser,
    File,
    Fill,
    Fit,
    Folder,
    Picker,
    Redo,
    Round,
    Square,
    Undo,
    Up,
    Warning,
}

impl Icon {
    pub fn image(self, side: f32) -> egui::Image<'static> {
        let source = match self {
            Self::Add => egui::include_image!("../../assets/icons/add.svg"),
            Self::Brush => egui::include_image!("../../assets/icons/brush.svg"),
            Self::Close => egui::include_image!("../../assets/icons/close.svg"),
            Self::Delete => egui::include_image!("../../assets/icons/delete.svg"),
            Self::Dice => egui::include_image!("../../assets/icons/dice.svg"),
            Self::Down => egui::include_image!("../../assets/icons/down.svg"),
            Self::Duplicate => egui::include_image!("../../assets/icons/duplicate.svg"),
            Self::Eraser => egui::include_image!("../../assets/icons/eraser.svg"),
            Self::File => egui::include_image!("../../assets/icons/file.svg"),
            Self::Fill => egui::include_image!("../../assets/icons/fill.svg"),
            Self::Fit => egui::include_image!("../../assets/icons/fit.svg"),
            Self::Folder => egui::include_image!("../../assets/icons/folder.svg"),
            Self::Picker => egui::include_image!("../../assets/icons/picker.svg"),
            Self::Redo => egui::include_image!("../../assets/icons/redo.svg"),
            Self::Round => egui::include_image!("../../assets/icons/round.svg"),
            Self::Square => egui::include_image!("../../assets/icons/square.svg"),
            Self::Undo => egui::include_image!("../../assets/icons/undo.svg"),
            Self::Up => egui::include_image!("../../assets/icons/up.svg"),
            Self::Warning => egui::include_image!("../../assets/icons/warning.svg"),
        };
        egui::Image::new(source).fit_to_exact_size(egui::Vec2::splat(side))
    }
}
