//! What gridjudge's own answers say about a run that was compared with a golden file.

use crate::commands::compare::Difference;
use crate::commands::tester::running::{Ending, Test, TestResult, Verdict, compare, judge};

/// gridjudge's answers differ from the golden file. Some variants hold the first of its answers
/// that differs, if the difference is in an answer.
pub enum SecondOpinion {
    AgreesWithSolution,
    HasSolutionsValues,
    AgreesWithNeither(Option<Vec<u8>>),
    /// The solution did not end well, so it has no answers to compare.
    DiffersFromGolden(Option<Vec<u8>>),
}

impl SecondOpinion {
    /// `ours` is the same input with gridjudge's own answers.
    pub fn of(ours: &Test, TestResult { test, run, verdict, .. }: &TestResult) -> Option<Self> {
        if judge(ours, &test.answers) == Verdict::Passed {
            return None;
        }
        let own_line = match compare(ours, &test.answers).first_differences.into_iter().next() {
            Some(Difference::Case { answer, .. }) => Some(answer),
            _ => None,
        };
        Some(match (judge(ours, &run.stdout), verdict) {
            _ if run.ending != Ending::Exited(0) => Self::DiffersFromGolden(own_line),
            (Verdict::Passed, _) => Self::AgreesWithSolution,
            (Verdict::WrongFormat(_), Verdict::WrongAnswer(_)) => Self::HasSolutionsValues,
            _ => Self::AgreesWithNeither(own_line),
        })
    }
}
