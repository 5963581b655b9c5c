//! Turns a failure into the smallest input that shows it, and checks that this input really fails.
//!
//! Every run goes through [`Trials`], which logs it. What the report says about the runs is read
//! from that log at the very end. So a later run can always correct what an earlier one suggested.
//!
//! ```text
//! trials             makes each run, within one time budget
//! log                the record of all these runs, and the counts that come from it
//! history            the failures that shrinking has found
//!
//! unrelated_inputs   tries a few small inputs, to see whether the input matters
//! shrink             runs smaller inputs, for as long as they fail in the same way
//! smaller_inputs     which inputs the shrinking tries, and in what order
//! reruns             runs the failing inputs again, and chooses the one to show
//! time_out           tells a slow solution from a hang
//! experiments        looks for a change that makes the solution pass, and rules out chance
//! ```

mod experiments;
mod history;
mod log;
mod reruns;
mod shrink;
mod smaller_inputs;
mod time_out;
mod trials;
mod unrelated_inputs;

use std::io::{self, ErrorKind};
use std::time::Duration;

use crate::commands::tester::report::cause::Cause;
use crate::commands::tester::report::caveat::Caveat;
use crate::commands::tester::report::observations::{InCommon, Sameness, Tally, Waits};
use crate::commands::tester::report::pass::Passes;
use crate::commands::tester::running::solution::{Solution, TestResult};
use crate::commands::tester::running::verdict::Verdict;
use crate::problems::Problem;
use experiments::InUsualLayout;
use history::History;
use shrink::Shrinking;
use time_out::{LongerRun, TimeOut};
use trials::Trials;

pub struct Counterexample {
    pub result: TestResult,
    pub findings: Findings,
    /// The number of cases and of bytes in the first failing input, if it was shrunk.
    pub shrunk_from: Option<(u64, usize)>,
    /// All the runs of the input in `result`.
    pub tally: Tally,
    pub sameness: Option<Sameness>,
    pub waits: Waits,
}

#[derive(Default)]
pub struct Findings {
    pub cause: Option<Cause>,
    /// After a time-out: a run of the same input that finished under a longer limit.
    pub longer_run: Option<Box<TestResult>>,
    /// The earliest caveat comes first.
    pub caveats: Vec<Caveat>,
}

/// Shrinks the `first` failure and looks for its cause. If a run cannot be made, this gives the
/// best result so far, together with the error. Ctrl-C also stops the work, but is not an error.
pub fn find<P: Problem>(
    solution: Solution,
    passes: &Passes,
    first: TestResult,
) -> (Counterexample, Option<io::Error>) {
    let size = (first.test.cases(), first.test.input.len());
    let mut trials = Trials::after(&first, solution, passes);
    let mut findings = Findings::default();
    findings.caveats.extend(first.was_slow_once.then_some(Caveat::SlowOnce));
    let mut history = History::new(first);
    let error = search::<P>(&mut trials, passes.slowest(), &mut history, &mut findings).err();
    findings.caveats.extend(error.is_some().then_some(Caveat::Interrupted));

    let shrunk_from = (history.steps() > 0).then_some(size);
    let (result, log) = (history.into_smallest(), trials.log);
    let tally = log.tally(&result);
    let (sameness, waits) = (log.sameness(), log.waits());
    let found = Counterexample { result, findings, shrunk_from, tally, sameness, waits };
    (found, error.filter(|error| error.kind() != ErrorKind::Interrupted))
}

/// Each step stores what it has found at once, because Ctrl-C can end the search in any run.
fn search<P: Problem>(
    trials: &mut Trials,
    slowest_pass: Option<Duration>,
    history: &mut History,
    Findings { cause, longer_run, caveats }: &mut Findings,
) -> io::Result<()> {
    let fault = history.first().test.first_fault::<P>();
    let is_legal = fault.is_none();

    // 1. Does the input matter at all?
    unrelated_inputs::run::<P>(trials, history.first(), is_legal)?;

    // 2. Shrinking writes legal cases in the usual layout, so it would lose some failures.
    caveats.extend(fault.map(Caveat::IllegalInput));
    if is_legal {
        match experiments::try_usual_layout::<P>(trials, history.first())? {
            InUsualLayout::NoDifference => {}
            InUsualLayout::Pass(layout) => {
                *cause = Some(layout);
                return Ok(());
            }
            InUsualLayout::FailDifferently => {
                caveats.push(Caveat::OtherFailureInUsualLayout);
                return Ok(());
            }
        }
    }

    // 3. Shrink the input, and choose one that fails again. If the solution hangs, the later steps
    // use a short time limit.
    let mut solution = trials.solution;
    if history.first().verdict != Verdict::TimeLimit {
        if is_legal {
            caveats.extend(shrink_quickly::<P>(trials, history)?.caveat());
        }
        caveats.extend(reruns::choose(trials, solution, history)?);
    } else if !is_legal {
        return Ok(());
    } else {
        match time_out::examine::<P>(trials, slowest_pass, history)? {
            TimeOut::Hang { short_limit, caveats: more } => {
                caveats.extend(more);
                solution = solution.within(short_limit);
            }
            TimeOut::Slow(LongerRun::Finished(result)) => {
                *longer_run = Some(result);
                return Ok(());
            }
            TimeOut::Slow(LongerRun::Unfinished) => return Ok(()),
        }
    }

    // 4. Look for the cause, unless the input has passed without any change.
    if !trials.has_passed(history.smallest()) {
        *cause = experiments::find_cause::<P>(trials, solution, history.smallest(), is_legal)?;
    }

    // 5. The experiments ran the input again. They may have shown that it only seemed reliable.
    if trials.has_passed(history.smallest()) && !trials.has_passed(history.first()) {
        caveats.push(reruns::choose_first(trials, history)?);
    }
    Ok(())
}

/// Shrinks a failure that is not a time-out.
fn shrink_quickly<P: Problem>(trials: &mut Trials, history: &mut History) -> io::Result<Shrinking> {
    // If a smaller input takes far longer, it shows a different bug, so we do not wait for it.
    let limit = Duration::from_secs(1) + 10 * history.first().run.usage.wall;
    let impatient = trials.solution.within(limit.min(trials.solution.time_limit));
    let shrinking = shrink::within::<P>(shrink::TIME_ALLOWED, trials, impatient, history)?;
    if trials.log.all_runs_share(InCommon::NoOutput) {
        // The report will show no input, and `--save` writes the file as it was.
        history.go_back_to(0);
        return Ok(Shrinking::Finished);
    }
    Ok(shrinking)
}
