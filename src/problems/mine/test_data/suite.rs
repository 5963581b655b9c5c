//! The mine suite.
//!
//! A verdict is one bit, so a wrong count shows best on a board that the second player wins: almost
//! any change to an XOR of 0 changes the verdict. Random boards are mostly the first player's, so
//! each file draws boards again until half its cases go to each.
//!
//! A file has at most four boards of a million cells, so that a slow solution can pass.

use std::ops::RangeInclusive;

use super::{Kind, SMALL_ENOUGH, fit, lay_out, pack, scatter};
use crate::base::board::{Board, Cell};
use crate::base::rng::Rng;
use crate::problems::mine::field::{Minefield, ROWS};
use crate::problems::mine::solver::{Analysis, Winner};
use crate::problems::suite::Recipe;

const SIDE: u32 = *ROWS.judge.end();
const FULL: Board = Board { rows: SIDE, cols: SIDE, origin: 0 };

pub const RECIPES: &[Recipe<Minefield>] = &[
    Recipe { name: "empty-full-and-1x1", make: empty_and_full },
    Recipe { name: "border-parity", make: |rng| scattered(2..=5, 10..=35, rng) },
    Recipe { name: "regions-join-at-a-corner", make: pinched },
    Recipe { name: "isolated-numbers", make: |rng| scattered(3..=12, 25..=70, rng) },
    Recipe { name: "last-row-and-column", make: small_with_far_edges },
    Recipe { name: "many-small-regions", make: |rng| scattered(10..=40, 8..=20, rng) },
    Recipe { name: "thin-boards", make: thin },
    Recipe { name: "leftovers-of-earlier-cases", make: leftovers },
    Recipe { name: "region-of-a-million-cells", make: huge_regions },
    Recipe { name: "full-size-last-row-and-column", make: full_with_far_edges },
    Recipe { name: "full-size-many-regions", make: |rng| balanced(2, rng, crowded) },
    Recipe { name: "most-regions", make: most_regions },
    Recipe { name: "a-million-mines", make: most_mines },
];

/// A board and its mines, which may be listed twice and may break the promise.
type Sketch = (Board, Vec<Cell>);

fn board(sides: RangeInclusive<u32>, rng: &mut Rng) -> Board {
    Board { rows: rng.within(sides.clone()), cols: rng.within(sides), origin: 0 }
}

fn winner(field: &Minefield) -> Winner {
    Analysis::default().winner(&pack(field.board, &field.mines)).expect(SMALL_ENOUGH)
}

fn won_by(wanted: Winner, rng: &mut Rng, sketch: impl Fn(&mut Rng) -> Sketch) -> Minefield {
    rng.retry(|rng| {
        let (board, mines) = sketch(rng);
        Some(fit(board, mines, rng)).filter(|field| winner(field) == wanted)
    })
}

/// Half the cases for each player, in random order. `sketch` gets the index of its case.
fn balanced(count: u32, rng: &mut Rng, sketch: impl Fn(u32, &mut Rng) -> Sketch) -> Vec<Minefield> {
    let mut winners = [Winner::First, Winner::Second].repeat(count as usize / 2);
    rng.shuffle(&mut winners);
    (0..)
        .zip(winners)
        .map(|(index, wanted)| won_by(wanted, rng, |rng| sketch(index, rng)))
        .collect()
}

/// Adds a small clump of mines, which can tip a regular board either way.
fn with_clump(board: Board, mut mines: Vec<Cell>, rng: &mut Rng) -> Sketch {
    let corner = Cell { row: rng.below(board.rows), col: rng.below(board.cols) };
    let count = rng.below(8);
    let offsets = (0..count).map(|_| (rng.below(4) as i32, rng.below(4) as i32));
    mines.extend(offsets.filter_map(|offset| board.offset(corner, offset)));
    (board, mines)
}

