//! The rules of Holedox that people get wrong. Each is one change to the plain [`Search`].

use super::plain::Search;
use crate::base::board::{Board, CORNERS, Cell};
use crate::problems::holedox::cave::{Cave, EXIT};
use crate::problems::mistakes::WrongRule;

/// A search that forgets part of the snake gets an answer that depends on the order of its moves.
const ORDERS: u32 = 4 * 3 * 2;

const WHOLE_BODY_BLOCKS: &str =
    "every segment blocks the head, from the one behind the head to the tail";
const WHOLE_BODY_IS_STATE: &str = "a visited state must hold the whole body, because the head may \
                                   need the same cell again with the body in another shape";
const FOUR_SIDES: &str = "the head can move up, down, left or right, and in no other way";
const FROM_ONE: &str = "the rows go from 1 to n, and the columns go from 1 to m";

pub const RULES: &[WrongRule<Cave>] = &[
    // What blocks the head.
    WrongRule {
        as_if: "the head could move onto the tail's cell",
        truth: "the statement forbids that move, even when the tail is about to leave",
        variants: 2,
        answer: |cave, variant| {
            changed(cave, |it| match variant {
                0 => it.blocks = |body, cell| body[..body.len() - 1].contains(&cell),
                _ => it.blocks = |body, cell| body[..2.max(body.len() - 1)].contains(&cell),
            })
        },
    },
    WrongRule {
        as_if: "the last two segments did not block the head",
        truth: WHOLE_BODY_BLOCKS,
        variants: 1,
        answer: |cave, _| {
            changed(cave, |it| it.blocks = |body, cell| body[..body.len() - 2].contains(&cell))
        },
    },
    WrongRule {
        as_if: "the head could turn back onto the segment behind it",
        truth: WHOLE_BODY_BLOCKS,
        variants: 1,
        answer: |cave, _| changed(cave, |it| it.blocks = |body, cell| body[2..].contains(&cell)),
    },
    WrongRule {
        as_if: "only the segment behind the head blocked the head",
        truth: WHOLE_BODY_BLOCKS,
        variants: 1,
        answer: |cave, _| changed(cave, |it| it.blocks = |body, cell| body[1] == cell),
    },
    WrongRule {
        as_if: "the body never blocked the head",
        truth: WHOLE_BODY_BLOCKS,
        variants: 1,
        answer: |cave, _| changed(cave, |it| it.cave.body.truncate(1)),
    },
    WrongRule {
        as_if: "the cells where the body starts were blocked for ever",
        truth: "the body follows the head, and a cell is free again once the tail has left it",
        variants: 1,
        answer: |cave, _| changed(cave, |it| it.cave.stones.extend(it.cave.body.drain(1..))),
    },
    WrongRule {
        as_if: "the head could enter the exit while the body lies on it",
        truth: "the body blocks the exit like any other cell",
        variants: 1,
        answer: |cave, _| {
            changed(cave, |it| it.blocks = |body, cell| cell != EXIT && body.contains(&cell))
        },
    },
    WrongRule {
        as_if: "the stones did not block the head",
        truth: "the head cannot move onto a stone",
        variants: 1,
        answer: |cave, _| changed(cave, |it| it.cave.stones.clear()),
    },
    // What a state is.
    WrongRule {
        as_if: "a state were only the head's cell",
        truth: WHOLE_BODY_IS_STATE,
        variants: ORDERS,
        answer: |cave, order| remembering(cave, order, |body| body[..1].into()),
    },
    WrongRule {
        as_if: "a state were only the head's cell and its direction",
        truth: WHOLE_BODY_IS_STATE,
        variants: ORDERS,
        answer: |cave, order| remembering(cave, order, |body| body[..2].into()),
    },
    WrongRule {
        as_if: "a state held only the first few segments of a long snake",
        truth: "a visited state must hold the whole body, which takes 14 bits at 2 bits for each segment",
        variants: 5 * ORDERS,
        answer: |cave, variant| {
            let segments = 3 + (variant / ORDERS) as usize;
            remembering(cave, variant, move |body| body[..segments.min(body.len())].into())
        },
    },
    WrongRule {
        as_if: "a state were only the cells of the head and the tail",
        truth: WHOLE_BODY_IS_STATE,
        variants: ORDERS,
        answer: |cave, order| remembering(cave, order, |body| vec![body[0], body[body.len() - 1]]),
    },
    // Which cells are neighbours.
    WrongRule {
        as_if: "the head could move diagonally",
        truth: FOUR_SIDES,
        variants: 1,
        answer: |cave, _| changed(cave, |it| it.steps.extend(CORNERS)),
    },
    WrongRule {
        as_if: "the head could only move up and left",
        truth: "the head may have to move away from the exit first",
        variants: 1,
        answer: |cave, _| changed(cave, |it| it.steps.retain(|&(down, right)| down + right < 0)),
    },
    WrongRule {
        as_if: "one of the four directions were missing",
        truth: FOUR_SIDES,
        variants: 4,
        answer: |cave, missing| changed(cave, |it| _ = it.steps.remove(missing as usize)),
    },
    WrongRule {
        as_if: "the last row or the last column were outside the cave",
        truth: FROM_ONE,
        variants: 3,
        answer: |cave, variant| changed(cave, |it| resize(&mut it.cave.board, variant, -1)),
    },
    WrongRule {
        as_if: "the head could leave the cave past the last row or the last column",
        truth: FROM_ONE,
        variants: 3,
        answer: |cave, variant| changed(cave, |it| resize(&mut it.cave.board, variant, 1)),
    },
    WrongRule {
        as_if: "the head could move into row 0 or column 0",
        truth: FROM_ONE,
        variants: 2,
        answer: |cave, variant| {
            let [rows, cols] = [cave.board.rows, cave.board.cols].map(|side| side + 1 + variant);
            changed(cave, |it| it.cave.board = Board { rows, cols, origin: 0 })
        },
    },
    // What the input means.
    WrongRule {
        as_if: "the numbers of rows and columns were mixed up",
        truth: FROM_ONE,
        variants: 3,
        answer: |cave, variant| {
            let Board { rows, cols, origin } = cave.board;
            let (rows, cols) = [(cols, rows), (rows, rows), (cols, cols)][variant as usize];
            changed(cave, |it| it.cave.board = Board { rows, cols, origin })
        },
    },
    WrongRule {
        as_if: "the row and the column of each stone were swapped",
        truth: "a stone is given as its row, and then its column",
        variants: 1,
        answer: |cave, _| {
            changed(cave, |it| {
                it.cave.stones.iter_mut().for_each(|stone| *stone = stone.transposed())
            })
        },
    },
    WrongRule {
        as_if: "each stone were one row and one column away from its real place",
        truth: "the stones count from 1, as the snake and the exit do",
        variants: 2,
        answer: |cave, variant| {
            let shift = [(1, 1), (-1, -1)][variant as usize];
            changed(cave, |it| {
                it.cave.stones.iter_mut().for_each(|stone| *stone = stone.step(shift))
            })
        },
    },
    WrongRule {
        as_if: "the snake were listed from its tail to its head",
        truth: "the first cell of the list is the head",
        variants: 1,
        answer: |cave, _| changed(cave, |it| it.cave.body.reverse()),
    },
    WrongRule {
        as_if: "the directions between the segments of the starting snake were in reverse order",
        truth: "the starting snake must be packed in the same order in which a state is unpacked",
        variants: 1,
        answer: |cave, _| relinked(cave, links(cave).rev()),
    },
    WrongRule {
        as_if: "each direction between two segments of the starting snake pointed the opposite way",
        truth: "a direction must have the same meaning where it is packed and where it is unpacked",
        variants: 1,
        answer: |cave, _| relinked(cave, links(cave).map(|(down, right)| (-down, -right))),
    },
    WrongRule {
        as_if: "the exit were in the bottom right corner",
        truth: "the exit is at row 1, column 1",
        variants: 1,
        answer: |cave, _| {
            changed(cave, |it| it.exit = Cell { row: cave.board.rows, col: cave.board.cols })
        },
    },
    WrongRule {
        as_if: "a head that starts on the exit had to leave it and come back",
        truth: "the answer is 0 if the head starts on the exit",
        variants: 1,
        answer: |cave, _| changed(cave, |it| it.tests_the_start = false),
    },
];

