//! `--check` with `--test`, and `--exact` with `--record` and `--test`.

use std::path::MAIN_SEPARATOR;

use crate::support::{Folder, Run, sample};
use crate::test::{TWO_FIELDS, assert_says, solution, test};

const RIGHT: &str = "Case #1: Xiemao\nCase #2: Fanglaoshi\n";
const WRONG: &str = "Case #1: Xiemao\nCase #2: Xiemao\n";

#[test]
fn every_file_is_run_and_listed_and_the_golden_file_decides() {
    let folder = Folder::new("solution-check");
    folder.write("t/1.in", TWO_FIELDS).write("t/1.ans", RIGHT.replace('\n', " \r\n"));
    folder.write("t/2.in", TWO_FIELDS).write("t/2.out", WRONG).write("t/3.in", TWO_FIELDS);
    folder.write("t/10.in", TWO_FIELDS).write("t/10.out", RIGHT);
    let Run { code, stdout, stderr } = test(&folder, "mine --check t", &solution("mine-right"));
    let stdout = stdout.replace(MAIN_SEPARATOR, "/");
    let lines = Vec::from_iter(stdout.lines());
    assert!(
        lines[0].starts_with("ok    t/1.in: 2 cases, ") && lines[0].ends_with(" MiB"),
        "{stdout}"
    );
    let expected = [
        "FAIL  t/2.in: wrong answer",
        "      case 2 (input line 3)",
        "        golden:   Case #2: Xiemao",
        "        solution: Case #2: Fanglaoshi",
        "      note: gridjudge agrees with the solution, so the golden file may be wrong",
        "ERROR t/3.in: not checked",
    ];
    assert_eq!(lines[1..7], expected);
    assert!(
        lines[7].starts_with("ok    t/10.in")
            && lines[9].starts_with("none of these failures can be shrunk")
    );
    assert_eq!(lines[8], "total: 2 passed, 1 failed, 1 not checked");
    assert_eq!((code, stderr.lines().count()), (2, 1));
}

#[test]
fn the_last_line_shrinks_the_first_failure_that_is_the_solutions() {
    let folder = Folder::new("solution-check-shrink");
    let right_for_it = "1\n3 3 1\n1 1\n";
    folder.write("1.in", right_for_it).write("1.out", "Case #1: Xiemao\n");
    folder
        .write("2.in", TWO_FIELDS)
        .write("2.out", RIGHT)
        .write("3.in", TWO_FIELDS)
        .write("3.out", RIGHT);
    let run =
        test(&folder, "mine --check .", "echo Case #1: Fanglaoshi".replace('#', HASH).as_str());
    let last = run.stdout.lines().last().unwrap();
    assert!(run.code == 1 && last.starts_with("shrink: gridjudge mine "), "{run:?}");
    assert_says(last, &["2.in", " --test "]);
    assert_says(&run.stdout, &["solution: (missing: the output has ended)"]);
}

#[test]
fn an_illegal_input_is_not_offered_for_shrinking() {
    let folder = Folder::new("solution-check-illegal");
    folder.write("1.in", "1\n1001 1 0\n").write("1.out", "Case #1: Xiemao\n");
    folder.write("2.in", TWO_FIELDS).write("2.out", RIGHT);
    let run = test(&folder, "mine --check .", "echo 7");
    assert_says(run.stdout.lines().last().unwrap(), &["shrink: gridjudge mine ", "2.in"]);
}

#[test]
fn a_failure_on_an_illegal_input_names_the_inputs_fault() {
    let folder = Folder::new("solution-check-illegal-note");
    folder.write("1.in", "1\n1001 1 0\n").write("1.out", "Case #1: Xiemao\n");
    folder.write("2.in", TWO_FIELDS).write("2.out", RIGHT);
    let report = test(&folder, "mine --check .", "echo 7").stdout;
    let (illegal, legal) = report.split_once("2.in: ").unwrap();
    assert_says(illegal, &["so the solution may be right: ", "1.in:2: case 1: ", "1001"]);
    assert!(!legal.contains("note: "), "{report}");
    assert!(!test(&folder, "mine --check .", &solution("mine-right")).clean().contains("note: "));
}

#[test]
fn no_output_or_only_a_wrong_exit_code_gets_one_line() {
    let folder = Folder::new("solution-check-one-line");
    folder.write("a.in", TWO_FIELDS).write("a.out", RIGHT);
    let lines_under_fail = |line: &str| {
        let report = test(&folder, "mine --check .", line).stdout;
        Vec::from_iter(
            report.lines().filter_map(|line| Some(line.strip_prefix("      ")?.to_owned())),
        )
    };
    assert_eq!(lines_under_fail("exit 0"), ["the solution printed nothing to stdout"]);
    assert_eq!(
        lines_under_fail(&solution("mine-returns-1")),
        ["the answers are right, and only the exit code is wrong; it must be 0"]
    );
    assert_eq!(lines_under_fail("exit 1"), [""; 0]);
}

