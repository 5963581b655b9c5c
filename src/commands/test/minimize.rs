//! Turns a failure into the smallest input that shows it, and finds out how far to trust that.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::judge::{Judge, Judged, Test, Verdict};
use super::shrink::shrink;
use crate::input::Diagnostic;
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
    pub slowest_pass: Duration,
    pub on_progress: &'a dyn Fn(&str),
}

pub struct Counterexample {
    pub judged: Judged,
    pub notes: Vec<Note>,
}

#[derive(Debug, PartialEq)]
pub enum Note {
    Unfit(Diagnostic),
    /// The same cases do not fail so in the layout that we write.
    LayoutMatters,
    Shrunk {
        cases: u64,
        bytes: usize,
    },
    OutOfTime,
    SlowOnce,
    Unsteady {
        failures: u32,
        runs: u32,
    },
    /// A smaller input failed too, but not every time.
    SmallerIsUnsteady,
    PassesAlone(u64),
}

enum Stop {
    OutOfTime,
    Broken(io::Error),
}

pub fn minimize<P: Problem>(solution: &Solution, first: Judged) -> io::Result<Counterexample> {
    let (cases, bytes) = (first.test.cases(), first.test.input.len());
    let mut minimizer = Minimizer {
        solution,
        start: solution.judge.runner.now(),
        history: vec![first],
        notes: Vec::new(),
    };
    minimizer.notes.extend(minimizer.latest().was_slow_once.then_some(Note::SlowOnce));
    if let Some(fault) = judge_file::first_fault::<P>(&minimizer.latest().test.input) {
        minimizer.notes.push(Note::Unfit(fault));
        return Ok(minimizer.into_counterexample());
    }
    if minimizer.layout_matters::<P>()? {
        minimizer.notes.push(Note::LayoutMatters);
    } else {
        minimizer.shrink_and_confirm::<P>()?;
    }
    if minimizer.latest().test.input.len() < bytes {
        minimizer.notes.insert(0, Note::Shrunk { cases, bytes });
    }
    Ok(minimizer.into_counterexample())
}

struct Minimizer<'a> {
    solution: &'a Solution<'a>,
    start: Instant,
    /// The first failure, and the latest ones of the same kind on ever smaller inputs.
    history: Vec<Judged>,
    notes: Vec<Note>,
}

