use super::history::History;
use crate::model::{ExportSettings, Landscape};

/// A landscape with undo. All that changes in one gesture is one step.
pub struct Editor {
    landscape: Landscape,
    gesture: Option<Gesture>,
    history: History,
    /// The state before the set of ground terrains last changed.
    before_kind_change: Option<Landscape>,
}

struct Gesture {
    label: String,
    before: Landscape,
}

impl Editor {
    pub const UNDO_BUDGET_BYTES: usize = 256 << 20;

    pub fn new(landscape: Landscape) -> Self {
        Self::with_undo_budget(landscape, Self::UNDO_BUDGET_BYTES)
    }

    pub(super) fn with_undo_budget(landscape: Landscape, budget_bytes: usize) -> Self {
        Self {
            landscape,
            gesture: None,
            before_kind_change: None,
            history: History::new(budget_bytes),
        }
    }

    pub fn landscape(&self) -> &Landscape {
        &self.landscape
    }

    /// Makes a change within the gesture called `label`, ending any other gesture first.
    pub fn edit<T>(&mut self, label: &str, change: impl FnOnce(&mut Landscape) -> T) -> T {
        if self.gesture_label() != Some(label) {
            self.end_gesture();
            self.gesture = Some(Gesture {
                label: label.to_owned(),
                before: self.landscape.clone(),
            });
        }
        let before = self.landscape.clone();
        let result = change(&mut self.landscape);
        let grounds = self.landscape.description.grounds();
        if grounds != before.description.grounds() {
            // Turning a ground terrain into a cover removes it from the ground layer. Turning it
            // back restores that layer.
            let earlier = self.before_kind_change.replace(before.clone());
            if let Some(earlier) = earlier.filter(|earlier| {
                earlier.description.grounds() == grounds && earlier.map == self.landscape.map
            }) {
                self.landscape.ground = earlier.ground;
            }
        }
        self.landscape.settle_ground(&before);
        result
    }

    /// Goes back to `base` and changes that, as part of the gesture called `label`.
    pub(super) fn edit_from(
        &mut self,
        label: &str,
        base: &Landscape,
        change: impl FnOnce(&mut Landscape),
    ) {
        self.edit(label, |landscape| {
            landscape.clone_from(base);
            change(landscape);
            landscape.settle_ground(base);
        });
    }

    /// Replaces the landscape, as one undo step.
    pub fn replace(&mut self, label: &str, landscape: Landscape) {
        self.end_gesture();
        let before = std::mem::replace(&mut self.landscape, landscape);
        let label = label.to_owned();
        self.gesture = Some(Gesture { label, before });
        self.before_kind_change = None;
        self.end_gesture();
    }

    /// The memory that undo holds.
    #[cfg(test)]
    pub fn undo_bytes(&self) -> usize {
        self.history.bytes()
    }

    /// Records the gesture as a step, unless it changed nothing.
    pub fn end_gesture(&mut self) {
        if let Some(gesture) = self.gesture.take().filter(|g| g.before != self.landscape) {
            self.history
                .record(gesture.label, &gesture.before, &self.landscape);
        }
    }

    /// Takes the gesture back, leaving no trace.
    pub fn cancel_gesture(&mut self) {
        if let Some(gesture) = self.gesture.take() {
            self.landscape = gesture.before;
        }
    }

    pub fn undo(&mut self) {
        self.travel(History::undo);
    }

    pub fn redo(&mut self) {
        self.travel(History::redo);
    }

    /// Stores the export settings outside the history: undo after an export still reverts the last
    /// stroke, and keeps the settings.
    pub fn store_exports(&mut self, settings: Vec<ExportSettings>) {
        self.end_gesture();
        if self.landscape.description.exports != settings {
            self.landscape.description_mut().exports = settings;
        }
    }

    fn travel(&mut self, go: fn(&mut History, &mut Landscape)) {
        self.end_gesture();
        let exports = self.landscape.description.exports.clone();
        go(&mut self.history, &mut self.landscape);
        self.store_exports(exports);
    }

    /// What undo would take back.
    pub fn undo_label(&self) -> Option<&str> {
        self.gesture_label().or_else(|| self.history.undo_label())
    }

    fn gesture_label(&self) -> Option<&str> {
        Some(&self.gesture.as_ref()?.label)
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.history.redo_label()
    }
}
