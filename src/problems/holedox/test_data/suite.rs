//! The holedox test suite. [`rare`] builds caves, and [`Solvers`] is used to pick the caves that
//! catch a mistake.
//!
//! The original program clears 60 MB of memory for each case, so a file has at most 60 cases. To
//! let a slow solution pass, large caves have short snakes or little free space. The exceptions are
//! the caves that test a large number of states.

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
    LaterFile { name: "many-snakes-on-one-cell", make: |_| many_snakes_on_one_cell() },
];

/// The sample from the problem statement. It is the only file with a blank line after a number of
/// stones.
const STATEMENT_SAMPLE: &[u8] = include_bytes!("../../../../samples/holedox/statement-sample.in");

fn board(sides: RangeInclusive<u32>, rng: &mut Rng) -> Board {
    Board { rows: rng.within(sides.clone()), cols: rng.within(sides), origin: 1 }
}

/// Cycles through the snake lengths that the judge allows as `turn` grows, longest first.
fn length(turn: u32) -> u32 {
    LONGEST - turn % (LONGEST - LENGTH.judge.start() + 1)
}

/// Generates caves with `sketch` until `is_wanted` accepts one. `is_wanted` receives the cave's
/// correct answer.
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

/// Returns caves of one row or one column. For each length, the snake has its head on the exit,
/// faces the exit, or faces away from the exit.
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
        // The tail can be next to the head only if the length is even.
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

/// Returns a cave for each length and each segment, with that segment on the exit. A segment behind
/// the head must leave the exit before the head can enter.
fn body_on_exit(rng: &mut Rng) -> Vec<Cave> {
    let places = LENGTH.judge.flat_map(|length| (0..length).map(move |segment| (length, segment)));
    let cave = |(length, segment): (u32, u32)| {
        let sketch = |rng: &mut Rng| {
            let cave = rare::rocky(board(3..=5, rng), length, 15, rng)?;
            (cave.body[segment as usize] == EXIT).then_some(cave)
        };
        // Some of these snakes are trapped however they lie, so sometimes accept the answer -1.
        search(rng, sketch, |right, _, rng| right.moves().is_some() || rng.percent(5))
    };
    places.map(cave).collect()
}

fn small(rng: &mut Rng) -> Vec<Cave> {
    (0..50).map(|turn| super::cave(Scale::Small, turn, rng)).collect()
}

/// Returns caves that catch a search which compares only the first few links of each snake. There
/// are five caves for each length and each number of links.
pub fn forgotten(lengths: RangeInclusive<u32>, rng: &mut Rng) -> Vec<Cave> {
    // Random caves almost never catch a search that compares more links than these.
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

/// Returns caves in which [`Solvers::with_hasty_a_star`] finds too long a route for most ways of
/// breaking ties.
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

/// Returns trees of rooms that are too small to turn round in. If `a_way_out` is true, stones are
/// removed until the snake can escape.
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

/// Returns caves that catch data left over from an earlier case. Each cave full of stones is
/// followed by a tiny cave, and then by a cave whose route needs the last row and column. That cave
/// appears twice, so any states that are still marked as seen block its route the second time.
fn leftovers(rng: &mut Rng) -> Vec<Cave> {
    let round = |turn| {
        let board = if turn % 2 == 0 { FULL } else { board(10..=SIDE, rng) };
        let rim = tidy(rare::turned_at_random(rare::rim(board, length(turn)), rng), rng);
        let tiny = super::cave(Scale::Small, turn.into(), rng);
        [rare::solid(FULL, length(turn), rng), tiny, rim.clone(), rim]
    };
    (0..14).flat_map(round).collect()
}

/// Returns an open cave with the longest snake in its far corner, in the middle of a list of easy
/// caves that are full of stones.
fn most_states(stones: &[(u32, u32)], rng: &mut Rng) -> Vec<Cave> {
    let mut caves = Vec::from_iter((0..24).map(|turn| rare::solid(FULL, length(turn), rng)));
    let body = (0..LONGEST).map(|up| Cell { row: SIDE - up, col: SIDE }).collect();
    let stones = stones.iter().map(|&(row, col)| Cell { row, col }).collect();
    caves.insert(caves.len() / 2, Cave { board: FULL, body, stones });
    caves
}

/// Returns a file that catches a visited table which loses states. The file has only one cave, so a
/// plain search spends less time on it than on `most-states`.
fn collisions(turn: fn(Cave) -> Cave, rng: &mut Rng) -> Vec<u8> {
    let cave = rare::hall_and_corridor(FULL, LONGEST, rng);
    judge_file::write::<Holedox>(&[tidy(turn(cave), rng)])
}

/// Returns a file that catches a search which queues at most 64 snakes for each cell. In its caves,
/// the shortest route needs a snake that comes to some cell after many others. Each cave is also
/// mirrored, so the order in which a search tries the directions does not matter.
fn many_snakes_on_one_cell() -> Vec<u8> {
    let samples: [&[u8]; 2] = [
        include_bytes!("../../../../samples/holedox/most-whole-snakes.in"),
        include_bytes!("../../../../samples/holedox/most-states.in"),
    ];
    let caves = samples.into_iter().flat_map(judge_file::read::<Holedox>).flatten();
    let mirrored = caves.flat_map(|cave| [cave.clone(), rare::transposed(cave)]);
    judge_file::write::<Holedox>(&Vec::from_iter(mirrored))
}
