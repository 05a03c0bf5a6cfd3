//! Opens the window, or says in plain words why it cannot.

use std::panic;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use eframe::egui_wgpu::{WgpuConfiguration, WgpuSetupCreateNew};
use eframe::wgpu::Backends;
use egui::Color32;

use super::app::App;
use super::flows::path_picker;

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
pub fn run(file: Option<&Path>) -> Result<(), LaunchError> {
    let has_console = keep_console();
    path_picker::listen_for_missing_dialogs();
    // The window libraries panic when a system library is missing. Until the window is up, that
    // is an error for the user and not a crash.
    let started = Arc::new(AtomicBool::new(false));
    let (report_panic, has_started) = (panic::take_hook(), started.clone());
    panic::set_hook(Box::new(move |info| {
        if has_started.load(Ordering::Relaxed) {
            report_panic(info);
        }
    }));
    let mut first_failure = None;
    for backends in backends_to_try() {
        let outcome = panic::catch_unwind(panic::AssertUnwindSafe(|| {
            open(file.map(Path::to_owned), backends, &started)
        }));
        let has_started = started.load(Ordering::Relaxed);
        let (failure, may_be_driver) = match outcome {
            Ok(Ok(())) => return Ok(()),
            Ok(Err(error)) => (explain(&error), matches!(error, eframe::Error::Wgpu(_))),
            Err(panic) if has_started => panic::resume_unwind(panic),
            Err(panic) => {
                let cause = super::task::panic_message(&*panic);
                (format!("the editor cannot open a window: {cause}"), true)
            }
        };
        first_failure.get_or_insert(failure);
        if has_started || !may_be_driver {
            break;
        }
    }
    let failure = first_failure.unwrap_or_default();
    if !has_console {
        rfd::MessageDialog::new()
            .set_level(rfd::MessageLevel::Error)
            .set_title("Landbrush")
            .set_description(super::widgets::notices::capitalised(failure.clone()))
            .show();
    }
    Err(LaunchError(failure))
}

/// All backends together, so that wgpu picks the best; then each alone, because one broken
/// driver can make the combined attempt fail.
fn backends_to_try() -> Vec<Backends> {
    let built = eframe::wgpu::Instance::enabled_backend_features();
    let modern = [Backends::METAL, Backends::VULKAN, Backends::DX12];
    let alone = modern.into_iter().chain([Backends::GL]);
    let all = std::iter::once(Backends::PRIMARY | Backends::GL)
        .chain(alone.filter(|one| built.contains(*one)));
    Backends::from_env().map_or_else(|| all.collect(), |named| vec![named])
}

fn open(file: Option<PathBuf>, backends: Backends, started: &AtomicBool) -> eframe::Result {
    let mut setup = WgpuSetupCreateNew::without_display_handle();
    setup.instance_descriptor.backends = backends;
    let options = eframe::NativeOptions {
        viewport: egui::ViewportBuilder::default()
            .with_title("Landbrush")
            .with_app_id("landbrush")
            .with_icon(icon().unwrap_or_default())
            .with_inner_size([1440.0, 860.0])
            .with_min_inner_size([1024.0, 640.0]),
        wgpu_options: WgpuConfiguration {
            wgpu_setup: setup.into(),
            ..Default::default()
        },
        // The default menu takes Cmd+Q, and quits without asking about unsaved work.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
        })),
        ..Default::default()
    };
    let create = Box::new(|creation: &eframe::CreationContext| {
        started.store(true, Ordering::Relaxed);
        let mut app = App::start(creation, file);
        if let Some(folder) = eframe::storage_dir("landbrush") {
            app.keep_copies_in(folder.join("recovery"));
        }
        Ok(Box::new(app) as Box<dyn eframe::App>)
    });
    eframe::run_native("Landbrush", options, create)
}

/// Closes a console that was made just for this process, as Explorer does. Returns whether one is left.
///
/// The program uses the console subsystem, because shells do not wait for a GUI program.
#[cfg(windows)]
#[expect(unsafe_code, reason = "calls into Windows")]
fn keep_console() -> bool {
    use windows_sys::Win32::System::Console::{
        FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE,
        SetStdHandle,
    };
    let mut processes = [0; 2];
    // SAFETY: the list has room for as many ids as it is said to.
    let count = unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) };
    if count == 1 {
        // SAFETY: neither call takes memory of ours. Windows may reuse the closed handles, so they are
        // set to null, and Rust then drops what is printed.
        unsafe {
            FreeConsole();
            for stream in [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
                SetStdHandle(stream, std::ptr::null_mut());
            }
        }
    }
    count > 1
}

#[cfg(not(windows))]
fn keep_console() -> bool {
    true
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
    let pixels = picture.pixels().iter();
    Ok(egui::IconData {
        rgba: pixels.flat_map(Color32::to_srgba_unmultiplied).collect(),
        width: picture.width() as u32,
        height: picture.height() as u32,
    })
}

fn explain(error: &eframe::Error) -> String {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    match error {
        eframe::Error::Wgpu(_) => {
            let advice = match std::env::consts::OS {
                _ if is_set("WGPU_BACKEND") => "It tried only what WGPU_BACKEND names; unset that to try the others",
                "windows" => "It needs DirectX 12, Vulkan or OpenGL 3.3; install the newest driver from the maker of your graphics card",
                "macos" => "It needs Metal, which a virtual machine may lack",
                _ => "It needs Vulkan or OpenGL; on Debian or Ubuntu, install libvulkan1 and mesa-vulkan-drivers",
            };
            format!("the editor found no graphics driver that it can use. {advice}.")
        }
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
