use std::sync::Arc;

use super::drainage::Drainage;
use super::levels::Levels;
use super::routes::Routes;
use crate::foundation::Region;

/// The results of all whole-map passes. Clones share their data.
#[derive(Clone, Debug, Default)]
pub struct Solved {
    pub drainage: Drainage,
    pub levels: Arc<Levels>,
    /// One for each path of the description, in its order.
    pub routes: Routes,
    /// Each after the one that it runs into.
    pub streams: Routes,
}

/// Blocks of pixels that cover every difference between two results.
#[derive(Default)]
pub struct Moved {
    /// Drainage moves all the land or none.
    pub is_drained_anew: bool,
    pub shores: Vec<Region>,
    pub routes: Vec<Region>,
}

impl Solved {
    pub fn moved_since(&self, old: &Self) -> Moved {
        let are_same = Arc::ptr_eq(&self.levels, &old.levels);
        Moved {
            is_drained_anew: !self.drainage.is_same(&old.drainage),
            shores: if are_same {
                Vec::new()
            } else {
                self.levels.differences(&old.levels)
            },
            routes: [
                self.routes.differences(&old.routes),
                self.streams.differences(&old.streams),
            ]
            .concat(),
        }
    }
}

impl Moved {
    pub fn is_empty(&self) -> bool {
        !self.is_drained_anew && self.shores.is_empty() && self.routes.is_empty()
    }
}
