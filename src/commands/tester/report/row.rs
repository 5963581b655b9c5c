//! The lines of `--check` with `--test`: one row for each file, and the notes after the rows.

use std::cmp::Ordering;
use std::path::Path;

use super::{ILLEGAL_INPUT, SLOW_ONCE, clue, one_run, pass, quote_stderr, repeat, text};
use crate::commands::check::checklist::Row;
use crate::commands::check::cost;
use crate::commands::check::details::{self, Compared};
use crate::commands::compare::Comparison;
use crate::commands::folder::is_own_golden;
use crate::commands::paths::{input_name, is_stream};
use crate::commands::quoting::file_word;
use crate::commands::tester::TestPlan;
use crate::commands::tester::finding::Clue;
use crate::commands::tester::running::{TestResult, Verdict};
use crate::input::Diagnostic;
use crate::problems::Problem;

pub use super::stderr::note as stderr_note;

/// `comparison` is between the output and the golden file.
pub fn of<P: Problem>(result: &TestResult, comparison: &Comparison, plan: &TestPlan) -> Row {
    with_differences::<P>(result, details::of(comparison, Compared::SolutionWithGolden), plan)
}

fn with_differences<P: Problem>(
    result: &TestResult,
    differences: Vec<String>,
    plan: &TestPlan,
) -> Row {
    let TestResult { test, run, verdict, .. } = result;
    let slow_once = result.was_slow_once().then(|| format!("note: {SLOW_ONCE}"));
    if *verdict == Verdict::Passed {
        let summary = format!("{}, {}", cost(test.cases, run.usage.wall), run.peak());
        let notes = pass::over_the_judges_limits(run.usage.wall, run.peak(), &P::ABOUT);
        return Row {
            has_passed: true,
            summary,
            details: slow_once.into_iter().chain(notes).collect(),
        };
    }

    let mut details = Vec::from_iter(stderr_clue(result));
    details.extend(one_run::usage(result, plan).or_else(|| text::besides_the_values(result)));
    // Without further runs, the other verdicts do not allow a guess.
    let shows_its_fault = matches!(verdict, Verdict::WrongFormat(_) | Verdict::Flood)
        || result.answers_to_cases() == Some(Ordering::Greater);
    let clue = Clue::of_one_run::<P>(result).or(shows_its_fault.then_some(Clue::OnlyTheVerdict));
    details.extend(clue.iter().flat_map(|clue| clue::lines::<P>(clue, result, plan)));
    match verdict {
        Verdict::WrongAnswer(_) if run.printed_nothing() => {
            details.push("the solution printed nothing to stdout".into());
        }
        Verdict::WrongAnswer(_) | Verdict::WrongFormat(_) => details.extend(differences),
        _ => {}
    }
    details.extend(slow_once);
    Row { has_passed: false, summary: one_run::verdict(verdict, plan), details }
}

/// The `result` was judged by gridjudge's answers, and `comparison` is between those and the golden
/// file.
pub fn of_wrong_golden<P: Problem>(
    result: &TestResult,
    [input, golden]: [&Path; 2],
    comparison: &Comparison,
    plan: &TestPlan,
) -> Row {
    let mut row = with_differences::<P>(result, Vec::new(), plan);
    if row.has_passed {
        row.summary = "the golden file is wrong".into();
        row.details.insert(0, "the solution's answers are right".into());
    } else {
        row.summary += ", and the golden file is wrong too";
    }
    row.details
        .push("the input is legal, and the golden file differs from gridjudge's answers:".into());
    row.details.extend(details::of(comparison, Compared::GoldenWithGridjudge));
    // Any other file may have been given by mistake, and a pipe will not give its input again.
    row.details.extend((is_own_golden(golden, input) && !is_stream(input)).then(|| {
        let [input, golden] = [input, golden].map(file_word);
        format!("to correct the golden file, run: gridjudge {} {input} > {golden}", P::ABOUT.name)
    }));
    Row { has_passed: false, ..row }
}

/// The `doubt` says why the golden file may be right. We do not know the right answers then, so only
/// a verdict that does not depend on them is given.
pub fn of_doubted_golden<P: Problem>(
    result: &TestResult,
    comparison: &Comparison,
    doubt: &str,
    plan: &TestPlan,
) -> Row {
    let mut row = match result.verdict {
        Verdict::Passed | Verdict::WrongAnswer(_) | Verdict::WrongFormat(_) => {
            let summary = "the golden file differs from gridjudge's answers".into();
            Row { has_passed: false, summary, details: Vec::from_iter(stderr_clue(result)) }
        }
        _ => with_differences::<P>(result, Vec::new(), plan),
    };
    row.details.push(format!("note: {doubt}"));
    row.details.extend(details::of(comparison, Compared::GoldenWithGridjudge));
    row
}

fn stderr_clue(result: &TestResult) -> Option<String> {
    result.is_stderr_a_clue().then(|| format!("its stderr:{}", quote_stderr(&result.run.stderr)))
}

pub fn illegal_input(path: &Path, fault: &Diagnostic) -> String {
    format!("note: {ILLEGAL_INPUT}: {}", fault.in_file(&input_name(path)))
}

pub fn shrink_command(problem: &str, plan: &TestPlan, input: &Path) -> String {
    repeat::line("shrink", problem, plan, &[input.into()], 0)
}
