//! Warnings and errors. The code that finds a fault chooses the words and returns a [`Message`].
//! The top of a command prints it. This module adds the file's name and the program's name.

use std::fmt::{self, Display};
use std::path::Path;

use super::Status;
use super::paths::{Presence, input_name, presence};
use crate::base::memory::OutOfMemory;
use crate::input::Diagnostic;

pub const BROKEN_LINK: &str = "it is a broken symbolic link; repair the link or delete it";

/// A text for stderr, usually about one file.
#[derive(Clone, Debug)]
pub struct Message(pub String);

impl Message {
    pub fn about(path: &Path, text: impl Display) -> Self {
        Self(format!("{}: {text}", input_name(path)))
    }

    pub fn at(path: &Path, diagnostic: &Diagnostic) -> Self {
        Self(diagnostic.in_file(&input_name(path)))
    }

    pub fn cannot(verb: &str, path: &Path, cause: impl Display) -> Self {
        // The system would say that there is no such file, although the user can see its name.
        let cause: &dyn Display = match presence(path) {
            Presence::BrokenLink => &BROKEN_LINK,
            _ => &cause,
        };
        Self::about(path, format!("cannot {verb}: {cause}"))
    }

    pub fn with_hint(self, hint: Option<impl Display>) -> Self {
        match hint {
            Some(hint) => Self(format!("{self}\ngridjudge: hint: {hint}")),
            None => self,
        }
    }
}

impl From<OutOfMemory> for Message {
    fn from(_: OutOfMemory) -> Self {
        Self("there is not enough memory for the test data".into())
    }
}

impl Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A result, with the warnings that come before it.
pub struct Warned<T> {
    pub warnings: Vec<Message>,
    pub result: Result<T, Message>,
}

impl<T> Warned<T> {
    /// Runs `work`, which adds its warnings to the list that it is given.
    pub fn collecting(work: impl FnOnce(&mut Vec<Message>) -> Result<T, Message>) -> Self {
        let mut warnings = Vec::new();
        let result = work(&mut warnings);
        Self { warnings, result }
    }

    pub fn add_warnings_to(self, warnings: &mut Vec<Message>) -> Result<T, Message> {
        warnings.extend(self.warnings);
        self.result
    }

    pub fn say_warnings(self) -> Result<T, Message> {
        self.warnings.iter().for_each(say);
        self.result
    }
}

/// Prints a line on stderr. A failure is ignored, because we could not report it anywhere.
pub fn say(message: impl Display) {
    let line = format!("gridjudge: {message}\n");
    #[cfg(not(test))]
    let _ = std::io::Write::write_all(&mut std::io::stderr(), line.as_bytes());
    #[cfg(test)]
    SAID.with_borrow_mut(|said| *said += &line);
}

#[cfg(test)]
thread_local! {
    /// Unit tests read the messages here, in place of stderr.
    pub static SAID: std::cell::RefCell<String> = Default::default();
}

pub fn refuse(error: impl Display) -> Status {
    say(error);
    Status::Refused
}
