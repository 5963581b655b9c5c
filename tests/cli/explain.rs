//! `--explain` and `--case`. Routes are replayed, and clicks are played out.

use std::fs;

use crate::naive::Cell;
use crate::naive::cave::{self, Cave};
use crate::naive::field::{self, Field};
use crate::rng::Rng;
use crate::support::{PROBLEMS, Run, fingerprint, run, sample, sample_inputs};

/// Each case's part of the explanation, without its leading `Case `.
pub fn explanations(args: &str, input: String, count: usize) -> Vec<String> {
    let text = run(&format!("{args} --explain"), input).clean();
    let parts: Vec<_> = text.split("Case ").skip(1).map(str::to_owned).collect();
    assert_eq!(parts.len(), count);
    parts
}

pub fn fact<'a>(explanation: &'a str, key: &str) -> Option<&'a str> {
    explanation.lines().find_map(|line| line.strip_prefix(&format!("  {key}: ")))
}

pub fn cell_fact(explanation: &str, key: &str) -> Option<Cell> {
    let (row, col) = fact(explanation, key)?.split_once(' ').unwrap();
    Some((row.parse().unwrap(), col.parse().unwrap()))
}

#[test]
fn the_unindented_lines_are_the_judges_output() {
    for problem in PROBLEMS {
        for input in sample_inputs(problem) {
            let text = run(&format!("{problem} --explain"), fs::read(&input).unwrap()).stdout;
            let judge: String =
                text.split_inclusive('\n').filter(|line| !line.starts_with("  ")).collect();
            assert_eq!(judge, fs::read_to_string(input.with_extension("out")).unwrap());
        }
    }
}

#[test]
fn routes_are_legal_and_shortest_and_reasons_are_true() {
    let rng = &mut Rng::new(1);
    let random = |_| {
        let (rows, cols) = (rng.within(1..=6), rng.pick(&[2, 4, 6, 40]).unwrap());
        let length = rng.within(1..=if cols < 40 { 12 } else { 5 });
        Cave::random(rng, rows, cols, length)
    };
    let caves: Vec<_> = (0..3000).map(random).collect();
    for (cave, text) in caves.iter().zip(explanations("holedox", cave::input(&caves), caves.len()))
    {
        let Some(moves) = fact(&text, "moves") else {
            let is_walled = cave.moves(cave::Rule::NoBody) == -1;
            let reason = if is_walled {
                "stones wall off the exit"
            } else {
                "the snake's own body traps it"
            };
            assert_eq!(
                (cave.moves(cave::Rule::Right), fact(&text, "reason")),
                (-1, Some(reason)),
                "{text}"
            );
            continue;
        };
        assert!(cave.is_way_out(moves), "{text}");
        assert_eq!(moves.len() as i32, cave.moves(cave::Rule::Right), "{text}");
    }
}

/// Where several routes or clicks are equally good, scripts rely on the one that was released.
#[test]
fn the_routes_and_clicks_are_those_of_the_earlier_releases() {
    // A report may gain lines, such as the one that says what `click` means.
    let explained = |problem, input| {
        let report = run(&format!("{problem} --explain"), input).clean();
        fingerprint(String::from_iter(
            report.split_inclusive('\n').filter(|it| !it.starts_with("  (")),
        ))
    };
    for (problem, scale, released) in [
        ("holedox", "small", 0x3f84_ac4f_900c_4f5d),
        ("holedox", "random", 0xac46_cc98_b0bb_a551),
        ("mine", "small", 0xba6d_3f8e_ac25_96f8),
    ] {
        let input = run(&format!("{problem} --generate {scale} --seed 1"), "").clean();
        assert_eq!(explained(problem, input), released, "{problem} {scale}");
    }
    // These caves are pruned before their route is found.
    for (name, released) in [
        ("most-states-after-pruning", 0xfa6b_ebd2_4a4c_2e8e),
        ("most-whole-snakes", 0xa319_39a5_4651_edf9),
    ] {
        let [input, _] = sample(&format!("holedox/{name}"));
        assert_eq!(explained("holedox", input), released, "{name}");
    }
}

#[test]
fn a_snake_on_the_exit_is_pointed_out() {
    let input = "1 2 2 1 2 1 1 0  1 2 2 1 1 1 2 0  1 3 2 1 2 1 3 0  0 0 0";
    let texts = explanations("holedox", input.into(), 3);
    let expected = [
        Some("the body lies on the exit, so the head cannot enter it yet"),
        Some("the head starts on the exit"),
        None,
    ];
    assert_eq!(Vec::from_iter(texts.iter().map(|text| fact(text, "exit"))), expected);
}

