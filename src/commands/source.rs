//! Runs the case loop over a file or stdin, and gives back what was wrong with the input.

use std::io::{self, Read};

use super::hint;
use super::message::{Message, Warned};
use super::streams::{Input, Output};
use crate::input::{Refusal, Strictness};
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

/// Lets `work` step through the cases of `input`.
pub fn with_cases<P: Problem, T>(
    input: Input,
    purpose: Purpose,
    output: &Output,
    work: impl FnOnce(&mut Cases<P>) -> Result<T, Refusal>,
) -> Warned<T> {
    let path = input.path.clone();
    let (algorithm, strictness) = match purpose {
        Purpose::Answer(algorithm) | Purpose::Check(algorithm) => (algorithm, Strictness::Lenient),
        Purpose::Validate(strictness) => (Algorithm::Original, strictness),
    };
    let may_wait_for_end = !input.can_block || matches!(purpose, Purpose::Validate(_));
    let answers = matches!(purpose, Purpose::Answer(_)).then_some(output);
    let mut opening = Vec::new();
    let source = Source { input, answers, opening: &mut opening };
    let options = SolveOptions { algorithm, on_slow: &|| output.flush() };
    let mut cases = Cases::new(source, strictness, may_wait_for_end).with_options(options);
    let mut result = work(&mut cases).map_err(|refusal| Message::at(&path, &refusal.0));
    let mut warnings =
        Vec::from_iter(cases.notes().warnings.iter().map(|warning| Message::at(&path, warning)));
    drop(cases);

    output.flush();
    if let Some(last) = result.as_mut().err().or(warnings.last_mut())
        && let Some(other) = hint::likelier(&opening, &P::ABOUT)
    {
        last.add_hint(format!("this looks like {other} input; try `gridjudge {other}`"));
    }
    Warned { warnings, result }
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
