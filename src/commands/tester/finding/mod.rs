//! Finds out why a solution fails, and the smallest input that shows it. The result is one
//! [`Diagnosis`], which holds values and no words.
//!
//! Every run goes through [`Trials`], which logs it. The diagnosis is made from that log at the very
//! end. So a later run can always correct what an earlier one suggested.
//!
//! An input is not shrunk if it is not legal, if the failure depends on unusual spaces or line ends,
//! or if the solution is only slow. If the budget is too short to confirm a cause, none is named.
//!
//! ```text
//! trials           makes each run, within one budget of time and memory
//! log              the record of all these runs, and the counts that come from it
//! history          the failures that shrinking has found
//!
//! other_inputs     tries a few small inputs, to see whether the input matters
//! evidence         the solution's answers so far, and what its wrong answers have in common
//! wrong_rules      finds a wrong rule that gives exactly those answers
//! shrink           runs smaller inputs, for as long as they fail in the same way
//! smaller_inputs   which inputs the shrinking tries, and in what order
//! reruns           runs the failing inputs again, and chooses the one to show
//! time_out         tells a slow solution from a hang
//! experiments      looks for a change that makes the solution pass, and rules out chance
//!
//! clue             chooses the most useful thing that all this has shown
//! diagnosis        adds what else a report should show
//! second_opinion   for `--check` with `--test`: whether gridjudge agrees with a golden file
//! ```

mod clue;
mod diagnosis;
mod evidence;
mod experiments;
mod history;
mod log;
mod other_inputs;
mod reruns;
mod second_opinion;
mod shrink;
mod smaller_inputs;
mod time_out;
mod trials;
mod wrong_rules;

use std::io::{self, ErrorKind};
use std::time::Duration;

use super::running::{Passes, Solution, TestResult, Way};
use crate::problems::Problem;
pub use clue::{Clue, Runtime};
pub use diagnosis::{Caveat, Diagnosis};
use evidence::Evidence;
pub use evidence::{Said, WrongAnswers};
pub use experiments::Cause;
use experiments::InUsualLayout;
use history::History;
pub use log::{InCommon, Sameness, Tally};
pub use second_opinion::SecondOpinion;
use time_out::TimeOut;
use trials::Trials;
pub use wrong_rules::RulesThatFit;

/// The part of the budget that shrinking may use.
const TIME_TO_SHRINK: Duration = Duration::from_secs(30);

/// What the search has found, besides its log and its smallest input.
struct Findings<P: Problem> {
    cause: Option<Cause>,
    /// After a time-out: a run of the same input that finished under a longer limit.
    longer_run: Option<Box<TestResult>>,
    evidence: Evidence<P>,
    rules: Option<RulesThatFit>,
    caveats: Vec<Caveat>,
}

/// If a run cannot be made, this gives the best diagnosis so far, together with the error. Ctrl-C
/// also stops the work, but is not an error.
pub fn diagnose<P: Problem>(
    solution: Solution,
    passes: &Passes,
    first: TestResult,
) -> (Diagnosis, Option<io::Error>) {
    let mut trials = Trials::after(&first, solution, passes);
    let mut findings = Findings::<P> {
        cause: None,
        longer_run: None,
        evidence: Evidence::of(passes, &first),
        rules: None,
        caveats: Vec::from_iter(first.was_slow_once.then_some(Caveat::SlowOnce)),
    };
    let mut history = History::new(first);
    let error = search(&mut trials, passes, &mut history, &mut findings).err();
    findings.caveats.extend(error.is_some().then_some(Caveat::Interrupted));
    let diagnosis = Diagnosis::of(history, findings, &trials);
    (diagnosis, error.filter(|error| error.kind() != ErrorKind::Interrupted))
}

/// Each step stores what it has found at once, because Ctrl-C can end the search in any run.
fn search<P: Problem>(
    trials: &mut Trials,
    passes: &Passes,
    history: &mut History,
    Findings { cause, longer_run, evidence, rules, caveats }: &mut Findings<P>,
) -> io::Result<()> {
    let fault = history.first().test.first_fault::<P>();
    let is_legal = fault.is_none();
    caveats.extend(fault.map(Caveat::IllegalInput));

    // 1. Do the answers show a wrong rule? If not, does the input matter at all?
    *rules = wrong_rules::find(trials, history.first(), evidence)?;
    if rules.is_none() {
        other_inputs::run::<P>(trials, history.first(), is_legal)?;
    }

    // 2. Shrinking writes legal cases in the usual layout, so it would lose some failures.
    if is_legal && rules.is_none() {
        match experiments::try_usual_layout::<P>(trials, history.first())? {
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

    // 3. Shrink the input, and choose one that fails again. If the solution hangs, the later steps
    // use a short time limit.
    let mut solution = trials.solution;
    if history.first().way() == Way::TimeLimit {
        match time_out::examine::<P>(trials, passes.slowest(), is_legal, history, caveats)? {
            TimeOut::Hang { short_limit } => solution = solution.within(short_limit),
            TimeOut::Slow(finished_run) => {
                *longer_run = finished_run;
                return Ok(());
            }
        }
    } else {
        if is_legal {
            caveats.extend(shrink_quickly::<P>(trials, history)?);
        }
        // A solution that follows a rule in so many cases does not fail by chance.
        if wrong_rules::still_fit::<P>(rules, history.smallest()) {
            return Ok(());
        }
        caveats.extend(reruns::choose(trials, solution, history)?);
    }

    // 4. Look for the cause, unless the input has passed without any change.
    if !trials.has_passed(history.smallest()) {
        *cause = experiments::find_cause::<P>(trials, solution, history.smallest(), is_legal)?;
    }

    // 5. The experiments ran the input again. They may have shown that it only seemed reliable.
    if trials.has_passed(history.smallest()) && !trials.has_passed(history.first()) {
        history.go_back_to(0);
        caveats.push(Caveat::SmallerIsUnsteady);
        reruns::failure_rate(trials, trials.solution, history.first())?;
    }
    Ok(())
}

/// Shrinks a failure that is not a time-out.
fn shrink_quickly<P: Problem>(
    trials: &mut Trials,
    history: &mut History,
) -> io::Result<Option<Caveat>> {
    let (impatient, end) = (trials.impatient(history.first()), trials.elapsed() + TIME_TO_SHRINK);
    let caveat = shrink::until::<P>(end, trials, impatient, history)?;
    if trials.log.all_runs_share(InCommon::NoOutput) {
        // The report will show no input, and `--save` writes the file as it was.
        history.go_back_to(0);
        return Ok(None);
    }
    Ok(caveat)
}
