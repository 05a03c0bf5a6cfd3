//! Builds land upward from its outlets by fast marching, and routes water over it in the same pass.
//!
//! Each node is settled above a neighbour that was settled before it, so the land has no hollows.

use std::f32::consts::{FRAC_1_SQRT_2, SQRT_2};

use super::queue::Queue;
use crate::foundation::Grid;
use crate::foundation::noise::{scramble, signed};

/// The heights of a node's neighbours: north, east, south and west, and then the diagonal clockwise of each.
type Around = [f32; 8];

/// What decides one node's height.
pub trait Rule: Copy {
    /// Its height beside one neighbour that is `length` nodes away.
    fn beside(self, neighbour: f32, length: f32) -> f32;

    /// Its height among all its neighbours.
    fn among(self, around: &Around) -> f32;
}

/// A plain height stays as it is, unless it lies in a hollow.
impl Rule for f32 {
    #[inline]
    fn beside(self, _: f32, _: f32) -> f32 {
        self
    }

    #[inline]
    fn among(self, _: &Around) -> f32 {
        self
    }
}

/// Ground that rises from its neighbours at one slope, whichever way that faces.
#[derive(Clone, Copy, Default)]
pub struct Slope {
    /// The height that it gains from one node to the next.
    pub rise: f32,
    pub floor: f32,
    /// It passes this only where it must, to drain.
    pub ceiling: f32,
}

impl Rule for Slope {
    #[inline]
    fn beside(self, neighbour: f32, length: f32) -> f32 {
        greater(
            lesser(neighbour + self.rise * length, self.ceiling),
            self.floor,
        )
    }

    #[inline]
    fn among(self, around: &Around) -> f32 {
        let heights: [f32; 4] = std::array::from_fn(|way| {
            // A plane across the triangle of this neighbour and the lower diagonal beside it.
            let (straight, diagonal) = (
                around[way],
                lesser(around[4 + way], around[4 + (way + 3) % 4]),
            );
            let across = lesser(greater(straight - diagonal, 0.0), self.rise * FRAC_1_SQRT_2);
            lesser(
                straight + (self.rise * self.rise - across * across).sqrt(),
                diagonal + self.rise * SQRT_2,
            )
        });
        self.beside(
            lesser(
                lesser(heights[0], heights[1]),
                lesser(heights[2], heights[3]),
            ),
            0.0,
        )
    }
}

/// Where one node's water goes. Nodes are named by their place in a grid's cells.
#[derive(Clone, Copy)]
pub struct Step {
    pub from: u32,
    /// The steepest way down along an axis, and the steepest diagonal one.
    pub to: [u32; 2],
    /// The share that takes the first.
    pub share: f32,
}

impl Step {
    /// The one way that a stream takes. It is dithered, or on an even slope a stream would keep to the nearest axis or diagonal.
    pub fn main(&self) -> usize {
        let even = 0.5 + 0.27 * signed(scramble(self.from.into()));
        self.to[usize::from(self.share < even)] as usize
    }
}

pub struct Drained {
    pub heights: Grid<f32>,
    /// One for each node but the outlets. A node comes after those that it drains to.
    pub steps: Vec<Step>,
}

impl Drained {
    /// The sum of `rain` over all that drains through each node.
    pub fn accumulate(&self, mut rain: Grid<f32>) -> Grid<f32> {
        let cells = rain.cells_mut();
        for step in self.steps.iter().rev() {
            let own = cells[step.from as usize];
            cells[step.to[0] as usize] += own * step.share;
            cells[step.to[1] as usize] += own * (1.0 - step.share);
        }
        rain
    }

    /// The same, if each node's water all took its main way.
    pub fn catchments(&self, mut rain: Grid<f32>) -> Grid<f32> {
        let cells = rain.cells_mut();
        for step in self.steps.iter().rev() {
            cells[step.main()] += cells[step.from as usize];
        }
        rain
    }

    /// The node that most of each one's water goes to. An outlet has itself.
    pub fn receivers(&self) -> Grid<u32> {
        let region = self.heights.region();
        let mut receivers: Vec<u32> = (0..region.area() as u32).collect();
        for step in &self.steps {
            receivers[step.from as usize] = step.main() as u32;
        }
        Grid::from_cells(region, receivers)
    }
}

/// Where water leaves the land: each a node and its height.
pub struct Outlets {
    pub fixed: Vec<(u32, f32)>,
    /// Each is an outlet only if the land would otherwise rise above it. So a small edit moves the land only a little as one opens or closes.
    pub spills: Vec<(u32, f32)>,
}

/// Above every height.
const UNSETTLED: f32 = 1e9;

/// One node during a march.
#[derive(Clone, Copy)]
struct State<R> {
    height: f32,
    /// The lowest height that it is in the queue with. Once it is settled, nothing is lower.
    offered: f32,
    rule: R,
}

