//! A count that does not fit the lines after it is named, and no other way of wrapping is.

use crate::rng::Rng;
use crate::support::{Folder, PROBLEMS, Run, run};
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
            assert_says(&stderr, &["a.in:4: case 1: warning: line 4 has ", "is probably wrong"]);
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

fn generated(problem: &str, scale: &str, cases: u32) -> String {
    run(&format!("{problem} --generate {scale} --seed 1 --cases {cases}"), "").clean()
}

#[test]
fn a_count_that_is_off_by_one_is_named_anywhere_in_a_long_file() {
    let rng = &mut Rng::new(1);
    let long_lists =
        format!("3\n{}", format!("999 999 20000\n{}", "123 45\n".repeat(20_000)).repeat(3));
    for (problem, text) in [
        ("holedox", generated("holedox", "max", 500)),
        ("mine", generated("mine", "small", 50)),
        ("mine", long_lists),
    ] {
        let lines = Vec::from_iter(text.lines());
        let has_count = |index: &usize| lines[*index].split(' ').count() % 2 == 1;
        // The last count is left out, because the input may end inside its list.
        let counts = Vec::from_iter(
            (1..lines.len() - 1).filter(has_count).filter(|&at| !lines[at].is_empty()),
        );
        for _ in 0..40 {
            let index = rng.pick(&counts[..counts.len() - 1]).unwrap();
            let start = lines[index].trim_end_matches(char::is_numeric);
            let count: u32 = lines[index][start.len()..].parse().unwrap();
            let wrong = if count == 0 || rng.percent(50) { count + 1 } else { count - 1 };
            let (mut spoilt, line) = (lines.clone(), format!("{start}{wrong}"));
            spoilt[index] = &line;
            let named = format!("on line {} is probably wrong: it is {wrong}, but", index + 1);
            assert_says(&run(problem, spoilt.join("\n") + "\n").stderr, &[&named]);
        }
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
