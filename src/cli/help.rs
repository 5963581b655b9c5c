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
With `-` as FILE the input is stdin. So it is with no FILE, except for --test.

Modes (with none, stdout is exactly the judge's output, file after file):
{modes}
Options:
{options}  -h, --help         Print help.
  -V, --version      Print the version.

In a folder, extensions match in any letter case, names that start with a dot
are skipped, and sub-folders or golden files that go unread get a warning.
Colour needs a terminal, and is off under NO_COLOR or TERM=dumb. A closed
stdout, as with `| head -1`, is no error.

Exit codes:
  0  success
  1  --test, --check or --validate failed
  2  bad usage, a write error, a command that cannot start, or input that is
     unreadable, malformed or past a limit"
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
        "Solves contest problems from their judge input.\n\n\
         Usage: gridjudge PROBLEM [FILE]... [OPTIONS]\n\n\
         Problems (`gridjudge PROBLEM --help` gives the input format):\n{problems}\n{}",
        flags()
    )
}

pub fn of(about: &About) -> String {
    let About { name, summary, manual, .. } = about;
    format!("{summary}\n\nUsage: gridjudge {name} [FILE]... [OPTIONS]\n\n{manual}\n\n{}", flags())
}
