//! `mine --exact`.

use crate::explain::{cell_fact, explanations, fact};
use crate::naive::field::{self, Field, Rule};
use crate::rng::Rng;
use crate::support::{Folder, Run, run, sample};
use crate::tester::assert_says;

fn with_mines(rng: &mut Rng, rows: i32, cols: i32, count: u32) -> Field {
    let mut mines = Vec::from_iter(Field { rows, cols, mines: Vec::new() }.cells());
    rng.shuffle(&mut mines);
    mines.truncate(count as usize);
    Field { rows, cols, mines }
}

#[test]
fn small_boards_are_played_out_click_by_click() {
    let (rng, mut fields) = (&mut Rng::new(1), Vec::new());
    while fields.len() < 400 {
        let (rows, cols) = (rng.within(3..=5) as i32, rng.within(3..=8) as i32);
        let count = rng.within(2..=6);
        let field = with_mines(rng, rows, cols, count);
        let census = field.census(Rule::Right);
        let numbers = census.borders.iter().sum::<u32>() + census.isolated;
        if numbers <= 14 && (!census.shared.is_empty() || rng.percent(1)) {
            fields.push(field);
        }
    }
    let input = field::input(&fields);
    let answers = run("mine --exact", &input).clean();
    assert_eq!(answers, field::output(&fields, |field| field.mover_wins_after(&[])));
    let mut overturned = 0;
    for (field, text) in fields.iter().zip(explanations("mine --exact", input, fields.len())) {
        let value = field.grundy_after(&[]);
        assert_eq!(fact(&text, "xor"), Some(&*value.to_string()), "{text}");
        let after_click = cell_fact(&text, "click").map(|click| field.grundy_after(&[click]));
        assert_eq!(after_click, (value != 0).then_some(0), "{text}");
        let differs = (value != 0) != field.first_player_wins(Rule::Right);
        assert_eq!(text.contains("the judge's verdict differs"), differs, "{text}");
        overturned += usize::from(differs);
    }
    assert!(overturned > 20, "{overturned}");
}

#[test]
fn game_sized_boards_have_a_click_and_parts_that_add_up() {
    let rng = &mut Rng::new(2);
    let levels = [(9, 9, 10), (16, 16, 40), (16, 30, 99), (16, 30, 50)].repeat(500);
    let fields = Vec::from_iter(
        levels.iter().map(|&(rows, cols, mines)| with_mines(rng, rows, cols, mines)),
    );
    for text in explanations("mine --exact", field::input(&fields), fields.len()) {
        let number = |key| fact(&text, key).unwrap().parse::<u32>().unwrap();
        let values =
            text.lines().filter_map(|line| line.split_once("Grundy ")?.1.parse::<u32>().ok());
        let xor = values.fold(number("isolated") % 2, |xor, value| xor ^ value);
        assert!(xor == number("xor") || fact(&text, "not listed").is_some(), "{text}");
        assert_eq!(fact(&text, "click").is_some(), text.contains(": Xiemao"), "{text}");
    }
}

#[test]
fn nearly_all_boards_of_100x100_are_solved() {
    let rng = &mut Rng::new(3);
    let is_solved = |_: &u32| {
        let count = rng.within(500..=2000);
        run("mine --exact", field::input(&[with_mines(rng, 100, 100, count)])).code == 0
    };
    assert!((0..100).filter(is_solved).count() >= 97);
}

#[test]
fn boards_that_keep_the_promise_get_the_judges_answer_and_account() {
    for args in ["max --cases 10", "small"] {
        let input = run(&format!("mine --seed 1 --generate {args}"), "").clean();
        for mode in ["mine", "mine --explain"] {
            assert_eq!(run(&format!("{mode} --exact"), &input).clean(), run(mode, &input).clean());
        }
    }
}

/// A lattice with this `side` comes after an easy board.
fn assert_lattice_is_refused(side: i32, cause: &str) {
    const NEXT_STEP: &str = "the command without --exact gives the judge's answer";
    let easy = Field { rows: 1, cols: 1, mines: Vec::new() };
    let input = field::input(&[easy, Field::lattice(side, side)]);
    let message = format!("gridjudge: <stdin>:3: case 2: {cause}; {NEXT_STEP}\n");
    assert_eq!(run("mine --exact", input), Run::new(2, "Case #1: Xiemao\n", &message));
}

#[test]
fn a_board_out_of_reach_is_refused_after_the_earlier_answers() {
    assert_lattice_is_refused(
        100,
        "--exact would have to search 1250 joined regions; the limit is 64",
    );
    assert_lattice_is_refused(
        2004,
        "the board has more than 1 million shared numbers, which is the limit of --exact",
    );
}

#[test]
#[ignore = "slow"]
fn a_search_is_given_up_after_its_most_steps() {
    assert_lattice_is_refused(
        16,
        "--exact would need more than 30 million steps, which is its limit",
    );
}

#[test]
fn it_goes_with_check_and_case() {
    let [input, judges] = sample("mine/shared-cell-misleads-the-original");
    let truth = "Case #1: Fanglaoshi\n";
    let folder = Folder::new("exact");
    folder.write("a.in", input).write("a.out", truth).write("judge.txt", judges);
    assert_eq!(folder.run("mine a.in --exact --case 1").clean(), truth);
    for (args, code) in
        [("--check .", 1), ("--check . --exact", 0), ("a.in --exact --check judge.txt", 1)]
    {
        assert_eq!(folder.run(&format!("mine {args}")).code, code, "{args}");
    }
}

#[test]
fn plain_solving_warns_once_of_a_shared_number_in_an_input_of_any_size() {
    let [input, _] = sample("mine/shared-cell-misleads-the-original");
    let case = input.split_once('\n').unwrap().1;
    let input = format!("3\n1 1 0\n{case}{case}");
    let Run { code, stderr, .. } = run("mine", &input);
    assert_says(&stderr, &["gridjudge: <stdin>:3: case 2: warning: the number at ", "--exact"]);
    assert_eq!((code, stderr.lines().count()), (0, 1));
    let late = run("mine", format!("20001\n{}{case}", "1 1 0\n".repeat(20_000)));
    assert_says(&late.stderr, &["<stdin>:20002: case 20001: warning: the number at (1, 1) "]);
    assert_says(&run("mine --case 3", &input).stderr, &["case 3: warning: "]);
    for args in ["mine --case 1", "mine --exact", "mine --explain"] {
        run(args, &input).clean();
    }
}
