//! HDU 4678, Mine: who wins two-player Minesweeper when both know where the mines are?
//!
//! A *blank* is a safe cell with no mine next to it, a *number* is any other safe cell, and a
//! *region* is an 8-connected set of blanks. A number next to a region is on that region's
//! *border*. All other numbers are *isolated*. A number that touches two regions is *shared*.
//!
//! [`solver`] explains the theory, which assumes that no number is shared. [`exact`] finds the true
//! winner on boards that do have shared numbers. [`mistakes`] has the ways in which other solutions
//! go wrong.

mod field;
mod mistakes;
mod solver;
mod test_data;

use super::frame::Frame;
use super::mistakes::Mistakes;
use super::report::Report;
use super::suite::Recipe;
use super::{About, Algorithm, Generator, PastLimit, Problem, SolveOptions};
use crate::base::board::Cell;
use crate::base::text::push_number;
use crate::input::{ListKind, Reader, Refusal};
use field::bitboard::BitBoard;
use field::{MINES, Minefield, ROWS};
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
The input is the number of cases, followed by the cases. Each has these parts:
  N M K      the numbers of rows, columns and mines
  K cells    the mines, each as `row col`
Rows and columns count from 0. The judge allows up to 50 cases, and up to 1000
rows and columns. gridjudge solves any number of cases, and up to 20000 rows and
columns.

Two players, who both know where the mines are, take turns to click a hidden
safe cell. A player who cannot click loses. A safe cell is a number if a mine is
next to it, and a blank if not. A region is a group of blanks that are connected
by sides or corners. A click on a number opens only that cell. A click on a
blank opens its whole region, and the numbers next to the region.

The output is `Case #N: Xiemao` if the first player wins, and
`Case #N: Fanglaoshi` if the second player wins.

Example:
  $ printf '2\\n3 3 0\\n3 3 1\\n1 1\\n' | gridjudge mine
  Case #1: Xiemao
  Case #2: Fanglaoshi

A number that touches two regions is called shared. The statement promises that
there are none, so --validate reports them. It also reports a mine that is
listed twice. When solving, gridjudge counts a shared number only for the first
of its regions (top to bottom, then left to right), as the original C++ solution
does. That can give the wrong winner, so gridjudge warns about the first such
case. --exact gives the true winner.

--explain prints these lines under the board:
  region a   its first cell, how many numbers count for it (its border), and its
             Grundy value; the first 20 regions are listed
  group a    with --exact: regions that share numbers, and their Grundy value
  regions    the number of regions
  isolated   how many numbers touch no region
  xor        the XOR of all Grundy values; Xiemao wins unless it is 0
  shared     the row and column of the first shared number
  click      a winning first click; with a shared number, this needs --exact
  note       a remark, if --exact changes or may change the winner
  hint       a reminder to try --exact",
        prompt: "reading from the keyboard; type the number of cases, and then for each case `N M K` and \
                 the K mines; a mine is `row col`, counted from 0",
        opening: [1, 3],
        first_line: "the number of cases",
        is_always_exact: false,
        judge_time: None,
        judge_memory: None,
        test_data_bytes: 40 << 20,
    };
    const FRAME: Frame = Frame::Counted { judge_most: 50 };
    const LISTS: &[ListKind] = &[MINES];
    const SUITE: &[Recipe<Minefield>] = test_data::suite::RECIPES;
    const GENERATE: Generator<Minefield> = test_data::minefield;
    const MISTAKES: Mistakes<Minefield> = mistakes::MISTAKES;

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

    fn solve_and_doubt(
        &mut self,
        mines: &BitBoard,
        options: SolveOptions,
    ) -> Result<(Winner, Option<String>), PastLimit> {
        if options.algorithm == Algorithm::Exact {
            return Ok((self.solve(mines, options)?, None));
        }
        announce_slow_board(mines, options);
        let (winner, shared) = self.analysis.winner_and_shared(mines)?;
        Ok((winner, shared.map(shared_number)))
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
        let fault = shared_number(first);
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

fn shared_number(cell: Cell) -> String {
    format!("the number at {cell} touches two regions")
}

/// Calls `on_slow` if the board has more cells than the judge allows. Smaller boards take a few
/// milliseconds at most.
fn announce_slow_board(mines: &BitBoard, options: SolveOptions) {
    if mines.board().area() > ROWS.judge.end().pow(2) {
        (options.on_slow)();
    }
}
