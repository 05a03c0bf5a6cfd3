//! Noise gives every pixel a rank. The histogram of ranks is then cut at quantiles, so each terrain
//! gets its share of every single map, not only on average.

use crate::foundation::Size;
use crate::model::TerrainId;

pub const RANKS: usize = 1 << 20;

/// Terrains in the order that they take ranks, each with its share of the map.
pub type Shares = Vec<(TerrainId, f64)>;

/// Each terrain, with the rank at which its interval ends.
pub struct Thresholds(Vec<(TerrainId, usize)>);

impl Thresholds {
    pub fn new(shares: &Shares, map: Size, ranks: impl Iterator<Item = usize>) -> Self {
        if shares.is_empty() {
            return Self(Vec::new());
        }
        let mut counts = vec![0_u32; RANKS];
        ranks.for_each(|rank| counts[rank] += 1);
        let (mut end, mut taken, mut due) = (0, 0.0, 0.0);
        let threshold = |&(id, share): &(TerrainId, f64)| {
            due += share * map.area() as f64;
            while end < RANKS && taken + f64::from(counts[end]) / 2.0 < due {
                taken += f64::from(counts[end]);
                end += 1;
            }
            (id, end)
        };
        Self(shares.iter().map(threshold).collect())
    }

    pub fn of(&self, rank: usize) -> Option<TerrainId> {
        let index = self.0.partition_point(|(_, end)| *end <= rank);
        self.0.get(index).map(|(id, _)| *id)
    }
}
