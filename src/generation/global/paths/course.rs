//! A path cut into stations, with what the author asked for and what lies there. Heights are in metres.

use super::ground::GroundCache;
use crate::generation::masks::sculpting::Correction;
use crate::generation::routes::{SIDE_SLOPE, Station, distances_px};
use crate::model::{Crossing, Description, OnCurve, Path, Point, Terrain};

pub struct Course<'a> {
    pub path: &'a Path,
    pub terrain: &'a Terrain,
    pub description: &'a Description,
    pub sites: Vec<Site>,
    /// From the first site to each.
    pub distances_m: Vec<f64>,
}

/// What is known at one station before its height is.
#[derive(Clone)]
pub struct Site {
    pub on: OnCurve,
    pub half_width_px: f64,
    /// The slope across it, positive with the right side down.
    pub tilt: f64,
    /// The height that the author gave, if one of the path's points is here.
    pub given_m: Option<f64>,
    /// The ground to its left, beneath it, and to its right.
    pub grounds_m: [f64; 3],
    /// The level of the water beneath it, and the highest beneath or beside it.
    pub water_m: Option<f64>,
    pub shore_m: Option<f64>,
    /// What a road does at that water.
    pub crossing: Crossing,
    /// The height of the ground beneath it, if that is fully held.
    pub held_m: Option<f64>,
    /// For a river, the lowest firmly held ground beneath it or on its banks.
    pub held_bank_m: Option<f64>,
}

impl<'a> Course<'a> {
    /// Past this many stations in all, they are spaced more widely.
    const MOST_STATIONS: f64 = 2e6;
    /// How far beyond its edges a path looks at the ground.
    const VERGE_PX: f64 = 1.0;

    pub fn all(description: &'a Description) -> Vec<Self> {
        let spans = description
            .paths
            .iter()
            .flat_map(|path| (0..path.span_count()).map(|span| path.ends_of(span)));
        let length_px: f64 = spans.map(|[from, to]| from.at.distance(to.at)).sum();
        let least_px =
            f64::from(((length_px / Self::MOST_STATIONS) as u32 + 1).next_power_of_two());
        let course = |path| Self::new(path, description, 1.5 * least_px);
        description.paths.iter().map(course).collect()
    }

    fn new(path: &'a Path, description: &'a Description, least_step_px: f64) -> Self {
        let half_px = |width_m: f64| (width_m / description.cell_size_m / 2.0).min(2000.0);
        let site = |on: OnCurve| {
            let ends = path.ends_of(on.span);
            let own = [(0.0, ends[0]), (1.0, ends[1])]
                .into_iter()
                .find(|(share, _)| on.share.total_cmp(share).is_eq());
            Site {
                on,
                half_width_px: half_px(path.width_at_m(on)),
                tilt: libm::tan(path.blend(on, |point| point.bank_degrees).to_radians()),
                given_m: own
                    .and_then(|(_, point)| point.height_m)
                    .map(|metres| metres.clamp(description.span.min_m, description.span.max_m)),
                grounds_m: [0.0; 3],
                water_m: None,
                shore_m: None,
                crossing: path.crossing,
                held_m: None,
                held_bank_m: None,
            }
        };
        let curve = path.curve(
            least_step_px
                .max(half_px(path.width_m) / 2.0)
                .max(half_px(path.widest_m()) / 8.0),
        );
        let distances = distances_px(curve.iter().map(|on| on.at));
        Self {
            path,
            terrain: description
                .terrain(path.terrain)
                .unwrap_or(description.background()),
            description,
            distances_m: distances
                .into_iter()
                .map(|px| px * description.cell_size_m)
                .collect(),
            sites: curve.into_iter().map(site).collect(),
        }
    }

    pub fn is_river(&self) -> bool {
        self.terrain.kind.water().is_some()
    }

