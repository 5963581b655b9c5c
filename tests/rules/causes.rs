//! Which cause a report names, and which it must not.

use super::made_up::{Call, MadeUp, input_of};
use crate::commands::test::note::Note;
use crate::commands::test::passes::Passes;
use crate::commands::test::stderr::Stderr;
use crate::problems::Problem;
use crate::problems::mine::Mine;

const THREE_FIELDS: &str = "3\n1 2 0\n1 9 0\n1 3 0\n";
const STATE: &str = "state left over";

fn report_of(behave: impl Fn(&mut Call)) -> String {
    MadeUp::new(behave).report(THREE_FIELDS)
}

/// The cause must be in the first three lines, and nothing `untrue` anywhere.
#[track_caller]
fn assert_names(report: &str, cause: &str, untrue: &[&str]) {
    assert!(report.lines().take(3).any(|line| line.contains(cause)), "{report}");
    assert!(!untrue.iter().any(|text| report.contains(text)), "{report}");
}

#[test]
fn a_solution_that_prints_nothing_gets_no_board_and_few_runs() {
    let solution = MadeUp::new(|call: &mut Call| {
        (call.run.has_read_input, call.run.stdout) = (false, Vec::new());
    });
    let expected = "\
wrong answer on a.in
  it printed nothing to stdout on any of 2 different inputs
  input comes on stdin, and answers go to stdout
";
    assert_eq!((&*solution.report(THREE_FIELDS), solution.runs.get()), (expected, 3));

    let report = report_of(|call| {
        call.crashes_if(true);
        call.run.stdout.clear();
        call.run.stderr.add(b"no such module\n");
    });
    assert_names(&report, "printed nothing", &["stdin", "input ("]);
    assert!(report.ends_with("its stderr:\n  no such module\n"), "{report}");
}

#[test]
fn silence_on_some_inputs_is_shrunk() {
    let solution = MadeUp::new(|call: &mut Call| {
        if call.fields.iter().any(|field| !field.mines.is_empty()) {
            call.run.stdout.clear();
        }
    });
    assert_eq!(input_of(&solution.fails("1\n5 5 1\n2 2\n")), "1\n1 1 1\n0 0\n");
}

#[test]
fn the_stack_is_blamed_only_if_a_larger_one_passes() {
    let recurses =
        report_of(|call| call.crashes_if(u64::from(call.cells()) << 10 > call.stack_kib));
    assert_names(&recurses, "`ulimit -s 524288`; the present limit is 8192 (8 MiB)", &[STATE]);
    assert_names(&report_of(|call| call.crashes_if(call.cells() > 8)), "crash", &["stack"]);
}

#[test]
fn stderr_keeps_both_ends_of_itself_and_of_a_line() {
    let long = format!("start{}end", "é".repeat(9000));
    let text = format!("\tat e\u{301} कि\x1b\r\n{long}\n{}last", "frame\n".repeat(100));
    let mut stderr = Stderr::default();
    text.as_bytes().chunks(7).for_each(|bytes| stderr.add(bytes));
    let (long, frames) = ([115, 117].map(|count| "é".repeat(count)), |n| "\n  frame".repeat(n));
    let first = format!("\n  \tat e\u{301} कि<U+001B>\n  start{}end", long.join(" ... "));
    let expected = format!("{first}{}\n  (91 more lines){}\n  last", frames(6), frames(3));
    assert_eq!(stderr.to_string(), expected);
}

#[test]
fn the_stderr_of_a_crash_comes_before_the_input() {
    let report = report_of(|call| {
        call.crashes_if(call.cells() > 8);
        call.run.stderr.add(b"assertion failed\n");
    });
    assert_names(&report, "assertion failed", &[]);
}

#[test]
fn a_pass_shows_the_first_stderr() {
    let mut passes = Passes::default();
    for (name, text) in [("a", ""), ("b", "overflow\n"), ("c", "later\n")] {
        let solution = MadeUp::new(|call: &mut Call| call.run.stderr.add(text.as_bytes()));
        passes.add(name, &solution.judged(THREE_FIELDS));
    }
    assert_eq!(
        passes.summary(&Mine::ABOUT)[2..],
        ["note: it first wrote to stderr on b:\n  overflow"]
    );
}

