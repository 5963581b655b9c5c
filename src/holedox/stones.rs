//! The set of stones, as bits in bands of 32 columns.
//!
//! A band's rows lie next to each other, so a judge-sized cave is one short run of words. Only the
//! bands that hold a stone are cleared for the next case.

use super::position::Position;
use crate::board::Cell;

const BAND_COLUMNS: u32 = u32::BITS;
const BANDS: usize = Position::SIDE / BAND_COLUMNS as usize;

type Band = [u32; Position::SIDE];

pub struct Stones {
    words: Vec<u32>,
    /// One bit for each band that holds a stone.
    used_bands: u32,
}

impl Default for Stones {
    fn default() -> Self {
        Self { words: vec![0; BANDS * Position::SIDE], used_bands: 0 }
    }
}

impl Stones {
    /// Removes all stones, given that none lies below `last_row`.
    pub fn clear(&mut self, last_row: u32) {
        let bands: &mut [Band] = self.words.as_chunks_mut().0;
        while self.used_bands != 0 {
            bands[self.used_bands.trailing_zeros() as usize][..=last_row as usize].fill(0);
            self.used_bands &= self.used_bands - 1;
        }
    }

    /// Adds a stone and tells whether it is new.
    #[inline]
    pub fn insert(&mut self, cell: Cell) -> bool {
        let is_new = !self.contains(cell);
        self.words[word_index(cell)] |= 1 << (cell.col % BAND_COLUMNS);
        self.used_bands |= 1 << (cell.col / BAND_COLUMNS);
        is_new
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.words[word_index(cell)] >> (cell.col % BAND_COLUMNS) & 1 == 1
    }

    /// Columns 0 to 31, by row.
    #[inline]
    pub fn first_band(&self) -> &[u32] {
        &self.words[..Position::SIDE]
    }
}

#[inline]
fn word_index(cell: Cell) -> usize {
    (cell.col / BAND_COLUMNS) as usize * Position::SIDE + cell.row as usize
}