#[test]
fn a_click_is_given_just_when_it_wins() {
    let rng = &mut Rng::new(1);
    let mut fields = Field::all_tiny(10);
    fields.extend((0..150).map(|_| Field::random(rng, 3, 6)));
    for (field, text) in
        fields.iter().zip(explanations("mine", field::input(&fields), fields.len()))
    {
        match cell_fact(&text, "click") {
            Some(click) => assert!(!field.mover_wins_after(&[click]), "{text}"),
            None => {
                assert!(fact(&text, "shared").is_some() || !field.mover_wins_after(&[]), "{text}")
            }
        }
    }
}

#[test]
fn the_counts_are_those_of_a_plain_flood_fill() {
    let rng = &mut Rng::new(2);
    let random = |_| {
        let (rows, cols) = (rng.within(1..=20), rng.pick(&[4, 9, 63, 64, 65, 130]).unwrap());
        Field::random(rng, rows, cols)
    };
    let fields: Vec<_> = (0..1500).map(random).collect();
    for (field, text) in
        fields.iter().zip(explanations("mine", field::input(&fields), fields.len()))
    {
        let census = field.census(field::Rule::Right);
        let number = |key| fact(&text, key).unwrap().parse::<u32>().unwrap();
        let counts = [census.borders.len() as u32, census.isolated, census.xor()];
        assert_eq!(["regions", "isolated", "xor"].map(number), counts, "{text}");
        for (letter, border) in ('a'..='t').zip(&census.borders) {
            let ending = format!("border {border}, Grundy {}", 1 + border % 2);
            assert!(fact(&text, &format!("region {letter}")).unwrap().ends_with(&ending), "{text}");
        }
        let unlisted = census.borders.get(20..).filter(|rest| !rest.is_empty());
        let unlisted = unlisted.map(|rest| format!("{} more", rest.len()));
        assert_eq!(fact(&text, "not listed"), unlisted.as_deref(), "{text}");
        assert_eq!(cell_fact(&text, "shared"), census.shared.first().copied(), "{text}");
        for part in ["true play may differ", "--exact"] {
            assert_eq!(text.contains(part), !census.shared.is_empty(), "{text}");
        }
        assert_eq!(fact(&text, "click").is_some(), census.xor() != 0 && census.shared.is_empty());
    }
}

#[test]
fn a_drawn_minefield_shows_each_cells_count_of_mines() {
    let rng = &mut Rng::new(3);
    let fields = Vec::from_iter((0..500).map(|_| Field::random(rng, 7, 9)));
    for (field, text) in fields.iter().zip(explanations("mine", field::input(&fields), 500)) {
        let drawn = text.lines().skip(2).take(7).flat_map(str::split_whitespace);
        let drawn = drawn.map(|symbol| symbol.replace(char::is_alphabetic, "0"));
        let counted = field.cells().map(|cell| {
            let is_near = |near: &Cell| (near.0 - cell.0).abs() < 2 && (near.1 - cell.1).abs() < 2;
            let near = field.cells().filter(|near| is_near(near) && field.mines.contains(near));
            if field.mines.contains(&cell) { "*".to_owned() } else { near.count().to_string() }
        });
        assert!(drawn.eq(counted), "{text}");
    }
}

#[test]
fn a_board_is_drawn_only_if_it_fits_a_terminal() {
    let texts = explanations("mine", "3 100 80 0 101 80 0 100 81 0".into(), 3);
    assert_eq!(texts[0].lines().filter(|line| line.trim() == "a".repeat(80)).count(), 100);
    for (text, size) in texts[1..].iter().zip(["101x80", "100x81"]) {
        assert!(
            fact(text, "board").unwrap().starts_with(&format!("{size}, too large to draw")),
            "{text}"
        );
        assert_eq!(fact(text, "legend"), None);
    }
}

#[test]
fn one_case_can_be_picked() {
    let input = "3\n3 3 0\n1 1 1\n0 0\n3 3 0\n";
    assert_eq!(run("mine --case 2", input).clean(), "Case #2: Fanglaoshi\n");
    let second = &explanations("mine", input.into(), 3)[1];
    assert_eq!(run("mine --case=2 --explain", input).clean(), format!("Case {second}"));
    let message = "gridjudge: <stdin>: there is no case 4: the input has 3 cases\n";
    assert_eq!(run("mine --case 4", input), Run::new(2, "", message));
}
