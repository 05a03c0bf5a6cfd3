use std::path::Path;

use super::feed::BAND_ROWS;
use super::write::HeightWriter;
use super::{Container, Heightmap, geo};
use crate::files::Error;
use crate::files::codecs::Listed;
use crate::files::storage::Staged;
use crate::foundation::HeightEncoding;

/// Re-encodes a heightmap over its full range. `container` must be able to hold `encoding`.
pub fn convert(
    heightmap: &Heightmap,
    target: &Path,
    container: Container,
    encoding: HeightEncoding,
) -> Result<(), Error> {
    let (field, range) = (&heightmap.field, heightmap.full_range());
    if let Ok(Some(listed)) = Listed::beside(target)
        && listed.size == field.size()
    {
        let differs = |metres: &f64| (metres / listed.spacing_m - 1.0).abs() > 1e-6;
        let is_spaced_otherwise = heightmap.has_spacing && field.spacing_m.iter().any(differs);
        let is_flipped = listed.is_south_first;
        if (listed.encoding, listed.range) != (encoding, range) || is_flipped || is_spaced_otherwise
        {
            let first_row = if is_flipped { "south" } else { "north" };
            let message = format!(
                "a manifest beside it says that it is {} from {} to {} m, {} m a sample and {first_row} row first, which would no longer be true; choose another name",
                listed.encoding, listed.range.min_m, listed.range.max_m, listed.spacing_m
            );
            return Err(Error::invalid(target, message));
        }
    }
    let mut geo_tags = if heightmap.has_spacing && !heightmap.geo_tags.is_placed() {
        geo::Tags::spaced(field.spacing_m)
    } else {
        heightmap.geo_tags.clone()
    };
    geo_tags.set_heights_in_metres();
    let writer = HeightWriter {
        container,
        encoding,
        range,
        size: field.size(),
        scale_offset: field.scale_offset,
        geo_tags,
    };
    let extremes = field.values.extremes();
    writer.check(extremes).map_err(Error::io("write", target))?;
    let band_length = BAND_ROWS * field.size().width as usize;
    let mut bands = field.values.cells().chunks(band_length);
    Staged::alone(target, &heightmap.sources, |staged| {
        staged.fill(|out| writer.write(out, |sink| bands.try_for_each(sink)))
    })
}
