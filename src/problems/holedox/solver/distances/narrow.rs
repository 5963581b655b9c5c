//! Distances in a judge-sized cave. A row is one word, so a whole ring takes a few vector
//! operations and no branch.
//!
//! The rows are interleaved across three vectors of eight words. For the rows in one vector, the
//! rows above are then in the previous vector, and the rows below are in the next vector. The words
//! need to be rotated by one lane only when this wraps around between vector 2 and vector 0.
//!
//! ```text
//! vector 0    rows 0 3 6 ... 21
//! vector 1    rows 1 4 7 ... 22
//! vector 2    rows 2 5 8 ... 23
//! ```

use std::array;

use super::DistanceMap;
use crate::base::board::{Board, Cell};
use crate::base::memory::OutOfMemory;
use crate::problems::holedox::cave::{PackedCave, Position, Sides};

const VECTORS: usize = 3;
const LANES: usize = 8;

type Vector = [u32; LANES];
type Cells = [Vector; VECTORS];

#[derive(Default)]
pub struct NarrowMap {
    rings: Vec<Cells>,
    unreached: Cells,
}

impl NarrowMap {
    /// True if the map can hold `board` and a border of one cell around it.
    pub fn fits(board: Board) -> bool {
        board.rows as usize + 2 <= VECTORS * LANES && board.cols + 2 <= u32::BITS
    }

    /// Adds rings until one is empty or satisfies `is_enough`. Returns false if the last ring is
    /// empty.
    #[inline(always)]
    fn flood(&mut self, is_enough: impl Fn(&Cells) -> bool) -> bool {
        let (mut ring, mut unreached) = (self.rings[self.rings.len() - 1], self.unreached);
        loop {
            let [first, second, third] = ring;
            let before_first: Vector = array::from_fn(|lane| third[(lane + LANES - 1) % LANES]);
            let after_third: Vector = array::from_fn(|lane| first[(lane + 1) % LANES]);
            let stacked = [before_first, first, second, third, after_third];
            let mut any = [0; LANES];
            for vector in 0..VECTORS {
                for lane in 0..LANES {
                    let [above, level, below] = [0, 1, 2].map(|step| stacked[vector + step][lane]);
                    ring[vector][lane] =
                        (above | below | level << 1 | level >> 1) & unreached[vector][lane];
                    unreached[vector][lane] ^= ring[vector][lane];
                    any[lane] |= ring[vector][lane];
                }
            }
            self.rings.push(ring);
            let is_empty = any == [0; LANES];
            if is_empty || is_enough(&self.rings[self.rings.len() - 1]) {
                self.unreached = unreached;
                return !is_empty;
            }
        }
    }
}

impl DistanceMap for NarrowMap {
    #[inline(always)]
    fn reset(&mut self, cave: &PackedCave) -> Result<(), OutOfMemory> {
        let columns = ((1 << cave.board.cols) - 1) << 1;
        for (row, stones) in cave.stones.first_band()[..VECTORS * LANES].iter().enumerate() {
            let on_board = (1..=cave.board.rows as usize).contains(&row);
            self.unreached[row % VECTORS][row / VECTORS] =
                if on_board { columns & !stones } else { 0 };
        }
        // Row 1 is the first word of vector 1.
        let mut exit = Cells::default();
        exit[1][0] = self.unreached[1][0] & 1 << 1;
        self.unreached[1][0] ^= exit[1][0];
        self.rings.clear();
        self.rings.push(exit);
        Ok(())
    }

    #[inline(always)]
    fn flood_to(&mut self, _: &PackedCave, position: Position) -> Option<u32> {
        let is_here = |ring: &Cells| contains(ring, position);
        if let Some(distance) = self.rings.iter().position(is_here) {
            return Some(distance as u32);
        }
        self.flood(is_here).then_some(self.rings.len() as u32 - 1)
    }

    #[inline(always)]
    fn flood_ring(&mut self, _: &PackedCave) {
        self.flood(|_| true);
    }

    #[inline(always)]
    fn sides_at(&self, position: Position, distance: u32) -> Sides {
        let ring = &self.rings[distance as usize];
        let Cell { row, col } = position.cell();
        let [above, level, below] = [row - 1, row, row + 1].map(|row| row_of(ring, row));
        let neighbours = [above >> col, below >> col, level >> (col - 1), level >> (col + 1)];
        Sides::matching(|side| neighbours[side as usize] & 1 == 1)
    }
}

#[inline(always)]
fn contains(cells: &Cells, position: Position) -> bool {
    row_of(cells, position.cell().row) >> position.cell().col & 1 == 1
}

#[inline(always)]
fn row_of(cells: &Cells, row: u32) -> u32 {
    cells[row as usize % VECTORS][row as usize / VECTORS]
}
