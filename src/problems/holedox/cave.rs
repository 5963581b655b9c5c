//! One checked case, with its format and limits.

use super::position::{Direction, Position};
use super::stones::Stones;
use crate::base::board::Board;
use crate::input::{CellList, Dimension, Reader, Refusal};
use crate::problems::Found;

pub const ROWS: Dimension = Dimension { name: "the number of rows", judge: 1..=20, limit: 1000 };
pub const COLUMNS: Dimension = Dimension { name: "the number of columns", ..ROWS };
pub const LENGTH: Dimension = Dimension { name: "the snake's length", judge: 2..=8, limit: 20 };

const _: () = assert!(ROWS.limit as usize + 1 < Position::SIDE);

#[derive(Default)]
pub struct Cave {
    pub board: Board,
    /// The snake's cells, head first.
    pub body: Vec<Position>,
    /// For each segment after the head, the step from it to the one before.
    pub links: Vec<Direction>,
    pub stones: Stones,
}

impl Cave {
    /// Whether the head may enter `position` when the body is not there.
    #[inline]
    pub fn is_open(&self, position: Position) -> bool {
        self.board.contains(position.cell()) & !self.stones.contains(position.cell())
    }

    /// Reads the rest of a case, or of `0 0 0`, after its number of `rows`.
    pub fn read(&mut self, rows: u64, reader: &mut Reader) -> Result<Found, Refusal> {
        if rows == 0 {
            return read_terminator(reader);
        }
        let rows = reader.check_size(&ROWS, rows)?;
        let board = Board { rows, cols: reader.size(&COLUMNS)?, origin: 1 };
        self.stones.reset(self.board, board);
        self.board = board;
        self.read_snake(reader)?;
        self.read_stones(reader)?;
        Ok(Found::Case)
    }

    fn read_snake(&mut self, reader: &mut Reader) -> Result<(), Refusal> {
        let count = reader.size(&LENGTH)?.into();
        let list = CellList { noun: "snake segment", board: self.board, count };
        self.body.clear();
        self.links.clear();
        for index in 0..count {
            let cell = reader.cell(list, index)?;
            let segment = Position::of(cell);
            if self.body.contains(&segment) {
                return Err(reader.refusal(format!(
                    "the snake crosses itself: segment {} is at {cell} again",
                    index + 1
                )));
            }
            if let Some(&before) = self.body.last() {
                self.links.push(segment.direction_to(before).ok_or_else(|| {
                    let (number, before) = (index + 1, before.cell());
                    reader.refusal(format!("snake segment {number} at {cell} does not touch a side of segment {index} at {before}"))
                })?);
            }
            self.body.push(segment);
        }
        Ok(())
    }

    fn read_stones(&mut self, reader: &mut Reader) -> Result<(), Refusal> {
        let count = reader.number("the number of stones")?;
        let (mut insert, body) = (self.stones.inserter(), &self.body);
        reader.cells(CellList { noun: "stone", board: self.board, count }, move |cell| {
            if !insert(cell) {
                Some("is listed twice")
            } else if Position::of(cell) == Position::EXIT {
                Some("is on the exit")
            } else {
                body.contains(&Position::of(cell)).then_some("is under the snake")
            }
        })
    }
}

fn read_terminator(reader: &mut Reader) -> Result<Found, Refusal> {
    for _ in 0..2 {
        if reader.number("the rest of `0 0 0`")? != 0 {
            return Err(
                reader.case_refusal(ROWS.out_of_range(0) + " (only `0 0 0` ends the input)")
            );
        }
    }
    Ok(Found::Terminator)
}
