//! An input with the output that it must give.

use std::path::Path;
use std::rc::Rc;

use crate::base::board::Board;
use crate::base::text::lines;
use crate::commands::compare::{Comparison, normalised};
use crate::commands::golden::{self, Fit};
use crate::commands::message::Warned;
use crate::commands::test_input;
use crate::input::{Diagnostic, Refusal, Strictness};
use crate::problems::cases::Cases;
use crate::problems::{Algorithm, Case, Problem, judge_file, legality};

pub struct Test {
    pub input: Vec<u8>,
    pub answers: Vec<u8>,
    /// The number of cases in the input. A golden file can have more or fewer answers.
    pub cases: u64,
    pub algorithm: Algorithm,
}

impl Test {
    /// A test with gridjudge's own answers.
    pub fn of<P: Problem>(input: &[u8], algorithm: Algorithm) -> Result<Rc<Self>, Refusal> {
        Self::solve(input, &mut judge_file::open::<P>(input, Strictness::Lenient, algorithm))
    }

    /// Like [`Self::of`], but refuses an `input` that cannot be a test. Messages call it `path`.
    pub fn of_file<P: Problem>(
        path: &Path,
        input: &[u8],
        algorithm: Algorithm,
    ) -> Warned<Rc<Self>> {
        test_input::read_text::<P, _>(path, input, algorithm, |cases| Self::solve(input, cases))
    }

    /// `cases` must read the `input`.
    pub fn solve<P: Problem>(input: &[u8], cases: &mut Cases<P>) -> Result<Rc<Self>, Refusal> {
        let (answers, algorithm) = (cases.answers()?, cases.algorithm());
        Ok(Rc::new(Self { input: input.into(), answers, cases: cases.count(), algorithm }))
    }

    /// How a `golden` file differs from these answers, which must be gridjudge's own.
    pub fn misfit<P: Problem>(&self, golden: &[u8]) -> Option<Fit> {
        // Most golden files are right, and then nothing is solved again.
        if normalised(golden).is_ok_and(|(answers, _)| answers == self.answers) {
            return None;
        }
        let mut cases = judge_file::open::<P>(&self.input[..], Strictness::Lenient, self.algorithm);
        let fit = golden::compare(&mut cases, golden, usize::MAX).ok().and_then(Result::ok);
        Some(fit.unwrap_or(Fit { comparison: Comparison::unreadable(), exact_advice: None }))
    }

    /// A test like this one for another `input`, if that input is legal judge data.
    pub fn with_input<P: Problem>(&self, input: &[u8]) -> Option<Rc<Self>> {
        let is_legal = legality::first_fault::<P>(input, self.algorithm).is_none();
        is_legal.then(|| Self::of::<P>(input, self.algorithm).ok())?
    }

    /// A test like this one for an `input` that has the same cases in another layout.
    pub fn with_same_answers(&self, input: Vec<u8>) -> Rc<Self> {
        Rc::new(Self { input, answers: self.answers.clone(), ..*self })
    }

    pub fn first_fault<P: Problem>(&self) -> Option<Diagnostic> {
        legality::first_fault::<P>(&self.input, self.algorithm)
    }

    pub fn largest_board<P: Problem>(&self) -> Option<Board> {
        let cases = judge_file::read::<P>(&self.input).ok()?;
        cases.iter().map(Case::board).max_by_key(|board| board.area())
    }

    pub fn answer_lines(&self) -> impl Iterator<Item = &[u8]> {
        lines(&self.answers).filter(|line| !line.is_empty())
    }

    pub fn answer_count(&self) -> u64 {
        self.answer_lines().count() as u64
    }
}
