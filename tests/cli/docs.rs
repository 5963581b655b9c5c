//! The examples in the README and in `--help` are what the binary prints.

use std::fs;

use crate::support::{PROBLEMS, command, feed, root, run, without_times};
use crate::tester::solution;

/// This stands for a solution that has the mistake of the README's example.
const MY_SOLUTION: &str = "./my-solution";

/// The counts at the end of a report depend on the machine's speed.
fn without_run_counts(text: &str) -> String {
    let mask = |line: &str| match line.contains(" passed first; ") {
        true => line.replace(char::is_numeric, ""),
        false => line.to_owned(),
    };
    text.split_inclusive('\n').map(mask).collect()
}

/// Runs each `$ ` line of `transcript`, a pipeline of `cat`, `printf` and `gridjudge`, and compares
/// what it prints with the lines under it. Gives the count of examples.
fn replay(transcript: &str) -> usize {
    let examples: Vec<_> = transcript.split("$ ").skip(1).collect();
    for example in &examples {
        let (pipeline, expected) = example.split_once('\n').unwrap();
        let mut printed = String::new();
        for stage in pipeline.split(" | ") {
            printed = match stage.split_once(' ').unwrap() {
                ("cat", path) => fs::read_to_string(root().join(path)).unwrap(),
                ("printf", text) => text.trim_matches('\'').replace("\\n", "\n"),
                ("gridjudge", args) => {
                    let real = solution("holedox-enters-tail");
                    let args = args.split(' ').map(|it| if it == MY_SOLUTION { &real } else { it });
                    let run = feed(command(args).spawn().unwrap(), printed.as_bytes());
                    let mut text = run.stdout + &run.stderr;
                    if let Some((before, _)) = text.split_once(" --test ") {
                        text = format!("{before} --test {MY_SOLUTION}\n");
                    }
                    text
                }
                _ => panic!("cannot run `{stage}`"),
            };
        }
        let comparable = |text: &str| without_run_counts(&without_times(text));
        assert_eq!(comparable(&printed), comparable(expected), "{pipeline}");
    }
    examples.len()
}

#[test]
fn the_readme_is_true_and_shows_the_modes_that_print() {
    let readme = fs::read_to_string(root().join("README.md")).unwrap();
    let blocks = readme.split("```console\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let transcript: String = blocks.collect();
    replay(&transcript);
    for mode in ["--test", "--check", "--explain", "--exact", "--validate", "--generate"] {
        assert!(transcript.contains(mode), "the README has no example of {mode}");
    }
}

#[test]
fn the_help_examples_are_true() {
    for problem in PROBLEMS {
        let help = run(&format!("{problem} --help"), "").clean();
        let example = help
            .lines()
            .skip_while(|&line| line != "Example:")
            .skip(1)
            .take_while(|line| !line.is_empty());
        assert_eq!(
            replay(&String::from_iter(example.map(|line| format!("{}\n", line.trim_start())))),
            1
        );
    }
}
