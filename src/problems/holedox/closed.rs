//! The states that the search has expanded, in a hash table with linear probing.
//!
//! It starts tiny for each case and doubles as it fills, so a case pays only for what it touches.

use super::state::{Snake, State};

const FIRST_SLOTS: usize = 64;
const EMPTY: State = State(0);

#[derive(Default)]
pub struct Closed {
    /// A power of two in length, and at most half full.
    slots: Vec<State>,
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

    /// Adds `state`, unless the same snake is there already.
    #[inline]
    pub fn insert(&mut self, snake: Snake, state: State) -> bool {
        let slot = self.slot(snake, state);
        if self.slots[slot] != EMPTY {
            return false;
        }
        self.slots[slot] = state;
        self.len += 1;
        if 2 * self.len > self.slots.len() {
            self.grow(snake);
        }
        true
    }

    /// The snake of `state` as it was inserted, with the link that it had left behind.
    pub fn recall(&self, snake: Snake, state: State) -> State {
        self.slots[self.slot(snake, state)]
    }

    /// Where the snake is, or else where it belongs.
    #[inline]
    fn slot(&self, snake: Snake, state: State) -> usize {
        let identity = snake.identity(state);
        let hash = identity.0.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mut slot = (hash >> (u64::BITS - self.slots.len().trailing_zeros())) as usize;
        while self.slots[slot] != EMPTY && snake.identity(self.slots[slot]) != identity {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    #[cold]
    fn grow(&mut self, snake: Snake) {
        let larger = vec![EMPTY; 2 * self.slots.len()];
        for state in std::mem::replace(&mut self.slots, larger) {
            if state != EMPTY {
                let slot = self.slot(snake, state);
                self.slots[slot] = state;
            }
        }
    }
}
