use std::path::Path;

use super::feed::BAND_ROWS;
use super::write::HeightWriter;
use super::{Container, Heightmap, geo};
use crate::files::Error;
use crate::files::codecs::manifest::Listed;
use crate::files::storage::staged::Staged;
use crate::foundation::HeightEncoding;

/// Writes a heightmap again, with its full range, in an encoding that `container` holds.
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
        let is_spaced_otherwise = heightmap.has_spacing
            && field
                .spacing_m
                .iter()
                .any(|metres| (metres / listed.spacing_m - 1.0).abs() > 1e-6);
        if (listed.encoding, listed.range) != (encoding, range)
            || listed.is_south_first
            || is_spaced_otherwise
        {
            let first_row = if listed.is_south_first {
                "south"
            } else {
                "north"
            };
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
    writer
        .check(field.values.extremes())
        .map_err(Error::io("write", target))?;
    let mut bands = field
        .values
        .cells()
        .chunks(BAND_ROWS * field.size().width as usize);
    Staged::alone(target, std::slice::from_ref(&heightmap.path), |staged| {
        staged.fill(|out| writer.write(out, |sink| bands.try_for_each(sink)))
    })
}
