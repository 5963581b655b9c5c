//! Cells and rectangular boards, in the coordinates of the input.

use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub row: u32,
    pub col: u32,
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.col)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Board {
    pub rows: u32,
    pub cols: u32,
    /// The number of the first row and of the first column: 0 or 1.
    pub origin: u32,
}

impl Board {
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        cell.row.wrapping_sub(self.origin) < self.rows
            && cell.col.wrapping_sub(self.origin) < self.cols
    }

    /// Every cell, in row-major order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let span = move |side| self.origin..self.origin + side;
        span(self.rows).flat_map(move |row| span(self.cols).map(move |col| Cell { row, col }))
    }

    /// The cell `down` rows below and `right` columns beside `cell`, if it is on the board.
    #[inline]
    pub fn offset(self, cell: Cell, (down, right): (i32, i32)) -> Option<Cell> {
        let row = cell.row.wrapping_add_signed(down);
        let col = cell.col.wrapping_add_signed(right);
        Some(Cell { row, col }).filter(|&cell| self.contains(cell))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}