    /// The points to the left of a site, beneath it and to its right.
    fn across(&self, index: usize) -> [Point; 3] {
        let (site, last) = (&self.sites[index], self.sites.len() - 1);
        let [before, after] = if self.path.is_closed && index.is_multiple_of(last) {
            [last - 1, 1]
        } else {
            [index.saturating_sub(1), (index + 1).min(last)]
        };
        let (from, to, at) = (
            self.sites[before].on.at,
            self.sites[after].on.at,
            site.on.at,
        );
        let scale = (site.half_width_px + Self::VERGE_PX) / from.distance(to).max(1e-9);
        [-scale, 0.0, scale]
            .map(|by| Point::new(at.x + (from.y - to.y) * by, at.y + (to.x - from.x) * by))
    }

    /// The points where it reads the ground.
    pub fn surroundings(&self) -> impl Iterator<Item = Point> {
        (0..self.sites.len()).flat_map(|index| self.across(index))
    }

    pub fn survey(&mut self, cache: &GroundCache) {
        let metres = |height: f32| self.description.span.metres(height.into());
        for index in 0..self.sites.len() {
            let (across, is_river) = (self.across(index), self.is_river());
            let soundings = across.map(|point| cache.sounding(point));
            let site = &mut self.sites[index];
            if is_river {
                let pixels = across
                    .into_iter()
                    .flat_map(|point| point.surroundings(0.0).points());
                let held = pixels.filter_map(|(x, y)| {
                    Correction::new(cache.landscape().sculpt.get(x, y), self.description.span)
                        .firm_height()
                });
                site.held_bank_m = held.reduce(f32::min).map(metres);
            }
            site.grounds_m = soundings.map(|each| metres(each.ground));
            site.water_m = soundings[1].water.map(metres);
            site.shore_m = soundings
                .iter()
                .filter_map(|each| each.water)
                .reduce(f32::max)
                .map(metres);
            let (x, y) = site.on.at.pixel();
            let is_held = cache.landscape().sculpt.get(x, y).fixed_m();
            // Between held pixels the ground is interpolated, but at the rim of a site its nearest pixel counts.
            let is_inside = site
                .on
                .at
                .surroundings(0.0)
                .expanded(-1)
                .points()
                .all(|(x, y)| cache.landscape().sculpt.get(x, y).fixed_m().is_some());
            site.held_m = is_held
                .map(|held_m| if is_inside { site.grounds_m[1] } else { held_m })
                .filter(|_| site.water_m.is_none());
        }
    }

    /// A little over half of the way from a site to its neighbours.
    pub fn half_step_px(&self, index: usize) -> f64 {
        let (before, after) = (
            index.saturating_sub(1),
            (index + 1).min(self.sites.len() - 1),
        );
        (self.distances_m[after] - self.distances_m[before]) / self.description.cell_size_m / 3.5
    }

    /// The length of each segment.
    pub fn steps_m(&self) -> impl Iterator<Item = f64> {
        self.distances_m.windows(2).map(|pair| pair[1] - pair[0])
    }

    /// The station at a site, once its height is known.
    pub fn station(&self, site: &Site, height_m: f64) -> Station {
        let (span, cell_m) = (self.description.span, self.description.cell_size_m);
        let [left, _, right] = site.grounds_m;
        let aside_m = (site.half_width_px + Self::VERGE_PX) * cell_m;
        let edges_m =
            [1.0, -1.0].map(|side| height_m + side * site.tilt * site.half_width_px * cell_m);
        let depth_m = (edges_m[0] - left).abs().max((edges_m[1] - right).abs());
        // A side slope meets the ground later where that slopes the same way.
        let closing = (SIDE_SLOPE - (left - right).abs() / (2.0 * aside_m)).max(0.4 * SIDE_SLOPE);
        let reach_px = 2.0 * depth_m / closing / cell_m + 1.0 + 0.5 * site.half_width_px;
        Station {
            at: site.on.at,
            height: span.height(height_m) as f32,
            ground: span.height(site.grounds_m[1]) as f32,
            half_width_px: site.half_width_px as f32,
            tilt: (site.tilt * cell_m / span.length_m()) as f32,
            reach_px: reach_px.min(200.0) as f32,
            bend: 1.0,
            crossing: None,
            overrides_hold: false,
            fault: None,
        }
    }
}
