use crate::foundation::{Grid, Region};
use crate::model::{Materials, NameKey, ProxyShape, TerrainId};

/// Generated heights and colours for one region.
#[derive(Clone, Debug, PartialEq)]
pub struct Land {
    pub(crate) heights: Grid<f32>,
    pub(crate) colours: Grid<[u8; 3]>,
    /// None if it is all dry.
    pub(crate) water: Option<Grid<Wet>>,
    /// Each material's weight, where it has any. At each sample they sum to 255.
    pub(crate) weights: Vec<Option<Grid<u8>>>,
    /// The colours of the ground itself: with no water over it, and no crowns or roofs drawn on it.
    pub(crate) floor: Option<Grid<[u8; 3]>>,
    /// The terrain with the largest share of each sample.
    pub(crate) types: Option<Grid<TerrainId>>,
    /// The objects whose nearest sample is in it.
    pub(crate) objects: Vec<Object>,
}

/// The parts of a [`Land`] that are to be made, besides its heights.
#[derive(Clone, Copy, Debug, Default)]
#[expect(
    clippy::struct_excessive_bools,
    reason = "they are independent switches"
)]
pub struct Channels<'a> {
    pub colours: bool,
    pub water: bool,
    pub weights: Option<&'a Materials>,
    /// It needs `colours`.
    pub floor: bool,
    pub types: bool,
    pub objects: Option<Thinning>,
}

/// Which objects are made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thinning {
    /// All the scattered ones.
    None,
    /// As many as the samples can show, and the placed objects.
    ForPreview,
}

impl Channels<'_> {
    pub const PICTURE: Self = Self {
        colours: true,
        water: true,
        weights: None,
        floor: false,
        types: false,
        objects: None,
    };

    pub fn is_textured(self) -> bool {
        self.colours || self.weights.is_some()
    }

    /// A likely upper bound on the memory that one sample takes.
    pub fn bytes_a_sample(self) -> usize {
        4 + 3 * usize::from(self.colours)
            + size_of::<Wet>() * usize::from(self.water)
            + self.weights.map_or(0, |materials| materials.list().len())
            + usize::from(self.types)
    }
}

/// The water at one sample.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wet {
    /// From 0 on land to 1 within the shore.
    pub share: f32,
    /// How far the surface is above the height, which is the bed.
    pub depth: f32,
    /// The height of the water itself, where it has a share.
    pub level: f32,
}

/// One tree or rock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Object {
    /// The nearest sample.
    pub sample: (i32, i32),
    /// How many sample spacings east and south of that it stands.
    pub offset: [f32; 2],
    /// The ground's height there, from 0 to 1.
    pub height: f32,
    /// Its terrain, and which of that one's scatters it is from. A placed object has none.
    pub scatter: Option<(TerrainId, u8)>,
    pub name: NameKey,
    pub shape: ProxyShape,
    /// Its rotation, in 256ths of a turn.
    pub turn: u8,
    pub scale: f32,
}

impl Object {
    /// In sample spacings from the north-west corner.
    pub fn place(&self) -> [f64; 2] {
        [
            f64::from(self.sample.0) + f64::from(self.offset[0]),
            f64::from(self.sample.1) + f64::from(self.offset[1]),
        ]
    }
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

    pub(crate) fn blank(region: Region, channels: Channels) -> Self {
        let coloured = channels.colours.then_some(region);
        let materials = channels.weights.map_or(0, |all| all.list().len());
        Self {
            heights: Grid::filled(region, 0.0),
            colours: Grid::filled(coloured.unwrap_or_default(), [0; 3]),
            water: None,
            weights: vec![None; materials],
            floor: None,
            types: None,
            objects: Vec::new(),
        }
    }

    pub(crate) fn paste(&mut self, part: &Self) {
        fn paste_any<T: Copy + Default>(
            whole: &mut Option<Grid<T>>,
            region: Region,
            part: Option<&Grid<T>>,
        ) {
            if let Some(part) = part {
                let blank = || Grid::filled(region, T::default());
                whole.get_or_insert_with(blank).paste(part);
            }
        }
        let region = self.region();
        self.heights.paste(&part.heights);
        self.colours.paste(&part.colours);
        paste_any(&mut self.water, region, part.water.as_ref());
        paste_any(&mut self.floor, region, part.floor.as_ref());
        paste_any(&mut self.types, region, part.types.as_ref());
        for (whole, part) in self.weights.iter_mut().zip(&part.weights) {
            paste_any(whole, region, part.as_ref());
        }
        self.objects.extend_from_slice(&part.objects);
    }

    /// Its heights, colours and water over another region, with their edges repeated where that reaches outside.
    pub(crate) fn reframed(&self, region: Region) -> Self {
        Self {
            heights: self.heights.reframed(region),
            colours: self.colours.reframed(region),
            water: self.water.as_ref().map(|water| water.reframed(region)),
            ..Self::blank(Region::default(), Channels::default())
        }
    }

    /// Puts `part` in place of what was there.
    pub(crate) fn patch(&mut self, part: &Self) {
        if let Some(water) = &mut self.water {
            water.fill(part.region(), Wet::default());
        }
        for weights in self.weights.iter_mut().flatten() {
            weights.fill(part.region(), 0);
        }
        self.objects
            .retain(|object| !part.region().contains(object.sample.0, object.sample.1));
        self.paste(part);
        self.drop_dry_water();
    }

    pub(crate) fn drop_dry_water(&mut self) {
        self.water
            .take_if(|water| water.cells().iter().all(|wet| *wet == Wet::default()));
    }

    /// Writes its part of [`Self::surface`] into `surface`.
    pub(crate) fn paste_surface(&self, surface: &mut Grid<f32>) {
        surface.paste(&self.heights);
        if let Some(water) = &self.water {
            surface.update(water, |height, wet| height + wet.depth);
        }
    }

    /// The heights of the land, and of the water where there is some.
    pub(crate) fn surface(&self) -> Grid<f32> {
        let Some(water) = &self.water else {
            return self.heights.clone();
        };
        (self.heights).zip_map(water, |height, wet| height + wet.depth)
    }
}
