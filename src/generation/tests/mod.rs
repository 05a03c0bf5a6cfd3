//! Each rule of the generator, against values worked out without it.

mod blurs;
mod colours;
mod crumble;
mod heights;
mod invariants;
mod landforms;
mod pipeline;
mod roads;
mod textures;
mod water;

use std::sync::Arc;

use super::levels::Levels;
use super::{Land, Solution};
use crate::foundation::{Grid, Region};
use crate::model::Landscape;
use crate::testing::{build, landscape};

fn solve(landscape: &Landscape) -> Arc<Levels> {
    Solution::new(landscape).solved().levels.clone()
}

/// Builds a map of ground terrains, with `terrain_at` giving the index at each pixel.
fn painted(
    root: &str,
    terrains: &[impl AsRef<str>],
    size: (u32, u32),
    terrain_at: impl Fn(i32, i32) -> u8,
) -> Land {
    let terrains: Vec<&str> = terrains.iter().map(AsRef::as_ref).collect();
    build(&landscape(root, &terrains, size, terrain_at))
}

/// Builds a map that is all one terrain.
fn uniform(terrain: &str, size: (u32, u32)) -> Land {
    painted("", &[terrain], size, |_, _| 0)
}

/// A terrain that is flat at `height`, so that the heightfield shows its weight.
fn flat(height: f64, edge: &str) -> String {
    format!(r#"<edge {edge}/><height bottom="{height}" top="{height}"/>"#)
}

fn largest_difference(a: &[f32], b: &[f32]) -> f32 {
    assert_eq!(a.len(), b.len());
    largest(a.iter().zip(b).map(|(a, b)| (a - b).abs()))
}

fn largest(values: impl Iterator<Item = f32>) -> f32 {
    values.fold(0.0, f32::max)
}

/// The mean absolute difference between each value in `region` and the one `(east, south)` from it.
fn mean_change(grid: &Grid<f32>, region: Region, (east, south): (i32, i32)) -> f64 {
    let change = |(x, y)| (grid[(x + east, y + south)] - grid[(x, y)]).abs();
    mean(region.points().map(change))
}

fn mean(values: impl Iterator<Item = f32>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, n), value| {
        (sum + f64::from(value), n + 1.0)
    });
    sum / count
}

/// How alike the heights are to themselves `lag` samples east, from -1 to 1.
fn autocorrelation(land: &Land, lag: usize) -> f64 {
    let middle = mean(land.heights().iter().copied()) as f32;
    let rows = || land.heights().chunks(land.region().width());
    let product = |lag| {
        let pairs = rows().flat_map(|row| row.iter().zip(&row[lag..]));
        mean(pairs.map(|(a, b)| (a - middle) * (b - middle)))
    };
    product(lag) / product(0)
}
