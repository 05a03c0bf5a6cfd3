//! The drawing dialog's background work. Each stage reruns only if its input has changed.

use std::path::Path;
use std::sync::Arc;

use crate::editing::import::Import;
use crate::editing::reshape;
use crate::files::{self, Error, Sketch};
use crate::foundation::Grid;
use crate::model::{Drawing, Landscape};
use crate::preview::Viewer;

/// The previews' longer side, in pixels.
const SIDE: u32 = 512;

/// The user's import settings.
#[derive(Clone, Default, PartialEq)]
pub struct Request {
    pub colours: Option<usize>,
    /// `None` asks for a proposed mapping from colours to terrains.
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

/// Returns `None` if `may_be_heights` is set and the file looks like a heightmap.
pub fn run(
    path: &Path,
    request: Request,
    earlier: Option<Outcome>,
    may_be_heights: bool,
) -> Result<Option<Outcome>, Error> {
    let read = match &earlier {
        Some(earlier) => Ok(earlier.sketch.clone()),
        None => Sketch::read(path).map(Arc::new),
    };
    let sketch = match read {
        // A TIFF that does not decode as a picture may still be a DEM.
        Err(_) if may_be_heights && files::ends_in(path, &["tif", "tiff"]) => return Ok(None),
        Ok(sketch) if may_be_heights && sketch.looks_like_heights() => return Ok(None),
        read => read?,
    };
    let same_colours = earlier
        .as_ref()
        .filter(|earlier| earlier.colours == request.colours);
    let drawing = same_colours.map_or_else(
        || Arc::new(sketch.drawing(request.colours)),
        |earlier| earlier.drawing.clone(),
    );
    let import = match request.import {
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
    let palette = small.description.palette();
    let over_grey = |[r, g, b, alpha]: [u8; 4]| if alpha < 128 { [96; 3] } else { [r, g, b] };
    let picture = match earlier {
        Some(earlier) => earlier.previews[0].clone(),
        None => sketch.reduced(SIDE).map(over_grey),
    };
    let ids = small.map.pixels(small.map.bounds());
    let map = ids.map(|id| palette[id.index()].0);
    let previews = [picture, map, Viewer::thumbnail(&small, SIDE)];
    Ok(Some(Outcome {
        sketch,
        drawing,
        colours: request.colours,
        import,
        landscape,
        previews: Arc::new(previews),
    }))
}
