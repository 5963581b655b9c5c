//! `--check` with `--test`, and `--exact` with `--record` and `--test`.

use std::path::MAIN_SEPARATOR;

use super::{TWO_FIELDS, assert_says, solution, test};
use crate::support::{Folder, Run, sample};

const RIGHT: &str = "Case #1: Xiemao\nCase #2: Fanglaoshi\n";
const WITH_REPEATED_MINE: &str = "2\n3 3 0\n3 3 2\n1 1\n1 1\n";
const WRONG: &str = "Case #1: Xiemao\nCase #2: Xiemao\n";

#[test]
fn every_file_is_run_and_listed_and_a_wrong_golden_file_is_named() {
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
        "FAIL  t/2.in: the golden file is wrong",
        "      the solution's answers are right",
        "      the input is legal, and the golden file differs from gridjudge's answers:",
        "      case 2 (input line 3)",
        "        golden:    Case #2: Xiemao",
        "        gridjudge: Case #2: Fanglaoshi",
    ];
    assert_eq!(lines[1..7], expected);
    assert_says(lines[7], &["to correct the golden file, run: gridjudge mine t/2.in > t/2.out"]);
    assert_eq!(lines[8], "ERROR t/3.in: not checked");
    assert!(lines[9].starts_with("ok    t/10.in"), "{stdout}");
    assert_eq!(lines[10..], ["total: 2 passed, 1 failed, 1 not checked"]);
    assert_eq!((code, stderr.lines().count()), (2, 1));
}

#[test]
fn a_wrong_golden_file_of_a_legal_input_fails_although_the_solution_agrees_with_it() {
    let folder = Folder::new("solution-check-both-wrong");
    folder.write("a.in", "2 1 2\n2 1\n1 1\n0\n0 0 0\n");
    for (answer, verdict) in [("Case 1: 1", "wrong answer"), ("Case #1: -1", "wrong format")] {
        folder.write("a.out", answer).write("notes", answer);
        let line = if cfg!(windows) { "type a.out" } else { "cat a.out" };
        let Run { code, stdout, .. } = test(&folder, "holedox --check .", line);
        let row = format!("a.in: {verdict}, and the golden file is wrong too\n");
        assert_says(&stdout, &[&row, "gridjudge: Case 1: -1\n", "\nshrink: "]);
        assert_eq!(code, 1);
        assert!(!test(&folder, "holedox a.in --check notes", line).stdout.contains("> notes"));
    }
}

#[test]
fn no_mode_doubts_a_golden_file_that_differs_on_a_shared_number() {
    let [input, original] = sample("mine/shared-cell-misleads-the-original");
    for (golden, flag, advice) in
        [("Case #1: Fanglaoshi\n", "", "add --exact"), (&original, " --exact", "leave out --exact")]
    {
        let folder = Folder::new("solution-check-shared");
        folder.write("a.in", &input).write("a.out", golden);
        let plain = ["--check .", "a.in --check a.out", "--record ."];
        let mut runs = Vec::from(plain.map(|args| folder.run(&format!("mine {args}{flag}"))));
        let tested = ["--check .", ".", "a.in --save .", "a.in --save a.in"];
        runs.extend(tested.map(|args| test(&folder, &format!("mine {args}{flag}"), "exit 0")));
        for Run { stdout, stderr, .. } in runs {
            let text = stdout + &stderr;
            assert_says(&text, &["case 1, which has a shared number", advice]);
            assert!(
                ["delete", "file is wrong", "may be wrong"].iter().all(|it| !text.contains(it))
            );
        }
    }
}

#[test]
fn the_golden_file_of_an_illegal_input_decides_and_our_answer_is_a_note() {
    let folder = Folder::new("solution-check-neither");
    folder
        .write("a.in", WITH_REPEATED_MINE)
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
    assert_ne!(folder.run("mine saved").stdout, folder.run("mine saved --exact").clean());
}

#[test]
fn spare_lines_in_a_golden_file_are_not_numbered_as_cases() {
    let folder = Folder::new("solution-check-conflict");
    let conflict = "<<<<<<< HEAD\nCase #1: Xiemao\n=======\nCase #1: Fanglaoshi\n>>>>>>> other\n";
    folder.write("a.in", TWO_FIELDS).write("a.out", format!("{conflict}Case #2: Fanglaoshi\n"));
    let Run { code, stdout, .. } = test(&folder, "mine --check .", &solution("mine-right"));
    assert_says(
        &stdout,
        &["the golden file is wrong", "extra line 1 of the golden file", "<<<<<<< HEAD"],
    );
    assert!(code == 1 && !stdout.contains("  case "), "{stdout}");
}

#[test]
fn no_test_is_advised_on_an_input_that_we_cannot_read() {
    let folder = Folder::new("solution-check-unreadable");
    folder.write("a.in", "1\n3 3 -1\n").write("a.out", "one\ntwo\n");
    let Run { code, stdout, .. } = test(&folder, "mine --check .", "echo 7");
    assert!(code == 1 && stdout.ends_with("1 failed, 0 not checked\n"), "{stdout}");
    assert!(!stdout.contains("  case "), "{stdout}");
}

#[test]
fn a_golden_file_that_is_too_short_is_blamed_and_the_solution_is_not() {
    let folder = Folder::new("solution-check-short");
    folder.write("a.in", WITH_REPEATED_MINE).write("a.out", "Case #1: Xiemao\n");
    let Run { code, stdout, .. } =
        test(&folder, "mine a.in --check a.out", &solution("mine-right"));
    assert_says(&stdout, &["the golden file is too short: it has 1 line for 2 cases"]);
    assert!(code == 1 && !stdout.contains("printed"), "{stdout}");
}
