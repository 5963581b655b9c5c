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
use crate::bits::ones;
use crate::board::Cell;

const STRIP_ROWS: u32 = 4;

/// A piece's number. Pieces count from 1.
pub type Piece = u32;

/// 64 columns of a strip.
#[derive(Clone, Copy, Default)]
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

#[derive(Default)]
pub struct Regions {
    spans: Vec<Span>,
    spans_per_strip: usize,
    /// Leads from each piece to an earlier one of its region, or to itself if it is the first.
    parents: Vec<Piece>,
}

impl Regions {
    /// Finds the regions of `blanks` and counts them.
    #[inline(always)]
    pub fn fill(&mut self, blanks: &BitBoard) -> u32 {
        self.spans.clear();
        self.spans_per_strip = blanks.words_per_row();
        self.parents.clear();
        let (mut pieces, mut unions) = (0, 0);
        for top in (0..blanks.board().rows).step_by(STRIP_ROWS as usize) {
            pieces = self.cut_strip(blanks, top, pieces);
            self.parents.extend(self.parents.len() as Piece..pieces + 1);
            if top > 0 {
                unions += self.join_strips(blanks.row(top - 1), blanks.row(top));
            }
        }
        pieces - unions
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
        let strip = (blank.row / STRIP_ROWS) as usize;
        let span = self.spans[strip * self.spans_per_strip + blank.col as usize / 64];
        self.parents[span.piece(u64::MAX >> (63 - blank.col % 64)) as usize]
    }

    /// Adds the spans of the strip that starts at row `top`, and gives the new count of `pieces`.
    #[inline(always)]
    fn cut_strip(&mut self, blanks: &BitBoard, top: u32, mut pieces: Piece) -> Piece {
        let rows = [0, 1, 2, 3].map(|down| blanks.row(top + down));
        let first = self.spans.len();
        self.spans.resize(first + self.spans_per_strip, Span::default());
        let mut earlier = [0; 4];
        for (index, span) in self.spans[first..].iter_mut().enumerate() {
            let words @ [a, b, c, d] = rows.map(|row| row[index]);
            let left = |row: usize| left_of(words[row], earlier[row]);
            let continued = left(0) & (a | b)
                | left(1) & (a | b | c)
                | left(2) & (b | c | d)
                | left(3) & (c | d);
            *span = Span { starts: (a | b | c | d) & !continued, pieces_before: pieces };
            pieces += span.starts.count_ones();
            earlier = words;
        }
        pieces
    }

    /// Joins the last two strips, which meet at these rows. Counts the unions that joined anything.
    #[inline(always)]
    fn join_strips(&mut self, upper_row: &[u64], lower_row: &[u64]) -> u32 {
        let last_two = &self.spans[self.spans.len() - 2 * self.spans_per_strip..];
        let (upper_spans, lower_spans) = last_two.split_at(self.spans_per_strip);
        let uppers = upper_row.iter().zip(upper_spans);
        let lowers = lower_row.iter().zip(lower_spans);

        let mut unions = 0;
        let (mut earlier_upper, mut earlier_lower, mut earlier_touching) = (0, 0, 0);
        for ((&upper, upper_span), (&lower, lower_span)) in uppers.zip(lowers) {
            // Widening both rows by a column turns diagonal contact into overlap.
            let touching =
                (upper | left_of(upper, earlier_upper)) & (lower | left_of(lower, earlier_lower));
            for column in ones(touching & !left_of(touching, earlier_touching)) {
                // A row that touches only by its widening has its blank one column to the left.
                let through = |row: u64| ((1 << column) - 1) | (row & 1 << column);
                let (above, below) =
                    (upper_span.piece(through(upper)), lower_span.piece(through(lower)));
                unions += u32::from(unite(&mut self.parents, above, below));
            }
            (earlier_upper, earlier_lower, earlier_touching) = (upper, lower, touching);
        }
        unions
    }
}

/// For each column of `word`, the bit of the column to its left.
#[inline(always)]
fn left_of(word: u64, earlier_word: u64) -> u64 {
    word << 1 | earlier_word >> 63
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
