//! What a report says when the text is wrong and the board does not matter.

use super::simulated::{Call, Outcome, STATE, Simulated, test};
use crate::problems::holedox::Holedox;

const FIELDS: &str = "3\n1 1 0\n3 3 1\n1 1\n1 3 0\n";

type Change = fn(&str) -> String;

fn with(change: Change) -> Outcome {
    test(FIELDS, |call| call.change_output(change))
}

fn numbered(text: &str, number: fn(usize) -> usize) -> String {
    let line = |(index, line): (usize, &str)| {
        format!("Case #{}:{}\n", number(index), line.split_once(':').unwrap().1)
    };
    text.lines().enumerate().map(line).collect()
}

#[test]
fn each_difference_in_the_text_is_named_in_the_second_line_and_gets_no_board() {
    let changes: [(Change, &str); 13] = [
        (
            |text| text.replace("Fanglaoshi", "FangLaoshi"),
            "prints `FangLaoshi`, but the right spelling is `Fanglaoshi`",
        ),
        (
            |text| text.replace("Xiemao", "Xeimao"),
            "prints `Xeimao`, but the right spelling is `Xiemao`",
        ),
        (|text| numbered(text, |_| 1), "answer 2 has the case number 1\n  the usual causes"),
        (
            |text| numbered(text, |index| index),
            "answer 1 has the case number 0\n  the case numbers must count from 1",
        ),
        (|text| text.replace(':', "\u{ff1a}"), "a character that looks like `:` (U+FF1A)"),
        (|text| text.replace('X', "\u{425}"), "(U+0425)"),
        (|text| text.replace('#', ""), "`#` is missing after `Case `"),
        (|text| text.replace(": ", ":"), "a space is missing after `Case #1:`"),
        (|text| text.replace(':', " :"), "a space must be removed after `Case #1`"),
        (|text| text.replace("Case", "case"), "there must be `C` in place of `c` at the start"),
        (|text| text.replace(": ", ":\n"), "on one line of its own"),
        (|text| text.split_inclusive('\n').rev().collect(), "in the wrong order"),
        (
            |text| text.lines().map(|line| format!("{}\n{}", &line[9..], &line[..9])).collect(),
            "in the wrong order",
        ),
    ];
    for (change, clue) in changes {
        let outcome = with(change);
        outcome.starts("wrong format on a.in\n").says(clue).omits(&["explained", STATE]);
        assert!(outcome.report.lines().nth(1).unwrap().contains(clue.lines().next().unwrap()));
    }
}

#[test]
fn values_that_are_swapped_between_cases_are_wrong_and_not_out_of_order() {
    test("2\n1 1 0\n1 1 1\n0 0\n", |call| {
        call.run.stdout = b"Case #1: Fanglaoshi\nCase #2: Xiemao\n".into()
    })
    .starts("wrong answer");
}

const CAVE: &str = "2 2 2\n2 2\n2 1\n0\n\n0 0 0\n";

#[test]
fn an_answer_to_the_terminator_is_called_that() {
    Simulated::new(|call: &mut Call<Holedox>| {
        call.run.stdout.extend(format!("Case {}: -1\n", call.cases.len() + 1).bytes())
    })
    .test(&[CAVE])
    .starts("wrong answer on a.in\n  the solution printed 2 answers for 1 case\n")
    .says("not stopping at `0 0 0`")
    .omits(&["explained"]);
}

#[test]
fn a_solution_that_goes_on_after_its_answers_is_told_to_stop() {
    let hangs = |call: &mut Call<Holedox>| {
        call.hangs_if(true);
        call.flushes = true;
    };
    Simulated::new(hangs)
        .test(&[CAVE])
        .says("answered every case, and then kept running\n  it probably does not stop at `0 0 0`")
        .omits(&["explained", "right answer", "--time-limit"]);
    Simulated::new(|call: &mut Call<Holedox>| {
        call.run.stdout.extend(b"Case 9: -1\n".repeat(100_000))
    })
    .test(&[CAVE])
    .says("answered every case, and then kept printing")
    .omits(&["explained"]);
}
