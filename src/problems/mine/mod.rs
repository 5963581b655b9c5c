//! HDU 4678, Mine: who wins two-player Minesweeper when both know where the mines are?
//!
//! A *blank* is a safe cell with no mine next to it, a *number* is any other safe cell, and a
//! *region* is an 8-connected set of blanks. A number next to a region is on that region's
//! *border*. All other numbers are *isolated*. A number that touches two regions is *shared*.
//!
//! [`solver`] explains the theory, which assumes that no number is shared. [`exact`] finds the true
//! winner on boards that do have shared numbers.

mod field;
mod solver;
mod test_data;

use super::frame::Frame;
use super::report::Report;
use super::suite::Recipe;
use super::{About, Algorithm, Generator, PastLimit, Problem, SolveOptions};
use crate::base::board::Cell;
use crate::base::text::push_number;
use crate::input::{Reader, Refusal};
use field::bitboard::BitBoard;
use field::{Minefield, ROWS};
use solver::exact::{self, Groups};
use solver::grundy::Tally;
use solver::{Analysis, Winner, explain};

#[derive(Default)]
pub struct Mine {
    analysis: Analysis,
    exact: exact::Memory,
}

impl Problem for Mine {
    const ABOUT: About = About {
        name: "mine",
        summary: "HDU 4678, Mine: who wins two-player Minesweeper",
        manual: "\
Input: T, then T cases. A case is `N M K` (rows, columns, mines) and K mines as
`row col`, counted from 0. The judge allows 50 cases and sides to 1000; any T
and sides to 20000 are solved.

Two players who know the mines take turns clicking hidden safe cells; whoever
cannot, loses. A blank opens its 8-connected region and the numbers around it.

Output: `Case #N: Xiemao` if the first player wins, else `Case #N: Fanglaoshi`.

Example:
  $ printf '2\\n3 3 0\\n3 3 1\\n1 1\\n' | gridjudge mine
  Case #1: Xiemao
  Case #2: Fanglaoshi

A number that touches two regions is shared. The original counts it for the
first in row-major order, and makes a mine safe once its neighbours are listed
100 more times. --validate faults a shared number and a mine listed twice.

--explain gives these, and with --exact also says if the original differs:
  region a   for the first 20: how many numbers border it, and its Grundy value
  group a    with --exact: regions that shared numbers join, and their value
  regions    how many there are; `isolated` counts the numbers that touch none
  xor        of all Grundy values; Xiemao wins unless it is 0
  shared     ROW COL of the first shared number
  click      a winning first click; if a number is shared, only with --exact",
        prompt: "type T, then for each case `N M K` and K mines as `row col`, counted from 0",
        opening: [1, 3],
        is_always_exact: false,
        judge_memory: None,
        test_data_bytes: 40 << 20,
    };
    const FRAME: Frame = Frame::Counted { judge_most: 50 };
    const SUITE: &[Recipe<Minefield>] = test_data::suite::RECIPES;
    const GENERATE: Generator<Minefield> = test_data::minefield;

    type Case = Minefield;
    type Packed = BitBoard;
    type Answer = Winner;

    fn read(
        rows: u64,
        reader: &mut Reader,
        mines: &mut BitBoard,
        listed: impl FnMut(Cell),
    ) -> Result<(), Refusal> {
        field::read(rows, reader, mines, listed)
    }

    fn unpack(packed: &BitBoard, mines: Vec<Cell>) -> Minefield {
        Minefield { board: packed.board(), mines }
    }

    fn solve(&mut self, mines: &BitBoard, options: SolveOptions) -> Result<Winner, PastLimit> {
        announce_slow_board(mines, options);
        if options.algorithm == Algorithm::Exact {
            let survey = self.analysis.survey(mines)?;
            if survey.first_shared().is_some() {
                let tally = Tally::of(&survey)?;
                let groups = Groups::of(&survey, &tally, &mut self.exact, options.on_slow)?;
                return Ok(Winner::of(tally.xor ^ groups.correction));
            }
        }
        Ok(self.analysis.winner(mines)?)
    }

    fn explain(
        &mut self,
        mines: &BitBoard,
        options: SolveOptions,
    ) -> Result<(Winner, Report), PastLimit> {
        announce_slow_board(mines, options);
        let survey = self.analysis.survey(mines)?;
        let tally = Tally::of(&survey)?;
        if options.algorithm == Algorithm::Original {
            return Ok((Winner::of(tally.xor), explain::as_original(&survey, &tally)));
        }
        let groups = Groups::of(&survey, &tally, &mut self.exact, options.on_slow)?;
        let xor = tally.xor ^ groups.correction;
        let click = groups.click_for(xor, &survey, &mut self.exact)?;
        Ok((Winner::of(xor), explain::exactly(&survey, &tally, &groups, click)))
    }

    fn fault(&mut self, mines: &BitBoard) -> Result<Option<String>, PastLimit> {
        let survey = self.analysis.survey(mines)?;
        let Some(first) = survey.first_shared() else { return Ok(None) };
        let fault = format!("the number at {first} touches two regions");
        let mut count = 0;
        survey.for_each_shared(|_| count += 1);
        Ok(Some(match count - 1 {
            0 => fault,
            more => format!("{fault} (and {more} more)"),
        }))
    }

    fn write_line(number: u64, winner: Winner, out: &mut Vec<u8>) {
        out.extend_from_slice(b"Case #");
        push_number(out, number);
        out.extend_from_slice(b": ");
        out.extend_from_slice(winner.name().as_bytes());
        out.push(b'\n');
    }
}

/// Calls `on_slow` if the board has more cells than the judge allows. Smaller boards take a few
/// milliseconds at most.
fn announce_slow_board(mines: &BitBoard, options: SolveOptions) {
    if mines.board().rows * mines.board().cols > ROWS.judge.end().pow(2) {
        (options.on_slow)();
    }
}
