/// A bucket queue for heights from 0 to 1.5 that never go down. Within a bucket, the first in is the first out.
pub struct Queue {
    buckets_per_height: f32,
    current: usize,
    /// Each bucket's first and last entry. Entry 0 stands for none.
    buckets: Vec<[u32; 2]>,
    /// A node, and the next entry.
    entries: Vec<[u32; 2]>,
}

impl Queue {
    pub fn new(nodes: usize) -> Self {
        let count = (nodes / 4).max(1 << 14);
        let mut entries = Vec::with_capacity(nodes * 3 / 2);
        entries.push([0; 2]);
        Self {
            buckets_per_height: count as f32 / 1.5,
            current: 0,
            buckets: vec![[0; 2]; count],
            entries,
        }
    }

    #[inline]
    pub fn push(&mut self, height: f32, node: u32) {
        let index = ((height * self.buckets_per_height) as u32 as usize)
            .clamp(self.current, self.buckets.len() - 1);
        let (entry, [first, last]) = (self.entries.len() as u32, &mut self.buckets[index]);
        self.entries.push([node, 0]);
        if *first == 0 {
            *first = entry;
        } else {
            self.entries[*last as usize][1] = entry;
        }
        *last = entry;
    }

    #[inline]
    pub fn pop(&mut self) -> Option<u32> {
        self.current += self.buckets[self.current..]
            .iter()
            .position(|[first, _]| *first != 0)?;
        let first = &mut self.buckets[self.current][0];
        let [node, next] = self.entries[*first as usize];
        *first = next;
        Some(node)
    }
}
