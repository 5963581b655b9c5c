//! `--check` with `--test`: runs a solution on every input, and compares its output with the
//! golden file.

use std::path::Path;
use std::rc::Rc;

use super::cause::Cause;
use super::caveat::Caveat;
use super::pass_report::{forgiven, over_the_judges_memory};
use super::run::Ending;
use super::solution::TestResult;
use super::verdict::{Test, Verdict};
use super::{TestPlan, cannot_start, failure_report, inputs, repeat};
use crate::base::text::excerpt;
use crate::commands::check::checklist::{Checklist, Row};
use crate::commands::check::details::{self, Compared};
use crate::commands::check::{Goldens, cost, open_golden};
use crate::commands::compare::{Difference, normalised};
use crate::commands::message::{Message, say};
use crate::commands::paths::input_name;
use crate::commands::streams::Output;
use crate::commands::wrong_problem::message_with_hint;
use crate::commands::{Inputs, Status, open_and_prompt};
use crate::input::Strictness;
use crate::problems::{Problem, judge_file};

pub fn run<P: Problem>(
    goldens: &Goldens,
    plan: &TestPlan,
    output: &Output,
) -> Result<Status, Message> {
    let mut checklist = Checklist::new(output);
    let (mut is_first_run, mut has_shown_stderr, mut has_forgiven) = (true, false, false);
    let (mut first_failure, mut first_to_shrink) = (None, None);
    for (path, golden) in goldens.open()? {
        let test = golden.and_then(|golden| read::<P>(&path, &golden, plan));
        let test = test.map_err(|error| error.with_hint(plan.refusal_hint));
        let mut result = match test.and_then(|test| plan.run(&test)) {
            Ok(result) => result,
            Err(error) => {
                checklist.add(&path, Err(error));
                continue;
            }
        };
        if std::mem::take(&mut is_first_run) {
            cannot_start::check(&plan.command, &result.run)?;
        }
        let test = Rc::clone(&result.test);
        let ours = Test::of::<P>(&test.input, plan.algorithm).map_err(|mut refusal| {
            refusal.0.text.insert_str(0, "warning: gridjudge cannot solve this input, so it cannot confirm the golden file: ");
            say(message_with_hint::<P>(&path, &refusal.0, &test.input));
        });
        add_input_lines::<P>(&mut result);

        let mut row = row::<P>(&result, plan);
        let TestResult { run, verdict, .. } = &result;
        if !run.stderr.is_empty() && (matches!(verdict, Verdict::Crash(_)) || !has_shown_stderr) {
            row.details.push(format!("its stderr:{}", run.stderr));
            has_shown_stderr = true;
        }
        if row.has_passed
            && !has_forgiven
            && let Some(note) = forgiven(&input_name(&path), &result)
        {
            row.details.push(note);
            has_forgiven = true;
        }
        let ours = ours.as_deref().ok();
        row.details.extend(ours.and_then(|ours| second_opinion(ours, &result)));
        if !row.has_passed {
            first_failure.get_or_insert_with(|| path.clone());
            if let Some(fault) = test.first_fault::<P>() {
                row.details.push(format!(
                    "note: a judge would never give this input, so the solution may be right: {}",
                    fault.in_file(&input_name(&path))
                ));
            } else if ours.is_some_and(|ours| also_fails_by(ours, &result)) {
                first_to_shrink.get_or_insert_with(|| path.clone());
            }
        }
        checklist.add(&path, Ok(row));
    }
    let status = checklist.finish("");
    let label = match first_to_shrink {
        Some(_) => "shrink",
        None => {
            "none of these failures can be shrunk; to test against gridjudge's own answers, run"
        }
    };
    if let Some(path) = first_to_shrink.or(first_failure) {
        let inputs = Inputs { paths: vec![path], recursive: false };
        output.line(format!("{label}: {}", repeat::line(P::ABOUT.name, plan, &inputs, 0)));
    }
    Ok(status)
}

fn read<P: Problem>(input: &Path, golden: &Path, plan: &TestPlan) -> Result<Rc<Test>, Message> {
    let answers = normalised(&inputs::read(open_golden(golden)?)?);
    let (answers, _) = answers.map_err(|error| Message::cannot("read", golden, error))?;
    let input = inputs::read(open_and_prompt::<P>(input)?)?;
    Ok(Rc::new(Test { input, answers, algorithm: plan.algorithm }))
}

fn add_input_lines<P: Problem>(TestResult { test, mismatch, .. }: &mut TestResult) {
    let mut cases = judge_file::open::<P>(&test.input, Strictness::Lenient, test.algorithm);
    for difference in &mut mismatch.comparison.first_differences {
        if let Difference::Case { number, input_line, .. } = difference {
            while cases.count() < *number {
                let Ok(Some(_)) = cases.next() else { return };
            }
            *input_line = Some(cases.line());
        }
    }
}

fn row<P: Problem>(result: &TestResult, plan: &TestPlan) -> Row {
    let TestResult { test, run, verdict, mismatch, was_slow_once, .. } = result;
    let mut details = Vec::from_iter(failure_report::detail(result));
    if *verdict == Verdict::WrongAnswer && run.printed_nothing() {
        details.push("the solution printed nothing to stdout".into());
    } else {
        details.extend(details::of(&mismatch.comparison, Compared::SolutionWithGolden));
    }
    details.extend(result.has_only_a_wrong_exit_code().then(|| Cause::OnlyExitCode.to_string()));
    details.extend(was_slow_once.then(|| format!("note: {}", Caveat::SlowOnce)));
    let has_passed = *verdict == Verdict::Passed;
    let summary = if has_passed {
        details.extend(over_the_judges_memory(run.peak(), &P::ABOUT));
        format!("{}, {}", cost(test.cases(), run.usage.wall), run.peak())
    } else {
        failure_report::verdict(result, plan)
    };
    Row { has_passed, summary, details }
}

/// Whether the run would also fail if `ours` were the golden answers.
fn also_fails_by(ours: &Test, TestResult { run, verdict, .. }: &TestResult) -> bool {
    !matches!(verdict, Verdict::WrongAnswer | Verdict::WrongFormat)
        || ours.judge_output(&run.stdout).0 != Verdict::Passed
}

/// Gives a note if gridjudge's own answers, `ours`, differ from the golden file.
fn second_opinion(
    ours: &Test,
    TestResult { test, run, verdict, .. }: &TestResult,
) -> Option<String> {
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
