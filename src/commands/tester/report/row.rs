//! The lines of `--check` with `--test`: one row for each file, and the notes after the rows.

use std::path::Path;

use super::{ILLEGAL_INPUT, SLOW_ONCE, clue, one_run, pass, quote_stderr, repeat, text};
use crate::base::text::{counted, excerpt};
use crate::commands::check::checklist::Row;
use crate::commands::check::cost;
use crate::commands::check::details::{self, Compared};
use crate::commands::compare::Comparison;
use crate::commands::paths::input_name;
use crate::commands::tester::TestPlan;
use crate::commands::tester::finding::{Clue, SecondOpinion};
use crate::commands::tester::running::{TestResult, Verdict};
use crate::input::Diagnostic;
use crate::problems::Problem;

pub use super::stderr::note as stderr_note;

pub fn of<P: Problem>(result: &TestResult, plan: &TestPlan) -> Row {
    let TestResult { run, verdict, mismatch, was_slow_once, .. } = result;
    let mut details =
        Vec::from_iter(one_run::usage(result, plan).or_else(|| text::besides_the_values(result)));
    details.extend(Clue::of_one_run(result).map(|it| clue::of::<P>(&it, result)));
    if *verdict == Verdict::WrongAnswer && run.printed_nothing() {
        details.push("the solution printed nothing to stdout".into());
    } else {
        details.extend(details::of(&mismatch.comparison, Compared::SolutionWithGolden));
    }
    details.extend(was_slow_once.then(|| format!("note: {SLOW_ONCE}")));
    if matches!(verdict, Verdict::Crash(_)) && !run.stderr.is_empty() {
        details.push(format!("its stderr:{}", quote_stderr(&run.stderr)));
    }
    let has_passed = *verdict == Verdict::Passed;
    let summary = if has_passed {
        details.extend(pass::over_the_judges_memory(run.peak(), &P::ABOUT));
        format!("{}, {}", cost(result.test.cases, run.usage.wall), run.peak())
    } else {
        one_run::verdict(result, plan)
    };
    Row { has_passed, summary, details }
}

/// `comparison` is between the golden file and gridjudge's answers.
pub fn golden_of_wrong_length(lines: u64, comparison: &Comparison) -> Vec<String> {
    let heading = format!(
        "the golden file is too {}: it has {} for {}; below, `expected` is a line of the golden file, and `actual` is gridjudge's answer",
        if lines < comparison.cases { "short" } else { "long" },
        counted(lines, "line"),
        counted(comparison.cases, "case")
    );
    [vec![heading], details::of(comparison, Compared::GoldenWithUs)].concat()
}

pub fn second_opinion(opinion: SecondOpinion) -> String {
    const DOUBT: &str = "so the golden file may be wrong";
    let own = |line: Option<Vec<u8>>| {
        line.map(|it| format!("; gridjudge's answer is `{}`", excerpt(&it))).unwrap_or_default()
    };
    let opinion = match opinion {
        SecondOpinion::AgreesWithSolution => format!("agrees with the solution, {DOUBT}"),
        SecondOpinion::HasSolutionsValues => {
            format!("gets the same values as the solution, {DOUBT}")
        }
        SecondOpinion::AgreesWithNeither(line) => {
            format!("agrees with neither the solution nor the golden file{}", own(line))
        }
        SecondOpinion::DiffersFromGolden(line) => {
            format!("differs from the golden file{}", own(line))
        }
    };
    format!("note: gridjudge {opinion}")
}

pub fn illegal_input(path: &Path, fault: &Diagnostic) -> String {
    format!("note: {ILLEGAL_INPUT}: {}", fault.in_file(&input_name(path)))
}

/// The command that looks more closely at the failure on `input`.
pub fn next_step(problem: &str, plan: &TestPlan, input: &Path, can_be_shrunk: bool) -> String {
    let label = match can_be_shrunk {
        true => "shrink",
        false => {
            "none of these failures can be shrunk; to test against gridjudge's own answers, run"
        }
    };
    repeat::line(label, problem, plan, &[input.into()], 0)
}
