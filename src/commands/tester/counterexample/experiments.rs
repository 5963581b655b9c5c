//! Looks for the cause of a failure. An experiment runs the solution again with one thing changed:
//! the input, the stack or the other cases. We never guess a cause from the solution's error text.
//!
//! Every experiment is repeated, because one run can pass by chance. That is most likely on a
//! shrunk input, which is very close to passing. So a cause that is found after shrinking is named
//! only if the same kind of cause appears twice on the shrunk input, and twice on the first failing
//! input.

use std::mem::discriminant;
use std::rc::Rc;
use std::time::Duration;
use std::{io, slice};

use super::reruns;
use crate::base::rng::Rng;
use crate::commands::tester::cause::Cause;
use crate::commands::tester::run::Ending;
use crate::commands::tester::solution::{Solution, TestResult};
use crate::commands::tester::verdict::{Test, Verdict};
use crate::problems::{Problem, Scale, judge_file};

/// An experiment starts no more runs after this time. The experiment with single cases may instead
/// use three times the user's time limit, if that is longer.
const EXPERIMENT_BUDGET: Duration = Duration::from_secs(5);

/// Looks for the cause of the `smallest` failure, which always fails.
pub fn find_cause<P: Problem>(
    solution: Solution,
    smallest: &TestResult,
    first: &TestResult,
) -> io::Result<Option<Cause>> {
    solution.runner.show_progress("looking for the cause");
    let is_legal = smallest.test.first_fault::<P>().is_none();
    confirmed(smallest, first, |failure| {
        let mut cause = try_larger_stack(solution, failure)?;
        if cause.is_none() {
            cause = only_exit_code(solution, failure)?;
        }
        if cause.is_none() && is_legal {
            cause = try_cases_alone::<P>(solution, failure)?;
        }
        Ok(cause)
    })
}

/// Gives the cause that an `experiment` finds on the `smallest` failure, if it finds the same kind
/// of cause when it is repeated, and also on the `first` failure.
fn confirmed(
    smallest: &TestResult,
    first: &TestResult,
    experiment: impl Fn(&TestResult) -> io::Result<Option<Cause>>,
) -> io::Result<Option<Cause>> {
    let Some(cause) = experiment(smallest)? else { return Ok(None) };
    let is_shrunk = !Rc::ptr_eq(&smallest.test, &first.test);
    let repeats: &[_] = if is_shrunk { &[first, smallest, first] } else { &[first] };
    for failure in repeats {
        if !experiment(failure)?.is_some_and(|other| other.is_like(&cause)) {
            return Ok(None);
        }
    }
    Ok(Some(cause))
}

impl Cause {
    fn is_like(&self, other: &Self) -> bool {
        let is_state = |cause: &Self| matches!(cause, Self::PassesAlone(_) | Self::EachPassesAlone);
        discriminant(self) == discriminant(other) || is_state(self) && is_state(other)
    }
}

/// Small inputs other than the one of `test`. The first has two cases, and each of the rest has
/// one. The rest come in all sizes, smallest first.
pub fn small_inputs<P: Problem>(test: &Test) -> Vec<Rc<Test>> {
    let rng = &mut Rng::new(1);
    let mut cases = Vec::from_iter((0..64).map(|turn| P::GENERATE(Scale::Small, turn, rng)));
    cases.sort_by_cached_key(|case| judge_file::write::<P>(slice::from_ref(case)).len());
    let inputs = [&cases[..2]].into_iter().chain(cases.chunks(1).step_by(8));
    let inputs = inputs.map(judge_file::write::<P>).filter(|input| *input != test.input);
    inputs.filter_map(|input| test.with_input::<P>(&input)).collect()
}

/// Tries other inputs. If they all give the same stdout and ending as the `failure`, this returns
/// how many inputs were run, including the failing one.
fn inputs_with_the_same_output<P: Problem>(
    solution: Solution,
    failure: &TestResult,
) -> io::Result<Option<u64>> {
    let is_same = |result: &TestResult| {
        result.run.stdout == failure.run.stdout && result.run.ending == failure.run.ending
    };
    let (start, mut inputs) = (solution.runner.now(), 1);
    for test in small_inputs::<P>(&failure.test) {
        let result = solution.run_once(&test)?;
        if !is_same(&result) {
            return Ok(None);
        }
        inputs += 1;
        if !result.run.has_read_input || solution.runner.now() - start > EXPERIMENT_BUDGET {
            break;
        }
    }
    Ok(is_same(&solution.run_once(&failure.test)?).then_some(inputs))
}

pub fn prints_nothing<P: Problem>(
    solution: Solution,
    failure: &TestResult,
) -> io::Result<Option<Cause>> {
    let was_stopped = matches!(failure.verdict, Verdict::TimeLimit | Verdict::MemoryLimit);
    if !failure.run.printed_nothing() || was_stopped {
        return Ok(None);
    }
    let Some(inputs) = inputs_with_the_same_output::<P>(solution, failure)? else {
        return Ok(None);
    };
    let cause = confirmed(failure, failure, |failure| try_larger_stack(solution, failure))?;
    Ok(Some(Cause::PrintsNothing { inputs, stack: cause.and(solution.runner.stack_limits()) }))
}

