//! Chooses a short time limit for the search after a time-out.
//!
//! The second run of the failing input had extra time. If it finished, the solution is only slow,
//! and a smaller input would tell the user nothing. If not, it may hang. A hang times out under any
//! limit, so the search can make many runs under a short one.

use std::time::Duration;

use super::other_inputs::other_than;
use super::trials::Trials;
use crate::commands::tester::running::{Passes, Solution, Verdict};
use crate::problems::Problem;

/// We wait this long to see how much time the solution needs to start.
const LONGEST_START: Duration = Duration::from_secs(2);
/// The short limit is twice the time of a good run, and at least this much more than that time.
const LEAST_MARGIN: Duration = Duration::from_millis(100);

/// Gives `None` if a search is not worth its time.
pub fn with_short_limit<'a, P: Problem>(
    trials: &mut Trials<'a>,
    passes: &Passes,
) -> Option<Solution<'a>> {
    if trials.first.late_run().is_some() || trials.first.test.first_fault::<P>().is_some() {
        return None;
    }
    let solution = trials.solution;
    let good_run = passes.slowest().or_else(|| start_up::<P>(trials)).unwrap_or_default();
    // A report may show the limit, so it is a whole number of milliseconds.
    let good_run = Duration::from_millis(good_run.as_millis() as u64);
    let limit = (good_run + good_run.max(LEAST_MARGIN)).min(solution.time_limit);
    // A pass under this limit must be far quicker than the failure, or it would explain nothing.
    // The times of two halves of the cases may simply add up to a time-out.
    (4 * limit <= solution.longer_limit()).then(|| solution.within(limit))
}

/// The time of a run on a tiny input, if that run finishes.
fn start_up<P: Problem>(trials: &mut Trials) -> Option<Duration> {
    trials.show_progress("trying a tiny input");
    let solution = trials.solution.within(LONGEST_START.min(trials.solution.time_limit));
    let result = trials.run(solution, other_than::<P>(&trials.first.test).first()?)?;
    (result.verdict != Verdict::TimeLimit).then_some(result.run.usage.wall)
}
