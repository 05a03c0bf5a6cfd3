//! A zlib stream (RFC 1950 and 1951) of independently compressed blocks.
//!
//! Filtered terrain data seldom repeats, so the only matches are runs of zeros. Each block has its own Huffman code.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::foundation::simd::vectorised;

pub const START: [u8; 2] = [0x78, 0x01];

const END_OF_BLOCK: usize = 256;
/// The bytes, the end of the block, and the lengths of matches.
const SYMBOLS: usize = 286;
/// Four such codes fit into 64 bits, beside what is left of a byte.
const LONGEST_CODE: u8 = 14;
const LONGEST_MATCH: usize = 258;

/// An empty last block, and the checksum of all the data.
pub fn end(checksum: u32) -> Vec<u8> {
    [&[0x03, 0x00][..], &checksum.to_be_bytes()].concat()
}

/// The Adler-32 of two pieces together, given that of each and the second's length.
pub fn joined_checksum(first: u32, second: u32, length: usize) -> u32 {
    const BASE: u64 = 65_521;
    let [(low, high), (next_low, next_high)] =
        [first, second].map(|sum| (u64::from(sum & 0xffff), u64::from(sum >> 16)));
    let carried = low + BASE - 1;
    (((high + next_high + length as u64 % BASE * carried) % BASE) << 16
        | ((next_low + carried) % BASE)) as u32
}

/// An estimate of the bits that `bytes` compress to.
pub fn entropy(bytes: &[u8]) -> u32 {
    let mut counts = [0_u16; 256];
    for byte in bytes {
        counts[usize::from(*byte)] += 1;
    }
    let present = counts.into_iter().filter(|count| *count > 0).map(f32::from);
    present
        .map(|count| count * libm::log2f(bytes.len() as f32 / count))
        .sum::<f32>() as u32
}

/// Compresses `data` into a block that starts and ends on a byte boundary.
pub fn block(data: &[u8]) -> Vec<u8> {
    // A sample is enough, as long as every symbol gets some code.
    let mut counts = Counts([1; SYMBOLS]);
    data.chunks(7 * 1024)
        .for_each(|part| tokenise(&part[..part.len().min(1024)], &mut counts));
    let lengths = code_lengths(counts.0);
    let (codes, mut bytes) = (codes(&lengths), vec![0; 2 * data.len() + 256]);
    // Dispatching on CPU features also gives this scalar loop faster shifts.
    let length = vectorised!({
        // Local to the loop, so that it stays in registers.
        let mut out = Output {
            codes: &codes,
            bytes: &mut bytes,
            length: 0,
            waiting: 0,
            waiting_bits: 0,
        };
        out.header(&lengths);
        tokenise(data, &mut out);
        out.symbol(END_OF_BLOCK);
        // An empty stored block pads it.
        out.bits(0, 3);
        out.bits(0, (8 - out.waiting_bits) % 8);
        out.bits(0xffff_0000, 32);
        out.length
    });
    bytes.truncate(length);
    bytes.shrink_to_fit();
    bytes
}

trait Sink {
    fn symbol(&mut self, symbol: usize);
    fn four(&mut self, bytes: [u8; 4]);
    fn bits(&mut self, value: u64, count: u32);
}

#[inline(always)]
fn tokenise(data: &[u8], sink: &mut impl Sink) {
    let (mut words, tail) = data.as_chunks::<8>();
    while let [word @ [a, b, c, d, e, f, g, h], rest @ ..] = words {
        // A shorter run would be no shorter as a match.
        if *word == [0; 8] && rest.first() == Some(&[0; 8]) {
            let run = words.iter().take_while(|word| **word == [0; 8]).count();
            zeros(8 * run, sink);
            words = &words[run..];
        } else {
            sink.four([*a, *b, *c, *d]);
            sink.four([*e, *f, *g, *h]);
            words = rest;
        }
    }
    for byte in tail {
        sink.symbol(usize::from(*byte));
    }
}

#[inline(always)]
fn zeros(count: usize, sink: &mut impl Sink) {
    sink.symbol(0);
    let mut left = count - 1;
    while left >= 3 {
        let length = left.min(LONGEST_MATCH);
        // From 11 up, each four symbols cover twice the lengths of the four before.
        let extra_bits = ((length - 3) | 4).ilog2() - 2;
        if length == LONGEST_MATCH {
            sink.symbol(SYMBOLS - 1);
        } else {
            sink.symbol(257 + 4 * extra_bits as usize + ((length - 3) >> extra_bits));
            sink.bits((length as u64 - 3) & ((1 << extra_bits) - 1), extra_bits);
        }
        // The code for a distance of 1.
        sink.bits(0, 1);
        left -= length;
    }
    for _ in 0..left {
        sink.symbol(0);
    }
}

