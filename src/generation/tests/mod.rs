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
use crate::model::Landscape;

fn solve(landscape: &Landscape) -> Arc<Levels> {
    Solution::new(landscape).levels().clone()
}

/// A terrain that is flat at `height`, so that the heightfield shows its weight.
fn flat(height: f64, edge: &str) -> String {
    format!(r#"<edge {edge}/><height bottom="{height}" top="{height}"/>"#)
}

fn largest_difference(a: &[f32], b: &[f32]) -> f32 {
    assert_eq!(a.len(), b.len());
    a.iter()
        .zip(b)
        .map(|(a, b)| (a - b).abs())
        .fold(0.0, f32::max)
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
        mean(
            rows()
                .flat_map(|row| row.iter().zip(&row[lag..]))
                .map(|(a, b)| (a - middle) * (b - middle)),
        )
    };
    product(lag) / product(0)
}
