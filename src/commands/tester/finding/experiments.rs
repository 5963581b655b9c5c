//! Looks for the cause of a failure. An experiment runs the solution again with one thing changed:
//! the layout, the stack, the blank lines or the other cases.
//!
//! # How chance is ruled out
//!
//! Every experiment goes through [`is_confirmed`], which makes five rounds. In each round the
//! changed form must pass, and then the unchanged form must fail as it did before. Both forms hold
//! the cases that the failure is about: all of them, or the one case that was wrong each time.
//!
//! Suppose that the change does not matter, and that those cases fail with the chance `p`. This
//! may be a chance for each run or for each case. A round then comes out as wanted with a chance of
//! at most `p * (1 - p)`, which is at most 1 in 4. Five rounds do so at most once in 1024 times, and
//! a report has at most four experiments. Taking turns also guards against a machine that is busy
//! for a while, or a cache that warms up.

use std::io;
use std::rc::Rc;
use std::time::Duration;

use super::log::InCommon;
use super::time_out::short_limit;
use super::trials::Trials;
use crate::base::system::StackLimits;
use crate::commands::tester::running::{Solution, Test, TestResult, Verdict};
use crate::problems::{Problem, judge_file};

const ROUNDS: usize = 5;

/// A change that made a failing solution pass in every round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    SmallStack(StackLimits),
    /// The same cases pass with the spaces and line ends that `--generate` writes.
    Layout,
    BlankLines,
    /// This case passes alone. It is counted from 1.
    EarlierCase(u64),
    /// Each half of the cases passes alone.
    OtherHalf,
}

/// What the cases of a failing input do with the spaces and line ends that `--generate` writes.
pub enum InUsualLayout {
    /// They fail in the same way, or the runs do not show a clear difference.
    NoDifference,
    Pass,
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
    Ok(
        match is_confirmed(
            &verdict,
            trials,
            failure,
            Changed { solution, tests: vec![vec![usual]] },
        )? {
            false => InUsualLayout::NoDifference,
            true if verdict == Verdict::Passed => InUsualLayout::Pass,
            true => InUsualLayout::FailDifferently,
        },
    )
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
    for (cause, changed) in experiments.filter_map(|prepare| prepare(solution, failure)) {
        if is_confirmed(&Verdict::Passed, trials, failure, changed)? {
            return Ok(Some(cause));
        }
    }
    Ok(None)
}

/// The changed form of a failure.
struct Changed<'a> {
    solution: Solution<'a>,
    /// The rounds take these lists in turn. Each list holds all the cases that are compared.
    tests: Vec<Vec<Rc<Test>>>,
}

/// This is `None` if the change cannot be made, or if it would explain nothing.
type Experiment<'a> = Option<(Cause, Changed<'a>)>;

/// True if the `changed` form always got the `wanted` verdict, while the `failure` kept happening.
/// This is false if the time is up.
fn is_confirmed(
    wanted: &Verdict,
    trials: &mut Trials,
    failure: &TestResult,
    changed: Changed,
) -> io::Result<bool> {
    let mut unchanged = Solution { stack_kib: None, ..changed.solution };
    for tests in changed.tests.iter().cycle().take(ROUNDS) {
        let Some(time) = time_with_verdict(wanted, trials, changed.solution, tests)? else {
            return Ok(false);
        };
        if failure.verdict == Verdict::TimeLimit {
            // A change explains a time-out only if it saves a lot of time. The times of the two
            // halves may simply add up to more than the limit.
            if 2 * time > failure.limits.time {
                return Ok(false);
            }
            unchanged = unchanged.within(short_limit(time).min(failure.limits.time));
        }
        let is_same = |again: TestResult| {
            (again.way(), again.first_wrong()) == (failure.way(), failure.first_wrong())
        };
        if !trials.run(unchanged, &failure.test)?.is_some_and(is_same) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The total time of the `tests`, if they all get the `wanted` verdict.
fn time_with_verdict(
    wanted: &Verdict,
    trials: &mut Trials,
    solution: Solution,
    tests: &[Rc<Test>],
) -> io::Result<Option<Duration>> {
    let mut total = Duration::ZERO;
    for test in tests {
        match trials.run(solution, test)? {
            Some(result) if result.verdict == *wanted => total += result.run.usage.wall,
            _ => return Ok(None),
        }
    }
    Ok(Some(total))
}

fn with_larger_stack<'a>(solution: Solution<'a>, failure: &TestResult) -> Experiment<'a> {
    let stack = solution.runner.stack_limits()?;
    let solution = Solution { stack_kib: Some(stack.larger_kib), ..solution };
    Some((
        Cause::SmallStack(stack),
        Changed { solution, tests: vec![vec![Rc::clone(&failure.test)]] },
    ))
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
    let tests = [shorter, as_long].map(|input| vec![test.with_same_answers(input)]).into();
    Some((Cause::BlankLines, Changed { solution, tests }))
}

/// Runs the first wrong case alone. If the output does not tell which case fails, runs each half of
/// the cases alone. That is enough, because shrinking has removed every case that is not needed.
fn with_cases_alone<'a, P: Problem>(
    solution: Solution<'a>,
    failure: &TestResult,
) -> Experiment<'a> {
    let cases = judge_file::read::<P>(&failure.test.input).ok()?;
    // A wrong format between the answers is plain to see, and has nothing to do with state.
    if cases.len() < 2 || failure.verdict == Verdict::WrongFormat {
        return None;
    }
    let (cause, suspects) = match failure.first_wrong() {
        Some(number) => {
            (Cause::EarlierCase(number), cases.get(number as usize - 1..number as usize)?)
        }
        None => (Cause::OtherHalf, &cases[..]),
    };
    let alone = |cases| failure.test.with_input::<P>(&judge_file::write::<P>(cases));
    let tests = suspects.chunks(cases.len().div_ceil(2)).map(alone).collect::<Option<_>>()?;
    Some((cause, Changed { solution, tests: vec![tests] }))
}

fn in_usual_layout<P: Problem>(test: &Test) -> Vec<u8> {
    judge_file::write::<P>(&judge_file::read::<P>(&test.input).unwrap_or_default())
}
