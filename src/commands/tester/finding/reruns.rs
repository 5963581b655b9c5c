//! Runs the failing inputs again, and chooses the one to show.
//!
//! Shrinking ends at an input that is very close to passing. If the point of failure moves from run
//! to run, as it does for a stack overflow, such an input fails only sometimes. We then go back
//! through the history in steps that double. With long steps, we soon reach an input that always
//! fails. We also try only a few inputs, so it is less likely that one seems reliable by luck.

use std::io;
use std::time::Duration;

use super::history::History;
use super::trials::Trials;
use crate::commands::tester::report::caveat::Caveat;
use crate::commands::tester::report::observations::Tally;
use crate::commands::tester::running::solution::Solution;
use crate::commands::tester::running::verdict::Verdict;

/// An input gets `least_runs` runs. A quick one gets more, until the `time` has passed.
#[derive(Clone, Copy)]
struct Effort {
    least_runs: u64,
    time: Duration,
    stops_at_a_pass: bool,
}

const MOST_RUNS: u64 = 20;
const FIRST_CHECK: Effort =
    Effort { least_runs: 7, time: Duration::from_secs(1), stops_at_a_pass: true };
/// For a solution that has already passed an input that it failed before.
const CLOSER_CHECK: Effort = Effort { least_runs: 10, time: Duration::from_secs(3), ..FIRST_CHECK };
const FULL_COUNT: Effort = Effort { stops_at_a_pass: false, ..FIRST_CHECK };

/// Takes the `history` back to a small input that never passed. If even the first input passes at
/// times, the choice is between that one and the smallest.
pub fn choose(
    trials: &mut Trials,
    solution: Solution,
    history: &mut History,
) -> io::Result<Option<Caveat>> {
    trials.show_progress("running the failing input again");
    let last = history.steps();
    let mut count = |step, effort| rerun(trials, solution, history, step, effort);
    let mut smallest = count(last, FIRST_CHECK)?;
    let chosen = if smallest.passes == 0 {
        last
    } else if count(0, CLOSER_CHECK)?.passes > 0 {
        smallest = count(last, FULL_COUNT)?;
        if count(0, FULL_COUNT)?.failure_rate() > smallest.failure_rate() { 0 } else { last }
    } else {
        let mut reliable = 0;
        for step in steps_back(history) {
            let tally = count(step, CLOSER_CHECK)?;
            if tally.passes == 0 && tally.runs >= CLOSER_CHECK.least_runs {
                reliable = step;
                break;
            }
        }
        reliable
    };
    history.go_back_to(chosen);
    Ok((chosen < last).then_some(Caveat::SmallerIsUnsteady(smallest)))
}

/// Goes back to the first input, because the chosen one has passed after all.
pub fn choose_first(trials: &mut Trials, history: &mut History) -> io::Result<Caveat> {
    let smallest = trials.log.tally(history.smallest());
    history.go_back_to(0);
    rerun(trials, trials.solution, history, 0, FULL_COUNT)?;
    Ok(Caveat::SmallerIsUnsteady(smallest))
}

/// The steps between the smallest input and the first that are worth trying. We skip no step that
/// has more cases than the smallest input, because each further case makes a report much longer.
fn steps_back(history: &History) -> impl Iterator<Item = usize> {
    let (last, cases) = (history.steps(), history.smallest().test.cases());
    let fewest_cases =
        (0..last).find(|&step| history.at(step).test.cases() == cases).unwrap_or(last);
    let doubling = (0..).map_while(move |power| last.checked_sub(1 << power));
    let one_by_one = (1..last.min(fewest_cases + 1)).rev();
    doubling.take_while(move |&step| step > fewest_cases).chain(one_by_one)
}

/// Gives the tally of all the runs of the input at this `step`, including the earlier ones.
fn rerun(
    trials: &mut Trials,
    solution: Solution,
    history: &History,
    step: usize,
    effort: Effort,
) -> io::Result<Tally> {
    let (failure, end) = (history.at(step), trials.elapsed() + effort.time);
    // The first input has already timed out twice, and each further run would be a long wait.
    let is_settled = step == 0 && failure.verdict == Verdict::TimeLimit;
    loop {
        let tally = trials.log.tally(failure);
        let wanted_runs = if trials.elapsed() < end { MOST_RUNS } else { effort.least_runs };
        let is_enough = tally.runs >= wanted_runs || effort.stops_at_a_pass && tally.passes > 0;
        if is_settled || is_enough || trials.run(solution, &failure.test)?.is_none() {
            return Ok(tally);
        }
    }
}
