//! With isotropic noise, a painted river's `crumble` moves both its banks together, so that it winds and never breaks.

use crate::foundation::distance_field::{Source, distances};
use crate::foundation::noise::Noise;
use crate::foundation::whole::spread;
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
    /// At each terrain id's index, how far the river may move into it. Other water, roads and sites
    /// give nothing, so it still meets each of them where it was painted to.
    gives_px: [Option<f64>; 256],
    waters: TerrainSet,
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
        let mut gives_px = [None; 256];
        for own in &description.terrains {
            let gives = own.id == river.id || !own.kind.keeps_outline();
            gives_px[own.id.index()] = gives.then_some(own.edge.crumble_px);
        }
        Self {
            river: river.id,
            reach_px,
            swell_px,
            drift_px,
            swells: noises::swell(anchor, swell_px),
            drifts: noises::drift(anchor, drift_px),
            gives_px,
            waters: description.waters(),
        }
    }

    /// Moves the river in `crumbled`. `painted` goes on for its reach around that.
    pub fn apply(
        &self,
        cells: &Sampling,
        painted: &Grid<TerrainId>,
        crumbled: &mut Grid<TerrainId>,
    ) {
        let (region, map) = (crumbled.region(), cells.bounds());
        let in_cells = |px: f64| (px / cells.spacing_px()) as f32;
        let gives = |id: TerrainId| in_cells(self.gives_px[id.index()].unwrap_or(0.0));
        let (swell, drift) = (in_cells(self.swell_px), in_cells(self.drift_px));
        let reached = region.expanded(drift as i32 + 2);
        let near = reached
            .expanded(swell as i32 + 3)
            .intersection(painted.region());
        let is_river = painted.reframed(near).map(|id| id == self.river);
        if !is_river.cells().contains(&true) {
            return;
        }
        let to_river = distances_to(&is_river, swell + 2.0, reached);
        // It gains half a cell of room for each cell from what holds it back, so it neither reaches that nor folds over.
        let limits = self
            .gives_px
            .map(|px| px.map_or(-0.5, |px| in_cells(px).min(drift)));
        let mut rooms = painted.map(|id| limits[id.index()]);
        if rooms.extremes()[0] < drift {
            rooms = spread(&rooms.map(|room| -room), 0.5).map(|room| -room);
        }
        let [easts, souths, swells] =
            [&self.drifts[0], &self.drifts[1], &self.swells].map(|noise| noise.grid(cells, region));
        for at @ (x, y) in region.points() {
            let is_other_water = crumbled[at] != self.river && self.waters.contains(crumbled[at]);
            if is_other_water || self.gives_px[painted[at].index()].is_none() {
                continue;
            }
            let to_edge = x.min(y).min(map.right - 1 - x).min(map.bottom - 1 - y);
            let room = rooms[at].min(0.5 * to_edge as f32).max(0.0);
            let (east, south) = (easts[at], souths[at]);
            let gain = room / (0.4 + east * east + south * south).sqrt();
            let step = [gain * east, gain * south];
            let bank = swell.min(gives(painted[at])) * (0.4 + 0.8 * swells[at]).min(1.0);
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
    use crate::foundation::{Grid, Region};
    use crate::generation::masks::crumble::CrumbledMap;
    use crate::model::MapLayer;
    use crate::testing::covered;

    /// What is left of `wet` when all that joins its south-west corner is drained.
    fn cut_off(mut wet: Grid<bool>) -> Grid<bool> {
        let mut next = vec![(0, wet.region().bottom - 1)];
        while let Some((x, y)) = next.pop() {
            if wet.region().contains(x, y) && std::mem::take(&mut wet[(x, y)]) {
                next.extend(Region::square(x, y, 1).expanded(1).points());
            }
        }
        wet
    }

    #[test]
    fn a_thin_river_gets_past_sites_lakes_roads_and_firm_ground_at_any_raggedness() {
        for (seed, crumble) in (0..12).zip([3, 14, 30, 1000].into_iter().cycle()) {
            let river = format!("<water kind='river'/><edge crumble='{crumble}'/>");
            let terrains = [
                "<edge crumble='14'/>",
                "<water kind='sea'/><edge crumble='14'/>",
                &river,
                "<water kind='lake'/><edge crumble='12'/>",
                "follow='8'><edge crumble='0'/>",
                "follow='8'><edge crumble='3'/>",
                "<edge crumble='4'/>",
            ];
            let at = |x: i32, y: i32| match (x, y) {
                (_, 600..) => 1,
                (30..110, 400..440) => 3,
                (_, 500..503) => 4,
                (70, _) => 2,
                (74.., 20..200) => 5,
                (..67, 220..380) => 6,
                _ => 0,
            };
            let world = format!("noise='isotropic' seed='{seed}'");
            let painted = covered(&world, &terrains, (140, 640), |_, _| 0, at);
            let map = CrumbledMap::new(&painted, MapLayer::Shown, 1);
            let (ids, kinds) = (map.region(map.cells()), &painted.description.terrains);
            let (waters, river) = (painted.description.waters(), kinds[2].id);
            // The culvert is where the river was painted.
            assert!(ids[(70, 499)] == river && ids[(70, 503)] == river);
            assert!(ids.row(501).iter().all(|id| *id == kinds[4].id));
            let mut wet = ids.map(|id| waters.contains(id));
            wet.fill(Region::new(70..71, 500..503), true);
            assert!(!cut_off(wet)[(70, 0)], "{seed}");
            let winds =
                (0..600).any(|y| !waters.contains(ids[(70, y)]) && !(500..503).contains(&y));
            assert_eq!(winds, crumble > 3, "{seed}");
        }
    }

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
                let wet = map.region(cells).map(|id| id != plain);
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
                // A river of single pixels may slip between coarse cells, winding or not.
                if width >= stride {
                    assert!(!cut_off(wet).row(0).contains(&true), "{seed} at {stride}");
                }
            }
        }
    }
}
