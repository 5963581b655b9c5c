//! The text of `--help`.

use crate::commands::{SUBCOMMANDS, Subcommand};
use crate::problems::About;

const OPTIONS: &str = "\
With no FILE, or with `-`, the input is stdin.

Modes, one at a time (with none, stdout is exactly the judge's output):
  --test COMMAND     Run a solution on the suite, or on FILE or a folder given
                     in its place, and shrink the first input that it fails.
  --check EXPECTED   Compare the answers with a golden file. Given a folder and
                     no FILE, check each NAME.in against NAME.out or NAME.ans.
  --record DIR       Write the golden files that a folder lacks.
  --explain          Print the board and the reasons under each answer.
  --validate         List what makes FILE, or each input of a folder, unfit to
                     be judge data.
  --suite DIR        Write a set of tests that wrong solutions fail.
  --generate SCALE   Write a judge file. SCALE is small (readable boards),
                     random (any size the judge allows) or max (its limits).

Options:
  --case N           Answer or explain only case N, counted from 1.
  --exact            For mine: the winner under true play, even where a number
                     touches two regions. Alone or with --explain or --check.
  -r, --recursive    With a folder: go into its sub-folders.
  --time-limit SECS  With --test: for each run (default 5; fractions allowed).
  --save FILE        With --test: write the failing input.
  --strict           With --validate: allow only the statement's exact layout.
  --seed S           With --test, --suite or --generate: the same seed gives the
                     same bytes. By default a seed is picked and printed.
  --cases N          With --generate: how many cases to write (default 50).
  -h, --help         Print help.
  -V, --version      Print the version.

Exit codes:
  0  success
  1  --test, --check or --validate failed
  2  bad usage, a write error, a command that cannot start, or input that is
     unreadable, malformed or past a limit";

pub fn overall() -> String {
    let problems: String = SUBCOMMANDS
        .iter()
        .map(|Subcommand { about, .. }| format!("  {:9}{}\n", about.name, about.summary))
        .collect();
    format!(
        "Solves contest problems from their judge input.\n\n\
         Usage: gridjudge PROBLEM [FILE] [OPTIONS]\n\n\
         Problems (`gridjudge PROBLEM --help` gives the input format):\n{problems}\n{OPTIONS}"
    )
}

pub fn of(about: &About) -> String {
    let About { name, summary, manual, .. } = about;
    format!("{summary}\n\nUsage: gridjudge {name} [FILE] [OPTIONS]\n\n{manual}\n\n{OPTIONS}")
}
