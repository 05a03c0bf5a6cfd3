use std::collections::VecDeque;

use crate::model::Landscape;

/// A tool's state with the landscape after each of its steps, so that it can go on after an undo.
#[derive(Debug)]
pub struct Checkpoints<T>(VecDeque<(T, Landscape)>);

impl<T> Checkpoints<T> {
    /// Few are kept, since they hold on to chunks that undo may have dropped.
    const MOST: usize = 16;

    pub fn new() -> Self {
        Self(VecDeque::new())
    }

    pub fn push(&mut self, state: T, landscape: &Landscape) {
        if self.0.len() == Self::MOST {
            self.0.pop_front();
        }
        self.0.push_back((state, landscape.clone()));
    }

    /// The state recorded with `landscape`, or `None` if something else has edited it since.
    pub fn at(&self, landscape: &Landscape) -> Option<&T> {
        let (state, _) = self.0.iter().rfind(|(_, after)| after == landscape)?;
        Some(state)
    }
}
