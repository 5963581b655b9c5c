//! Compares a golden file and a solution's output with gridjudge's own answers.

use std::path::Path;
use std::rc::Rc;

use crate::base::text::excerpt;
use crate::commands::compare::Difference;
use crate::commands::message::Message;
use crate::commands::tester::running::Ending;
use crate::commands::tester::running::solution::TestResult;
use crate::commands::tester::running::verdict::{Test, Verdict};
use crate::commands::wrong_problem::message_with_hint;
use crate::problems::Problem;

/// The input of `test` with gridjudge's own answers, or a warning if gridjudge cannot solve it.
pub fn own_test<P: Problem>(path: &Path, test: &Test) -> Result<Rc<Test>, Message> {
    const WARNING: &str =
        "warning: gridjudge cannot solve this input, so it cannot confirm the golden file: ";
    Test::of::<P>(&test.input, test.algorithm).map_err(|mut refusal| {
        refusal.0.text.insert_str(0, WARNING);
        message_with_hint::<P>(path, &refusal.0, &test.input)
    })
}

/// Whether the run would also fail if `ours` were the golden answers.
pub fn also_fails_by(ours: &Test, TestResult { run, verdict, .. }: &TestResult) -> bool {
    !matches!(verdict, Verdict::WrongAnswer | Verdict::WrongFormat)
        || ours.judge_output(&run.stdout).0 != Verdict::Passed
}

/// Gives a note if gridjudge's own answers, `ours`, differ from the golden file.
pub fn note(ours: &Test, TestResult { test, run, verdict, .. }: &TestResult) -> Option<String> {
    let own_line = match ours.judge_output(&test.answers) {
        (Verdict::Passed, _) => return None,
        (_, mismatch) => match mismatch.comparison.first_differences.first() {
            Some(Difference::Case { answer, .. }) => {
                format!("; gridjudge's answer is `{}`", excerpt(answer))
            }
            _ => String::new(),
        },
    };
    let doubt = "so the golden file may be wrong";
    let opinion = match (ours.judge_output(&run.stdout).0, verdict) {
        _ if run.ending != Ending::Exited(0) => format!("differs from the golden file{own_line}"),
        (Verdict::Passed, _) => format!("agrees with the solution, {doubt}"),
        (Verdict::WrongFormat, Verdict::WrongAnswer) => {
            format!("gets the same values as the solution, {doubt}")
        }
        _ => format!("agrees with neither the solution nor the golden file{own_line}"),
    };
    Some(format!("note: gridjudge {opinion}"))
}
