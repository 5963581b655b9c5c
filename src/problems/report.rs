//! The indented lines that `--explain` prints under an answer.

use std::fmt::Display;

use crate::base::board::{Board, Cell};

const INDENT: &str = "  ";
const MOST_ROWS: u32 = 100;
const MOST_COLUMNS: u32 = 80;

#[derive(Default)]
pub struct Report {
    pub text: String,
}

impl Report {
    pub fn fact(&mut self, key: impl Display, value: impl Display) {
        self.text += &format!("{INDENT}{key}: {value}\n");
    }

    /// Says what the fact before it means.
    pub fn note(&mut self, text: &str) {
        self.text += &format!("{INDENT}({text})\n");
    }

    /// Draws the board and its legend, unless the board is too large for a terminal.
    pub fn draw(&mut self, board: Board, legend: &str, mut symbol: impl FnMut(Cell) -> char) {
        if board.rows > MOST_ROWS || board.cols > MOST_COLUMNS {
            let limit = format!("over {MOST_ROWS} rows or {MOST_COLUMNS} columns");
            return self.fact("board", format!("{board}, too large to draw ({limit})"));
        }
        self.fact("board", board);
        // A space between cells makes them look roughly square. Wide boards have no room for it.
        let gap = if 2 * (board.cols + INDENT.len() as u32) <= MOST_COLUMNS { " " } else { "" };
        for cell in board.cells() {
            let col = cell.col - board.origin;
            self.text.extend(if col == 0 { [INDENT, INDENT] } else { [gap, ""] });
            self.text.push(symbol(cell));
            if col + 1 == board.cols {
                self.text.push('\n');
            }
        }
        self.fact("legend", legend);
    }
}
