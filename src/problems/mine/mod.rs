//! HDU 4678, Mine: who wins two-player Minesweeper when both know where the mines are?
//!
//! A *blank* is a safe cell with no mine beside it, a *number* is any other safe cell, and a
//! *region* is an 8-connected set of blanks. A number beside a region is on its *border*; the rest
//! are *isolated*. [`verdict`] has the theory.

mod bitboard;
mod explain;
mod field;
mod generate;
mod regions;
mod survey;
mod verdict;

use crate::base::rng::Rng;
use crate::base::text::push_number;
use crate::input::{Reader, Refusal};
use crate::problems::report::Report;
use crate::problems::{About, Found, Frame, PastLimit, Problem, Scale};
use bitboard::BitBoard;
use verdict::{Analysis, Winner};

#[derive(Default)]
pub struct Mine {
    mines: BitBoard,
    analysis: Analysis,
}

impl Problem for Mine {
    const ABOUT: About = About {
        name: "mine",
        summary: "HDU 4678, Mine: who wins two-player Minesweeper",
        manual: "\
Input: T, then T cases. A case is `N M K` (rows, columns, mines) and K mines as
`row col`, counted from 0. The judge allows 50 cases and sides to 1000; any T
and sides to 20000 are solved.

Output: `Case #N: Xiemao` if the first player wins, else `Case #N: Fanglaoshi`.

Example:
  $ printf '2\\n3 3 0\\n3 3 1\\n1 1\\n' | gridjudge mine
  Case #1: Xiemao
  Case #2: Fanglaoshi",
        prompt: "type T, then for each case `N M K` and K mines as `row col`, counted from 0",
        opening: [1, 3],
    };
    const FRAME: Frame = Frame::Counted { judge_most: 50 };

    type Answer = Winner;

    fn read_case(&mut self, rows: u64, reader: &mut Reader) -> Result<Found, Refusal> {
        field::read(rows, reader, &mut self.mines).map(|()| Found::Case)
    }

    fn solve(&mut self) -> Result<Winner, PastLimit> {
        Ok(self.analysis.winner(&self.mines))
    }

    fn write_line(number: u64, winner: Winner, out: &mut Vec<u8>) {
        out.extend_from_slice(b"Case #");
        push_number(out, number);
        out.extend_from_slice(match winner {
            Winner::First => b": Xiemao\n",
            Winner::Second => b": Fanglaoshi\n",
        });
    }

    fn explain(&mut self, _: Winner, report: &mut Report) {
        explain::explain(&self.analysis.survey(&self.mines), report);
    }

    fn fault(&mut self) -> Option<String> {
        match self.analysis.survey(&self.mines).shared[..] {
            [] => None,
            [only] => Some(format!("the number at {only} touches two regions")),
            [first, ref rest @ ..] => {
                Some(format!("the number at {first} touches two regions (and {} more)", rest.len()))
            }
        }
    }

    fn generate(scale: Scale, turn: u64, rng: &mut Rng, out: &mut Vec<u8>) {
        generate::write_case(scale, turn, rng, out);
    }
}
