use std::path::Path;

use super::write::{BAND_ROWS, HeightWriter};
use super::{Container, Heightmap};
use crate::files::Error;
use crate::files::manifest::Listed;
use crate::files::staged::Staged;
use crate::foundation::HeightEncoding;

/// Writes a heightmap again, with the same range, in an encoding that `container` holds.
pub fn convert(
    heightmap: &Heightmap,
    target: &Path,
    container: Container,
    encoding: HeightEncoding,
) -> Result<(), Error> {
    let field = &heightmap.field;
    if let Some(listed) = Listed::beside(target).filter(|listed| {
        listed.size == field.size()
            && (listed.encoding, listed.range) != (encoding, heightmap.range)
    }) {
        let message = format!(
            "a manifest beside it says that it is {} from {} to {} m, which would no longer be true; choose another name",
            listed.encoding, listed.range.min_m, listed.range.max_m
        );
        return Err(Error::invalid(target, message));
    }
    let mut geo_tags = heightmap.geo_tags.clone();
    geo_tags.set_heights_in_metres();
    let writer = HeightWriter {
        container,
        encoding,
        range: heightmap.range,
        size: field.size(),
        gauge: field.gauge,
        geo_tags,
    };
    writer
        .check(field.values.extremes())
        .map_err(Error::io("write", target))?;
    let staged = Staged::guarded(target, std::slice::from_ref(&heightmap.path))?;
    let mut bands = field
        .values
        .cells()
        .chunks(BAND_ROWS * field.size().width as usize);
    staged.fill(|out| writer.write(out, |sink| bands.try_for_each(sink)))?;
    staged.publish().map(drop)
}
