use std::collections::VecDeque;
use std::sync::Arc;

use crate::foundation::Size;
use crate::model::{Chunk, Description, Landscape, TerrainId, TerrainMap, xml};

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
    /// Of the map.
    size: Size,
    /// Of what shows, and of the ground: all of them, if the size changed.
    chunks: [Vec<((i32, i32), Chunk)>; 2],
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
        let chunks = [0, 1].map(|plane| {
            let (before, after) = (before.planes()[plane], after.planes()[plane]);
            let kept = |place| (place, before.chunk(place).clone());
            if before.size() == after.size() {
                before.places_unlike(after).map(kept).collect::<Vec<_>>()
            } else {
                before.places_in(before.bounds()).map(kept).collect()
            }
        });
        let mut bytes = size_of::<Step>();
        // Where nothing covers it, the ground shares its chunks with what shows.
        let own_ground = chunks[1]
            .iter()
            .filter(|(place, chunk)| chunk != before.map.chunk(*place));
        bytes += chunks[0]
            .iter()
            .chain(own_ground)
            .map(|(place, chunk)| size_of_val(place) + chunk.bytes())
            .sum::<usize>();
        if !Arc::ptr_eq(&before.description, &after.description) {
            // A description takes about twice its text in memory.
            bytes += 2 * xml::write(&before.description, &xml::MapNames::default()).len();
        }
        self.undone.clear();
        self.done.push_back(Step {
            label,
            description: before.description.clone(),
            size: before.size(),
            chunks,
            bytes,
        });

        let mut total = self.bytes();
        // The newest step stays, however large it is.
        while total > self.budget_bytes && self.done.len() > 1 {
            total -= self.done.pop_front().map_or(0, |step| step.bytes);
        }
    }

    /// What the steps that can be undone take.
    pub fn bytes(&self) -> usize {
        self.done.iter().map(|step| step.bytes).sum()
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
        let size = std::mem::replace(&mut self.size, landscape.size());
        for (map, chunks) in [&mut landscape.map, &mut landscape.ground]
            .into_iter()
            .zip(&mut self.chunks)
        {
            let whole = (size != map.size())
                .then(|| std::mem::replace(map, TerrainMap::filled(size, TerrainId::default())));
            for (place, chunk) in &mut *chunks {
                *chunk = map.set_chunk(*place, chunk.clone());
            }
            if let Some(whole) = whole {
                *chunks = whole
                    .places_in(whole.bounds())
                    .map(|place| (place, whole.chunk(place).clone()))
                    .collect();
            }
        }
        self
    }
}
