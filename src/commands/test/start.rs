//! Tells a command that did not start from a solution that failed: a mistyped name is no verdict.

use std::ffi::OsStr;
use std::fmt::Display;
use std::path::Path;
use std::rc::Rc;

use super::TestPlan;
use super::judge::{Judged, Test};
use super::process::Shell;
use super::runner::{Ending, Run};
use crate::base::system::SHELL;
use crate::base::text::printable;
use crate::commands::message::Message;

pub const COMMAND_HINT: &str = "COMMAND is a quoted shell command that runs a built solution, \
                                as in --test \"python3 sol.py\"";

/// Runs a test under the limits of `plan`. The first run must show that the solution has started.
pub fn run(plan: &TestPlan, test: &Rc<Test>, is_first: bool) -> Result<Judged, Message> {
    let judged = plan
        .judge(&Shell(&plan.command))
        .run(test)
        .map_err(|error| failure(&plan.command, error))?;
    if is_first {
        check(&plan.command, &judged.run)?;
    }
    Ok(judged)
}

fn check(command: &OsStr, run: &Run) -> Result<(), Message> {
    if run.has_read_input || !run.stdout.is_empty() {
        return Ok(());
    }
    let cause = match &run.ending {
        Ending::Signalled(exception) if run.found_no_program => exception.clone(),
        &Ending::Exited(code) if run.found_no_program || is_missing_script(command, code, run) => {
            format!("its stderr was{}", run.stderr)
        }
        _ => return Ok(()),
    };
    let mut error = failure(command, cause);
    let line = printable(command);
    let program = line.split_whitespace().next().unwrap_or_default();
    if cfg!(windows) && program.contains('/') {
        error.add_hint(format!("{SHELL} wants backslashes: `{}`", program.replace('/', "\\")));
    } else {
        error.add_hint(COMMAND_HINT);
    }
    Err(error)
}

pub fn failure(command: &OsStr, cause: impl Display) -> Message {
    Message(format!("cannot start `{}`: {cause}", printable(command)))
}

/// An interpreter has no exit code for a missing script, so its complaint counts if it names a word
/// of `command` that is no file. So does the shell's complaint of bad syntax.
fn is_missing_script(command: &OsStr, code: i32, run: &Run) -> bool {
    const COMPLAINTS: [&str; 7] = [
        "not found",
        "no such file",
        "cannot open",
        "can't open",
        "cannot find",
        "could not find",
        "not recognized",
    ];
    // Windows' stand-in for a Python that is not installed gives this.
    const NOT_INSTALLED: i32 = 9009;
    let (command, stderr) = (command.to_string_lossy(), run.stderr.text());
    let names_a_missing_file = |line: &str| {
        let words = command.split_whitespace().map(|word| word.trim_matches(['"', '\'']));
        // An interpreter puts its own name first.
        let complaint = line.split_once(": ").map_or(line, |(_, complaint)| complaint);
        let mut missing = words.filter(|word| word.len() > 1 && !Path::new(word).exists());
        COMPLAINTS.iter().any(|phrase| line.to_lowercase().contains(phrase))
            && missing.any(|word| complaint.contains(word))
    };
    let is_bad_syntax = code == 2 && stderr.starts_with(&format!("{SHELL}: "));
    code == NOT_INSTALLED || is_bad_syntax || stderr.lines().any(names_a_missing_file)
}
