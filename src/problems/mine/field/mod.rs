//! One case of Mine as a list of mines, the limits on its size, and the function that reads it.
//!
//! # Mines that are listed twice
//!
//! A mine that is listed more than once is not legal judge data, but it is still solved, as a
//! single mine. The original C++ solution usually does the same, with one exception. It sets a
//! mine's cell to -100, and adds 1 to the cell each time a neighbouring mine is listed. If the
//! neighbours are listed 100 or more times in total after the mine's own last listing, the value is
//! no longer negative, and the original treats the mine as a safe cell. gridjudge deliberately does
//! not copy this behaviour: a mine always stays a mine.

pub mod bitboard;

use std::ops::Range;

use crate::base::board::{Board, Cell, Lines};
use crate::base::text::{push_cells, push_line};
use crate::input::{Dimension, Gap, LISTED_TWICE, ListKind, Reader, Refusal};
use crate::problems::Case;
use bitboard::BitBoard;

pub const ROWS: Dimension =
    Dimension { name: "the number of rows", judge: 1..=1000, limit: 20_000 };
pub const COLUMNS: Dimension = Dimension { name: "the number of columns", ..ROWS };

pub const MINES: ListKind =
    ListKind { count_name: "the number of mines", noun: "mine", values_on_count_line: 3 };

#[derive(Clone, Debug)]
pub struct Minefield {
    pub board: Board,
    pub mines: Vec<Cell>,
}

#[derive(Clone, Copy)]
pub enum ItemKind {
    Lines(Lines),
    Mines,
}

impl Case for Minefield {
    type ItemKind = ItemKind;
    const ITEM_KINDS: &[ItemKind] =
        &[ItemKind::Lines(Lines::Rows), ItemKind::Lines(Lines::Columns), ItemKind::Mines];

    fn write(&self, out: &mut Vec<u8>) {
        push_line(out, &[self.board.rows, self.board.cols, self.mines.len() as u32]);
        push_cells(out, &self.mines);
    }

    fn board(&self) -> Board {
        self.board
    }

    fn count(&self, kind: ItemKind) -> u32 {
        match kind {
            ItemKind::Lines(lines) => self.board.count(lines),
            ItemKind::Mines => self.mines.len() as u32,
        }
    }

    fn without(&self, kind: ItemKind, cut: Range<u32>) -> Self {
        let Self { mut board, mut mines } = self.clone();
        match kind {
            ItemKind::Lines(lines) => board.remove(lines, cut, [&mut mines]),
            ItemKind::Mines => _ = mines.drain(cut.start as usize..cut.end as usize),
        }
        Self { board, mines }
    }
}

/// Reads the rest of a case into `mines`, after the caller has read the number of `rows`. Calls
/// `listed` with each mine.
pub fn read(
    rows: u64,
    reader: &mut Reader,
    mines: &mut BitBoard,
    mut listed: impl FnMut(Cell),
) -> Result<(), Refusal> {
    let rows = reader.check_size(&ROWS, rows)?;
    let board = Board { rows, cols: reader.size(&COLUMNS)?, origin: 0 };
    let count = reader.number(MINES.count_name)?;
    let list = reader.start_list(&MINES, count, board, Gap::NewLine);
    mines.reset(board).map_err(|cause| reader.case_refusal(cause.to_string()))?;
    let mut insert = mines.inserter();
    reader.cells(list, move |cell| {
        listed(cell);
        (!insert(cell)).then_some(LISTED_TWICE)
    })
}
