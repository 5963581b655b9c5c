//! A snake in one machine word.
//!
//! The body is the trail of the head's last moves, so the word holds the head and those moves, two
//! bits each, newest first. A move shifts the trail and masks off its far end.
//!
//! ```text
//!        | left behind | link L-1 | ... | link 1 | head's row | head's column |
//! bits          2            2               2         10            10
//!                      `------------------- the snake's identity -------------'
//! ```
//!
//! Link `i` is the step from segment `i` to the one before it. The link that the tail has just left
//! behind is no part of the snake. It is kept because it makes a move reversible, so a route can be
//! traced back through the closed states with no table of parents.

use super::cave::{Cave, LENGTH};
use super::position::{Direction, Position, Sides};

const LINK_BITS: u32 = 2;
const HEAD_MASK: u64 = (1 << Position::BITS) - 1;

const _: () = assert!(Position::BITS + LINK_BITS * LENGTH.limit < u64::BITS);

/// Never zero, because the head's row is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State(pub u64);

impl State {
    pub fn start(cave: &Cave) -> Self {
        let trail = cave.links.iter().rfold(0, |trail, &link| trail << LINK_BITS | link as u64);
        Self::new(cave.body[0], trail)
    }

    #[inline]
    fn new(head: Position, trail: u64) -> Self {
        Self(trail << Position::BITS | u64::from(head.0))
    }

    #[inline]
    pub fn head(self) -> Position {
        Position((self.0 & HEAD_MASK) as u32)
    }

    #[inline]
    fn trail(self) -> u64 {
        self.0 >> Position::BITS
    }

    /// The move that led here, and the identity of the snake before it.
    pub fn undo(self) -> (Direction, Self) {
        let last = Direction::from_bits(self.trail());
        (last, Self::new(self.head().step(last.opposite()), self.trail() >> LINK_BITS))
    }
}

/// The rules for snakes of one length.
#[derive(Clone, Copy)]
pub struct Snake {
    /// One less than the length.
    pub links: u32,
}

impl Snake {
    pub fn of(cave: &Cave) -> Self {
        Self { links: cave.links.len() as u32 }
    }

    /// `state` without the link left behind: equal for equal snakes.
    #[inline]
    pub fn identity(self, state: State) -> State {
        State(state.0 & ((1 << (Position::BITS + LINK_BITS * self.links)) - 1))
    }

    #[inline]
    pub fn advance(self, state: State, direction: Direction) -> State {
        let trail = self.identity(state).trail() << LINK_BITS | direction as u64;
        State::new(state.head().step(direction), trail)
    }

    /// The sides of the head where the body is not.
    #[inline(always)]
    pub fn free_sides(self, state: State) -> Sides {
        let mut blocked = [false; 4];
        let mut trail = state.trail();
        // From the segment to the head.
        let mut offset = Direction::from_bits(trail).offset();
        trail >>= LINK_BITS;
        // On a chequerboard only every second segment can lie beside the head.
        for _ in 0..self.links.div_ceil(2) {
            for side in Direction::ALL {
                blocked[side as usize] |= side.offset() == -offset;
            }
            offset += Direction::from_bits(trail).offset()
                + Direction::from_bits(trail >> LINK_BITS).offset();
            trail >>= 2 * LINK_BITS;
        }
        Sides::matching(|side| !blocked[side as usize])
    }
}
