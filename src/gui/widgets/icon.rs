use crate::editing::Tool;

/// The editor's own icons. They are drawn white, and tinted like text.
#[derive(Clone, Copy)]
pub enum Icon {
    Add,
    Close,
    Delete,
    Dice,
    Down,
    Duplicate,
    File,
    Fit,
    Folder,
    Ragged,
    Redo,
    Round,
    Square,
    Tool(Tool),
    Undo,
    Up,
    Warning,
}

impl Icon {
    pub fn image(self, side: f32) -> egui::Image<'static> {
        let source = match self {
            Self::Add => egui::include_image!("../../../assets/icons/add.svg"),
            Self::Close => egui::include_image!("../../../assets/icons/close.svg"),
            Self::Delete => egui::include_image!("../../../assets/icons/delete.svg"),
            Self::Dice => egui::include_image!("../../../assets/icons/dice.svg"),
            Self::Down => egui::include_image!("../../../assets/icons/down.svg"),
            Self::Duplicate => egui::include_image!("../../../assets/icons/duplicate.svg"),
            Self::File => egui::include_image!("../../../assets/icons/file.svg"),
            Self::Fit => egui::include_image!("../../../assets/icons/fit.svg"),
            Self::Folder => egui::include_image!("../../../assets/icons/folder.svg"),
            Self::Ragged => egui::include_image!("../../../assets/icons/ragged.svg"),
            Self::Redo => egui::include_image!("../../../assets/icons/redo.svg"),
            Self::Round => egui::include_image!("../../../assets/icons/round.svg"),
            Self::Square => egui::include_image!("../../../assets/icons/square.svg"),
            Self::Tool(tool) => egui::ImageSource::Bytes {
                uri: format!("bytes://{tool:?}.svg").into(),
                bytes: tool.spec().icon.as_bytes().into(),
            },
            Self::Undo => egui::include_image!("../../../assets/icons/undo.svg"),
            Self::Up => egui::include_image!("../../../assets/icons/up.svg"),
            Self::Warning => egui::include_image!("../../../assets/icons/warning.svg"),
        };
        egui::Image::new(source).fit_to_exact_size(egui::Vec2::splat(side))
    }
}
