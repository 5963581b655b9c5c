//! A cave is one case. [`Cave`] holds it as lists of cells, and [`PackedCave`] holds it in the form
//! that the solver uses. The limits on a cave's sizes are also defined here.

mod packed;
mod position;
mod stones;

use std::ops::Range;

use crate::base::board::{Board, Cell, Lines};
use crate::base::text::{push_cells, push_line};
use crate::input::Dimension;
use crate::problems::Case;
pub use packed::{BODY, PackedCave, STONES};
pub use position::{Direction, Position, Sides};

pub const ROWS: Dimension = Dimension { name: "the number of rows", judge: 1..=20, limit: 1000 };
pub const COLUMNS: Dimension = Dimension { name: "the number of columns", ..ROWS };
pub const LENGTH: Dimension = Dimension { name: "the snake's length", judge: 2..=8, limit: 20 };

pub const EXIT: Cell = Cell { row: 1, col: 1 };

#[derive(Clone, Debug)]
pub struct Cave {
    pub board: Board,
    /// The snake's cells, head first.
    pub body: Vec<Cell>,
    pub stones: Vec<Cell>,
}

#[derive(Clone, Copy)]
pub enum ItemKind {
    Lines(Lines),
    Stones,
    Segments,
}

impl Case for Cave {
    type ItemKind = ItemKind;
    const ITEM_KINDS: &[ItemKind] = &[
        ItemKind::Lines(Lines::Rows),
        ItemKind::Lines(Lines::Columns),
        ItemKind::Stones,
        ItemKind::Segments,
    ];

    fn write(&self, out: &mut Vec<u8>) {
        push_line(out, &[self.board.rows, self.board.cols, self.body.len() as u32]);
        push_cells(out, &self.body);
        push_line(out, &[self.stones.len() as u32]);
        push_cells(out, &self.stones);
        out.push(b'\n');
    }

    fn board(&self) -> Board {
        self.board
    }

    fn count(&self, kind: ItemKind) -> u32 {
        match kind {
            ItemKind::Lines(lines) => self.board.count(lines),
            ItemKind::Stones => self.stones.len() as u32,
            ItemKind::Segments => self.body.len() as u32,
        }
    }

    fn without(&self, kind: ItemKind, cut: Range<u32>) -> Self {
        let Self { mut board, mut body, mut stones } = self.clone();
        match kind {
            ItemKind::Lines(lines) => board.remove(lines, cut, [&mut body, &mut stones]),
            ItemKind::Stones => _ = stones.drain(cut.start as usize..cut.end as usize),
            ItemKind::Segments => _ = body.drain(cut.start as usize..cut.end as usize),
        }
        stones.retain(|&stone| stone != EXIT);
        Self { board, body, stones }
    }
}