pub fn same_output<P: Problem>(
    solution: Solution,
    failure: &TestResult,
) -> io::Result<Option<Cause>> {
    if failure.run.printed_nothing() || failure.run.ending != Ending::Exited(0) {
        return Ok(None);
    }
    let inputs = inputs_with_the_same_output::<P>(solution, failure)?;
    Ok(inputs.map(|inputs| Cause::SameOutput { inputs }))
}

fn try_larger_stack(solution: Solution, failure: &TestResult) -> io::Result<Option<Cause>> {
    let (Verdict::Crash(_), Some(stack)) = (&failure.verdict, solution.runner.stack_limits())
    else {
        return Ok(None);
    };
    let result =
        Solution { stack_kib: Some(stack.larger_kib), ..solution }.run_once(&failure.test)?;
    Ok((result.verdict == Verdict::Passed).then_some(Cause::NeedsMoreStack(stack)))
}

fn only_exit_code(solution: Solution, failure: &TestResult) -> io::Result<Option<Cause>> {
    let happens_again = failure.has_only_a_wrong_exit_code()
        && solution.run_once(&failure.test)?.has_only_a_wrong_exit_code();
    Ok(happens_again.then_some(Cause::OnlyExitCode))
}

/// Runs single cases of a legal input, to see whether the cases affect each other.
fn try_cases_alone<P: Problem>(
    solution: Solution,
    failure: &TestResult,
) -> io::Result<Option<Cause>> {
    let cases = judge_file::read::<P>(&failure.test.input).unwrap_or_default();
    let run = |solution: Solution, cases| {
        let test = failure.test.with_input::<P>(&judge_file::write::<P>(cases));
        test.map(|test| solution.run_once(&test)).transpose()
    };
    if let Some(number @ 2..) = failure.first_wrong() {
        let alone = run(solution, slice::from_ref(&cases[number as usize - 1]))?;
        let is_missing = failure.mismatch.comparison.is_first_wrong_missing;
        let cause = if is_missing { Cause::AnsweredOnlyAlone } else { Cause::PassesAlone };
        return Ok(alone.filter(|alone| alone.verdict == Verdict::Passed).map(|_| cause(number)));
    }
    if cases.len() < 2 || !matches!(failure.verdict, Verdict::Crash(_) | Verdict::TimeLimit) {
        return Ok(None);
    }

    // The output does not tell which case crashed or hung, so each case is tried.
    let mut sum = Duration::ZERO;
    for (number, case) in (1..).zip(cases.chunks(1)) {
        if sum >= EXPERIMENT_BUDGET.max(solution.time_limit.saturating_mul(3)) {
            return Ok(None);
        }
        let Some(alone) = run(solution, case)? else { return Ok(None) };
        if alone.verdict != Verdict::Passed {
            return Ok((alone.verdict == failure.verdict).then_some(Cause::FailsAlone(number)));
        }
        sum += alone.run.usage.wall;
    }
    // The times of the cases may simply add up to more than the limit. Then no state is to blame.
    if failure.verdict == Verdict::TimeLimit
        && let Some(all) = run(solution.within(3 * sum + Duration::from_secs(1)), &cases)?
        && all.run.ending != Ending::TimedOut
    {
        return Ok(None);
    }
    Ok(Some(if cases.len() == 2 { Cause::PassesAlone(2) } else { Cause::EachPassesAlone }))
}

/// What the cases of a failing input do with the spaces and line ends that `--generate` writes.
pub enum InUsualLayout {
    /// They fail in the same way, or the runs do not show a clear difference.
    NoDifference,
    Pass,
    FailDifferently,
}

pub fn try_usual_layout<P: Problem>(
    solution: Solution,
    failure: &mut TestResult,
) -> io::Result<InUsualLayout> {
    let TestResult { test, verdict, .. } = &*failure;
    let input = judge_file::write::<P>(&judge_file::read::<P>(&test.input).unwrap_or_default());
    if input == test.input {
        return Ok(InUsualLayout::NoDifference);
    }
    let usual = Rc::new(Test { input, answers: test.answers.clone(), ..**test });
    let result = solution.run_once(&usual)?;
    // A run that is close to the time limit can pass by chance.
    let is_close =
        *verdict == Verdict::TimeLimit && 2 * result.run.usage.wall > solution.time_limit;
    if result.verdict == *verdict
        || is_close
        || solution.run_once(&usual)?.verdict != result.verdict
        || !reruns::of(solution, failure)?.all_failed()
    {
        return Ok(InUsualLayout::NoDifference);
    }
    Ok(match result.verdict {
        Verdict::Passed => InUsualLayout::Pass,
        _ => InUsualLayout::FailDifferently,
    })
}