/// Every node but the outlets lies at least `least_rise` above one that it drains to.
pub fn march<R: Rule>(rules: &Grid<R>, outlets: &Outlets, least_rise: f32) -> Drained {
    let (region, width) = (rules.region(), rules.region().width());
    let (stride, mut states) = (width + 2, bordered(rules));
    let place = |node: u32| (node + 2 * (node / width as u32)) as usize + stride + 1;
    let ways = |width: i32| {
        [
            -width,
            1,
            width,
            -1,
            1 - width,
            1 + width,
            width - 1,
            -1 - width,
        ]
    };
    let (places, nodes) = (
        ways(stride as i32).map(|by| by as isize),
        ways(width as i32),
    );
    let (mut queue, mut steps) = (Queue::new(region.area()), Vec::with_capacity(region.area()));
    let offer = |states: &mut [State<R>], queue: &mut Queue, node: u32, at: usize| {
        let height = states[at].height;
        for way in 0..8 {
            let (other, length) = (
                &mut states[at.wrapping_add_signed(places[way])],
                if way < 4 { 1.0 } else { SQRT_2 },
            );
            let key = greater(
                other.rule.beside(height, length),
                height + least_rise * length,
            );
            // An offer that is hardly better would not change the order.
            if key + 0.25 * (key - height) < other.offered {
                other.offered = key;
                queue.push(key, node.wrapping_add_signed(nodes[way]));
            }
        }
    };
    for &(node, height) in &outlets.fixed {
        (states[place(node)].height, states[place(node)].offered) = (height, f32::MIN);
    }
    for &(node, _) in &outlets.fixed {
        offer(&mut states, &mut queue, node, place(node));
    }
    // In the queue, the spills are numbered on from the nodes.
    let count = region.area() as u32;
    for (entry, &(_, height)) in (count..).zip(&outlets.spills) {
        queue.push(height, entry);
    }
    while let Some(entry) = queue.pop() {
        let spill = entry
            .checked_sub(count)
            .map(|index| outlets.spills[index as usize]);
        let node = spill.map_or(entry, |(node, _)| node);
        let at = place(node);
        if states[at].height < UNSETTLED {
            continue;
        }
        if let Some((_, height)) = spill {
            (states[at].height, states[at].offered) = (height, f32::MIN);
            offer(&mut states, &mut queue, node, at);
            continue;
        }
        let around: Around =
            std::array::from_fn(|way| states[at.wrapping_add_signed(places[way])].height);
        let lower = |a: (f32, i32), b: (f32, i32)| std::hint::select_unpredictable(b.0 < a.0, b, a);
        let lowest = |first: usize| {
            let way = |next: usize| (around[first + next], nodes[first + next]);
            lower(lower(way(0), way(1)), lower(way(2), way(3)))
        };
        let ((straight, to_straight), (diagonal, to_diagonal)) = (lowest(0), lowest(4));
        let height = greater(
            states[at].rule.among(&around),
            lesser(straight + least_rise, diagonal + least_rise * SQRT_2),
        );
        (states[at].height, states[at].offered) = (height, f32::MIN);
        let (first, second) = (
            greater(height - straight, 0.0),
            greater(height - diagonal, 0.0) * FRAC_1_SQRT_2,
        );
        // A way that is not downhill gets no water, and may lead off the grid.
        let has_first = first > 0.0 || second <= 0.0 && straight <= diagonal;
        let to_first = std::hint::select_unpredictable(has_first, to_straight, to_diagonal);
        let to_second = std::hint::select_unpredictable(second > 0.0, to_diagonal, to_first);
        let [first, second] = [first, second]
            .map(|drop| (drop * 1e5) * (drop * 1e5))
            .map(|square| square * square);
        steps.push(Step {
            from: node,
            to: [to_first, to_second].map(|by| node.wrapping_add_signed(by)),
            share: first / (first + second + 1e-30),
        });
        offer(&mut states, &mut queue, node, at);
    }
    let mut heights = Vec::with_capacity(region.area());
    for row in states.chunks(stride).skip(1).take(region.height()) {
        heights.extend(row[1..=width].iter().map(|state| state.height));
    }
    Drained {
        heights: Grid::from_cells(region, heights),
        steps,
    }
}

/// The first states, within a border that is never reached, which spares every test for the edge.
fn bordered<R: Rule>(rules: &Grid<R>) -> Vec<State<R>> {
    let (region, rule) = (rules.region(), rules.cells()[0]);
    let border = State {
        height: UNSETTLED,
        offered: f32::MIN,
        rule,
    };
    let mut states = Vec::with_capacity(region.expanded(1).area());
    states.resize(region.width() + 3, border);
    for y in region.rows() {
        states.extend(rules.row(y).iter().map(|&rule| State {
            offered: UNSETTLED,
            rule,
            ..border
        }));
        states.extend([border; 2]);
    }
    states.resize(region.expanded(1).area(), border);
    states
}

// Unlike `min` and `max`, these are one instruction each.
#[inline]
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline]
fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
