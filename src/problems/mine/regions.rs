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

use super::bitboard::BitBoard;
use crate::base::bits::ones;
use crate::base::board::Cell;

const STRIP_ROWS: u32 = 4;

/// A piece's number. Pieces count from 1.
pub type Piece = u32;

#[derive(Default)]
pub struct Regions {
    /// For each word of each strip, the columns where a piece starts.
    starts: Vec<u64>,
    /// For each word of `starts`, the count of pieces before it.
    pieces_before: Vec<Piece>,
    words_per_strip: usize,
    /// Leads from each piece to an earlier one of its region, or to itself if it is the first.
    parents: Vec<Piece>,
}

impl Regions {
    /// Finds the regions of `blanks` and counts them.
    #[inline(always)]
    pub fn fill(&mut self, blanks: &BitBoard) -> u32 {
        let strips = blanks.board().rows.div_ceil(STRIP_ROWS);
        let width = blanks.words_per_row();
        self.words_per_strip = width;
        self.starts.resize(strips as usize * width, 0);
        for strip in 0..strips {
            find_starts(
                blanks,
                strip * STRIP_ROWS,
                &mut self.starts[strip as usize * width..][..width],
            );
        }

        let mut pieces = 0;
        self.pieces_before.resize(self.starts.len(), 0);
        for (before, starts) in self.pieces_before.iter_mut().zip(&self.starts) {
            *before = pieces;
            pieces += starts.count_ones();
        }
        self.parents.clear();
        self.parents.extend(0..pieces + 1);

        let mut regions = pieces;
        for strip in 1..strips {
            regions -= self.join_to_strip_above(blanks, strip);
        }
        regions
    }

    /// One more than the highest piece's number.
    pub fn piece_bound(&self) -> usize {
        self.parents.len()
    }

    /// Leads every piece straight to its region's root.
    pub fn flatten(&mut self) {
        for piece in 0..self.parents.len() {
            self.parents[piece] = self.parents[self.parents[piece] as usize];
        }
    }

    /// The piece that stands for the whole region of a `blank`, after [`Self::flatten`].
    pub fn root_at(&self, blank: Cell) -> Piece {
        let span = self.span(blank.row / STRIP_ROWS, blank.col as usize / 64);
        self.parents[span.piece(u64::MAX >> (63 - blank.col % 64)) as usize]
    }

    #[inline(always)]
    fn span(&self, strip: u32, index: usize) -> Span {
        let word = strip as usize * self.words_per_strip + index;
        Span { starts: self.starts[word], pieces_before: self.pieces_before[word] }
    }

    /// Counts the unions that joined anything.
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
            let (above, below) = (self.span(strip - 1, index), self.span(strip, index));
            for column in ones(stretches) {
                // A row that touches only by its widening has its blank one column to the left.
                let through = |row: u64| ((1 << column) - 1) | (row & 1 << column);
                let pieces = (above.piece(through(upper)), below.piece(through(lower)));
                unions += u32::from(unite(&mut self.parents, pieces.0, pieces.1));
            }
        }
        unions
    }
}

/// 64 columns of a strip.
#[derive(Clone, Copy)]
struct Span {
    starts: u64,
    pieces_before: Piece,
}

impl Span {
    /// The last piece that starts in `columns`, a mask of low bits, or before them.
    #[inline(always)]
    fn piece(self, columns: u64) -> Piece {
        self.pieces_before + (self.starts & columns).count_ones()
    }
}

/// Marks the columns of a strip that have a blank, but none that touches the column before.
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

#[inline(always)]
fn root(parents: &mut [Piece], mut piece: Piece) -> Piece {
    loop {
        let parent = parents[piece as usize];
        let grandparent = parents[parent as usize];
        parents[piece as usize] = grandparent;
        if parent == grandparent {
            return parent;
        }
        piece = grandparent;
    }
}

/// Puts two pieces in one region, and tells whether they were apart.
#[inline(always)]
fn unite(parents: &mut [Piece], one: Piece, other: Piece) -> bool {
    let (one, other) = (root(parents, one), root(parents, other));
    parents[one.max(other) as usize] = one.min(other);
    one != other
}
