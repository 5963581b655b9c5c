//! Runs the case loop over a file or stdin, and says on stderr what was wrong with the input.

use std::fmt::Display;
use std::io::{self, Read};
use std::path::Path;

use super::hint;
use super::streams::{Input, Output, input_name, say};
use crate::input::{Diagnostic, Refusal, Strictness};
use crate::problems::cases::Cases;
use crate::problems::{Algorithm, Problem, SolveOptions};

/// What a mode does with the cases.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Prints as it goes, and has no reason to go on once stdout is closed.
    Answer(Algorithm),
    Check(Algorithm),
    /// Lists faults, and waits for the end of the input to find them all.
    Validate(Strictness),
}

/// An error that the user has already been told of.
pub struct Reported;

pub fn report(diagnostic: &Diagnostic, path: &Path) -> Reported {
    say(diagnostic.in_file(&input_name(path)));
    Reported
}

pub fn complain(path: &Path, cause: impl Display) -> Reported {
    say(format!("{}: {cause}", input_name(path)));
    Reported
}

pub fn open(path: &Path) -> Result<Input, Reported> {
    Input::open(path).map_err(|refusal| report(&refusal.0, path))
}

/// Lets `work` step through the input at `path`.
pub fn with_cases<P: Problem, T>(
    path: &Path,
    purpose: Purpose,
    output: &Output,
    work: impl FnOnce(&mut Cases<P>) -> Result<T, Refusal>,
) -> Result<T, Reported> {
    let input = open(path)?;
    if input.is_terminal() {
        say(P::ABOUT.prompt);
    }
    let (algorithm, strictness) = match purpose {
        Purpose::Answer(algorithm) | Purpose::Check(algorithm) => (algorithm, Strictness::Lenient),
        Purpose::Validate(strictness) => (Algorithm::Original, strictness),
    };
    let may_wait_for_end = !input.can_block || matches!(purpose, Purpose::Validate(_));
    let answers = matches!(purpose, Purpose::Answer(_)).then_some(output);
    let mut opening = Vec::new();
    let source = Source { input, answers, opening: &mut opening };
    let options = SolveOptions { algorithm, on_slow: &|| output.flush() };
    let (result, warnings) = {
        let mut cases = Cases::new(source, strictness, may_wait_for_end).with_options(options);
        (work(&mut cases), cases.notes().warnings.clone())
    };

    output.flush();
    if answers.is_some_and(Output::has_failed) {
        return result.map_err(|_| Reported);
    }
    warnings.iter().for_each(|warning| _ = report(warning, path));
    let result = result.map_err(|refusal| report(&refusal.0, path));
    if (result.is_err() || !warnings.is_empty())
        && let Some(other) = hint::likelier(&opening, &P::ABOUT)
    {
        say(format!("hint: this looks like {other} input; try `gridjudge {other}`"));
    }
    result
}

/// An input that keeps its opening for the hint, and gets the answers so far out before each read:
/// the read may wait, or be one of thousands in a huge case.
struct Source<'a> {
    input: Input,
    answers: Option<&'a Output>,
    opening: &'a mut Vec<u8>,
}

impl Read for Source<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(answers) = self.answers {
            answers.flush();
            if answers.has_failed() {
                return Err(io::Error::other("nobody is left to read the answers"));
            }
        }
        let size = self.input.file.read(buffer)?;
        let room = hint::OPENING_SIZE - self.opening.len();
        self.opening.extend_from_slice(&buffer[..size.min(room)]);
        Ok(size)
    }
}
