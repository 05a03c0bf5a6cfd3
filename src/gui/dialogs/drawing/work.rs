//! What the drawing dialog has done in the background. Each stage is done again only if its input has changed.

use std::path::Path;
use std::sync::Arc;

use crate::editing::import::Import;
use crate::editing::reshape;
use crate::files::{Error, Sketch};
use crate::foundation::Grid;
use crate::model::{Drawing, Landscape};
use crate::preview::Viewer;

/// Of the previews, in pixels.
const SIDE: u32 = 512;

/// What the user has said.
#[derive(Clone, Default, PartialEq)]
pub struct Wishes {
    pub colours: Option<usize>,
    /// With none, one is proposed.
    pub import: Option<Import>,
}

#[derive(Clone)]
pub struct Outcome {
    sketch: Arc<Sketch>,
    pub drawing: Arc<Drawing>,
    pub colours: Option<usize>,
    pub import: Import,
    pub landscape: Landscape,
    /// The picture, the terrain map and the land.
    pub previews: Arc<[Grid<[u8; 3]>; 3]>,
}

/// None, if it `may_be_heights` and looks so.
pub fn run(
    path: &Path,
    wishes: Wishes,
    earlier: Option<Outcome>,
    may_be_heights: bool,
) -> Result<Option<Outcome>, Error> {
    let sketch = match earlier.as_ref().map_or_else(
        || Sketch::read(path).map(Arc::new),
        |earlier| Ok(earlier.sketch.clone()),
    ) {
        // An elevation model need not be a picture at all.
        Err(_) if may_be_heights && crate::files::ends_in(path, &["tif", "tiff"]) => {
            return Ok(None);
        }
        Ok(sketch) if may_be_heights && sketch.looks_like_heights() => return Ok(None),
        read => read?,
    };
    let same_colours = earlier
        .as_ref()
        .filter(|earlier| earlier.colours == wishes.colours);
    let drawing = same_colours.map_or_else(
        || Arc::new(sketch.drawing(wishes.colours)),
        |earlier| earlier.drawing.clone(),
    );
    let import = match wishes.import {
        Some(import) if same_colours.is_some() => import,
        other => {
            let proposed = Import::proposed(&drawing);
            Import {
                scale: other.map_or(proposed.scale, |other| other.scale),
                ..proposed
            }
        }
    };
    let landscape = import.landscape(&drawing);
    let small = if landscape.size().longer_side() > 2 * SIDE {
        reshape::resized(&landscape, landscape.size().with_longer_side(SIDE))
    } else {
        landscape.clone()
    };
    let (palette, over_grey) = (
        small.description.palette(),
        |[red, green, blue, alpha]: [u8; 4]| {
            if alpha < 128 {
                [96; 3]
            } else {
                [red, green, blue]
            }
        },
    );
    let previews = [
        earlier.map_or_else(
            || sketch.reduced(SIDE).map(over_grey),
            |earlier| earlier.previews[0].clone(),
        ),
        small
            .map
            .pixels(small.map.bounds())
            .map(|id| palette[id.index()].0),
        Viewer::thumbnail(&small, SIDE),
    ];
    Ok(Some(Outcome {
        sketch,
        drawing,
        colours: wishes.colours,
        import,
        landscape,
        previews: Arc::new(previews),
    }))
}
