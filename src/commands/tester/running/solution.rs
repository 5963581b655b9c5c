//! Runs the solution on one test, under the user's limits, and gives the run a verdict.

use std::io;
use std::mem::{Discriminant, discriminant};
use std::rc::Rc;
use std::time::Duration;

use super::{Ending, Limits, Mismatch, OutputFault, Run, Runner, Test, TextFault, Verdict, judge};
use crate::base::memory::Mebibytes;
use crate::base::text::lines;
use crate::commands::compare::{Quirk, is_answer, same_value};

/// A solution is stopped once it has printed this much more than twice the right answers.
const SPARE_OUTPUT: usize = 512 * 1024;

pub struct TestResult {
    pub test: Rc<Test>,
    pub limits: Limits,
    pub run: Run,
    pub verdict: Verdict,
    pub mismatch: Mismatch,
    /// True if the first run timed out, and this second run did not.
    pub was_slow_once: bool,
}

/// A way of failing. Two runs show the same mistake only if they fail in the same way, and one
/// verdict can have several ways.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Way {
    Passed,
    Text(Discriminant<TextFault>),
    WrongValue,
    MissingAnswer,
    ExtraAnswer,
    Flood,
    /// Python and Java exit with the same code for every exception.
    Crash {
        cause: String,
        exception: Option<String>,
    },
    TimeLimit,
    MemoryLimit,
}

impl TestResult {
    pub fn way(&self) -> Way {
        match (&self.verdict, &self.mismatch.fault) {
            (Verdict::Passed, _) => Way::Passed,
            (Verdict::Crash(cause), _) => {
                Way::Crash { cause: cause.clone(), exception: self.run.exception() }
            }
            (Verdict::TimeLimit, _) => Way::TimeLimit,
            (Verdict::MemoryLimit, _) => Way::MemoryLimit,
            (_, Some(OutputFault::Text(fault))) => Way::Text(discriminant(fault)),
            (_, Some(OutputFault::WrongValue)) => Way::WrongValue,
            (_, Some(OutputFault::MissingAnswer)) => Way::MissingAnswer,
            (_, Some(OutputFault::ExtraAnswer(_))) => Way::ExtraAnswer,
            (_, None) => Way::Flood,
        }
    }

    /// The first case with a wrong answer, counted from 1.
    pub fn first_wrong(&self) -> Option<u64> {
        self.mismatch.comparison.first_wrong.filter(|_| self.verdict == Verdict::WrongAnswer)
    }

    /// The number of cases that have an answer in the output, whether it is right or not.
    pub fn answered(&self) -> u64 {
        self.test.cases.min(lines(&self.run.stdout).filter(|line| is_answer(line)).count() as u64)
    }

    /// True if the output starts with the right value for every case, whatever happened then.
    pub fn has_all_answers(&self) -> bool {
        let mut lines = lines(&self.run.stdout).filter(|line| !line.trim_ascii().is_empty());
        self.test.cases > 0
            && self.test.answer_count() == self.test.cases
            && self
                .test
                .answer_lines()
                .all(|right| lines.next().is_some_and(|line| same_value(line, right)))
    }

    /// The first thing that was forgiven in the output of a pass, and that is worth a note.
    pub fn forgiven(&self) -> Option<Quirk> {
        let is_noted = |quirk: &Quirk| {
            matches!(
                quirk,
                Quirk::LeadingBlankLines | Quirk::TrailingSpaces | Quirk::TrailingBlankLines
            )
        };
        self.mismatch.comparison.quirks.iter().copied().find(is_noted)
    }

    /// True if the run was stopped by the [`Solution::memory_guard`].
    pub fn kept_growing(&self) -> bool {
        self.verdict == Verdict::TimeLimit && self.run.ending == Ending::UsedTooMuchMemory
    }

    pub fn was_stopped_before_reading(&self) -> bool {
        matches!(self.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
            && !self.run.has_read_input
    }
}

/// The user's program, with the limits that it runs under.
#[derive(Clone, Copy)]
pub struct Solution<'a> {
    pub runner: &'a dyn Runner,
    pub time_limit: Duration,
    pub memory_limit: Option<Mebibytes>,
    /// A run that grows past this is stopped, and counts as one that did not finish.
    pub memory_guard: Option<Mebibytes>,
    pub stack_kib: Option<u64>,
}

impl Solution<'_> {
    /// A time-out counts only if a second run also times out, because a cold start or a busy
    /// machine can make one run slow.
    pub fn run(&self, test: &Rc<Test>) -> io::Result<TestResult> {
        match self.run_once(test)? {
            TestResult { verdict: Verdict::TimeLimit, .. } => {
                let second = self.run_once(test)?;
                Ok(TestResult { was_slow_once: second.verdict != Verdict::TimeLimit, ..second })
            }
            first => Ok(first),
        }
    }

    pub fn run_once(&self, test: &Rc<Test>) -> io::Result<TestResult> {
        let stdout_bytes = 2 * test.answers.len() + SPARE_OUTPUT;
        let limits = Limits {
            time: self.time_limit,
            memory: [self.memory_limit, self.memory_guard]
                .into_iter()
                .flatten()
                .reduce(Mebibytes::min),
            stdout_bytes,
            stack_kib: self.stack_kib,
        };
        let run = self.runner.run(&test.input, limits)?;
        let only = |verdict| (verdict, Mismatch::default());
        let (verdict, mismatch) = match &run.ending {
            _ if self.memory_limit.is_some_and(|limit| run.peak() > limit) => {
                only(Verdict::MemoryLimit)
            }
            Ending::UsedTooMuchMemory | Ending::TimedOut => only(Verdict::TimeLimit),
            Ending::PrintedTooMuch => only(Verdict::WrongAnswer),
            Ending::Exited(0) => judge(test, &run.stdout),
            Ending::Exited(code) => only(Verdict::Crash(format!("exit code {code}"))),
            Ending::Signalled(signal) => only(Verdict::Crash(signal.clone())),
        };
        Ok(TestResult {
            test: Rc::clone(test),
            limits,
            run,
            verdict,
            mismatch,
            was_slow_once: false,
        })
    }

    pub fn within(&self, time_limit: Duration) -> Self {
        Self { time_limit, ..*self }
    }
}
