//! How heights reach a writer: a band of rows at a time.

use std::io;

/// The row count of every band but the last is a multiple of this.
pub const BAND_ROWS: usize = 16;

pub type Sink<'a> = dyn FnMut(&[f32]) -> io::Result<()> + Send + 'a;

/// Hands over all the values, in bands from north to south.
pub trait Feed: FnOnce(&mut Sink) -> io::Result<()> {}

impl<T: FnOnce(&mut Sink) -> io::Result<()>> Feed for T {}
