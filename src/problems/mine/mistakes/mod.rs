//! What the wrong answers of a Mine solution can show.

mod plain;
mod rules;

use super::field::{Minefield, ROWS};
use super::solver::Winner;
use crate::base::board::Cell;
use crate::problems::Scale;
use crate::problems::mistakes::{Feature, Mistakes, Trend};
use plain::{Census, Game};

pub const MISTAKES: Mistakes<Minefield> = Mistakes {
    wrong_rules: rules::RULES,
    least_wrong_answers: 12,
    rare_cases: |rng| {
        (0..2000).map(|turn| super::test_data::minefield(Scale::Small, turn, rng)).collect()
    },
    trends: TRENDS,
    features: FEATURES,
    left_over_state: "the XOR total, the mines, the numbers and the visited cells",
    slowness: "work on the whole board for each region or each mine, cells that are marked too late, \
               deep recursion, and slow reading",
    largest_side: *ROWS.judge.end(),
};

const TRENDS: &[Trend] = &[Trend {
    holds: |_, wrong| [Winner::First, Winner::Second].iter().all(|it| it.name() != wrong),
    fact: "is not the name of a player",
    guess: "the two names are `Xiemao` and `Fanglaoshi`",
    is_specific: true,
}];

const MIXED_UP_SIDES: &str =
    "the usual cause is N in place of M, or M in place of N, in a bound or in an index";
const EDGES: &str = "the usual cause is a wrong test of whether a neighbour is on the board";

const FEATURES: &[Feature<Minefield>] = &[
    Feature {
        is_in: |field| field.board.cols > field.board.rows,
        fact: "the board has more columns than rows",
        guess: MIXED_UP_SIDES,
    },
    Feature {
        is_in: |field| field.board.rows > field.board.cols,
        fact: "the board has more rows than columns",
        guess: MIXED_UP_SIDES,
    },
    Feature {
        is_in: |field| field.board.rows != field.board.cols,
        fact: "the board is not square",
        guess: MIXED_UP_SIDES,
    },
    Feature {
        is_in: |field| field.board.rows.min(field.board.cols) == 1,
        fact: "the board has only one row or one column",
        guess: EDGES,
    },
    Feature {
        is_in: |field| field.board.rows.max(field.board.cols) > 100,
        fact: "the board has more than 100 rows or columns",
        guess: "the usual cause is an array, a queue or a type that is too small",
    },
    Feature {
        is_in: |field| field.mines.is_empty(),
        fact: "the board has no mine",
        guess: "the solution probably forgets this special case; such a board is one region with no border, which has the Grundy value 1",
    },
    Feature {
        is_in: |field| field.mines.len() as u32 == field.board.area(),
        fact: "every cell is a mine",
        guess: "the solution probably forgets this special case; the first player has no move, and loses",
    },
    Feature {
        is_in: has_mines_that_touch,
        fact: "two mines touch each other",
        guess: "the solution probably turns a mine into a number when it marks the cells around another mine",
    },
    Feature {
        is_in: |field| has(field, |census| census.regions.len() > 1),
        fact: "the board has more than one region",
        guess: "the usual causes are a count that is not reset for each region, and values that are not joined by XOR",
    },
    Feature {
        is_in: |field| has(field, |census| census.isolated > 0),
        fact: "some number touches no region",
        guess: "the mistake is probably in how the solution finds and counts the numbers that no flood fill has reached",
    },
];

/// This is false for a board that is too large to look at.
fn has(field: &Minefield, test: fn(&Census) -> bool) -> bool {
    Game::right(field).is_some_and(|game| test(&game.census()))
}

fn has_mines_that_touch(field: &Minefield) -> bool {
    let touch = |one: &Cell, other: &Cell| {
        one.row.abs_diff(other.row).max(one.col.abs_diff(other.col)) == 1
    };
    let mines = &field.mines[..field.mines.len().min(1000)];
    mines.iter().any(|one| mines.iter().any(|other| touch(one, other)))
}

#[test]
fn the_unchanged_game_is_right() {
    use crate::problems::mistakes::assert_plain_solver_is_right;

    assert_plain_solver_is_right::<super::Mine>(|field| rules::changed(field, |_| {}));
}
