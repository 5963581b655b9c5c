//! The holedox suite. [`rare`] builds caves, and [`Solvers`] picks those that catch a mistake.
//!
//! The original clears 60 MB for each case, so a file has at most 60. Large caves have short snakes
//! or little room, except where the count of states is the point, so that a slow solution can pass.

use std::ops::RangeInclusive;

use super::wrong_solvers::Solvers;
use super::{coil, rare, scatter, tidy};
use crate::base::board::{Board, Cell};
use crate::base::rng::Rng;
use crate::problems::holedox::Holedox;
use crate::problems::holedox::cave::{Cave, EXIT, LENGTH, ROWS};
use crate::problems::holedox::solver::search::Outcome;
use crate::problems::suite::{LaterFile, Recipe};
use crate::problems::{Scale, judge_file};

const SIDE: u32 = *ROWS.judge.end();
const LONGEST: u32 = *LENGTH.judge.end();
const FULL: Board = Board { rows: SIDE, cols: SIDE, origin: 1 };

pub const RECIPES: &[Recipe<Cave>] = &[
    Recipe { name: "one-row-or-column", make: thin },
    Recipe { name: "tail-cell-is-blocked", make: tail_in_the_way },
    Recipe { name: "body-on-exit", make: body_on_exit },
    Recipe { name: "small-caves-of-every-kind", make: small },
    Recipe { name: "short-memory-of-short-snakes", make: |rng| forgotten(2..=6, rng) },
    Recipe { name: "short-memory-of-long-snakes", make: long_snakes_forgotten },
    Recipe { name: "inexact-a-star", make: |rng| misjudged(5..=8, rng) },
    Recipe { name: "inexact-a-star-in-large-caves", make: |rng| misjudged(12..=SIDE, rng) },
    Recipe { name: "trapped-with-much-room", make: |rng| warrens(false, rng) },
    Recipe { name: "far-to-turn-round", make: |rng| warrens(true, rng) },
    Recipe { name: "routes-past-127-and-255", make: long_routes },
    Recipe { name: "leftovers-of-earlier-cases", make: leftovers },
    Recipe { name: "most-states", make: |rng| most_states(&[], rng) },
    Recipe { name: "most-states-and-no-way-out", make: |rng| most_states(&[(1, 2), (2, 1)], rng) },
];

pub const LATER_FILES: &[LaterFile] = &[
    LaterFile { name: "statement-sample", make: |_| STATEMENT_SAMPLE.into() },
    LaterFile { name: "hash-collisions", make: |rng| collisions(|cave| cave, rng) },
    LaterFile { name: "hash-collisions-mirrored", make: |rng| collisions(rare::transposed, rng) },
];

/// It has a blank line after a count of stones, which no other file has.
const STATEMENT_SAMPLE: &[u8] = include_bytes!("../../../../samples/holedox/statement-sample.in");

fn board(sides: RangeInclusive<u32>, rng: &mut Rng) -> Board {
    Board { rows: rng.within(sides.clone()), cols: rng.within(sides), origin: 1 }
}

/// The lengths that the judge allows, in turn.
fn length(turn: u32) -> u32 {
    LONGEST - turn % (LONGEST - LENGTH.judge.start() + 1)
}

/// Tries sketches until one `is_wanted`, given its right answer.
fn search(
    rng: &mut Rng,
    sketch: impl Fn(&mut Rng) -> Option<Cave>,
    is_wanted: impl Fn(Outcome, &mut Solvers, &mut Rng) -> bool,
) -> Cave {
    let mut solvers = Solvers::default();
    rng.retry(|rng| {
        let cave = tidy(sketch(rng)?, rng);
        is_wanted(solvers.start(&cave), &mut solvers, rng).then_some(cave)
    })
}

/// Each length in one row and in one column: on the exit, facing it, and facing away.
fn thin(rng: &mut Rng) -> Vec<Cave> {
    let mut caves = Vec::new();
    for length in LENGTH.judge {
        let cols = if length == LONGEST { SIDE } else { length + rng.within(1..=3) };
        let away = rare::in_one_row(cols, (1..=length).rev());
        let facing = rare::in_one_row(cols, cols - length + 1..=cols);
        for cave in [rare::in_one_row(length, 1..=length), facing, away] {
            caves.extend([rare::transposed(cave.clone()), cave]);
        }
    }
    rng.shuffle(&mut caves);
    caves
}

fn tail_in_the_way(rng: &mut Rng) -> Vec<Cave> {
    let cave = |turn: u32| {
        // Only at an even length can the tail lie beside the head.
        let length = 2 + 2 * (turn % (LONGEST / 2));
        let sketch = |rng: &mut Rng| {
            let board = board(2..=5, rng);
            if length == 2 || rng.percent(50) {
                return rare::cornered(board, length, rng);
            }
            Some(Cave { board, body: coil(board, length, rng)?, stones: scatter(board, 15, rng) })
        };
        search(rng, sketch, |right, solvers, _| solvers.with_free_tail() != right.moves())
    };
    (0..40).map(cave).collect()
}

