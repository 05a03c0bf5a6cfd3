//! Connected components of a mask. Pixels connect at their corners too.

use std::collections::VecDeque;

use super::{Grid, Region};

/// Clears the patch at `start`, if there is one, and visits each of its pixels.
pub fn take(mask: &mut Grid<bool>, start: (i32, i32), mut visit: impl FnMut((i32, i32))) {
    let mut front = VecDeque::from_iter(std::mem::take(&mut mask[start]).then_some(start));
    while let Some((x, y)) = front.pop_front() {
        visit((x, y));
        let around = Region::square(x, y, 1)
            .expanded(1)
            .intersection(mask.region());
        around
            .points()
            .for_each(|at| front.extend(std::mem::take(&mut mask[at]).then_some(at)));
    }
}

/// The pixels of each patch.
pub fn all(mut mask: Grid<bool>) -> impl Iterator<Item = Vec<(i32, i32)>> {
    mask.region().points().filter_map(move |start| {
        let mut patch = Vec::new();
        take(&mut mask, start, |at| patch.push(at));
        (!patch.is_empty()).then_some(patch)
    })
}
