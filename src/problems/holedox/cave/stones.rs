//! The set of stones, as bits in bands of 32 columns.
//!
//! The rows of a band are contiguous in memory, so a judge-sized cave is one short run of words.

use super::position::Position;
use crate::base::board::{Board, Cell};

const BAND_COLUMNS: usize = u32::BITS as usize;

/// The stones in 32 columns, with one word for each row.
type Band = [u32; Position::SIDE];

pub struct Stones {
    bands: Vec<Band>,
}

impl Default for Stones {
    fn default() -> Self {
        Self { bands: vec![[0; _]] }
    }
}

impl Stones {
    /// Removes all stones and makes room for the `new` board. The stones must all lie on the `old`
    /// board.
    pub fn reset(&mut self, old: Board, new: Board) {
        self.set_all(old, 0);
        // The solver also looks up the column just outside the board.
        while self.bands.len() * BAND_COLUMNS <= new.cols as usize + 1 {
            self.bands.push([0; _]);
        }
    }

    /// Puts a stone on every cell of `board`. Some cells outside the board get a stone too.
    pub fn fill(&mut self, board: Board) {
        self.set_all(board, u32::MAX);
    }

    fn set_all(&mut self, board: Board, word: u32) {
        for band in &mut self.bands[..=place_of(board.cols).0] {
            band[..=board.rows as usize].fill(word);
        }
    }

    pub fn remove(&mut self, cell: Cell) {
        let (band, bit) = place_of(cell.col);
        self.bands[band][cell.row as usize] &= !bit;
    }

    /// Returns a function that adds a stone. That function returns true if the stone is new.
    #[inline]
    pub fn inserter(&mut self) -> impl FnMut(Cell) -> bool {
        let bands = &mut self.bands[..];
        move |cell| {
            let (band, bit) = place_of(cell.col);
            let word = &mut bands[band][cell.row as usize];
            let is_new = *word & bit == 0;
            *word |= bit;
            is_new
        }
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        let (band, bit) = place_of(cell.col);
        self.bands[band][cell.row as usize] & bit != 0
    }

    /// Returns the band of columns 0 to 31.
    #[inline]
    pub fn first_band(&self) -> &Band {
        &self.bands[0]
    }
}

/// Returns the index of the column's band, and the mask of the column's bit in a word.
#[inline]
fn place_of(col: u32) -> (usize, u32) {
    (col as usize / BAND_COLUMNS, 1 << (col as usize % BAND_COLUMNS))
}
