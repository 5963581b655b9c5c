//! `--validate --strict`.

use crate::support::{PROBLEMS, Run, run, sample};

#[test]
fn the_statements_sample_and_generated_files_are_strictly_valid() {
    let [statement, _] = sample("holedox/statement-sample");
    for text in [statement.replace("\n\n", "\n"), statement] {
        run("holedox --validate --strict", text).clean();
    }
    for problem in PROBLEMS {
        let text = run(&format!("{problem} --generate random --seed 1 --cases 5"), "").clean();
        let summary = run(&format!("{problem} --validate --strict"), text).clean();
        assert_eq!(summary, format!("<stdin>: valid {problem} input, 5 cases\n"));
    }
}

#[test]
fn each_departure_from_the_layout_is_a_fault_on_its_line() {
    for (problem, input, fault) in [
        ("mine", "1\n03 3 0\n", "2: case 1: the line has a number with a leading zero"),
        ("mine", "1\n3 3 00\n", "2: case 1: the line has a number with a leading zero"),
        ("mine", "+1\n3 3 0\n", "1: the line has a number with a sign"),
        ("mine", "1 3 3 1 1 1\n", "1: case 1: the line has too many numbers"),
        ("mine", "1\n3 3 2\n0 0 0 1\n", "3: case 1: the line has too many numbers"),
        ("mine", "1\n3 3\n0\n", "2: case 1: the line has too few numbers"),
        ("mine", "1\n3  3 0\n", "2: case 1: there is more than one space between numbers"),
        ("mine", "1\n3\t3 0\n", "2: case 1: the line has a tab"),
        ("mine", "1\n3\x0c3 0\n", "2: case 1: the line has a vertical tab or a form feed"),
        ("mine", " 1\n3 3 0\n", "1: there is a space at the start of the line"),
        ("mine", "1\n 3 3 0\n", "2: case 1: there is a space at the start of the line"),
        ("mine", "1\n3 3 0 \n", "2: case 1: there is a space at the end of the line"),
        ("mine", "1\n3 3 0\n ", "3: there is a space at the end of the file"),
        (
            "mine",
            "1\n3 3 0\r\n",
            "2: case 1: the line has a carriage return, but all lines must end with LF only",
        ),
        (
            "mine",
            "1\r3 3 0\n",
            "1: the line has a carriage return, but all lines must end with LF only",
        ),
        ("mine", "1\n3 3 0", "2: there is no newline at the end of the file"),
        ("mine", "\n1\n3 3 0\n", "1: a blank line is not allowed here"),
        ("mine", "1\n\n3 3 0\n", "2: case 1: a blank line is not allowed here"),
        ("mine", "1\n3 3 0\n\n", "3: a blank line is not allowed here"),
        ("mine", "0\n", "1: the file has no case"),
        ("holedox", "0 0 0\n", "1: the file has no case"),
        ("holedox", "\n1 2 2\n1 1\n1 2\n0\n0 0 0\n", "1: a blank line is not allowed here"),
        ("holedox", "1 2 2\n\n1 1\n1 2\n0\n0 0 0\n", "2: case 1: a blank line is not allowed here"),
        ("holedox", "1 2 2\n1 1\n1 2\n\n0\n0 0 0\n", "4: case 1: a blank line is not allowed here"),
        ("holedox", "1 2 2\n1 1\n1 2\n0\n\n\n0 0 0\n", "6: a blank line is not allowed here"),
        (
            "holedox",
            "2 2 2\n1 1\n1 2\n2\n2 1\n\n2 2\n0 0 0\n",
            "6: case 1: a blank line is not allowed here",
        ),
        ("holedox", "1 2 2\n1 1\n1 2\n0\n0 0 0\n\n", "6: a blank line is not allowed here"),
    ] {
        run(&format!("{problem} --validate"), input).clean();
        let strict = run(&format!("{problem} --validate --strict"), input);
        assert_eq!(strict, Run::new(1, &format!("<stdin>:{fault}\n"), ""), "{input:?}");
    }
}

#[test]
fn a_fault_anywhere_on_a_line_belongs_to_the_case_of_that_line() {
    let mine = [("2", ""), ("3 3 1", "case 1: "), ("1 1", "case 1: "), ("3 3 0", "case 2: ")];
    let cave = |case| ["1 2 2", "1 1", "1 2", "0"].map(|line| (line, case));
    let holedox = [&cave("case 1: ")[..], &cave("case 2: "), &[("0 0 0", "")]].concat();
    for (problem, lines) in [("mine", &mine[..]), ("holedox", &holedox)] {
        for (index, (line, case)) in lines.iter().enumerate() {
            for (flag, spoilt) in [
                ("--strict", format!("{line} ")),
                ("--strict", format!("{line}\r")),
                ("--strict", format!(" {line}")),
                ("--strict", format!("\t{line}")),
                ("--strict", format!("0{line}")),
                ("--strict", format!("{}+0{}", &line[..line.len() - 1], &line[line.len() - 1..])),
                ("", format!("{line}\u{a0}")),
                ("", format!("\u{a0}{line}")),
            ] {
                let mut text = Vec::from_iter(lines.iter().map(|(line, _)| *line));
                text[index] = &spoilt;
                let report =
                    run(&format!("{problem} --validate {flag}"), text.join("\n") + "\n").stdout;
                let start = format!("<stdin>:{}: {case}the", index + 1);
                assert!(
                    report.starts_with(&start) && report.lines().count() == 1,
                    "{text:?}: {report}"
                );
            }
        }
    }
    let marked = run("holedox --validate", "\u{feff}1 2 2\n1 1\n1 2\n0\n0 0 0\n").stdout;
    assert_eq!(marked, "<stdin>:1: the file starts with a byte-order mark\n");
}

#[test]
fn no_change_of_one_blank_passes() {
    let clean = "2\n3 3 2\n0 0\n0 1\n1 1 0\n";
    for at in 0..=clean.len() {
        let (before, after) = clean.split_at(at);
        for blank in [" ", "\n", "\r", "\t"] {
            for rest in [after, after.strip_prefix([' ', '\n']).unwrap_or(after)] {
                let text = [before, blank, rest].concat();
                assert_eq!(
                    run("mine --validate --strict", &text).code == 0,
                    text == clean,
                    "{text:?}"
                );
            }
        }
    }
}

#[test]
fn an_input_that_is_empty_or_cut_short_gets_no_layout_fault() {
    for (problem, input) in
        [("mine", ""), ("mine", "1\n3 3"), ("holedox", ""), ("holedox", "2 2 2\n1")]
    {
        let [strict, lenient] =
            ["--strict", ""].map(|flag| run(&format!("{problem} --validate {flag}"), input));
        assert_ne!(strict.code, 0);
        assert_eq!(strict, lenient, "{input:?}");
    }
}

#[test]
fn carriage_returns_are_reported_once_for_a_file() {
    let stdout = run("mine --validate --strict", "2\r\n3 3 0\r\n3  3 0\r\n").stdout;
    assert_eq!(stdout.matches("carriage return").count(), 1, "{stdout}");
    assert!(stdout.contains("3: case 2: there is more than one space"), "{stdout}");
}
