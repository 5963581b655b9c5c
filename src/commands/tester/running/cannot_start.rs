//! Tells the difference between a command that did not start and a solution that failed. A mistyped
//! command must give an error, not a verdict.

use std::env;
use std::ffi::OsStr;
use std::path::{Component, Path, Prefix};

use super::{Ending, Run};
use crate::base::system::SHELL;
use crate::base::text::printable;
use crate::commands::message::Message;
use crate::commands::paths::{Presence, presence};
use crate::commands::tester::report::quote_stderr;

const HINT: &str = "COMMAND must be a shell command that runs your solution, as in --test ./sol or \
                    --test \"python3 sol.py\"; gridjudge does not compile it for you";
const DLL_HINT: &str =
    "put your compiler's DLLs first on the PATH, or build the solution with -static";
const NETWORK_HINT: &str = "cmd.exe cannot start in a network folder, so it ran COMMAND in the Windows \
                            folder; if COMMAND has a relative path, use a full path, or work in a \
                            folder with a drive letter";

/// Gives an error if the first `run` of `command` shows that no solution was started.
pub fn check(command: &OsStr, run: &Run) -> Result<(), Message> {
    check_in(env::current_dir().is_ok_and(|folder| is_on_network(&folder)), command, run)
}

fn check_in(is_network_folder: bool, command: &OsStr, run: &Run) -> Result<(), Message> {
    if run.has_read_input || !run.stdout.is_empty() {
        return Ok(());
    }
    let is_out_of_reach = |word: &str| {
        presence(word.as_ref()) != Presence::There
            || is_network_folder && Path::new(word).is_relative()
    };
    let line = printable(command);
    let (cause, hint) = match &run.ending {
        Ending::Signalled(exception) if run.found_no_program => {
            (exception.clone(), DLL_HINT.into())
        }
        &Ending::Exited(code)
            if run.found_no_program || is_missing_script(command, code, run, is_out_of_reach) =>
        {
            let hint = if is_network_folder { NETWORK_HINT.into() } else { hint_for(&line) };
            (format!("its stderr was{}", quote_stderr(&run.stderr)), hint)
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
    if cfg!(unix) && !program.contains('/') && Path::new(program).is_file() {
        return format!("{HINT}; to run a program in this folder, write ./{program}");
    }
    HINT.into()
}

/// Whether a Windows path starts with a server's name, as `\\wsl.localhost\Ubuntu` does.
fn is_on_network(folder: &Path) -> bool {
    matches!(folder.components().next(), Some(Component::Prefix(prefix))
        if matches!(prefix.kind(), Prefix::UNC(..) | Prefix::VerbatimUNC(..)))
}

/// Interpreters have no special exit code for a missing script. So this looks in stderr for a
/// phrase like "no such file", next to a word of `command` that is not a file that the shell can
/// open. A syntax error from the shell counts too.
fn is_missing_script(
    command: &OsStr,
    code: i32,
    run: &Run,
    is_out_of_reach: impl Fn(&str) -> bool,
) -> bool {
    const COMPLAINTS: [&str; 8] = [
        "not found",
        "no such file or directory",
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
        let line = line.to_lowercase();
        // An interpreter puts its own name first.
        let complaint = line.split_once(": ").map_or(&*line, |(_, complaint)| complaint);
        // An argument such as `file` must not be found in the phrase itself.
        let rest = COMPLAINTS.iter().fold(complaint.to_owned(), |rest, it| rest.replace(it, ""));
        let mut missing = words.filter(|word| word.len() > 1 && is_out_of_reach(word));
        COMPLAINTS.iter().any(|phrase| line.contains(phrase))
            && missing.any(|word| names_file(&rest, &word.to_lowercase()))
    };
    let is_bad_syntax = code == 2 && stderr.starts_with(&format!("{SHELL}: "));
    code == NOT_INSTALLED || is_bad_syntax || stderr.lines().any(names_a_missing_file)
}

/// True if `text` has `name` as a whole name or as the end of a path. `Main.in` does not name
/// `Main`.
fn names_file(text: &str, name: &str) -> bool {
    let is_in_name = |symbol: char| symbol.is_alphanumeric() || "_-.".contains(symbol);
    text.match_indices(name).any(|(start, _)| {
        // A full stop may end the sentence.
        let (before, after) = (&text[..start], text[start + name.len()..].trim_start_matches('.'));
        !before.ends_with(is_in_name)
            && !after.starts_with(is_in_name)
            && !after.starts_with(['/', '\\'])
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::system::Stderr;

    fn error_for(is_network_folder: bool, command: &str, text: &str) -> Option<String> {
        let mut stderr = Stderr::default();
        stderr.add(text.as_bytes());
        let run = Run {
            ending: Ending::Exited(1),
            usage: Default::default(),
            has_read_input: false,
            found_no_program: false,
            stdout: Vec::new(),
            stderr,
        };
        check_in(is_network_folder, command.as_ref(), &run).err().map(|error| error.0)
    }

    #[test]
    fn only_a_whole_word_of_the_command_is_a_missing_script() {
        let cannot_start = |text: &str| error_for(false, "java Main", text).is_some();
        for name in ["Main.in", "Main_input", "MyMain", "Main/in.txt", "data.Main"] {
            assert!(
                !cannot_start(&format!("Exception: {name} (No such file or directory)")),
                "{name}"
            );
        }
        let missing_input = "Error: No such file or directory: 'input.txt'";
        assert_eq!(error_for(false, "./sol file directory", missing_input), None);
        for name in ["Main", "Main.", "'/home/Main'", "Main.in or Main"] {
            assert!(cannot_start(&format!("Error: Could not find {name}")), "{name}");
        }
    }

    #[test]
    fn a_network_folder_is_blamed_only_if_a_file_was_not_found() {
        let missing = "python: can't open file 'Cargo.toml'";
        assert_eq!(error_for(false, "python Cargo.toml", missing), None);
        assert!(error_for(true, "python Cargo.toml", missing).unwrap().contains("network folder"));
        assert_eq!(error_for(true, "python Cargo.toml", "SyntaxError: invalid syntax"), None);
    }

    #[cfg(windows)]
    #[test]
    fn a_folder_with_a_servers_name_is_on_the_network() {
        assert!(is_on_network(r"\\wsl.localhost\Ubuntu\home".as_ref()));
        assert!(is_on_network(r"\\?\UNC\server\share".as_ref()));
        assert!(!is_on_network(r"C:\Users".as_ref()) && !is_on_network(r"\\?\C:\Users".as_ref()));
    }
}
