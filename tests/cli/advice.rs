//! A message about a common mistake says what to do, and gives no advice that does not apply.

use crate::support::{Folder, Run, run};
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
    for (args, advice) in [
        ("a.in --check .", "with a folder, give no FILE"),
        ("--check a.in", "hint: FILE seems to be missing: a.in has the name of an input"),
        ("a.out --check a.in", "hint: the names may be swapped"),
    ] {
        for mode in ["", "--test exit"] {
            assert_says(&folder.run(&format!("mine {args} {mode}")).stderr, &[advice]);
        }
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
