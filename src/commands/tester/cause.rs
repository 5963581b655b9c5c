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
use std::{fmt, io, slice};

use super::run::Ending;
use super::solution::{Solution, TestResult};
use super::verdict::{Test, Verdict};
use crate::base::rng::Rng;
use crate::base::system::StackLimits;
use crate::problems::{Problem, Scale, judge_file};

/// An experiment starts no more runs after this time. The experiment with single cases may instead
/// use three times the user's time limit, if that is longer.
const EXPERIMENT_BUDGET: Duration = Duration::from_secs(5);

/// What an experiment has shown. Cases are counted from 1.
#[derive(Debug, PartialEq)]
pub enum Cause {
    PrintsNothing {
        inputs: u64,
        /// Set if the solution prints the right answers with a larger stack.
        stack: Option<StackLimits>,
    },
    SameOutput {
        inputs: u64,
    },
    NeedsMoreStack(StackLimits),
    OnlyExitCode,
    /// The same cases pass with the spaces and line ends that `--generate` writes.
    Layout,
    /// This case fails only after an earlier one.
    PassesAlone(u64),
    /// The cases crash or hang together, and we do not know in which case.
    EachPassesAlone,
    /// The output has no line for this case, unless it is the only case.
    AnsweredOnlyAlone(u64),
    /// This case crashes or hangs without the others.
    FailsAlone(u64),
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const STATE: &str = "passes alone, so look for state left over from an earlier case, such as an array that is not reset";
        f.write_str(&match *self {
            Self::PrintsNothing { inputs, stack } => {
                let advice = stack.map(|stack| format!("{}\n  ", Self::NeedsMoreStack(stack)));
                let advice = advice.unwrap_or_default();
                format!("{advice}the solution printed nothing to stdout on any of {inputs} different inputs")
            }
            Self::SameOutput { inputs } => format!(
                "the solution printed the same output for {inputs} different inputs\n  \
                 the input comes on stdin, so check that the solution reads stdin and not a file"
            ),
            Self::NeedsMoreStack(StackLimits { present_kib, larger_kib }) => format!(
                "the solution passes with a larger stack (`ulimit -s {larger_kib}`), so look for deep \
                 recursion or large local arrays; your stack limit is {present_kib} KiB ({} MiB)",
                present_kib as f64 / 1024.0
            ),
            Self::OnlyExitCode => {
                "the answers are right, and only the exit code is wrong; it must be 0".into()
            }
            Self::Layout => "the same cases pass in the usual layout, so the fault is in how the solution reads the input\n  \
                             the usual layout is the one that --generate writes; it has LF line ends, and no extra blank lines or spaces".into(),
            Self::PassesAlone(number) => format!("case {number} {STATE}"),
            Self::EachPassesAlone => format!("each case {STATE}"),
            Self::AnsweredOnlyAlone(number) => {
                format!("the solution printed no answer for case {number}, though that case passes alone")
            }
            Self::FailsAlone(number) => {
                format!("case {number} also fails when it is run alone")
            }
        })
    }
}

