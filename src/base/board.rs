//! Cells and rectangular boards, in the coordinates of the input.

use std::fmt;
use std::ops::Range;

/// The steps up, down, left and right.
pub const SIDES: [(i32, i32); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
pub const CORNERS: [(i32, i32); 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    pub row: u32,
    pub col: u32,
}

impl Cell {
    /// Returns the cell that is `down` rows below this cell and `right` columns to its right.
    #[inline]
    pub fn step(self, (down, right): (i32, i32)) -> Self {
        Self { row: self.row.wrapping_add_signed(down), col: self.col.wrapping_add_signed(right) }
    }

    pub fn transposed(self) -> Self {
        Self { row: self.col, col: self.row }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.col)
    }
}

#[derive(Clone, Copy)]
pub enum Lines {
    Rows,
    Columns,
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

    pub fn transposed(self) -> Self {
        Self { rows: self.cols, cols: self.rows, ..self }
    }

    #[inline]
    pub fn area(self) -> u32 {
        self.rows * self.cols
    }

    pub fn count(self, lines: Lines) -> u32 {
        match lines {
            Lines::Rows => self.rows,
            Lines::Columns => self.cols,
        }
    }

    /// Removes the rows or columns in `cut`, which counts from 0. In `lists`, the cells on the
    /// removed lines are deleted, and the cells after them are shifted to close the gap.
    pub fn remove<const N: usize>(
        &mut self,
        lines: Lines,
        cut: Range<u32>,
        lists: [&mut Vec<Cell>; N],
    ) {
        let (start, end, size) = (cut.start + self.origin, cut.end + self.origin, cut.len() as u32);
        let is_kept = |cell: &mut Cell| {
            let line = if let Lines::Rows = lines { &mut cell.row } else { &mut cell.col };
            let is_past = *line >= end;
            *line -= if is_past { size } else { 0 };
            is_past || *line < start
        };
        lists.into_iter().for_each(|cells| cells.retain_mut(is_kept));
        match lines {
            Lines::Rows => self.rows -= size,
            Lines::Columns => self.cols -= size,
        }
    }

    /// Returns every cell, in row-major order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let span = move |side| self.origin..self.origin + side;
        span(self.rows).flat_map(move |row| span(self.cols).map(move |col| Cell { row, col }))
    }

    /// Returns the result of [`Cell::step`], or `None` if that cell is outside the board.
    #[inline]
    pub fn offset(self, cell: Cell, step: (i32, i32)) -> Option<Cell> {
        Some(cell.step(step)).filter(|&cell| self.contains(cell))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}
