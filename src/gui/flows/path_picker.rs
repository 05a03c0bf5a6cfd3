//! Asks for a path: through the system's dialog, or inside the window where there is none.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::files;
use crate::gui::commands::{ArtSlot, Purpose};
use crate::gui::dialogs::{self, Answer, PathPrompt};
use crate::gui::task::Task;

/// Which dialogs to try first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialogs {
    System,
    #[cfg(test)]
    InWindow,
}

pub struct Picked {
    pub path: PathBuf,
    /// Whether the dialog has already asked about replacing it.
    pub may_replace: bool,
}

pub struct PathPicker {
    pub purpose: Purpose,
    /// A folder, and a file name for saving.
    start: (PathBuf, String),
    system: Option<Task<Option<PathBuf>>>,
    prompt: Option<PathPrompt>,
}

impl PathPicker {
    pub fn new(
        ctx: &egui::Context,
        dialogs: Dialogs,
        purpose: Purpose,
        start: (PathBuf, String),
    ) -> Self {
        let has_system = dialogs == Dialogs::System && !NO_SYSTEM_DIALOG.load(Ordering::Relaxed);
        let system = has_system.then(|| system_dialog(ctx, &purpose, &start.0, &start.1));
        Self {
            purpose,
            start,
            system,
            prompt: None,
        }
    }

    pub fn show(&mut self, ctx: &egui::Context) -> Answer<Picked> {
        if let Some(system) = &self.system {
            match system.poll() {
                None => return dialogs::waiting(ctx, "Waiting for the file dialog…", "Cancel"),
                Some(Ok(Some(path))) => {
                    return Answer::Given(Picked {
                        path,
                        may_replace: true,
                    });
                }
                Some(Ok(None)) if !NO_SYSTEM_DIALOG.load(Ordering::Relaxed) => {
                    return Answer::Cancelled;
                }
                Some(_) => self.system = None,
            }
        }
        let prompt = self
            .prompt
            .get_or_insert_with(|| PathPrompt::new(&self.start.0, &self.start.1));
        prompt.show(ctx, &self.purpose).map(|path| Picked {
            path,
            may_replace: false,
        })
    }
}

/// Started here because macOS needs the main thread, and awaited elsewhere to keep the window alive.
fn system_dialog(
    ctx: &egui::Context,
    purpose: &Purpose,
    folder: &Path,
    name: &str,
) -> Task<Option<PathBuf>> {
    let dialog = rfd::AsyncFileDialog::new()
        .set_title(purpose.title())
        .set_directory(folder);
    let filtered = |kind: &str| dialog.clone().add_filter(kind, &purpose.extensions());
    let answer: Pin<Box<dyn Future<Output = Option<rfd::FileHandle>> + Send>> = match purpose {
        Purpose::Open => Box::pin(filtered("Landscapes, drawings and heightmaps").pick_file()),
        Purpose::Terrains => Box::pin(filtered("Landscapes").pick_file()),
        Purpose::Mesh(_) => Box::pin(filtered("Meshes").set_file_name(name).save_file()),
        Purpose::LandPicture(_) | Purpose::Picture(_) => {
            Box::pin(filtered("Pictures").set_file_name(name).save_file())
        }
        Purpose::SaveAs => Box::pin(filtered("Landscapes").set_file_name(name).save_file()),
        Purpose::Palette => Box::pin(filtered("Palettes").set_file_name(name).save_file()),
        Purpose::Art(ArtSlot::Model(_)) => Box::pin(filtered("Models").pick_file()),
        Purpose::Map(_) | Purpose::Tracing | Purpose::Art(_) => {
            Box::pin(filtered("Pictures").pick_file())
        }
        Purpose::ExportFolder => Box::pin(dialog.clone().pick_folder()),
    };
    Task::spawn(ctx, move || {
        pollster::block_on(answer).map(|file| file.path().to_owned())
    })
}

/// Where dialogs start when nothing suggests a folder.
pub fn default_folder(recent: &[PathBuf]) -> PathBuf {
    let mut folders = recent.iter().map(|path| files::folder_of(path).to_owned());
    folders
        .find(|folder| folder.is_dir())
        .or_else(|| std::env::current_dir().ok())
        .unwrap_or_default()
}

static NO_SYSTEM_DIALOG: AtomicBool = AtomicBool::new(false);

/// With no desktop portal and no zenity, rfd returns the same as for Cancel, so watch its log.
pub fn listen_for_missing_dialogs() {
    struct Listener;

    impl log::Log for Listener {
        fn enabled(&self, metadata: &log::Metadata) -> bool {
            metadata.target() == "rfd::backend::xdg_desktop_portal"
        }

        fn log(&self, record: &log::Record) {
            if self.enabled(record.metadata()) {
                NO_SYSTEM_DIALOG.store(true, Ordering::Relaxed);
            }
        }

        fn flush(&self) {}
    }

    if log::set_logger(&Listener).is_ok() {
        log::set_max_level(log::LevelFilter::Error);
    }
}
