//! Deep cuttings and high embankments, as a few long segments.
//!
//! A segment costs the square of its reach to lay, and a route has one every pixel or two. So its own
//! segments shape only the ground near it, and these shape the rest.

use super::Station;
use crate::foundation::curve::lerp;
use crate::model::Crossing;

/// The side slopes along a stretch that is nearly straight and evenly graded. Both ends have its greatest reach.
pub type Earthwork = [Station; 2];

/// Moves the far reach of `stations` into earthworks. `slope` is the height that a side slope gains in a pixel.
pub fn split_off(stations: &mut [Station], slope: f32) -> Vec<Earthwork> {
    let is_deep = |station: &Station| station.reach_px > near_px(station);
    let kind = |index: &usize| {
        let [from, to] = [&stations[*index], &stations[index + 1]];
        (is_deep(from) || is_deep(to)).then_some(from.crossing == Some(Crossing::Bridge))
    };
    let (segments, mut earthworks): (Vec<_>, _) = ((0..stations.len() - 1).collect(), Vec::new());
    for run in segments
        .chunk_by(|a, b| kind(a) == kind(b))
        .filter(|run| kind(&run[0]).is_some())
    {
        simplify(
            &stations[run[0]..=run[0] + run.len()],
            slope,
            &mut earthworks,
        );
    }
    for station in stations {
        station.reach_px = station.reach_px.min(near_px(station));
    }
    earthworks
}

/// The reach that a station keeps. Earthworks stay out of water and held ground, so one that may enter those keeps all.
fn near_px(station: &Station) -> f32 {
    if station.overrides_hold
        || matches!(station.crossing, Some(Crossing::Ford | Crossing::Causeway))
    {
        f32::MAX
    } else {
        2.0 + station.half_width_px
    }
}

/// Douglas-Peucker, with a height's error counted as the distance that it shifts the slope by.
fn simplify(stations: &[Station], slope: f32, earthworks: &mut Vec<Earthwork>) {
    let (first, last) = (stations[0], stations[stations.len() - 1]);
    let reach_px = stations
        .iter()
        .map(|station| station.reach_px)
        .fold(0.0, f32::max);
    let error_px = |station: &Station| {
        let share = station.at.share_along([first.at, last.at]) as f32;
        let off = |value: fn(&Station) -> f32| {
            (value(station) - lerp(value(&first), value(&last), share)).abs()
        };
        let height = off(|own| own.height) + station.half_width_px * off(|own| own.tilt);
        station.at.distance_to_segment([first.at, last.at]) as f32
            + off(|own| own.half_width_px)
            + height / slope
    };
    let errors = stations
        .iter()
        .map(error_px)
        .enumerate()
        .take(stations.len() - 1)
        .skip(1);
    let tolerance_px = (0.03 * reach_px).min(1.0 + 0.1 * first.half_width_px);
    let split = match errors.max_by(|a, b| a.1.total_cmp(&b.1)) {
        // The box around a long diagonal segment is mostly empty. Halving also bounds the depth of this recursion.
        Some(_) if stations.len() > 256 || first.at.distance(last.at) as f32 > 3.0 * reach_px => {
            stations.len() / 2
        }
        Some((index, error_px)) if error_px > tolerance_px => index,
        _ => return earthworks.push([first, last].map(|end| Station { reach_px, ..end })),
    };
    simplify(&stations[..=split], slope, earthworks);
    simplify(&stations[split..], slope, earthworks);
}
