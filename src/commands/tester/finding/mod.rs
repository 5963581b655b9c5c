//! Finds out why a solution fails, and a small input that shows it.
//!
//! [`diagnose`] is the whole search. Each step returns what it has found. Every run goes through
//! [`Trials`], which logs it. After Ctrl-C, or at the end of the budget, `Trials` makes no more runs,
//! so each later step returns at once with what it has. A smaller input is given up if it does not
//! fail again. At the end, [`Clue::best`] chooses among the facts that the steps have collected.
//!
//! ```text
//! trials           makes each run, within one budget
//! log              the record of all these runs
//!
//! evidence         the solution's answers, and what its wrong answers have in common
//! wrong_rules      finds a wrong rule that gives exactly those answers
//! other_inputs     tries a few small inputs, to see whether the input matters
//! time_out         the limits for the search after a time-out
//! shrink           runs smaller inputs, for as long as they fail in the same way
//! smaller_inputs   which inputs the shrinking tries, and in what order
//! experiments      repeats a failure, and looks for a change that makes it pass
//!
//! clue             chooses the most useful fact
//! ```

mod clue;
mod evidence;
mod experiments;
mod log;
mod other_inputs;
mod shrink;
mod smaller_inputs;
mod time_out;
mod trials;
mod wrong_rules;

use std::rc::Rc;
use std::time::Duration;

use super::running::{Passes, RunError, Solution, TestResult, Verdict};
use crate::problems::Problem;
pub use clue::Clue;
pub use evidence::WrongAnswers;
pub use experiments::Cause;
use experiments::{LEAST_REPEATS, examine};
pub use log::{InCommon, Sameness, Tally};
pub use shrink::Shrinking;
use trials::Trials;
pub use wrong_rules::Fit;

pub struct Diagnosis {
    pub first: Rc<TestResult>,
    /// The failure on the smallest input that failed every time. If there is none, the first.
    pub shown: Rc<TestResult>,
    pub clue: Clue,
    /// This is false if the solution never printed anything, whatever its input was.
    pub input_matters: bool,
    pub shrinking: Shrinking,
    /// The time since the first failure.
    pub time: Duration,
    /// What ended the search early, if anything did.
    pub error: Option<RunError>,
}

/// Whether the failure is shrunk and examined.
enum Search<'a> {
    /// The solution has the time limit to use.
    With(Solution<'a>),
    NoMoreRuns,
}

/// The failure that the report shows.
struct Examined {
    failure: Rc<TestResult>,
    cause: Option<Cause>,
    shrinking: Shrinking,
}

pub fn diagnose<P: Problem>(solution: Solution, passes: &Passes, first: TestResult) -> Diagnosis {
    let first = Rc::new(first);
    let mut trials = Trials::after(&first, solution, passes);

    let (evidence, rules) = wrong_rules::find::<P>(&mut trials, passes);
    other_inputs::run::<P>(&mut trials);
    let search = match first.verdict {
        Verdict::TimeLimit => time_out::search::<P>(&mut trials, passes),
        _ => Search::With(trials.solution),
    };
    let examined = match search {
        Search::With(solution) => shrink_and_examine::<P>(&mut trials, solution),
        Search::NoMoreRuns => {
            Examined { failure: Rc::clone(&first), cause: None, shrinking: Shrinking::NoUse }
        }
    };

    Diagnosis {
        clue: Clue::best(&examined, evidence, rules, &trials.log),
        first,
        shown: examined.failure,
        shrinking: examined.shrinking,
        input_matters: !trials.log.all_runs_share(InCommon::NoOutput),
        time: trials.elapsed(),
        error: trials.error,
    }
}

/// Goes back through the steps of the shrinking, to the smallest input that fails in every run.
fn shrink_and_examine<P: Problem>(trials: &mut Trials, solution: Solution) -> Examined {
    let (steps, mut shrinking) = shrink::run::<P>(trials, solution);
    for failure in steps.into_iter().rev() {
        let cause = examine::<P>(trials, solution, &failure);
        // After a smaller input has passed, we trust this one only if there was time to repeat it.
        let tally = trials.log.tally(&failure);
        let is_trusted = shrinking != Shrinking::WentBack || tally.runs > LEAST_REPEATS as u64;
        if tally.passes == 0 && is_trusted {
            return Examined { failure: failure.into(), cause, shrinking };
        }
        shrinking = Shrinking::WentBack;
    }
    let failure = Rc::clone(&trials.first);
    Examined { cause: examine::<P>(trials, solution, &failure), failure, shrinking }
}

impl Diagnosis {
    pub fn is_shrunk(&self) -> bool {
        !Rc::ptr_eq(&self.first, &self.shown)
    }
}
