//! One run of a solution with its verdict, and what can be seen in it.

use std::cmp::Ordering;
use std::mem::discriminant;
use std::rc::Rc;
use std::time::Duration;

use super::{Ending, Limits, Run, Test, Verdict, WrongAnswer};
use crate::base::error_line::ErrorLine;
use crate::base::text::lines;
use crate::commands::compare::{Quirk, is_answer, normalised, same_value};

pub struct TestResult {
    pub test: Rc<Test>,
    pub limits: Limits,
    pub run: Run,
    pub verdict: Verdict,
    pub retry: Option<Retry>,
}

/// A second run that finished, after a first run that timed out.
pub enum Retry {
    /// It stayed within the user's limit, so the result is that of the second run.
    InTime,
    /// It needed more time, so the result is the time-out. This holds the second run.
    Late(Box<TestResult>),
}

impl TestResult {
    /// True if the two runs can show the same mistake. One verdict can cover several mistakes:
    /// Python, for example, exits with the same code for every exception.
    pub fn fails_like(&self, other: &Self) -> bool {
        use Verdict::{WrongAnswer, WrongFormat};
        let is_same_kind = match (&self.verdict, &other.verdict) {
            (WrongFormat(one), WrongFormat(other)) => discriminant(one) == discriminant(other),
            (WrongAnswer(_), WrongAnswer(_)) => {
                self.has_only_other_text() && other.has_only_other_text()
                    || self.answers_to_cases() == other.answers_to_cases()
            }
            (one, other) => one == other,
        };
        is_same_kind && self.error() == other.error()
    }

    /// All that must be the same in two runs of a steady solution. Times, addresses and lines of
    /// debugging are not part of it.
    pub fn outcome(&self) -> (&Verdict, Option<ErrorLine>) {
        (&self.verdict, self.error())
    }

    /// If a run ends with exit code 0 and an answer for every case, its stderr is no clue.
    pub fn is_stderr_a_clue(&self) -> bool {
        let has_ended_well = self.run.ending == Ending::Exited(0)
            && self.answers_to_cases().is_none_or(Ordering::is_ge);
        !has_ended_well && !self.run.stderr.is_empty()
    }

    /// The error that the solution has printed, if its stderr is a clue.
    pub fn error(&self) -> Option<ErrorLine> {
        self.run.stderr.error().filter(|_| self.is_stderr_a_clue())
    }

    pub fn wrong_answer(&self) -> Option<&WrongAnswer> {
        match &self.verdict {
            Verdict::WrongAnswer(wrong) => Some(wrong),
            _ => None,
        }
    }

    /// After a wrong answer: whether there are fewer answers than cases, as many, or more.
    pub fn answers_to_cases(&self) -> Option<Ordering> {
        Some((self.wrong_answer()?.values.len() as u64).cmp(&self.test.cases))
    }

    pub fn first_wrong(&self) -> Option<u64> {
        self.wrong_answer()?.first_wrong
    }

    /// The number of cases that have an answer in the output, whether it is right or not.
    pub fn answered(&self) -> u64 {
        self.test.cases.min(lines(&self.run.stdout).filter(|line| is_answer(line)).count() as u64)
    }

    /// True if there is an output, but no line of it looks like an answer.
    pub fn has_only_other_text(&self) -> bool {
        !self.run.printed_nothing() && self.answered() == 0
    }

    /// True if the output starts with the right value for every case, whatever happened then.
    pub fn has_all_answers(&self) -> bool {
        let mut lines = lines(&self.run.stdout).filter(|line| !line.trim_ascii().is_empty());
        let is_next = |right| lines.next().is_some_and(|line| same_value(line, right));
        self.test.cases > 0 && self.test.answer_lines().all(is_next)
    }

    /// The first thing that was forgiven in the output of a pass, and that is worth a note.
    pub fn forgiven(&self) -> Option<Quirk> {
        let noted = [Quirk::LeadingBlankLines, Quirk::TrailingSpaces, Quirk::TrailingBlankLines];
        normalised(&self.run.stdout).ok()?.1.into_iter().find(|quirk| noted.contains(quirk))
    }

    pub fn was_slow_once(&self) -> bool {
        matches!(self.retry, Some(Retry::InTime))
    }

    pub fn late_run(&self) -> Option<&Self> {
        match &self.retry {
            Some(Retry::Late(run)) => Some(run),
            _ => None,
        }
    }

    /// True if the run was stopped at gridjudge's own ceiling on memory.
    pub fn has_reached_ceiling(&self) -> bool {
        self.verdict == Verdict::TimeLimit && self.run.ending == Ending::UsedTooMuchMemory
    }

    /// True if gridjudge stopped the run before the `users_limit` on time was reached.
    pub fn is_cut_short(&self, users_limit: Duration) -> bool {
        self.verdict == Verdict::TimeLimit && self.run.usage.wall < users_limit
    }

    pub fn was_stopped_before_reading(&self) -> bool {
        matches!(self.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
            && !self.run.has_read_input
    }
}
