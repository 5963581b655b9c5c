//! Runs the case loop over a file or stdin, and returns the warnings and errors about it.

use std::cell::Cell;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::hints::{self, refusal_message, warning_message};
use super::message::{Message, Warned};
use super::streams::{Input, Output};
use crate::base::system;
use crate::input::{Diagnostics, Refusal, Strictness};
use crate::problems::cases::Cases;
use crate::problems::judge_file::Start;
use crate::problems::{Algorithm, Problem, SolveOptions, second_reading};

/// When the answers are out, we read on only to warn. The writer of a pipe may be waiting for us to
/// end, so we stop after this much silence.
const LONGEST_SILENCE: Duration = Duration::from_millis(100);
/// We also stop after this much time in all, because a pipe may never end.
const LONGEST_WAIT: Duration = Duration::from_secs(2);
/// A mode that must see the end of a pipe gives up after this much text behind the last case.
const MOST_EXTRA_MIB: u64 = 16;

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

/// What a mode has made of an input, and all that was noticed on the way.
pub struct Reading<T> {
    pub result: Result<T, Refusal>,
    pub diagnostics: Diagnostics,
    path: PathBuf,
    start: Vec<u8>,
    is_start_cut: bool,
}

/// Lets `work` step through the cases of `input`.
pub fn read_cases<P: Problem, T>(
    input: Input,
    purpose: Purpose,
    output: &Output,
    work: impl FnOnce(&mut Cases<P>) -> Result<T, Refusal>,
) -> Reading<T> {
    let (algorithm, strictness, may_wait_for_end) = match purpose {
        Purpose::Answer(algorithm) => (algorithm, Strictness::Lenient, !input.can_block),
        Purpose::Test(algorithm) => (algorithm, Strictness::Test, !input.is_terminal()),
        Purpose::Validate(strictness) => (Algorithm::Original, strictness, true),
    };
    let (deadline, bytes_left, can_block) =
        (&Cell::new(None), &Cell::new(u64::MAX), input.can_block);
    let stop_waiting = || deadline.set(deadline.get().or(Some(Instant::now() + LONGEST_WAIT)));
    let on_end = &|| {
        output.flush();
        if !may_wait_for_end {
            stop_waiting();
        } else if can_block {
            bytes_left.set(MOST_EXTRA_MIB << 20);
        }
    };
    let answers = matches!(purpose, Purpose::Answer(_)).then_some(output);
    let mut source = Source { input, answers, start: Vec::new(), deadline, bytes_left, end: None };
    let options = SolveOptions { algorithm, on_slow: &|| output.flush() };
    let mut cases = Cases::new(&mut source, strictness, options, on_end);
    let result = work(&mut cases);
    let diagnostics = cases.diagnostics().clone();
    drop(cases);
    output.flush();

    // The second reading must not depend on how much the first one happened to take. After an
    // error, only a hint depends on it, and that is not worth a wait.
    let is_refused_test = result.is_err() && diagnostics.wants_test() && can_block;
    if !may_wait_for_end || is_refused_test || source.input.is_terminal() {
        stop_waiting();
    }
    let is_cut = !source.read_rest_of_start();
    Reading::new::<P>(
        &source.input.path,
        Start { bytes: &source.start, is_cut },
        result,
        diagnostics,
    )
}

impl<T> Reading<T> {
    pub fn new<P: Problem>(
        path: &Path,
        start: Start,
        result: Result<T, Refusal>,
        mut diagnostics: Diagnostics,
    ) -> Self {
        let start = start.first(Start::SIZE);
        match &result {
            Ok(_) => {
                let wrong_count = second_reading::wrong_count::<P>(start);
                wrong_count.into_iter().for_each(|finding| diagnostics.wrong_count(finding));
            }
            // What comes after the line at fault may only be an effect of the same mistake.
            Err(Refusal(error)) if diagnostics.wants_test() => {
                diagnostics.warnings.retain(|warning| warning.line < error.line);
            }
            Err(_) => {}
        }
        Self {
            result,
            diagnostics,
            path: path.into(),
            start: start.bytes.into(),
            is_start_cut: start.is_cut,
        }
    }

    pub fn into_messages<P: Problem>(self) -> Warned<T> {
        let Self { result, diagnostics: Diagnostics { mut warnings, faults, .. }, path, .. } = self;
        let start = Start { bytes: &self.start, is_cut: self.is_start_cut };
        // Only the last message gets a hint.
        let last = warnings.pop_if(|_| result.is_ok());
        let last = last.map(|warning| warning_message::<P>(&path, &warning, start));
        // `--validate` lists the faults itself, so only the hint is left to say.
        let hint = faults.iter().find(|fault| fault.hint.is_some());
        let hint = hint.and_then(|fault| hints::of_fault::<P>(fault, start));
        let last = last.or(hint.map(|hint| Message(format!("hint: {hint}"))));
        Warned {
            warnings: warnings.iter().map(|it| Message::at(&path, it)).chain(last).collect(),
            result: result.map_err(|refusal| refusal_message::<P>(&path, &refusal, start)),
        }
    }
}

/// Reads an input, and keeps its [`Start`]. It also flushes the answers before each read, because
/// the read may have to wait, or the next case may be huge.
struct Source<'a> {
    input: Input,
    answers: Option<&'a Output>,
    /// One byte more than a [`Start`] holds shows that the input goes on.
    start: Vec<u8>,
    /// From the time when this is set, we wait only a little for more text.
    deadline: &'a Cell<Option<Instant>>,
    bytes_left: &'a Cell<u64>,
    end: Option<End>,
}

#[derive(Clone, Copy)]
enum End {
    OfFile,
    OfWaiting,
}

impl Source<'_> {
    /// Returns true if the start is the whole input. If a pipe is silent at the end of a line, it
    /// counts as ended.
    fn read_rest_of_start(&mut self) -> bool {
        while self.start.len() <= Start::SIZE && matches!(self.read(&mut [0; 4096]), Ok(1..)) {}
        self.start.len() <= Start::SIZE
            && match self.end {
                Some(End::OfFile) => true,
                Some(End::OfWaiting) => self.start.ends_with(b"\n"),
                None => false,
            }
    }

    fn has_text_before(&self, deadline: Instant) -> bool {
        let time_left = deadline.checked_duration_since(Instant::now());
        let is_ready =
            |time| system::is_readable_within(&self.input.file, LONGEST_SILENCE.min(time));
        !self.input.is_terminal() && time_left.is_some_and(is_ready)
    }
}

impl Read for Source<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(answers) = self.answers {
            answers.flush();
            if answers.has_failed() {
                return Err(io::Error::other("stdout is closed"));
            }
        }
        if self.end.is_none() && self.deadline.get().is_some_and(|it| !self.has_text_before(it)) {
            self.end = Some(End::OfWaiting);
        }
        if self.end.is_some() {
            return Ok(0);
        }
        let size = self.input.file.read(buffer)?;
        self.bytes_left.set(self.bytes_left.get().checked_sub(size as u64).ok_or_else(|| {
            io::Error::other(format!("over {MOST_EXTRA_MIB} MiB of text follow the last case"))
        })?);
        self.end = (size == 0).then_some(End::OfFile);
        let room = Start::SIZE + 1 - self.start.len();
        self.start.extend_from_slice(&buffer[..size.min(room)]);
        Ok(size)
    }
}
