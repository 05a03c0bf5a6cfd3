//! Keeps the preview's water levels up to date, on a thread of its own.

use std::sync::{Arc, Mutex, mpsc};
use std::thread::JoinHandle;
use std::time::Duration;

use super::reach;
use super::water::{self, Levels};
use crate::foundation::Region;
use crate::model::{Change, Landscape, WaterKind};

#[derive(Default)]
pub struct Solver {
    levels: Arc<Levels>,
    /// The state that the running or the last solve was of.
    solved: Option<Landscape>,
    /// The state to solve next.
    waiting: Option<Landscape>,
    /// The channel only says when the thread has ended.
    running: Option<(JoinHandle<Levels>, Mutex<mpsc::Receiver<()>>)>,
}

impl Solver {
    /// The newest levels that there are.
    pub fn levels(&self) -> &Arc<Levels> {
        &self.levels
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some() || self.waiting.is_some()
    }

    pub fn request(&mut self, landscape: &Landscape) {
        let is_moved = |solved: &Landscape| {
            let change = Change::between(solved, landscape);
            [solved, landscape]
                .into_iter()
                .any(|state| surroundings(state).any(|pixels| change.touches(pixels, landscape)))
        };
        let is_needed = self
            .solved
            .as_ref()
            .map_or_else(|| surroundings(landscape).next().is_some(), is_moved);
        self.waiting = is_needed.then(|| landscape.clone());
        self.start();
    }

    /// Takes in a solve that ends within `patience`, and returns where the levels changed.
    pub fn collect(&mut self, patience: Duration) -> Vec<Region> {
        let Some((thread, _)) = self.running.take_if(|(_, ended)| {
            ended.get_mut().is_ok_and(|ended| {
                ended.recv_timeout(patience) != Err(mpsc::RecvTimeoutError::Timeout)
            })
        }) else {
            return Vec::new();
        };
        let levels = thread
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        let changed = levels.differences(&self.levels);
        self.levels = Arc::new(levels);
        self.start();
        changed
    }

    fn start(&mut self) {
        if self.running.is_none()
            && let Some(landscape) = self.waiting.take()
        {
            self.solved = Some(landscape.clone());
            let (alive, ended) = mpsc::channel();
            let thread = std::thread::spawn(move || {
                let _alive = alive;
                water::solve(&landscape)
            });
            self.running = Some((thread, Mutex::new(ended)));
        }
    }
}

/// The pixels that the levels of the lakes and rivers depend on, in overlapping boxes.
fn surroundings(landscape: &Landscape) -> impl Iterator<Item = Region> {
    const SIDE: i32 = 256;
    let inland = landscape.description.those(|terrain| {
        matches!(
            terrain.nature.water_kind(),
            Some(WaterKind::Lake | WaterKind::River)
        )
    });
    let crumble_px = landscape
        .description
        .terrains
        .iter()
        .filter(|terrain| inland.contains(terrain.id))
        .map(|terrain| terrain.edge.crumble_px)
        .fold(0.0, f64::max);
    let map = &landscape.map;
    map.bounds()
        .squares(SIDE)
        .points()
        .filter_map(move |(column, row)| {
            let wet = map
                .places_in(Region::square(column, row, SIDE))
                .filter(|&place| map.chunk(place).terrains().any(|id| inland.contains(id)));
            let pixels = wet
                .map(|place| map.chunk_region(place))
                .reduce(Region::union)?;
            Some(reach::pixels_under_ground(
                landscape,
                pixels.expanded(crumble_px as i32 + 1),
            ))
        })
}
