//! A count that does not fit the lines after it is named, and no other way of wrapping is.

use std::io::Write;
use std::thread;
use std::time::Duration;

use crate::rng::Rng;
use crate::support::{Folder, PROBLEMS, Run, command, run};
use crate::tester::assert_says;

const SHORT_LENGTH: &str = "3 3 2\n3 1\n2 1\n2 2\n1\n1 2\n0 0 0\n";
const FEW_MINES: &str = "2\n5 5 1\n1 1\n3 3\n1 2 0\n";

#[test]
fn a_wrong_count_that_still_reads_gets_a_warning_and_the_same_answers() {
    for (problem, input, answers, line, finding) in [
        (
            "holedox",
            SHORT_LENGTH,
            "Case 1: -1\n",
            4,
            "a snake segment that is not counted; the snake's length on line 1 is probably wrong: \
             it is 2, but the list has 3 snake segments",
        ),
        (
            "mine",
            FEW_MINES,
            "Case #1: Xiemao\nCase #2: Xiemao\n",
            4,
            "a mine that is not counted; the number of mines on line 2 is probably wrong: \
             it is 1, but the list has 2 mines",
        ),
        (
            "mine",
            "2\n5 5 1\n2 2 1\n1 0\n",
            "Case #1: Xiemao\nCase #2: Xiemao\n",
            3,
            "3 values where a mine should be; the number of mines on line 2 is probably wrong: \
             it is 1, but the list has 0 mines",
        ),
    ] {
        let warning =
            format!("gridjudge: <stdin>:{line}: case 1: warning: line {line} has {finding}\n");
        for line_end in ["\n", "\r\n", "\r", " \t\n"] {
            assert_eq!(run(problem, input.replace('\n', line_end)), Run::new(0, answers, &warning));
        }
    }
}

#[test]
fn every_mode_names_the_count() {
    for (problem, input) in [("holedox", SHORT_LENGTH), ("mine", FEW_MINES)] {
        let folder = Folder::new("wrong-count");
        folder.write("a.in", input);
        for mode in [
            "--record .",
            "a.in --case 1",
            "a.in --explain",
            "--check .",
            "a.in --test exit",
            "--check . --test exit",
        ] {
            let stderr = folder.run(&format!("{problem} {mode}")).stderr;
            assert_says(&stderr, &["a.in:", "line 4 has ", "is probably wrong"]);
            assert!(stderr.lines().count() <= 2, "{stderr}");
            // `--record` skips this input, and the later modes need a golden file.
            folder.write("a.out", "7\n");
        }
        let Run { code, stdout, .. } = folder.run(&format!("{problem} a.in --validate"));
        assert!(code == 1 && stdout.contains("a.in:4: case 1: line 4 has "), "{stdout}");
    }
}

#[test]
fn an_error_is_followed_by_the_earlier_line_that_caused_it() {
    for (problem, input, error, hint) in [
        (
            "holedox",
            "3 3 2\n2 2\n2 3\n2\n3 3\n\n0 0 0\n",
            "7: case 1: stone (0, 0) is off",
            "the number of stones on line 4 is probably wrong: it is 2, but the list has 1 stone",
        ),
        (
            "mine",
            "2\n3 3 1\n1 1\n2 2\n3 3 0\n",
            "5: case 2: mine (3, 0) is off",
            "the number of mines on line 2 is probably wrong: it is 1, but the list has 2 mines",
        ),
        (
            "mine",
            "1\n3 3 2\n1 1\n",
            "3: case 1: expected the row of mine 2",
            "the number of mines on line 2 is 2, but the input ends after 1 mine;",
        ),
        (
            "mine",
            "\n3\n3 3 0\n3 3 0\n",
            "4: case 3: expected the start of case 3",
            "the number of cases on line 2 is 3, but the input ends after 2 cases;",
        ),
        (
            "mine",
            "2\n5 5 2\n1 1\n2\n3 3 0\n",
            "5: case 2: the number of columns is 0",
            "line 4 has 1 value where a mine should be",
        ),
    ] {
        let folder = Folder::new("count-and-error");
        folder.write("a.in", input);
        for mode in ["a.in", "a.in --validate", "a.in --test exit", "--record ."] {
            let Run { code, stderr, .. } = folder.run(&format!("{problem} {mode}"));
            let [first, second] = Vec::from_iter(stderr.lines())[..] else { panic!("{stderr}") };
            assert_says(first, &[&format!("a.in:{error}")]);
            assert_says(second, &["gridjudge: hint: ", hint]);
            assert_eq!(code, 2);
        }
    }
}

#[test]
fn the_line_of_a_slip_is_named_when_numbers_are_left_over() {
    for (problem, input, hint) in [
        ("mine", "1\n9 6 2\n1 0 0\n4 3\n", "line 3 has 3 values where a mine should be"),
        (
            "holedox",
            "3 3 3\n3 1\n2 1\n2 2\n\n3 3 2\n3 3\n3 2\n0\n0 0 0\n",
            "line 6 has 3 values where the number of stones should be",
        ),
    ] {
        let folder = Folder::new("slip-and-extra-text");
        folder.write("a.in", input);
        for mode in ["a.in", "a.in --validate", "a.in --test exit", "--record ."] {
            let stderr = folder.run(&format!("{problem} {mode}")).stderr;
            assert_says(&stderr, &[&format!("gridjudge: hint: {hint}")]);
            assert!(
                ["too small", "FILE", "delete"].iter().all(|it| !stderr.contains(it)),
                "{stderr}"
            );
        }
    }
}

