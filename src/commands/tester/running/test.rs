//! An input with gridjudge's answers for it.

use std::path::Path;
use std::rc::Rc;

use crate::base::board::Board;
use crate::base::text::lines;
use crate::commands::message::Warned;
use crate::commands::source::Reading;
use crate::input::{Diagnostic, Refusal, Strictness};
use crate::problems::cases::Cases;
use crate::problems::judge_file::Start;
use crate::problems::{Algorithm, Case, Problem, judge_file, legality};

pub struct Test {
    pub input: Vec<u8>,
    pub answers: Vec<u8>,
    pub cases: u64,
    pub algorithm: Algorithm,
}

impl Test {
    pub fn of<P: Problem>(input: &[u8], algorithm: Algorithm) -> Result<Rc<Self>, Refusal> {
        Self::solve(input, &mut judge_file::open::<P>(input, Strictness::Lenient, algorithm))
    }

    /// Like [`Self::of`], but refuses an `input` that cannot be a test. Messages call it `path`.
    pub fn of_file<P: Problem>(
        path: &Path,
        input: &[u8],
        algorithm: Algorithm,
    ) -> Warned<Rc<Self>> {
        let mut cases = judge_file::open::<P>(input, Strictness::Test, algorithm);
        let test = Self::solve(input, &mut cases);
        Reading::new::<P>(path, Start::of(input), test, cases.diagnostics().clone())
            .into_messages::<P>()
    }

    /// `cases` must read the `input`.
    fn solve<P: Problem>(input: &[u8], cases: &mut Cases<P>) -> Result<Rc<Self>, Refusal> {
        let (answers, algorithm) = (cases.answers()?, cases.algorithm());
        Ok(Rc::new(Self { input: input.into(), answers, cases: cases.count(), algorithm }))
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
        lines(&self.answers)
    }
}
