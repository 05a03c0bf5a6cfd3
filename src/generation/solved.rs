use std::sync::Arc;

use super::levels::Levels;
use super::routes::Routes;
use crate::foundation::Region;

/// The results of all whole-map passes. Clones share their data.
#[derive(Clone, Debug, Default)]
pub struct Solved {
    pub levels: Arc<Levels>,
    pub routes: Routes,
}

/// Blocks of pixels that cover every difference between two results.
#[derive(Default)]
pub struct Moved {
    pub shores: Vec<Region>,
    pub routes: Vec<Region>,
}

impl Solved {
    pub fn moved_since(&self, old: &Self) -> Moved {
        let are_same = Arc::ptr_eq(&self.levels, &old.levels);
        Moved {
            shores: if are_same {
                Vec::new()
            } else {
                self.levels.differences(&old.levels)
            },
            routes: self.routes.differences(&old.routes),
        }
    }
}

impl Moved {
    pub fn is_empty(&self) -> bool {
        self.shores.is_empty() && self.routes.is_empty()
    }
}
