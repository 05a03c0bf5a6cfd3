use std::io::{self, Write};
use std::sync::mpsc;

use png::{BitDepth, ColorType};

use crate::foundation::{Grid, Size};

/// The rows of a PNG that is being written.
pub struct PngRows<'a> {
    stream: &'a mut (dyn Write + Send),
    failures: &'a mut mpsc::Receiver<io::Error>,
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

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.stream.write_all(bytes)?;
        self.failures.try_recv().map_or(Ok(()), Err)
    }

    fn encode(
        out: impl Write + Send,
        size: Size,
        (colour, depth): (ColorType, BitDepth),
        write: impl FnOnce(&mut PngRows) -> io::Result<()>,
    ) -> io::Result<()> {
        let (report, mut failures) = mpsc::channel();
        let mut encoder = png::Encoder::new(Reporting { out, report }, size.width, size.height);
        encoder.set_color(colour);
        encoder.set_depth(depth);
        // The next level up saves a tenth of the size, and takes twenty-five times as long.
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer_with_size(1 << 18)?;
        write(&mut PngRows {
            stream: &mut stream,
            failures: &mut failures,
        })?;
        stream.finish()?;
        writer.finish()?;
        failures.try_recv().map_or(Ok(()), Err)
    }
}

/// Takes write errors around the compressor, which unwraps some of them and drops others.
struct Reporting<W> {
    out: W,
    report: mpsc::Sender<io::Error>,
}

impl<W: Write> Write for Reporting<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Err(error) = self.out.write_all(bytes) {
            let _ = self.report.send(error);
        }
        Ok(bytes.len())
    }

    /// The owner of `out` flushes it.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
