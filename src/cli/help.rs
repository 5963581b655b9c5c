//! The text of `--help`.

use crate::commands::{SUBCOMMANDS, Subcommand};
use crate::problems::About;

const OPTIONS: &str = "\
With no FILE, or with `-`, the input is stdin.

Modes, one at a time (with none, stdout is exactly the judge's output):
  --check EXPECTED   Compare the answers with a golden file. Given a folder and
                     no FILE, check each NAME.in against NAME.out or NAME.ans.
  --explain          Print the board and the reasons under each answer.
  --validate         List what makes the input unfit to be judge data.
  --generate SCALE   Write a judge file. SCALE is small (readable boards),
                     random (any size the judge allows) or max (its limits).

Options:
  --case N           Answer or explain only case N, counted from 1.
  --seed S           With --generate: the same seed gives the same bytes.
                     By default a seed is picked and printed on stderr.
  --cases N          With --generate: how many cases to write (default 50).
  -h, --help         Print help.
  -V, --version      Print the version.

Exit codes:
  0  success
  1  --check or --validate failed
  2  bad usage, a write error, or input that is unreadable, malformed or past
     a limit";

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
