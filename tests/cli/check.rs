//! `--check`.

use crate::support::{Folder, Run, run, utf16};

const INPUT: &str = "2\n3 3 0\n\n3 3 1\n1 1\n";
const GOLDEN: &str = "Case #1: Xiemao\nCase #2: Fanglaoshi\n";
const PASSED: &str = "total: 1 passed, 0 failed, 0 not checked; 2 cases, _ ms\n";

fn check(test: &str, input: &str, golden: impl AsRef<[u8]>) -> Run {
    Folder::new(test)
        .write("a.in", input)
        .write("a.out", golden)
        .run("mine a.in --check a.out")
        .without_times()
}

#[test]
fn either_file_may_be_stdin() {
    let checked = run("mine --check=samples/mine/crlf.out", INPUT).without_times().clean();
    assert_eq!(checked, format!("ok    <stdin>: 2 cases, _ ms\n{PASSED}"));
    let checked = run("mine samples/mine/crlf.in --check -", GOLDEN).without_times().clean();
    assert_eq!(checked, format!("ok    samples/mine/crlf.in: 2 cases, _ ms\n{PASSED}"));
}

#[test]
fn a_golden_file_saved_differently_passes_with_a_note() {
    for (golden, difference) in [
        (GOLDEN.replace('\n', "\r\n").into_bytes(), "CRLF line ends"),
        (GOLDEN.replace('\n', "\r").into(), "CR line ends"),
        (GOLDEN.replace('\n', " \t\n").into(), "trailing blanks"),
        (GOLDEN.trim_end().into(), "a missing final newline"),
        (format!("{GOLDEN}\n").into(), "trailing blank lines"),
        (format!("\n\n{GOLDEN}").into(), "leading blank lines"),
        (format!("{GOLDEN}\x1a").into(), "a final Ctrl-Z"),
        (format!("{}\x1a", GOLDEN.trim_end()).into(), "a final Ctrl-Z"),
        (GOLDEN.replace('\n', "\u{a0} \n").into(), "trailing no-break or other unusual spaces"),
        (
            [GOLDEN.trim_end().as_bytes(), b"\xa0\n"].concat(),
            "trailing no-break or other unusual spaces",
        ),
        (format!("\u{feff}{GOLDEN}").into(), "a byte-order mark"),
        (utf16(&GOLDEN.replace('\n', "\r\n"), u16::to_le_bytes), "CRLF line ends, UTF-16 encoding"),
    ] {
        let report = format!(
            "ok    a.in: 2 cases, _ ms\n      note: a.out differs only in: {difference}\n{PASSED}"
        );
        assert_eq!(check("saved-differently", INPUT, golden).clean(), report);
    }
}

#[test]
fn wrong_missing_and_extra_lines_are_mismatches() {
    let case_2 = "case 2 (input line 4)";
    let actual_2 = "Case #2: Fanglaoshi";
    for (golden, place, expected, actual) in [
        (GOLDEN.replace("Fanglaoshi", "Xiemao"), case_2, "Case #2: Xiemao", actual_2),
        (GOLDEN.replace("Fanglaoshi", "\x1b"), case_2, "Case #2: <U+001B>", actual_2),
        ("Case #1: Xiemao\n".into(), case_2, "(missing: the golden file has ended)", actual_2),
        (
            format!("{GOLDEN}\nmore\n"),
            "extra line 4 of the golden file",
            "more",
            "(nothing: the input has no more cases)",
        ),
    ] {
        let report = format!(
            "FAIL  a.in: 2 cases, _ ms\n      {place}\n        expected: {expected}\n        actual:   {actual}\n\
             total: 0 passed, 1 failed, 0 not checked; 2 cases, _ ms\n"
        );
        assert_eq!(check("mismatch", INPUT, golden), Run::new(1, &report, ""));
    }
}

/// The details of checking eight cases against their answers after `edit`.
fn details_after(test: &str, edit: impl FnOnce(&mut Vec<String>)) -> Vec<String> {
    let winners = ["Xiemao", "Fanglaoshi"].repeat(4);
    let line = |(number, winner)| format!("Case #{number}: {winner}");
    let mut lines = Vec::from_iter((1..).zip(winners).map(line));
    edit(&mut lines);
    let input = format!("8\n{}", "1 1 0\n1 1 1 0 0\n".repeat(4));
    let Run { code, stdout, .. } = check(test, &input, lines.join("\n") + "\n");
    assert_eq!(code, 1, "{stdout}");
    let details = stdout.lines().filter_map(|line| line.strip_prefix("      "));
    details.filter(|line| !line.starts_with(' ')).map(str::to_owned).collect()
}

#[test]
fn a_missing_or_extra_line_is_one_difference() {
    for index in 0..8 {
        let (case, line) = (index + 1, index + 2);
        let missing = details_after("shifted", |lines| _ = lines.remove(index));
        assert_eq!(missing, [format!("case {case} (input line {line})")]);
        for extra in ["debug", "Case #77: Xiemao", "Case #1: Xiemao"] {
            let details = details_after("shifted", |lines| lines.insert(index + 1, extra.into()));
            assert_eq!(details, [format!("extra line {line} of the golden file")]);
        }
    }
}

#[test]
fn lines_out_of_order_fail() {
    let moved = details_after("order-of-lines", |lines| lines[1..6].rotate_left(1));
    assert_eq!(moved, ["case 2 (input line 3)", "extra line 6 of the golden file"]);
    assert!(!details_after("order-of-lines", |lines| lines.swap(0, 2)).is_empty());
    assert!(!details_after("order-of-lines", |lines| lines.reverse()).is_empty());
}

