use std::sync::{Arc, Mutex, mpsc};
use std::thread::Result;
use std::time::Duration;

use super::{Cancel, WholeMapPass};

/// The pass with its caches, and its result unless it was cancelled.
type Outcome<P> = (P, Option<<P as WholeMapPass>::Output>);

/// One solve of a pass, in the background. Dropping it cancels the solve.
pub struct Job<P: WholeMapPass> {
    outcome: Mutex<mpsc::Receiver<Result<Outcome<P>>>>,
    cancel: Arc<Cancel>,
}

impl<P: WholeMapPass> Job<P> {
    /// It gets a pool of its own, because the threads of any other may all be waiting for its result.
    pub fn spawn(mut pass: P, input: P::Input, threads: usize) -> Self {
        let ((sender, receiver), cancel) = (mpsc::channel(), Arc::<Cancel>::default());
        let job = Self {
            outcome: receiver.into(),
            cancel: cancel.clone(),
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.expect("the system can start threads").spawn(move || {
            let solve = std::panic::AssertUnwindSafe(|| pass.solve(&input, &cancel));
            // If the job was dropped, nobody is listening.
            let _ = sender.send(std::panic::catch_unwind(solve).map(|output| (pass, output)));
        });
        job
    }

    pub fn cancel(&self) {
        self.cancel.request();
    }

    /// The outcome, if the solve ends within `timeout`.
    pub fn wait(&mut self, timeout: Duration) -> Option<Outcome<P>> {
        let outcome = self.outcome.get_mut().ok()?.recv_timeout(timeout).ok()?;
        Some(outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}

impl<P: WholeMapPass> Drop for Job<P> {
    fn drop(&mut self) {
        self.cancel();
    }
}
