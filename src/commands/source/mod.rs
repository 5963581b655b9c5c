//! Runs the case loop over a file or stdin, and returns the warnings and errors about it.

mod reading;
mod start;
mod waiting;

use std::io::{self, Read};

use super::streams::{Input, Output};
use crate::input::{Refusal, Strictness};
use crate::problems::cases::Cases;
use crate::problems::{Algorithm, Problem, SolveOptions};
pub use reading::Reading;
use start::StartKeeper;
use waiting::Waiting;

/// What a mode does with the cases.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Prints each answer when it is found, and stops if stdout is closed.
    Answer(Algorithm),
    /// Uses the input as a test, and waits for the end of a pipe to see that no case is left.
    Test(Algorithm),
    /// Lists faults, and waits for the end of the input to find them all.
    Validate(Strictness),
}

/// Lets `work` step through the cases of `input`.
pub fn read_cases<P: Problem, T>(
    input: Input,
    purpose: Purpose,
    output: &Output,
    work: impl FnOnce(&mut Cases<P>) -> Result<T, Refusal>,
) -> Reading<T> {
    let (algorithm, strictness, needs_end) = match purpose {
        Purpose::Answer(algorithm) => (algorithm, Strictness::Lenient, false),
        Purpose::Test(algorithm) => (algorithm, Strictness::Test, !input.is_terminal()),
        Purpose::Validate(strictness) => (Algorithm::Original, strictness, true),
    };
    let waiting = &Waiting::new(&input);
    let on_end = &|| {
        output.flush();
        if needs_end { waiting.wait_for_end() } else { waiting.wait_briefly() }
    };
    let answers = matches!(purpose, Purpose::Answer(_)).then_some(output);
    let mut source = StartKeeper::new(AnswersFirst { source: waiting, answers });
    let options = SolveOptions { algorithm, on_slow: &|| output.flush() };
    let mut cases = Cases::new(&mut source, strictness, options, on_end);
    let result = work(&mut cases);
    let diagnostics = cases.diagnostics().clone();
    drop(cases);
    output.flush();

    // The rest of the start is needed only for hints, so only `--validate` waits long for it.
    if !matches!(purpose, Purpose::Validate(_)) || input.is_terminal() {
        waiting.wait_briefly();
    }
    source.read_rest();
    Reading::new::<P>(&input.path, source.start(waiting.end()), result, diagnostics)
}

/// Flushes the answers before each read, because the read may have to wait, or the next case may be
/// huge.
struct AnswersFirst<'a, R> {
    source: R,
    answers: Option<&'a Output>,
}

impl<R: Read> Read for AnswersFirst<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(answers) = self.answers {
            answers.flush();
            if answers.has_failed() {
                return Err(io::Error::other("stdout is closed"));
            }
        }
        self.source.read(buffer)
    }
}