/// Each segment of each length on the exit, so that the head must wait for it to leave.
fn body_on_exit(rng: &mut Rng) -> Vec<Cave> {
    let places = LENGTH.judge.flat_map(|length| (0..length).map(move |segment| (length, segment)));
    let cave = |(length, segment): (u32, u32)| {
        let sketch = |rng: &mut Rng| {
            let cave = rare::rocky(board(3..=5, rng), length, 15, rng)?;
            (cave.body[segment as usize] == EXIT).then_some(cave)
        };
        // The head of some such snakes is shut in wherever they lie.
        search(rng, sketch, |right, _, rng| right.moves().is_some() || rng.percent(5))
    };
    places.map(cave).collect()
}

fn small(rng: &mut Rng) -> Vec<Cave> {
    (0..50).map(|turn| super::cave(Scale::Small, turn, rng)).collect()
}

/// For each count of links that a search might remember, five caves where it is too few.
fn forgotten(lengths: RangeInclusive<u32>, rng: &mut Rng) -> Vec<Cave> {
    // With more links than these, random caves hardly ever catch the search.
    let too_few = |length| match length {
        ..=3 => 0..=0,
        4 | 5 => 0..=2,
        6 | 7 => 0..=3,
        _ => 0..=5,
    };
    let memories = lengths.flat_map(|length| too_few(length).map(move |links| (length, links)));
    let cave = |(length, links)| {
        let sketch = |rng: &mut Rng| rare::cornered(board(3..=7, rng), length, rng);
        search(rng, sketch, |right, solvers, rng| {
            right.moves().is_some()
                && (0..3).all(|_| solvers.with_short_memory(links, rng) != right.moves())
        })
    };
    memories.flat_map(|memory| [memory; 5]).map(cave).collect()
}

fn long_snakes_forgotten(rng: &mut Rng) -> Vec<Cave> {
    let mut caves = forgotten(7..=LONGEST, rng);
    caves.extend(rare::last_link_matters().map(|cave| tidy(cave, rng)));
    caves
}

/// Caves where a hasty A* is too long under most ways of breaking its ties.
fn misjudged(sides: RangeInclusive<u32>, rng: &mut Rng) -> Vec<Cave> {
    let cave = |turn: u32| {
        let sketch = |rng: &mut Rng| {
            let board = board(sides.clone(), rng);
            let tail = Cell { row: board.rows, col: board.cols };
            let body = (0..2 + turn % 3).rev().map(|left| Cell { col: tail.col - left, ..tail });
            let cave = Cave { board, body: body.collect(), stones: scatter(board, 28, rng) };
            Some(rare::turned_at_random(cave, rng))
        };
        search(rng, sketch, |right, solvers, rng| {
            right.moves().is_some()
                && (0..3).all(|_| solvers.with_hasty_a_star(rng) > right.moves())
        })
    };
    (0..50).map(cave).collect()
}

/// Trees of rooms too small to turn round in. To make `a_way_out`, stones go until there is one.
fn warrens(a_way_out: bool, rng: &mut Rng) -> Vec<Cave> {
    let mut solvers = Solvers::default();
    let cave = |turn: u32| {
        let board = if turn.is_multiple_of(2) { FULL } else { board(12..=SIDE, rng) };
        let mut cave = rare::warren(board, length(turn % 5), rng);
        let is_far = |stone: &Cell| stone.row + stone.col > (board.rows + board.cols) / 2;
        cave.stones.sort_by_key(is_far);
        while a_way_out && solvers.start(&cave).moves().is_none() {
            cave.stones.pop();
        }
        tidy(rare::turned_at_random(cave, rng), rng)
    };
    (0..30).map(cave).collect()
}

fn long_routes(rng: &mut Rng) -> Vec<Cave> {
    let cave = |turn: u32| {
        let board = if turn.is_multiple_of(4) { FULL } else { board(10..=SIDE, rng) };
        let cave = rare::switchback(board, length(turn), turn % 3 != 2);
        tidy(rare::turned_at_random(cave, rng), rng)
    };
    (0..40).map(cave).collect()
}

/// Caves full of stones, each followed by a tiny cave and by routes that need the last row and
/// column. The same cave comes twice, so that states left marked as seen block it.
fn leftovers(rng: &mut Rng) -> Vec<Cave> {
    let round = |turn| {
        let board = if turn % 2 == 0 { FULL } else { board(10..=SIDE, rng) };
        let rim = tidy(rare::turned_at_random(rare::rim(board, length(turn)), rng), rng);
        let tiny = super::cave(Scale::Small, turn.into(), rng);
        [rare::solid(FULL, length(turn), rng), tiny, rim.clone(), rim]
    };
    (0..14).flat_map(round).collect()
}

/// The longest snake in the far corner of an open cave, among cheap caves with the most stones.
fn most_states(stones: &[(u32, u32)], rng: &mut Rng) -> Vec<Cave> {
    let mut caves = Vec::from_iter((0..24).map(|turn| rare::solid(FULL, length(turn), rng)));
    let body = (0..LONGEST).map(|up| Cell { row: SIDE - up, col: SIDE }).collect();
    let stones = stones.iter().map(|&(row, col)| Cell { row, col }).collect();
    caves.insert(caves.len() / 2, Cave { board: FULL, body, stones });
    caves
}

/// A file for a visited table that loses states. It has only one cave, so that it costs a plain
/// search less than `most-states` does.
fn collisions(turn: fn(Cave) -> Cave, rng: &mut Rng) -> Vec<u8> {
    let cave = rare::hall_and_corridor(FULL, LONGEST, rng);
    judge_file::write::<Holedox>(&[tidy(turn(cave), rng)])
}
