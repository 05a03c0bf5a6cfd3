use std::sync::Arc;

use super::drainage::{Drainage, Maps};
use super::levels::Levels;
use super::routes::{Route, Routes};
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
    /// A finished result, as it is kept in a file.
    pub fn to_bytes(&self) -> Option<Vec<u8>> {
        let parts = (
            self.drainage.maps.as_deref(),
            &*self.levels,
            &*self.routes.0,
            &*self.streams.0,
        );
        postcard::to_extend(&parts, Vec::new()).ok()
    }

    /// The bytes must be just those of [`Self::to_bytes`], since their sense is not checked.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (maps, levels, routes, streams): (Option<Maps>, Levels, Vec<Route>, Vec<Route>) =
            postcard::from_bytes(bytes).ok()?;
        Some(Self {
            drainage: Drainage {
                maps: maps.map(Arc::new),
                ..Drainage::default()
            },
            levels: levels.into(),
            routes: Routes(routes.into()),
            streams: Routes(streams.into()),
        })
    }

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
