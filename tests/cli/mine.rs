//! The mine solver against the naive ones.

use crate::naive::field::{Field, Rule, input, output};
use crate::rng::Rng;
use crate::support::{Run, assert_same_answers, run};

#[track_caller]
fn assert_agrees(fields: &[Field], first_player_wins: impl Fn(&Field) -> bool) {
    let Run { code, stdout, stderr } = run("mine", input(fields));
    assert_same_answers(&stdout, &output(fields, first_player_wins), fields);
    let warning = (1..).zip(fields).find_map(|(case, field)| {
        let (row, col) = field.census(Rule::Right).shared.pop_first()?;
        Some(format!("case {case}: warning: the number at ({row}, {col}) "))
    });
    assert_eq!((code, stderr.lines().count()), (0, warning.iter().count()));
    assert!(warning.is_none_or(|warning| stderr.contains(&warning)), "{stderr}");
}

fn flood_fill(field: &Field) -> bool {
    field.first_player_wins(Rule::Right)
}

#[test]
fn every_tiny_board_against_a_flood_fill() {
    assert_agrees(&Field::all_tiny(16), flood_fill);
}

#[test]
fn every_tiny_board_that_keeps_the_promise_against_true_play() {
    let mut fields = Field::all_tiny(12);
    fields.retain(|field| field.census(Rule::Right).shared.is_empty());
    assert_agrees(&fields, |field| field.mover_wins_after(&[]));
}

#[test]
fn random_boards_around_the_word_edges() {
    let rng = &mut Rng::new(1);
    let widths = [1, 2, 5, 9, 30, 61, 62, 63, 64, 65, 66, 126, 127, 128, 129, 130, 192];
    let field = |_| {
        let (rows, cols) = (rng.within(1..=24), rng.pick(&widths).unwrap());
        Field::random(rng, rows, cols)
    };
    assert_agrees(&Vec::from_iter((0..8000).map(field)), flood_fill);
}

#[test]
fn random_boards_at_and_past_the_judges_size() {
    let rng = &mut Rng::new(2);
    let sizes = [(1000, 1000), (1001, 1100), (20_000, 9), (9, 20_000), (1, 20_000), (20_000, 1)];
    let fields: Vec<_> =
        sizes.repeat(6).into_iter().map(|(rows, cols)| Field::random(rng, rows, cols)).collect();
    assert_agrees(&fields, flood_fill);
}

#[test]
fn the_largest_board() {
    // With even sides, the verdict does not depend on how far the one region reaches.
    let corner = [(19_999, 19_998), (19_998, 19_999)];
    let small = Field {
        rows: 10,
        cols: 10,
        mines: corner.map(|(row, col)| (row - 19_990, col - 19_990)).into(),
    };
    let large = Field { rows: 20_000, cols: 20_000, mines: corner.into() };
    assert_eq!(run("mine", input(&[large])).clean(), output(&[small], flood_fill));
}

#[test]
fn a_mine_stays_a_mine_however_often_its_neighbour_is_listed() {
    let mines = [vec![(0, 0)], vec![(0, 1); 150]].concat();
    assert_eq!(
        run("mine", input(&[Field { rows: 1, cols: 2, mines }])).clean(),
        "Case #1: Fanglaoshi\n"
    );
}
