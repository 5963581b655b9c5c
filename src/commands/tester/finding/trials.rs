//! Makes every run after the first failure. It keeps these runs within one budget, and logs them.

use std::rc::Rc;
use std::time::Duration;

use super::log::Log;
use crate::base::memory::Mebibytes;
use crate::commands::tester::running::{Passes, RunError, Solution, Test, TestResult};

/// This leaves room to shrink for 30 s, and then to confirm a cause with runs that take 2 s each.
const LEAST_BUDGET: Duration = Duration::from_secs(90);
/// Under a high time limit, the budget has room for this many runs.
const LIMITS_IN_BUDGET: u32 = 6;

pub struct Trials<'a> {
    /// The solution under the user's own limits.
    pub solution: Solution<'a>,
    pub first: Rc<TestResult>,
    pub log: Log,
    /// No run is made after an error.
    pub error: Option<RunError>,
    start: Duration,
}

impl<'a> Trials<'a> {
    pub fn after(first: &Rc<TestResult>, solution: Solution<'a>, passes: &Passes) -> Self {
        Self {
            solution: solution.with_ceiling(Mebibytes(first.run.peak().0.max(passes.peak.0.0))),
            first: Rc::clone(first),
            log: Log::new(first, solution.time_limit, passes),
            error: None,
            start: solution.runner.now(),
        }
    }

    /// The time since the first failure.
    pub fn elapsed(&self) -> Duration {
        self.solution.runner.now() - self.start
    }

    /// Gives `None` after an error, or if the rest of the budget is too short for this run.
    pub fn run(&mut self, solution: Solution, test: &Rc<Test>) -> Option<TestResult> {
        let budget = LEAST_BUDGET.max(self.solution.time_limit.saturating_mul(LIMITS_IN_BUDGET));
        if self.error.is_some() || solution.time_limit > budget.saturating_sub(self.elapsed()) {
            return None;
        }
        let result = solution.run_once(test).map_err(|error| self.error = Some(error)).ok()?;
        self.log.add(&result, &self.first);
        Some(result)
    }

    /// If a small input takes far longer than the first failure did, it shows a different mistake,
    /// so we do not wait for it.
    pub fn impatient<'b>(&self, solution: Solution<'b>) -> Solution<'b> {
        let limit = Duration::from_secs(1) + 10 * self.first.run.usage.wall;
        solution.within(limit.min(solution.time_limit))
    }

    pub fn show_progress(&self, text: &str) {
        self.solution.runner.show_progress(text);
    }
}