pub(super) fn changed(cave: &Cave, change: impl FnOnce(&mut Search)) -> Option<String> {
    let mut search = Search::right(cave);
    change(&mut search);
    Some(search.fewest_moves().ok()?.map_or(-1, i64::from).to_string())
}

fn remembering(
    cave: &Cave,
    mut order: u32,
    state: impl Fn(&[Cell]) -> Vec<Cell> + 'static,
) -> Option<String> {
    changed(cave, |it| {
        it.state = Box::new(state);
        for count in [4, 3, 2] {
            it.steps.swap(count as usize - 1, (order % count) as usize);
            order /= count;
        }
    })
}

/// Changes the rows, the columns or both, as `variant` says.
fn resize(board: &mut Board, variant: u32, by: i32) {
    board.rows = board.rows.saturating_add_signed(if variant == 1 { 0 } else { by });
    board.cols = board.cols.saturating_add_signed(if variant == 0 { 0 } else { by });
}

/// The step from each segment to the next.
pub(super) fn links(cave: &Cave) -> impl DoubleEndedIterator<Item = (i32, i32)> {
    let step = |from: u32, to: u32| to as i32 - from as i32;
    cave.body
        .windows(2)
        .map(move |pair| (step(pair[0].row, pair[1].row), step(pair[0].col, pair[1].col)))
}

