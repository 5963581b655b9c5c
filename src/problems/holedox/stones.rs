//! The set of stones, as bits in bands of 32 columns.
//!
//! A band's rows lie next to each other, so a judge-sized cave is one short run of words. Only the
//! bands that hold a stone are cleared for the next case.

use super::position::Position;
use crate::base::board::{Board, Cell};

const BAND_COLUMNS: usize = u32::BITS as usize;
const BANDS: usize = Position::SIDE / BAND_COLUMNS;

/// A word for each row.
type Band = [u32; Position::SIDE];

pub struct Stones {
    bands: Vec<Band>,
    is_used: [bool; BANDS],
}

impl Default for Stones {
    fn default() -> Self {
        Self { bands: vec![[0; _]], is_used: [false; _] }
    }
}

impl Stones {
    /// Removes the stones, all of which lie on the `old` board, and makes room for the `new` one.
    pub fn reset(&mut self, old: Board, new: Board) {
        for (band, is_used) in self.bands.iter_mut().zip(&mut self.is_used) {
            if std::mem::take(is_used) {
                band[..=old.rows as usize].fill(0);
            }
        }
        // The column just outside the board is looked up too.
        while self.bands.len() * BAND_COLUMNS <= new.cols as usize + 1 {
            self.bands.push([0; _]);
        }
    }

    /// A function that adds a stone and tells whether it is new.
    #[inline]
    pub fn inserter(&mut self) -> impl FnMut(Cell) -> bool {
        let (bands, is_used) = (&mut self.bands[..], &mut self.is_used);
        move |cell| {
            let (band, bit) = place_of(cell.col);
            let word = &mut bands[band][cell.row as usize];
            let is_new = *word & bit == 0;
            *word |= bit;
            is_used[band] = true;
            is_new
        }
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        let (band, bit) = place_of(cell.col);
        self.bands[band][cell.row as usize] & bit != 0
    }

    /// Columns 0 to 31.
    #[inline]
    pub fn first_band(&self) -> &Band {
        &self.bands[0]
    }
}

/// The band of a column, and its bit in a word.
#[inline]
fn place_of(col: u32) -> (usize, u32) {
    (col as usize / BAND_COLUMNS, 1 << (col as usize % BAND_COLUMNS))
}
