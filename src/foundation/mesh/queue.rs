/// A bucket queue of triangles by error. Within a bucket the newest comes first, as it is still in
/// the CPU cache.
///
/// A heap would keep the exact order, which saves next to no triangles and is slower.
pub struct Queue {
    /// By the leading bits of the error, since a positive float sorts as its bits do.
    buckets: Vec<Vec<u32>>,
    /// A bit for each non-empty bucket.
    filled: Vec<u64>,
    /// No word of `filled` above this one has a bit set.
    top_word: usize,
    /// How many mantissa bits of an error choose its bucket.
    bits: u32,
}

impl Queue {
    /// Resolves errors to about 1%, for finding the best mesh within a budget.
    pub const FINE: u32 = 7;
    /// Resolves them to 25%, which is enough when every triangle must meet a tolerance anyway.
    pub const ROUGH: u32 = 2;

    pub fn new(bits: u32) -> Self {
        let count = 256 << bits;
        Self {
            buckets: vec![Vec::new(); count],
            filled: vec![0; count / 64],
            top_word: 0,
            bits,
        }
    }

    /// The bucket for `error`, which is above 0.
    pub fn rank(&self, error: f32) -> u16 {
        (error.to_bits() >> (23 - self.bits)) as u16
    }

    pub fn push(&mut self, rank: u16, triangle: u32) {
        let bucket = usize::from(rank);
        self.buckets[bucket].push(triangle);
        self.filled[bucket / 64] |= 1 << (bucket % 64);
        self.top_word = self.top_word.max(bucket / 64);
    }

    /// A triangle of the highest rank, and that rank.
    pub fn pop(&mut self) -> Option<(u16, u32)> {
        self.top_word = self.filled[..=self.top_word]
            .iter()
            .rposition(|word| *word != 0)?;
        let bucket = 64 * self.top_word + self.filled[self.top_word].ilog2() as usize;
        let triangle = self.buckets[bucket].pop()?;
        if self.buckets[bucket].is_empty() {
            self.filled[self.top_word] ^= 1 << (bucket % 64);
        }
        Some((bucket as u16, triangle))
    }
}
