//! The states that the search has expanded, in a hash table with linear probing.
//!
//! The table starts small for each case and doubles as it fills, so an easy case stays cheap.

use super::snake::{Length, Snake};
use crate::base::memory::{Grow, OutOfMemory};

const FIRST_SLOTS: usize = 256;
const EMPTY: Snake = Snake(0);

#[derive(Default)]
pub struct Closed {
    /// The number of slots is a power of two, and at most half of the slots are used.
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

    /// Adds `snake` and returns true, or returns false if the same snake is already in the table.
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

    /// Returns the stored copy of `snake`, which includes the link that its tail left behind.
    pub fn recall(&self, length: Length, snake: Snake) -> Snake {
        self.slots[self.slot(length, snake)]
    }

    /// Returns the slot that holds `snake`, or else the empty slot where it would be inserted.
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
