use std::borrow::Cow;
use std::io::{self, Seek, SeekFrom, Write};

use crate::files::codecs::heightmap::HeightWriter;
use crate::files::export::bands::{Band, Bands};
use crate::files::export::content::{Content, Picture, Sheet, Stores};
use crate::files::storage::Out;
use crate::foundation::Grid;

pub const HEIGHTS: Content = Content::first(&Picture::new("height", |_| Stores::Heights, write));

fn write(sheet: &Sheet, _: usize, out: &mut Out, bands: Bands) -> io::Result<()> {
    write_heights(sheet, out, bands, |band| band.part(&band.land.heights))
}

pub fn write_heights(
    sheet: &Sheet,
    out: &mut Out,
    bands: Bands,
    of: impl Fn(&Band) -> Cow<Grid<f32>> + Sync,
) -> io::Result<()> {
    let writer = HeightWriter::for_land(sheet.encoding, sheet.description.span, sheet.size);
    if sheet.rules.z_is_north() {
        let rows = LastRowFirst {
            out,
            row_bytes: 2 * u64::from(sheet.size.width),
            rows: sheet.size.height.into(),
            written: 0,
        };
        writer.write(rows, |sink| bands.each(|band| sink(of(band).cells())))
    } else {
        writer.write(out, |sink| bands.each(|band| sink(of(band).cells())))
    }
}

/// Writes the rows of a headerless file in reverse order.
struct LastRowFirst<W> {
    out: W,
    row_bytes: u64,
    rows: u64,
    written: u64,
}

impl<W: Write + Seek> Write for LastRowFirst<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let (row, within) = (self.written / self.row_bytes, self.written % self.row_bytes);
        let part = &bytes[..bytes.len().min((self.row_bytes - within) as usize)];
        let start = self.rows.saturating_sub(row + 1) * self.row_bytes + within;
        self.out.seek(SeekFrom::Start(start))?;
        self.out.write_all(part)?;
        self.written += part.len() as u64;
        Ok(part.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

impl<W> Seek for LastRowFirst<W> {
    fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
        Err(io::ErrorKind::NotSeekable.into())
    }
}
