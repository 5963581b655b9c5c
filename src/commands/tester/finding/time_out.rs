//! Tells a solution that hangs from one that is only slow.
//!
//! A hang times out under any limit, so we can shrink it under a short limit and make many runs.
//! The shrunk input is then run with extra time. If it still does not finish, it is the
//! counterexample. If it does finish, the solution is only slow, and a smaller input would tell the
//! user nothing. We then make one longer run of the first input, to check its answers.

use std::io;
use std::time::Duration;

use super::history::History;
use super::trials::Trials;
use super::{Caveat, reruns, shrink};
use crate::commands::tester::running::{TestResult, Verdict};
use crate::problems::Problem;

/// This is short, because it is wasted if the solution is only slow.
const TIME_TO_SHRINK: Duration = Duration::from_secs(10);
/// A shrunk input gets this much extra time, so that a slightly slow run is not called a hang.
const EXTRA_TIME: Duration = Duration::from_secs(3);
/// If no run has finished, the solution may only be slow to start, so it gets at least this long.
const LONGEST_START: Duration = Duration::from_secs(8);
/// The longer run gets three times the user's limit, and at least this much.
const LEAST_LONGER_LIMIT: Duration = Duration::from_secs(10);
/// A pass is never called slow if it took less than this, on top of the start-up.
const LEAST_SLOW_PASS: Duration = Duration::from_millis(250);

pub enum TimeOut {
    /// The smallest input did not finish, even with extra time. Further runs can be stopped at the
    /// `short_limit`.
    Hang { short_limit: Duration },
    /// Nothing was shown to hang, so the history is back at the first input. This holds the longer
    /// run, if that run finished.
    Slow(Option<Box<TestResult>>),
}

/// A limit that is safely above the `time` of a good run.
pub fn short_limit(time: Duration) -> Duration {
    time + time.max(Duration::from_millis(100))
}

pub fn examine<P: Problem>(
    trials: &mut Trials,
    slowest_pass: Option<Duration>,
    is_legal: bool,
    history: &mut History,
    caveats: &mut Vec<Caveat>,
) -> io::Result<TimeOut> {
    let time_limit = trials.solution.time_limit;
    let start_up = trials.log.quickest().unwrap_or_default();
    let longest_good_run = start_up.max(slowest_pass.unwrap_or_default());
    let has_slow_pass = longest_good_run - start_up > LEAST_SLOW_PASS.max(time_limit / 4);
    if !is_legal || has_slow_pass {
        return run_longer(trials, history).map(TimeOut::Slow);
    }

    let short_limit = short_limit(longest_good_run).min(time_limit);
    let (impatient, end) = (trials.solution.within(short_limit), trials.elapsed() + TIME_TO_SHRINK);
    let mut out_of_time = shrink::until::<P>(end, trials, impatient, history)?;
    let mut finished_in = run_smallest_patiently(trials, history)?;
    if finished_in.is_some_and(|time| time < short_limit / 2) {
        // This input timed out only by chance, so the shrinking starts again from the one before.
        history.go_back_to(history.steps() - 1);
        out_of_time = shrink::until::<P>(end, trials, impatient, history)?;
        finished_in = run_smallest_patiently(trials, history)?;
    }
    let mut unsteady = None;
    if finished_in.is_none() {
        unsteady = reruns::choose(trials, impatient, history)?;
    }
    if unsteady.is_some() {
        finished_in = run_smallest_patiently(trials, history)?;
    }

    if let Some(time) = finished_in {
        history.go_back_to(0);
        caveats.push(Caveat::SmallerFinishes(time));
        return run_longer(trials, history).map(TimeOut::Slow);
    }
    if history.steps() == 0
        && let finished @ Some(_) = run_longer(trials, history)?
    {
        return Ok(TimeOut::Slow(finished));
    }
    caveats.extend(unsteady.or(out_of_time));
    Ok(TimeOut::Hang { short_limit })
}

/// Gives the time in which the smallest input finished, if it is not the first input.
fn run_smallest_patiently(
    trials: &mut Trials,
    history: &mut History,
) -> io::Result<Option<Duration>> {
    if history.steps() == 0 {
        return Ok(None);
    }
    trials.show_progress("running the smallest input with more time");
    let mut limit = trials.solution.time_limit + EXTRA_TIME;
    if trials.log.quickest().is_none() {
        limit = limit.max(LONGEST_START);
    }
    match trials.run(trials.solution.within(limit), &history.smallest().test)? {
        Some(result) if result.verdict != Verdict::TimeLimit => {
            return Ok(Some(result.run.usage.wall));
        }
        Some(result) => history.replace(history.steps(), result),
        None => history.go_back_to(0),
    }
    Ok(None)
}

/// Runs the first input with a longer limit. A run that does not finish takes the place of the
/// first failure.
fn run_longer(trials: &mut Trials, history: &mut History) -> io::Result<Option<Box<TestResult>>> {
    let limit = LEAST_LONGER_LIMIT.max(3 * trials.solution.time_limit);
    trials.show_progress("running the failing file with a longer time limit");
    match trials.run(trials.solution.within(limit), &history.first().test)? {
        Some(result) if result.verdict != Verdict::TimeLimit => return Ok(Some(Box::new(result))),
        Some(result) => history.replace(0, result),
        None => {}
    }
    Ok(None)
}
