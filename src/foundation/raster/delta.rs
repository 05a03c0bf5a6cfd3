use super::{Cell, Chunk, Raster};
use crate::foundation::Size;

/// The chunks that turn a raster into another state of itself.
pub struct Delta<C: Cell> {
    size: Size,
    /// All of them, if the size differs.
    chunks: Vec<((i32, i32), Chunk<C>)>,
}

impl<C: Cell> Delta<C> {
    /// What turns `after` back into `before`.
    pub fn between(before: &Raster<C>, after: &Raster<C>) -> Self {
        let kept = |place| (place, before.chunk(place).clone());
        Self {
            size: before.size(),
            chunks: if before.size() == after.size() {
                before.places_unlike(after).map(kept).collect()
            } else {
                before.places_in(before.bounds()).map(kept).collect()
            },
        }
    }

    pub fn chunks(&self) -> &[((i32, i32), Chunk<C>)] {
        &self.chunks
    }

    /// Applies itself to `raster`, and becomes the delta that reverses that.
    pub fn swap_with(&mut self, raster: &mut Raster<C>) {
        let resized = (self.size != raster.size())
            .then(|| std::mem::replace(raster, Raster::filled(self.size, C::default())));
        for (place, chunk) in &mut self.chunks {
            *chunk = raster.set_chunk(*place, chunk.clone());
        }
        if let Some(old) = resized {
            *self = Self::between(&old, raster);
        }
    }
}
