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

use crate::problems::holedox::cave::{Direction, LENGTH, PackedCave, Position, Sides};

const LINK_BITS: u32 = 2;
const HEAD_MASK: u64 = (1 << Position::BITS) - 1;

const _: () = assert!(Position::BITS + LINK_BITS * LENGTH.limit < u64::BITS);

/// The snake's length, which says how many links of a trail belong to the body.
#[derive(Clone, Copy)]
pub struct Length {
    /// The number of segments minus 1.
    pub links: u32,
}

impl Length {
    pub fn of(cave: &PackedCave) -> Self {
        Self { links: cave.links.len() as u32 }
    }
}

/// One state of the search. The word is never zero, because rows count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Snake(pub u64);

impl Snake {
    pub fn start(cave: &PackedCave) -> Self {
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

    /// Returns the last move, and the identity of the snake before that move.
    pub fn undo(self) -> (Direction, Self) {
        let last = Direction::from_bits(self.trail());
        (last, Self::new(self.head().step(last.opposite()), self.trail() >> LINK_BITS))
    }

    /// Returns the snake without the link that its tail left behind. Two snakes that lie in the
    /// same way have the same identity.
    #[inline]
    pub fn identity(self, length: Length) -> Self {
        Self(self.0 & ((1 << (Position::BITS + LINK_BITS * length.links)) - 1))
    }

    #[inline]
    pub fn advance(self, direction: Direction, length: Length) -> Self {
        let trail = self.identity(length).trail() << LINK_BITS | direction as u64;
        Self::new(self.head().step(direction), trail)
    }

    /// Returns the directions in which the body does not block the head.
    #[inline(always)]
    pub fn free_sides(self, length: Length) -> Sides {
        let mut blocked = [false; 4];
        let mut trail = self.trail();
        // The head's position minus the position of the current segment.
        let mut offset = Direction::from_bits(trail).offset();
        trail >>= LINK_BITS;
        // The cells alternate in colour like a chequerboard, so only every second segment can be
        // next to the head.
        for _ in 0..length.links.div_ceil(2) {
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
