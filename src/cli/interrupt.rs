//! On Ctrl+C or a similar signal, cleans up unfinished writes and then exits as the signal would.

use crate::files::stop_writing;

#[cfg(unix)]
pub fn listen() {
    use std::io::IsTerminal;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    // Under nohup, which takes the terminal away, a hang-up must stay ignored.
    let hang_up = std::io::stderr().is_terminal().then_some(SIGHUP);
    let signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up));
    if let Ok(mut signals) = signals {
        std::thread::spawn(move || {
            if let Some(signal) = signals.forever().next() {
                stop_writing();
                // Die by the signal itself, since only then does a shell break out of a loop.
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        });
    }
}

/// Also handles Ctrl+Break and the closing of the console.
#[cfg(windows)]
#[expect(unsafe_code, reason = "a call into Windows")]
pub fn listen() {
    /// Windows runs it on a new thread, and ends the process when it returns false.
    extern "system" fn handler(_event: u32) -> windows_sys::core::BOOL {
        stop_writing();
        false.into()
    }

    // SAFETY: the handler has the signature that Windows expects, and lives as long as the process.
    unsafe {
        windows_sys::Win32::System::Console::SetConsoleCtrlHandler(Some(handler), true.into())
    };
}

#[cfg(not(any(unix, windows)))]
pub fn listen() {}