impl Minimizer<'_> {
    fn latest(&self) -> &Judged {
        &self.history[self.history.len() - 1]
    }

    fn into_counterexample(mut self) -> Counterexample {
        Counterexample {
            judged: self.history.swap_remove(self.history.len() - 1),
            notes: self.notes,
        }
    }

    fn cases<P: Problem>(&self) -> Vec<P::Case> {
        judge_file::read::<P>(&self.latest().test.input).unwrap_or_default()
    }

    fn verdict_on(&self, test: &Rc<Test>) -> io::Result<Verdict> {
        Ok(self.solution.judge.run_once(test)?.verdict)
    }

    /// Shrinking rewrites the input, so a failure that needs the user's own bytes cannot shrink.
    fn layout_matters<P: Problem>(&self) -> io::Result<bool> {
        let Judged { test, verdict, .. } = self.latest();
        let rewritten = judge_file::write::<P>(&self.cases::<P>());
        if rewritten == test.input || *verdict == Verdict::TimeLimit {
            return Ok(false);
        }
        Ok(self.verdict_on(&Rc::new(Test { input: rewritten, answers: test.answers.clone() }))?
            != *verdict
            && self.rerun(self.latest())?.is_none())
    }

    fn shrink_and_confirm<P: Problem>(&mut self) -> io::Result<()> {
        let (time_limit, slowest_pass) =
            (self.solution.judge.time_limit, self.solution.slowest_pass);
        let limit = if self.latest().verdict == Verdict::TimeLimit {
            // A hang shows as well under a short limit, which leaves time for many more runs. A
            // solution that is merely slow passes the result, and starts over with the full limit.
            let hurried = (time_limit / 20).max(2 * slowest_pass).max(Duration::from_millis(200));
            if hurried < time_limit {
                let is_smallest = self.shrink::<P>(hurried, HURRIED_BUDGET)?;
                if self.rerun(self.latest())?.is_some() {
                    self.history.truncate(1);
                } else if is_smallest {
                    return self.look_for_stale_state::<P>();
                }
            }
            time_limit
        } else {
            // A smaller input that takes far longer has found some other fault.
            time_limit.min(Duration::from_secs(1) + 10 * self.latest().run.usage.wall)
        };
        if !self.shrink::<P>(limit, BUDGET)? {
            self.notes.push(Note::OutOfTime);
        }
        if self.settle()? {
            self.look_for_stale_state::<P>()?;
        }
        Ok(())
    }

    /// Tells whether it got to the end within the `budget`.
    fn shrink<P: Problem>(&mut self, limit: Duration, budget: Duration) -> io::Result<bool> {
        let suspect = self.latest().first_wrong.map(|number| number as usize - 1);
        let (hasher, mut tried) = (RandomState::new(), HashSet::new());
        let result = shrink(self.cases::<P>(), suspect, |cases| {
            let time_left = budget
                .checked_sub(self.solution.judge.runner.now() - self.start)
                .ok_or(Stop::OutOfTime)?;
            let input = judge_file::write::<P>(cases);
            let Some(test) =
                tried.insert(hasher.hash_one(&input)).then(|| fit::<P>(input)).flatten()
            else {
                return Ok(false);
            };
            let smallest = self.latest().test.input.len();
            (self.solution.on_progress)(&format!("shrinking: {smallest} bytes so far"));
            let judged = self
                .solution
                .judge
                .within(limit.min(time_left))
                .run_once(&test)
                .map_err(Stop::Broken)?;
            if judged.verdict == Verdict::TimeLimit && time_left < limit {
                return Err(Stop::OutOfTime);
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
            Ok(()) => Ok(true),
            Err(Stop::OutOfTime) => Ok(false),
            Err(Stop::Broken(error)) => Err(error),
        }
    }

    /// Runs the smallest input again, and tells whether the one to report fails every time.
    ///
    /// Shrinking ends on the very edge of a failure, and at the edge of a stack overflow the random
    /// start of the stack decides. The input of a step or two before is then the better report.
    fn settle(&mut self) -> io::Result<bool> {
        let Some(unsteady) = self.rerun(self.latest())? else { return Ok(true) };
        for index in (1..self.history.len() - 1).rev() {
            if self.history[index].run.usage.wall < RERUN_TIME / RERUNS
                && self.rerun(&self.history[index])?.is_none()
            {
                self.history.truncate(index + 1);
                self.notes.push(Note::SmallerIsUnsteady);
                return Ok(true);
            }
        }
        self.notes.push(unsteady);
        Ok(false)
    }

    /// Gives a note unless every run fails as `judged` did.
    fn rerun(&self, judged: &Judged) -> io::Result<Option<Note>> {
        (self.solution.on_progress)("running the failing input again");
        let (start, mut failures, mut runs) = (self.solution.judge.runner.now(), 0, 0);
        while runs == 0 || (runs < RERUNS && self.solution.judge.runner.now() - start < RERUN_TIME)
        {
            failures += u32::from(self.verdict_on(&judged.test)? == judged.verdict);
            runs += 1;
        }
        Ok((failures < runs).then_some(Note::Unsteady { failures, runs }))
    }

    fn look_for_stale_state<P: Problem>(&mut self) -> io::Result<()> {
        let Judged { test, verdict, .. } = self.latest();
        // Several cases can also just add up to too much time.
        let may_be_stale = *verdict != Verdict::TimeLimit || test.cases() == 2;
        let number = self.latest().case_to_explain();
        if number > 1
            && may_be_stale
            && let Some(case) = self.cases::<P>().get(number as usize - 1..number as usize)
            && let Some(alone) = fit::<P>(judge_file::write::<P>(case))
            && self.verdict_on(&alone)? == Verdict::Passed
        {
            self.notes.push(Note::PassesAlone(number));
        }
        Ok(())
    }
}

/// The test for an `input` that is fit to be judge data.
fn fit<P: Problem>(input: Vec<u8>) -> Option<Rc<Test>> {
    if judge_file::first_fault::<P>(&input).is_some() {
        return None;
    }
    Test::of::<P>(input).ok()
}
