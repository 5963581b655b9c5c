//! A test, and the verdict that an output gets on it. Nothing is run here.

use std::cmp::Reverse;
use std::rc::Rc;

use crate::base::text::lines;
use crate::commands::compare::{Comparer, Comparison, is_answer, normalised};
use crate::input::{Diagnostic, Refusal};
use crate::problems::{Algorithm, Problem, judge_file};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    WrongAnswer,
    WrongFormat,
    /// With the signal or the exit code.
    Crash(String),
    TimeLimit,
    MemoryLimit,
}

/// An input with the output that it must give.
pub struct Test {
    pub input: Vec<u8>,
    pub answers: Vec<u8>,
    pub algorithm: Algorithm,
}

/// How the output of a run that ended well differs from the answers.
#[derive(Default)]
pub struct Mismatch {
    pub comparison: Comparison,
    /// The `comparison` is of the answer lines alone, since that fits better.
    pub has_stray_lines: bool,
}

impl Test {
    /// A test with gridjudge's own answers.
    pub fn of<P: Problem>(input: &[u8], algorithm: Algorithm) -> Result<Rc<Self>, Refusal> {
        let answers = judge_file::answers::<P>(input, algorithm)?;
        Ok(Rc::new(Self { input: input.into(), answers, algorithm }))
    }

    /// A test like this one for another `input`, if that is fit to be judge data.
    pub fn with_input<P: Problem>(&self, input: &[u8]) -> Option<Rc<Self>> {
        let is_fit = judge_file::first_fault::<P>(input, self.algorithm).is_none();
        is_fit.then(|| Self::of::<P>(input, self.algorithm).ok())?
    }

    pub fn first_fault<P: Problem>(&self) -> Option<Diagnostic> {
        judge_file::first_fault::<P>(&self.input, self.algorithm)
    }

    fn answer_lines(&self) -> impl Iterator<Item = &[u8]> {
        lines(&self.answers).filter(|line| !line.is_empty())
    }

    pub fn cases(&self) -> u64 {
        self.answer_lines().count() as u64
    }

    pub fn judge_output(&self, output: &[u8]) -> (Verdict, Mismatch) {
        if let Ok((text, quirks)) = normalised(output)
            && text == self.answers
        {
            let comparison = Comparison { quirks, ..Comparison::default() };
            return (Verdict::Passed, Mismatch { comparison, has_stray_lines: false });
        }
        let of_all = self.compare(output);
        let unspaced = |text: &[u8]| Vec::from_iter(text.split(u8::is_ascii_whitespace)).concat();
        if of_all.differences == 0 || unspaced(output) == unspaced(&self.answers) {
            return (Verdict::WrongFormat, Mismatch { comparison: of_all, has_stray_lines: false });
        }
        let answer_lines = Vec::from_iter(lines(output).filter(|line| is_answer(line)));
        let of_answers = self.compare(&answer_lines.join(&b'\n'));
        let rank = |it: &Comparison| (it.first_wrong.unwrap_or(u64::MAX), Reverse(it.differences));
        let has_stray_lines = !answer_lines.is_empty() && rank(&of_answers) > rank(&of_all);
        let comparison = if has_stray_lines { of_answers } else { of_all };
        let verdict =
            if comparison.differences == 0 { Verdict::WrongFormat } else { Verdict::WrongAnswer };
        (verdict, Mismatch { comparison, has_stray_lines })
    }

    fn compare(&self, output: &[u8]) -> Comparison {
        let mut comparer = Comparer::new(output);
        self.answer_lines().for_each(|line| comparer.add(line, || None));
        // Only an overlong line can keep bytes in memory from being read.
        comparer.finish().unwrap_or(Comparison { differences: 1, ..Comparison::default() })
    }
}