#[test]
fn no_line_is_blamed_in_another_layout_or_after_the_error() {
    for input in [
        "1 3 3 1 9 9\n",
        "1\n3 3 2\n1 1 9 9\n",
        "1\n3\n3\n1\n9\n9\n",
        "1\n3 3 2\n9 9\n1 1 1\n",
        "1\n3 3 1\n1 x\n",
    ] {
        let Run { code, stderr, .. } = run("mine", input);
        assert_eq!((code, stderr.lines().count()), (2, 1), "{stderr}");
    }
}

fn generated(problem: &str, scale: &str, cases: u32) -> String {
    run(&format!("{problem} --generate {scale} --seed 1 --cases {cases}"), "").clean()
}

#[test]
fn each_count_of_a_small_file_is_named_if_it_is_off_by_one() {
    for problem in PROBLEMS {
        let text = generated(problem, "small", 20);
        let lines = Vec::from_iter(text.lines());
        let has_count = |line: &str| line.split_whitespace().count() % 2 == 1 && line != "0 0 0";
        for index in (0..lines.len()).filter(|&index| has_count(lines[index])) {
            let start = lines[index].trim_end_matches(char::is_numeric);
            let count: u32 = lines[index][start.len()..].parse().unwrap();
            for wrong in count.checked_sub(1).into_iter().chain([count + 1]) {
                let (mut spoilt, line) = (lines.clone(), format!("{start}{wrong}"));
                spoilt[index] = &line;
                let stderr = run(problem, spoilt.join("\n") + "\n").stderr;
                let named = [' ', ','].map(|next| format!("on line {}{next}", index + 1));
                assert!(named.iter().any(|words| stderr.contains(words)), "{line}: {stderr}");
            }
        }
    }
}

#[test]
fn a_large_file_gets_a_hint_if_it_is_refused_near_its_start_or_ends_early() {
    let long_list = format!("999 999 20000\n{}", "123 45\n".repeat(20_000));
    let near_the_start = run("mine", format!("3\n3 3 1\n1 1\n2 2\n3 3 0\n{long_list}")).stderr;
    assert_says(&near_the_start, &["hint: ", "the number of mines on line 2 is probably wrong"]);
    let cut_off = run("mine", format!("2\n{long_list}{}", &long_list[..14 + 7 * 19_000])).stderr;
    assert_says(&cut_off, &["mines on line 20003 is 20000, but the input ends after 19000 mines"]);
}

#[test]
fn a_count_is_doubted_in_a_file_of_up_to_16_kib() {
    let warns = |size| !run("mine", format!("{FEW_MINES:size$}")).stderr.is_empty();
    assert_eq!([16 * 1024, 16 * 1024 + 1].map(warns), [true, false]);
}

#[test]
fn a_legal_file_with_a_line_that_only_looks_like_a_cell_is_clean() {
    let input = "2\n3 3 1\n1 1\n3 3\n1 1 1\n";
    assert_eq!(run("mine --validate", input).clean(), "<stdin>: valid mine input, 2 cases\n");
    assert_eq!(run("mine", input).clean(), "Case #1: Fanglaoshi\nCase #2: Fanglaoshi\n");
}

#[test]
fn the_result_does_not_depend_on_how_the_bytes_arrive() {
    for input in ["2 \n5 5 1 \n1 1 \n3 3 \n1 2 0 \n", "2\n3 3 1\n1 1\n2 2\n3 3 0\n2 2 0\n"] {
        let mut child = command(["mine", "--validate"]).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        for byte in input.bytes() {
            stdin.write_all(&[byte]).unwrap();
            thread::sleep(Duration::from_millis(2));
        }
        drop(stdin);
        assert_eq!(Run::from(child.wait_with_output().unwrap()), run("mine --validate", input));
    }
}

#[test]
fn a_file_that_is_only_wrapped_in_another_way_is_clean() {
    let rng = &mut Rng::new(1);
    for problem in PROBLEMS {
        let text = generated(problem, "small", 50);
        let (answers, words) =
            (run(problem, &text).clean(), Vec::from_iter(text.split_whitespace()));
        let lines = Vec::from_iter(text.lines().filter(|line| !line.is_empty()));
        // Each rule says, from the number of values on two lines, whether they are joined.
        let joined = |joins: &mut dyn FnMut([usize; 2]) -> bool| {
            let gap = |pair: &[&str]| joins([0, 1].map(|at| pair[at].split(' ').count()));
            let gaps = lines.windows(2).map(gap).map(|joins| if joins { " " } else { "\n" });
            String::from_iter(
                lines.iter().zip(gaps.chain(["\n"])).flat_map(|(line, gap)| [line, gap]),
            )
        };
        let mut layouts = vec![
            joined(&mut |[_, next]| next != 3),
            joined(&mut |sizes| sizes == [2, 2]),
            joined(&mut |[_, next]| next == 2),
        ];
        layouts.extend((0..20).map(|_| joined(&mut |_| rng.percent(10))));
        for width in (1..=12).chain([words.len()]) {
            layouts.push(String::from_iter(words.chunks(width).map(|line| line.join(" ") + "\n")));
        }
        for layout in layouts {
            assert_eq!(run(problem, &layout), Run::new(0, &answers, ""), "{layout}");
        }
    }
}
