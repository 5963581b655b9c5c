//! Distances in a judge-sized cave. A row is one word, so a whole ring takes a few vector
//! operations and no branch.

use super::DistanceMap;
use crate::board::Board;
use crate::holedox::cave::Cave;
use crate::holedox::position::Position;

/// Three vectors of eight words.
const ROWS: usize = 24;

/// Bit `col` of word `row - 1`.
type Cells = [u32; ROWS];

#[derive(Default)]
pub struct NarrowMap {
    rings: Vec<Cells>,
    unreached: Cells,
}

impl NarrowMap {
    /// The cells just outside the board need a place too.
    pub fn fits(board: Board) -> bool {
        board.rows as usize <= ROWS && board.cols + 1 < u32::BITS
    }

    #[inline(always)]
    fn add_ring(&mut self, candidates: Cells) -> bool {
        let ring: Cells = std::array::from_fn(|row| candidates[row] & self.unreached[row]);
        self.unreached = std::array::from_fn(|row| self.unreached[row] ^ ring[row]);
        self.rings.push(ring);
        ring.iter().fold(0, |any, row| any | row) != 0
    }
}

impl DistanceMap for NarrowMap {
    #[inline(always)]
    fn reset(&mut self, cave: &Cave) {
        let columns = ((1 << cave.board.cols) - 1) << 1;
        let stones = &cave.stones.first_band()[1..=ROWS];
        self.unreached = std::array::from_fn(|row| {
            if (row as u32) < cave.board.rows { columns & !stones[row] } else { 0 }
        });
        self.rings.clear();
        let mut exit = [0; ROWS];
        exit[0] = 1 << 1;
        self.add_ring(exit);
    }

    #[inline(always)]
    fn flood_to(&mut self, cave: &Cave, position: Position) -> Option<u32> {
        let mut distance = 0;
        while !self.is_at(position, distance) {
            distance += 1;
            if distance as usize == self.rings.len() && !self.flood_ring(cave) {
                return None;
            }
        }
        Some(distance)
    }

    #[inline(always)]
    fn flood_ring(&mut self, _: &Cave) -> bool {
        let last = self.rings[self.rings.len() - 1];
        let row = |row: usize| last.get(row).copied().unwrap_or(0);
        self.add_ring(std::array::from_fn(|at| {
            row(at.wrapping_sub(1)) | row(at) << 1 | row(at) >> 1 | row(at + 1)
        }))
    }

    #[inline(always)]
    fn is_at(&self, position: Position, distance: u32) -> bool {
        let cell = position.cell();
        let row = self.rings[distance as usize].get((cell.row as usize).wrapping_sub(1));
        row.is_some_and(|row| row >> cell.col & 1 == 1)
    }
}
