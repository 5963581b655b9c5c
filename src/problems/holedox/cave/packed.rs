//! A case in the form that the solver uses, and the code that reads and checks it.

use super::position::{Direction, Position};
use super::stones::Stones;
use super::{COLUMNS, Cave, LENGTH, ROWS};
use crate::base::board::{Board, Cell};
use crate::input::{Gap, LISTED_TWICE, ListKind, Reader, Refusal};

const _: () = assert!(ROWS.limit as usize + 1 < Position::SIDE);

pub const BODY: ListKind =
    ListKind { count_name: LENGTH.name, noun: "snake segment", values_on_count_line: 3 };
pub const STONES: ListKind =
    ListKind { count_name: "the number of stones", noun: "stone", values_on_count_line: 1 };

#[derive(Default)]
pub struct PackedCave {
    pub board: Board,
    /// The snake's cells, head first.
    pub body: Vec<Position>,
    /// For each segment after the head, the direction from that segment to the previous segment.
    pub links: Vec<Direction>,
    pub stones: Stones,
}

impl PackedCave {
    /// True if `position` is on the board and has no stone. The snake's body is ignored.
    #[inline]
    pub fn is_open(&self, position: Position) -> bool {
        self.board.contains(position.cell()) & !self.stones.contains(position.cell())
    }

    /// Loads `cave` directly, without writing and reading its text. Nothing is checked, so the cave
    /// must be well-formed.
    pub fn load(&mut self, cave: &Cave) {
        self.clear_for(cave.board);
        cave.stones.iter().copied().map(self.stones.inserter()).for_each(drop);
        self.body = cave.body.iter().copied().map(Position::of).collect();
        self.links = self.body.windows(2).flat_map(|pair| pair[1].direction_to(pair[0])).collect();
    }

    /// Copies the board and the snake of `other`, and puts a stone on every cell.
    pub fn copy_filled(&mut self, other: &Self) {
        self.clear_for(other.board);
        self.stones.fill(other.board);
        self.body.clone_from(&other.body);
        self.links.clone_from(&other.links);
    }

    /// Reads the rest of a case whose number of `rows` has already been read. `listed` is called
    /// with each stone.
    pub fn read(
        &mut self,
        rows: u64,
        reader: &mut Reader,
        listed: impl FnMut(Cell),
    ) -> Result<(), Refusal> {
        let rows = reader.check_size(&ROWS, rows)?;
        let board = Board { rows, cols: reader.size(&COLUMNS)?, origin: 1 };
        self.clear_for(board);
        self.read_snake(reader)?;
        self.read_stones(reader, listed)
    }

    #[inline]
    fn clear_for(&mut self, board: Board) {
        self.stones.reset(self.board, board);
        self.board = board;
    }

    fn read_snake(&mut self, reader: &mut Reader) -> Result<(), Refusal> {
        let count = reader.size(&LENGTH)?.into();
        let list = reader.start_list(&BODY, count, self.board, Gap::NewLine);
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

    fn read_stones(
        &mut self,
        reader: &mut Reader,
        mut listed: impl FnMut(Cell),
    ) -> Result<(), Refusal> {
        reader.expect(Gap::NewLine);
        let count = reader.number(STONES.count_name)?;
        let list = reader.start_list(&STONES, count, self.board, Gap::NewParagraph);
        let (mut insert, body) = (self.stones.inserter(), &self.body);
        reader.cells(list, move |cell| {
            listed(cell);
            if !insert(cell) {
                Some(LISTED_TWICE)
            } else if Position::of(cell) == Position::EXIT {
                Some("is on the exit")
            } else {
                body.contains(&Position::of(cell)).then_some("is under the snake")
            }
        })
    }
}
