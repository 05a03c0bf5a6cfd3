use std::collections::VecDeque;
use std::sync::Arc;

use crate::model::{Chunk, Description, Landscape, xml};

/// The steps that can be undone and redone. The oldest go when they outgrow a budget.
pub struct History {
    done: VecDeque<Step>,
    undone: Vec<Step>,
    budget_bytes: usize,
}

/// The parts that one gesture changed, as they are on the other side of it.
struct Step {
    label: String,
    description: Arc<Description>,
    chunks: Vec<((i32, i32), Chunk)>,
    bytes: usize,
}

impl History {
    pub fn new(budget_bytes: usize) -> Self {
        Self {
            done: VecDeque::new(),
            undone: Vec::new(),
            budget_bytes,
        }
    }

    pub fn record(&mut self, label: String, before: &Landscape, after: &Landscape) {
        let chunks: Vec<_> = (before.map.places_unlike(&after.map))
            .map(|place| (place, before.map.chunk(place).clone()))
            .collect();
        let mut bytes = size_of::<Step>();
        bytes += chunks
            .iter()
            .map(|(place, chunk)| size_of_val(place) + chunk.bytes())
            .sum::<usize>();
        if !Arc::ptr_eq(&before.description, &after.description) {
            // A description takes about twice its text in memory.
            bytes += 2 * xml::write(&before.description, "").len();
        }
        self.undone.clear();
        self.done.push_back(Step {
            label,
            description: before.description.clone(),
            chunks,
            bytes,
        });

        let mut total: usize = self.done.iter().map(|step| step.bytes).sum();
        // The newest step stays, however large it is.
        while total > self.budget_bytes && self.done.len() > 1 {
            total -= self.done.pop_front().map_or(0, |step| step.bytes);
        }
    }

    pub fn undo(&mut self, landscape: &mut Landscape) {
        self.undone.extend(
            self.done
                .pop_back()
                .map(|step| step.swapped_with(landscape)),
        );
    }

    pub fn redo(&mut self, landscape: &mut Landscape) {
        self.done
            .extend(self.undone.pop().map(|step| step.swapped_with(landscape)));
    }

    pub fn undo_label(&self) -> Option<&str> {
        self.done.back().map(|step| step.label.as_str())
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.undone.last().map(|step| step.label.as_str())
    }
}

impl Step {
    fn swapped_with(mut self, landscape: &mut Landscape) -> Self {
        std::mem::swap(&mut self.description, &mut landscape.description);
        for (place, chunk) in &mut self.chunks {
            *chunk = landscape.map.set_chunk(*place, chunk.clone());
        }
        self
    }
}
