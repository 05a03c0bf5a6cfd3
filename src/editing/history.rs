use std::collections::VecDeque;
use std::sync::Arc;

use crate::foundation::raster::Delta;
use crate::model::{Description, Landscape, MapLayer, PerLayer, Sculpt, TerrainId, xml};

/// The steps that can be undone and redone. The oldest go when they outgrow a budget.
pub struct History {
    done: VecDeque<Step>,
    undone: Vec<Step>,
    budget_bytes: usize,
}

/// What one gesture changed: the old values while it can be undone, and the new ones after an undo.
struct Step {
    label: String,
    description: Arc<Description>,
    layers: PerLayer<Delta<TerrainId>>,
    sculpt: Delta<Sculpt>,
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
        // Naming every field makes a new one a compile error here. The maps come from `layers`.
        let Landscape {
            description,
            map: _,
            ground: _,
            sculpt,
        } = before;
        let layers = (before.layers()).map(|layer, map| Delta::between(map, after.layers()[layer]));
        let sculpt = Delta::between(sculpt, &after.sculpt);
        let mut bytes = size_of::<Step>();
        for (place, chunk) in sculpt.chunks() {
            bytes += size_of_val(place) + chunk.bytes();
        }
        for (layer, delta) in &layers {
            for (place, chunk) in delta.chunks() {
                // Where nothing covers the ground, it shares its chunks with what shows.
                if layer == MapLayer::Shown || chunk != before.map.chunk(*place) {
                    bytes += size_of_val(place) + chunk.bytes();
                }
            }
        }
        if !Arc::ptr_eq(description, &after.description) {
            // A description takes about twice its text in memory.
            bytes += 2 * xml::write(description, &xml::MapNames::default()).len();
        }
        self.undone.clear();
        self.done.push_back(Step {
            label,
            description: description.clone(),
            layers,
            sculpt,
            bytes,
        });

        let mut total = self.bytes();
        // The newest step stays, however large it is.
        while total > self.budget_bytes && self.done.len() > 1 {
            total -= self.done.pop_front().map_or(0, |step| step.bytes);
        }
    }

    /// The memory held by the steps that can be undone.
    pub fn bytes(&self) -> usize {
        self.done.iter().map(|step| step.bytes).sum()
    }

    pub fn undo(&mut self, landscape: &mut Landscape) {
        if let Some(step) = self.done.pop_back() {
            self.undone.push(step.swapped_with(landscape));
        }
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
        let Self {
            description,
            layers,
            sculpt,
            label: _,
            bytes: _,
        } = &mut self;
        std::mem::swap(description, &mut landscape.description);
        sculpt.swap_with(&mut landscape.sculpt);
        for (layer, map) in landscape.layers_mut() {
            layers[layer].swap_with(map);
        }
        self
    }
}
