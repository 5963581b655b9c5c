//! A minefield: one case as a list of mines, the limits of its sizes, and its reader.

pub mod bitboard;

use std::ops::Range;

use crate::base::board::{Board, Cell, Lines};
use crate::base::text::{push_cells, push_line};
use crate::input::{CellList, Dimension, Gap, Reader, Refusal};
use crate::problems::Case;
use bitboard::BitBoard;

pub const ROWS: Dimension =
    Dimension { name: "the number of rows", judge: 1..=1000, limit: 20_000 };
pub const COLUMNS: Dimension = Dimension { name: "the number of columns", ..ROWS };

#[derive(Clone, Debug)]
pub struct Minefield {
    pub board: Board,
    pub mines: Vec<Cell>,
}

#[derive(Clone, Copy)]
pub enum Part {
    Lines(Lines),
    Mines,
}

impl Case for Minefield {
    type Part = Part;
    const PARTS: &[Part] = &[Part::Lines(Lines::Rows), Part::Lines(Lines::Columns), Part::Mines];

    fn write(&self, out: &mut Vec<u8>) {
        push_line(out, &[self.board.rows, self.board.cols, self.mines.len() as u32]);
        push_cells(out, &self.mines);
    }

    fn count(&self, part: Part) -> u32 {
        match part {
            Part::Lines(lines) => self.board.count(lines),
            Part::Mines => self.mines.len() as u32,
        }
    }

    fn without(&self, part: Part, cut: Range<u32>) -> Self {
        let Self { mut board, mut mines } = self.clone();
        match part {
            Part::Lines(lines) => board.remove(lines, cut, [&mut mines]),
            Part::Mines => _ = mines.drain(cut.start as usize..cut.end as usize),
        }
        Self { board, mines }
    }
}

/// Reads the rest of a case, after its number of `rows`, into `mines`. `listed` sees each mine.
pub fn read(
    rows: u64,
    reader: &mut Reader,
    mines: &mut BitBoard,
    mut listed: impl FnMut(Cell),
) -> Result<(), Refusal> {
    let rows = reader.check_size(&ROWS, rows)?;
    let board = Board { rows, cols: reader.size(&COLUMNS)?, origin: 0 };
    let count = reader.number("the number of mines")?;
    mines.reset(board).map_err(|cause| reader.case_refusal(cause.to_string()))?;
    let mut insert = mines.inserter();
    reader.cells(CellList { noun: "mine", board, count, first_gap: Gap::NewLine }, move |cell| {
        listed(cell);
        (!insert(cell)).then_some("is listed twice")
    })
}
