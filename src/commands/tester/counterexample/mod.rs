//! Turns a failure into the smallest input that shows it, and checks that this input really fails.
//!
//! ```text
//! history          the failures that shrinking has found
//! shrink           runs smaller inputs, for as long as they fail in the same way
//! smaller_inputs   which inputs the shrinking tries, and in what order
//! reruns           runs the failing inputs again, and chooses the one to show
//! time_out         tells a slow solution from a hang
//! experiments      runs that show why the solution fails
//! ```

mod experiments;
mod history;
mod reruns;
mod shrink;
mod smaller_inputs;
mod time_out;

use std::io::{self, ErrorKind};
use std::time::Duration;

use super::cause::Cause;
use super::caveat::Caveat;
use super::solution::{Solution, TestResult};
use super::verdict::Verdict;
use crate::problems::Problem;
use experiments::InUsualLayout;
use history::History;
use reruns::{Choice, Reruns};
use shrink::Shrinking;
pub use time_out::LongerRun;
use time_out::TimeOut;

pub struct Counterexample {
    pub result: TestResult,
    pub findings: Findings,
    /// The number of cases and of bytes in the first failing input, if it was shrunk.
    pub shrunk_from: Option<(u64, usize)>,
}

#[derive(Default)]
pub struct Findings {
    pub cause: Option<Cause>,
    /// Set after a time-out, if no small input was confirmed to hang. Then the input is not shrunk.
    pub longer_run: Option<LongerRun>,
    /// The earliest caveat comes first.
    pub caveats: Vec<Caveat>,
}

/// Shrinks the `first` failure and looks for its cause. If a run cannot be made, this gives the
/// best result so far, together with the error. Ctrl-C also stops the work, but is not an error.
pub fn find<P: Problem>(
    solution: Solution,
    slowest_pass: Option<Duration>,
    first: TestResult,
) -> (Counterexample, Option<io::Error>) {
    let size = (first.test.cases(), first.test.input.len());
    let mut findings = Findings::default();
    findings.caveats.extend(first.was_slow_once.then_some(Caveat::SlowOnce));
    let mut history = History::new(first);
    let error = search::<P>(solution, slowest_pass, &mut history, &mut findings).err();
    findings.caveats.extend(error.is_some().then_some(Caveat::Interrupted));
    let shrunk_from = (history.steps() > 0).then_some(size);
    let found = Counterexample { result: history.into_smallest(), findings, shrunk_from };
    (found, error.filter(|error| error.kind() != ErrorKind::Interrupted))
}

/// Each step stores what it has found at once, because Ctrl-C can end the search in any run.
fn search<P: Problem>(
    solution: Solution,
    slowest_pass: Option<Duration>,
    history: &mut History,
    Findings { cause, longer_run, caveats }: &mut Findings,
) -> io::Result<()> {
    // 1. Does the output depend on the input at all?
    if slowest_pass.is_none() {
        *cause = experiments::prints_nothing::<P>(solution, history.first())?;
        if cause.is_some() {
            return Ok(());
        }
    }
    *cause = experiments::same_output::<P>(solution, history.first())?;

    // 2. Shrinking writes legal cases in the usual layout, so it would lose some failures.
    let fault = history.first().test.first_fault::<P>();
    let is_legal = fault.is_none();
    caveats.extend(fault.map(Caveat::IllegalInput));
    if is_legal && cause.is_none() {
        match experiments::try_usual_layout::<P>(solution, history.at(0))? {
            InUsualLayout::NoDifference => {}
            InUsualLayout::Pass => {
                *cause = Some(Cause::Layout);
                return Ok(());
            }
            InUsualLayout::FailDifferently => {
                caveats.push(Caveat::OtherFailureInUsualLayout);
                return Ok(());
            }
        }
    }

    // 3. Shrink the input.
    let shrinking = if !is_legal {
        Shrinking::Finished
    } else if history.first().verdict == Verdict::TimeLimit {
        match time_out::examine::<P>(solution, slowest_pass, history)? {
            TimeOut::Hang(shrinking) => shrinking,
            TimeOut::Slow(run) => {
                *longer_run = Some(run);
                return Ok(());
            }
        }
    } else {
        // If a smaller input takes far longer, it shows a different bug, so we do not wait for it.
        let limit = Duration::from_secs(1) + 10 * history.first().run.usage.wall;
        let impatient = solution.within(limit.min(solution.time_limit));
        shrink::within::<P>(shrink::BUDGET, impatient, history)?
    };
    if shrinking == Shrinking::OutOfTime {
        caveats.push(Caveat::OutOfTime(shrink::BUDGET));
    }

    // 4. Choose an input that fails again.
    match reruns::choose(solution, history)? {
        Choice::Smallest => {}
        Choice::Larger => caveats.push(Caveat::SmallerIsUnsteady),
        Choice::Unsteady(Reruns { failures, runs }) => {
            caveats.push(Caveat::Unsteady { failures, runs });
            return Ok(());
        }
    }

    // 5. Look for the cause.
    if cause.is_none() {
        *cause = experiments::find_cause::<P>(solution, history.smallest(), history.first())?;
    }
    Ok(())
}
