//! Tells the difference between a command that did not start and a solution that failed. A mistyped
//! command must give an error, not a verdict.

use std::env;
use std::ffi::OsStr;
use std::path::{Component, Path, Prefix};

use super::run::{Ending, Run};
use crate::base::system::SHELL;
use crate::base::text::printable;
use crate::commands::message::Message;

const HINT: &str = "COMMAND must be a shell command that runs your solution, as in --test ./sol or \
                    --test \"python3 sol.py\"; gridjudge does not compile it for you";
const DLL_HINT: &str =
    "put your compiler's DLLs first on the PATH, or build the solution with -static";
const NETWORK_HINT: &str = "cmd.exe cannot start in a network folder, so it ran COMMAND in the Windows \
                            folder; use full paths in COMMAND, or work in a folder with a drive letter";

/// Gives an error if the first `run` of `command` shows that no solution was started.
pub fn check(command: &OsStr, run: &Run) -> Result<(), Message> {
    if run.has_read_input || !run.stdout.is_empty() {
        return Ok(());
    }
    let line = printable(command);
    let stderr = format!("its stderr was{}", run.stderr);
    let (cause, hint) = match &run.ending {
        Ending::Signalled(exception) if run.found_no_program => {
            (exception.clone(), DLL_HINT.into())
        }
        Ending::Exited(1..) if env::current_dir().is_ok_and(|folder| is_on_network(&folder)) => {
            (stderr, NETWORK_HINT.into())
        }
        &Ending::Exited(code) if run.found_no_program || is_missing_script(command, code, run) => {
            (stderr, hint_for(&line))
        }
        _ => return Ok(()),
    };
    Err(Message(format!("cannot start `{line}`: {cause}")).with_hint(Some(hint)))
}

fn hint_for(line: &str) -> String {
    let program = line.split_whitespace().next().unwrap_or_default();
    if cfg!(windows) && program.contains('/') {
        return format!(
            "{SHELL} needs backslashes in a path, so try `{}`",
            program.replace('/', "\\")
        );
    }
    HINT.into()
}

/// Whether a Windows path starts with a server's name, as `\\wsl.localhost\Ubuntu` does.
fn is_on_network(folder: &Path) -> bool {
    matches!(folder.components().next(), Some(Component::Prefix(prefix))
        if matches!(prefix.kind(), Prefix::UNC(..) | Prefix::VerbatimUNC(..)))
}

/// Interpreters have no special exit code for a missing script. So this looks in stderr for a
/// phrase like "no such file", next to a word of `command` that is not an existing file. A syntax
/// error from the shell counts too.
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
    // On Windows, `python` exits with this code if Python is not installed.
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

#[cfg(windows)]
#[test]
fn a_folder_with_a_servers_name_is_on_the_network() {
    assert!(is_on_network(r"\\wsl.localhost\Ubuntu\home".as_ref()));
    assert!(is_on_network(r"\\?\UNC\server\share".as_ref()));
    assert!(!is_on_network(r"C:\Users".as_ref()) && !is_on_network(r"\\?\C:\Users".as_ref()));
}