fn relinked(cave: &Cave, links: impl Iterator<Item = (i32, i32)>) -> Option<String> {
    changed(cave, |it| {
        for (index, link) in links.enumerate() {
            it.cave.body[index + 1] = it.cave.body[index].step(link);
        }
    })
}

#[test]
fn each_rule_does_what_its_words_say() {
    use crate::problems::holedox::Holedox;
    use crate::problems::mistakes::assert_rules_give;

    let examples = [
        ("onto the tail", "3 2 6  2 2  1 2  1 1  2 1  3 1  3 2  0", "4"),
        ("last two segments", "3 3 7  2 1  1 1  1 2  1 3  2 3  3 3  3 2  0", "5"),
        ("turn back", "2 2 4  2 1  2 2  1 2  1 1  0", "3"),
        ("only the segment behind", "2 2 4  2 1  2 2  1 2  1 1  0", "1"),
        ("never blocked", "1 4 2  1 4  1 3  0", "3"),
        ("for ever", "3 3 3  2 2  1 2  1 1  0", "-1"),
        ("enter the exit", "1 2 2  1 2  1 1  0", "1"),
        ("stones did not", "3 3 2  3 3  2 3  2  2 1  2 2", "4"),
        ("only the head's cell", "2 4 4  2 2  1 2  1 1  2 1  0", "-1"),
        ("its direction", "2 5 6  1 4  1 3  1 2  2 2  2 1  1 1  0", "-1"),
        ("first few segments", "3 5 7  2 4  2 3  1 3  1 2  2 2  2 1  1 1  1  3 2", "-1"),
        ("head and the tail", "2 4 4  1 2  2 2  2 1  1 1  0", "-1"),
        ("diagonally", "3 3 2  2 3  2 2  0", "2"),
        ("up and left", "2 4 2  1 2  1 1  0", "-1"),
        ("four directions", "3 3 2  2 3  2 2  0", "-1"),
        ("were outside", "3 3 2  3 3  2 3  0", "-1"),
        ("leave the cave", "2 2 2  2 1  1 1  1  1 2", "5"),
        ("row 0", "1 2 2  1 2  1 1  0", "3"),
        ("mixed up", "2 4 2  2 3  2 2  0", "-1"),
        ("stone were swapped", "2 4 2  2 4  2 3  1  2 1", "6"),
        ("real place", "1 4 2  1 3  1 4  1  1 2", "2"),
        ("tail to its head", "1 4 2  1 4  1 3  0", "2"),
        ("reverse order", "2 2 3  1 2  2 2  2 1  0", "3"),
        ("opposite way", "1 3 2  1 2  1 3  0", "-1"),
        ("bottom right", "1 2 2  1 2  1 1  0", "0"),
        ("come back", "1 2 2  1 1  1 2  0", "-1"),
    ];
    assert_rules_give::<Holedox>(&examples, |case| format!("{case}  0 0 0"));
}
