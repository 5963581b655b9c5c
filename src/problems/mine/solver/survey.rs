//! Answers questions about the individual regions and numbers of a board. It is used to explain
//! answers, validate inputs and generate test data. Solving uses only [`first_shared`].
//!
//! A survey does not store lists of regions or numbers, because a large board can have tens of
//! millions of them. Each query finds them again in the bitboards.
//!
//! # Numbers that touch two regions
//!
//! Two blanks in a row or column never have just one cell between them (see [`super::regions`]),
//! and a number's mine spoils the cells beside it. So the blanks around a number form at most two
//! clusters, and if two, one is a lone corner and the other lies across from it:
//!
//! ```text
//! * . b      . is a cell that is no blank
//! . 1 .      one or both of the a's are blanks
//! a a .
//! ```
//!
//! So the first and the last blank around a number give all its regions. And only these few
//! patterns can be shared. Shifts find them 64 cells at a time.

use super::regions::{Region, RegionMap, Regions};
use crate::base::bits::ones;
use crate::base::board::{Board, Cell};
use crate::base::memory::OutOfMemory;
use crate::base::simd::with_best_instructions;
use crate::problems::mine::field::bitboard::{AROUND, BitBoard};

pub enum Content {
    Mine,
    Number(usize),
    Blank(Region),
}

#[derive(Clone, Copy)]
pub struct BorderNumber {
    pub cell: Cell,
    /// The regions that the number touches, lower index first. The two are equal unless the number
    /// is shared.
    pub regions: [Region; 2],
}

impl BorderNumber {
    fn is_shared(&self) -> bool {
        self.regions[0] != self.regions[1]
    }
}

/// The regions and numbers of one board. Regions are numbered in row-major order of their first
/// blanks, and all methods visit cells in row-major order.
pub struct Survey<'a> {
    mines: &'a BitBoard,
    blanks: &'a BitBoard,
    opened: &'a BitBoard,
    regions: RegionMap<'a>,
}

impl<'a> Survey<'a> {
    #[inline(always)]
    pub fn new(
        mines: &'a BitBoard,
        blanks: &'a BitBoard,
        opened: &'a BitBoard,
        regions: &'a mut Regions,
    ) -> Result<Self, OutOfMemory> {
        regions.fill(blanks)?;
        Ok(Self { mines, blanks, opened, regions: regions.number(top_corners(blanks)) })
    }

    pub fn board(&self) -> Board {
        self.mines.board()
    }

    pub fn region_count(&self) -> u32 {
        self.regions.count
    }

    pub fn isolated_count(&self) -> u64 {
        u64::from(self.board().area()) - self.mines.count() - self.opened.count()
    }

    pub fn first_isolated(&self) -> Option<Cell> {
        let neither = |word| !(self.mines.word(word) | self.opened.word(word));
        self.mines.cells_where(neither).find(|&cell| self.board().contains(cell))
    }

    /// Returns the first blank of each region, in region order.
    pub fn first_blanks(&self) -> impl Iterator<Item = Cell> {
        let mut next = 0;
        top_corners(self.blanks).filter(move |&blank| {
            let is_first = self.regions.at(blank) == next;
            next += u32::from(is_first);
            is_first
        })
    }

    pub fn first_blank_of(&self, region: Region) -> Option<Cell> {
        self.first_blanks().nth(region as usize)
    }

    /// Returns the first number that touches exactly these `regions`, given lower index first. Pass
    /// the same region twice to find a number that touches only that region.
    pub fn number_between(&self, regions: [Region; 2]) -> Option<Cell> {
        self.find_on_border(|_| u64::MAX, |number| number.regions == regions)
    }

    pub fn content(&self, cell: Cell) -> Content {
        if self.mines.contains(cell) {
            Content::Mine
        } else if self.blanks.contains(cell) {
            Content::Blank(self.regions.at(cell))
        } else {
            let around = AROUND.into_iter().filter_map(|step| self.board().offset(cell, step));
            Content::Number(around.filter(|&near| self.mines.contains(near)).count())
        }
    }

