//! Sets of numbers, stored as the bits of machine words.

use super::memory::{Grow, OutOfMemory};

/// Returns the positions of the set bits, lowest first.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// A set of numbers below a fixed bound, with one bit for each number.
pub struct BitSet(Vec<u64>);

impl BitSet {
    pub fn new(bound: u32) -> Result<Self, OutOfMemory> {
        let mut words = Vec::new();
        words.refill(bound.div_ceil(64) as usize, 0)?;
        Ok(Self(words))
    }

    #[inline]
    pub fn toggle(&mut self, number: u32) {
        self.0[number as usize / 64] ^= 1 << (number % 64);
    }

    #[inline]
    pub fn contains(&self, number: u32) -> bool {
        self.0[number as usize / 64] >> (number % 64) & 1 == 1
    }
}
