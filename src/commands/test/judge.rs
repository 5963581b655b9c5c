//! One run of a solution, and what to make of it.

use std::cmp::Reverse;
use std::io;
use std::rc::Rc;
use std::time::Duration;

use super::runner::{Ending, Limits, Run, Runner};
use crate::base::memory::Mebibytes;
use crate::base::text::lines;
use crate::commands::compare::{Comparer, Comparison, is_answer, normalised};
use crate::input::{Diagnostic, Refusal};
use crate::problems::{Algorithm, Problem, judge_file};

/// A solution is stopped once it has printed this much more than twice the right answers.
const SPARE_OUTPUT: usize = 512 * 1024;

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

pub struct Judged {
    pub test: Rc<Test>,
    pub run: Run,
    pub verdict: Verdict,
    pub mismatch: Mismatch,
    /// The run before this one timed out.
    pub was_slow_once: bool,
}

impl Test {
    pub fn of<P: Problem>(input: Vec<u8>, algorithm: Algorithm) -> Result<Rc<Self>, Refusal> {
        Ok(Rc::new(Self {
            answers: judge_file::answers::<P>(&input, algorithm)?,
            input,
            algorithm,
        }))
    }

    /// A test like this one for another `input`, if that is fit to be judge data.
    pub fn with_input<P: Problem>(&self, input: Vec<u8>) -> Option<Rc<Self>> {
        let is_fit = judge_file::first_fault::<P>(&input, self.algorithm).is_none();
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
        if normalised(output).is_ok_and(|output| output == self.answers) {
            return (Verdict::Passed, Mismatch::default());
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

impl Judged {
    /// The first case with a wrong answer, counted from 1.
    pub fn first_wrong(&self) -> Option<u64> {
        self.mismatch.comparison.first_wrong.filter(|_| self.verdict == Verdict::WrongAnswer)
    }
}

/// Runs a solution under the user's limits.
#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub runner: &'a dyn Runner,
    pub time_limit: Duration,
    pub memory_limit: Option<Mebibytes>,
    pub stack_kib: Option<u64>,
}

impl Judge<'_> {
    /// Believes a time-out only if a second run agrees: a cold start or a busy machine can cause one.
    pub fn run(&self, test: &Rc<Test>) -> io::Result<Judged> {
        match self.run_once(test)? {
            Judged { verdict: Verdict::TimeLimit, .. } => {
                let second = self.run_once(test)?;
                Ok(Judged { was_slow_once: second.verdict != Verdict::TimeLimit, ..second })
            }
            first => Ok(first),
        }
    }

    pub fn run_once(&self, test: &Rc<Test>) -> io::Result<Judged> {
        let stdout_bytes = 2 * test.answers.len() + SPARE_OUTPUT;
        let limits = Limits { time: self.time_limit, stdout_bytes, stack_kib: self.stack_kib };
        let run = self.runner.run(&test.input, limits)?;
        let only = |verdict| (verdict, Mismatch::default());
        let (verdict, mismatch) = match &run.ending {
            _ if self.memory_limit.is_some_and(|limit| run.peak() > limit) => {
                only(Verdict::MemoryLimit)
            }
            Ending::TimedOut => only(Verdict::TimeLimit),
            Ending::PrintedTooMuch => only(Verdict::WrongAnswer),
            Ending::Exited(0) => test.judge_output(&run.stdout),
            Ending::Exited(code) => only(Verdict::Crash(format!("exit code {code}"))),
            Ending::Signalled(signal) => only(Verdict::Crash(signal.clone())),
        };
        Ok(Judged { test: Rc::clone(test), run, verdict, mismatch, was_slow_once: false })
    }

    pub fn within(&self, time_limit: Duration) -> Self {
        Self { time_limit, ..*self }
    }
}
