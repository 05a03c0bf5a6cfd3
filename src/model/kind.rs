use super::Markup;
use super::numbers::{Numbers, with_numbers};
use super::parameter::{self, Parameter};

/// How a terrain relates to what it is painted over.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum TerrainKind {
    /// It has heights of its own, and replaces the ground.
    #[default]
    Ground,
    /// It lies on the ground, which it evens out over `follow_px` if that is above zero.
    Cover { follow_px: f64 },
    /// A cover with a water surface, which the surrounding land is shaped to meet.
    Water(Water),
}

with_numbers! {
    pub struct Water {
        level_m: WATER_LEVEL,
        depth_m: WATER_DEPTH,
        shelf_px: WATER_SHELF;
        kind: WaterKind,
        markup: Markup,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum WaterKind {
    Sea,
    #[default]
    Lake,
    River,
}

impl TerrainKind {
    pub fn is_ground(&self) -> bool {
        matches!(self, Self::Ground)
    }

    pub fn water(&self) -> Option<&Water> {
        match self {
            Self::Water(water) => Some(water),
            Self::Ground | Self::Cover { .. } => None,
        }
    }

    pub fn water_kind(&self) -> Option<WaterKind> {
        self.water().map(|water| water.kind)
    }

    /// The radius over which it evens out the ground, if it does.
    pub fn follow_px(&self) -> Option<f64> {
        match *self {
            Self::Cover { follow_px } if follow_px > 0.0 => Some(follow_px),
            Self::Ground | Self::Cover { .. } | Self::Water(_) => None,
        }
    }

    /// Water and roads keep their painted outline, and their bleed shapes the land beside them.
    pub fn keeps_outline(&self) -> bool {
        self.water().is_some() || self.follow_px().is_some()
    }
}
