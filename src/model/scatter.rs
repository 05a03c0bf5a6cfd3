use std::path::PathBuf;

use super::{Markup, parameter};

/// Objects of one kind that stand on a terrain.
#[derive(Clone, Debug, PartialEq)]
pub struct Scatter {
    pub name: String,
    pub per_hectare: f64,
    /// The lowest ground that they stand on and the highest, from 0 to 1.
    pub heights: [f64; 2],
    /// The gentlest and the steepest, in degrees.
    pub slopes: [f64; 2],
    /// The smallest and the largest.
    pub scales: [f64; 2],
    /// The least and the most of three [`super::Measure`]s.
    pub wetness: [f64; 2],
    pub sediment: [f64; 2],
    pub aspects: [f64; 2],
    /// How far gullies move the ends of `heights`, as they do a range's.
    pub gullies: f64,
    /// The upper share of `heights` over which they thin out.
    pub thinning: f64,
    /// If above zero, they line the roads at this distance from their edges, and face them.
    pub roadside_m: f64,
    pub model: Option<PathBuf>,
    /// If `None`, the shape is guessed from the name.
    pub shape: Option<ProxyShape>,
    pub markup: Markup,
}

/// The family of built-in models that stands for an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum ProxyShape {
    Broadleaf,
    Conifer,
    Bush,
    Rock,
    House,
    Tower,
    /// A pole with a flag, for a place such as a spawn point.
    Marker,
}

impl Scatter {
    pub const MOST_A_TERRAIN: usize = 64;

    pub fn new(name: impl Into<String>, per_hectare: f64) -> Self {
        let [heights, slopes, scales, wetness, sediment, aspects] =
            parameter::SCATTER_LIMITS.map(|ends| ends.map(|end| end.default));
        Self {
            name: name.into(),
            per_hectare,
            heights,
            slopes,
            scales,
            wetness,
            sediment,
            aspects,
            gullies: 0.0,
            thinning: 0.0,
            roadside_m: 0.0,
            model: None,
            shape: None,
            markup: Markup::default(),
        }
    }

    /// In the order of [`parameter::SCATTER_LIMITS`].
    pub fn limits(&self) -> [[f64; 2]; 6] {
        [
            self.heights,
            self.slopes,
            self.scales,
            self.wetness,
            self.sediment,
            self.aspects,
        ]
    }

    pub fn limits_mut(&mut self) -> [&mut [f64; 2]; 6] {
        [
            &mut self.heights,
            &mut self.slopes,
            &mut self.scales,
            &mut self.wetness,
            &mut self.sediment,
            &mut self.aspects,
        ]
    }

    /// How many stand on a square `side_m` wide.
    pub fn count_on(&self, side_m: f64) -> f64 {
        self.per_hectare * side_m * side_m / 10_000.0
    }

    pub fn shown_shape(&self) -> ProxyShape {
        let named = || ProxyShape::named_in(&self.name.to_lowercase());
        self.shape.or_else(named).unwrap_or(ProxyShape::Broadleaf)
    }
}

impl ProxyShape {
    /// The shape that a word in a lower-case name suggests.
    pub(super) fn named_in(name: &str) -> Option<Self> {
        const WORDS: [(ProxyShape, &[&str]); 4] = [
            (
                ProxyShape::Conifer,
                &["conifer", "pine", "spruce", "fir", "larch", "cedar"],
            ),
            (
                ProxyShape::Rock,
                &["rock", "stone", "boulder", "crag", "slab"],
            ),
            (
                ProxyShape::Bush,
                &[
                    "bush", "shrub", "reed", "grass", "flower", "fern", "cactus", "hazel", "gorse",
                ],
            ),
            (
                ProxyShape::House,
                &["house", "hut", "building", "barn", "cottage"],
            ),
        ];
        let is_named = |words: &[&str]| words.iter().any(|word| name.contains(word));
        Some(WORDS.into_iter().find(|(_, words)| is_named(words))?.0)
    }
}
