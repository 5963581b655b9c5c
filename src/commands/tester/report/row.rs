//! The lines of `--check` with `--test`: one row for each file, and the notes after the rows.

use std::cmp::Ordering;
use std::path::Path;

use super::{
    ILLEGAL_INPUT, SLOW_ONCE, clue, if_ruled_out, one_run, pass, quote_stderr, repeat, text,
};
use crate::base::text::{counted, excerpt};
use crate::commands::check::checklist::Row;
use crate::commands::check::cost;
use crate::commands::check::details::{self, Compared};
use crate::commands::compare::Comparison;
use crate::commands::folder::is_golden;
use crate::commands::paths::{input_name, is_stream};
use crate::commands::quoting::file_word;
use crate::commands::tester::TestPlan;
use crate::commands::tester::finding::Clue;
use crate::commands::tester::running::{TestResult, Verdict};
use crate::commands::tester::second_opinion::SecondOpinion;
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

    let stderr = || format!("its stderr:{}", quote_stderr(&run.stderr));
    let mut details = Vec::from_iter(result.is_stderr_a_clue().then(stderr));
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
    row.details.extend(details::of(comparison, Compared::WrongGoldenWithUs));
    // A file with any other name may have been given by mistake, and must not be overwritten.
    row.details.extend((is_golden(golden) && !is_stream(input)).then(|| {
        let [input, golden] = [input, golden].map(file_word);
        format!("to correct the golden file, run: gridjudge {} {input} > {golden}", P::ABOUT.name)
    }));
    Row { has_passed: false, ..row }
}

/// `comparison` is between the golden file and gridjudge's answers.
pub fn of_golden_of_wrong_length(
    result: &TestResult,
    comparison: &Comparison,
    plan: &TestPlan,
) -> Row {
    let lines = result.test.answer_count();
    let heading = format!(
        "the golden file is too {}: it has {} for {}",
        if lines < comparison.cases { "short" } else { "long" },
        counted(lines, "line"),
        counted(comparison.cases, "case")
    );
    let details = [vec![heading], details::of(comparison, Compared::WrongGoldenWithUs)].concat();
    Row { has_passed: false, summary: one_run::verdict(&result.verdict, plan), details }
}

pub fn second_opinion(opinion: SecondOpinion) -> String {
    const DOUBT: &str = "so the golden file may be wrong";
    let own = |line: Option<Vec<u8>>| {
        line.map(|it| format!("; gridjudge's answer is `{}`", excerpt(&it))).unwrap_or_default()
    };
    let opinion = match opinion {
        SecondOpinion::DependsOnExact(advice) => return format!("note: {advice}"),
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
    let reason = format!("{ILLEGAL_INPUT}: ");
    format!("note: {}{}", if_ruled_out(fault, &reason), fault.in_file(&input_name(path)))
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
