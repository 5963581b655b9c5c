//! The states that the search has expanded, in a hash table with linear probing.
//!
//! It starts tiny for each case and doubles as it fills, so a case pays only for what it touches.

use super::snake::{Length, Snake};
use crate::base::memory::{Grow, OutOfMemory};

const FIRST_SLOTS: usize = 256;
const EMPTY: Snake = Snake(0);

#[derive(Default)]
pub struct Closed {
    /// A power of two in length, and at most half full.
    slots: Vec<Snake>,
    len: usize,
}

impl Closed {
    #[inline]
    pub fn clear(&mut self) {
        self.slots.clear();
        self.slots.resize(FIRST_SLOTS, EMPTY);
        self.len = 0;
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Adds `snake`, unless the same snake is there already.
    #[inline]
    pub fn insert(&mut self, length: Length, snake: Snake) -> Result<bool, OutOfMemory> {
        let slot = self.slot(length, snake);
        if self.slots[slot] != EMPTY {
            return Ok(false);
        }
        self.slots[slot] = snake;
        self.len += 1;
        if 2 * self.len > self.slots.len() {
            self.grow(length)?;
        }
        Ok(true)
    }

    /// The same snake as it was inserted, with the link that it had left behind.
    pub fn recall(&self, length: Length, snake: Snake) -> Snake {
        self.slots[self.slot(length, snake)]
    }

    /// Where the snake is, or else where it belongs.
    #[inline]
    fn slot(&self, length: Length, snake: Snake) -> usize {
        let identity = snake.identity(length);
        let hash = identity.0.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mut slot = (hash >> (u64::BITS - self.slots.len().trailing_zeros())) as usize;
        while self.slots[slot] != EMPTY && self.slots[slot].identity(length) != identity {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    #[cold]
    fn grow(&mut self, length: Length) -> Result<(), OutOfMemory> {
        let mut larger = Vec::new();
        larger.refill(2 * self.slots.len(), EMPTY)?;
        for snake in std::mem::replace(&mut self.slots, larger) {
            if snake != EMPTY {
                let slot = self.slot(length, snake);
                self.slots[slot] = snake;
            }
        }
        Ok(())
    }
}
