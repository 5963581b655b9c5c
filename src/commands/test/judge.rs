//! One run of a solution, and what to make of it.

use std::cmp::Reverse;
use std::io;
use std::rc::Rc;
use std::time::Duration;

use super::runner::{Ending, Limits, Run, Runner};
use crate::base::memory::Mebibytes;
use crate::base::text::lines;
use crate::commands::compare::{Comparer, Comparison, Likeness, is_answer};
use crate::input::Refusal;
use crate::problems::{Problem, judge_file};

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

/// An input with the judge's output for it.
pub struct Test {
    pub input: Vec<u8>,
    pub answers: Vec<u8>,
}

pub struct Judged {
    pub test: Rc<Test>,
    pub run: Run,
    pub verdict: Verdict,
    /// Of the output with the answers, if the run ended well.
    pub comparison: Comparison,
    /// The `comparison` is of the answer lines alone, since that fits better.
    pub has_stray_lines: bool,
    /// The run before this one timed out.
    pub was_slow_once: bool,
}

impl Test {
    pub fn of<P: Problem>(input: Vec<u8>) -> Result<Rc<Self>, Refusal> {
        Ok(Rc::new(Self { answers: judge_file::answers::<P>(&input)?, input }))
    }

    /// The test for cases that we have made or changed, if they are fit to be judge data.
    pub fn if_fit<P: Problem>(cases: &[P::Case]) -> Option<Rc<Self>> {
        let input = judge_file::write::<P>(cases);
        judge_file::first_fault::<P>(&input).is_none().then(|| Self::of::<P>(input).ok())?
    }

    pub fn cases(&self) -> u64 {
        self.answers.iter().filter(|&&byte| byte == b'\n').count() as u64
    }

    fn compare(&self, output: &[u8]) -> Comparison {
        let mut comparer = Comparer::new(output);
        lines(&self.answers).for_each(|line| comparer.add(line, || 0));
        // Only an overlong line can keep bytes in memory from being read.
        comparer.finish().unwrap_or(Comparison { differences: 1, ..Comparison::default() })
    }
}

impl Judged {
    /// The first case with a wrong answer, counted from 1.
    pub fn first_wrong(&self) -> Option<u64> {
        self.comparison.first_wrong.filter(|_| self.verdict == Verdict::WrongAnswer)
    }

    fn judge_output(&mut self) -> Verdict {
        let (test, output) = (&self.test, &self.run.stdout);
        let unspaced = |text: &[u8]| Vec::from_iter(text.split(u8::is_ascii_whitespace)).concat();
        self.comparison = test.compare(output);
        match self.comparison.likeness() {
            Likeness::Same => return Verdict::Passed,
            Likeness::Different if unspaced(output) != unspaced(&test.answers) => {}
            Likeness::Different | Likeness::SameValues => return Verdict::WrongFormat,
        }
        let answer_lines = Vec::from_iter(lines(output).filter(|line| is_answer(line)));
        let of_answers = test.compare(&answer_lines.join(&b'\n'));
        let rank = |it: &Comparison| (it.first_wrong.unwrap_or(u64::MAX), Reverse(it.differences));
        if !answer_lines.is_empty() && rank(&of_answers) > rank(&self.comparison) {
            (self.comparison, self.has_stray_lines) = (of_answers, true);
        }
        if self.comparison.differences == 0 { Verdict::WrongFormat } else { Verdict::WrongAnswer }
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
        let mut judged = Judged {
            test: Rc::clone(test),
            run: self.runner.run(&test.input, limits)?,
            verdict: Verdict::Passed,
            comparison: Comparison::default(),
            has_stray_lines: false,
            was_slow_once: false,
        };
        let is_too_large = self.memory_limit.is_some_and(|limit| judged.run.peak() > limit);
        judged.verdict = match &judged.run.ending {
            _ if is_too_large => Verdict::MemoryLimit,
            Ending::TimedOut => Verdict::TimeLimit,
            Ending::PrintedTooMuch => Verdict::WrongAnswer,
            Ending::Exited(0) => judged.judge_output(),
            Ending::Exited(code) => Verdict::Crash(format!("exit code {code}")),
            Ending::Signalled(signal) => Verdict::Crash(signal.clone()),
        };
        Ok(judged)
    }

    pub fn within(&self, time_limit: Duration) -> Self {
        Self { time_limit, ..*self }
    }
}