#[test]
fn other_text_around_right_values_is_said_once() {
    let rewordings: [fn(usize, &str) -> String; 5] = [
        |index, winner| format!("Case {}: {winner}", index + 1),
        |index, winner| format!(" Case #{}:{}.", index + 1, winner.to_lowercase()),
        |index, winner| format!("Case #{index}: {winner}"),
        |_, winner| format!("Case 1: {winner}"),
        |_, winner| winner.to_owned(),
    ];
    for reword in rewordings {
        let details = details_after("reworded", |lines| {
            for (index, line) in lines.iter_mut().enumerate() {
                *line = reword(index, line.rsplit(' ').next().unwrap());
            }
        });
        assert_eq!(
            details,
            ["case 1 (input line 2)", "on 8 lines, only the text around the value differs"]
        );
    }
}

#[test]
fn a_leading_space_alone_is_a_mismatch() {
    let report = "FAIL  a.in: 2 cases, _ ms\n      case 2 (input line 4)\n        \
                  expected:  Case #2: Fanglaoshi\n        actual:   Case #2: Fanglaoshi\n      \
                  on 1 line, only the text around the value differs\n\
                  total: 0 passed, 1 failed, 0 not checked; 2 cases, _ ms\n";
    let golden = GOLDEN.replace("\nCase", "\n Case");
    assert_eq!(check("leading-space", INPUT, golden), Run::new(1, report, ""));
}

#[test]
fn blank_lines_between_answers_fail_with_one_message() {
    let details = details_after("blanks", |lines| lines.iter_mut().for_each(|line| *line += "\n"));
    assert_eq!(
        details,
        ["blank lines between the answers of the golden file: 2, 4, 6, 8, 10 and 2 more"]
    );
}

#[test]
fn a_ctrl_z_before_the_end_hides_nothing() {
    for golden in [GOLDEN.replacen('\n', "\x1a\n", 1), format!("{GOLDEN}\x1a\nCase #3: Xiemao\n")] {
        assert_eq!(check("ctrl-z", INPUT, golden).code, 1);
    }
}

#[test]
fn only_the_first_differences_are_shown_each_with_its_line() {
    let input = format!("8\n{}", format!("1 1 20000\n{}", "0 0\n".repeat(20_000)).repeat(8));
    let Run { code, stdout, .. } = check("many", &input, "");
    let shown: Vec<_> =
        stdout.lines().map(str::trim).filter(|line| line.starts_with("case")).collect();
    let wanted =
        (0..5).map(|index| format!("case {} (input line {})", index + 1, 2 + index * 20_001));
    assert_eq!((code, shown.join("\n")), (1, Vec::from_iter(wanted).join("\n")));
    assert!(stdout.contains("\n      and 3 more (8 differ in all)\n"), "{stdout}");
}

#[cfg(unix)]
#[test]
fn a_folder_is_checked_in_name_order_and_no_bad_file_stops_it() {
    let folder = Folder::new("folder");
    folder.write("d.IN", INPUT).write("d.Ans", GOLDEN).write("notes.txt", "").write("lone.out", "");
    folder.write("a.in", "1\nx").write("a.out", "").write("b.in", INPUT);
    folder.write("c.1.in", "0").write("c.1.OUT", "").write("c.1.ans", "not the one to use");
    let report = "ERROR ./a.in: not checked\nERROR ./b.in: not checked\nok    ./c.1.in: 0 cases, _ ms\n\
                  ok    ./d.IN: 2 cases, _ ms\ntotal: 2 passed, 0 failed, 2 not checked; 2 cases, _ ms\n";
    let errors = "gridjudge: ./a.in:2: case 1: expected the start of case 1 of 1, found `x`, \
                  which is not a whole number of 0 or more\n\
                  gridjudge: ./b.in: no golden file; expected b.ans; to write it, use --record .\n";
    assert_eq!(folder.run("mine --check .").without_times(), Run::new(2, report, errors));
}

#[test]
fn the_worst_result_in_a_folder_is_its_exit_code() {
    let folder = Folder::new("folder-mismatch");
    folder.write("a.in", INPUT).write("a.out", "").write("b.in", INPUT).write("b.out", GOLDEN);
    let Run { code, stdout, .. } = folder.run("mine --check .").without_times();
    assert_eq!(
        (code, stdout.lines().last()),
        (1, Some("total: 1 passed, 1 failed, 0 not checked; 4 cases, _ ms"))
    );
    folder.write("c.in", "x").write("c.out", "").write("d.in", INPUT).write("d.out", "");
    assert_eq!(folder.run("mine --check .").code, 2);
}

#[test]
fn nothing_to_check_against_exits_2() {
    let folder = Folder::new("nothing");
    assert_eq!(
        folder.run("mine --check ."),
        Run::new(2, "", "gridjudge: .: the folder has no NAME.in file\n")
    );
    let Run { code, stderr, .. } = folder.write("a.in", INPUT).run("mine a.in --check a.out");
    assert_eq!(code, 2);
    assert!(stderr.starts_with("gridjudge: a.out: cannot open: "), "{stderr}");
    let Run { code, stderr, .. } = check("long-line", INPUT, vec![b'7'; 2 << 20]);
    assert_eq!(
        (code, &*stderr),
        (2, "gridjudge: a.out: cannot read: a line is over 1048576 bytes long\n")
    );
}

#[test]
fn cr_cr_lf_is_one_line_end() {
    let stdout = check("check-cr-cr-lf", INPUT, GOLDEN.replace('\n', "\r\r\n")).clean();
    assert!(stdout.contains("a.out differs only in: CR CR LF line ends\n"), "{stdout}");
    let with_blank_line = GOLDEN.replacen('\n', "\n\n", 1).replace('\n', "\r\r\n");
    let stdout = check("check-cr-cr-lf", INPUT, with_blank_line).stdout;
    assert!(stdout.contains("blank lines between the answers of the golden file: 2\n"), "{stdout}");
}
