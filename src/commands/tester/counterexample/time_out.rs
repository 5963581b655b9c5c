//! Tells a solution that hangs from one that is only slow.
//!
//! A hang times out under any limit, so we can shrink it under a short limit and make many runs.
//! The shrunk input is then run with plenty of time. If it still does not finish, it is the
//! counterexample. If it does finish, the solution is only slow, and a smaller input would tell the
//! user nothing. We then make one longer run of the first input, to check its answers.

use std::time::Duration;
use std::{fmt, io};

use super::experiments::small_inputs;
use super::history::History;
use super::shrink::{self, Shrinking};
use crate::commands::tester::run::{Ending, Run};
use crate::commands::tester::solution::{Solution, TestResult};
use crate::commands::tester::verdict::Verdict;
use crate::problems::Problem;

const SHORTEST_LIMIT: Duration = Duration::from_millis(250);
/// The part of the budget that is spent before we check whether the solution is only slow.
const FIRST_BUDGET: Duration = Duration::from_secs(10);
/// A shrunk input gets this much extra time, so that a slightly slow run is not called a hang.
const EXTRA_TIME: Duration = Duration::from_secs(3);
/// The longer run gets three times the user's limit, and at least this much.
const MIN_LONGER_LIMIT: Duration = Duration::from_secs(10);

/// The run of a slow solution with a longer time limit.
#[derive(Debug, PartialEq)]
pub struct LongerRun {
    limit: Duration,
    time: Duration,
    ending: Ending,
    verdict: Verdict,
}

impl fmt::Display for LongerRun {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let time = format!("{:.2} s", self.time.as_secs_f64());
        let result = match &self.verdict {
            Verdict::Passed => format!("finished in {time}, and its answers were right"),
            Verdict::WrongFormat => {
                format!("finished in {time}, with right values in the wrong format")
            }
            Verdict::WrongAnswer if self.ending == Ending::PrintedTooMuch => {
                format!("was stopped after {time} for printing too much")
            }
            Verdict::WrongAnswer => format!("finished in {time}, but it gave a wrong answer"),
            Verdict::Crash(cause) => format!("crashed after {time} ({cause})"),
            Verdict::MemoryLimit => format!("ran for {time}, and used too much memory"),
            Verdict::TimeLimit => "did not finish either, so it is very slow or it hangs".into(),
        };
        write!(f, "with a limit of {} s, the solution {result}", self.limit.as_secs_f64())?;
        write!(f, "\n  run again with a higher --time-limit to check the remaining files")
    }
}

pub enum TimeOut {
    /// The smallest input of the history does not finish, even with plenty of time.
    Hang(Shrinking),
    /// No small input was shown to hang, so the history is back at the first input.
    Slow(LongerRun),
}

/// What one round of shrinking under a short limit has found.
enum Round {
    /// The smallest input does not finish with plenty of time either.
    Hangs(Shrinking),
    NothingSmaller(Shrinking),
    /// The smallest input finishes, but it needs more than the short limit.
    OnlySlow,
    /// The smallest input is quick, so it timed out by chance.
    TimedOutByChance,
}

pub fn examine<P: Problem>(
    solution: Solution,
    slowest_pass: Option<Duration>,
    history: &mut History,
) -> io::Result<TimeOut> {
    let start_up = start_up_time::<P>(solution, history.first())?;
    let longest_good_run = start_up.max(slowest_pass.unwrap_or_default());
    if longest_good_run - start_up > SHORTEST_LIMIT.max(solution.time_limit / 4) {
        // The files that passed have already shown that the solution is slow.
        return Ok(TimeOut::Slow(run_longer(solution, history.first())?));
    }

    let limit = SHORTEST_LIMIT.max(2 * longest_good_run);
    let second_limit = match shrink_round::<P>(solution, limit, FIRST_BUDGET, history)? {
        Round::Hangs(Shrinking::Finished) => return Ok(TimeOut::Hang(Shrinking::Finished)),
        Round::OnlySlow => return Ok(TimeOut::Slow(run_longer(solution, history.first())?)),
        Round::Hangs(Shrinking::OutOfTime) | Round::NothingSmaller(_) => limit,
        Round::TimedOutByChance => 4 * limit,
    };
    let longer_run = run_longer(solution, history.first())?;
    if longer_run.verdict != Verdict::TimeLimit {
        history.go_back_to(0);
        return Ok(TimeOut::Slow(longer_run));
    }
    let budget = shrink::BUDGET - FIRST_BUDGET;
    Ok(match shrink_round::<P>(solution, second_limit, budget, history)? {
        Round::Hangs(shrinking) | Round::NothingSmaller(shrinking) => TimeOut::Hang(shrinking),
        Round::OnlySlow | Round::TimedOutByChance => TimeOut::Slow(longer_run),
    })
}

/// Shrinks under the short `limit`, and then runs the result with plenty of time. If that run
/// finishes, the `history` goes back to the first input.
fn shrink_round<P: Problem>(
    solution: Solution,
    limit: Duration,
    budget: Duration,
    history: &mut History,
) -> io::Result<Round> {
    let limit = limit.min(solution.time_limit);
    let shrinking = shrink::within::<P>(budget, solution.within(limit), history)?;
    if history.steps() == 0 {
        return Ok(Round::NothingSmaller(shrinking));
    }
    solution.runner.show_progress("running the failing input again");
    let patient = solution.within(solution.time_limit + EXTRA_TIME);
    let result = patient.run_once(&history.smallest().test)?;
    if result.verdict == Verdict::TimeLimit {
        *history.at(history.steps()) = result;
        return Ok(Round::Hangs(shrinking));
    }
    history.go_back_to(0);
    Ok(if result.run.usage.wall > limit { Round::OnlySlow } else { Round::TimedOutByChance })
}

/// The time that the solution needs for a tiny input, or zero if it hangs on that too.
fn start_up_time<P: Problem>(solution: Solution, first: &TestResult) -> io::Result<Duration> {
    let inputs = small_inputs::<P>(&first.test);
    let result = inputs.get(1).map(|tiny| solution.run_once(tiny)).transpose()?;
    let finished = result.filter(|result| result.verdict != Verdict::TimeLimit);
    Ok(finished.map_or(Duration::ZERO, |result| result.run.usage.wall))
}

fn run_longer(solution: Solution, first: &TestResult) -> io::Result<LongerRun> {
    solution.runner.show_progress("running the failing file with a longer time limit");
    let limit = MIN_LONGER_LIMIT.max(3 * solution.time_limit);
    let result = solution.within(limit).run_once(&first.test)?;
    let Run { ending, usage, .. } = result.run;
    Ok(LongerRun { limit, time: usage.wall, ending, verdict: result.verdict })
}
