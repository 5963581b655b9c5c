//! The report of `--check` with `--test`.

use super::simulated::{Call, Outcome, Simulated};
use crate::commands::tester::running::Ending;

const LEGAL: [&str; 2] = ["1\n1 1 0\n", "Case #1: Xiemao\n"];
const ILLEGAL: [&str; 2] = ["1\n1001 1 0\n", "Case #1: Xiemao\n"];
const WRONG_GOLDEN: [&str; 2] = ["1\n1 2 0\n", "Case #1: Fanglaoshi\n"];

fn check(pairs: &[[&str; 2]], behave: impl Fn(&mut Call)) -> Outcome {
    Simulated::new(behave).check(pairs)
}

#[test]
fn every_file_runs_once_and_a_time_out_twice() {
    let outcome = check(&[LEGAL; 3], |call| call.hangs_if(matches!(call.earlier_runs, 0 | 1 | 3)));
    let expected = "\
FAIL  a.in: time limit (5 s)
      a run that was given 5 s did not finish; it used 0.00 s of CPU time and 0.0 MiB of memory
ok    b.in: 1 case, 1.0 ms, 0.0 MiB
ok    c.in: 1 case, 1.0 ms, 0.0 MiB
      note: one run was slow: it timed out, but a second run did not
total: 2 passed, 1 failed, 0 not checked
shrink: gridjudge mine ";
    assert_eq!((outcome.starts(expected).code, outcome.runs.len()), (1, 5));
}

#[test]
fn the_last_line_shrinks_the_first_failure_that_is_the_solutions() {
    let last_line = |pairs: &[[&str; 2]]| {
        let outcome = check(pairs, |call| call.last_answer_is_wrong_if(call.cells() != 2));
        outcome.report.lines().last().unwrap().replace(['"', '\''], "")
    };
    let shrink = last_line(&[WRONG_GOLDEN, ILLEGAL, LEGAL, LEGAL]);
    assert!(shrink.starts_with("shrink: gridjudge mine c.in --test ./sol"), "{shrink}");
    let none = last_line(&[WRONG_GOLDEN, ILLEGAL, [ILLEGAL[0], WRONG_GOLDEN[1]]]);
    assert_eq!(none, "total: 0 passed, 3 failed, 0 not checked");
}

#[test]
fn a_failure_on_an_illegal_input_names_the_inputs_fault() {
    let outcome = check(&[ILLEGAL, LEGAL], |call| call.last_answer_is_wrong_if(true));
    outcome.says("note: a judge would probably never give this input").says("a.in:2: case 1: ");
    assert_eq!(outcome.report.matches("note: ").count(), 1);
    assert!(!check(&[ILLEGAL], |_| {}).report.contains("note: "));
}

#[test]
fn no_output_or_only_a_wrong_exit_code_is_said_in_words() {
    check(&[LEGAL], |call| call.run.stdout.clear())
        .says("wrong answer\n      the solution printed nothing to stdout\ntotal");
    check(&[LEGAL], |call| call.run.ending = Ending::Exited(1))
        .says("(exit code 1)\n      the answers are right, and only the exit code is wrong");
    check(&[LEGAL], |call| (call.run.ending, call.run.stdout) = (Ending::Exited(1), Vec::new()))
        .says("(exit code 1)\ntotal");
}

#[test]
fn the_stderr_of_each_crash_is_shown_and_the_longest_of_the_rest() {
    check(&[LEGAL; 5], |call| {
        let text = ["timer\n", "a long crash\n", "overflow\n", "", "crash\n"][call.earlier_runs];
        call.crashes_if(text.contains("crash"));
        call.run.stderr.add(text.as_bytes());
    })
    .says("b.in: crash (signal 11)\n      its stderr:\n        a long crash\n")
    .says("its stderr:\n        crash\n")
    .says("\nnote: the solution wrote to stderr on 2 files; it wrote the most on c.in:\n  overflow\ntotal");
}

#[test]
fn what_is_forgiven_is_noted_once() {
    let outcome = check(&[LEGAL; 3], |call| {
        if call.earlier_runs > 0 {
            call.run.stdout.insert(0, b'\n');
        }
    });
    outcome.says("b.in has a blank line before the first answer");
    assert_eq!((outcome.code, outcome.report.matches("note: ").count()), (0, 1));
}

#[test]
fn no_answer_is_called_wrong_if_the_golden_file_of_an_illegal_input_differs() {
    let with = |behave: fn(&mut Call), start: &str| {
        let outcome = check(&[[ILLEGAL[0], WRONG_GOLDEN[1]]], behave);
        outcome.starts(start).says("a.in:2: case 1: ");
        assert_eq!((outcome.code, outcome.report.matches("note: ").count()), (1, 1));
        assert!(!outcome.report.contains("wrong"), "{}", outcome.report);
    };
    with(|_| {}, "FAIL  a.in: the golden file differs");
    with(|call| call.last_answer_is_wrong_if(true), "FAIL  a.in: the golden file differs");
    with(|call| call.hangs_if(true), "FAIL  a.in: time limit");
}

#[test]
fn a_golden_file_that_differs_does_not_hide_the_stderr() {
    check(&[[ILLEGAL[0], "Case #1: Xiemao\nCase #2: Xiemao\n"]], |call| {
        call.run.stdout.clear();
        call.exits_with(0, "no answer today\n");
    })
    .says("extra line 2 of the golden file")
    .says("no answer today");
}
