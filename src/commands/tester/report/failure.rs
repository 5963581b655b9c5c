//! The report of a failure. The failing input is not indented, so that the user can copy it.

use crate::base::text::{counted, lines, printable_line};
use crate::commands::tester::TestPlan;
use crate::commands::tester::finding::{Counterexample, Findings};
use crate::commands::tester::report::cause::{Cause, Change};
use crate::commands::tester::report::caveat::Caveat;
use crate::commands::tester::report::observations::InCommon;
use crate::commands::tester::report::one_run;
use crate::commands::tester::report::pass::Passes;
use crate::commands::tester::report::quote;
use crate::commands::tester::running::solution::TestResult;
use crate::commands::tester::running::verdict::{Test, Verdict};
use crate::input::{Refusal, Strictness};
use crate::problems::{Problem, judge_file};

const INPUT_LINES: usize = 200;
const INPUT_BYTES: usize = 2000;

pub fn of<P: Problem>(
    found: &Counterexample,
    source: &str,
    passes: &Passes,
    plan: &TestPlan,
) -> String {
    let TestResult { test, run, verdict, .. } = &found.result;
    let mut text = format!("{} on {source}\n", one_run::verdict(&found.result, plan));
    text += &indented(&remarks(found, plan));

    let background = background(found, passes);
    let mut stderr = (!run.stderr.is_empty()).then(|| {
        format!("its stderr:{}\n", crate::commands::tester::report::stderr::quoted(&run.stderr))
    });
    // The stderr of a crash is likely to name the cause, so it comes early.
    match stderr.take_if(|_| is_silent(found) || matches!(verdict, Verdict::Crash(_))) {
        Some(stderr) => text += &format!("{stderr}\n{}\n", background.join("\n")),
        None => text += &indented(&background),
    }
    if is_silent(found) {
        return text;
    }

    let size = size(test.cases(), test.input.len());
    if is_short(test) {
        text += &format!("\ninput ({size}):\n");
        text.extend(lines(&test.input).map(|line| printable_line(line) + "\n"));
    } else {
        text += &format!("\ninput ({size}): too long to show{}\n", how_to_save(plan));
    }
    if found.findings.longer_run.is_none() {
        text += &format!("\n{}", quote::both_answers(&found.result));
    }
    text.extend(stderr);
    if let Some(number) = case_at_fault(found)
        && let Ok(Some(reasons)) = explanation::<P>(test, number)
    {
        text += &format!("\ncase {number} explained:\n{reasons}");
    }
    text
}

/// What the runs have shown, with the most useful remark first.
fn remarks(found: &Counterexample, plan: &TestPlan) -> Vec<String> {
    let Counterexample { result, findings, tally, sameness, .. } = found;
    let Findings { cause, longer_run, caveats } = findings;
    let mut remarks = Vec::from_iter(cause.iter().map(Cause::to_string));
    remarks.extend(longer_run.as_deref().map(one_run::longer_run));
    remarks.extend(sameness.map(|sameness| sameness.to_string()));
    if cause.is_none() && longer_run.is_none() {
        remarks.extend(one_run::after_the_answers(result).or_else(|| {
            Some(format!("the usual causes are {}", (*sameness)?.usual_causes(&result.verdict)?))
        }));
    }
    remarks.extend(one_run::facts(result, plan));
    remarks.extend(match (longer_run, &result.verdict) {
        _ if tally.passes > 0 => Some(unsteadiness(&result.verdict)),
        (None, _) if result.kept_growing() => None,
        (Some(_), _) => Some("run again with a higher --time-limit to check the answers on every file".into()),
        (None, Verdict::TimeLimit) => Some(
            "the solution may hang, or it may only be slow; a higher --time-limit will tell you which"
                .into(),
        ),
        (None, _) => None,
    });
    remarks.push(match is_silent(found) {
        true => format!("this file {tally}{}", how_to_save(plan)),
        false => format!("the input below {tally}"),
    });
    // The latest caveat is about the input that is shown, so it comes first.
    remarks.extend(caveats.iter().rev().map(Caveat::to_string));
    remarks
}

fn unsteadiness(verdict: &Verdict) -> String {
    let causes = match verdict {
        Verdict::TimeLimit => {
            "a busy machine, a slow first start, and memory that is not initialised"
        }
        _ => {
            "memory that is not initialised, an index out of range, threads, and a run that is close to a limit"
        }
    };
    format!("the solution does not fail every time; the usual causes are {causes}")
}

/// How the test came to this input.
fn background(found: &Counterexample, passes: &Passes) -> Vec<String> {
    let test = &found.result.test;
    let shrunk = found.shrunk_from.map(|(cases, bytes)| {
        // A smaller board does not always take fewer bytes.
        let is_longer = cases > test.cases() || bytes > test.input.len();
        format!(
            "shrunk from {}",
            if is_longer { size(cases, bytes) } else { "a larger board".into() }
        )
    });
    let passed = format!("{} passed before this one", counted(passes.files, "file"));
    [Some(passed), passes.slow_once_note(), shrunk, found.waits.line()]
        .into_iter()
        .flatten()
        .collect()
}

fn indented(remarks: &[String]) -> String {
    remarks.iter().flat_map(|remark| remark.lines()).map(|line| format!("  {line}\n")).collect()
}

fn is_silent(found: &Counterexample) -> bool {
    found.sameness.is_some_and(|sameness| sameness.in_common == InCommon::NoOutput)
}

fn is_short(test: &Test) -> bool {
    test.input.len() <= INPUT_BYTES && lines(&test.input).count() <= INPUT_LINES
}

fn how_to_save(plan: &TestPlan) -> &'static str {
    if plan.save.is_some() { "" } else { "; add --save FILE to write it to a file" }
}

/// The case to explain, if the runs have shown that the board of that case matters.
fn case_at_fault(found: &Counterexample) -> Option<u64> {
    let Counterexample { result, findings, shrunk_from, tally, sameness, .. } = found;
    let change = findings.cause.as_ref().map(|cause| cause.change);
    let board_matters = match result.verdict {
        _ if sameness.is_some() || result.was_stopped_before_reading() => false,
        _ if matches!(change, Some(Change::UsualLayout | Change::NoBlankLines)) => false,
        Verdict::WrongAnswer => true,
        Verdict::WrongFormat | Verdict::Passed => false,
        Verdict::TimeLimit => tally.passes == 0 && shrunk_from.is_some(),
        Verdict::Crash(_) | Verdict::MemoryLimit => tally.passes == 0,
    };
    result.first_wrong().or((result.test.cases() == 1).then_some(1)).filter(|_| board_matters)
}

fn size(cases: u64, bytes: usize) -> String {
    format!("{}, {}", counted(cases, "case"), counted(bytes as u64, "byte"))
}

fn explanation<P: Problem>(test: &Test, number: u64) -> Result<Option<String>, Refusal> {
    let mut cases = judge_file::open::<P>(&test.input[..], Strictness::Lenient, test.algorithm);
    while let Some(read) = cases.next()? {
        if read == number {
            return Ok(Some(cases.explain()?.1.text));
        }
    }
    Ok(None)
}
