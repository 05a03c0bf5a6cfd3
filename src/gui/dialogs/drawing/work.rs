//! The drawing dialog's background work. Each stage reruns only if its input has changed.

use std::path::Path;
use std::sync::Arc;

use glam::DVec2;

use crate::editing::import::{Drawing, Import};
use crate::files::{Error, Sketch};
use crate::foundation::{Grid, Picture};
use crate::preview::Viewer;

/// The longer side of the land's picture, in pixels.
const LAND_SIDE: u32 = 384;

/// Clockwise from the top left, in shares of the picture's sides.
pub type Corners = [[f64; 2]; 4];

/// How the picture is read.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Reading {
    pub corners: Option<Corners>,
    pub colours: Option<usize>,
}

/// A picture, and a copy that is small enough to show.
#[derive(Clone)]
pub struct Shown {
    pub whole: Arc<Picture>,
    pub small: Arc<Picture>,
}

impl Shown {
    fn new(picture: Picture) -> Self {
        Self {
            small: picture.reduced(Drawing::SHOWN_SIDE).into(),
            whole: picture.into(),
        }
    }
}

#[derive(Clone)]
pub struct Outcome {
    pub original: Shown,
    pub reading: Reading,
    /// The original, cropped to its corners.
    pub page: Shown,
    pub drawing: Arc<Drawing>,
    pub import: Import,
    /// What each place is before any scribble.
    pub kinds: Arc<Grid<u8>>,
}

/// Returns `None` if `may_be_heights` is set and the file looks like a heightmap.
pub fn run(
    path: &Path,
    reading: Reading,
    import: Option<Import>,
    earlier: Option<&Outcome>,
    may_be_heights: bool,
) -> Result<Option<Outcome>, Error> {
    if let Some((earlier, import)) = earlier
        .filter(|earlier| earlier.reading == reading)
        .zip(import)
    {
        return Ok(Some(Outcome {
            kinds: import.kinds(&earlier.drawing).into(),
            import,
            ..earlier.clone()
        }));
    }
    let original = match earlier {
        Some(earlier) => earlier.original.clone(),
        None if may_be_heights => match Sketch::unless_heights(path)? {
            Some(sketch) => Shown::new(sketch.pixels),
            None => return Ok(None),
        },
        None => Shown::new(Sketch::read(path)?.pixels),
    };
    let page = match reading.corners {
        Some(corners) => {
            let size = DVec2::from(original.whole.region().size().sides().map(f64::from));
            let page = original
                .whole
                .rectified(corners.map(|corner| DVec2::from(corner) * size));
            Shown::new(page.ok_or_else(|| {
                Error::invalid(
                    path,
                    "the corners cross or lie in a line; move them to those of the page",
                )
            })?)
        }
        None => original.clone(),
    };
    let drawing = Drawing::of(&page.whole, reading.colours);
    drawing.areas();
    let mut proposed = Import::proposed(&drawing);
    proposed.joins_alike &= reading.colours.is_none();
    Ok(Some(Outcome {
        original,
        reading,
        page,
        kinds: proposed.kinds(&drawing).into(),
        drawing: drawing.into(),
        import: proposed,
    }))
}

pub fn land(drawing: &Drawing, import: &Import) -> Grid<[u8; 3]> {
    Viewer::thumbnail(&import.draft(drawing, LAND_SIDE), LAND_SIDE)
}
