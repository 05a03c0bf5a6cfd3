use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::numbers::{Numbers, with_numbers};
use super::parameter::{self, Kind, Parameter};
use super::{HeightImage, Markup, Scatter, TerrainKind, Texture, WaterKind};
use crate::foundation::Rgb;

/// One kind of land.
#[derive(Clone, Debug, PartialEq)]
pub struct Terrain {
    pub id: TerrainId,
    pub name: String,
    pub map_colour: Rgb,
    pub kind: TerrainKind,
    pub edge: Edge,
    /// Unused by a cover, which keeps the height of the ground.
    pub height: Height,
    /// With none, the land takes the map colour.
    pub texture: Option<Texture>,
    /// The engine layer that it exports to. With none, that is its name.
    pub material: Option<String>,
    pub scatters: Vec<Scatter>,
    pub markup: Markup,
}

impl Terrain {
    /// A terrain with the format's defaults.
    pub fn new(id: TerrainId, name: impl Into<String>, map_colour: Rgb) -> Self {
        Self {
            id,
            name: name.into(),
            map_colour,
            kind: TerrainKind::default(),
            edge: Edge::default(),
            height: Height::default(),
            texture: None,
            material: None,
            scatters: Vec::new(),
            markup: Markup::default(),
        }
    }

    /// Whether it is a levelled cover with no crumble. One with crumble is a building site.
    pub fn is_road(&self) -> bool {
        self.kind.follow_px().is_some() && self.edge.crumble_px <= 0.0
    }

    /// Whether it is a river or a road.
    pub fn is_drawn_as_line(&self) -> bool {
        self.is_road() || self.kind.water_kind() == Some(WaterKind::River)
    }

    /// Whether running water reshapes it.
    pub fn is_drained(&self) -> bool {
        self.kind.is_ground() && self.height.drainage > 0.0
    }

    /// How far drainage leads a valley beneath it. Only a cover with no `follow` has one.
    pub fn trough(&self) -> f64 {
        if self.kind.is_ground() || self.kind.keeps_outline() {
            0.0
        } else {
            self.edge.trough
        }
    }

    /// Whether it is drained, or its colours or its objects go by wetness or by sediment.
    pub fn uses_flow(&self) -> bool {
        let is_limited = |scatter: &Scatter| {
            [scatter.wetness, scatter.sediment]
                .iter()
                .any(|[least, most]| *least > 0.0 || *most < 1.0)
        };
        self.is_drained()
            || self.texture.as_ref().is_some_and(Texture::follows_water)
            || self.scatters.iter().any(is_limited)
    }

    /// Whether objects can be scattered on it: they never stand in water or on a road.
    pub fn bears_objects(&self) -> bool {
        self.kind.water().is_none() && !self.is_road()
    }

    /// The most objects that stand on a square of it `side_m` wide.
    pub fn objects_on(&self, side_m: f64) -> f64 {
        let scatters = self.scatters.iter().filter(|_| self.bears_objects());
        scatters.map(|scatter| scatter.count_on(side_m)).sum()
    }

    /// Each of its radii, in map pixels.
    pub fn radii_mut(&mut self) -> impl Iterator<Item = &mut f64> {
        let mut numbers: Vec<_> = self.edge.numbers_mut().collect();
        numbers.extend(self.height.numbers_mut());
        match &mut self.kind {
            TerrainKind::Ground => {}
            TerrainKind::Cover { follow_px } => numbers.push((&parameter::FOLLOW, follow_px)),
            TerrainKind::Water(water) => numbers.extend(water.numbers_mut()),
        }
        (numbers.into_iter()).filter_map(|(of, value)| (of.kind == Kind::Radius).then_some(value))
    }

    pub fn material_name(&self) -> &str {
        self.material.as_deref().unwrap_or(&self.name)
    }

    /// The texture that the land gets.
    pub fn shown_texture(&self) -> Cow<'_, Texture> {
        match &self.texture {
            Some(texture) => Cow::Borrowed(texture),
            None => Cow::Owned(Texture::Plain(self.map_colour.into())),
        }
    }
}

with_numbers! {
    /// How a terrain meets its neighbours.
    pub struct Edge {
        bleed_px: BLEED,
        crumble_px: CRUMBLE,
        interlock: INTERLOCK,
        cliff: CLIFF,
        apron: APRON,
        trough: TROUGH;
        markup: Markup,
    }
}

with_numbers! {
    /// Noise between two heights in 0..=1, or an image.
    pub struct Height {
        scale: HEIGHT_SCALE,
        bottom: HEIGHT_BOTTOM,
        top: HEIGHT_TOP,
        offset: HEIGHT_OFFSET,
        roughness: ROUGHNESS,
        rise_px: RISE,
        erosion: EROSION,
        drainage: DRAINAGE,
        hardness: HARDNESS;
        shape: Landform,
        /// With an image, only `erosion` and drainage apply, and `scale` sets the size of its gullies.
        image: Option<HeightImage>,
        /// Whether its heights start from the landscape's first image instead of its own `bottom`.
        is_on_image: bool,
        markup: Markup,
    }
}

/// The character of a terrain's noise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Landform {
    #[default]
    Smooth,
    Ridged,
    Billowy,
    Dunes,
    Terraced,
    /// A cone with a crater, where it has a `rise`.
    Volcanic,
}

/// A terrain's value in the map. It survives renaming, recolouring and reordering, and is not
/// saved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TerrainId(pub u8);

impl TerrainId {
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A set of terrains.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TerrainSet([u64; 4]);

impl TerrainSet {
    pub fn insert(&mut self, id: TerrainId) {
        self.0[id.index() / 64] |= 1 << (id.0 % 64);
    }

    pub fn toggle(&mut self, id: TerrainId) {
        self.0[id.index() / 64] ^= 1 << (id.0 % 64);
    }

    pub fn contains(self, id: TerrainId) -> bool {
        self.0[id.index() / 64] & (1 << (id.0 % 64)) != 0
    }

    pub fn ids(self) -> impl Iterator<Item = TerrainId> {
        (0..4_u8).zip(self.0).flat_map(|(word, bits)| {
            let remaining =
                std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
            remaining
                .take_while(|bits| *bits != 0)
                .map(move |bits| TerrainId(word * 64 + bits.trailing_zeros() as u8))
        })
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub fn overlaps(self, other: Self) -> bool {
        (0..4).any(|word| self.0[word] & other.0[word] != 0)
    }
}

impl std::ops::BitOr for TerrainSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl FromIterator<TerrainId> for TerrainSet {
    fn from_iter<I: IntoIterator<Item = TerrainId>>(ids: I) -> Self {
        let mut set = Self::default();
        ids.into_iter().for_each(|id| set.insert(id));
        set
    }
}

impl From<TerrainId> for TerrainSet {
    fn from(id: TerrainId) -> Self {
        Self::from_iter([id])
    }
}
