//! A test that a folder holds is either run, or counted as not checked.

use crate::support::{Folder, Run, utf16};
use crate::tester::{assert_says, solution, test};

const INPUT: &str = "1\n1 1 0\n";
const RIGHT: &str = "Case #1: Xiemao\n";
const PROGRAM: &str = "\x7fELF\x02\x01\x01\0";

/// The folder `t` has one good test, and these `files`.
fn with_files(name: &str, files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new(name);
    folder.write("t/1.in", INPUT).write("t/1.out", RIGHT);
    files.iter().for_each(|(name, text)| _ = folder.write(name, text));
    folder
}

/// The two forms of `--check` come first.
fn in_every_mode(folder: &Folder, paths: &str) -> [Run; 5] {
    let plain = |mode| folder.run(&format!("mine {mode} {paths}"));
    let tested = |mode| test(folder, &format!("mine {mode}{paths}"), &solution("mine-right"));
    [plain("--check"), tested("--check "), tested(""), plain("--validate"), plain("--record")]
}

#[track_caller]
fn assert_refused(run: &Run, errors: usize, advice: &str) {
    assert_eq!((run.code, run.stderr.lines().count()), (2, errors), "{run:?}");
    assert_says(&run.stderr, &[advice]);
}

#[test]
fn an_input_that_is_left_out_is_refused_in_every_mode_and_at_every_depth() {
    const SUB_FOLDER: &str = "add --recursive";
    const MISNAMED: &str = "give it a name that ends in .in";
    for (files, tests, advice) in [
        (&[("t/sub/2.in", INPUT)][..], 1, SUB_FOLDER),
        (&[("t/sub/2.in", "Sample Input\n1\n1 1 0\n")], 1, SUB_FOLDER),
        (&[("t/sub/2.in", ""), ("t/sub/2.ans", "")], 1, SUB_FOLDER),
        (&[("t/a/b/2.IN", INPUT), ("t/a/b/2.out", RIGHT), ("t/a/3.in", INPUT)], 2, SUB_FOLDER),
        (&[("t/new.in.txt", INPUT)], 1, MISNAMED),
        (&[("t/new.IN.TXT", "x"), ("t/new.out", RIGHT)], 1, MISNAMED),
        (&[("t/new.in.txt", INPUT), ("t/new.out.txt", RIGHT)], 1, MISNAMED),
        (&[("t/1.in.txt", INPUT)], 1, MISNAMED),
        (&[("t/a/b/2.in.txt", INPUT)], 1, MISNAMED),
    ] {
        let runs = in_every_mode(&with_files("left-out", files), "t");
        runs.iter().for_each(|run| assert_refused(run, tests, advice));
        let [checked, both, tested, _, recorded] = runs.map(|run| run.stdout);
        for report in [checked, both] {
            assert_says(&report, &[&format!("total: 1 passed, 0 failed, {tests} not checked")]);
        }
        assert!(tested.starts_with(&format!("refused: {tests} input")), "{tested}");
        assert_says(&recorded, &[&format!("total: 0 written, 1 already there, {tests} skipped")]);
    }
}

#[test]
fn a_misnamed_input_is_noticed_in_utf_16_with_recursive_and_before_a_failure() {
    let folder = with_files("left-out-utf-16", &[]);
    folder.write("t/sub/2.in.txt", utf16(INPUT, u16::to_le_bytes));
    in_every_mode(&folder, "t -r").iter().for_each(|run| assert_refused(run, 1, "2.in.txt: "));
    assert_refused(&test(&folder, "mine t", "exit 0"), 1, "2.in.txt: ");
}

#[test]
fn a_golden_file_without_an_input_is_refused_only_by_a_check() {
    for files in [
        &[("t/2.out", RIGHT)][..],
        &[("t/2.out", RIGHT), ("t/2.ans", RIGHT)],
        &[("t/2.out", PROGRAM), ("t/2.ANS", "\u{feff}\r\nCase 1: -1\r\n")],
        &[("t/a/b/2.ans", RIGHT)],
        &[("t/2.out", RIGHT), ("t/2.in/notes", "")],
    ] {
        let [checked, both, others @ ..] = in_every_mode(&with_files("lone-golden", files), "t");
        for run in [checked, both] {
            assert_refused(&run, 1, "2.in, or delete or rename this file");
            assert_says(&run.stdout, &["total: 1 passed, 0 failed, 1 not checked"]);
        }
        others.into_iter().for_each(|run| _ = run.clean());
    }
}

#[test]
fn files_that_are_no_part_of_a_test_do_no_harm() {
    let files = [
        ("t/build/Makefile.in", "# version 2\nall:\n\tcc -O2 a.c\n"),
        ("t/build/a.in", "@VERSION@\n"),
        ("t/build/a.out", PROGRAM),
        ("t/a.out", PROGRAM),
        ("t/nohup.out", "started\nCase #1: Xiemao\n"),
        ("t/empty.out", ""),
        ("t/1.ans", "Case #1: Fanglaoshi\n"),
        ("t/notes.in.txt", "to do\n"),
        ("t/.2.in.txt", INPUT),
        ("t/.old/2.in", INPUT),
        ("t/input.txt", INPUT),
        ("t/sub/2.in.orig", INPUT),
    ];
    in_every_mode(&with_files("harmless", &files), "t").into_iter().for_each(|run| _ = run.clean());
}

#[test]
fn a_test_is_not_left_out_if_the_command_names_it_or_its_folder() {
    let files = [("t/data/sample/2.in", INPUT), ("t/data/sample/2.out", RIGHT)];
    let folder = with_files("left-out-but-given", &files);
    for paths in ["t t/data/sample", "./t/data/sample t", "t -r"] {
        in_every_mode(&folder, paths).into_iter().for_each(|run| _ = run.clean());
    }
    folder.write("t/data/sample/deep/3.in", INPUT);
    let runs = in_every_mode(&folder, "t t/data/sample");
    runs.iter().for_each(|run| assert_refused(run, 1, "3.in: "));
    folder.write("t/4.in.txt", INPUT);
    folder.run("mine --validate t t/data/sample t/data/sample/deep/3.in t/4.in.txt").clean();
}
