//! What gridjudge's own answers say about a run that a golden file has decided, because the input is
//! not legal.

use crate::commands::compare::Difference;
use crate::commands::golden::Fit;
use crate::commands::tester::running::{Ending, Test, TestResult, Verdict, judge};

/// gridjudge's answers differ from the golden file. Some variants hold the first of its answers
/// that differs, if the difference is in an answer.
pub enum SecondOpinion {
    /// The golden file may be right, so this holds only the advice about `--exact`.
    DependsOnExact(String),
    AgreesWithSolution,
    HasSolutionsValues,
    AgreesWithNeither(Option<Vec<u8>>),
    /// The solution did not end well, so it has no answers to compare.
    DiffersFromGolden(Option<Vec<u8>>),
}

impl SecondOpinion {
    /// `ours` is the same input with gridjudge's own answers.
    pub fn of(ours: &Test, TestResult { run, verdict, .. }: &TestResult, golden: Fit) -> Self {
        if let Some(advice) = golden.exact_advice {
            return Self::DependsOnExact(advice);
        }
        let own_line = match golden.comparison.first_differences.into_iter().next() {
            Some(Difference::Case { answer, .. }) => Some(answer),
            _ => None,
        };
        match (judge(ours, &run.stdout), verdict) {
            _ if run.ending != Ending::Exited(0) => Self::DiffersFromGolden(own_line),
            (Verdict::Passed, _) => Self::AgreesWithSolution,
            (Verdict::WrongFormat(_), Verdict::WrongAnswer(_)) => Self::HasSolutionsValues,
            _ => Self::AgreesWithNeither(own_line),
        }
    }
}
