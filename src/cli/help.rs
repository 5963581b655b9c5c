//! The text of `--help`.

use super::flags::{FLAGS, Flag, Role};
use crate::commands::{SUBCOMMANDS, Subcommand};
use crate::problems::About;

const WIDTH: usize = 80;
const USAGE_WIDTH: usize = 20;

fn flags() -> String {
    let is_mode = |flag: &&Flag| matches!(flag.role, Role::Selects(_));
    let modes = String::from_iter(FLAGS.iter().filter(is_mode).map(entry));
    let options = String::from_iter(FLAGS.iter().filter(|flag| !is_mode(flag)).map(entry));
    format!(
        "\
With no FILE, or with `-` as FILE, the input is read from stdin. The exception
is --test: with no FILE, it runs gridjudge's own test files, called the suite.
A golden file is a file that holds the expected output for an input.

Modes (with no mode, gridjudge prints only the answers, in the judge's format):
{modes}
Options:
{options}  -h, --help         Print this help.
  -V, --version      Print the version.

Exit codes:
  0  Success.
  1  --test, --check or --validate found a failure.
  2  An error: the command line is wrong, an input cannot be read, solved or
     used as a test, a golden file is missing, a test in a folder is left out,
     a file cannot be written, or COMMAND cannot be started.

The README covers folders, encodings, platforms and limits."
    )
}

fn usage(problem: &str, examples_problem: &str) -> String {
    let examples = [
        ("a.in", "Solve a file."),
        ("--test ./my-solution", "Test your solution."),
        ("a.in --check a.out", "Compare with a golden file."),
        ("a.in --explain", "Show the reason for each answer."),
    ];
    let line = |(args, purpose)| format!("  gridjudge {examples_problem} {args:23}{purpose}\n");
    format!(
        "Usage: gridjudge {problem} [FILE]... [OPTIONS]\n\nExamples:\n{}",
        examples.map(line).concat()
    )
}

fn entry(flag: &Flag) -> String {
    let (mut text, mut line) = (String::new(), format!("  {}", flag.usage));
    for word in flag.help.split(' ') {
        if line.len() + word.len() >= WIDTH {
            text += &(std::mem::take(&mut line) + "\n");
        }
        line = format!("{line:USAGE_WIDTH$} {word}");
    }
    text + &line + "\n"
}

pub fn overall() -> String {
    let problems: String = SUBCOMMANDS
        .iter()
        .map(|Subcommand { about, .. }| format!("  {:9}{}\n", about.name, about.summary))
        .collect();
    format!(
        "Solves two contest problems, and tests your own solutions to them.\n\n{}\n\
         Problems (`gridjudge PROBLEM --help` describes the input and output):\n{problems}\n{}",
        usage("PROBLEM", SUBCOMMANDS[0].about.name),
        flags()
    )
}

pub fn of(about: &About) -> String {
    let About { name, summary, manual, .. } = about;
    format!("{summary}\n\n{}\n{manual}\n\n{}", usage(name, name), flags())
}
