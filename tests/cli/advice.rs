//! A message about a common mistake says what to do, and gives no advice that does not apply.

use crate::support::{Folder, Run, run, utf16};
use crate::tester::{TWO_FIELDS, assert_says};

const RIGHT: &str = "Case #1: Xiemao\nCase #2: Fanglaoshi\n";

fn with_pair(name: &str) -> Folder {
    let folder = Folder::new(name);
    folder.write("a.in", TWO_FIELDS).write("a.out", RIGHT);
    folder
}

#[test]
fn check_says_which_file_goes_where() {
    let folder = with_pair("advice-check");
    folder.write("b.in", TWO_FIELDS);
    for (args, advice) in [
        ("a.in --check .", "with a folder, give no FILE"),
        ("--check a.in", "hint: FILE seems to be missing"),
        ("--check a.in b.in", "to check several, use --check DIR"),
        ("a.out --check a.in", "hint: the names may be swapped"),
    ] {
        for mode in ["", "--test exit"] {
            let Run { code, stdout, stderr } = folder.run(&format!("mine {args} {mode}"));
            assert_says(&stderr, &[advice]);
            assert!(code == 2 && !stdout.contains("FAIL"), "{stdout}");
        }
    }
}

#[test]
fn a_solution_after_a_folder_is_told_that_it_needs_its_flag() {
    let folder = with_pair("advice-forgotten-test");
    folder.write("sol", "").write("t/a.in", TWO_FIELDS);
    for args in ["t sol", "t -r sol", "t . sol -r"] {
        let Run { code, stdout, stderr } = folder.run(&format!("mine --check {args}"));
        assert_says(&stderr, &["sol: this is not a folder", "write --test before its command"]);
        assert_eq!((code, &*stdout), (2, ""));
    }
}

#[test]
fn the_labels_are_explained_if_the_golden_text_is_on_stdin() {
    const NOTE: &str =
        "note: `expected` is the text on stdin, and `actual` is gridjudge's answer\n";
    let check = "mine samples/mine/two-small-boards.in --check -";
    assert_says(&run(check, "Case #1: Nobody\n").stdout, &["expected: Case #1: Nobody", NOTE]);
    assert!(!run(check, RIGHT).clean().contains("note"));
}

#[test]
fn the_number_of_a_blank_line_is_called_a_line_number() {
    let folder = with_pair("advice-blank-line");
    let report =
        folder.write("a.out", RIGHT.replacen('\n', "\n\n", 1)).run("mine --check .").stdout;
    assert_says(
        &report,
        &["the golden file: 2\n        this is the line number of the blank line"],
    );
}

#[test]
fn the_other_problem_is_named_only_if_the_input_reads_as_one() {
    let long_list = "1 1\n".repeat(1000);
    for (problem, input, hint) in [
        ("mine", "3 3 1\n1 1\n", "the first line must be the number of cases\n"),
        ("mine", "3 3 0\n", "the first line must be the number of cases\n"),
        ("mine", &format!("3 3 1000\n{long_list}"), "the first line must be the number of cases\n"),
        ("mine", "3 3 1\n1 1\n0\n", "this looks like holedox input"),
        ("holedox", "1\n5 5 2\n5 5\n5 4\n0\n", "the first line must be `n m L`"),
        ("holedox", &format!("1\n3 3 1000\n{long_list}"), "this looks like mine input"),
    ] {
        assert_says(&run(problem, input).stderr, &[&format!("\ngridjudge: hint: {hint}")]);
    }
}

#[test]
fn a_control_character_means_that_the_file_is_not_text() {
    for (input, quote) in [
        (&b"\x7fELF\x02\x01"[..], "<U+007F>"),
        (b"1\n\x1b[31m3", "<U+001B>[31m3"),
        (b"1 1\x1a 1", "1<U+001A>"),
    ] {
        let Run { code, stderr, .. } = run("mine", input);
        assert_says(&stderr, &[&format!("found `{quote}`"), "this is not a plain text file\n"]);
        assert_eq!(code, 2);
    }
}

#[test]
fn a_failure_on_utf_16_gives_the_remedy() {
    let folder = with_pair("advice-utf-16");
    folder.write("a.in", utf16(TWO_FIELDS, u16::to_le_bytes));
    for args in ["mine a.in --test exit", "mine --check . --test exit"] {
        assert_says(&folder.run(args).stdout, &["UTF-16", "Set-Content -Encoding ascii"]);
    }
}
