//! Looks for the cause of a failure, by running the solution again with one thing changed: the
//! input, the stack, the other cases or the time. The words in its output are never a reason.

use std::time::Duration;
use std::{fmt, io, slice};

use super::run::Ending;
use super::solution::{Solution, TestResult};
use super::verdict::Verdict;
use crate::base::rng::Rng;
use crate::base::system::StackLimits;
use crate::problems::{Problem, Scale, judge_file};

/// No more inputs are tried after this. Cases alone get three time limits, if that is longer.
const BUDGET: Duration = Duration::from_secs(5);

/// What an experiment has shown. Cases are counted from 1.
#[derive(Debug, PartialEq)]
pub enum Cause {
    PrintsNothing {
        inputs: u64,
        /// Set if it prints the right answers with a larger stack.
        stack: Option<StackLimits>,
    },
    NeedsMoreStack(StackLimits),
    /// The same cases pass with the spaces and line ends that `--generate` writes.
    Layout,
    /// A case that an earlier one spoils.
    PassesAlone(u64),
    EachPassesAlone,
    AnsweredOnlyAlone(u64),
    FailsAlone(u64),
    AddsUp {
        slowest: Duration,
        total: Duration,
    },
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const STATE: &str = "passes alone: look for state left over from an earlier case";
        f.write_str(&match *self {
            Self::PrintsNothing { inputs, stack } => {
                let stack = stack.map(|stack| format!("{}\n  ", Self::NeedsMoreStack(stack)));
                let stack = stack.unwrap_or_default();
                format!("{stack}it printed nothing to stdout on any of {inputs} different inputs")
            }
            Self::NeedsMoreStack(StackLimits { present_kib, larger_kib }) => format!(
                "it passes with a larger stack, `ulimit -s {larger_kib}`; \
                 the present limit is {present_kib} ({} MiB)",
                present_kib as f64 / 1024.0
            ),
            Self::Layout => "the same cases pass in the usual layout, so the fault is in how the input is read\n  \
                             compare its blank lines, spaces and line ends with the output of --generate".into(),
            Self::PassesAlone(number) => format!("case {number} {STATE}"),
            Self::EachPassesAlone => format!("each case {STATE}"),
            Self::AnsweredOnlyAlone(number) => {
                format!("case {number} has no answer here, though it passes alone")
            }
            Self::FailsAlone(number) => format!("case {number} fails so even alone"),
            Self::AddsUp { slowest, total } => format!(
                "the cases add up to too much time: {:.2} s, though the slowest alone takes {:.2} s",
                total.as_secs_f64(),
                slowest.as_secs_f64()
            ),
        })
    }
}

/// Tries small cases of all sizes, since a crash on some loses the output for the rest of a file.
pub fn prints_nothing<P: Problem>(
    solution: Solution,
    failure: &TestResult,
    stack: Option<StackLimits>,
) -> io::Result<Option<Cause>> {
    let is_silent = |result: &TestResult| {
        result.run.stdout.trim_ascii().is_empty() && result.verdict == failure.verdict
    };
    if !is_silent(failure) || matches!(failure.verdict, Verdict::TimeLimit | Verdict::MemoryLimit) {
        return Ok(None);
    }
    let rng = &mut Rng::new(1);
    let others =
        (0..64).map(|turn| judge_file::write::<P>(&[P::GENERATE(Scale::Small, turn, rng)]));
    let others = others.filter_map(|input| failure.test.with_input::<P>(&input));
    let mut others = Vec::from_iter(others.filter(|test| test.input != failure.test.input));
    others.sort_by_key(|test| test.input.len());
    let (start, mut inputs) = (solution.runner.now(), 1);
    for test in others.iter().step_by(8) {
        let result = solution.run_once(test)?;
        if !is_silent(&result) {
            return Ok(None);
        }
        inputs += 1;
        if !result.run.has_read_input || solution.runner.now() - start > BUDGET {
            break;
        }
    }
    if !is_silent(&solution.run_once(&failure.test)?) {
        return Ok(None);
    }
    Ok(Some(Cause::PrintsNothing { inputs, stack: small_stack(solution, failure, stack)? }))
}

/// Gives the `stack` limits back if the solution passes with the larger one.
pub fn small_stack(
    solution: Solution,
    failure: &TestResult,
    stack: Option<StackLimits>,
) -> io::Result<Option<StackLimits>> {
    let (Verdict::Crash(_), Some(stack)) = (&failure.verdict, stack) else { return Ok(None) };
    let result =
        Solution { stack_kib: Some(stack.larger_kib), ..solution }.run_once(&failure.test)?;
    Ok((result.verdict == Verdict::Passed).then_some(stack))
}

