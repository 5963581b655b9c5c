//! What the wrong answers of a Holedox solution can show.

mod plain;
mod rules;

use super::cave::{Cave, EXIT, LENGTH, ROWS};
use crate::problems::mistakes::{Feature, Mistakes, Trend};
use plain::Search;

pub const MISTAKES: Mistakes<Cave> = Mistakes {
    wrong_rules: rules::RULES,
    least_wrong_answers: 6,
    rare_cases: |rng| super::test_data::suite::forgotten(3..=7, rng),
    trends: TRENDS,
    features: FEATURES,
    left_over_state: "the stones, the visited states and the queue",
    slowness: "visited states that are kept in a list or a slow set, states that are marked too late, \
               and a large array that is cleared or copied too often",
    largest_side: *ROWS.judge.end(),
};

/// The number of moves in an answer. -1 means that there is no route, so it counts as the longest.
fn length(value: &str) -> Option<i64> {
    let moves = value.parse::<i64>().ok().filter(|moves| moves.to_string() == value)?;
    Some(if moves == -1 { i64::MAX } else { moves })
}

/// How much longer the wrong route is than the right one.
fn excess(right: &str, wrong: &str) -> Option<i64> {
    Some(length(wrong)?.saturating_sub(length(right)?))
}

const MISSES_ROUTES: &str = "the search probably misses the shortest route; the usual causes are \
    different snakes that count as the same visited state, a legal move that is refused, and a \
    search that does not go in order of distance, as with a stack in place of a queue";

const TRENDS: &[Trend] = &[
    Trend {
        holds: |right, wrong| right == "-1" && !matches!(length(wrong), Some(1..1000)),
        fact: "is for a cave where the right answer is -1",
        guess: "the solution probably prints something other than -1 when there is no route",
        is_specific: true,
    },
    Trend {
        holds: |_, wrong| length(wrong).is_none(),
        fact: "is not a plain whole number",
        guess: "the solution probably prints other text after the colon",
        is_specific: true,
    },
    Trend {
        holds: |right, wrong| {
            right != "-1" && wrong != "-1" && excess(right, wrong).is_some_and(|it| it % 256 == 0)
        },
        fact: "differs from the right one by a multiple of 256",
        guess: "the number of moves is probably kept in a type that is too small, such as a byte",
        is_specific: true,
    },
    Trend {
        holds: |right, wrong| excess(right, wrong) == Some(1),
        fact: "is too large by exactly 1",
        guess: "the solution probably counts the start as a move, or adds 1 twice at the exit",
        is_specific: true,
    },
    Trend {
        holds: |right, wrong| excess(right, wrong) == Some(-1),
        fact: "is too small by exactly 1",
        guess: "the solution probably does not count the first move or the last move",
        is_specific: true,
    },
    Trend {
        holds: |_, wrong| wrong == "-1",
        fact: "is -1, although there is a route",
        guess: "the search probably loses states; the usual causes are different snakes that count \
                as the same visited state, a legal move that is refused, and a search that ends too early",
        is_specific: false,
    },
    Trend {
        holds: |right, wrong| excess(right, wrong) > Some(0) && wrong != "-1",
        fact: "is too large",
        guess: MISSES_ROUTES,
        is_specific: false,
    },
    Trend {
        holds: |right, wrong| excess(right, wrong) > Some(0),
        fact: "is too large, or is -1 although there is a route",
        guess: MISSES_ROUTES,
        is_specific: false,
    },
    Trend {
        holds: |right, wrong| excess(right, wrong).is_some_and(i64::is_negative),
        fact: "is too small, or gives a route where there is none",
        guess: "the solution probably allows a forbidden move; look at what it tests before the head moves",
        is_specific: false,
    },
];

const MIXED_UP_SIDES: &str =
    "the usual cause is n in place of m, or m in place of n, in a bound or in an index";

const FEATURES: &[Feature<Cave>] = &[
    Feature {
        is_in: |cave| cave.body[0] == EXIT,
        fact: "the head starts on the exit",
        guess: "the solution probably does not test the starting state",
    },
    Feature {
        is_in: plain::must_revisit,
        fact: "every shortest route enters some cell twice",
        guess: "the search probably marks cells as visited, where it should mark whole snakes",
    },
    Feature {
        is_in: |cave| cave.body[1..].contains(&EXIT),
        fact: "the body starts on the exit",
        guess: "the mistake is probably in the test for the exit; the head can enter the exit only after the body has left it",
    },
    Feature {
        is_in: |cave| cave.board.cols > cave.board.rows,
        fact: "the cave has more columns than rows",
        guess: MIXED_UP_SIDES,
    },
    Feature {
        is_in: |cave| cave.board.rows > cave.board.cols,
        fact: "the cave has more rows than columns",
        guess: MIXED_UP_SIDES,
    },
    Feature {
        is_in: |cave| cave.board.rows.max(cave.board.cols) == *ROWS.judge.end(),
        fact: "the cave has 20 rows or 20 columns",
        guess: "the usual cause is an array, a loop or a packed key that has no room for row or column 20",
    },
    Feature {
        is_in: |cave| cave.board.rows.max(cave.board.cols) >= 16,
        fact: "the cave has at least 16 rows or 16 columns",
        guess: "the usual cause is an array or a packed key that has too little room for a row or a column",
    },
    Feature {
        is_in: |cave| cave.body.len() as u32 == *LENGTH.judge.end(),
        fact: "the snake has 8 segments, which is the largest legal length",
        guess: "the usual cause is an array, a mask or a type that has too little room for the body",
    },
    Feature {
        is_in: |cave| cave.body.len() as u32 == *LENGTH.judge.start(),
        fact: "the snake has only 2 segments",
        guess: "the mistake is probably in the test for the tail; it is right behind the head, and it still blocks the head",
    },
    Feature {
        is_in: |cave| rules::links(cave).any(|link| Some(link) != rules::links(cave).next()),
        fact: "the snake starts with a bend",
        guess: "the usual cause is a body that is packed, unpacked or moved in the wrong order",
    },
    Feature {
        is_in: |cave| Search::right(cave).fewest_moves().is_err(),
        fact: "a plain search visits thousands of states",
        guess: "the usual causes are a queue that is too small, and a hash that gives two states the same key",
    },
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::board::{Board, Cell};
    use crate::problems::holedox::Holedox;
    use crate::problems::mistakes::assert_plain_solver_is_right;

    #[test]
    fn the_unchanged_search_is_right() {
        assert_plain_solver_is_right::<Holedox>(|cave| rules::changed(cave, |_| {}));
    }

    #[test]
    fn a_snake_that_turns_round_in_a_dead_end_must_revisit() {
        let cells =
            |list: &[(u32, u32)]| Vec::from_iter(list.iter().map(|&(row, col)| Cell { row, col }));
        let board = Board { rows: 2, cols: 4, origin: 1 };
        let mut cave = Cave { board, body: cells(&[(1, 3), (1, 2)]), stones: cells(&[(2, 2)]) };
        assert!(plain::must_revisit(&cave));
        cave.stones.clear();
        assert!(!plain::must_revisit(&cave));
    }
}
