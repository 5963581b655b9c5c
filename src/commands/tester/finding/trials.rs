//! Makes every run after the first failure. It keeps these runs within one budget of time and
//! memory, and logs them.

use std::io;
use std::rc::Rc;
use std::time::Duration;

use super::log::Log;
use crate::base::memory::Mebibytes;
use crate::commands::tester::running::{Passes, Solution, Test, TestResult, Verdict};

/// This leaves room to shrink for 30 s, and then to confirm a cause with runs that take 2 s each.
const LEAST_BUDGET: Duration = Duration::from_secs(90);
/// Telling a slow solution from a hang can take this many times the time limit.
const LIMITS_IN_BUDGET: u32 = 6;

/// The user did not ask for these runs, so they must not fill the machine. Each may use this much,
/// which is more than a judge allows, or 1.5 times the memory of the user's own runs.
const LEAST_MEMORY_GUARD: Mebibytes = Mebibytes(1024.0);

pub struct Trials<'a> {
    /// The solution under the user's own limits.
    pub solution: Solution<'a>,
    pub log: Log,
    start: Duration,
}

impl<'a> Trials<'a> {
    pub fn after(first: &TestResult, mut solution: Solution<'a>, passes: &Passes) -> Self {
        let needed = first.run.peak().0.max(passes.peak.0.0);
        solution.memory_guard = Some(Mebibytes(LEAST_MEMORY_GUARD.0.max(1.5 * needed)));
        let mut log = Log::new(solution.time_limit, passes.slowest().is_some());
        log.add(first);
        if first.verdict == Verdict::TimeLimit {
            // This verdict needs two runs that time out.
            log.add(first);
        }
        Self { solution, log, start: solution.runner.now() }
    }

    /// The time since the first failure.
    pub fn elapsed(&self) -> Duration {
        self.solution.runner.now() - self.start
    }

    /// Gives `None` if the rest of the budget is less than the time that this run may take.
    pub fn run(&mut self, solution: Solution, test: &Rc<Test>) -> io::Result<Option<TestResult>> {
        let budget = LEAST_BUDGET.max(self.solution.time_limit.saturating_mul(LIMITS_IN_BUDGET));
        if solution.time_limit > budget.saturating_sub(self.elapsed()) {
            return Ok(None);
        }
        let result = solution.run_once(test)?;
        self.log.add(&result);
        Ok(Some(result))
    }

    /// If a small input takes far longer than this `failure` did, it shows a different bug, so we do
    /// not wait for it.
    pub fn impatient(&self, failure: &TestResult) -> Solution<'a> {
        let limit = Duration::from_secs(1) + 10 * failure.run.usage.wall;
        self.solution.within(limit.min(self.solution.time_limit))
    }

    /// True if the input of this `failure` has also passed.
    pub fn has_passed(&self, failure: &TestResult) -> bool {
        self.log.tally(failure).passes > 0
    }

    pub fn show_progress(&self, text: &str) {
        self.solution.runner.show_progress(text);
    }
}
