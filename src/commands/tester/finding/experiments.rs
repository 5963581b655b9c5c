//! Looks for the cause of a failure. An experiment runs the solution again with one thing changed:
//! the layout, the stack or the other cases. We never guess a cause from the solution's error text.
//!
//! # How chance is ruled out
//!
//! Every experiment goes through [`runs_with_verdict`], which runs the changed form and the failing
//! form in turn. The changed form must pass five times, and the failing form must fail five times.
//! Suppose that the change does not matter, and that each run fails with the chance `p`. Then ten
//! runs come out like this with the chance `(p * (1 - p))^5`, which is at most 1 in 1024. A report
//! has at most four experiments. Taking turns also guards against a machine that is busy for a
//! while, or a cache that warms up.

use std::io;
use std::rc::Rc;
use std::time::Duration;

use super::time_out::short_limit;
use super::trials::Trials;
use crate::commands::tester::report::cause::{Cause, Change};
use crate::commands::tester::report::observations::InCommon;
use crate::commands::tester::running::solution::{Solution, TestResult};
use crate::commands::tester::running::verdict::{Test, Verdict};
use crate::problems::{Problem, judge_file};

const PAIRS: usize = 5;

/// What the cases of a failing input do with the spaces and line ends that `--generate` writes.
pub enum InUsualLayout {
    /// They fail in the same way, or the runs do not show a clear difference.
    NoDifference,
    Pass(Cause),
    FailDifferently,
}

pub fn try_usual_layout<P: Problem>(
    trials: &mut Trials,
    failure: &TestResult,
) -> io::Result<InUsualLayout> {
    let (solution, input) = (trials.solution, in_usual_layout::<P>(&failure.test));
    if input == failure.test.input {
        return Ok(InUsualLayout::NoDifference);
    }
    trials.show_progress("trying the usual layout");
    let usual = failure.test.with_same_answers(input);
    let verdict = trials.run(solution, &usual)?.map(|result| result.verdict);
    let Some(verdict) = verdict.filter(|verdict| *verdict != failure.verdict) else {
        return Ok(InUsualLayout::NoDifference);
    };
    let changed = Changed { solution, tests: vec![usual] };
    Ok(match runs_with_verdict(&verdict, trials, failure, changed)? {
        None => InUsualLayout::NoDifference,
        Some(runs) if verdict == Verdict::Passed => {
            InUsualLayout::Pass(Cause { change: Change::UsualLayout, passes: runs + 1 })
        }
        Some(_) => InUsualLayout::FailDifferently,
    })
}

/// Gives the first change that makes the `failure` pass. `solution` has the time limit to use.
pub fn find_cause<P: Problem>(
    trials: &mut Trials,
    solution: Solution,
    failure: &TestResult,
    is_legal: bool,
) -> io::Result<Option<Cause>> {
    trials.show_progress("looking for the cause");
    // A case is written alone as legal data, which would be a second change to an illegal input.
    // An output that is always the same can be right for one case by luck.
    let can_split = is_legal && !trials.log.all_runs_share(InCommon::Output);
    let experiments = [with_larger_stack, without_blank_lines::<P>].into_iter();
    let experiments = experiments.chain(can_split.then_some(with_cases_alone::<P> as _));
    for (change, changed) in experiments.filter_map(|prepare| prepare(solution, failure)) {
        if let Some(passes) = runs_with_verdict(&Verdict::Passed, trials, failure, changed)? {
            return Ok(Some(Cause { change, passes }));
        }
    }
    Ok(None)
}

/// The changed form of a failure. If it has several tests, they must all pass.
struct Changed<'a> {
    solution: Solution<'a>,
    tests: Vec<Rc<Test>>,
}

/// This is `None` if the change cannot be made, or if it would explain nothing.
type Experiment<'a> = Option<(Change, Changed<'a>)>;

