//! Runs the solution on smaller and smaller inputs, for as long as it fails in the same way.

use std::collections::HashSet;
use std::io;
use std::time::Duration;

use super::history::History;
use super::log::fingerprint;
use super::trials::Trials;
use super::{Caveat, smaller_inputs};
use crate::commands::tester::running::Solution;
use crate::problems::{Problem, judge_file};

/// Why the search through smaller inputs ends early.
enum Stop {
    OutOfTime,
    CannotRun(io::Error),
}

/// Adds each smaller failure to the `history`. No run starts after the time `end`. Gives a caveat
/// if the time ran out. Otherwise, no single cut of the smallest input still fails.
pub fn until<P: Problem>(
    end: Duration,
    trials: &mut Trials,
    solution: Solution,
    history: &mut History,
) -> io::Result<Option<Caveat>> {
    let cases = judge_file::read::<P>(&history.smallest().test.input).unwrap_or_default();
    let suspect = history.smallest().first_wrong().map(|number| number as usize - 1);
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
        let fails = result.way() == smallest.way();
        if fails {
            history.push(result);
        }
        Ok(fails)
    };
    match smaller_inputs::shrink(cases, suspect, fails) {
        Ok(()) => Ok(None),
        Err(Stop::OutOfTime) => Ok(Some(Caveat::OutOfTime)),
        Err(Stop::CannotRun(error)) => Err(error),
    }
}
