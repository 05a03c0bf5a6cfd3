use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc;

/// Work on another thread, which wakes the window when it ends.
pub struct Task<T>(mpsc::Receiver<Result<T, String>>);

impl<T: Send + 'static> Task<T> {
    pub fn spawn(ctx: &egui::Context, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        let ctx = ctx.clone();
        std::thread::spawn(move || {
            let outcome = catch_unwind(AssertUnwindSafe(work))
                .map_err(|panic| format!("internal error: {}", panic_message(&*panic)));
            // The task may have been dropped.
            let _ = sender.send(outcome);
            ctx.request_repaint();
        });
        Self(receiver)
    }

    /// The result, once. A panic comes back as its message, so that the document stays open.
    pub fn poll(&self) -> Option<Result<T, String>> {
        self.0.try_recv().ok()
    }
}

pub fn panic_message(panic: &(dyn Any + Send)) -> &str {
    let owned = panic.downcast_ref::<String>().map(String::as_str);
    owned
        .or_else(|| panic.downcast_ref::<&str>().copied())
        .unwrap_or("no reason was given")
}