    pub fn for_each_border_number(&self, mut visit: impl FnMut(BorderNumber)) {
        self.find_on_border(
            |_| u64::MAX,
            |number| {
                visit(number);
                false
            },
        );
    }

    /// Calls `is_wanted` on each shared number in order, and returns the first number that it
    /// accepts.
    pub fn find_shared(&self, mut is_wanted: impl FnMut(BorderNumber) -> bool) -> Option<Cell> {
        self.find_on_border(may_be_shared, |number| number.is_shared() && is_wanted(number))
    }

    pub fn for_each_shared(&self, mut visit: impl FnMut(BorderNumber)) {
        self.find_shared(|number| {
            visit(number);
            false
        });
    }

    pub fn first_shared(&self) -> Option<Cell> {
        self.find_shared(|_| true)
    }

    /// Returns the first border number that `is_wanted` accepts. See [`find_on_border`].
    fn find_on_border(
        &self,
        pick: impl Fn([u64; 8]) -> u64,
        mut is_wanted: impl FnMut(BorderNumber) -> bool,
    ) -> Option<Cell> {
        find_on_border(
            self.blanks,
            self.opened,
            pick,
            #[inline(always)]
            |cell, blanks| {
                let [one, other] = blanks.map(|blank| self.regions.at(blank));
                is_wanted(BorderNumber { cell, regions: [one.min(other), one.max(other)] })
            },
        )
    }
}

/// Does what [`Survey::first_shared`] does, without the time that a survey needs to number the
/// `regions`. They must be filled.
pub fn first_shared(blanks: &BitBoard, opened: &BitBoard, regions: &mut Regions) -> Option<Cell> {
    find_on_border(
        blanks,
        opened,
        may_be_shared,
        #[inline(always)]
        |_, blanks| !regions.are_joined(blanks),
    )
}

/// Returns the first border number that `is_wanted` accepts. `is_wanted` also gets the first and the
/// last blank around that number. `pick` narrows the search: it gets the masks of neighbouring
/// blanks for a word, and returns the columns to check.
///
/// This uses loops instead of returning an iterator, so that all the work is compiled inside
/// [`with_best_instructions`].
fn find_on_border(
    blanks: &BitBoard,
    opened: &BitBoard,
    pick: impl Fn([u64; 8]) -> u64,
    mut is_wanted: impl FnMut(Cell, [Cell; 2]) -> bool,
) -> Option<Cell> {
    with_best_instructions(
        #[inline(always)]
        || {
            for word in blanks.words() {
                let numbers = opened.word(word) & !blanks.word(word);
                if numbers == 0 {
                    continue;
                }
                let around = blanks.around(word);
                for bit in ones(numbers & pick(around)) {
                    let cell = word.cell(bit);
                    let steps = around.iter().rfold(0, |steps, mask| steps << 1 | mask >> bit & 1);
                    let ends = [steps.trailing_zeros(), steps.ilog2()];
                    if is_wanted(cell, ends.map(|step| cell.step(AROUND[step as usize]))) {
                        return Some(cell);
                    }
                }
            }
            None
        },
    )
}

/// Returns the blanks that touch no earlier blank in row-major order. These include the first blank
/// of every region.
#[inline(always)]
fn top_corners(blanks: &BitBoard) -> impl Iterator<Item = Cell> {
    blanks.cells_where(
        #[inline(always)]
        |word| {
            let [up_left, up, up_right, left, ..] = blanks.around(word);
            blanks.word(word) & !(up_left | up | up_right | left)
        },
    )
}

#[inline(always)]
fn may_be_shared(
    [up_left, up, up_right, left, right, down_left, down, down_right]: [u64; 8],
) -> u64 {
    let lone = |corner: u64, beside: u64, across: u64| corner & !beside & across;
    lone(up_left, up | left, down_right | down | right)
        | lone(up_right, up | right, down_left | down | left)
        | lone(down_left, down | left, up_right | up | right)
        | lone(down_right, down | right, up_left | up | left)
}
