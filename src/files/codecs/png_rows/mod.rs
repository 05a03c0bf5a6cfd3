//! Writes PNGs a band at a time, compressing strips of rows in parallel.
//!
//! The `png` crate writes the chunks. Its fast compressor makes one stream, so it uses one thread.
//! `docs/speed.md` compares it with ours.

mod deflate;
mod filter;

use std::io::{self, Write};

use png::{BitDepth, ColorType};
use rayon::prelude::*;
use simd_adler32::Adler32;

use crate::foundation::{Grid, Size};

/// The rows of a PNG that is being written.
pub struct PngRows<'a> {
    writer: png::Writer<&'a mut (dyn Write + Send)>,
    pixel_bytes: usize,
    rows_left: usize,
    /// The last row written, or zeros before the first.
    row_above: Vec<u8>,
    checksum: u32,
}

impl PngRows<'_> {
    pub fn rgb(
        out: impl Write + Send,
        size: Size,
        write: impl FnOnce(&mut PngRows) -> io::Result<()>,
    ) -> io::Result<()> {
        Self::encode(out, size, (ColorType::Rgb, BitDepth::Eight), write)
    }

    pub fn rgba(
        out: impl Write + Send,
        size: Size,
        write: impl FnOnce(&mut PngRows) -> io::Result<()>,
    ) -> io::Result<()> {
        Self::encode(out, size, (ColorType::Rgba, BitDepth::Eight), write)
    }

    pub fn whole(out: impl Write + Send, picture: &Grid<[u8; 3]>) -> io::Result<()> {
        Self::rgb(out, picture.region().size(), |rows| {
            rows.write(picture.cells().as_flattened())
        })
    }

    pub fn gray8(
        out: impl Write + Send,
        size: Size,
        write: impl FnOnce(&mut PngRows) -> io::Result<()>,
    ) -> io::Result<()> {
        Self::encode(out, size, (ColorType::Grayscale, BitDepth::Eight), write)
    }

    pub fn gray16(
        out: impl Write + Send,
        size: Size,
        write: impl FnOnce(&mut PngRows) -> io::Result<()>,
    ) -> io::Result<()> {
        Self::encode(out, size, (ColorType::Grayscale, BitDepth::Sixteen), write)
    }

    /// Takes whole rows.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        /// Large enough to amortise a strip's Huffman table, and small enough to stay in the CPU cache.
        const STRIP_BYTES: usize = 192 << 10;
        let row_bytes = self.row_above.len();
        let strip_bytes = STRIP_BYTES.div_ceil(row_bytes) * row_bytes;
        let compress = |(index, strip): (usize, &[u8])| {
            let above = bytes[..index * strip_bytes].rchunks(row_bytes).next();
            let filtered = filter::apply(strip, above.unwrap_or(&self.row_above), self.pixel_bytes);
            let mut checksum = Adler32::new();
            checksum.write(&filtered);
            (deflate::block(&filtered), checksum.finish(), filtered.len())
        };
        let strips: Vec<_> = bytes
            .par_chunks(strip_bytes)
            .enumerate()
            .map(compress)
            .collect();
        for (block, checksum, length) in strips {
            self.checksum = deflate::joined_checksum(self.checksum, checksum, length);
            self.writer.write_chunk(png::chunk::IDAT, &block)?;
        }
        if let Some(last) = bytes.rchunks_exact(row_bytes).next() {
            self.row_above.copy_from_slice(last);
        }
        self.rows_left = self.rows_left.wrapping_sub(bytes.len() / row_bytes);
        Ok(())
    }

    fn encode(
        mut out: impl Write + Send,
        size: Size,
        (colour, depth): (ColorType, BitDepth),
        write: impl FnOnce(&mut PngRows) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut encoder =
            png::Encoder::new(&mut out as &mut (dyn Write + Send), size.width, size.height);
        encoder.set_color(colour);
        encoder.set_depth(depth);
        let pixel_bytes = colour.samples() * depth as usize / 8;
        let mut rows = PngRows {
            writer: encoder.write_header()?,
            pixel_bytes,
            rows_left: size.height as usize,
            row_above: vec![0; size.width as usize * pixel_bytes],
            checksum: Adler32::new().finish(),
        };
        rows.writer.write_chunk(png::chunk::IDAT, &deflate::START)?;
        write(&mut rows)?;
        if rows.rows_left != 0 {
            return Err(io::Error::other("the picture was cut short"));
        }
        rows.writer
            .write_chunk(png::chunk::IDAT, &deflate::end(rows.checksum))?;
        Ok(rows.writer.finish()?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_bytes_in_any_bands_read_back() {
        use crate::foundation::noise::scramble;
        let kinds: [fn(u64) -> u8; 6] = [
            |_| 0,
            |at| scramble(at) as u8,
            |at| (at / 7) as u8,
            // Each value is half as common as the one before, which asks for codes longer than are allowed.
            |at| scramble(at).trailing_zeros() as u8,
            |at| u8::from(scramble(at).is_multiple_of(300)),
            |at| (at % 1500 / 3 + at / 1500 + scramble(at) % 2) as u8,
        ];
        for ((width, height), kind) in [(1, 1), (500, 300), (70_001, 3), (2, 999)]
            .into_iter()
            .flat_map(|size| kinds.map(|kind| (size, kind)))
        {
            let bytes: Vec<_> = (0..u64::from(3 * width * height)).map(kind).collect();
            let mut file = Vec::new();
            PngRows::rgb(&mut file, Size::new(width, height), |rows| {
                let mut bands = bytes.chunks(3 * 170 * width as usize);
                bands.try_for_each(|band| rows.write(band))
            })
            .unwrap();
            let mut decoder = png::Decoder::new(io::Cursor::new(file));
            decoder.ignore_checksums(false);
            let (mut reader, mut read) = (decoder.read_info().unwrap(), vec![0; bytes.len()]);
            reader.next_frame(&mut read).unwrap();
            reader.finish().unwrap();
            assert!(read == bytes);
        }
    }

    #[test]
    fn a_disk_that_fills_at_any_byte_is_an_error() {
        let write = |disk: &mut (dyn Write + Send)| {
            PngRows::rgb(disk, Size::new(4, 4), |rows| rows.write(&[7; 48]))
        };
        let mut whole = Vec::new();
        write(&mut whole).unwrap();
        for room in 0..whole.len() {
            assert!(
                write(&mut vec![0; room].as_mut_slice()).is_err(),
                "with room for {room} bytes"
            );
        }
    }
}
