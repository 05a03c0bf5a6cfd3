//! With isotropic noise, a painted river's `crumble` moves both its banks together, so that it winds and never breaks.

use crate::foundation::distance_field::{Source, distances};
use crate::foundation::noise::Noise;
use crate::foundation::{Grid, Region, Sampling};
use crate::generation::noises::{self, Anchor};
use crate::model::{Description, Terrain, TerrainId, TerrainSet};

/// How one river departs from its painted line.
pub struct Meander {
    pub river: TerrainId,
    /// No cell depends on paint that is further away.
    pub reach_px: f64,
    /// The most that it widens on each side, and the most that it moves.
    swell_px: f64,
    drift_px: f64,
    swells: Noise,
    drifts: [Noise; 2],
    /// The terrains that it may take land from. Towards any other it keeps ever closer to its painted
    /// line, so it still meets each lake and road where it was painted to.
    yielding: TerrainSet,
}

impl Meander {
    /// Looking further would take long.
    const FURTHEST_PX: f64 = 64.0;
    /// With its banks this many cells out, even a line of single cells stays whole as it moves.
    const LEAST_SWELL: f32 = 0.75;

    pub fn new(river: &Terrain, description: &Description) -> Self {
        let reach_px = river.edge.crumble_px.min(Self::FURTHEST_PX);
        let swell_px = (reach_px / 7.0).max(reach_px.min(2.0));
        let (drift_px, anchor) = (0.5 * (reach_px - swell_px), Anchor::of(description));
        Self {
            river: river.id,
            reach_px,
            swell_px,
            drift_px,
            swells: noises::swell(anchor, swell_px),
            drifts: noises::drift(anchor, drift_px),
            yielding: description.those(|own| {
                !own.kind.keeps_outline() && own.edge.crumble_px >= drift_px.max(swell_px)
            }),
        }
    }

    /// Moves the river in `crumbled`. `painted` goes on for its reach around that.
    pub fn apply(
        &self,
        cells: &Sampling,
        painted: &Grid<TerrainId>,
        crumbled: &mut Grid<TerrainId>,
    ) {
        let region = crumbled.region();
        let [swell, drift] =
            [self.swell_px, self.drift_px].map(|px| (px / cells.spacing_px()) as f32);
        let is_firm = |id| id != self.river && !self.yielding.contains(id);
        let to_river = distances_to(
            &painted.map(|id| id == self.river),
            swell + 2.0,
            region.expanded(drift as i32 + 2),
        );
        let to_firm = distances_to(&painted.map(is_firm), 2.0 * drift + 1.0, region);
        let [easts, souths, swells] =
            [&self.drifts[0], &self.drifts[1], &self.swells].map(|noise| noise.grid(cells, region));
        let map = cells.bounds();
        for at @ (x, y) in region.points() {
            if is_firm(crumbled[at]) || is_firm(painted[at]) {
                continue;
            }
            let to_edge = x.min(y).min(map.right - 1 - x).min(map.bottom - 1 - y);
            // Half the way to what is firm, so that the move neither reaches it nor folds the river over.
            let room = 0.5 * (to_firm[at] - 1.0).min(to_edge as f32).max(0.0);
            let (east, south) = (easts[at], souths[at]);
            let gain = room / (0.4 + east * east + south * south).sqrt();
            let step = [gain * east, gain * south];
            let bank = swell * (0.4 + 0.8 * swells[at]).min(1.0);
            if to_river.between(at, step) <= bank.max(Self::LEAST_SWELL) {
                crumbled[at] = self.river;
            } else if crumbled[at] == self.river {
                let [east, south] = step.map(|by| by.round() as i32);
                crumbled[at] = painted[painted.region().nearest(x + east, y + south)];
            }
        }
    }
}

/// How far each of `cells` is from the nearest that `mask` holds, or `radius` if that is less.
fn distances_to(mask: &Grid<bool>, radius: f32, cells: Region) -> Grid<f32> {
    let holds = |x, y| mask[mask.region().nearest(x, y)];
    let is_border = |&(x, y): &(i32, i32)| {
        mask[(x, y)] && !(holds(x - 1, y) && holds(x + 1, y) && holds(x, y - 1) && holds(x, y + 1))
    };
    let source = |node| Source {
        node,
        offset: [0.0; 2],
        value: 0.0,
    };
    let border: Vec<_> = mask
        .region()
        .points()
        .filter(is_border)
        .map(source)
        .collect();
    let mut apart = distances(&border, radius, cells);
    apart.update(
        &mask.reframed(cells),
        |own, is_inside| if is_inside { 0.0 } else { own },
    );
    apart
}

#[cfg(test)]
mod tests {
    use crate::foundation::Region;
    use crate::generation::masks::crumble::CrumbledMap;
    use crate::model::MapLayer;
    use crate::testing::covered;

    #[test]
    fn a_ruled_river_winds_and_still_runs_from_edge_to_sea() {
        let terrains = [
            "<edge crumble='14'/><height bottom='0.2' top='0.2'/>",
            "<water kind='sea'/><edge crumble='14'/>",
            "<water kind='river'/><edge crumble='14'/>",
        ];
        for (seed, width, slant) in [(0, 7, 0), (1, 1, 0), (2, 1, 1), (3, 2, 1), (4, 20, 1)] {
            let left = |y: i32| 40 + slant * y;
            let at = |x: i32, y: i32| match y {
                400.. => 1,
                _ => 2 * u8::from((left(y)..left(y) + width).contains(&x)),
            };
            let world = format!("noise='isotropic' seed='{seed}'");
            let painted = covered(&world, &terrains, (520, 440), |_, _| 0, at);
            for stride in [1, 2, 4] {
                let map = CrumbledMap::new(&painted, MapLayer::Shown, stride);
                let (cells, plain) = (map.cells(), painted.description.terrains[0].id);
                let mut wet = map.region(cells).map(|id| id != plain);
                let middles: Vec<_> = (0..380 / stride)
                    .filter_map(|y| {
                        let xs: Vec<_> = cells.columns().filter(|x| wet[(*x, y)]).collect();
                        Some((xs.first()? + xs.last()?) * stride / 2 - left(y * stride) - width / 2)
                    })
                    .collect();
                let (least, most) = (middles.iter().min().unwrap(), middles.iter().max().unwrap());
                assert!(
                    most - least >= 7 && *least >= -14 && *most <= 14,
                    "{seed}: {least} {most}"
                );
                // Drain all that joins the sea.
                let mut next = vec![(0, cells.bottom - 1)];
                while let Some((x, y)) = next.pop() {
                    if cells.contains(x, y) && std::mem::take(&mut wet[(x, y)]) {
                        next.extend(Region::square(x, y, 1).expanded(1).points());
                    }
                }
                // A river of single pixels may slip between coarse cells, winding or not.
                if width >= stride {
                    assert!(!wet.row(0).contains(&true), "{seed} at {stride}");
                }
            }
        }
    }
}
