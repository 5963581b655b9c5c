//! Turns a failure into the smallest input that shows it, and finds out how far to trust that.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind};
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::cause;
use super::judge::{Judge, Judged, Test, Verdict};
use super::note::Note;
use super::shrink::shrink;
use crate::base::system::StackLimits;
use crate::problems::{Problem, judge_file};

pub const BUDGET: Duration = Duration::from_secs(30);
/// How much of the budget may go to shrinking a time-out under a shorter limit.
const HURRIED_BUDGET: Duration = Duration::from_secs(12);
/// The final input is run again so many times, or for so long, but at least once.
const RERUNS: u32 = 10;
const RERUN_TIME: Duration = Duration::from_secs(1);
/// How many of the latest failures are kept, in case the smallest fails only at times.
const FAILURES_KEPT: usize = 4;

/// The solution under test.
pub struct Solution<'a> {
    pub judge: Judge<'a>,
    /// Of the inputs before the failure, if there was a case in them.
    pub slowest_pass: Option<Duration>,
    pub stack: Option<StackLimits>,
    pub on_progress: &'a dyn Fn(&str),
}

pub struct Counterexample {
    pub judged: Judged,
    /// Causes come first.
    pub notes: Vec<Note>,
    /// The cases and bytes of the first failure, if that was larger.
    pub shrunk_from: Option<(u64, usize)>,
}

pub fn minimize<P: Problem>(solution: &Solution, first: Judged) -> io::Result<Counterexample> {
    let (cases, bytes) = (first.test.cases(), first.test.input.len());
    let notes = Vec::from_iter(first.was_slow_once.then_some(Note::SlowOnce));
    let judge = solution.judge;
    let mut minimizer =
        Minimizer { solution, judge, start: judge.runner.now(), history: vec![first], notes };
    match minimizer.run::<P>() {
        Err(error) if error.kind() == ErrorKind::Interrupted => {
            minimizer.note(Some(Note::Interrupted))
        }
        result => result?,
    }
    let Minimizer { mut history, notes, .. } = minimizer;
    let judged = history.swap_remove(history.len() - 1);
    let shrunk_from = (judged.test.input.len() < bytes).then_some((cases, bytes));
    Ok(Counterexample { judged, notes, shrunk_from })
}

struct Minimizer<'a> {
    solution: &'a Solution<'a>,
    judge: Judge<'a>,
    start: Instant,
    /// The first failure, and the latest ones of the same kind on ever smaller inputs.
    history: Vec<Judged>,
    notes: Vec<Note>,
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