/// What the cases of an input that is fit to be judge data do to each other.
pub fn other_cases<P: Problem>(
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

    // Nothing tells which case crashed or hung.
    let (mut sum, mut slowest) = (Duration::ZERO, Duration::ZERO);
    for (number, case) in (1..).zip(cases.chunks(1)) {
        if sum >= BUDGET.max(solution.time_limit.saturating_mul(3)) {
            return Ok(None);
        }
        let Some(alone) = run(solution, case)? else { return Ok(None) };
        if alone.verdict != Verdict::Passed {
            return Ok((alone.verdict == failure.verdict).then_some(Cause::FailsAlone(number)));
        }
        (sum, slowest) = (sum + alone.run.usage.wall, slowest.max(alone.run.usage.wall));
    }
    // The sum counts the solution's start many times, so only a run can show that cases add up.
    if failure.verdict == Verdict::TimeLimit
        && let Some(all) = run(solution.within(3 * sum + Duration::from_secs(1)), &cases)?
        && all.run.ending != Ending::TimedOut
    {
        let total = all.run.usage.wall;
        return Ok((total > solution.time_limit).then_some(Cause::AddsUp { slowest, total }));
    }
    Ok(Some(if cases.len() == 2 { Cause::PassesAlone(2) } else { Cause::EachPassesAlone }))
}

#[cfg(test)]
mod tests {
    use crate::commands::test::made_up::{
        Call, MadeUp, STATE, THREE_FIELDS, TIME_LIMIT, assert_names, input_of, report_of,
    };

    #[test]
    fn a_solution_that_prints_nothing_gets_no_board_and_few_runs() {
        let solution = MadeUp::new(|call: &mut Call| {
            (call.run.has_read_input, call.run.stdout) = (false, Vec::new());
        });
        let expected = "\
wrong answer on a.in
  it printed nothing to stdout on any of 2 different inputs
  input comes on stdin, and answers go to stdout
";
        assert_eq!((&*solution.report(THREE_FIELDS), solution.runs.get()), (expected, 3));

        let report = report_of(|call| {
            call.crashes_if(true);
            call.run.stdout.clear();
            call.run.stderr.add(b"no such module\n");
        });
        assert_names(&report, "printed nothing", &["stdin", "input ("]);
        assert!(report.ends_with("its stderr:\n  no such module\n"), "{report}");
    }

    #[test]
    fn silence_on_some_inputs_is_shrunk() {
        let solution = MadeUp::new(|call: &mut Call| {
            if call.fields.iter().any(|field| !field.mines.is_empty()) {
                call.run.stdout.clear();
            }
        });
        assert_eq!(input_of(&solution.fails("1\n5 5 1\n2 2\n")), "1\n1 1 1\n0 0\n");
    }

    #[test]
    fn the_stack_is_blamed_only_if_a_larger_one_passes() {
        let recurses =
            report_of(|call| call.crashes_if(u64::from(call.cells()) << 10 > call.stack_kib));
        assert_names(&recurses, "`ulimit -s 524288`; the present limit is 8192 (8 MiB)", &[STATE]);
        assert_names(&report_of(|call| call.crashes_if(call.cells() > 8)), "crash", &["stack"]);
    }

    #[test]
    fn state_is_blamed_for_a_later_wrong_answer_crash_or_hang() {
        let wrong = report_of(|call| call.last_answer_is_wrong_if(call.fields.len() > 1));
        let crash = report_of(|call| call.crashes_if(call.fields.len() > 2));
        // Two starts alone take longer than the time limit.
        let hang = report_of(|call| call.takes(if call.fields.len() > 1 { 1e6 } else { 3.0 }));
        for report in [wrong, crash, hang] {
            assert_names(&report, STATE, &["add up"]);
        }
    }

    #[test]
    fn state_is_not_blamed_for_time_memory_format_or_a_missing_answer() {
        let adds_up = report_of(|call| call.takes(3.0 * call.fields.len() as f64));
        assert_names(&adds_up, "add up to too much time: 6.00 s", &[STATE, "explained"]);
        let leaks =
            report_of(|call| call.run.usage.peak_bytes = (call.fields.len() as u64 * 40) << 20);
        assert_names(&leaks, "memory limit", &[STATE, "explained"]);
        let spaced = report_of(|call| call.change_output(|text| text.replace('\n', "\n\n")));
        assert_names(&spaced, "wrong format", &[STATE, "explained"]);
        let stops = report_of(|call| call.change_output(|text| text.lines().take(1).collect()));
        assert_names(&stops, "case 2 has no answer here", &[STATE]);
    }

    #[test]
    fn a_time_limit_explains_the_slow_case_or_none() {
        // Shrinking runs out of time.
        let slow = MadeUp::new(|call: &mut Call| {
            let is_slow = call.fields.iter().any(|field| field.board.cols == 9);
            call.takes(if is_slow && call.fields.len() != 2 { 9.0 } else { 4.9 });
        });
        let report = slow.report(THREE_FIELDS);
        assert_names(&report, "case 2 fails so even alone", &[STATE]);
        assert!(report.contains("case 2 explained"), "{report}");
        let unfit = slow.report("3\n1 9 0\n1 1 0\n1 1001 0\n");
        assert_names(&unfit, "time limit", &["explained"]);
    }

    #[test]
    fn cases_do_not_add_up_if_they_finish_in_time_together() {
        let report = report_of(|call| {
            let is_slow = call.fields.len() > 1 && call.time_limit <= TIME_LIMIT;
            call.takes(if is_slow { 9.0 } else { 2.0 });
        });
        assert_names(&report, "time limit", &["add up", STATE]);
    }
}
