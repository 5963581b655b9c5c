//! Looks for the cause of a failure, by running the solution again with one thing changed: the
//! input, the stack, the other cases or the time. The words in its output are never a reason.

use std::time::Duration;
use std::{io, slice};

use super::judge::{Judge, Judged, Verdict};
use super::note::Note;
use super::runner::Ending;
use crate::base::rng::Rng;
use crate::base::system::StackLimits;
use crate::problems::{Problem, Scale, judge_file};

/// No more inputs are tried after this. Cases alone get three time limits, if that is longer.
const BUDGET: Duration = Duration::from_secs(5);

/// Tries small cases of all sizes, since a crash on some loses the output for the rest of a file.
pub fn prints_nothing<P: Problem>(judge: Judge, failure: &Judged) -> io::Result<Option<Note>> {
    let is_silent = |judged: &Judged| {
        judged.run.stdout.trim_ascii().is_empty() && judged.verdict == failure.verdict
    };
    if !is_silent(failure) || matches!(failure.verdict, Verdict::TimeLimit | Verdict::MemoryLimit) {
        return Ok(None);
    }
    let rng = &mut Rng::new(1);
    let others =
        (0..64).map(|turn| judge_file::write::<P>(&[P::GENERATE(Scale::Small, turn, rng)]));
    let others = others.filter_map(|input| failure.test.with_input::<P>(input));
    let mut others = Vec::from_iter(others.filter(|test| test.input != failure.test.input));
    others.sort_by_key(|test| test.input.len());
    let (start, mut inputs) = (judge.runner.now(), 1);
    for test in others.iter().step_by(8) {
        let judged = judge.run_once(test)?;
        if !is_silent(&judged) {
            return Ok(None);
        }
        inputs += 1;
        if !judged.run.has_read_input || judge.runner.now() - start > BUDGET {
            break;
        }
    }
    Ok(is_silent(&judge.run_once(&failure.test)?).then_some(Note::PrintsNothing { inputs }))
}

pub fn small_stack(
    judge: Judge,
    failure: &Judged,
    stack: Option<StackLimits>,
) -> io::Result<Option<Note>> {
    let (Verdict::Crash(_), Some(stack)) = (&failure.verdict, stack) else { return Ok(None) };
    let judged = Judge { stack_kib: Some(stack.larger_kib), ..judge }.run_once(&failure.test)?;
    Ok((judged.verdict == Verdict::Passed).then_some(Note::NeedsMoreStack(stack)))
}

/// What the cases of an input that is fit to be judge data do to each other.
pub fn other_cases<P: Problem>(judge: Judge, failure: &Judged) -> io::Result<Option<Note>> {
    let cases = judge_file::read::<P>(&failure.test.input).unwrap_or_default();
    let run = |judge: Judge, cases| {
        let test = failure.test.with_input::<P>(judge_file::write::<P>(cases));
        test.map(|test| judge.run_once(&test)).transpose()
    };
    if let Some(number @ 2..) = failure.first_wrong() {
        let alone = run(judge, slice::from_ref(&cases[number as usize - 1]))?;
        let is_missing = failure.mismatch.comparison.is_first_wrong_missing;
        let note = if is_missing { Note::AnsweredOnlyAlone } else { Note::PassesAlone };
        return Ok(alone.filter(|alone| alone.verdict == Verdict::Passed).map(|_| note(number)));
    }
    if cases.len() < 2 || !matches!(failure.verdict, Verdict::Crash(_) | Verdict::TimeLimit) {
        return Ok(None);
    }

    // Nothing tells which case crashed or hung.
    let (mut sum, mut slowest) = (Duration::ZERO, Duration::ZERO);
    for (number, case) in (1..).zip(cases.chunks(1)) {
        if sum >= BUDGET.max(judge.time_limit.saturating_mul(3)) {
            return Ok(None);
        }
        let Some(alone) = run(judge, case)? else { return Ok(None) };
        if alone.verdict != Verdict::Passed {
            return Ok((alone.verdict == failure.verdict).then_some(Note::FailsAlone(number)));
        }
        (sum, slowest) = (sum + alone.run.usage.wall, slowest.max(alone.run.usage.wall));
    }
    // The sum counts the solution's start many times, so only a run can show that cases add up.
    if failure.verdict == Verdict::TimeLimit
        && let Some(all) = run(judge.within(3 * sum + Duration::from_secs(1)), &cases)?
        && all.run.ending != Ending::TimedOut
    {
        let total = all.run.usage.wall;
        return Ok((total > judge.time_limit).then_some(Note::AddsUp { slowest, total }));
    }
    Ok(Some(if cases.len() == 2 { Note::PassesAlone(2) } else { Note::EachPassesAlone }))
}
