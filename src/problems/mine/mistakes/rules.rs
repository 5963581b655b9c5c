//! The rules of Mine that people get wrong. Each is one change to the plain [`Game`].

use super::plain::{Counted, Game, Isolated};
use crate::base::board::{Board, SIDES};
use crate::problems::mine::field::Minefield;
use crate::problems::mistakes::WrongRule;

const EIGHT_NEIGHBOURS: &str = "a cell has 8 neighbours: 4 at its sides and 4 at its corners";
const REGION_VALUE: &str = "a region has the Grundy value 1 if the count of the numbers on its border is even, and 2 if that count is odd";
const ISOLATED_VALUE: &str =
    "each number that touches no region is a game of its own, with the Grundy value 1";
const XOR: &str = "Xiemao wins if the XOR of all the Grundy values is not 0";
const FROM_ZERO: &str = "the rows go from 0 to N-1, and the columns go from 0 to M-1";

pub const RULES: &[WrongRule<Minefield>] = &[
    // Which cells are neighbours.
    WrongRule {
        as_if: "a click on a blank spread only in 4 directions, and not across corners",
        truth: EIGHT_NEIGHBOURS,
        variants: 4,
        answer: |field, variant| {
            changed(field, |it| {
                it.to_blanks = SIDES.into();
                it.to_border.truncate(if variant < 2 { 4 } else { 8 });
                it.counted = [Counted::Once, Counted::ForEachRegion][variant as usize % 2];
            })
        },
    },
    WrongRule {
        as_if: "a number that touches a region only at a corner were not on its border",
        truth: EIGHT_NEIGHBOURS,
        variants: 1,
        answer: |field, _| changed(field, |it| it.to_border = SIDES.into()),
    },
    WrongRule {
        as_if: "a mine made numbers only of the 4 cells at its sides",
        truth: EIGHT_NEIGHBOURS,
        variants: 6,
        answer: |field, variant| {
            changed(field, |it| {
                it.to_numbers = SIDES.into();
                it.fills_mines = variant >= 4;
                it.to_blanks.truncate(if variant < 2 { 4 } else { 8 });
                it.to_border = it.to_blanks.clone();
                it.counted = [Counted::Once, Counted::ForEachRegion][variant as usize % 2];
            })
        },
    },
    WrongRule {
        as_if: "one of the 8 directions were missing from its table of neighbours",
        truth: EIGHT_NEIGHBOURS,
        variants: 2 * 4 * 8,
        answer: |field, variant| {
            changed(field, |it| {
                let (down, right) = it.to_blanks[variant as usize % 8];
                // A solution may look from a cell to the mines, or from a mine to the cells.
                let (step, back) = (Some((down, right)), Some((-down, -right)));
                let (for_numbers, for_fill) =
                    [(step, step), (back, step), (step, None), (None, step)]
                        [variant as usize / 8 % 4];
                it.fills_mines = variant >= 4 * 8;
                it.to_numbers.retain(|&step| Some(step) != for_numbers);
                it.to_blanks.retain(|&step| Some(step) != for_fill);
                it.to_border = it.to_blanks.clone();
            })
        },
    },
    // What a region is worth.
    WrongRule {
        as_if: "every region had the Grundy value 1, like a single click",
        truth: REGION_VALUE,
        variants: 1,
        answer: |field, _| changed(field, |it| it.region_value = |_| 1),
    },
    WrongRule {
        as_if: "every region had the Grundy value 2",
        truth: REGION_VALUE,
        variants: 1,
        answer: |field, _| changed(field, |it| it.region_value = |_| 2),
    },
    WrongRule {
        as_if: "the Grundy values 1 and 2 of a region were swapped, or its border were counted one too high",
        truth: REGION_VALUE,
        variants: 1,
        answer: |field, _| changed(field, |it| it.region_value = |region| 2 - region.border % 2),
    },
    WrongRule {
        as_if: "a region with an odd border had the Grundy value 0",
        truth: "a region with an odd border has the Grundy value 2, so the XOR of all values can be 2 or 3, and Xiemao then wins",
        variants: 1,
        answer: |field, _| changed(field, |it| it.first_player_wins = |total| total % 2 == 1),
    },
    WrongRule {
        as_if: "the Grundy value of a region were 0 for an even border and 1 for an odd border",
        truth: REGION_VALUE,
        variants: 1,
        answer: |field, _| changed(field, |it| it.region_value = |region| region.border % 2),
    },
    WrongRule {
        as_if: "a region were a Nim heap, whose value is its size",
        truth: REGION_VALUE,
        variants: 3,
        answer: |field, variant| {
            changed(field, |it| match variant {
                0 => it.region_value = |region| region.border,
                1 => it.region_value = |region| region.border + 1,
                _ => it.region_value = |region| region.border + region.blanks,
            })
        },
    },
    WrongRule {
        as_if: "the blanks of a region counted towards its Grundy value",
        truth: REGION_VALUE,
        variants: 4,
        answer: |field, variant| {
            changed(field, |it| match variant {
                0 => it.region_value = |region| (region.border + region.blanks) % 2 + 1,
                1 => it.region_value = |region| 2 - (region.border + region.blanks) % 2,
                2 => it.region_value = |region| region.blanks % 2 + 1,
                _ => it.region_value = |region| 2 - region.blanks % 2,
            })
        },
    },
    WrongRule {
        as_if: "a number were counted again for each blank that touches it",
        truth: "each number counts only once in the border of its region",
        variants: 1,
        answer: |field, _| changed(field, |it| it.counted = Counted::ForEachBlank),
    },
    // What the other cells are worth.
    WrongRule {
        as_if: "a number that touches no region did not count",
        truth: ISOLATED_VALUE,
        variants: 1,
        answer: |field, _| changed(field, |it| it.rest_value = |_| 0),
    },
    WrongRule {
        as_if: "the numbers that touch no region were one game, whose value is their count",
        truth: "each of those numbers has the Grundy value 1, so only the parity of their count matters",
        variants: 1,
        answer: |field, _| changed(field, |it| it.rest_value = |census| census.isolated),
    },
    WrongRule {
        as_if: "the numbers that touch no region had the value 1 together, however many they are",
        truth: ISOLATED_VALUE,
        variants: 1,
        answer: |field, _| changed(field, |it| it.rest_value = |census| census.isolated.min(1)),
    },
    WrongRule {
        as_if: "it counted a number as isolated before it had filled that number's region",
        truth: "fill all the regions first, and only then count the numbers that no region has reached",
        variants: 2,
        answer: |field, variant| {
            changed(field, |it| it.isolated = Isolated::InTheScan { marks_it: variant == 0 })
        },
    },
    WrongRule {
        as_if: "each mine were also a number that a player can click",
        truth: "only the safe cells are part of the game",
        variants: 1,
        answer: |field, _| {
            changed(field, |it| it.rest_value = |census| (census.isolated + census.mines) % 2)
        },
    },
    // Who wins.
    WrongRule {
        as_if: "the two players were swapped",
        truth: XOR,
        variants: 1,
        answer: |field, _| changed(field, |it| it.first_player_wins = |total| total == 0),
    },
    WrongRule {
        as_if: "Xiemao won only when the XOR is exactly 1",
        truth: XOR,
        variants: 1,
        answer: |field, _| changed(field, |it| it.first_player_wins = |total| total == 1),
    },
    WrongRule {
        as_if: "the Grundy values were added or joined by OR",
        truth: XOR,
        variants: 2,
        answer: |field, variant| {
            changed(field, |it| {
                it.combine = |one, other| one | other;
                if variant == 1 {
                    it.rest_value = |census| census.isolated;
                }
            })
        },
    },
    // What the input means.
    WrongRule {
        as_if: "the rows and columns of the mines counted from 1",
        truth: FROM_ZERO,
        variants: 3,
        answer: |field, variant| {
            let Board { rows, cols, .. } = field.board;
            changed(field, |it| {
                it.field.board.origin = 1;
                match variant {
                    0 => {}
                    1 => it.field.mines.retain(|mine| mine.row.min(mine.col) > 0),
                    // In Python, the index -1 is the last row or column.
                    _ => it.field.mines.iter_mut().for_each(|mine| {
                        (mine.row, mine.col) =
                            ((mine.row + rows - 1) % rows + 1, (mine.col + cols - 1) % cols + 1);
                    }),
                }
            })
        },
    },
    WrongRule {
        as_if: "the rows and the columns were swapped",
        truth: "a case starts with its number of rows, and a mine is given as its row and then its column",
        variants: 1,
        answer: |field, _| changed(field, |it| it.field.board = field.board.transposed()),
    },
    WrongRule {
        as_if: "the board had one row or one column too many or too few",
        truth: FROM_ZERO,
        variants: 6,
        answer: |field, variant| {
            let (down, right) =
                [(1, 0), (0, 1), (1, 1), (-1, 0), (0, -1), (-1, -1)][variant as usize];
            changed(field, |it| {
                it.field.board.rows = field.board.rows.saturating_add_signed(down);
                it.field.board.cols = field.board.cols.saturating_add_signed(right);
            })
        },
    },
];

