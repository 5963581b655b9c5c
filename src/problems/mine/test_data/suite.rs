//! The test suite for Mine.
//!
//! An answer only names the winner, so a counting mistake often leaves it unchanged. Mistakes show
//! best on boards that the second player wins, because there the XOR is 0 and almost any change to
//! it changes the winner. The first player wins most random boards, so most recipes generate boards
//! repeatedly until each player wins half of the cases.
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

/// A board and its mines before [`fit`] makes them legal. A mine may be listed twice, and a number
/// may be shared.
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

/// Generates `count` cases in random order, so that each player wins half of them. `sketch` is
/// called with the index of the case.
fn balanced(count: u32, rng: &mut Rng, sketch: impl Fn(u32, &mut Rng) -> Sketch) -> Vec<Minefield> {
    let mut winners = [Winner::First, Winner::Second].repeat(count as usize / 2);
    rng.shuffle(&mut winners);
    (0..)
        .zip(winners)
        .map(|(index, wanted)| won_by(wanted, rng, |rng| sketch(index, rng)))
        .collect()
}

/// Adds a small random clump of mines, so that either player can win a board with a fixed pattern.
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

/// Places mines on 20% of the cells in the last three rows and columns, and on `percentage` percent
/// of the other cells.
fn far_edges(board: Board, percentage: u32, rng: &mut Rng) -> Sketch {
    let is_at_edge = |cell: &Cell| cell.row + 3 >= board.rows || cell.col + 3 >= board.cols;
    let is_mine = |cell: &Cell| rng.percent(if is_at_edge(cell) { 20 } else { percentage });
    (board, board.cells().filter(is_mine).collect())
}

fn small_with_far_edges(rng: &mut Rng) -> Vec<Minefield> {
    balanced(50, rng, |_, rng| far_edges(board(4..=30, rng), 0, rng))
}

/// Alternates large boards that the second player wins with small boards that the first player
/// wins. The bottom-right cell of the large boards is a mine, a blank, a mine and a number, in that
/// order, so a solution must reset even this last cell between cases.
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

/// A board of `narrow` rows and `long` columns, or the transposed board if `is_upright`.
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

/// Catches solutions that keep data from an earlier case. Each group of four cases is a strip with
/// many mines, a tiny board, and two strips with few mines that overlap the first strip.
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

/// Full-size boards with one huge region: an empty board, two boards where the region winds between
/// walls of mines, and a nearly empty board.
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

/// Walls of mines on every fourth row and column divide the board into 250 x 250 regions. The
/// second large board lacks one region near the top left. A solution that ignores all regions
/// beyond some count therefore ignores different regions on the two boards, and cannot be right on
/// both.
fn most_regions(rng: &mut Rng) -> Vec<Minefield> {
    // The last wall is left out. This enlarges the regions at the far edges, so the XOR can be 0.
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