fn empty_and_full(rng: &mut Rng) -> Vec<Minefield> {
    let sizes = [(1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (3, 1), (3, 3)];
    let with_safe_cells = |(rows, cols)| {
        let board = Board { rows, cols, origin: 0 };
        let all = Vec::from_iter(board.cells());
        let between_corners = all.get(1..all.len() - 1).unwrap_or_default();
        [&[], &all[..], &all[1..], between_corners]
            .map(|mines| Minefield { board, mines: mines.to_vec() })
    };
    let mut fields = Vec::from_iter(sizes.into_iter().flat_map(with_safe_cells));
    rng.shuffle(&mut fields);
    fields
}

fn scattered(
    sides: RangeInclusive<u32>,
    percentages: RangeInclusive<u32>,
    rng: &mut Rng,
) -> Vec<Minefield> {
    balanced(50, rng, |_, rng| {
        let board = board(sides.clone(), rng);
        (board, scatter(board, percentages.clone(), rng))
    })
}

fn pinched(rng: &mut Rng) -> Vec<Minefield> {
    balanced(50, rng, |_, rng| {
        let board = board(4..=9, rng);
        with_clump(board, lay_out(Kind::Pinched, board, rng), rng)
    })
}

/// Mines that are thick along the last rows and columns, and at `percentage` elsewhere.
fn far_edges(board: Board, percentage: u32, rng: &mut Rng) -> Sketch {
    let is_at_edge = |cell: &Cell| cell.row + 3 >= board.rows || cell.col + 3 >= board.cols;
    let is_mine = |cell: &Cell| rng.percent(if is_at_edge(cell) { 20 } else { percentage });
    (board, board.cells().filter(is_mine).collect())
}

fn small_with_far_edges(rng: &mut Rng) -> Vec<Minefield> {
    balanced(50, rng, |_, rng| far_edges(board(4..=30, rng), 0, rng))
}

/// The second player wins all the large boards, and the first the small ones between them. The very
/// last cell is in turn a mine, a blank, a mine and a number, so that even it must be cleared.
fn full_with_far_edges(rng: &mut Rng) -> Vec<Minefield> {
    let pair = |from_corner: u32| {
        let large = won_by(Winner::Second, rng, |rng| {
            let (board, mut mines) = far_edges(FULL, 2, rng);
            mines.retain(|mine| mine.row.min(mine.col) < SIDE - 6);
            mines.push(Cell { row: SIDE - from_corner, col: SIDE - from_corner });
            (board, mines)
        });
        [large, won_by(Winner::First, rng, |rng| far_edges(board(1..=9, rng), 0, rng))]
    };
    [1, 6, 1, 2].into_iter().flat_map(pair).collect()
}

/// A board that is `narrow` one way and `long` the other, lying or standing.
fn strip(narrow: u32, long: u32, is_upright: bool) -> Board {
    let lying = Board { rows: narrow, cols: long, origin: 0 };
    if is_upright { lying.transposed() } else { lying }
}

fn thin(rng: &mut Rng) -> Vec<Minefield> {
    balanced(50, rng, |index, rng| {
        let long = if index % 5 < 2 { SIDE } else { rng.within(1..=SIDE) };
        let board = strip(1 + index % 3, long, index % 2 == 0);
        (board, scatter(board, 5..=25, rng))
    })
}

/// In turn a packed strip, a tiny board, and sparse strips in the same place as the packed one.
fn leftovers(rng: &mut Rng) -> Vec<Minefield> {
    balanced(48, rng, |index, rng| {
        let long = strip(rng.within(3..=6), SIDE, index / 4 % 2 == 0);
        match index % 4 {
            0 => (long, scatter(long, 30..=60, rng)),
            1 => far_edges(board(1..=9, rng), 10, rng),
            _ => (long, scatter(long, 3..=12, rng)),
        }
    })
}

/// An empty board, a nearly empty one, and a region that winds between walls.
fn huge_regions(rng: &mut Rng) -> Vec<Minefield> {
    let winding = |rng: &mut Rng| {
        let is_wall = |&Cell { row, col }: &Cell| {
            let from_gap = if row / 12 % 2 == 0 { col } else { SIDE - 1 - col };
            row % 12 == 6 && from_gap > 3 && from_gap % 3 == 0
        };
        with_clump(FULL, FULL.cells().filter(is_wall).collect(), rng)
    };
    vec![
        Minefield { board: FULL, mines: Vec::new() },
        won_by(Winner::Second, rng, winding),
        won_by(Winner::First, rng, winding),
        won_by(Winner::Second, rng, |rng| with_clump(FULL, Vec::new(), rng)),
    ]
}

fn crowded(_: u32, rng: &mut Rng) -> Sketch {
    (FULL, scatter(FULL, 8..=16, rng))
}

/// Walls of mines on every fourth row and column leave 250 x 250 regions. The second board has one
/// region less near its start, so a solution that loses all regions past some count loses different
/// ones on each, and cannot be right on both.
fn most_regions(rng: &mut Rng) -> Vec<Minefield> {
    // Without the last wall, the regions at the far edges are larger and the XOR can be 0.
    let is_on_wall = |line: u32| line % 4 == 2 && line < SIDE - 4;
    let is_mine = |cell: &Cell| {
        is_on_wall(cell.row) && cell.col.is_multiple_of(2)
            || is_on_wall(cell.col) && cell.row.is_multiple_of(2)
    };
    let lattice = Vec::from_iter(FULL.cells().filter(is_mine));
    let mut second_wins = |filled: &[Cell]| {
        won_by(Winner::Second, rng, |rng| {
            let isolated_number = rng.percent(50).then_some(Cell { row: 2, col: 3 });
            (FULL, [&lattice, filled, isolated_number.as_slice()].concat())
        })
    };
    let [most, one_less] = [second_wins(&[]), second_wins(&[Cell { row: 4, col: 4 }])];
    let mut small = || won_by(Winner::First, rng, |rng| far_edges(board(1..=9, rng), 10, rng));
    vec![most, small(), one_less, small()]
}

fn most_mines(rng: &mut Rng) -> Vec<Minefield> {
    vec![fit(FULL, FULL.cells().collect(), rng), Minefield { board: FULL, mines: Vec::new() }]
}
