//! POJ 1324, Holedox Moving: the fewest moves that bring a snake's head to the exit at (1, 1).
//!
//! [`cave`] reads and writes caves, [`solver`] solves them, and [`test_data`] generates them.
//! [`mistakes`] has the ways in which other solutions go wrong.

mod cave;
mod mistakes;
mod solver;
mod test_data;

use std::time::Duration;

use super::frame::Frame;
use super::mistakes::Mistakes;
use super::report::Report;
use super::suite::{LaterFile, Recipe};
use super::{About, Generator, PastLimit, Problem, SolveOptions};
use crate::base::board::Cell;
use crate::base::memory::Mebibytes;
use crate::base::text::push_number;
use crate::input::{ListKind, Reader, Refusal};
use cave::{BODY, Cave, PackedCave, ROWS, STONES};
use solver::search::Outcome;
use solver::{Solver, explain};

#[derive(Default)]
pub struct Holedox(Solver);

impl Problem for Holedox {
    const ABOUT: About = About {
        name: "holedox",
        summary: "POJ 1324, Holedox Moving: a snake's shortest way out",
        manual: "\
The input is a list of cases, followed by `0 0 0`. Each case has these parts:
  n m L      the number of rows, the number of columns and the snake's length
  L cells    the snake's body, head first, each cell as `row col`
  K          the number of stones
  K cells    the stones
The judge's data has blank lines between cases, so a solution must skip them.
Rows and columns count from 1. The judge allows up to 20 rows and columns, and
L from 2 to 8. gridjudge also solves up to 1000 rows and columns and L from 1
to 20, if its search needs at most 10 million states.

The output is `Case N: MOVES`. MOVES is the smallest number of moves that brings
the head to the exit at (1, 1), or -1 if that is impossible. The head cannot
move onto a stone or onto any cell of the body, not even the tail.

Example:
  $ printf '2 3 2\\n2 3\\n1 3\\n1\\n1 2\\n0 0 0\\n' | gridjudge holedox
  Case 1: 3

--explain draws the board. The snake hides any E or * under it. These lines
follow:
  moves      one shortest route, as U (up), D (down), L (left) and R (right)
  reason     why the answer is -1
  exit       a remark, if the snake starts on the exit

--validate reports a missing `0 0 0`, and a stone that is on the exit, under the
snake or listed twice. Such inputs can still be solved. --strict allows a blank
line after a case, and after the line that has the number of stones.",
        prompt: "reading from the keyboard; for each case, type `n m L`, the L cells of the snake (head first), \
                 K and the K stones; a cell is `row col`, counted from 1; type `0 0 0` to finish",
        opening: [3, 2],
        first_line: "`n m L` of the first case; holedox input has no number of cases",
        is_always_exact: true,
        judge_time: Some(Duration::from_secs(5)),
        judge_memory: Some(Mebibytes(64.0)),
        test_data_bytes: 2 << 20,
    };
    const FRAME: Frame = Frame::Terminated { first: &ROWS };
    const LISTS: &[ListKind] = &[BODY, STONES];
    const SUITE: &[Recipe<Cave>] = test_data::suite::RECIPES;
    const LATER_FILES: &[LaterFile] = test_data::suite::LATER_FILES;
    const GENERATE: Generator<Cave> = test_data::cave;
    const MISTAKES: Mistakes<Cave> = mistakes::MISTAKES;

    type Case = Cave;
    type Packed = PackedCave;
    type Answer = Outcome;

    fn read(
        rows: u64,
        reader: &mut Reader,
        cave: &mut PackedCave,
        listed: impl FnMut(Cell),
    ) -> Result<(), Refusal> {
        cave.read(rows, reader, listed)
    }

    fn unpack(cave: &PackedCave, stones: Vec<Cell>) -> Cave {
        let body = cave.body.iter().map(|segment| segment.cell()).collect();
        Cave { board: cave.board, body, stones }
    }

    fn solve(&mut self, cave: &PackedCave, options: SolveOptions) -> Result<Outcome, PastLimit> {
        self.0.solve(cave, options.on_slow)
    }

    fn explain(
        &mut self,
        cave: &PackedCave,
        options: SolveOptions,
    ) -> Result<(Outcome, Report), PastLimit> {
        let (outcome, route) = self.0.solve_with_route(cave, options.on_slow)?;
        Ok((outcome, explain::explain(cave, outcome, &route)))
    }

    fn write_line(number: u64, outcome: Outcome, out: &mut Vec<u8>) {
        out.extend_from_slice(b"Case ");
        push_number(out, number);
        out.extend_from_slice(b": ");
        match outcome.moves() {
            Some(moves) => push_number(out, moves.into()),
            None => out.extend_from_slice(b"-1"),
        }
        out.push(b'\n');
    }
}
