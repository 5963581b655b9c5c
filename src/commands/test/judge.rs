//! One run of a solution, and what to make of it.

use std::io;
use std::rc::Rc;
use std::time::Duration;

use super::runner::{Ending, Limits, Run, Runner};
use crate::base::memory::Mebibytes;
use crate::commands::compare::{Comparer, Likeness};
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
    /// For a wrong answer, the first case that is wrong, counted from 1.
    pub first_wrong: Option<u64>,
    /// The run before this one timed out.
    pub was_slow_once: bool,
}

impl Judged {
    /// The case to look at: the first wrong one, or else the last.
    pub fn case_to_explain(&self) -> u64 {
        self.first_wrong.unwrap_or(self.test.cases())
    }
}

impl Test {
    pub fn of<P: Problem>(input: Vec<u8>) -> Result<Rc<Self>, Refusal> {
        Ok(Rc::new(Self { answers: judge_file::answers::<P>(&input)?, input }))
    }

    pub fn cases(&self) -> u64 {
        self.answers.iter().filter(|&&byte| byte == b'\n').count() as u64
    }

    fn judge_output(&self, output: &[u8]) -> (Verdict, Option<u64>) {
        let mut comparer = Comparer::new(output);
        for line in self.answers.split_inclusive(|&byte| byte == b'\n') {
            comparer.add(line.trim_ascii_end(), || 0);
        }
        // Only an overlong line can keep bytes in memory from being read.
        let Ok(comparison) = comparer.finish() else { return (Verdict::WrongAnswer, None) };
        let unspaced = |text: &[u8]| Vec::from_iter(text.split(u8::is_ascii_whitespace)).concat();
        match comparison.likeness() {
            Likeness::Same => (Verdict::Passed, None),
            Likeness::Different if unspaced(output) != unspaced(&self.answers) => {
                (Verdict::WrongAnswer, comparison.first_wrong)
            }
            Likeness::Different | Likeness::SameValues => (Verdict::WrongFormat, None),
        }
    }
}

/// Runs a solution under the user's limits.
#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub runner: &'a dyn Runner,
    pub time_limit: Duration,
    pub memory_limit: Option<Mebibytes>,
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
        let run = self.runner.run(&test.input, Limits { time: self.time_limit, stdout_bytes })?;
        let (verdict, first_wrong) = match &run.ending {
            _ if self.memory_limit.is_some_and(|limit| run.peak() > limit) => {
                (Verdict::MemoryLimit, None)
            }
            Ending::TimedOut => (Verdict::TimeLimit, None),
            Ending::PrintedTooMuch => (Verdict::WrongAnswer, None),
            Ending::Exited(0) => test.judge_output(&run.stdout),
            Ending::Exited(code) => (Verdict::Crash(format!("exit code {code}")), None),
            Ending::Signalled(signal) => (Verdict::Crash(signal.clone()), None),
        };
        Ok(Judged { test: Rc::clone(test), run, verdict, first_wrong, was_slow_once: false })
    }

    pub fn within(&self, time_limit: Duration) -> Self {
        Self { time_limit, ..*self }
    }
}
