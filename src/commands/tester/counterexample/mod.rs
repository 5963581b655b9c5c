//! Turns a failure into the smallest input that shows it, and checks that this input really fails.

mod time_out;

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind};
use std::rc::Rc;
use std::time::Duration;

use super::cause::{self, Cause};
use super::caveat::Caveat;
use super::smaller_inputs;
use super::solution::{Solution, TestResult};
use super::verdict::{Test, Verdict};
use crate::base::system::StackLimits;
use crate::problems::{Problem, judge_file};
pub use time_out::LongerRun;

pub const SHRINK_BUDGET: Duration = Duration::from_secs(30);
/// The final input is run again up to `RERUNS` times, or until `RERUN_TIME` has passed.
const RERUNS: u32 = 10;
const RERUN_TIME: Duration = Duration::from_secs(1);
/// How many of the latest failures are kept, in case the smallest fails only sometimes.
const FAILURES_KEPT: usize = 4;

/// What the search for a counterexample needs besides the first failure.
pub struct Context<'a> {
    pub solution: Solution<'a>,
    /// The longest time that a passing input took, if any case has passed.
    pub slowest_pass: Option<Duration>,
    pub stack: Option<StackLimits>,
    pub on_progress: &'a dyn Fn(&str),
}

pub struct Counterexample {
    pub result: TestResult,
    pub cause: Option<Cause>,
    /// Set after a time-out, if no small input was confirmed to hang. Then the input is not shrunk.
    pub longer_run: Option<LongerRun>,
    /// The earliest caveat comes first.
    pub caveats: Vec<Caveat>,
    /// The number of cases and of bytes in the first failing input, if it was shrunk.
    pub shrunk_from: Option<(u64, usize)>,
}

/// Shrinks the `first` failure and looks for its cause. If a run cannot be made, this gives the
/// best result so far, together with the error. Ctrl-C also stops the work, but is not an error.
pub fn find<P: Problem>(
    context: &Context,
    first: TestResult,
) -> (Counterexample, Option<io::Error>) {
    let (cases, bytes) = (first.test.cases(), first.test.input.len());
    let caveats = Vec::from_iter(first.was_slow_once.then_some(Caveat::SlowOnce));
    let mut search =
        Search { context, history: vec![first], cause: None, longer_run: None, caveats };
    let error = search.run::<P>().err();
    search.caveats.extend(error.is_some().then_some(Caveat::Interrupted));
    let error = error.filter(|error| error.kind() != ErrorKind::Interrupted);
    let Search { mut history, cause, longer_run, caveats, .. } = search;
    let shrunk_from = (history.len() > 1).then_some((cases, bytes));
    let result = history.swap_remove(history.len() - 1);
    (Counterexample { result, cause, longer_run, caveats, shrunk_from }, error)
}

struct Search<'a> {
    context: &'a Context<'a>,
    /// The first failure, followed by the latest few failures of the same kind, each on a smaller
    /// input than the one before it.
    history: Vec<TestResult>,
    cause: Option<Cause>,
    longer_run: Option<LongerRun>,
    caveats: Vec<Caveat>,
}

/// How often an input failed when it was run again.
#[derive(Clone, Copy)]
struct Reruns {
    failures: u32,
    runs: u32,
}

impl Reruns {
    fn all_failed(self) -> bool {
        self.failures == self.runs
    }
}

