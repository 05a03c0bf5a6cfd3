/// Triangles by their error, to within a hundredth of it.
///
/// A heap would keep the exact order, which saves next to no triangles and is slower.
pub struct Queue {
    /// By the leading bits of the error, since a positive float sorts as its bits do.
    buckets: Vec<Vec<u32>>,
    /// A bit for each bucket that holds any.
    filled: Vec<u64>,
    /// No word of `filled` above this one has a bit set.
    top_word: usize,
}

impl Queue {
    const BUCKETS: usize = 1 << 15;

    pub fn new() -> Self {
        Self {
            buckets: vec![Vec::new(); Self::BUCKETS],
            filled: vec![0; Self::BUCKETS / 64],
            top_word: 0,
        }
    }

    /// `error` is above 0.
    pub fn rank(error: f32) -> u16 {
        (error.to_bits() >> 16) as u16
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