/// Gives the number of runs of the `changed` form, if they all got the `wanted` verdict while the
/// `failure` kept happening. Gives `None` after any other result, or if the time is up.
fn runs_with_verdict(
    wanted: &Verdict,
    trials: &mut Trials,
    failure: &TestResult,
    Changed { mut solution, tests }: Changed,
) -> io::Result<Option<u64>> {
    let mut time_if = |verdict: &Verdict, solution: Solution, test| -> io::Result<_> {
        let result = trials.run(solution, test)?.filter(|result| result.verdict == *verdict);
        Ok(result.map(|result| result.run.usage.wall))
    };
    let (is_time_out, mut total) = (failure.verdict == Verdict::TimeLimit, Duration::ZERO);
    for test in &tests {
        let Some(time) = time_if(wanted, solution, test)? else { return Ok(None) };
        total += time;
        // A change explains a time-out only if it saves a lot of time. For single cases, their
        // times may simply add up to more than the limit.
        if is_time_out && 2 * total > failure.limits.time {
            return Ok(None);
        }
    }
    if is_time_out {
        solution = solution.within(short_limit(total).min(failure.limits.time));
    }

    let unchanged = Solution { stack_kib: None, ..solution };
    let mut later_tests = tests.iter().cycle().take(PAIRS - 1);
    while time_if(&failure.verdict, unchanged, &failure.test)?.is_some() {
        let Some(test) = later_tests.next() else {
            return Ok(Some((tests.len() + PAIRS - 1) as u64));
        };
        if time_if(wanted, solution, test)?.is_none() {
            break;
        }
    }
    Ok(None)
}

fn with_larger_stack<'a>(solution: Solution<'a>, failure: &TestResult) -> Experiment<'a> {
    let stack = solution.runner.stack_limits()?;
    let solution = Solution { stack_kib: Some(stack.larger_kib), ..solution };
    Some((Change::LargerStack(stack), Changed { solution, tests: vec![Rc::clone(&failure.test)] }))
}

/// This is only for a problem whose usual layout has blank lines.
fn without_blank_lines<'a, P: Problem>(
    solution: Solution<'a>,
    TestResult { test, .. }: &TestResult,
) -> Experiment<'a> {
    let (usual, shorter) =
        (in_usual_layout::<P>(test), judge_file::without_blank_lines(&test.input));
    if judge_file::without_blank_lines(&usual) == usual || shorter == test.input {
        return None;
    }
    // The shorter input may pass only because it fits into a small buffer. So the solution must
    // also pass when leading zeros make up for the bytes that were removed.
    let (start, rest) = shorter.split_at(shorter.iter().position(u8::is_ascii_digit)?);
    let as_long = [start, &vec![b'0'; test.input.len() - shorter.len()], rest].concat();
    let tests = [shorter, as_long].map(|input| test.with_same_answers(input)).into();
    Some((Change::NoBlankLines, Changed { solution, tests }))
}

/// Runs the first wrong case alone. If the output does not tell which case fails, runs each alone.
/// Many cases are run in a few groups, because a slow solution has no time for so many runs.
fn with_cases_alone<'a, P: Problem>(
    solution: Solution<'a>,
    failure: &TestResult,
) -> Experiment<'a> {
    let cases = judge_file::read::<P>(&failure.test.input).ok()?;
    // A wrong format between the answers is plain to see, and has nothing to do with state.
    if cases.len() < 2 || failure.verdict == Verdict::WrongFormat {
        return None;
    }
    let group_size = cases.len().div_ceil(PAIRS);
    let (change, suspects) = match failure.first_wrong() {
        Some(number) => {
            (Change::CaseAlone(number), cases.get(number as usize - 1..number as usize)?)
        }
        None => (Change::EachGroupAlone { group_size }, &cases[..]),
    };
    let alone = |case| failure.test.with_input::<P>(&judge_file::write::<P>(case));
    let tests = suspects.chunks(group_size).map(alone).collect::<Option<_>>()?;
    Some((change, Changed { solution, tests }))
}

fn in_usual_layout<P: Problem>(test: &Test) -> Vec<u8> {
    judge_file::write::<P>(&judge_file::read::<P>(&test.input).unwrap_or_default())
}
