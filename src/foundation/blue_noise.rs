//! Points on a square that tiles, evenly spread but in no rows. So are the first so many of them.

use std::sync::LazyLock;

use super::noise::scramble;

pub const COUNT: usize = 2048;

/// Each coordinate is a share of the side, out of 65,536. Changing them moves every saved landscape's objects.
pub static POINTS: LazyLock<Vec<[u16; 2]>> = LazyLock::new(best_candidates);

/// Mitchell's method: of some random places, each point takes the one furthest from those before it.
fn best_candidates() -> Vec<[u16; 2]> {
    const CANDIDATES: u64 = 32;
    let mut points: Vec<[u16; 2]> = Vec::with_capacity(COUNT);
    for index in 0..COUNT as u64 {
        let (mut best, mut most_room) = ([0; 2], 0);
        for candidate in 0..CANDIDATES {
            let bits = scramble(index * CANDIDATES + candidate);
            let place = [bits as u16, (bits >> 16) as u16];
            // Most are soon seen to be worse than the best so far.
            let room = points.chunks(64).try_fold(u32::MAX, |room, others| {
                Some(others.iter().fold(room, |room, other| {
                    room.min(squared_distance(place, *other))
                }))
                .filter(|room| *room > most_room)
            });
            if let Some(room) = room {
                (best, most_room) = (place, room);
            }
        }
        points.push(best);
    }
    points
}

/// The shorter way round.
fn squared_distance(a: [u16; 2], b: [u16; 2]) -> u32 {
    let along =
        |axis: usize| u32::from((a[axis].wrapping_sub(b[axis]) as i16).unsigned_abs()).pow(2);
    along(0) + along(1)
}
