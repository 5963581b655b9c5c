//! Fills the regions of blanks by runs, four rows at a time.
//!
//! A mine spoils a 3x3 square, so two blanks in one row or column have either none or at least
//! three spoiled cells between them. In a *strip* of four rows, then, the blanks of a column are
//! all joined, and the strip falls into *pieces*: runs of columns, each touching the one before.
//!
//! ```text
//! . . # # # . . .      . is a blank
//! . . # # # . . .
//! . . # # # . # #
//! . # # # . . # #
//! 1 0 0 0 1 0 0 0      the columns where a piece starts
//! ```
//!
//! Shifts find all the starts in a word at once, and a piece's number is the count of starts before
//! it. Each stretch where two strips touch joins two pieces in a union-find forest. The cost is a
//! few operations for each word and one union for each such stretch.

use crate::base::bits::ones;
use crate::base::board::Cell;
use crate::base::memory::{Grow, OutOfMemory};
use crate::base::union_find::UnionFind;
use crate::problems::mine::field::bitboard::BitBoard;

const STRIP_ROWS: u32 = 4;

/// The index of a piece, starting at 1.
type Piece = u32;
/// The index of a region, starting at 0.
pub type Region = u32;

#[derive(Default)]
struct Pieces {
    /// For each word of each strip, the columns where a piece starts.
    starts: Vec<u64>,
    /// For each word of `starts`, the number of pieces that start in earlier words.
    before: Vec<Piece>,
    words_per_strip: usize,
}

impl Pieces {
    /// Finds the pieces of `blanks` and returns how many there are.
    #[inline(always)]
    fn find(&mut self, blanks: &BitBoard) -> Result<u32, OutOfMemory> {
        self.words_per_strip = blanks.words_per_row();
        let words = blanks.board().rows.div_ceil(STRIP_ROWS) as usize * self.words_per_strip;
        self.starts.try_resize(words, 0)?;
        for (strip, starts) in (0..).zip(self.starts.chunks_mut(self.words_per_strip)) {
            find_starts(blanks, strip * STRIP_ROWS, starts);
        }
        let mut count = 0;
        self.before.try_resize(words, 0)?;
        for (before, starts) in self.before.iter_mut().zip(&self.starts) {
            *before = count;
            count += starts.count_ones();
        }
        Ok(count)
    }

    #[inline(always)]
    fn span(&self, strip: u32, index: usize) -> Span {
        let word = strip as usize * self.words_per_strip + index;
        Span { starts: self.starts[word], pieces_before: self.before[word] }
    }

    #[inline(always)]
    fn at(&self, blank: Cell) -> Piece {
        let span = self.span(blank.row / STRIP_ROWS, blank.col as usize / 64);
        span.piece(u64::MAX >> (63 - blank.col % 64))
    }
}

pub struct RegionMap<'a> {
    pieces: &'a Pieces,
    regions: &'a [Region],
    pub count: u32,
}

impl RegionMap<'_> {
    #[inline(always)]
    pub fn at(&self, blank: Cell) -> Region {
        self.regions[self.pieces.at(blank) as usize]
    }
}

/// The working memory for finding regions, which is reused from case to case.
#[derive(Default)]
pub struct Regions {
    pieces: Pieces,
    union_find: UnionFind,
}

impl Regions {
    /// Finds the regions of `blanks` and returns how many there are.
    #[inline(always)]
    pub fn fill(&mut self, blanks: &BitBoard) -> Result<u32, OutOfMemory> {
        let mut regions = self.pieces.find(blanks)?;
        self.union_find.reset(regions + 1)?;
        for strip in 1..blanks.board().rows.div_ceil(STRIP_ROWS) {
            regions -= self.join_to_strip_above(blanks, strip);
        }
        Ok(regions)
    }

    /// True if two blanks are in the same region. Call this after [`Self::fill`].
    #[inline(always)]
    pub fn are_joined(&mut self, [one, other]: [Cell; 2]) -> bool {
        self.union_find.root(self.pieces.at(one)) == self.union_find.root(self.pieces.at(other))
    }

    /// Numbers the regions that [`Self::fill`] found, in the order in which `blanks` reaches them.
    #[inline(always)]
    pub fn number(&mut self, blanks: impl Iterator<Item = Cell>) -> RegionMap<'_> {
        // To save memory on large boards, each union-find root is overwritten with the number of
        // its region. This bit marks the entries that have been overwritten.
        const NUMBERED: u32 = 1 << 31;
        let (pieces, labels) = (&self.pieces, self.union_find.roots());
        let mut count = 0;
        for blank in blanks {
            let root = labels[pieces.at(blank) as usize];
            if root & NUMBERED == 0 && labels[root as usize] & NUMBERED == 0 {
                labels[root as usize] = NUMBERED | count;
                count += 1;
            }
        }
        for piece in 1..labels.len() {
            let label = labels[piece];
            labels[piece] =
                if label & NUMBERED == 0 { labels[label as usize] } else { label ^ NUMBERED };
        }
        RegionMap { pieces, regions: labels, count }
    }

    /// Joins the pieces of `strip` to the pieces that they touch in the strip above. Returns how
    /// many of the unions merged two different sets.
    #[inline(always)]
    fn join_to_strip_above(&mut self, blanks: &BitBoard, strip: u32) -> u32 {
        let top = strip * STRIP_ROWS;
        let (upper_row, lower_row) = (blanks.row_and_left(top - 1), blanks.row_and_left(top));
        let (mut unions, mut touched_last) = (0, 0);
        for index in 0..blanks.words_per_row() {
            let ((upper, upper_left), (lower, lower_left)) = (upper_row(index), lower_row(index));
            // Widening both rows by a column turns diagonal contact into overlap.
            let touching = (upper | upper_left) & (lower | lower_left);
            let stretches = touching & !(touching << 1 | touched_last);
            touched_last = touching >> 63;
            if stretches == 0 {
                continue;
            }
            let (above, below) =
                (self.pieces.span(strip - 1, index), self.pieces.span(strip, index));
            for column in ones(stretches) {
                // If a row touches here only because it was widened, its blank is one column to the
                // left, so the mask leaves out this column.
                let through = |row: u64| ((1 << column) - 1) | (row & 1 << column);
                let pieces = (above.piece(through(upper)), below.piece(through(lower)));
                unions += u32::from(self.union_find.unite(pieces.0, pieces.1));
            }
        }
        unions
    }
}

/// One word (64 columns) of a strip.
#[derive(Clone, Copy)]
struct Span {
    starts: u64,
    pieces_before: Piece,
}

impl Span {
    /// Returns the last piece that starts in or before `columns`, which is a mask of low bits.
    #[inline(always)]
    fn piece(self, columns: u64) -> Piece {
        self.pieces_before + (self.starts & columns).count_ones()
    }
}

/// Marks the columns where a piece starts. Such a column has a blank, but none of its blanks
/// touches a blank in the previous column of the strip.
#[inline(always)]
fn find_starts(blanks: &BitBoard, top: u32, starts: &mut [u64]) {
    let row = |down| blanks.row_and_left(top + down);
    let rows = [row(0), row(1), row(2), row(3)];
    for (index, starts) in starts.iter_mut().enumerate() {
        let ((a, left_a), (b, left_b)) = (rows[0](index), rows[1](index));
        let ((c, left_c), (d, left_d)) = (rows[2](index), rows[3](index));
        let continued =
            left_a & (a | b) | left_b & (a | b | c) | left_c & (b | c | d) | left_d & (c | d);
        *starts = (a | b | c | d) & !continued;
    }
}