pub(super) fn changed(field: &Minefield, change: impl FnOnce(&mut Game)) -> Option<String> {
    let mut game = Game::right(field)?;
    change(&mut game);
    Some(game.winner().name().into())
}

#[test]
fn each_rule_does_what_its_words_say() {
    use crate::problems::mine::Mine;
    use crate::problems::mistakes::assert_rules_give;

    let examples = [
        ("spread only", "4 6 2  0 3  3 0", "Fanglaoshi"),
        ("only at a corner", "3 4 2  1 1  2 3", "Fanglaoshi"),
        ("4 cells at its sides", "5 5 1  3 1", "Fanglaoshi"),
        ("8 directions", "3 2 1  2 0", "Xiemao"),
        ("like a single click", "1 5 1  0 3", "Fanglaoshi"),
        ("every region had the Grundy value 2", "5 5 2  0 1  3 2", "Fanglaoshi"),
        ("1 and 2 of a region", "1 5 1  0 3", "Fanglaoshi"),
        ("1 and 2 of a region", "2 3 1  0 0", "Xiemao"),
        ("had the Grundy value 0", "3 1 1  2 0", "Fanglaoshi"),
        ("0 for an even border", "5 8 1  2 4", "Fanglaoshi"),
        ("Nim heap", "2 3 0", "Fanglaoshi"),
        ("blanks of a region", "3 4 1  1 1", "Fanglaoshi"),
        ("counted again", "6 6 2  1 0  3 2", "Fanglaoshi"),
        ("did not count", "1 3 2  0 1  0 2", "Fanglaoshi"),
        ("one game", "2 5 1  0 3", "Xiemao"),
        ("value 1 together", "3 1 1  1 0", "Xiemao"),
        ("before it had filled", "1 3 1  0 0", "Fanglaoshi"),
        ("each mine were", "1 2 1  0 0", "Fanglaoshi"),
        ("players were swapped", "1 2 2  0 0  0 1", "Xiemao"),
        ("players were swapped", "1 1 0", "Fanglaoshi"),
        ("exactly 1", "3 1 1  2 0", "Fanglaoshi"),
        ("exactly 1", "1 5 1  0 3", "Fanglaoshi"),
        ("joined by OR", "5 5 1  1 4", "Xiemao"),
        ("counted from 1", "3 2 1  0 0", "Xiemao"),
        ("the columns were swapped", "3 5 1  0 3", "Xiemao"),
        ("too many", "1 1 1  0 0", "Xiemao"),
    ];
    assert_rules_give::<Mine>(&examples, |case| format!("1  {case}"));
}
