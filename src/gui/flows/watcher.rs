use std::sync::mpsc::{self, RecvTimeoutError};

use crate::files::{Error, LandscapeFile, Watch};

/// Reads a landscape again whenever another program has changed it. The thread ends when this is dropped.
pub struct Watcher {
    changes: mpsc::Receiver<Result<LandscapeFile, Error>>,
    _alive: mpsc::Sender<()>,
}

impl Watcher {
    pub fn spawn(ctx: &egui::Context, file: &LandscapeFile) -> Self {
        let ((sender, changes), (alive, dropped)) = (mpsc::channel(), mpsc::channel());
        let (mut watch, ctx) = (Watch::since(file), ctx.clone());
        std::thread::spawn(move || {
            while dropped.recv_timeout(Watch::PAUSE) == Err(RecvTimeoutError::Timeout) {
                let change = watch.look();
                if change.is_some_and(|change| sender.send(change).is_ok()) {
                    ctx.request_repaint();
                }
            }
        });
        Self {
            changes,
            _alive: alive,
        }
    }

    pub fn newest(&self) -> Option<Result<LandscapeFile, Error>> {
        self.changes.try_iter().last()
    }
}
