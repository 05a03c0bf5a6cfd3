use super::Markup;

/// How a terrain relates to what it is painted over.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum TerrainKind {
    /// It has heights of its own, and replaces the ground.
    #[default]
    Ground,
    /// It lies on the ground, which it evens out over `follow_px` if that is above zero.
    Cover { follow_px: f64 },
    /// A cover whose surface the land comes to meet.
    Water(Water),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Water {
    pub kind: WaterKind,
    /// The surface of a sea. Lakes and rivers find their own.
    pub level_m: f64,
    pub depth_m: f64,
    /// How far from the shore it reaches its depth. With zero, that follows from its kind and bleed.
    pub shelf_px: f64,
    pub markup: Markup,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum WaterKind {
    Sea,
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
            _ => None,
        }
    }

    pub fn water_kind(&self) -> Option<WaterKind> {
        self.water().map(|water| water.kind)
    }

    /// The radius over which it evens out the ground, if it does.
    pub fn follow_px(&self) -> Option<f64> {
        match *self {
            Self::Cover { follow_px } if follow_px > 0.0 => Some(follow_px),
            _ => None,
        }
    }

    /// Water and roads keep their painted outline, and their bleed shapes the land beside them.
    pub fn keeps_outline(&self) -> bool {
        self.water().is_some() || self.follow_px().is_some()
    }
}
