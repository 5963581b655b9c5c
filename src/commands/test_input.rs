//! Decides whether an input can be a test. Every form of `--check`, `--test` and `--record` reads
//! its inputs here, so all of them refuse the same inputs and give the same warnings.
//!
//! A pass must mean that every case was tested. So an input cannot be a test if it has no numbers,
//! or if it has numbers after its last case.

use std::io::Read;
use std::path::Path;

use super::hints::refusal_message;
use super::message::{Message, Warned};
use super::source::{Purpose, Reading, read_cases};
use super::streams::{Input, Output};
use crate::input::{Refusal, Strictness, unread_numbers};
use crate::problems::cases::Cases;
use crate::problems::groups::{GroupReader, Stop};
use crate::problems::judge_file::{self, Start};
use crate::problems::{Algorithm, Problem, frame};

/// `work` must step through all the cases.
pub fn read<P: Problem, T>(
    input: Input,
    algorithm: Algorithm,
    output: &Output,
    work: impl FnOnce(&mut Cases<P>) -> Result<T, Refusal>,
) -> Warned<T> {
    read_cases(input, Purpose::Test(algorithm), output, work).into_messages::<P>()
}

/// Like [`read`], for an input that is already in memory.
pub fn read_text<P: Problem, T>(
    path: &Path,
    text: &[u8],
    algorithm: Algorithm,
    work: impl FnOnce(&mut Cases<P>) -> Result<T, Refusal>,
) -> Warned<T> {
    let mut cases = judge_file::open::<P>(text, Strictness::Test, algorithm);
    let result = work(&mut cases);
    Reading::new::<P>(path, Start::of(text), result, cases.diagnostics().clone())
        .into_messages::<P>()
}

/// An input that gridjudge cannot solve, such as a board that is too large, can still be a test if
/// it has a golden file. The reader stops early in such an input, so this function finds the end of
/// the last case by following the counts.
pub fn check_unsolved<P: Problem>(path: &Path, mut text: impl Read) -> Result<(), Message> {
    let mut start = Vec::new();
    let read = text.by_ref().take(Start::SIZE as u64 + 1).read_to_end(&mut start);
    read.map_err(|error| Message::cannot("read", path, error))?;
    let mut groups = GroupReader::new(start.chain(text));
    let refusal = match groups.find::<P>(|_| false) {
        Stop::AfterLastCase => unread_numbers(groups.words).map(|it| P::FRAME.unread_numbers(it)),
        _ if groups.words.last_line() > 0 || groups.words.any(|it| it.value.is_some()) => None,
        _ => Some(frame::no_numbers()),
    };
    refusal.map_or(Ok(()), |refusal| Err(refusal_message::<P>(path, &refusal, Start::of(&start))))
}
