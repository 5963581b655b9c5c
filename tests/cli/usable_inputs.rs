//! Which inputs can be a test. Every form of `--check`, `--test` and `--record` must agree.

use std::io::Write;
use std::time::Duration;

use crate::support::{Folder, Run, command, feed, without_hanging};
use crate::tester::{assert_says, solution, test};

const CAVE: &str = "3 3 2\n3 3\n3 2\n0\n0 0 0\n";

/// Runs every form on the `input`, whose golden file has the answers of plain solving.
fn in_every_form(name: &str, problem: &str, input: &str) -> Vec<Run> {
    let (folder, right) = (Folder::new(name), solution(&format!("{problem}-right")));
    folder.write("new/a.in", input).write("a.in", input);
    folder.write("a.out", folder.run(&format!("{problem} a.in")).stdout);
    let piped = |args: &[&str]| {
        let child = command([&[problem], args].concat()).current_dir(&folder.0).spawn();
        feed(child.unwrap(), input.as_bytes())
    };
    let mut runs = vec![piped(&["--check", "a.out"]), piped(&["-", "--test", &right])];
    let forms = ["--record new", "--record . -r", "--check . -r", "a.in --check a.out"];
    runs.extend(forms.map(|form| {
        let run = folder.run(&format!("{problem} {form}"));
        _ = std::fs::remove_dir_all(folder.0.join("new"));
        run
    }));
    let forms = [".", "a.in", "--check .", "a.in --check a.out"];
    runs.extend(forms.map(|form| test(&folder, &format!("{problem} {form}"), &right)));
    runs
}

#[test]
fn numbers_after_the_last_case_are_refused_with_one_error_and_one_hint() {
    let large = format!("4000\n{}", "1 1 0\n".repeat(4001));
    let after_many_words = format!("1\n3 3 0\n{}3 3 0\n", "some words\n".repeat(9000));
    for (problem, input, line, advice) in [
        ("holedox", &*CAVE.repeat(2), 6, "only one `0 0 0`, at its end"),
        ("mine", "1\n3 3 0\n3 3 1\n1 1\n", 3, "correct the number of cases"),
        ("mine", "1\n3 3 0 3 3 0\n", 2, "correct the number of cases"),
        ("mine", "1\n3 3 0\n5 # the next input\n", 3, "a file of its own"),
        ("mine", "1\n3 3 0\n1\n3 3 0\n", 3, "a file of its own"),
        ("mine", "1\n3 3 1\n1 1\n2 2\n", 4, "the number of mines on line 2 is probably wrong"),
        ("mine", "1\n3 3 0 # first\n3 3 0 # second\n", 3, "correct the number of cases"),
        ("mine", "1\n3 3 0\nthe second case\n3\n3\n0\n", 4, "delete them"),
        ("mine", "1\n3 3 0\n3\0 \x003\0 \x000\0\r\0\n\0", 3, "correct the number of cases"),
        ("mine", &large, 4002, "correct the number of cases"),
        ("mine", &after_many_words, 9003, "correct the number of cases"),
    ] {
        for run in in_every_form("unread-numbers", problem, input) {
            let [error, hint] = Vec::from_iter(run.stderr.lines())[..] else { panic!("{run:?}") };
            assert_says(error, &[&format!(":{line}: this line has numbers after the last case")]);
            assert_says(hint, &["gridjudge: hint: ", advice]);
            assert_eq!(run.code, 2, "{run:?}");
        }
    }
}

#[test]
fn an_input_without_numbers_is_refused() {
    for (problem, input) in [("holedox", ""), ("mine", "\r\n"), ("holedox", "Test 1\n")] {
        for run in in_every_form("without-numbers", problem, input) {
            assert_eq!((run.code, run.stderr.lines().count()), (2, 1), "{run:?}");
        }
    }
}

#[test]
fn words_after_the_last_case_pass_with_one_warning() {
    let input = format!("{CAVE}Sample Output\nCase 1: 4\n1 stone less would not help\n");
    for run in in_every_form("words-after", "holedox", &input) {
        assert_says(&run.stderr, &[":6: warning: there is more text after `0 0 0`"]);
        assert_eq!((run.code, run.stderr.lines().count()), (0, 1), "{run:?}");
    }
}

#[test]
fn an_input_that_gridjudge_cannot_read_or_solve_is_refused() {
    let with_comment = format!("{}# new case\n{CAVE}", CAVE.replace("0 0 0\n", ""));
    for (problem, input, error) in [
        ("holedox", &*with_comment, ":5: case 2: expected the start of a case"),
        ("mine", "3\n3 3 0\n", ":2: case 2: expected the start of case 2 of 3"),
        ("mine", "1\n30000 1 0\n", ":2: case 1: the number of rows is 30000"),
        ("mine", CAVE, "this looks like holedox input"),
    ] {
        for run in in_every_form("cannot-solve", problem, input) {
            assert_says(&run.stderr, &[error]);
            assert_eq!(run.code, 2, "{run:?}");
        }
    }
}

#[test]
fn an_input_whose_count_is_probably_wrong_is_refused_and_the_advice_works() {
    const INPUT: &str = "5 5 2\n3 3\n3 4\n6\n5 5\n\n3 3 2\n2 1\n3 1\n1\n2 2\n\n0 0 0\n";
    for run in in_every_form("probably-wrong-count", "holedox", INPUT) {
        assert_says(&run.stderr, &["a line of its own"]);
        assert_eq!(run.stderr.matches("stones on line 4 is probably wrong").count(), 1, "{run:?}");
        assert_eq!(run.code, 2, "{run:?}");
    }
    let with_six_stones = "5 5 2\n3 3\n3 4\n6\n5 5\n3 3\n2 2\n1 3\n1 1\n2 2\n0 0 0\n";
    for input in [&INPUT.replace('6', "1"), with_six_stones] {
        for run in in_every_form("probably-wrong-count", "holedox", input) {
            assert_eq!(run.code, 0, "{run:?}");
        }
    }
}

#[test]
fn a_check_waits_for_the_end_of_a_pipe_but_not_for_endless_words() {
    without_hanging(|| {
        for (rest, error) in [("1 1 0\n", "numbers after"), ("y\n", "MiB of text follow")] {
            let args = ["mine", "--check", "samples/mine/two-small-boards.out"];
            let mut child = command(args).spawn().unwrap();
            let mut stdin = child.stdin.take().unwrap();
            stdin.write_all(b"2\n3 3 0\n3 3 1\n1 1\n").unwrap();
            std::thread::sleep(Duration::from_millis(300));
            while stdin.write_all(rest.repeat(4096).as_bytes()).is_ok() {}
            let run = Run::from(child.wait_with_output().unwrap());
            assert!(run.code == 2 && run.stderr.contains(error), "{run:?}");
        }
    });
}
