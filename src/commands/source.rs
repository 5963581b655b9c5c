//! Runs the case loop over a file or stdin, and returns the warnings and errors about it.

use std::cell::Cell;
use std::io::{self, Read};
use std::time::{Duration, Instant};

use super::message::{Message, Warned};
use super::streams::{Input, Output};
use super::wrong_problem::{OPENING_SIZE, message_with_hint};
use crate::base::system;
use crate::input::{Refusal, Strictness};
use crate::problems::cases::Cases;
use crate::problems::{Algorithm, Problem, SolveOptions};

/// After the last case, we wait this long to see whether a pipe brings any more text.
const WAIT_FOR_END: Duration = Duration::from_millis(100);

/// What a mode does with the cases.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Prints each answer when it is found, and stops if stdout is closed.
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
    let last_case_time = &Cell::new(None);
    let on_end = &|| {
        output.flush();
        last_case_time.set((!may_wait_for_end).then(Instant::now));
    };
    let answers = matches!(purpose, Purpose::Answer(_)).then_some(output);
    let mut opening = Vec::new();
    let source = Source { input, answers, opening: &mut opening, last_case_time };
    let options = SolveOptions { algorithm, on_slow: &|| output.flush() };
    let mut cases = Cases::new(source, strictness, options, on_end);
    let result = work(&mut cases);
    let mut warnings = cases.diagnostics().warnings.clone();
    drop(cases);
    output.flush();

    // Only the last message gets the hint.
    let with_hint = |diagnostic: &_| message_with_hint::<P>(&path, diagnostic, &opening);
    let last_warning = warnings.pop_if(|_| result.is_ok()).map(|warning| with_hint(&warning));
    let warnings = warnings.iter().map(|warning| Message::at(&path, warning)).chain(last_warning);
    Warned { warnings: warnings.collect(), result: result.map_err(|refusal| with_hint(&refusal.0)) }
}

/// Reads an input, and keeps its first bytes for the hint about the other problem. It also flushes
/// the answers before each read, because the read may have to wait, or the next case may be huge.
struct Source<'a> {
    input: Input,
    answers: Option<&'a Output>,
    opening: &'a mut Vec<u8>,
    last_case_time: &'a Cell<Option<Instant>>,
}

impl Read for Source<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(answers) = self.answers {
            answers.flush();
            if answers.has_failed() {
                return Err(io::Error::other("stdout is closed"));
            }
        }
        if let Some(start) = self.last_case_time.get() {
            let time_left = WAIT_FOR_END.checked_sub(start.elapsed());
            let is_ready = |time| system::is_readable_within(&self.input.file, time);
            if self.input.is_terminal() || !time_left.is_some_and(is_ready) {
                return Ok(0);
            }
        }
        let size = self.input.file.read(buffer)?;
        let room = OPENING_SIZE - self.opening.len();
        self.opening.extend_from_slice(&buffer[..size.min(room)]);
        Ok(size)
    }
}
