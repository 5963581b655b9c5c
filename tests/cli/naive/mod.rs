//! Slow, obvious solvers that share no logic with the real ones, and the usual wrong ones.

pub mod cave;
pub mod field;
pub mod warren;

use std::hash::{BuildHasherDefault, Hasher};

pub type Cell = (i32, i32);

pub const SIDES: [Cell; 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

/// With the standard hasher, hashing would be most of the time that the tests take.
type QuickHash = BuildHasherDefault<QuickHasher>;

#[derive(Default)]
struct QuickHasher(u64);

impl Hasher for QuickHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_i32(byte.into()));
    }

    fn write_i32(&mut self, number: i32) {
        self.0 = (self.0 ^ number as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

fn lines_of(cells: &[Cell]) -> String {
    cells.iter().map(|(row, col)| format!("{row} {col}\n")).collect()
}

/// The numbers of a clean judge file.
struct Numbers<'a>(std::str::SplitWhitespace<'a>);

impl Numbers<'_> {
    fn next(&mut self) -> i32 {
        self.0.next().map_or(0, |word| word.parse().unwrap())
    }

    fn cells(&mut self, count: i32) -> Vec<Cell> {
        (0..count).map(|_| (self.next(), self.next())).collect()
    }

    fn counted_cells(&mut self) -> Vec<Cell> {
        let count = self.next();
        self.cells(count)
    }
}

/// Every subset of `cells`.
pub fn subsets(cells: &[Cell]) -> impl Iterator<Item = Vec<Cell>> {
    let subset = |mask: u32| (0..cells.len()).filter(move |bit| mask >> bit & 1 == 1);
    (0..1 << cells.len()).map(move |mask| subset(mask).map(|index| cells[index]).collect())
}