impl Minimizer<'_> {
    fn run<P: Problem>(&mut self) -> io::Result<()> {
        let (judge, stack) = (self.judge, self.solution.stack);
        if self.solution.slowest_pass.is_none()
            && let note @ Some(_) = cause::prints_nothing::<P>(judge, self.latest())?
        {
            self.note(note);
            self.note(cause::small_stack(judge, self.latest(), stack)?);
            return Ok(());
        }
        let obstacle = self.obstacle_to_shrinking::<P>()?;
        let can_shrink = obstacle.is_none();
        self.note(obstacle);
        let is_steady = if can_shrink { self.shrink_and_settle::<P>()? } else { self.settle()? };
        if is_steady {
            (self.solution.on_progress)("looking for the cause");
            let mut cause = cause::small_stack(judge, self.latest(), stack)?;
            if cause.is_none() && can_shrink {
                cause = cause::other_cases::<P>(judge, self.latest())?;
            }
            self.note(cause);
        }
        Ok(())
    }

    /// What is found later matters more, so it goes first.
    fn note(&mut self, note: Option<Note>) {
        self.notes.splice(..0, note);
    }

    fn latest(&self) -> &Judged {
        &self.history[self.history.len() - 1]
    }

    fn cases<P: Problem>(&self) -> Vec<P::Case> {
        judge_file::read::<P>(&self.latest().test.input).unwrap_or_default()
    }

    /// Shrinking rewrites the input, so a failure that needs the user's own bytes cannot shrink.
    fn obstacle_to_shrinking<P: Problem>(&mut self) -> io::Result<Option<Note>> {
        let Judged { test, verdict, .. } = self.latest();
        if let Some(fault) = test.first_fault::<P>() {
            return Ok(Some(Note::Unfit(fault)));
        }
        let input = judge_file::write::<P>(&self.cases::<P>());
        let rewritten = Rc::new(Test { input, answers: test.answers.clone(), ..**test });
        let layout_matters = rewritten.input != test.input
            && *verdict != Verdict::TimeLimit
            && self.judge.run_once(&rewritten)?.verdict != *verdict
            && self.rerun(0)?.all_failed();
        Ok(layout_matters.then_some(Note::LayoutMatters))
    }

    fn shrink_and_settle<P: Problem>(&mut self) -> io::Result<bool> {
        let time_limit = self.judge.time_limit;
        let limit = if self.latest().verdict == Verdict::TimeLimit {
            // A hang shows as well under a short limit, which leaves time for many more runs. A
            // solution that is merely slow passes the result, and starts over with the full limit.
            let slowest_pass = self.solution.slowest_pass.unwrap_or_default();
            let hurried = (time_limit / 20).max(2 * slowest_pass).max(Duration::from_millis(200));
            if hurried < time_limit {
                let is_smallest = self.shrink::<P>(hurried, HURRIED_BUDGET)?;
                if !self.rerun(self.history.len() - 1)?.all_failed() {
                    self.history.truncate(1);
                } else if is_smallest {
                    return Ok(true);
                }
            }
            time_limit
        } else {
            // A smaller input that takes far longer has found some other fault.
            time_limit.min(Duration::from_secs(1) + 10 * self.latest().run.usage.wall)
        };
        if !self.shrink::<P>(limit, BUDGET)? {
            self.note(Some(Note::OutOfTime));
        }
        self.settle()
    }

    /// Tells whether it got to the end within the `budget`.
    fn shrink<P: Problem>(&mut self, limit: Duration, budget: Duration) -> io::Result<bool> {
        let suspect = self.latest().first_wrong().map(|number| number as usize - 1);
        let (hasher, mut tried) = (RandomState::new(), HashSet::new());
        let result = shrink(self.cases::<P>(), suspect, |cases| -> io::Result<bool> {
            let time_left = budget.checked_sub(self.judge.runner.now() - self.start);
            let time_left = time_left.ok_or(ErrorKind::TimedOut)?;
            let input = judge_file::write::<P>(cases);
            let is_new = tried.insert(hasher.hash_one(&input));
            let Some(test) = is_new.then(|| self.latest().test.with_input::<P>(input)).flatten()
            else {
                return Ok(false);
            };
            let smallest = self.latest().test.input.len();
            (self.solution.on_progress)(&format!("shrinking: {smallest} bytes so far"));
            let judged = self.judge.within(limit.min(time_left)).run_once(&test)?;
            if judged.verdict == Verdict::TimeLimit && time_left < limit {
                return Err(ErrorKind::TimedOut.into());
            }
            let fails = judged.verdict == self.latest().verdict;
            if fails {
                if self.history.len() > FAILURES_KEPT {
                    self.history.remove(1);
                }
                self.history.push(judged);
            }
            Ok(fails)
        });
        match result {
            Err(error) if error.kind() == ErrorKind::TimedOut => Ok(false),
            result => result.map(|()| true),
        }
    }

    /// Goes back to an input that fails when run again, and tells whether it does every time.
    ///
    /// Shrinking ends on the very edge of a failure, and at the edge of a stack overflow the random
    /// start of the stack decides. The input of a step or two before is then the better report.
    fn settle(&mut self) -> io::Result<bool> {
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
        self.note(match best_reruns.all_failed() {
            true => (best < smallest).then_some(Note::SmallerIsUnsteady),
            false => Some(Note::Unsteady { failures, runs }),
        });
        Ok(best_reruns.all_failed())
    }

    /// Runs an input of the history again, and keeps its latest failure.
    fn rerun(&mut self, index: usize) -> io::Result<Reruns> {
        if index == 0 && self.latest().verdict == Verdict::TimeLimit {
            // The judge has already seen it time out twice.
            return Ok(Reruns { failures: 1, runs: 1 });
        }
        (self.solution.on_progress)("running the failing input again");
        let (start, mut failures, mut runs) = (self.judge.runner.now(), 0, 0);
        while runs == 0 || (runs < RERUNS && self.judge.runner.now() - start < RERUN_TIME) {
            let judged = self.judge.run_once(&self.history[index].test)?;
            runs += 1;
            if judged.verdict == self.history[index].verdict {
                self.history[index] = judged;
                failures += 1;
            }
        }
        Ok(Reruns { failures, runs })
    }
}
