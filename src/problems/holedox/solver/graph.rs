//! The cave as a graph, for reasoning about its cycles.
//!
//! The cells under the snake count as open even where a stone lies, so that the body and any legal
//! route together are one walk in the graph. The rule of the game is then: the walk may close a
//! cycle only if it has more than L cells. Call such a cycle *long*.

use crate::base::board::Cell;
use crate::base::memory::{Grow, OutOfMemory};
use crate::problems::holedox::cave::{Direction, PackedCave, Position};

/// A cell's index in row-major order, on a board with a border of wall cells around it.
pub type Place = usize;

#[derive(Default)]
pub struct Graph {
    width: usize,
    pub is_open: Vec<bool>,
}

impl Graph {
    pub fn reset(&mut self, cave: &PackedCave) -> Result<(), OutOfMemory> {
        self.width = cave.board.cols as usize + 2;
        self.is_open.refill(self.width * (cave.board.rows as usize + 2), false)?;
        for (row, places) in (0..=cave.board.rows).zip(self.is_open.chunks_mut(self.width)).skip(1)
        {
            for (col, is_open) in (1..=cave.board.cols).zip(&mut places[1..]) {
                *is_open = !cave.stones.contains(Cell { row, col });
            }
        }
        for &segment in &cave.body {
            let place = self.place(segment);
            self.is_open[place] = true;
        }
        Ok(())
    }

    #[inline]
    pub fn place(&self, position: Position) -> Place {
        position.cell().row as usize * self.width + position.cell().col as usize
    }

    pub fn cell(&self, place: Place) -> Cell {
        Cell { row: (place / self.width) as u32, col: (place % self.width) as u32 }
    }

    /// Returns the four neighbours of `place`, in the order of [`Direction::ALL`].
    #[inline]
    pub fn sides(&self, place: Place) -> [Place; Direction::ALL.len()] {
        [place - self.width, place + self.width, place - 1, place + 1]
    }
}
