//! Runs the solution on one test, under the user's limits, and gives the run a verdict.

use std::io;
use std::rc::Rc;
use std::time::Duration;

use crate::base::memory::Mebibytes;
use crate::commands::compare::{Difference, Found};
use crate::commands::tester::report::stderr;
use crate::commands::tester::running::verdict::{Mismatch, Test, Verdict};
use crate::commands::tester::running::{Ending, Limits, Run, Runner};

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

/// Two runs show the same mistake only if they fail in the same way. One verdict has several ways.
#[derive(PartialEq, Eq)]
pub struct WayOfFailing {
    verdict: Verdict,
    printed_too_much: bool,
    first_difference: Option<FirstDifference>,
    /// Python and Java exit with the same code for every exception.
    exception: Option<String>,
}

#[derive(PartialEq, Eq)]
enum FirstDifference {
    Foreign,
    StrayLines,
    WrongLine,
    MissingLine,
    ExtraLine,
}

impl TestResult {
    pub fn way_of_failing(&self) -> WayOfFailing {
        let Mismatch { comparison, has_stray_lines, foreign } = &self.mismatch;
        let first_difference = match comparison.first_differences.first() {
            _ if self.verdict == Verdict::WrongFormat && *has_stray_lines => {
                Some(FirstDifference::StrayLines)
            }
            _ if self.verdict == Verdict::WrongFormat && foreign.is_some() => {
                Some(FirstDifference::Foreign)
            }
            Some(Difference::Case { found: Found::Line(_), .. }) => {
                Some(FirstDifference::WrongLine)
            }
            Some(Difference::Case { .. }) => Some(FirstDifference::MissingLine),
            Some(Difference::Extra { .. }) => Some(FirstDifference::ExtraLine),
            None => None,
        };
        WayOfFailing {
            verdict: self.verdict.clone(),
            printed_too_much: self.run.ending == Ending::PrintedTooMuch,
            first_difference,
            exception: stderr::exception(&self.run.stderr)
                .filter(|_| matches!(self.verdict, Verdict::Crash(_))),
        }
    }

    /// The first case with a wrong answer, counted from 1.
    pub fn first_wrong(&self) -> Option<u64> {
        self.mismatch.comparison.first_wrong.filter(|_| self.verdict == Verdict::WrongAnswer)
    }

    /// True for a crash that came after all the right answers.
    pub fn crashed_after_answering(&self) -> bool {
        matches!(self.verdict, Verdict::Crash(_))
            && self.test.judge_output(&self.run.stdout).0 == Verdict::Passed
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
            Ending::Exited(0) => test.judge_output(&run.stdout),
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
