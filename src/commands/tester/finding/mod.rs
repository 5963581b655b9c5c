//! Finds out why a solution fails, and a small input that shows it.
//!
//! [`diagnose`] is the whole search. It goes one way: each step returns what it has found, and no
//! step undoes another. Every run goes through [`Trials`], which logs it. After Ctrl-C, or at the end
//! of the budget, `Trials` makes no more runs, so each later step returns at once with what it has.
//! The steps only collect facts, and [`Clue::best`] alone decides which fact comes first.
//!
//! ```text
//! trials           makes each run, within one budget
//! log              the record of all these runs
//!
//! evidence         the solution's answers, and what its wrong answers have in common
//! wrong_rules      finds a wrong rule that gives exactly those answers
//! other_inputs     tries a few small inputs, to see whether the input matters
//! time_out         chooses a short time limit for the search after a time-out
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

use std::io;
use std::rc::Rc;
use std::time::Duration;

use super::running::{Passes, Solution, TestResult, Verdict};
use crate::problems::Problem;
pub use clue::Clue;
pub use evidence::WrongAnswers;
pub use experiments::Cause;
use experiments::{Examined, examine};
pub use log::{InCommon, Sameness, Tally};
pub use shrink::Shrinking;
use trials::Trials;
pub use wrong_rules::Fit;

pub struct Diagnosis {
    pub first: Rc<TestResult>,
    /// The failure on the smallest input, if that input failed every time. Otherwise the first.
    pub shown: Rc<TestResult>,
    pub clue: Clue,
    /// This is false if the solution never printed anything, whatever its input was.
    pub input_matters: bool,
    pub shrinking: Shrinking,
    /// The time since the first failure.
    pub time: Duration,
    /// Ctrl-C or an error of our own, if one of them ended the search early.
    pub error: Option<io::Error>,
}

pub fn diagnose<P: Problem>(solution: Solution, passes: &Passes, first: TestResult) -> Diagnosis {
    let first = Rc::new(first);
    let mut trials = Trials::after(&first, solution, passes);

    let (evidence, rules) = wrong_rules::find::<P>(&mut trials, passes);
    other_inputs::run::<P>(&mut trials);
    // After a time-out, the remaining steps use a shorter limit, or they make no runs at all.
    let solution = match first.verdict {
        Verdict::TimeLimit => time_out::with_short_limit::<P>(&mut trials, passes),
        _ => Some(trials.solution),
    };
    let (smallest, shrinking) = shrink::run::<P>(&mut trials, solution);
    let smallest = smallest.map(|smallest| examine::<P>(&mut trials, solution, smallest));
    let (examined, shrinking) = match smallest {
        Some(smallest) if smallest.is_steady => (smallest, shrinking),
        Some(_) => (examine::<P>(&mut trials, solution, first.clone()), Shrinking::Unsteady),
        None => (examine::<P>(&mut trials, solution, first.clone()), shrinking),
    };

    let is_smallest = shrinking == Shrinking::Complete;
    Diagnosis {
        clue: Clue::best(&examined, is_smallest, evidence, rules, &trials.log),
        first,
        shown: examined.failure,
        shrinking,
        input_matters: !trials.log.all_runs_share(InCommon::NoOutput),
        time: trials.elapsed(),
        error: trials.error,
    }
}

impl Diagnosis {
    pub fn is_shrunk(&self) -> bool {
        !Rc::ptr_eq(&self.first, &self.shown)
    }
}