#[test]
fn state_is_blamed_for_a_later_wrong_answer_crash_or_hang() {
    let wrong = report_of(|call| call.last_answer_is_wrong_if(call.fields.len() > 1));
    let crash = report_of(|call| call.crashes_if(call.fields.len() > 2));
    // Two starts alone take longer than the time limit.
    let hang = report_of(|call| call.takes(if call.fields.len() > 1 { 1e6 } else { 3.0 }));
    for report in [wrong, crash, hang] {
        assert_names(&report, STATE, &["add up"]);
    }
}

#[test]
fn state_is_not_blamed_for_time_memory_format_or_a_missing_answer() {
    let adds_up = report_of(|call| call.takes(3.0 * call.fields.len() as f64));
    assert_names(&adds_up, "add up to too much time: 6.00 s", &[STATE, "explained"]);
    let leaks = report_of(|call| call.run.usage.peak_bytes = (call.fields.len() as u64 * 40) << 20);
    assert_names(&leaks, "memory limit", &[STATE, "explained"]);
    let spaced = report_of(|call| call.change_output(|text| text.replace('\n', "\n\n")));
    assert_names(&spaced, "wrong format", &[STATE, "explained"]);
    let stops = report_of(|call| call.change_output(|text| text.lines().take(1).collect()));
    assert_names(&stops, "case 2 has no answer here", &[STATE]);
}

#[test]
fn a_time_limit_explains_the_slow_case_or_none() {
    // Shrinking runs out of time.
    let slow = MadeUp::new(|call: &mut Call| {
        let is_slow = call.fields.iter().any(|field| field.board.cols == 9);
        call.takes(if is_slow && call.fields.len() != 2 { 9.0 } else { 4.9 });
    });
    let report = slow.report(THREE_FIELDS);
    assert_names(&report, "case 2 fails so even alone", &[STATE]);
    assert!(report.contains("case 2 explained"), "{report}");
    let unfit = slow.report("3\n1 9 0\n1 1 0\n1 1001 0\n");
    assert_names(&unfit, "time limit", &["explained"]);
}

#[test]
fn debug_lines_are_a_wrong_format_and_hide_no_answer() {
    let debugs = |text: &str| text.replace("Case", &("depth 1\n".repeat(40) + "Case"));
    let right = report_of(|call| call.change_output(debugs));
    assert!(
        right.starts_with("wrong format") && right.ends_with(":\n  Case #1: Xiemao\n"),
        "{right}"
    );
    assert_names(&right, "40 stray lines to stdout, first: depth 1", &[]);

    let wrong = report_of(|call| {
        call.last_answer_is_wrong_if(call.cells() > 8);
        call.change_output(debugs);
    });
    assert!(wrong.starts_with("wrong answer") && wrong.contains("Case #1: Xiemaox"), "{wrong}");
    let twice = report_of(|call| call.change_output(|text| format!("Case #1: Nobody\n{text}")));
    assert!(twice.starts_with("wrong answer"), "{twice}");
}

#[test]
fn an_interrupt_gives_the_smallest_input_so_far() {
    let solution = MadeUp::new(|call: &mut Call| {
        call.last_answer_is_wrong_if(true);
        call.is_interrupted = call.earlier_runs > 1;
    });
    let found = solution.fails(THREE_FIELDS);
    assert_eq!((input_of(&found), &found.notes[0]), ("1\n1 3 0\n", &Note::Interrupted));
}

#[test]
fn the_input_shown_failed_when_run_again_or_the_report_says_that_none_did() {
    let by_chance = MadeUp::new(|call: &mut Call| {
        call.last_answer_is_wrong_if(call.fields.len() == 3 || call.earlier_runs == 1);
    });
    assert_eq!(input_of(&by_chance.fails(THREE_FIELDS)), THREE_FIELDS);
    for input in [THREE_FIELDS, "1\n1 1001 0\n"] {
        let once = MadeUp::new(|call: &mut Call| call.crashes_if(call.earlier_runs == 0));
        assert_names(&once.report(input), "no input failed when run again", &[STATE, "stack"]);
    }
}
