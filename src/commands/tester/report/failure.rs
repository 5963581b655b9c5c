//! The report of a failure. If the stderr is a clue, it comes first. Our own clue follows, and the
//! counts come last. The failing input is not indented, so that the user can copy it.

use std::cmp::Ordering;

use super::one_run::{self, seconds};
use super::{ILLEGAL_INPUT, SLOW_ONCE, clue, pass, quote, quote_stderr, text};
use crate::base::text::{counted, lines, printable_line};
use crate::commands::tester::TestPlan;
use crate::commands::tester::finding::{Clue, Diagnosis, Shrinking};
use crate::commands::tester::running::{Passes, Test, TestResult, Verdict};
use crate::input::{Diagnostic, Strictness};
use crate::problems::report::Report;
use crate::problems::{Problem, judge_file};

const INPUT_LINES: usize = 200;
const INPUT_BYTES: usize = 2000;
/// A longer explanation is left out, because nobody checks such a large board by hand.
const EXPLANATION_LINES: usize = 27;
const INTERRUPTED: &str = "interrupted: this is the smallest failing input that was found so far";

/// `source` is the name of the input that failed first.
pub fn of<P: Problem>(
    diagnosis: &Diagnosis,
    source: &str,
    passes: &Passes,
    plan: &TestPlan,
) -> String {
    let Diagnosis { first, shown, clue, input_matters, .. } = diagnosis;
    // The name of a suite file tells which mistake the file was made for, not which one it found.
    let kind = if plan.inputs.paths.is_empty() { "the suite's file " } else { "" };
    let mut top = format!("{} on {kind}{source}\n", one_run::verdict(&shown.verdict, plan));
    let findings = top_lines::<P>(diagnosis, plan).join("\n");
    let mut stderr = (!shown.run.stderr.is_empty())
        .then(|| format!("its stderr:{}\n", quote_stderr(&shown.run.stderr)));
    if let Some(stderr) = stderr.take_if(|_| shown.is_stderr_a_clue()) {
        top += &stderr;
        top.extend((!findings.is_empty()).then_some("\nwhat gridjudge found:\n"));
    }
    top.extend(findings.lines().map(|line| format!("  {line}\n")));

    let mut parts = vec![top];
    if *input_matters {
        parts.push(input(&shown.test, plan));
        let answers =
            shown.late_run().is_none().then(|| quote::answers(shown, is_short(&shown.test)));
        parts.push(String::from_iter(answers.into_iter().chain(stderr)));
    }
    parts.extend(board_matters(clue, shown).then(|| explained::<P>(shown)).flatten());

    let last_lines = [
        shrinking_note(diagnosis).map(String::from),
        first.was_slow_once().then(|| format!("note: {SLOW_ONCE}")),
        pass::slow_once_note(passes),
        Some(counts(diagnosis, passes, plan)),
    ];
    parts.push(Vec::from_iter(last_lines.into_iter().flatten()).join("\n"));
    parts.retain(|part| !part.is_empty());
    parts.join("\n")
}

fn top_lines<P: Problem>(
    diagnosis @ Diagnosis { first, shown, clue, error, .. }: &Diagnosis,
    plan: &TestPlan,
) -> Vec<String> {
    // These two may make the whole report wrong, so they come before the clue.
    let illegal =
        |fault: Diagnostic| format!("not shrunk: {ILLEGAL_INPUT}\n{}", fault.in_file("input"));
    let mut lines = Vec::from_iter(shown.test.first_fault::<P>().map(illegal));
    lines.extend(error.is_some().then(|| INTERRUPTED.into()));

    lines.extend(clue::lines::<P>(clue, shown, plan));
    lines.extend(text::besides_the_values(shown));
    // After a late run, the clue is about that run, and not about the one that was stopped.
    if shown.late_run().is_none() {
        lines.extend(one_run::usage(shown, plan));
        lines.extend(answered(shown));
    }
    if diagnosis.is_shrunk() && first.has_reached_ceiling() {
        lines.extend(
            one_run::usage(first, plan).map(|stop| format!("before the shrinking, {stop}")),
        );
    }
    lines
}

/// How far a run had come when it was cut off, if the output shows it.
fn answered(shown: &TestResult) -> Option<String> {
    let was_cut_off =
        matches!(shown.verdict, Verdict::Crash(_) | Verdict::TimeLimit | Verdict::MemoryLimit);
    let (count, cases) = (shown.answered(), counted(shown.test.cases, "case"));
    (was_cut_off && count > 0 && !shown.has_all_answers())
        .then(|| format!("it answered {count} of {cases}"))
}

/// Under any other clue, a board would point the user away from the mistake.
fn board_matters(clue: &Clue, shown: &TestResult) -> bool {
    use Clue::*;
    match clue {
        OnlyAnswer(..) | WrongRules(_) | Trend(..) | Feature { .. } | WrongAnswers(_) => true,
        Growth { .. } | NeverEnds | CrashOnSmallInput => true,
        OnlyTheVerdict => {
            shown.answers_to_cases().is_some_and(Ordering::is_ne) && !shown.has_only_other_text()
        }
        _ => false,
    }
}

/// What `--explain` says about the case at fault.
fn explained<P: Problem>(shown: &TestResult) -> Option<String> {
    let test = &shown.test;
    let number = shown.first_wrong().or((test.cases == 1).then_some(1))?;
    let mut cases = judge_file::open::<P>(&test.input[..], Strictness::Lenient, test.algorithm);
    while cases.next().ok()?? < number {}
    let (_, Report { text }) = cases.explain().ok()?;
    (text.lines().count() <= EXPLANATION_LINES).then(|| format!("case {number} explained:\n{text}"))
}

fn is_short(test: &Test) -> bool {
    test.input.len() <= INPUT_BYTES && lines(&test.input).count() <= INPUT_LINES
}

fn input(test: &Test, plan: &TestPlan) -> String {
    let size =
        format!("{}, {}", counted(test.cases, "case"), counted(test.input.len() as u64, "byte"));
    if !is_short(test) {
        return format!("input ({size}): too long to show{}\n", how_to_save(plan));
    }
    format!(
        "input ({size}):\n{}",
        String::from_iter(lines(&test.input).map(|line| printable_line(line) + "\n"))
    )
}

fn how_to_save(plan: &TestPlan) -> &'static str {
    if plan.save.is_some() { "" } else { "; add --save FILE to write the input to a file" }
}

fn shrinking_note(Diagnosis { shrinking, error, .. }: &Diagnosis) -> Option<&'static str> {
    match shrinking {
        Shrinking::OutOfTime if error.is_none() => {
            Some("note: shrinking ran out of time, so a smaller input may fail too")
        }
        Shrinking::WentBack => Some("note: a smaller input failed too, but not every time"),
        _ => None,
    }
}

fn counts(diagnosis: &Diagnosis, passes: &Passes, plan: &TestPlan) -> String {
    let Diagnosis { first, shown, input_matters, time, .. } = diagnosis;
    let shrunk = match diagnosis.is_shrunk() {
        true if first.test.cases > shown.test.cases => {
            &format!("shrunk from {}; ", counted(first.test.cases, "case"))
        }
        true => "shrunk from a larger input; ",
        false => "",
    };
    let save = if *input_matters { "" } else { how_to_save(plan) };
    let (files, time) = (counted(passes.files, "file"), seconds(*time));
    format!("{shrunk}{files} passed first; the search for the mistake took {time}{save}")
}
