//! A set of cells stored as rows of bits, so that one operation handles 64 cells.
//!
//! Column `c` is bit `c % 64` of word `c / 64` of its row. Every row ends in at least one unused
//! bit, and there are empty rows above and below the board. All the words can therefore be shifted
//! as one long bit string, with no special case for the edges. A bit that is shifted off the side
//! of the board lands on an unused bit, which is then cleared.
//!
//! ```text
//! 0 | 0000 0 | 1001 0 | 0100 0 | 0000 0 | ...      two rows of four columns
//!     empty    row 0    row 1    empty
//! ```

use crate::base::bits::ones;
use crate::base::board::{Board, Cell};
use crate::base::memory::{Grow, OutOfMemory};

/// Three empty rows let the last strip of four rows be read in full. They also cover reads that go
/// one word past the first empty row.
const EMPTY_ROWS_BELOW: usize = 3;

/// The (row, column) offsets of a cell's neighbours, in row-major order.
pub const AROUND: [(i32, i32); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

/// The position of a 64-bit word on a board.
#[derive(Clone, Copy)]
pub struct Word {
    row: u32,
    index: usize,
}

impl Word {
    #[inline(always)]
    pub fn cell(self, bit: u32) -> Cell {
        Cell { row: self.row, col: 64 * self.index as u32 + bit }
    }
}

#[derive(Default)]
pub struct BitBoard {
    board: Board,
    words_per_row: usize,
    words: Vec<u64>,
}

impl BitBoard {
    /// Clears the set and resizes it for `board`.
    #[inline]
    pub fn reset(&mut self, board: Board) -> Result<(), OutOfMemory> {
        self.words.clear();
        self.resize(board)
    }

    /// Resizes the set for `board` and clears the padding above and below it. The words of the
    /// board itself may still hold old data.
    #[inline(always)]
    fn resize(&mut self, board: Board) -> Result<(), OutOfMemory> {
        self.board = board;
        self.words_per_row = board.cols as usize / 64 + 1;
        let (start, end) = (self.row_start(0), self.row_start(board.rows));
        self.words.truncate(end);
        self.words.try_resize(end + EMPTY_ROWS_BELOW * self.words_per_row, 0)?;
        self.words[..start].fill(0);
        Ok(())
    }

    #[inline]
    pub fn board(&self) -> Board {
        self.board
    }

    #[inline]
    pub fn words_per_row(&self) -> usize {
        self.words_per_row
    }

    #[inline]
    fn row_start(&self, row: u32) -> usize {
        (row as usize + 1) * self.words_per_row + 1
    }

    /// Returns a function from a word index in `row` to two words: the word itself, and the word in
    /// which each column holds the bit of its left neighbour. `row` may be up to three rows below
    /// the board; those rows are empty.
    #[inline(always)]
    pub fn row_and_left(&self, row: u32) -> impl Fn(usize) -> (u64, u64) {
        let words = &self.words[self.row_start(row) - 1..][..self.words_per_row + 1];
        move |index| (words[index + 1], words[index + 1] << 1 | words[index] >> 63)
    }

    /// Returns one mask for each offset in [`AROUND`]. A mask marks the cells of the given word
    /// whose neighbour at that offset is in the set.
    #[inline(always)]
    pub fn around(&self, Word { row, index }: Word) -> [u64; 8] {
        let width = self.words_per_row;
        let words = &self.words[self.row_start(row) + index - width - 1..][..2 * width + 3];
        let [[a, b, c], [d, _, e], [f, g, h]] = [0, width, 2 * width].map(|start| {
            let [before, word, after] = [0, 1, 2].map(|step| words[start + step]);
            [word << 1 | before >> 63, word, word >> 1 | after << 63]
        });
        [a, b, c, d, e, f, g, h]
    }

    #[inline(always)]
    pub fn word(&self, Word { row, index }: Word) -> u64 {
        self.words[self.row_start(row) + index]
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.word(Word { row: cell.row, index: cell.col as usize / 64 }) >> (cell.col % 64) & 1 == 1
    }

    /// Returns a function that adds a cell to the set, and returns true if the cell is new.
    #[inline]
    pub fn inserter(&mut self) -> impl FnMut(Cell) -> bool {
        let (start, words_per_row) = (self.row_start(0), self.words_per_row);
        let words = &mut self.words[start..];
        move |cell| {
            let word = &mut words[cell.row as usize * words_per_row + cell.col as usize / 64];
            let before = *word;
            *word |= 1 << (cell.col % 64);
            *word != before
        }
    }

    /// The cells of the set, in row-major order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.cells_where(|word| self.word(word))
    }

    /// Returns the cells whose bits are set, in row-major order. `bits` supplies each word.
    #[inline(always)]
    pub fn cells_where(&self, bits: impl Fn(Word) -> u64) -> impl Iterator<Item = Cell> {
        self.words().flat_map(move |word| ones(bits(word)).map(move |bit| word.cell(bit)))
    }

    #[inline(always)]
    pub fn words(&self) -> impl Iterator<Item = Word> + use<> {
        let width = self.words_per_row;
        (0..self.board.rows).flat_map(move |row| (0..width).map(move |index| Word { row, index }))
    }

    pub fn count(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    #[inline(always)]
    pub fn count_is_odd(&self) -> bool {
        self.words.iter().fold(0, |all, word| all ^ word).count_ones() % 2 == 1
    }

    /// Replaces the set with the cells that are in `source` or next to it, including diagonally.
    #[inline(always)]
    pub fn set_to_near(&mut self, source: &Self) -> Result<(), OutOfMemory> {
        self.set_to_spread(source, |near| near)
    }

    /// Replaces the set with the cells that are neither in `source` nor next to it.
    #[inline(always)]
    pub fn set_to_far_from(&mut self, source: &Self) -> Result<(), OutOfMemory> {
        self.set_to_spread(source, |near| !near)
    }

    #[inline(always)]
    fn set_to_spread(
        &mut self,
        source: &Self,
        finish: impl Fn(u64) -> u64,
    ) -> Result<(), OutOfMemory> {
        self.resize(source.board)?;
        let (start, end) = (self.row_start(0), self.row_start(self.board.rows));
        let (width, len) = (self.words_per_row, end - start);
        let target = &mut self.words[start..end];
        // Each of these slices has one extra word at each end.
        let above = &source.words[start - 1 - width..][..len + 2];
        let level = &source.words[start - 1..][..len + 2];
        let below = &source.words[start - 1 + width..][..len + 2];

        let tall = |index: usize| above[index] | level[index] | below[index];
        for (index, word) in target.iter_mut().enumerate() {
            let (left, middle, right) = (tall(index), tall(index + 1), tall(index + 2));
            *word = finish(left >> 63 | middle << 1 | middle | middle >> 1 | right << 63);
        }
        let used = (1 << (self.board.cols % 64)) - 1;
        for word in target[width - 1..].iter_mut().step_by(width) {
            *word &= used;
        }
        Ok(())
    }
}
