//! Runs the solution on smaller and smaller inputs, for as long as it fails in the same way.

use std::collections::HashSet;
use std::rc::Rc;
use std::time::Duration;

use super::log::{InCommon, fingerprint};
use super::trials::Trials;
use super::{smaller_inputs, time_out};
use crate::commands::tester::running::{Solution, TestResult, Verdict};
use crate::problems::{Problem, judge_file};

const TIME_TO_SHRINK: Duration = Duration::from_secs(30);
/// This is short, because it is wasted if the solution is only slow.
const TIME_TO_SHRINK_A_TIME_OUT: Duration = Duration::from_secs(4);
/// Earlier steps are forgotten when the inputs and outputs of the later ones take this much memory.
const MOST_BYTES_KEPT: usize = 4 << 20;

/// How far the shrinking has come.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shrinking {
    /// It was not tried, or the smaller input of a time-out did not fail under the full limit.
    NoUse,
    OutOfTime,
    /// The smallest input passed when it was run again, so a larger one took its place.
    WentBack,
    /// No single cut of the smallest input still fails.
    Complete,
}

/// Gives the failure of each step, the smallest last. `solution` has the time limit to use.
pub fn run<P: Problem>(trials: &mut Trials, solution: Solution) -> (Vec<TestResult>, Shrinking) {
    let first = Rc::clone(&trials.first);
    // The fault of an illegal input may be the cause, and shrinking would remove that fault.
    if first.test.first_fault::<P>().is_some() || trials.log.all_runs_share(InCommon::NoOutput) {
        return (Vec::new(), Shrinking::NoUse);
    }
    let is_time_out = first.verdict == Verdict::TimeLimit;
    let time = if is_time_out { TIME_TO_SHRINK_A_TIME_OUT } else { TIME_TO_SHRINK };
    let (solution, end) = (trials.impatient(solution), trials.elapsed() + time);

    let cases = judge_file::read::<P>(&first.test.input).unwrap_or_default();
    let mut tried = HashSet::from([fingerprint(&judge_file::write::<P>(&cases))]);
    let mut steps = Vec::new();
    let fails = |cases: &[P::Case]| {
        if trials.elapsed() >= end {
            return None;
        }
        let input = judge_file::write::<P>(cases);
        let is_new = tried.insert(fingerprint(&input));
        let Some(test) = is_new.then(|| first.test.with_input::<P>(&input)).flatten() else {
            return Some(false);
        };
        trials.show_progress(&format!("shrinking: trying {} bytes", input.len()));
        let result = trials.run(solution, &test)?;
        let fails = result.fails_like(&first);
        if fails {
            add_step(&mut steps, result);
        }
        Some(fails)
    };
    let suspect = first.first_wrong().map(|number| number as usize - 1);
    let ending = smaller_inputs::shrink(cases, suspect, fails);
    let shrinking = if ending.is_some() { Shrinking::Complete } else { Shrinking::OutOfTime };

    // Each time-out needs a long run to confirm it, so only the smallest gets one.
    match steps.last().filter(|_| is_time_out) {
        Some(cut_short) => match time_out::confirm(trials, solution, &cut_short.test) {
            Some(time_out) => (vec![time_out], shrinking),
            None => (Vec::new(), Shrinking::NoUse),
        },
        None => (steps, shrinking),
    }
}

fn add_step(steps: &mut Vec<TestResult>, step: TestResult) {
    let bytes = |step: &TestResult| step.test.input.len() + step.run.stdout.len();
    while !steps.is_empty()
        && steps.iter().chain([&step]).map(bytes).sum::<usize>() > MOST_BYTES_KEPT
    {
        steps.remove(0);
    }
    steps.push(step);
}
