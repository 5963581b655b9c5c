//! Tells a solution that hangs from one that is only slow.
//!
//! A hang times out under any limit, so we can shrink it under a short limit and make many runs.
//! The shrunk input is then run with plenty of time. If it still does not finish, it is the
//! counterexample. If it does finish, the solution is only slow, and a smaller input would tell the
//! user nothing. We then make one longer run of the first input, to check its answers.

use std::io;
use std::time::Duration;

use super::history::History;
use super::reruns;
use super::shrink::{self, Shrinking};
use super::trials::Trials;
use crate::commands::tester::report::caveat::Caveat;
use crate::commands::tester::running::solution::TestResult;
use crate::commands::tester::running::verdict::Verdict;
use crate::problems::Problem;

/// The time for shrinking before we check whether the solution is only slow.
const FIRST_ROUND: Duration = Duration::from_secs(10);
const SECOND_ROUND: Duration = shrink::TIME_ALLOWED.saturating_sub(FIRST_ROUND);
/// A shrunk input gets this much extra time, so that a slightly slow run is not called a hang.
const EXTRA_TIME: Duration = Duration::from_secs(3);
/// The longer run gets three times the user's limit, and at least this much.
const LEAST_LONGER_LIMIT: Duration = Duration::from_secs(10);
/// A pass is never called slow if it took less than this, on top of the start-up.
const LEAST_SLOW_PASS: Duration = Duration::from_millis(250);

pub enum TimeOut {
    /// The smallest input of the history did not finish, even with plenty of time. Further runs can
    /// be stopped at the `short_limit`.
    Hang { short_limit: Duration, caveats: Vec<Caveat> },
    /// Nothing was shown to hang, so the history is back at the first input.
    Slow(LongerRun),
}

pub enum LongerRun {
    Finished(Box<TestResult>),
    /// The run has taken the place of the first failure, unless there was no time to make it.
    Unfinished,
}

/// A limit that is safely above the `time` of a good run.
pub fn short_limit(time: Duration) -> Duration {
    time + time.max(Duration::from_millis(100))
}

pub fn examine<P: Problem>(
    trials: &mut Trials,
    slowest_pass: Option<Duration>,
    history: &mut History,
) -> io::Result<TimeOut> {
    let time_limit = trials.solution.time_limit;
    let start_up = trials.log.quickest().unwrap_or_default();
    let longest_good_run = start_up.max(slowest_pass.unwrap_or_default());
    if longest_good_run - start_up > LEAST_SLOW_PASS.max(time_limit / 4) {
        // The files that passed have already shown that the solution is slow.
        return run_longer(trials, history).map(TimeOut::Slow);
    }

    let short_limit = short_limit(longest_good_run).min(time_limit);
    let impatient = trials.solution.within(short_limit);
    if shrink::within::<P>(FIRST_ROUND, trials, impatient, history)? == Shrinking::Finished {
        match run_smallest_patiently(trials, short_limit, history)? {
            Smallest::OnlySlow => return run_longer(trials, history).map(TimeOut::Slow),
            Smallest::Hangs if reruns::choose(trials, impatient, history)?.is_none() => {
                return Ok(TimeOut::Hang { short_limit, caveats: Vec::new() });
            }
            Smallest::Hangs | Smallest::TimedOutByChance | Smallest::IsTheFirst => {}
        }
    }

    // A second round of shrinking would waste the user's time if the solution is only slow.
    if let finished @ LongerRun::Finished(_) = run_longer(trials, history)? {
        return Ok(TimeOut::Slow(finished));
    }
    let shrinking = shrink::within::<P>(SECOND_ROUND, trials, impatient, history)?;
    let choice = reruns::choose(trials, impatient, history)?;
    Ok(match run_smallest_patiently(trials, short_limit, history)? {
        Smallest::Hangs | Smallest::IsTheFirst => TimeOut::Hang {
            short_limit,
            caveats: shrinking.caveat().into_iter().chain(choice).collect(),
        },
        Smallest::OnlySlow | Smallest::TimedOutByChance => TimeOut::Slow(LongerRun::Unfinished),
    })
}

/// What the smallest input does when it has plenty of time.
enum Smallest {
    /// Shrinking found nothing smaller, so no run was made.
    IsTheFirst,
    Hangs,
    /// It needs more than the short limit, but it was not shown to hang.
    OnlySlow,
    /// It finishes within the short limit.
    TimedOutByChance,
}

/// Unless the smallest input hangs, the `history` goes back to the first input.
fn run_smallest_patiently(
    trials: &mut Trials,
    short_limit: Duration,
    history: &mut History,
) -> io::Result<Smallest> {
    if history.steps() == 0 {
        return Ok(Smallest::IsTheFirst);
    }
    trials.show_progress("running the smallest input with more time");
    let patient = trials.solution.within(trials.solution.time_limit + EXTRA_TIME);
    let outcome = match trials.run(patient, &history.smallest().test)? {
        Some(result) if result.verdict == Verdict::TimeLimit => {
            history.replace(history.steps(), result);
            return Ok(Smallest::Hangs);
        }
        Some(result) if result.run.usage.wall <= short_limit => Smallest::TimedOutByChance,
        _ => Smallest::OnlySlow,
    };
    history.go_back_to(0);
    Ok(outcome)
}

/// Runs the first input with a longer limit. If the run finishes, the `history` goes back to the
/// first input.
fn run_longer(trials: &mut Trials, history: &mut History) -> io::Result<LongerRun> {
    let limit = LEAST_LONGER_LIMIT.max(3 * trials.solution.time_limit);
    trials.show_progress("running the failing file with a longer time limit");
    match trials.run(trials.solution.within(limit), &history.first().test)? {
        Some(result) if result.verdict != Verdict::TimeLimit => {
            history.go_back_to(0);
            return Ok(LongerRun::Finished(Box::new(result)));
        }
        Some(result) => history.replace(0, result),
        None => {}
    }
    Ok(LongerRun::Unfinished)
}
