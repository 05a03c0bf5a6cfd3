use crate::foundation::{Grid, Region};

/// Generated heights and colours for one region.
#[derive(Clone, Debug, PartialEq)]
pub struct Land {
    pub(crate) heights: Grid<f32>,
    pub(crate) colours: Grid<[u8; 3]>,
    /// None if it is all dry.
    pub(crate) water: Option<Grid<Wet>>,
}

/// The water at one sample.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wet {
    /// From 0 on land to 1 within the shore.
    pub share: f32,
    /// How far the surface is above the height, which is the bed.
    pub depth: f32,
}

impl Land {
    /// The samples that it covers.
    #[must_use]
    pub fn region(&self) -> Region {
        self.heights.region()
    }

    /// Heights in 0..=1, row by row from the north-west. Under water, they are its bed.
    ///
    /// See [`crate::Landscape::metres`].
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
            water: None,
        }
    }

    pub(crate) fn paste(&mut self, part: &Self) {
        self.heights.paste(&part.heights);
        self.colours.paste(&part.colours);
        if let Some(water) = &part.water {
            let region = self.region();
            self.water
                .get_or_insert_with(|| Grid::filled(region, Wet::default()))
                .paste(water);
        }
    }

    /// A copy with `part` in place of what was there.
    pub(crate) fn patched(&self, part: &Self) -> Self {
        let mut land = self.clone();
        if let Some(water) = &mut land.water {
            water.paste(&Grid::filled(part.region(), Wet::default()));
        }
        land.paste(part);
        land.without_dry_water()
    }

    pub(crate) fn without_dry_water(mut self) -> Self {
        self.water
            .take_if(|water| water.cells().iter().all(|wet| *wet == Wet::default()));
        self
    }

    /// The heights of the land, and of the water where there is some.
    pub(crate) fn surface(&self) -> Grid<f32> {
        match &self.water {
            Some(water) => self
                .heights
                .zip_map(water, |height, wet| height + wet.depth),
            None => self.heights.clone(),
        }
    }
}
