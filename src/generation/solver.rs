//! Keeps the preview's water levels up to date, on a thread of its own.

use std::sync::{Arc, Mutex, mpsc};
use std::thread::JoinHandle;
use std::time::Duration;

use super::reach::{Effect, Reads};
use super::water::{self, Levels, Survey};
use crate::foundation::Region;
use crate::model::{Landscape, WaterKind};

type Solved = (Levels, Option<Survey>);

pub struct Solver {
    levels: Arc<Levels>,
    /// Of the last solve, for the next to start from.
    survey: Option<Survey>,
    /// The state to solve next.
    waiting: Option<Landscape>,
    /// The channel only says when the thread has ended.
    running: Option<(JoinHandle<Solved>, Mutex<mpsc::Receiver<()>>)>,
}

impl Solver {
    /// The newest levels that there are.
    pub fn levels(&self) -> &Arc<Levels> {
        &self.levels
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some() || self.waiting.is_some()
    }

    pub fn new(landscape: &Landscape) -> Self {
        let mut solver = Self {
            levels: Arc::default(),
            survey: None,
            waiting: surroundings(landscape).next().map(|_| landscape.clone()),
            running: None,
        };
        solver.start();
        solver
    }

    /// Solves again if `effect`, which leads from the first of `states` to the second, can move any level.
    pub fn follow(&mut self, states: [&Landscape; 2], effect: &Effect) {
        let is_reached = |pixels| effect.reaches(1, |state| Reads::of_ground(state, pixels));
        if self.waiting.is_some() || states.into_iter().flat_map(surroundings).any(is_reached) {
            self.waiting = Some(states[1].clone());
        }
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
        let (levels, survey) = thread
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        let changed = levels.differences(&self.levels);
        (self.levels, self.survey) = (Arc::new(levels), survey);
        changed
    }

    /// Starts the solve that is waiting, unless one is running.
    pub fn start(&mut self) {
        if self.running.is_none()
            && let Some(landscape) = self.waiting.take()
        {
            let (alive, ended) = mpsc::channel();
            let earlier = self.survey.take();
            let thread = std::thread::spawn(move || {
                let _alive = alive;
                water::solve_again(&landscape, earlier)
            });
            self.running = Some((thread, Mutex::new(ended)));
        }
    }
}

/// Boxes that hold the lakes and rivers, and their shores.
fn surroundings(landscape: &Landscape) -> impl Iterator<Item = Region> {
    const SIDE: i32 = 256;
    let inland = landscape
        .description
        .waters_of(&[WaterKind::Lake, WaterKind::River]);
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
        .filter(move |&(column, row)| {
            !inland.is_empty()
                && map
                    .terrains_near(Region::square(column, row, SIDE))
                    .overlaps(inland)
        })
        .filter_map(move |(column, row)| {
            let wet = map
                .places_in(Region::square(column, row, SIDE))
                .filter(|&place| map.chunk(place).terrains().any(|id| inland.contains(id)));
            let pixels = wet
                .map(|place| map.chunk_region(place))
                .reduce(Region::union)?;
            Some(pixels.expanded(crumble_px as i32 + water::CULVERT_PX + 1))
        })
}
