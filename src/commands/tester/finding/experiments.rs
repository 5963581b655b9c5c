//! Repeats a failure, and looks for its cause. An experiment runs the solution again with one thing
//! changed: the stack, the layout, the blank lines or the other cases.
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
//! an input gets at most four experiments. Taking turns also guards against a machine that is busy
//! for a while, or a cache that warms up.

use std::cmp::Ordering;
use std::rc::Rc;
use std::time::Duration;

use super::log::InCommon;
use super::trials::Trials;
use crate::base::system::StackLimits;
use crate::commands::tester::running::{Solution, Test, TestResult, Verdict};
use crate::problems::{Problem, judge_file};

const ROUNDS: usize = 5;
/// A failure is repeated at least this often, unless it is a time-out. A quick one is repeated more
/// often, until `TIME_TO_REPEAT` is over.
pub const LEAST_REPEATS: usize = 6;
const MOST_REPEATS: usize = 20;
const TIME_TO_REPEAT: Duration = Duration::from_millis(500);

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

/// Repeats the `failure`, and gives its cause if it is steady. `solution` has the time limit to use.
pub fn examine<P: Problem>(
    trials: &mut Trials,
    solution: Solution,
    failure: &TestResult,
) -> Option<Cause> {
    repeat(trials, solution, failure);
    trials.log.is_steady(failure).then(|| find_cause::<P>(trials, solution, failure))?
}

/// Shrinking ends at an input that is very close to passing. If the point of failure moves from run
/// to run, as it does for a stack overflow, such an input fails only sometimes.
fn repeat(trials: &mut Trials, solution: Solution, failure: &TestResult) {
    trials.show_progress("running the failing input again");
    let least = if failure.verdict == Verdict::TimeLimit { 0 } else { LEAST_REPEATS };
    let end = trials.elapsed() + TIME_TO_REPEAT;
    for count in 0..MOST_REPEATS {
        if trials.log.tally(failure).passes == 0 && (count < least || trials.elapsed() < end) {
            trials.run(solution, &failure.test);
        }
    }
}

fn find_cause<P: Problem>(
    trials: &mut Trials,
    solution: Solution,
    failure: &TestResult,
) -> Option<Cause> {
    trials.show_progress("looking for the cause");
    // Writing the cases again would be a second change to an illegal input.
    let is_legal = failure.test.first_fault::<P>().is_none();
    // An output that is always the same can be right for one case by luck.
    let can_split = is_legal && !trials.log.all_runs_share(InCommon::Output);
    let cases = judge_file::read::<P>(&failure.test.input).unwrap_or_default();
    let usual = judge_file::write::<P>(&cases);
    let experiments = [
        with_larger_stack(solution, &failure.test),
        with_usual_layout(&failure.test, &usual).filter(|_| is_legal),
        without_blank_lines(&failure.test, &usual),
        with_cases_alone::<P>(failure, &cases).filter(|_| can_split),
    ];
    let mut experiments = experiments.into_iter().flatten();
    experiments.find(|it| is_confirmed(it, trials, solution, failure)).map(|it| it.cause)
}

struct Experiment {
    cause: Cause,
    /// The rounds take these lists in turn. Each list holds all the cases that are compared.
    changed: Vec<Vec<Rc<Test>>>,
    unchanged: Rc<Test>,
}

/// This is false if the budget ends before the last round.
fn is_confirmed(
    Experiment { cause, changed, unchanged }: &Experiment,
    trials: &mut Trials,
    solution: Solution,
    failure: &TestResult,
) -> bool {
    let changed_solution = match cause {
        Cause::SmallStack(stack) => Solution { stack_kib: Some(stack.larger_kib), ..solution },
        _ => solution,
    };
    let passes = |result: TestResult| result.verdict == Verdict::Passed;
    let fails_again = |again: TestResult| again.outcome() == failure.outcome();
    changed.iter().cycle().take(ROUNDS).all(|tests| {
        tests.iter().all(|test| trials.run(changed_solution, test).is_some_and(passes))
            && trials.run(solution, unchanged).is_some_and(fails_again)
    })
}

fn with_larger_stack(solution: Solution, test: &Rc<Test>) -> Option<Experiment> {
    let cause = Cause::SmallStack(solution.runner.stack_limits()?);
    Some(Experiment { cause, changed: vec![vec![Rc::clone(test)]], unchanged: Rc::clone(test) })
}

/// `usual` is the same input in the usual layout.
fn with_usual_layout(test: &Rc<Test>, usual: &[u8]) -> Option<Experiment> {
    if usual == test.input {
        return None;
    }
    let changed = vec![vec![test.with_same_answers(usual.into())]];
    Some(Experiment { cause: Cause::Layout, changed, unchanged: Rc::clone(test) })
}

/// This is only for a problem whose usual layout has blank lines.
fn without_blank_lines(test: &Rc<Test>, usual: &[u8]) -> Option<Experiment> {
    let shorter = judge_file::without_blank_lines(&test.input);
    if judge_file::without_blank_lines(usual) == usual || shorter == test.input {
        return None;
    }
    // The shorter input may pass only because it fits into a small buffer. So the solution must
    // also pass when leading zeros make up for the bytes that were removed.
    let (start, rest) = shorter.split_at(shorter.iter().position(u8::is_ascii_digit)?);
    let as_long = [start, &vec![b'0'; test.input.len() - shorter.len()], rest].concat();
    let changed = [shorter, as_long].map(|input| vec![test.with_same_answers(input)]).into();
    Some(Experiment { cause: Cause::BlankLines, changed, unchanged: Rc::clone(test) })
}

/// Runs the first wrong case alone. If the output does not tell which case fails, runs each half of
/// the cases alone. That is enough, because shrinking has removed every case that is not needed.
fn with_cases_alone<P: Problem>(failure: &TestResult, cases: &[P::Case]) -> Option<Experiment> {
    let TestResult { test, verdict, .. } = failure;
    // A wrong format or an extra answer has nothing to do with left-over state.
    let has_extra_answer = failure.answers_to_cases() == Some(Ordering::Greater);
    if cases.len() < 2 || has_extra_answer || matches!(verdict, Verdict::WrongFormat(_)) {
        return None;
    }
    let (cause, suspects) = match failure.first_wrong() {
        Some(number) => {
            (Cause::EarlierCase(number), cases.get(number as usize - 1..number as usize)?)
        }
        None => (Cause::OtherHalf, cases),
    };
    // Both forms have the usual layout, so that the other cases are the only difference.
    let test_of = |cases| test.with_input::<P>(&judge_file::write::<P>(cases));
    let alone = suspects.chunks(cases.len().div_ceil(2)).map(test_of).collect::<Option<_>>()?;
    Some(Experiment { cause, changed: vec![alone], unchanged: test_of(cases)? })
}

#[test]
fn blank_lines_are_removed_only_if_both_the_input_and_the_usual_layout_have_them() {
    let is_tried = |input: &str, usual: &str| {
        let test = Test {
            input: input.into(),
            answers: Vec::new(),
            cases: 1,
            algorithm: Default::default(),
        };
        without_blank_lines(&Rc::new(test), usual.as_bytes()).is_some()
    };
    assert!(is_tried("1\n\n", "1\n\n"));
    assert!(!is_tried("1\n", "1\n\n") && !is_tried("1\n\n", "1\n"));
}
