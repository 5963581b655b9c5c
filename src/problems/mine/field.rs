//! The format and limits of one minefield.

use super::bitboard::BitBoard;
use crate::base::board::Board;
use crate::input::{CellList, Dimension, Reader, Refusal};

pub const ROWS: Dimension =
    Dimension { name: "the number of rows", judge: 1..=1000, limit: 20_000 };
pub const COLUMNS: Dimension = Dimension { name: "the number of columns", ..ROWS };

/// Reads the rest of a case, after its number of `rows`, into `mines`.
pub fn read(rows: u64, reader: &mut Reader, mines: &mut BitBoard) -> Result<(), Refusal> {
    let rows = reader.check_size(&ROWS, rows)?;
    let board = Board { rows, cols: reader.size(&COLUMNS)?, origin: 0 };
    let count = reader.number("the number of mines")?;
    mines.reset(board);
    let mut insert = mines.inserter();
    reader.cells(CellList { noun: "mine", board, count }, move |cell| {
        (!insert(cell)).then_some("is listed twice")
    })
}
