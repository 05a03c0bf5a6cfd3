use std::borrow::Cow;

use super::{Markup, Texture, parameter};
use crate::foundation::Rgb;

/// One kind of land.
#[derive(Clone, Debug, PartialEq)]
pub struct Terrain {
    pub id: TerrainId,
    pub name: String,
    pub map_colour: Rgb,
    pub edge: Edge,
    pub height: Height,
    /// With none, the land takes the map colour.
    pub texture: Option<Texture>,
    pub markup: Markup,
}

impl Terrain {
    /// A terrain with the format's defaults.
    pub fn new(id: TerrainId, name: impl Into<String>, map_colour: Rgb) -> Self {
        Self {
            id,
            name: name.into(),
            map_colour,
            edge: Edge::default(),
            height: Height::default(),
            texture: None,
            markup: Markup::default(),
        }
    }

    /// The texture that the land gets.
    pub fn shown_texture(&self) -> Cow<'_, Texture> {
        match &self.texture {
            Some(texture) => Cow::Borrowed(texture),
            None => Cow::Owned(Texture::Plain(self.map_colour.into())),
        }
    }
}

/// How a terrain meets its neighbours.
#[derive(Clone, Debug, PartialEq)]
pub struct Edge {
    pub bleed_px: f64,
    pub crumble_px: f64,
    pub markup: Markup,
}

impl Default for Edge {
    fn default() -> Self {
        Self {
            bleed_px: parameter::BLEED.default,
            crumble_px: parameter::CRUMBLE.default,
            markup: Markup::default(),
        }
    }
}

/// Noise between two heights in 0..=1.
#[derive(Clone, Debug, PartialEq)]
pub struct Height {
    pub scale: f64,
    pub bottom: f64,
    pub top: f64,
    pub offset: f64,
    pub markup: Markup,
}

impl Default for Height {
    fn default() -> Self {
        Self {
            scale: parameter::HEIGHT_SCALE.default,
            bottom: parameter::HEIGHT_BOTTOM.default,
            top: parameter::HEIGHT_TOP.default,
            offset: parameter::HEIGHT_OFFSET.default,
            markup: Markup::default(),
        }
    }
}

/// What the map stores. It outlasts renaming, recolouring and reordering, and is not saved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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

    pub fn contains(self, id: TerrainId) -> bool {
        self.0[id.index() / 64] & (1 << (id.0 % 64)) != 0
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.0
            .iter()
            .zip(other.0)
            .any(|(ours, theirs)| ours & theirs != 0)
    }
}

impl FromIterator<TerrainId> for TerrainSet {
    fn from_iter<I: IntoIterator<Item = TerrainId>>(ids: I) -> Self {
        let mut set = Self::default();
        ids.into_iter().for_each(|id| set.insert(id));
        set
    }
}
