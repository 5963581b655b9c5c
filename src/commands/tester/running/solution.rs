//! Runs the solution on one test, under the user's limits, and gives the run a verdict.

use std::rc::Rc;
use std::time::Duration;

use super::{
    Ending, Limits, Retry, RunError, Runner, StartCheck, Test, TestResult, Verdict, judge,
};
use crate::base::memory::Mebibytes;

/// A solution is stopped once it has printed this much more than twice the right answers.
const SPARE_OUTPUT: usize = 512 * 1024;
const LEAST_EXTRA_TIME: Duration = Duration::from_secs(3);
/// This is far more than a judge allows.
const LEAST_CEILING: Mebibytes = Mebibytes(1024.0);

/// The user's program, with the limits that it runs under.
#[derive(Clone, Copy)]
pub struct Solution<'a> {
    pub runner: &'a dyn Runner,
    pub check_start: &'a StartCheck,
    pub time_limit: Duration,
    pub memory_limit: Option<Mebibytes>,
    /// Without a memory limit, a run that grows past this counts as one that did not finish.
    pub ceiling: Option<Mebibytes>,
    pub stack_kib: Option<u64>,
}

impl Solution<'_> {
    /// A time-out counts only if a second run also needs more than the time limit, because a cold
    /// start or a busy machine can make one run slow. The second run may go on until the
    /// `retry_limit`, so it can also show whether a slow solution is right.
    pub fn run(&self, test: &Rc<Test>, retry_limit: Duration) -> Result<TestResult, RunError> {
        let first = self.run_once(test)?;
        if first.verdict != Verdict::TimeLimit {
            return Ok(first);
        }
        let is_in_time = |result: &TestResult| result.run.usage.wall < self.time_limit;
        let mut second = self.within(retry_limit).with_ceiling(first.run.peak()).run_once(test)?;
        if second.has_reached_ceiling() && is_in_time(&second) {
            // Our own ceiling must not decide a verdict.
            second = self.run_once(test)?;
        }
        Ok(match second.verdict {
            Verdict::TimeLimit => second,
            _ if is_in_time(&second) => TestResult { retry: Some(Retry::InTime), ..second },
            _ => TestResult { retry: Some(Retry::Late(second.into())), ..first },
        })
    }

    pub fn run_once(&self, test: &Rc<Test>) -> Result<TestResult, RunError> {
        let limits = Limits {
            time: self.time_limit,
            memory: self.memory_limit.or(self.ceiling),
            stdout_bytes: 2 * test.answers.len() + SPARE_OUTPUT,
            stack_kib: self.stack_kib,
        };
        let run = self.runner.run(&test.input, limits).map_err(RunError::Runner)?;
        (self.check_start)(&run).map_err(RunError::CannotStart)?;
        let verdict = match &run.ending {
            _ if self.memory_limit.is_some_and(|limit| run.peak() > limit) => Verdict::MemoryLimit,
            Ending::UsedTooMuchMemory | Ending::TimedOut => Verdict::TimeLimit,
            Ending::PrintedTooMuch => Verdict::Flood,
            Ending::Exited(0) => judge(test, &run.stdout),
            Ending::Exited(code) => Verdict::Crash(format!("exit code {code}")),
            Ending::Signalled(signal) => Verdict::Crash(signal.clone()),
        };
        Ok(TestResult { test: Rc::clone(test), limits, run, verdict, retry: None })
    }

    /// The time for a run that tells a slow solution from a hang.
    pub fn longer_limit(&self) -> Duration {
        self.time_limit + LEAST_EXTRA_TIME.max(self.time_limit / 2)
    }

    pub fn within(&self, time_limit: Duration) -> Self {
        Self { time_limit, ..*self }
    }

    /// The user did not ask for our extra runs, so they must not fill the machine. The user's own
    /// runs have `needed` this much.
    pub fn with_ceiling(&self, needed: Mebibytes) -> Self {
        Self { ceiling: Some(Mebibytes(LEAST_CEILING.0.max(1.5 * needed.0))), ..*self }
    }
}
