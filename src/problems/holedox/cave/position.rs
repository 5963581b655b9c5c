//! A cell as one small integer, so that a step is one addition.

use super::EXIT;
use crate::base::bits::ones;
use crate::base::board::{Cell, SIDES};

const COLUMN_BITS: u32 = 10;

/// A cell packed as `row << 10 | col`. Rows and columns count from 1, so the cells just outside the
/// board have positions too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position(pub u32);

impl Position {
    pub const BITS: u32 = 2 * COLUMN_BITS;
    /// Every row number and column number is less than this value.
    pub const SIDE: usize = 1 << COLUMN_BITS;
    pub const EXIT: Self = Self::of(EXIT);

    #[inline]
    pub const fn of(cell: Cell) -> Self {
        Self(cell.row << COLUMN_BITS | cell.col)
    }

    #[inline]
    pub fn cell(self) -> Cell {
        Cell { row: self.0 >> COLUMN_BITS, col: self.0 % Self::SIDE as u32 }
    }

    #[inline]
    pub fn step(self, direction: Direction) -> Self {
        Self(self.0.wrapping_add_signed(direction.offset()))
    }

    /// Returns the direction from `self` to `other`, or `None` if the two cells do not share a
    /// side.
    #[inline]
    pub fn direction_to(self, other: Self) -> Option<Direction> {
        let offset = other.0 as i32 - self.0 as i32;
        // The direction is computed, not searched for, because a branch on it would often be
        // mispredicted.
        let direction =
            Direction::from_bits(2 * u64::from(offset.abs() == 1) + u64::from(offset > 0));
        (direction.offset() == offset).then_some(direction)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];
    /// The change in row and column for each direction, in the order of [`Self::ALL`].
    pub const STEPS: [(i32, i32); 4] = SIDES;

    /// Decodes the lowest two bits, and ignores the other bits.
    #[inline]
    pub fn from_bits(bits: u64) -> Self {
        match bits & 3 {
            0 => Self::Up,
            1 => Self::Down,
            2 => Self::Left,
            _ => Self::Right,
        }
    }

    #[inline]
    pub fn opposite(self) -> Self {
        Self::from_bits(self as u64 ^ 1)
    }

    pub fn letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }

    #[inline]
    pub const fn offset(self) -> i32 {
        static OFFSETS: [i32; 4] = [-(Position::SIDE as i32), Position::SIDE as i32, -1, 1];
        OFFSETS[self as usize]
    }
}

/// A set of directions, with one bit for each. A set can be built without branches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sides(pub u8);

impl Sides {
    #[inline(always)]
    pub fn matching(test: impl Fn(Direction) -> bool) -> Self {
        Self(
            Direction::ALL
                .into_iter()
                .fold(0, |set, side| set | u8::from(test(side)) << side as u8),
        )
    }

    pub fn contains(self, side: Direction) -> bool {
        self.0 >> side as u8 & 1 == 1
    }

    /// Splits the set into the directions that are in `other` and the directions that are not.
    #[inline]
    pub fn split_by(self, other: Self) -> (Self, Self) {
        (Self(self.0 & other.0), Self(self.0 & !other.0))
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Direction> {
        ones(self.0.into()).map(|bit| Direction::from_bits(bit.into()))
    }
}
