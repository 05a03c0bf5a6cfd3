//! Opens the window, or says in plain words why it cannot.

use std::panic;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::app::App;
use super::path_picker;

/// Why the editor could not run.
#[derive(Debug, thiserror::Error)]
#[error(
    "{0}\nThe command line needs no display or driver: landbrush new, import, check, build, render, convert and mesh. \
     See landbrush --help."
)]
pub struct LaunchError(String);

/// Runs the editor until its window closes.
///
/// # Errors
/// If there is no display, no graphics driver, or a system library is missing.
pub fn run(file: Option<PathBuf>) -> Result<(), LaunchError> {
    path_picker::listen_for_missing_dialogs();
    let viewport = egui::ViewportBuilder::default()
        .with_title("Landbrush")
        .with_app_id("landbrush")
        .with_icon(icon().unwrap_or_default())
        .with_inner_size([1440.0, 860.0])
        .with_min_inner_size([1024.0, 640.0]);
    let options = eframe::NativeOptions {
        viewport,
        ..Default::default()
    };

    // The window libraries panic when a system library is missing. Until the window is up, that
    // is an error for the user and not a crash.
    let started = Arc::new(AtomicBool::new(false));
    let (report_panic, has_started) = (panic::take_hook(), started.clone());
    panic::set_hook(Box::new(move |info| {
        if has_started.load(Ordering::Relaxed) {
            report_panic(info);
        }
    }));
    let outcome = panic::catch_unwind(panic::AssertUnwindSafe(|| {
        let create = Box::new(|creation: &eframe::CreationContext| {
            started.store(true, Ordering::Relaxed);
            let mut app = App::start(creation, file);
            if let Some(folder) = eframe::storage_dir("landbrush") {
                app.keep_copies_in(folder.join("recovery"));
            }
            Ok(Box::new(app) as Box<dyn eframe::App>)
        });
        eframe::run_native("Landbrush", options, create)
    }));
    match outcome {
        Ok(result) => result.map_err(|error| LaunchError(explain(&error))),
        Err(panic) if started.load(Ordering::Relaxed) => panic::resume_unwind(panic),
        Err(panic) => Err(LaunchError(format!(
            "the editor cannot open a window: {}",
            super::task::panic_message(&*panic)
        ))),
    }
}

fn icon() -> Result<egui::IconData, String> {
    #[expect(
        clippy::default_trait_access,
        reason = "its type is from a crate that we do not name"
    )]
    let picture = egui_extras::image::load_svg_bytes(
        include_bytes!("../../assets/landbrush.svg"),
        &Default::default(),
    )?;
    Ok(egui::IconData {
        rgba: picture
            .pixels()
            .iter()
            .flat_map(egui::Color32::to_srgba_unmultiplied)
            .collect(),
        width: picture.width() as u32,
        height: picture.height() as u32,
    })
}

fn explain(error: &eframe::Error) -> String {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    match error {
        eframe::Error::Wgpu(_) => "the editor found no graphics driver that it can use. It needs \
             Vulkan, OpenGL, Metal or DirectX 12; on Debian or Ubuntu, install libvulkan1 and \
             mesa-vulkan-drivers."
            .to_owned(),
        _ if cfg!(target_os = "linux") && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") => {
            "the editor needs a display, and there is none: neither DISPLAY nor WAYLAND_DISPLAY is set."
                .to_owned()
        }
        _ => {
            // The cause comes after a path into the window library's source.
            let text = error.to_string();
            let cause = text.rsplit_once(".rs:").and_then(|(_, rest)| rest.split_once(": "));
            format!("the editor cannot open the display: {}", cause.map_or(&*text, |(_, cause)| cause))
        }
    }
}
