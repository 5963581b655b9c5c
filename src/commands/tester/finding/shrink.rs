//! Runs the solution on smaller and smaller inputs, for as long as it fails in the same way.

use std::collections::HashSet;
use std::io;
use std::time::Duration;

use super::history::History;
use super::log::fingerprint;
use super::smaller_inputs;
use super::trials::Trials;
use crate::commands::tester::report::caveat::Caveat;
use crate::commands::tester::running::solution::Solution;
use crate::problems::{Problem, judge_file};

/// The part of the budget that shrinking may use.
pub const TIME_ALLOWED: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shrinking {
    /// No single cut makes the smallest failing input smaller.
    Finished,
    OutOfTime,
}

impl Shrinking {
    pub fn caveat(self) -> Option<Caveat> {
        (self == Self::OutOfTime).then_some(Caveat::OutOfTime)
    }
}

/// Why the search through smaller inputs ends early.
enum Stop {
    OutOfTime,
    CannotRun(io::Error),
}

/// Adds each smaller failure to the `history`. No run starts after the time `allowed`.
pub fn within<P: Problem>(
    allowed: Duration,
    trials: &mut Trials,
    solution: Solution,
    history: &mut History,
) -> io::Result<Shrinking> {
    let cases = judge_file::read::<P>(&history.smallest().test.input).unwrap_or_default();
    let suspect = history.smallest().first_wrong().map(|number| number as usize - 1);
    let end = trials.elapsed() + allowed;
    let mut tried = HashSet::from([fingerprint(&judge_file::write::<P>(&cases))]);
    let fails = |cases: &[P::Case]| {
        if trials.elapsed() >= end {
            return Err(Stop::OutOfTime);
        }
        let (smallest, input) = (history.smallest(), judge_file::write::<P>(cases));
        let is_new = tried.insert(fingerprint(&input));
        let Some(test) = is_new.then(|| smallest.test.with_input::<P>(&input)).flatten() else {
            return Ok(false);
        };
        trials.show_progress(&format!("shrinking: {} bytes so far", smallest.test.input.len()));
        let result =
            trials.run(solution, &test).map_err(Stop::CannotRun)?.ok_or(Stop::OutOfTime)?;
        let fails = result.way_of_failing() == smallest.way_of_failing();
        if fails {
            history.push(result);
        }
        Ok(fails)
    };
    match smaller_inputs::shrink(cases, suspect, fails) {
        Ok(()) => Ok(Shrinking::Finished),
        Err(Stop::OutOfTime) => Ok(Shrinking::OutOfTime),
        Err(Stop::CannotRun(error)) => Err(error),
    }
}
