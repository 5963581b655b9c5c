//! Tells a command that did not start from a solution that failed. A mistyped command must give an
//! error, not a verdict.
//!
//! A command has not started if it read no input and printed no output, and either the shell could
//! not run it, or its stderr says that a file in the command is missing. Every run is checked,
//! because a program can be rebuilt during a test.
//!
//! No run can show that the shell has started another program with the same name. So that is
//! checked before the first run.

mod advice;

use std::cell::Cell;
use std::env;
use std::ffi::OsStr;
use std::path::{Component, Path, Prefix};

use super::report::quote_stderr;
use super::running::{Ending, Run, StartCheck};
use crate::base::system::SHELL;
use crate::base::text::printable;
use crate::commands::message::Message;
use crate::commands::paths::{Presence, presence};

/// On Windows, `python` exits with this code if Python is not installed.
const NOT_INSTALLED: i32 = 9009;
/// A Unix shell exits with this code if it cannot follow the command line itself.
const SHELLS_ERROR: i32 = 2;
const NOT_LOCAL: &str = "the shell would not run the program with that name in this folder";
/// The ways in which shells and interpreters say that a file is missing. The last two are Java's,
/// and are the same in every language.
const COMPLAINTS: [&str; 12] = [
    "not found",
    "no such file or directory",
    "no such file",
    "cannot open",
    "can't open",
    "could not open",
    "cannot find",
    "could not find",
    "unable to access",
    "not recognized",
    "classnotfoundexception",
    "wrong name",
];

/// Gives the check for each run of `command`.
pub fn check_for(command: &OsStr) -> Result<Box<StartCheck>, Message> {
    let (line, name) = (command.to_string_lossy().into_owned(), printable(command));
    let error = move |cause: &str, advice: &str| {
        Message(format!("cannot start `{name}`: {cause}")).with_hint(Some(advice))
    };
    if advice::misses_local_program(&line) {
        return Err(error(NOT_LOCAL, &advice::of(&line, None)));
    }
    let is_network_folder = env::current_dir().is_ok_and(|folder| is_on_network(&folder));
    let has_started = Cell::new(false);
    Ok(Box::new(move |run| match failure(is_network_folder, &line, run) {
        None => {
            has_started.set(true);
            Ok(())
        }
        Some(Failure { cause, advice }) => {
            Err(error(&cause, if has_started.get() { advice::REBUILT } else { &advice }))
        }
    }))
}

struct Failure {
    cause: String,
    advice: String,
}

fn failure(is_network_folder: bool, line: &str, run: &Run) -> Option<Failure> {
    if run.has_read_input || !run.stdout.is_empty() {
        return None;
    }
    let is_missing = |name: &str| {
        presence(name.as_ref()) != Presence::There
            || is_network_folder && Path::new(name).is_relative()
    };
    let code = match &run.ending {
        Ending::Signalled(exception) if run.found_no_program => {
            return Some(Failure { cause: exception.clone(), advice: advice::DLL.into() });
        }
        Ending::Exited(code) => *code,
        _ => return None,
    };
    let stderr = run.stderr.text();
    let shell_has_failed = run.found_no_program
        || code == NOT_INSTALLED
        || code == SHELLS_ERROR && stderr.starts_with(&format!("{SHELL}: "))
        || code != 0 && advice::is_read_by_the_shell(line);
    let misses_a_file = stderr.lines().any(|it| misses_a_file_of(line, it, is_missing));
    let mut advice = match shell_has_failed {
        false if !misses_a_file => return None,
        _ if is_network_folder => advice::NETWORK.into(),
        false => advice::MISSING_FILE.into(),
        true if misses_a_file => advice::of(line, Some(advice::MISSING_FILE)),
        true => advice::of(line, (code == SHELLS_ERROR).then_some(advice::BAD_LINE)),
    };
    advice.extend(line.contains('<').then_some(advice::NO_REDIRECT));
    Some(Failure { cause: format!("its stderr was{}", quote_stderr(&run.stderr)), advice })
}

/// Whether a Windows path starts with a server's name, as `\\wsl.localhost\Ubuntu` does.
fn is_on_network(folder: &Path) -> bool {
    matches!(folder.components().next(), Some(Component::Prefix(prefix))
        if matches!(prefix.kind(), Prefix::UNC(..) | Prefix::VerbatimUNC(..)))
}

/// Interpreters have no special exit code for a missing script, so a `line` of the stderr must show
/// it. They may print the script's full path, so only the last parts of the paths are compared.
fn misses_a_file_of(command: &str, line: &str, is_missing: impl Fn(&str) -> bool) -> bool {
    // A program puts its own name first, and that is not the missing file.
    let message = match line.split_once(": ") {
        Some((first, rest)) if without_complaint(first).is_none() => rest,
        _ => line,
    };
    let Some(message) = without_complaint(message) else { return false };
    let given = missing_names(command, &is_missing);
    missing_names(&message, &is_missing).iter().any(|name| given.contains(name))
}

/// Gives `None` if the `text` has no complaint. The complaint is removed, so that an argument such
/// as `file` is not found in it.
fn without_complaint(text: &str) -> Option<String> {
    COMPLAINTS.iter().find_map(|complaint| {
        let start = text.to_ascii_lowercase().find(complaint)?;
        Some(format!("{} {}", &text[..start], &text[start + complaint.len()..]))
    })
}

/// Takes each word of `text` as a path, and gives the last part of those that are missing.
fn missing_names(text: &str, is_missing: impl Fn(&str) -> bool) -> Vec<&str> {
    let words = text.split(|symbol: char| symbol.is_whitespace() || "'\"`:,".contains(symbol));
    let paths = words.map(|word| word.trim_end_matches('.')).filter(|path| is_missing(path));
    paths.flat_map(|path| path.rsplit(['/', '\\']).next()).filter(|name| name.len() > 1).collect()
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
        failure(is_network_folder, command, &run).map(|failure| failure.advice)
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
    fn a_missing_script_is_found_however_its_path_is_printed() {
        for (command, text) in [
            ("node ./nope.js", "Error: Cannot find module '/home/me/nope.js'"),
            ("perl nope.pl", "Can't open perl script \"nope.pl\": No such file or directory"),
            (
                "python3 ~/nope.py",
                "python3: can't open file '/home/me/nope.py': [Errno 2] No such file",
            ),
            (
                "python nope.py",
                r"python: can't open file 'C:\\me\\nope.py': [Errno 2] No such file",
            ),
            ("java -jar nope.jar", "Error: Unable to access jarfile nope.jar"),
            (
                "java Main",
                "错误: 找不到或无法加载主类 Main\n原因: java.lang.ClassNotFoundException: Main",
            ),
            ("java Main", "原因: java.lang.NoClassDefFoundError: poj/Main (wrong name: Main)"),
            ("ruby nope.rb", "ruby: No such file or directory -- nope.rb (LoadError)"),
        ] {
            assert!(error_for(false, command, text).is_some(), "{command}");
        }
        for (command, text) in [
            ("java Main", "Caused by: java.lang.ClassNotFoundException: Main$Snake"),
            ("awk -f Cargo.toml", "awk: cannot open input.txt"),
            ("perl Cargo.toml", "cannot open input.txt at Cargo.toml line 1."),
            (
                "java main",
                "Exception in thread \"main\" java.io.FileNotFoundException: a.txt (No such file)",
            ),
        ] {
            assert_eq!(error_for(false, command, text), None, "{command}");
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
