//! Each pixel's colour and role, while they are being worked out.

use super::tone::{self, Hsv, Tone};
use crate::foundation::Grid;

/// What a colour's shapes say about it. One colour can have several swatches, each with its own role.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Area,
    /// Land, whatever its colour.
    Land,
    Line,
    /// Outlines, lettering and grids.
    Ink,
    Margin,
    Sea,
    Lake,
    River,
}

impl Role {
    pub fn is_ink(self) -> bool {
        matches!(self, Self::Ink | Self::Margin)
    }
}

/// A drawing in the making.
pub(super) struct Labels {
    pub ids: Grid<u8>,
    pub entries: Vec<(Tone, Role)>,
}

impl Labels {
    /// The entry of this role that is within `tolerance` of `tone`, which is added if there is none.
    pub fn entry(&mut self, tone: Tone, role: Role, tolerance: f32) -> u8 {
        const MOST: usize = 120;
        let is_full = self.entries.len() >= MOST;
        let alike = (0..)
            .zip(&self.entries)
            .filter(|(_, own)| is_full || own.1 == role);
        let nearest = alike
            .map(|(id, own)| (own.0.distance(tone), id))
            .min_by(|a, b| a.0.total_cmp(&b.0));
        nearest
            .filter(|(distance, _)| is_full || *distance <= tolerance)
            .map_or_else(
                || {
                    self.entries.push((tone, role));
                    self.entries.len() as u8 - 1
                },
                |(_, id)| id,
            )
    }

    pub fn hsv(&self, id: usize) -> Hsv {
        Hsv::of(tone::colour(self.entries[id].0))
    }

    pub fn counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.entries.len()];
        for run in self.ids.cells().chunk_by(PartialEq::eq) {
            counts[usize::from(run[0])] += run.len();
        }
        counts
    }

    pub fn side(&self) -> usize {
        self.ids.region().size().longer_side() as usize
    }

    /// The entries that pass a test, by their index, as a mask.
    pub fn mask(&self, test: impl Fn(usize) -> bool) -> Grid<bool> {
        let passes: Vec<bool> = (0..self.entries.len()).map(test).collect();
        self.ids.map(|id| passes[usize::from(id)])
    }

    /// Merges entries until `most` are in use.
    pub fn merge_to(&mut self, most: usize) {
        let (mut counts, mut heirs) = (self.counts(), (0..self.entries.len()).collect::<Vec<_>>());
        loop {
            let used: Vec<usize> = (0..counts.len()).filter(|id| counts[*id] > 0).collect();
            let pairs = used.iter().flat_map(|lost| {
                used.iter()
                    .filter(move |kept| *kept != lost)
                    .map(move |kept| (*lost, *kept))
            });
            // The square root favours merging two common, similar colours over losing a rare, distinct one.
            let cost = |&(lost, kept): &(usize, usize)| {
                (counts[lost] as f32).sqrt()
                    * self.entries[lost].0.distance_squared(self.entries[kept].0)
            };
            let Some((lost, kept)) = pairs
                .min_by(|a, b| cost(a).total_cmp(&cost(b)))
                .filter(|_| used.len() > most)
            else {
                break;
            };
            counts[kept] += std::mem::take(&mut counts[lost]);
            heirs
                .iter_mut()
                .filter(|heir| **heir == lost)
                .for_each(|heir| *heir = kept);
        }
        self.ids
            .cells_mut()
            .iter_mut()
            .for_each(|id| *id = heirs[usize::from(*id)] as u8);
    }
}
