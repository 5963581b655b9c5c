//! Runs the solution on smaller and smaller inputs, for as long as it fails in the same way.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::time::Duration;

use super::history::History;
use super::smaller_inputs;
use crate::commands::tester::solution::Solution;
use crate::commands::tester::verdict::Verdict;
use crate::problems::{Problem, judge_file};

pub const BUDGET: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shrinking {
    /// No single cut makes the smallest failing input smaller.
    Finished,
    OutOfTime,
}

/// Why the search through smaller inputs ends early.
enum Stop {
    OutOfTime,
    CannotRun(io::Error),
}

/// Adds each smaller failure to the `history`.
pub fn within<P: Problem>(
    budget: Duration,
    solution: Solution,
    history: &mut History,
) -> io::Result<Shrinking> {
    let cases = judge_file::read::<P>(&history.smallest().test.input).unwrap_or_default();
    let suspect = history.smallest().first_wrong().map(|number| number as usize - 1);
    let Solution { runner, time_limit, .. } = solution;
    let (start, hasher, mut tried) = (runner.now(), RandomState::new(), HashSet::new());
    let fails = |cases: &[P::Case]| {
        let time_left = budget.checked_sub(runner.now() - start).ok_or(Stop::OutOfTime)?;
        let (smallest, input) = (history.smallest(), judge_file::write::<P>(cases));
        let is_new = tried.insert(hasher.hash_one(&input));
        let Some(test) = is_new.then(|| smallest.test.with_input::<P>(&input)).flatten() else {
            return Ok(false);
        };
        runner.show_progress(&format!("shrinking: {} bytes so far", smallest.test.input.len()));
        let result = solution.within(time_limit.min(time_left)).run_once(&test);
        let result = result.map_err(Stop::CannotRun)?;
        if result.verdict == Verdict::TimeLimit && time_left < time_limit {
            return Err(Stop::OutOfTime);
        }
        let fails = result.verdict == smallest.verdict;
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
