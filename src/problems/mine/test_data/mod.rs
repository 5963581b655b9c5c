//! Generates minefields that keep the statement's promise that no number touches two regions.

pub mod suite;

use std::ops::RangeInclusive;

use crate::base::board::{Board, Cell};
use crate::base::rng::Rng;
use crate::input::Dimension;
use crate::problems::Scale;
use crate::problems::mine::field::bitboard::BitBoard;
use crate::problems::mine::field::{COLUMNS, Minefield, ROWS};
use crate::problems::mine::solver::Analysis;

const SMALL_SIDE: u32 = 10;
pub const SMALL_ENOUGH: &str = "a board of the judge's size fits in memory";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Empty,
    Sparse,
    ManyRegions,
    Packed,
    /// A diagonal line of mines, spaced so that the blanks on its two sides touch only at corners.
    Pinched,
}

const KINDS: [Kind; 10] = {
    use Kind::*;
    [Empty, Pinched, Sparse, ManyRegions, Pinched, Packed, Sparse, Pinched, ManyRegions, Pinched]
};

pub fn minefield(scale: Scale, turn: u64, rng: &mut Rng) -> Minefield {
    let kind = KINDS[(turn % KINDS.len() as u64) as usize];
    let mut side = |dimension: &Dimension| match scale {
        Scale::Small => rng.within(if kind == Kind::Pinched { 4 } else { 1 }..=SMALL_SIDE),
        // A uniform choice of sides would almost never give a thin board.
        Scale::Random if rng.percent(20) => rng.within(1..=SMALL_SIDE),
        Scale::Random => rng.within(dimension.judge.clone()),
        Scale::Max => *dimension.judge.end(),
    };
    let board = Board { rows: side(&ROWS), cols: side(&COLUMNS), origin: 0 };
    fit(board, lay_out(kind, board, rng), rng)
}

/// Builds a legal minefield from the mines in `cells`. Adds mines until no number is shared, and
/// lists the mines in random order.
pub fn fit(board: Board, cells: Vec<Cell>, rng: &mut Rng) -> Minefield {
    let mut mines = pack(board, &cells);
    turn_shared_numbers_into_mines(&mut mines);

    let mut cells: Vec<Cell> = mines.cells().collect();
    rng.shuffle(&mut cells);
    Minefield { board, mines: cells }
}

pub fn lay_out(kind: Kind, board: Board, rng: &mut Rng) -> Vec<Cell> {
    match kind {
        Kind::Empty => Vec::new(),
        Kind::Sparse => {
            let count = rng.within(1..=(board.rows + board.cols).div_ceil(4));
            (0..count)
                .map(|_| Cell { row: rng.below(board.rows), col: rng.below(board.cols) })
                .collect()
        }
        Kind::ManyRegions => scatter(board, 8..=18, rng),
        Kind::Packed => scatter(board, 50..=100, rng),
        Kind::Pinched => {
            // The diagonal spans the whole shorter side, at a random offset along the longer side.
            let shorter = board.rows.min(board.cols);
            let (top, left) =
                (rng.below(board.rows - shorter + 1), rng.below(board.cols - shorter + 1));
            let (first, mirrored) = (rng.below(2), rng.percent(50));
            let col = |step| if mirrored { board.cols - 1 - left - step } else { left + step };
            (first..shorter)
                .step_by(3)
                .map(|step| Cell { row: top + step, col: col(step) })
                .collect()
        }
    }
}

pub fn scatter(board: Board, percentages: RangeInclusive<u32>, rng: &mut Rng) -> Vec<Cell> {
    let chance = rng.within(percentages);
    board.cells().filter(|_| rng.percent(chance)).collect()
}

/// This takes several rounds, because a new mine can split a region and create new shared numbers.
fn turn_shared_numbers_into_mines(mines: &mut BitBoard) {
    let mut analysis = Analysis::default();
    loop {
        let mut shared = Vec::new();
        let survey = analysis.survey(mines).expect(SMALL_ENOUGH);
        survey.for_each_shared(|number| shared.push(number.cell));
        if shared.is_empty() {
            return;
        }
        add(mines, &shared);
    }
}

pub fn pack(board: Board, cells: &[Cell]) -> BitBoard {
    let mut mines = BitBoard::default();
    mines.reset(board).expect(SMALL_ENOUGH);
    add(&mut mines, cells);
    mines
}

fn add(mines: &mut BitBoard, cells: &[Cell]) {
    let mut insert = mines.inserter();
    cells.iter().for_each(|&cell| _ = insert(cell));
}