/// Gives the cause that an `experiment` finds on the `smallest` failure, if it finds the same kind
/// of cause when it is repeated, and also on the `first` failure.
pub fn confirmed(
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
    stack: Option<StackLimits>,
) -> io::Result<Option<Cause>> {
    let was_stopped = matches!(failure.verdict, Verdict::TimeLimit | Verdict::MemoryLimit);
    if !failure.run.printed_nothing() || was_stopped {
        return Ok(None);
    }
    let Some(inputs) = inputs_with_the_same_output::<P>(solution, failure)? else {
        return Ok(None);
    };
    let cause = confirmed(failure, failure, |failure| try_larger_stack(solution, failure, stack))?;
    Ok(Some(Cause::PrintsNothing { inputs, stack: cause.and(stack) }))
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

pub fn try_larger_stack(
    solution: Solution,
    failure: &TestResult,
    stack: Option<StackLimits>,
) -> io::Result<Option<Cause>> {
    let (Verdict::Crash(_), Some(stack)) = (&failure.verdict, stack) else { return Ok(None) };
    let result =
        Solution { stack_kib: Some(stack.larger_kib), ..solution }.run_once(&failure.test)?;
    Ok((result.verdict == Verdict::Passed).then_some(Cause::NeedsMoreStack(stack)))
}

pub fn only_exit_code(solution: Solution, failure: &TestResult) -> io::Result<Option<Cause>> {
    let happens_again = failure.has_only_a_wrong_exit_code()
        && solution.run_once(&failure.test)?.has_only_a_wrong_exit_code();
    Ok(happens_again.then_some(Cause::OnlyExitCode))
}

/// Runs single cases of a legal input, to see whether the cases affect each other.
pub fn try_cases_alone<P: Problem>(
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

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::commands::tester::made_up::{
        Call, MadeUp, STATE, THREE_FIELDS, assert_names, input_of, report_of,
    };
    use crate::problems::mine::Mine;

    #[test]
    fn a_solution_that_prints_nothing_gets_no_board_and_few_runs() {
        let solution = MadeUp::new(|call: &mut Call| {
            (call.run.has_read_input, call.run.stdout) = (false, Vec::new());
        });
        let expected = "\
wrong answer on a.in
  the solution printed nothing to stdout on any of 2 different inputs
  the input comes on stdin, and the answers must go to stdout
  12 files passed before this one
";
        assert_eq!((&*solution.report(THREE_FIELDS), solution.runs.get()), (expected, 3));

        let report = report_of(|call| {
            call.crashes_if(true);
            call.run.stdout.clear();
            call.run.stderr.add(b"no such module\n");
        });
        assert_names(&report, "printed nothing", &["stdin", "input ("]);
        let end = "its stderr:\n  no such module\n\n12 files passed before this one\n";
        assert!(report.ends_with(end), "{report}");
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
        assert_names(&recurses, "larger stack (`ulimit -s 524288`)", &[STATE]);
        assert_names(&recurses, "your stack limit is 8192 KiB (8 MiB)", &[]);
        assert_names(&report_of(|call| call.crashes_if(call.cells() > 8)), "crash", &["stack"]);
    }

    #[test]
    fn state_is_blamed_for_a_later_wrong_answer_crash_or_hang() {
        let wrong = report_of(|call| call.last_answer_is_wrong_if(call.fields.len() > 1));
        let crash = report_of(|call| call.crashes_if(call.fields.len() > 2));
        // Running two cases separately takes longer in total than the time limit.
        let hang = report_of(|call| call.takes(if call.fields.len() > 1 { 1e6 } else { 3.0 }));
        for report in [wrong, crash, hang] {
            assert_names(&report, STATE, &["--time-limit"]);
        }
    }

    #[test]
    fn state_is_not_blamed_for_time_memory_format_or_a_missing_answer() {
        let adds_up = report_of(|call| call.takes(3.0 * call.fields.len() as f64));
        assert_names(&adds_up, "finished in 9.00 s", &[STATE, "explained"]);
        let leaks =
            report_of(|call| call.run.usage.peak_bytes = (call.fields.len() as u64 * 40) << 20);
        assert_names(&leaks, "memory limit", &[STATE, "explained"]);
        let spaced = report_of(|call| call.change_output(|text| text.replace('\n', "\n\n")));
        assert_names(&spaced, "wrong format", &[STATE, "explained"]);
        let stops = report_of(|call| call.change_output(|text| text.lines().take(1).collect()));
        assert_names(&stops, "no answer for case 2", &[STATE]);
    }

    #[test]
    fn a_time_limit_explains_the_slow_case_or_none() {
        // Shrinking runs out of time.
        let slow = MadeUp::new(|call: &mut Call| {
            let is_slow = call.fields.iter().any(|field| field.board.cols == 9);
            call.takes(if is_slow && call.fields.len() != 2 { 1e6 } else { 4.9 });
        });
        let report = slow.report(THREE_FIELDS);
        assert_names(&report, "case 2 also fails when it is run alone", &[STATE]);
        assert!(report.contains("case 2 explained"), "{report}");
        let unfit = slow.report("3\n1 9 0\n1 1 0\n1 1001 0\n");
        assert_names(&unfit, "time limit", &["explained"]);
    }

    #[test]
    fn state_is_not_blamed_if_the_cases_finish_together() {
        let solution = MadeUp::new(|call: &mut Call| call.takes(2.0 * call.fields.len() as f64));
        let cause = try_cases_alone::<Mine>(solution.solution(), &solution.result(THREE_FIELDS));
        assert_eq!(cause.unwrap(), None);
    }

    #[test]
    fn a_lucky_run_names_no_cause() {
        let lucky_once = |is_experiment: fn(&Call) -> bool, input| {
            let has_been_lucky = Cell::new(false);
            MadeUp::new(|call: &mut Call| {
                call.crashes_if(!is_experiment(call) || has_been_lucky.replace(true));
            })
            .fails(input)
            .cause
        };
        assert_eq!(lucky_once(|call| call.stack_kib > 8 << 10, "1\n1 1 0\n"), None);
        assert_eq!(lucky_once(|call| call.input == b"1\n2 2 0\n", "1\n2 2 0\n\n"), None);
    }

    #[test]
    fn a_cause_must_also_hold_for_the_input_before_shrinking() {
        // Like Java, which has a stack of its own: only the shrunk input passes the experiment.
        let stack = report_of(|call| {
            call.crashes_if(call.cells() > 8 || call.cells() == 8 && call.stack_kib <= 8 << 10);
        });
        assert_names(&stack, "crash", &["stack"]);

        let state = report_of(|call| {
            call.crashes_if(call.fields.len() > 1);
            call.last_answer_is_wrong_if(call.fields.len() == 1 && call.cells() == 9);
        });
        assert_names(&state, "crash", &[STATE]);

        let exit_code = report_of(|call| {
            call.crashes_if(true);
            call.last_answer_is_wrong_if(call.fields.len() == 3);
        });
        assert_names(&exit_code, "crash", &["answers are right"]);
    }

    #[test]
    fn right_answers_with_a_wrong_exit_code_get_no_board() {
        let report = report_of(|call| call.run.ending = Ending::Exited(1));
        assert!(report.starts_with("crash (exit code 1)"), "{report}");
        assert_names(&report, "only the exit code is wrong", &["explained"]);
        let signal = report_of(|call| call.run.ending = Ending::Signalled("SIGSEGV".into()));
        assert_names(&signal, "crash", &["exit code"]);
    }

    #[test]
    fn the_same_output_for_different_inputs_is_said_first_and_the_rest_stays() {
        let report = report_of(|call| call.run.stdout = b"Case #1: Fanglaoshi\n".into());
        let said = report.lines().nth(1).unwrap();
        assert_eq!(said, "  the solution printed the same output for 10 different inputs");
        assert_names(&report, "the input comes on stdin", &[]);
        assert!(report.contains("shrunk from") && report.contains("explained"), "{report}");

        let first_case_only = |text: &str| text.lines().take(1).collect();
        let one_winner = |text: &str| text.replace("Xiemao", "Fanglaoshi");
        for report in [
            report_of(|call| call.change_output(first_case_only)),
            report_of(|call| call.change_output(one_winner)),
        ] {
            assert_names(&report, "wrong answer", &["same output", "stdin"]);
        }
    }
}
