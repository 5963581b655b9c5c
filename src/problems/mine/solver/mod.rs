//! Who wins, from the parities of three counts.
//!
//! # The game
//!
//! Regions and isolated numbers are independent games. An isolated number is one move, so its
//! Grundy value is 1. In a region with `b` border numbers, a click on a blank ends the game (value
//! 0) and a click on a number leaves `b - 1`. So the values for `b` = 0, 1, 2, 3, ... are 1, 2, 1,
//! 2, ..., and the first player wins when the XOR of all values is not 0.
//!
//! # The shortcut
//!
//! With R regions, I isolated numbers and B border numbers in all, that XOR is
//!
//! ```text
//! 2 * (B mod 2) + ((R + I + B) mod 2)
//! ```
//!
//! Proof: let D regions have an odd border. The values are D twos and R - D + I ones, so the XOR is
//! `2 * (D mod 2) + ((R - D + I) mod 2)`. Each border number counts for exactly one region, so the
//! borders add up to B, and a sum is odd when an odd number of its terms are: D and B have the same
//! parity. Putting B for D gives the formula.
//!
//! The proof never asks *which* region a number counts for. So the formula also holds for the
//! original program on boards where a number touches two regions and goes to the first of them.
//!
//! An odd B settles the case with a few passes of shifts. Only an even B needs the regions filled.
//! The search for a shared number always needs them.

pub mod exact;
pub mod explain;
pub mod grundy;
mod regions;
mod survey;

use crate::base::board::Cell;
use crate::base::memory::OutOfMemory;
use crate::base::simd::with_best_instructions;
use crate::problems::mine::field::bitboard::BitBoard;
use grundy::Grundy;
use regions::Regions;
use survey::Survey;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Winner {
    First,
    Second,
}

impl Winner {
    pub fn name(self) -> &'static str {
        match self {
            Self::First => "Xiemao",
            Self::Second => "Fanglaoshi",
        }
    }

    pub fn of(xor: Grundy) -> Self {
        if xor == 0 { Self::Second } else { Self::First }
    }
}

/// The solver's working memory, which is reused from case to case.
#[derive(Default)]
pub struct Analysis {
    blanks: BitBoard,
    /// The cells that are open after every blank is clicked: the blanks and the border numbers.
    opened: BitBoard,
    regions: Regions,
}

impl Analysis {
    pub fn winner(&mut self, mines: &BitBoard) -> Result<Winner, OutOfMemory> {
        with_best_instructions(
            #[inline(always)]
            || self.portable_winner(mines),
        )
    }

    #[inline(always)]
    fn portable_winner(&mut self, mines: &BitBoard) -> Result<Winner, OutOfMemory> {
        self.classify(mines)?;
        self.decide(
            mines,
            #[inline(always)]
            |this| this.regions.fill(&this.blanks),
        )
    }

    /// Also gives the first shared number. Only a board with several regions is searched for one.
    pub fn winner_and_shared(
        &mut self,
        mines: &BitBoard,
    ) -> Result<(Winner, Option<Cell>), OutOfMemory> {
        with_best_instructions(
            #[inline(always)]
            || {
                self.classify(mines)?;
                let count = self.regions.fill(&self.blanks)?;
                let winner = self.decide(mines, |_| Ok(count))?;
                let shared = || survey::first_shared(&self.blanks, &self.opened, &mut self.regions);
                Ok((winner, (count > 1).then(shared).flatten()))
            },
        )
    }

    /// The cells must be classified. `count_regions` is called only if the count matters.
    #[inline(always)]
    fn decide(
        &mut self,
        mines: &BitBoard,
        count_regions: impl FnOnce(&mut Self) -> Result<u32, OutOfMemory>,
    ) -> Result<Winner, OutOfMemory> {
        let odd_blanks = self.blanks.count_is_odd();
        let odd_border = self.opened.count_is_odd() ^ odd_blanks;
        if odd_border {
            return Ok(Winner::First);
        }
        let board = mines.board();
        // I + B counts all the numbers: the cells that are neither mines nor blanks.
        let odd_numbers = (board.area() % 2 == 1) ^ mines.count_is_odd() ^ odd_blanks;
        let odd_regions = count_regions(self)? % 2 == 1;
        Ok(Winner::of((odd_regions ^ odd_numbers).into()))
    }

    /// Finds the individual regions of the board. This is slower than [`Self::winner`].
    pub fn survey<'a>(&'a mut self, mines: &'a BitBoard) -> Result<Survey<'a>, OutOfMemory> {
        with_best_instructions(
            #[inline(always)]
            move || {
                self.classify(mines)?;
                Survey::new(mines, &self.blanks, &self.opened, &mut self.regions)
            },
        )
    }

    #[inline(always)]
    fn classify(&mut self, mines: &BitBoard) -> Result<(), OutOfMemory> {
        self.blanks.set_to_far_from(mines)?;
        self.opened.set_to_near(&self.blanks)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::board::Board;
    use crate::base::rng::Rng;
    use grundy::Tally;

    #[test]
    fn the_shortcut_matches_the_survey_with_and_without_avx2() {
        let (mut mines, mut analysis) = (BitBoard::default(), Analysis::default());
        let rng = &mut Rng::new(1);
        for _ in 0..2000 {
            let board = Board { rows: rng.within(1..=30), cols: rng.within(1..=200), origin: 0 };
            let chance = rng.below(25);
            mines.reset(board).unwrap();
            board.cells().filter(|_| rng.percent(chance)).map(mines.inserter()).for_each(drop);
            let survey = analysis.survey(&mines).unwrap();
            let (expected, mut shared) = (Winner::of(Tally::of(&survey).unwrap().xor), None);
            survey.for_each_border_number(|number| {
                shared = shared.or((number.regions[0] != number.regions[1]).then_some(number.cell));
            });
            assert_eq!(analysis.winner_and_shared(&mines).unwrap(), (expected, shared));
            assert_eq!(analysis.portable_winner(&mines).unwrap(), expected);
            assert_eq!(analysis.winner(&mines).unwrap(), expected);
        }
    }
}
