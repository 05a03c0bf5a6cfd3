use crate::foundation::{Grid, Region};

/// Generated heights and colours for one region.
#[derive(Clone, Debug, PartialEq)]
pub struct Land {
    pub(crate) heights: Grid<f32>,
    pub(crate) colours: Grid<[u8; 3]>,
}

impl Land {
    /// The samples that it covers.
    #[must_use]
    pub fn region(&self) -> Region {
        self.heights.region()
    }

    /// Heights in 0..=1, row by row from the north-west. See [`crate::Landscape::metres`].
    #[must_use]
    pub fn heights(&self) -> &[f32] {
        self.heights.cells()
    }

    /// Unlit sRGB colours, in the same order as the heights.
    #[must_use]
    pub fn colours(&self) -> &[[u8; 3]] {
        self.colours.cells()
    }

    pub(crate) fn blank(region: Region) -> Self {
        Self {
            heights: Grid::filled(region, 0.0),
            colours: Grid::filled(region, [0; 3]),
        }
    }

    pub(crate) fn paste(&mut self, part: &Self) {
        self.heights.paste(&part.heights);
        self.colours.paste(&part.colours);
    }
}
