//! Runs the failing inputs again, and chooses the one to show.
//!
//! Shrinking ends at an input that is very close to passing. If the point of failure moves from run
//! to run, as it does for a stack overflow, such an input fails only sometimes. We then go back
//! through the history in steps that double. With long steps, we soon reach an input that always
//! fails. We also try only a few inputs, so it is less likely that one seems reliable by luck.

use std::io;
use std::time::Duration;

use super::Caveat;
use super::history::History;
use super::log::Tally;
use super::trials::Trials;
use crate::commands::tester::running::{Solution, TestResult, Verdict};

/// An input gets `least_runs` runs. A quick one gets up to [`MOST_RUNS`], until the `time` is over.
#[derive(Clone, Copy)]
struct Effort {
    least_runs: u64,
    time: Duration,
}

const MOST_RUNS: u64 = 20;
const USUAL: Effort = Effort { least_runs: 7, time: Duration::from_millis(500) };
/// For a solution that has already passed an input that it failed before.
const CLOSER: Effort = Effort { least_runs: 10, time: Duration::from_secs(3) };

/// Takes the `history` back to a small input that never passed. If even the first input passes at
/// times, the choice is between that one and the smallest.
pub fn choose(
    trials: &mut Trials,
    solution: Solution,
    history: &mut History,
) -> io::Result<Option<Caveat>> {
    trials.show_progress("running the failing input again");
    let (first, smallest) = (history.first(), history.smallest());
    if until_a_pass(trials, solution, smallest, USUAL)?.passes == 0 {
        return Ok(None);
    }
    let mut chosen = 0;
    if until_a_pass(trials, solution, first, CLOSER)?.passes == 0 {
        for step in steps_back(history) {
            let tally = until_a_pass(trials, solution, history.at(step), CLOSER)?;
            if tally.passes == 0 && tally.runs >= CLOSER.least_runs {
                chosen = step;
                break;
            }
        }
    } else if failure_rate(trials, solution, smallest)? >= failure_rate(trials, solution, first)? {
        return Ok(None);
    }
    history.go_back_to(chosen);
    Ok(Some(Caveat::SmallerIsUnsteady))
}

/// The steps between the smallest input and the first that are worth trying. We skip no step that
/// has more cases than the smallest input, because each further case makes a report much longer.
fn steps_back(history: &History) -> impl Iterator<Item = usize> {
    let (last, cases) = (history.steps(), history.smallest().test.cases);
    let fewest_cases = (0..last).find(|&step| history.at(step).test.cases == cases).unwrap_or(last);
    let doubling = (0..).map_while(move |power| last.checked_sub(1 << power));
    let one_by_one = (1..last.min(fewest_cases + 1)).rev();
    doubling.take_while(move |&step| step > fewest_cases).chain(one_by_one)
}

fn until_a_pass(
    trials: &mut Trials,
    solution: Solution,
    failure: &TestResult,
    effort: Effort,
) -> io::Result<Tally> {
    rerun(trials, solution, failure, effort, |tally| tally.passes > 0)
}

pub fn failure_rate(
    trials: &mut Trials,
    solution: Solution,
    failure: &TestResult,
) -> io::Result<f64> {
    let Tally { runs, passes, .. } = rerun(trials, solution, failure, USUAL, |_| false)?;
    Ok((runs - passes) as f64 / runs as f64)
}

/// Gives the tally of all the runs of the input, including the earlier ones.
fn rerun(
    trials: &mut Trials,
    solution: Solution,
    failure: &TestResult,
    effort: Effort,
    is_settled: fn(Tally) -> bool,
) -> io::Result<Tally> {
    let end = trials.elapsed() + effort.time;
    loop {
        let tally = trials.log.tally(failure);
        let wanted_runs = if trials.elapsed() < end { MOST_RUNS } else { effort.least_runs };
        // Only the first input has timed out twice in full. A short run would add nothing to that.
        let has_timed_out = failure.verdict == Verdict::TimeLimit
            && tally.runs - tally.passes - tally.cut_short >= 2;
        if is_settled(tally)
            || has_timed_out
            || tally.runs >= wanted_runs
            || trials.run(solution, &failure.test)?.is_none()
        {
            return Ok(tally);
        }
    }
}
