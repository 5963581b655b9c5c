//! `--check` with `--test`, and `--exact` with `--record` and `--test`.

use std::path::MAIN_SEPARATOR;

use super::{PRINT_A_OUT, TWO_FIELDS, assert_says, solution, test};
use crate::naive::field::{self, Field};
use crate::support::{Folder, Run, run, sample, utf16};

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
        folder.write("a.out", answer);
        let Run { code, stdout, .. } = test(&folder, "holedox --check .", PRINT_A_OUT);
        let row = format!("a.in: {verdict}, and the golden file is wrong too\n");
        assert_says(&stdout, &[&row, "gridjudge: Case 1: -1\n", "\nshrink: "]);
        assert_eq!(code, 1);
    }
}

#[test]
fn only_the_inputs_own_golden_file_may_be_overwritten() {
    let folder = Folder::new("solution-check-own-golden");
    let is_advised = |run: Run| {
        assert_says(&run.stdout, &["the golden file is wrong"]);
        run.stdout.contains("to correct the golden file")
    };
    folder.write("a.in", TWO_FIELDS).write("a.txt", TWO_FIELDS);
    for (input, golden, is_own) in [
        ("a.in", "a.out", true),
        ("a.in", "./a.ans", true),
        ("a.in", "b.out", false),
        ("a.in", "other/a.out", false),
        ("a.in", "a.notes", false),
        ("a.txt", "a.out", false),
    ] {
        let args = format!("mine {input} --check {golden}");
        let run = test(folder.write(golden, WRONG), &args, "exit 0");
        assert_eq!(is_advised(run), is_own, "{args}");
    }
    #[cfg(unix)]
    for line in [
        "cp a.in link.in; ln -s b.out link.out; \"$0\" mine link.in --check link.out --test true",
        "mkfifo b.in; cat a.in > b.in & \"$0\" mine b.in --check b.out --test true",
    ] {
        assert!(!is_advised(folder.shell(line)), "{line}");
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
fn a_golden_file_that_differs_for_an_illegal_input_fails_and_no_mode_calls_it_wrong() {
    const CAVE: &str = "2 1 2\n2 1\n1 1\n0\n";
    let ended = format!("{CAVE}0 0 0\n");
    let long = format!("{}2 1 2\n2 1\n1 1\n1\n1 1\n0 0 0\n", CAVE.repeat(2000));
    for (problem, input, golden, fault) in [
        ("holedox", CAVE.into(), "Case 1: 1\n", "a.in:4: the input ends without `0 0 0`"),
        ("holedox", CAVE.into(), "Case 1: -1\nCase 2: 7\n", "ends without `0 0 0`"),
        ("holedox", format!("\u{feff}{ended}").into(), "Case 1: 1\n", "byte-order mark"),
        ("holedox", utf16(&ended, u16::to_le_bytes), "Case 1: 1\n", "UTF-16"),
        ("holedox", long.into(), "Case 1: 1\n", "a.in:8005: case 2001: stone (1, 1)"),
        ("mine", WITH_REPEATED_MINE.into(), WRONG, "a.in:5: case 2: mine (1, 1) is listed twice"),
    ] {
        let folder = Folder::new("solution-check-illegal");
        folder.write("a.in", input).write("a.out", golden);
        let run = |args| folder.run(&format!("{problem} {args}"));
        let checks =
            [run("--check ."), test(&folder, &format!("{problem} --check ."), PRINT_A_OUT)];
        assert!(checks.iter().all(|run| run.code == 1), "{checks:?}");
        let others = [run("--record ."), run("a.in --test exit --save a.in"), run(". --test exit")];
        for Run { stdout, stderr, .. } in checks.into_iter().chain(others) {
            let text = stdout + &stderr;
            let doubt = text.lines().find(|line| line.contains("the input is not legal"));
            assert_says(doubt.unwrap_or_default(), &[fault]);
            assert!(
                ["delete", "file is wrong", "a.in > "].iter().all(|it| !text.contains(it)),
                "{text}"
            );
        }
    }
    let piped = run("holedox --check samples/holedox/crlf.out", CAVE).stdout;
    assert_says(&piped, &["not legal, so look at the input first: <stdin>:4: "]);
}

#[test]
fn exact_is_named_only_if_it_gives_the_golden_files_answer_or_cannot_be_tried() {
    let [misleading, _] = sample("mine/shared-cell-misleads-the-original");
    let folder = Folder::new("solution-check-exact-advice");
    for (input, golden) in [
        ("1\n4 4 2\n0 1\n3 3\n", "Case #1: Fanglaoshi\n"),
        (&misleading, "Case #1: Nobody\n"),
        (&misleading, ""),
    ] {
        folder.write("a.in", input).write("a.out", golden);
        for args in ["mine --check .", "mine --check . --exact"] {
            for Run { code, stdout, .. } in [folder.run(args), test(&folder, args, PRINT_A_OUT)] {
                assert_says(&stdout, &["the input is not legal", "touches two regions"]);
                assert!(code == 1 && !stdout.contains("--exact"), "{stdout}");
            }
        }
    }
    folder.write("a.in", field::input(&[Field::lattice(100, 100)])).write("a.out", "Case #1: 7\n");
    assert_says(&folder.run("mine --check .").stdout, &["--exact cannot solve this board"]);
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
