//! Spots a COMMAND of several words that was typed without quotes.
//!
//! In `--test python3 sol.py`, the script is taken for a FILE. The error that follows is about that
//! file, or about a flag that we do not know, so it needs a hint.

use std::ffi::OsString;

use super::flags::{self, ModeName};
use crate::commands::may_be_no_input;

const HINT: &str = "put a COMMAND of several words in quotes, as in --test \"python3 sol.py\"";

/// Gives a hint to add to any error, if the COMMAND in `args` seems to lack its quotes.
pub fn hint(args: &[OsString]) -> Option<&'static str> {
    args.windows(3).any(is_split_command).then_some(HINT)
}

/// True if the three arguments are `--test`, a single word, and an argument that looks like neither
/// a flag of ours nor an input.
fn is_split_command(args: &[OsString]) -> bool {
    let [flag, command, next] = [0, 1, 2].map(|index| args[index].to_string_lossy());
    ModeName::Test.flag() == Some(&flag)
        && !command.contains(' ')
        && !command.starts_with('-')
        && flags::named(&next).or(flags::similar_to(&next)).is_none()
        && next != "--"
        && may_be_no_input(args[2].as_ref())
}
