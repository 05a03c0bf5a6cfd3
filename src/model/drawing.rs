use super::TerrainMap;
use crate::foundation::Rgb;

/// A picture reduced to its main colours, before they stand for terrains.
#[derive(Clone, Debug)]
pub struct Drawing {
    /// At least one, the commonest first.
    pub swatches: Vec<Swatch>,
    /// Its ids are indices of swatches.
    pub map: TerrainMap,
    /// Whether the picture has exactly these colours, so that no pixel is treated as noise.
    pub is_exact: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Swatch {
    /// None where the picture is transparent.
    pub colour: Option<Rgb>,
    pub pixels: usize,
    /// About how many pixels wide its areas are.
    pub breadth_px: f64,
    /// The fraction of the picture's border that has this colour.
    pub edge_share: f64,
}

impl Drawing {
    pub const MOST_COLOURS: usize = 64;
}