#[test]
fn stderr_is_shown_once_unless_the_solution_crashes() {
    let folder = Folder::new("solution-check-stderr");
    for name in ["1", "2"] {
        folder.write(&format!("{name}.in"), TWO_FIELDS).write(&format!("{name}.out"), RIGHT);
    }
    for (name, times) in [("mine-right", 1), ("mine-misses-a-key", 2)] {
        let run = test(&folder, "mine --check .", &format!("echo warned>&2 && {}", solution(name)));
        assert_eq!(run.stdout.matches("its stderr:\n        warned").count(), times, "{run:?}");
    }
}

#[test]
fn what_is_forgiven_is_noted_once() {
    let folder = Folder::new("solution-check-forgiven");
    for name in ["1", "2"] {
        folder.write(&format!("{name}.in"), TWO_FIELDS).write(&format!("{name}.out"), RIGHT);
    }
    for args in ["mine --check .", "mine ."] {
        let report = test(&folder, args, &solution("mine-starts-with-a-blank-line")).clean();
        assert_eq!(report.matches("note: ").count(), 1, "{report}");
        assert_says(&report, &["1.in has a blank line before the first answer"]);
    }
}

/// To `sh`, a bare one starts a comment.
const HASH: &str = if cfg!(windows) { "#" } else { r"\#" };

#[test]
fn our_answer_is_given_where_it_sides_with_neither_even_on_a_pass() {
    let folder = Folder::new("solution-check-neither");
    folder
        .write("a.in", TWO_FIELDS)
        .write("a.out", RIGHT.replace('\n', "\n\n"))
        .write("b.out", WRONG);
    let passed =
        test(&folder, "mine a.in --check a.out", &solution("mine-adds-blank-lines")).clean();
    assert_says(
        &passed,
        &[
            "ok    a.in: 2 cases",
            "note: gridjudge agrees with neither the solution nor the golden file\n",
        ],
    );
    let failed = test(&folder, "mine a.in --check b.out", "echo 7");
    assert_says(
        &failed.stdout,
        &[
            "agrees with neither the solution nor the golden file; gridjudge's answer is `Case #2: Fanglaoshi`",
        ],
    );
    let spaced = test(&folder, "mine a.in --check b.out", &solution("mine-adds-blank-lines"));
    assert_says(&spaced.stdout, &["note: gridjudge gets the same values as the solution"]);
    let crashed = test(&folder, "mine a.in --check b.out", &solution("mine-misses-a-key"));
    assert_says(
        &crashed.stdout,
        &["FAIL  a.in: crash (exit code 3)\n      its stderr:\n        error"],
    );
}

#[test]
fn an_input_that_we_refuse_is_still_run() {
    let folder = Folder::new("solution-check-refused");
    folder.write("a.in", "1\n30000 1 0\n").write("a.out", "7\n");
    let Run { code, stdout, stderr } = test(&folder, "mine a.in --check a.out", "echo 7");
    assert!(code == 0 && stdout.starts_with("ok    a.in: 1 case"), "{stdout}");
    assert_says(
        &stderr,
        &[
            "a.in:2: case 1: warning: gridjudge cannot solve this input, so it cannot confirm the golden file: the number of rows",
        ],
    );
}

#[test]
fn a_time_limit_is_listed_and_a_command_that_cannot_start_ends_the_run() {
    let folder = Folder::new("solution-check-limits");
    folder
        .write("1.in", TWO_FIELDS)
        .write("1.out", RIGHT)
        .write("2.in", TWO_FIELDS)
        .write("2.out", RIGHT);
    let run = test(&folder, "mine --check . --time-limit 0.2", &solution("never-reads"));
    assert_eq!((run.code, run.stdout.matches(".in: time limit (0.2 s)\n").count()), (1, 2));
    let run = test(&folder, "mine --check .", "no-such-program");
    assert_eq!((run.code, &*run.stdout, run.stderr.matches("cannot start").count()), (2, "", 1));
}

#[test]
fn true_play_can_be_recorded_checked_and_tested() {
    let folder = Folder::new("solution-exact");
    let [input, original] = sample("mine/shared-cell-misleads-the-original");
    folder.write("a.in", input).run("mine --record . --exact").clean();
    assert_eq!([original, folder.read("a.out")], ["Case #1: Xiemao\n", "Case #1: Fanglaoshi\n"]);

    let exact = format!("\"{}\" mine --exact", env!("CARGO_BIN_EXE_gridjudge"));
    assert_says(&test(&folder, "mine . --exact", &exact).clean(), &["passed: ", " --exact\n"]);
    assert!(!test(&folder, "mine --check . --exact", &exact).clean().contains("note"));
    let run = test(&folder, "mine a.in --exact --save saved", &solution("mine-right"));
    assert!(
        run.code == 1 && run.stderr.is_empty() && !run.stdout.contains("not shrunk"),
        "{run:?}"
    );
    assert_ne!(folder.run("mine saved").clean(), folder.run("mine saved --exact").clean());
}
