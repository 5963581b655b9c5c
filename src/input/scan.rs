//! The fast path: converts a run of digits and ASCII spaces into a batch of numbers.
//!
//! The scanner ignores the structure of cases, pairs and lines, so short lists, CRLF and blank
//! lines are as fast as any other text. The text is processed in blocks of 64 bytes. A number
//! *ends* at the space after it, and one shift of the block's digit mask finds every end:
//!
//! ```text
//! text     12_345_7__80_     _ is any space
//! digits   1101110100110
//! ends     0010001010001     !digits & (digits << 1)
//! ```
//!
//! Each number is then converted from the bytes before its end. Blocks overlap by eight bytes, and
//! each block ignores the ends in its first eight bytes. The digits of a number are therefore
//! always in the same block as its end, and no state is carried from one block to the next.

use super::window::ends_line;
use crate::base::simd::Avx2;

pub const BLOCK: usize = 64;
const OVERLAP: usize = 8;
const STRIDE: usize = BLOCK - OVERLAP;
/// Small enough that a batch and its text fit in the L1 cache.
const BATCH_BLOCKS: usize = 96;
const CAPACITY: usize = BATCH_BLOCKS * STRIDE / 2 + BLOCK;

#[derive(Clone, Copy)]
pub enum Scanner {
    Portable,
    Avx2(Avx2),
}

impl Scanner {
    pub fn best() -> Self {
        Avx2::detect().map_or(Self::Portable, Self::Avx2)
    }
}

pub struct Batch {
    numbers: Box<[u32; CAPACITY]>,
    len: usize,
    /// The offset in the text at which the first block starts.
    start: usize,
    /// For each block, the total count of numbers in that block and all earlier blocks.
    totals: [u16; BATCH_BLOCKS],
    blocks: usize,
}

impl Batch {
    pub fn new() -> Self {
        Self { numbers: Box::new([0; _]), len: 0, start: 0, totals: [0; _], blocks: 0 }
    }

    #[inline]
    pub fn numbers(&self) -> &[u32] {
        &self.numbers[..self.len]
    }

    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// Refills the batch with numbers that end after `text[cursor]`. The new batch may be empty.
    pub fn scan(&mut self, scanner: Scanner, text: &[u8], cursor: usize) {
        (self.len, self.blocks) = (0, 0);
        let Some(start) = (cursor + 1).checked_sub(OVERLAP) else { return };
        self.start = start;
        match scanner {
            Scanner::Portable => self.scan_blocks(&text[start..], portable_block),
            Scanner::Avx2(avx2) => avx2.run(
                #[inline(always)]
                || {
                    self.scan_blocks(
                        &text[start..],
                        #[inline(always)]
                        |block, out| avx2_block(avx2, block, out),
                    );
                },
            ),
        }
    }

    #[inline(always)]
    fn scan_blocks(
        &mut self,
        mut text: &[u8],
        convert: impl Fn(&[u8; BLOCK], &mut [u32; BLOCK]) -> Option<usize>,
    ) {
        let (mut len, mut blocks) = (0, 0);
        let numbers = &mut *self.numbers;
        while blocks < BATCH_BLOCKS
            && let Some(block) = text.first_chunk()
            && let Some(out) = numbers[len..].first_chunk_mut()
            && let Some(count) = convert(block, out)
        {
            len += count;
            self.totals[blocks] = len as u16;
            blocks += 1;
            text = &text[STRIDE..];
        }
        (self.len, self.blocks) = (len, blocks);
    }

    /// The offset of the space after `numbers()[index]`, in the text that was scanned.
    pub fn end_of(&self, index: usize, text: &[u8]) -> usize {
        let block =
            self.totals[..self.blocks].partition_point(|&total| usize::from(total) <= index);
        let mut later_ends = usize::from(self.totals[block]) - index;
        let mut offset = self.start + block * STRIDE + BLOCK;
        while later_ends > 0 {
            offset -= 1;
            later_ends -= usize::from(ends_number(text[offset - 1], text[offset]));
        }
        offset
    }