struct Counts([u32; SYMBOLS]);

impl Sink for Counts {
    fn symbol(&mut self, symbol: usize) {
        self.0[symbol] += 2;
    }

    fn four(&mut self, bytes: [u8; 4]) {
        for byte in bytes {
            self.symbol(byte.into());
        }
    }

    fn bits(&mut self, _: u64, _: u32) {}
}

struct Output<'a> {
    /// Each symbol's bits, and their count.
    codes: &'a [(u16, u8); SYMBOLS],
    /// Allocated for the worst case.
    bytes: &'a mut [u8],
    length: usize,
    waiting: u64,
    waiting_bits: u32,
}

impl Output<'_> {
    #[inline(always)]
    fn header(&mut self, lengths: &[u8; SYMBOLS]) {
        // A non-final block with dynamic Huffman codes: every symbol, two distances and all 19 code lengths.
        for (value, count) in [(0b100, 3), (SYMBOLS as u64 - 257, 5), (1, 5), (15, 4)] {
            self.bits(value, count);
        }
        // The three repeat codes are unused, so each of the 16 lengths gets a 4-bit code.
        for index in 0..19 {
            self.bits(if index < 3 { 0 } else { 4 }, 3);
        }
        for length in lengths.iter().chain(&[1, 1]) {
            self.bits(u64::from(length.reverse_bits() >> 4), 4);
        }
    }
}

impl Sink for Output<'_> {
    #[inline(always)]
    fn symbol(&mut self, symbol: usize) {
        let (code, length) = self.codes[symbol];
        self.bits(code.into(), length.into());
    }

    #[inline(always)]
    fn four(&mut self, bytes: [u8; 4]) {
        let (mut value, mut count) = (0, 0);
        for byte in bytes {
            let (code, length) = self.codes[usize::from(byte)];
            value |= u64::from(code) << count;
            count += u32::from(length);
        }
        self.bits(value, count);
    }

    #[inline(always)]
    fn bits(&mut self, value: u64, count: u32) {
        self.waiting |= value << self.waiting_bits;
        self.waiting_bits += count;
        self.bytes[self.length..self.length + 8].copy_from_slice(&self.waiting.to_le_bytes());
        self.length += self.waiting_bits as usize / 8;
        self.waiting >>= self.waiting_bits & !7;
        self.waiting_bits &= 7;
    }
}

/// Huffman code lengths, limited to `LONGEST_CODE` by raising the smallest counts.
fn code_lengths(mut counts: [u32; SYMBOLS]) -> [u8; SYMBOLS] {
    let mut least = counts.iter().sum::<u32>() >> (LONGEST_CODE - 1);
    loop {
        counts = counts.map(|count| count.max(least));
        let mut trees: BinaryHeap<_> = counts.into_iter().zip(0_u16..).map(Reverse).collect();
        let mut parents = [0; 2 * SYMBOLS - 1];
        for parent in SYMBOLS..parents.len() {
            let mut total = 0;
            for Reverse((count, tree)) in [trees.pop(), trees.pop()].into_iter().flatten() {
                (parents[usize::from(tree)], total) = (parent, total + count);
            }
            trees.push(Reverse((total, parent as u16)));
        }
        let mut depths = [0_u8; 2 * SYMBOLS - 1];
        for tree in (0..parents.len() - 1).rev() {
            depths[tree] = depths[parents[tree]] + 1;
        }
        if depths.iter().all(|depth| *depth <= LONGEST_CODE) {
            return std::array::from_fn(|symbol| depths[symbol]);
        }
        least = 2 * least + 1;
    }
}

/// The canonical codes of those lengths, in the order that their bits are written.
fn codes(lengths: &[u8; SYMBOLS]) -> [(u16, u8); SYMBOLS] {
    let (mut codes, mut next) = ([(0, 0); SYMBOLS], 0_u16);
    for length in 1..=LONGEST_CODE {
        next <<= 1;
        let symbols = codes.iter_mut().zip(lengths);
        for (code, _) in symbols.filter(|(_, own)| **own == length) {
            *code = (next.reverse_bits() >> (16 - length), length);
            next += 1;
        }
    }
    codes
}