impl Search<'_> {
    fn run<P: Problem>(&mut self) -> io::Result<()> {
        let Context { solution, slowest_pass, stack, .. } = *self.context;
        if slowest_pass.is_none() {
            self.cause = cause::prints_nothing::<P>(solution, self.latest(), stack)?;
            if self.cause.is_some() {
                return Ok(());
            }
        }
        self.cause = cause::same_output::<P>(solution, self.latest())?;

        let fault = self.latest().test.first_fault::<P>();
        let is_legal = fault.is_none();
        self.caveats.extend(fault.map(Caveat::IllegalInput));
        let always_fails = if !is_legal {
            self.choose_input_to_report()?
        } else if self.cause.is_none() && self.needs_its_layout::<P>()? {
            return Ok(());
        } else if self.latest().verdict == Verdict::TimeLimit {
            self.examine_time_out::<P>()?
        } else {
            self.shrink_and_choose::<P>()?
        };
        if always_fails && self.cause.is_none() {
            self.cause = self.find_cause::<P>(is_legal)?;
        }
        Ok(())
    }

    fn find_cause<P: Problem>(&self, is_legal: bool) -> io::Result<Option<Cause>> {
        let Context { solution, stack, on_progress, .. } = *self.context;
        on_progress("looking for the cause");
        cause::confirmed(self.latest(), &self.history[0], |failure| {
            let mut cause = cause::try_larger_stack(solution, failure, stack)?;
            if cause.is_none() {
                cause = cause::only_exit_code(solution, failure)?;
            }
            if cause.is_none() && is_legal {
                cause = cause::try_cases_alone::<P>(solution, failure)?;
            }
            Ok(cause)
        })
    }

    fn latest(&self) -> &TestResult {
        &self.history[self.history.len() - 1]
    }

    fn cases<P: Problem>(&self) -> Vec<P::Case> {
        judge_file::read::<P>(&self.latest().test.input).unwrap_or_default()
    }

    /// True if the failure depends on the input's spaces, blank lines or line ends. Shrinking
    /// writes the cases in the usual layout, so it would lose such a failure. This also records the
    /// cause or a caveat.
    fn needs_its_layout<P: Problem>(&mut self) -> io::Result<bool> {
        let (solution, TestResult { test, verdict, .. }) = (self.context.solution, self.latest());
        let input = judge_file::write::<P>(&self.cases::<P>());
        if input == test.input {
            return Ok(false);
        }
        let usual = Rc::new(Test { input, answers: test.answers.clone(), ..**test });
        let result = solution.run_once(&usual)?;
        // A run that is close to the time limit can pass by chance.
        let is_close =
            *verdict == Verdict::TimeLimit && 2 * result.run.usage.wall > solution.time_limit;
        if result.verdict == *verdict
            || is_close
            || solution.run_once(&usual)?.verdict != result.verdict
            || !self.rerun(0)?.all_failed()
        {
            return Ok(false);
        }
        match result.verdict {
            Verdict::Passed => self.cause = Some(Cause::Layout),
            _ => self.caveats.push(Caveat::OtherFailureInUsualLayout),
        }
        Ok(true)
    }

    /// Returns true if the final input failed in every rerun.
    fn shrink_and_choose<P: Problem>(&mut self) -> io::Result<bool> {
        // If a smaller input takes far longer, it shows a different bug, so we do not wait for it.
        let limit = Duration::from_secs(1) + 10 * self.latest().run.usage.wall;
        if !self.shrink::<P>(limit.min(self.context.solution.time_limit), SHRINK_BUDGET)? {
            self.caveats.push(Caveat::OutOfTime);
        }
        self.choose_input_to_report()
    }

    /// Gives each run the time `limit`. Returns true if shrinking finished within the `budget`.
    fn shrink<P: Problem>(&mut self, limit: Duration, budget: Duration) -> io::Result<bool> {
        let suspect = self.latest().first_wrong().map(|number| number as usize - 1);
        let start = self.context.solution.runner.now();
        let (hasher, mut tried) = (RandomState::new(), HashSet::new());
        let result =
            smaller_inputs::shrink(self.cases::<P>(), suspect, |cases| -> io::Result<bool> {
                let time_left = budget.checked_sub(self.context.solution.runner.now() - start);
                let time_left = time_left.ok_or(ErrorKind::TimedOut)?;
                let input = judge_file::write::<P>(cases);
                let is_new = tried.insert(hasher.hash_one(&input));
                let Some(test) =
                    is_new.then(|| self.latest().test.with_input::<P>(&input)).flatten()
                else {
                    return Ok(false);
                };
                let smallest = self.latest().test.input.len();
                (self.context.on_progress)(&format!("shrinking: {smallest} bytes so far"));
                let result = self.context.solution.within(limit.min(time_left)).run_once(&test)?;
                if result.verdict == Verdict::TimeLimit && time_left < limit {
                    return Err(ErrorKind::TimedOut.into());
                }
                let fails = result.verdict == self.latest().verdict;
                if fails {
                    if self.history.len() > FAILURES_KEPT {
                        self.history.remove(1);
                    }
                    self.history.push(result);
                }
                Ok(fails)
            });
        match result {
            Err(error) if error.kind() == ErrorKind::TimedOut => Ok(false),
            result => result.map(|()| true),
        }
    }

    /// Runs the smallest inputs again, and chooses one. An input that fails in every rerun is best,
    /// and an input that fails in some reruns comes next. Returns true in the first case.
    ///
    /// Shrinking ends at an input that is very close to passing. For a stack overflow, such an
    /// input fails or passes by chance, because the stack starts at a random address. A slightly
    /// larger input then makes a better report.
    fn choose_input_to_report(&mut self) -> io::Result<bool> {
        let smallest = self.history.len() - 1;
        let (mut best, mut best_reruns) = (smallest, self.rerun(smallest)?);
        for index in (0..smallest).rev() {
            let is_cheap = index > 0 && self.history[index].run.usage.wall < RERUN_TIME / RERUNS;
            if best_reruns.failures == 0 || is_cheap && !best_reruns.all_failed() {
                let reruns = self.rerun(index)?;
                if reruns.all_failed() || reruns.failures > 0 && best_reruns.failures == 0 {
                    (best, best_reruns) = (index, reruns);
                }
            }
        }
        self.history.truncate(best + 1);
        let Reruns { failures, runs } = best_reruns;
        self.caveats.extend(match best_reruns.all_failed() {
            true => (best < smallest).then_some(Caveat::SmallerIsUnsteady),
            false => Some(Caveat::Unsteady { failures, runs }),
        });
        Ok(best_reruns.all_failed())
    }

    /// Runs an input of the history again, and keeps its latest failure.
    fn rerun(&mut self, index: usize) -> io::Result<Reruns> {
        if index == 0 && self.latest().verdict == Verdict::TimeLimit {
            // `Solution::run` has already seen this input time out twice.
            return Ok(Reruns { failures: 1, runs: 1 });
        }
        (self.context.on_progress)("running the failing input again");
        let (start, mut failures, mut runs) = (self.context.solution.runner.now(), 0, 0);
        while runs == 0
            || (runs < RERUNS && self.context.solution.runner.now() - start < RERUN_TIME)
        {
            let result = self.context.solution.run_once(&self.history[index].test)?;
            runs += 1;
            if result.verdict == self.history[index].verdict {
                self.history[index] = result;
                failures += 1;
            }
        }
        Ok(Reruns { failures, runs })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::commands::tester::made_up::{
        Call, MadeUp, STATE, THREE_FIELDS, assert_names, input_of,
    };

    #[test]
    fn an_interrupt_gives_the_smallest_input_so_far() {
        let solution = MadeUp::new(|call: &mut Call| {
            call.last_answer_is_wrong_if(true);
            call.is_interrupted = call.earlier_runs > 2;
        });
        let found = solution.fails(THREE_FIELDS);
        assert_eq!((input_of(&found), &found.caveats[0]), ("1\n1 3 0\n", &Caveat::Interrupted));
    }

    #[test]
    fn the_input_shown_failed_when_run_again_or_the_report_says_that_none_did() {
        let by_chance = MadeUp::new(|call: &mut Call| {
            call.last_answer_is_wrong_if(call.fields.len() == 3 || call.earlier_runs == 2);
        });
        assert_eq!(input_of(&by_chance.fails(THREE_FIELDS)), THREE_FIELDS);
        for input in [THREE_FIELDS, "1\n1 1001 0\n"] {
            let once = MadeUp::new(|call: &mut Call| call.crashes_if(call.earlier_runs == 0));
            assert_names(
                &once.report(input),
                "no input failed in the same way when it was run again",
                &[STATE, "stack"],
            );
        }
    }

    #[test]
    fn shrinking_stops_after_30_s_with_the_smallest_input_so_far() {
        let solution = MadeUp::new(|call: &mut Call| {
            call.takes(1.0);
            call.last_answer_is_wrong_if(call.fields[0].mines.len() >= 100);
        });
        let mines =
            String::from_iter((0..110).map(|cell| format!("{} {}\n", cell / 11, cell % 11)));
        let found = solution.fails(&format!("1\n10 11 110\n{mines}"));
        assert!(found.caveats.contains(&Caveat::OutOfTime), "{:?}", found.caveats);
        assert!((102..112).contains(&input_of(&found).lines().count()));
        assert!((30..35).contains(&solution.elapsed.get().as_secs()));
    }

    #[test]
    fn a_steady_input_is_chosen_over_a_smaller_one_that_fails_at_times() {
        let solution = MadeUp::new(|call: &mut Call| {
            call.crashes_if(
                call.cells() > 7 || call.cells() == 7 && !call.earlier_runs.is_multiple_of(7),
            );
        });
        let found = solution.fails("1\n1 32 0\n");
        assert_eq!(input_of(&found), "1\n1 8 0\n");
        assert!(found.caveats.contains(&Caveat::SmallerIsUnsteady), "{:?}", found.caveats);
    }

    #[test]
    fn two_cases_shrink_together() {
        let solution = MadeUp::new(|call: &mut Call| {
            let share_a_mine = matches!(&call.fields[..], [one, other]
            if one.mines.iter().any(|mine| other.mines.contains(mine)));
            call.last_answer_is_wrong_if(share_a_mine);
        });
        let found = solution.fails("2\n9 9 1\n8 8\n9 9 1\n8 8\n");
        assert_eq!(input_of(&found), "2\n1 1 1\n0 0\n1 1 1\n0 0\n");
        assert!(found.cause == Some(Cause::PassesAlone(2)), "{:?}", found.cause);
    }

    #[test]
    fn the_layout_is_blamed_only_if_the_usual_one_clearly_passes() {
        const BLAME: &str = "the same cases pass in the usual layout";
        let report_with = |behave: fn(&mut Call, bool)| {
            MadeUp::new(|call: &mut Call| behave(call, call.input.ends_with(b"\n\n")))
                .report("1\n2 2 0\n\n")
        };
        let crash = report_with(|call, has_blank_line| call.crashes_if(has_blank_line));
        let hang =
            report_with(|call, has_blank_line| call.takes(if has_blank_line { 1e6 } else { 0.1 }));
        for report in [crash, hang] {
            assert_names(&report, BLAME, &["explained", "shrunk"]);
        }
        let close =
            report_with(|call, has_blank_line| call.takes(if has_blank_line { 5.1 } else { 4.9 }));
        assert_names(&close, "time limit", &[BLAME]);
        let two_faults = report_with(|call, has_blank_line| {
            call.crashes_if(has_blank_line);
            call.last_answer_is_wrong_if(true);
        });
        assert_names(&two_faults, "fail in a different way", &[BLAME]);
    }
}