    /// Fills `lines` with the line of each number. The batch must not be empty, and its first
    /// number is on this `line`.
    pub fn find_lines(&self, text: &[u8], mut line: u64, lines: &mut Vec<u64>) {
        lines.resize(self.len, line);
        let (lines, mut index) = (&mut lines[..], 0);
        // A write for every byte is much quicker than a branch at the end of every number.
        for pair in text[self.end_of(0, text) - 1..self.end_of(self.len - 1, text)].windows(2) {
            line += u64::from(ends_line(pair[0], pair[1]));
            index += usize::from(ends_number(pair[0], pair[1]));
            lines[index] = line;
        }
    }
}

#[inline(always)]
fn ends_number(before: u8, byte: u8) -> bool {
    before.is_ascii_digit() & !byte.is_ascii_digit()
}

#[inline(always)]
fn avx2_block(avx2: Avx2, block: &[u8; BLOCK], out: &mut [u32; BLOCK]) -> Option<usize> {
    let digits = avx2.digit_mask(block)?;
    if runs_of_four(digits) & (digits << 4) == 0 {
        Some(avx2.short_numbers(block, ends(digits), out))
    } else {
        long_numbers(block, digits, out)
    }
}

fn portable_block(block: &[u8; BLOCK], out: &mut [u32; BLOCK]) -> Option<usize> {
    long_numbers(block, digit_mask(block)?, out)
}

#[inline(always)]
fn ends(digits: u64) -> u64 {
    !digits & (digits << 1) & (u64::MAX << OVERLAP)
}

/// Returns a mask of the digits that come directly after three other digits.
#[inline(always)]
fn runs_of_four(digits: u64) -> u64 {
    let runs_of_two = digits & (digits << 1);
    runs_of_two & (runs_of_two << 2)
}

const fn each_byte(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}

/// Returns a mask of the bytes that are digits, or `None` if any byte is neither a digit nor ASCII
/// whitespace.
fn digit_mask(block: &[u8; BLOCK]) -> Option<u64> {
    const TOPS: u64 = each_byte(0x80);
    let (mut mask, mut known) = (0, TOPS);
    for (index, &bytes) in block.as_chunks().0.iter().enumerate() {
        let word = u64::from_le_bytes(bytes);
        // These comparisons test eight bytes at once. The result for each byte is in its top bit.
        let at_least = |low: u8| (word & !TOPS) + each_byte(0x80 - low);
        let between = |low, high: u8| at_least(low) & !at_least(high + 1);
        let digits = between(b'0', b'9') & TOPS;
        known &= (digits | between(b'\t', b'\r') | between(b' ', b' ')) & !word;
        // The multiplication collects the eight top bits in the highest byte of the product.
        mask |= digits.wrapping_mul(0x0002_0408_1020_4081) >> 56 << (8 * index);
    }
    (known == TOPS).then_some(mask)
}

/// Converts the block's numbers, each from one 64-bit word, and returns how many there are. Returns
/// `None` if any number has more than seven digits.
#[inline(always)]
fn long_numbers(block: &[u8; BLOCK], digits: u64, out: &mut [u32; BLOCK]) -> Option<usize> {
    let fours = runs_of_four(digits);
    if fours & (fours << 4) != 0 {
        return None;
    }
    let mut ends = ends(digits);
    let count = ends.count_ones() as usize;
    for number in &mut out[..count] {
        let word = u64::from_le_bytes(*block[..ends.trailing_zeros() as usize].last_chunk()?);
        ends &= ends - 1;
        // Digits have bit 4 set and spaces do not. Keep the bytes above the last space.
        let digit_bits = (!word & each_byte(0x10)).leading_zeros() & !7;
        let ones = word & each_byte(0x0f) & !(u64::MAX >> digit_bits);
        let twos = (ones.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
        let fours = (twos.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
        *number = (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32;
    }
    Some(count)
}
