//! Progressive blue noise on a tileable square: every prefix of the points is evenly spread.

use std::sync::LazyLock;

use super::noise::scramble;

pub const COUNT: usize = 2048;

/// Coordinates are in 65,536ths of the side. Changing them moves every saved landscape's objects.
pub static POINTS: LazyLock<Vec<[u16; 2]>> = LazyLock::new(best_candidates);

/// Mitchell's best-candidate algorithm: each point is the random candidate furthest from all
/// earlier points.
fn best_candidates() -> Vec<[u16; 2]> {
    const CANDIDATES: u64 = 32;
    let mut points: Vec<[u16; 2]> = Vec::with_capacity(COUNT);
    for index in 0..COUNT as u64 {
        let (mut best, mut best_gap) = ([0; 2], 0);
        for candidate in 0..CANDIDATES {
            let bits = scramble(index * CANDIDATES + candidate);
            let place = [bits as u16, (bits >> 16) as u16];
            // Stops as soon as the candidate is worse than the best so far.
            let gap = points.chunks(64).try_fold(u32::MAX, |gap, others| {
                let distances = others.iter().map(|other| squared_distance(place, *other));
                Some(distances.fold(gap, u32::min)).filter(|gap| *gap > best_gap)
            });
            if let Some(gap) = gap {
                (best, best_gap) = (place, gap);
            }
        }
        points.push(best);
    }
    points
}

/// On a torus, so that the square tiles.
fn squared_distance(a: [u16; 2], b: [u16; 2]) -> u32 {
    let along =
        |axis: usize| u32::from((a[axis].wrapping_sub(b[axis]) as i16).unsigned_abs()).pow(2);
    along(0) + along(1)
}
