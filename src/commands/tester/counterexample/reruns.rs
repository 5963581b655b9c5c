//! Runs the failing inputs again, and chooses the one to show.
//!
//! Shrinking ends at an input that is very close to passing. For a stack overflow, such an input
//! fails or passes by chance, because the stack starts at a random address. A slightly larger input
//! then makes a better report.

use std::io;
use std::time::Duration;

use super::history::History;
use crate::commands::tester::solution::{Solution, TestResult};
use crate::commands::tester::verdict::Verdict;

/// An input is run again up to `RERUNS` times, or until `RERUN_TIME` has passed.
const RERUNS: u32 = 10;
const RERUN_TIME: Duration = Duration::from_secs(1);

/// How often an input failed when it was run again.
#[derive(Clone, Copy)]
pub struct Reruns {
    pub failures: u32,
    pub runs: u32,
}

impl Reruns {
    pub fn all_failed(self) -> bool {
        self.failures == self.runs
    }
}

pub enum Choice {
    /// The smallest input failed in every rerun.
    Smallest,
    /// A larger input failed in every rerun, and the smallest did not.
    Larger,
    /// No input failed in every rerun.
    Unsteady(Reruns),
}

/// Takes the `history` back to the best input. An input that fails in every rerun is best, and an
/// input that fails in some reruns comes next.
pub fn choose(solution: Solution, history: &mut History) -> io::Result<Choice> {
    let smallest = history.steps();
    let (mut best, mut best_reruns) = (smallest, of(solution, history.at(smallest))?);
    for step in (0..smallest).rev() {
        let is_cheap = step > 0 && history.at(step).run.usage.wall < RERUN_TIME / RERUNS;
        if best_reruns.failures == 0 || is_cheap && !best_reruns.all_failed() {
            let reruns = of(solution, history.at(step))?;
            if reruns.all_failed() || reruns.failures > 0 && best_reruns.failures == 0 {
                (best, best_reruns) = (step, reruns);
            }
        }
    }
    history.go_back_to(best);
    Ok(match best_reruns.all_failed() {
        true if best == smallest => Choice::Smallest,
        true => Choice::Larger,
        false => Choice::Unsteady(best_reruns),
    })
}

/// Runs the input of a `failure` again, and replaces the `failure` with the latest one.
pub fn of(solution: Solution, failure: &mut TestResult) -> io::Result<Reruns> {
    if failure.verdict == Verdict::TimeLimit {
        // `Solution::run` has already seen this input time out twice.
        return Ok(Reruns { failures: 1, runs: 1 });
    }
    solution.runner.show_progress("running the failing input again");
    let (start, mut failures, mut runs) = (solution.runner.now(), 0, 0);
    while runs == 0 || (runs < RERUNS && solution.runner.now() - start < RERUN_TIME) {
        let result = solution.run_once(&failure.test)?;
        runs += 1;
        if result.verdict == failure.verdict {
            *failure = result;
            failures += 1;
        }
    }
    Ok(Reruns { failures, runs })
}
