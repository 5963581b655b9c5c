//! What gridjudge's own answers say about a run that was compared with a golden file.

use crate::commands::compare::Difference;
use crate::commands::tester::running::{Ending, Test, TestResult, Verdict, judge};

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
        let own_line = match judge(ours, &test.answers) {
            (Verdict::Passed, _) => return None,
            (_, mismatch) => match mismatch.comparison.first_differences.into_iter().next() {
                Some(Difference::Case { answer, .. }) => Some(answer),
                _ => None,
            },
        };
        Some(match (judge(ours, &run.stdout).0, verdict) {
            _ if run.ending != Ending::Exited(0) => Self::DiffersFromGolden(own_line),
            (Verdict::Passed, _) => Self::AgreesWithSolution,
            (Verdict::WrongFormat, Verdict::WrongAnswer) => Self::HasSolutionsValues,
            _ => Self::AgreesWithNeither(own_line),
        })
    }
}
