//! The report of a failure. The failing input is not indented, so that the user can copy it.

use super::TestPlan;
use super::cause::Cause;
use super::caveat::Caveat;
use super::counterexample::{Counterexample, Findings, LongerRun};
use super::run::Ending;
use super::solution::TestResult;
use super::verdict::{Test, Verdict};
use crate::base::text::{counted, excerpt_of_width, lines, printable_line};
use crate::commands::compare::is_answer;
use crate::input::{Refusal, Strictness};
use crate::problems::{Problem, judge_file};

const INPUT_LINES: usize = 200;
const INPUT_BYTES: usize = 2000;
const OUTPUT_LINES: usize = 8;
const LINE_WIDTH: usize = 160;

pub fn of<P: Problem>(
    found: &Counterexample,
    source: &str,
    files_passed: u64,
    plan: &TestPlan,
) -> String {
    let Counterexample { result, findings: Findings { cause, longer_run, caveats }, shrunk_from } =
        found;
    let TestResult { test, run, .. } = result;
    let indented = |remark: String| format!("  {remark}\n");
    let mut text = format!("{} on {source}\n", verdict(result, plan));
    text.extend(cause.iter().map(Cause::to_string).map(indented));
    text.extend(longer_run.iter().map(LongerRun::to_string).map(indented));
    text.extend(detail(result).map(indented));
    // The latest caveat is about the input that is shown, so it comes first.
    text.extend(caveats.iter().rev().map(Caveat::to_string).map(indented));

    let mut stderr = (!run.stderr.is_empty()).then(|| format!("its stderr:{}\n", run.stderr));
    let prints_nothing = matches!(cause, Some(Cause::PrintsNothing { .. }));
    if matches!(cause, Some(Cause::PrintsNothing { stack: None, .. })) && stderr.is_none() {
        text += "  the input comes on stdin, and the answers must go to stdout\n";
    }
    let passed = format!("{} passed before this one", counted(files_passed, "file"));
    let shrunk = shrunk_from.map(|(cases, bytes)| format!("shrunk from {}", size(cases, bytes)));
    let background = [passed].into_iter().chain(shrunk);
    // The stderr of a crash is likely to name the cause, so it comes early.
    match stderr.take_if(|_| prints_nothing || matches!(result.verdict, Verdict::Crash(_))) {
        Some(stderr) => text.extend([stderr].into_iter().chain(background).map(|line| line + "\n")),
        None => text.extend(background.map(indented)),
    }
    if prints_nothing {
        return text;
    }

    let size = size(test.cases(), test.input.len());
    if test.input.len() <= INPUT_BYTES && lines(&test.input).count() <= INPUT_LINES {
        text += &format!("\ninput ({size}):\n");
        text.extend(lines(&test.input).map(|line| printable_line(line) + "\n"));
    } else {
        let advice =
            if plan.save.is_some() { "" } else { "; add --save FILE to write it to a file" };
        text += &format!("\ninput ({size}): too long to show{advice}\n");
    }

    if longer_run.is_some() {
        return text + &stderr.unwrap_or_default();
    }

    // Both answers are quoted from the line before the first wrong line.
    let skipped = result.first_wrong().map_or(0, |number| number.saturating_sub(2) as usize);
    let output =
        lines(&run.stdout).filter(|line| !result.mismatch.has_stray_lines || is_answer(line));
    let without = if result.mismatch.has_stray_lines { ", without the extra lines" } else { "" };
    text += &format!("\nright answer:\n{}", quote(lines(&test.answers).collect(), skipped));
    text += &format!("the solution's answer{without}:\n{}", quote(output.collect(), skipped));
    text.extend(stderr);
    if let Some(number) = case_at_fault(found)
        && let Ok(Some(reasons)) = explanation::<P>(test, number)
    {
        text += &format!("\ncase {number} explained:\n{reasons}");
    }
    text
}

pub fn verdict(TestResult { verdict, run, .. }: &TestResult, plan: &TestPlan) -> String {
    match verdict {
        Verdict::WrongAnswer if run.ending == Ending::PrintedTooMuch => {
            "wrong answer (stopped for printing too much)".into()
        }
        Verdict::WrongAnswer | Verdict::Passed => "wrong answer".into(),
        Verdict::WrongFormat => {
            "wrong format (the values are right, but the text around them is not)".into()
        }
        Verdict::Crash(cause) => format!("crash ({cause})"),
        Verdict::TimeLimit => format!("time limit ({} s)", plan.time_limit().as_secs_f64()),
        Verdict::MemoryLimit => {
            format!("memory limit ({} MiB)", plan.memory_limit.unwrap_or_default().0)
        }
    }
}

/// A fact about the failure that needs no further run.
pub fn detail(TestResult { run, verdict, mismatch, .. }: &TestResult) -> Option<String> {
    match verdict {
        Verdict::MemoryLimit if run.ending == Ending::UsedTooMuchMemory => {
            Some(format!("the solution was stopped when it had reached {}", run.peak()))
        }
        Verdict::MemoryLimit => Some(format!("the solution's peak was {}", run.peak())),
        Verdict::TimeLimit => {
            let [wall, cpu] = [run.usage.wall, run.usage.cpu?].map(|time| time.as_secs_f64());
            Some(format!(
                "the run that timed out took {wall:.2} s, and used {cpu:.2} s of CPU time"
            ))
        }
        _ if mismatch.has_stray_lines => {
            let is_stray = |line: &&[u8]| !is_answer(line) && !line.trim_ascii().is_empty();
            let mut strays = lines(&run.stdout).filter(is_stray);
            let first = excerpt_of_width(strays.next()?, LINE_WIDTH);
            let count = counted(1 + strays.count() as u64, "extra line");
            Some(format!(
                "the solution printed {count} to stdout besides its answers; the first is: {first}"
            ))
        }
        _ => None,
    }
}

/// The case to explain, if a run has shown which case fails. A drawing of the board does not help
/// with a wrong layout, exit code or format.
fn case_at_fault(Counterexample { result, findings, .. }: &Counterexample) -> Option<u64> {
    match findings.cause {
        Some(Cause::PassesAlone(number) | Cause::FailsAlone(number)) => Some(number),
        Some(Cause::Layout | Cause::OnlyExitCode) => None,
        _ if result.verdict == Verdict::WrongFormat => None,
        _ => result.first_wrong().or((result.test.cases() == 1).then_some(1)),
    }
}

fn size(cases: u64, bytes: usize) -> String {
    format!("{}, {}", counted(cases, "case"), counted(bytes as u64, "byte"))
}

/// Shows a few of the `lines`, and says how many were left out.
fn quote(lines: Vec<&[u8]>, skipped: usize) -> String {
    if lines.is_empty() {
        return "  (nothing)\n".to_owned();
    }
    let start = skipped.min(lines.len() - 1);
    let end = lines.len().min(start + OUTPUT_LINES);
    let left_out =
        |count: usize, noun| (count > 0).then(|| format!("({})", counted(count as u64, noun)));
    let shown = lines[start..end].iter().map(|line| excerpt_of_width(line, LINE_WIDTH));
    let all = left_out(start, "earlier line").into_iter().chain(shown);
    all.chain(left_out(lines.len() - end, "more line")).map(|line| format!("  {line}\n")).collect()
}

fn explanation<P: Problem>(test: &Test, number: u64) -> Result<Option<String>, Refusal> {
    let mut cases = judge_file::open::<P>(&test.input, Strictness::Lenient, test.algorithm);
    while let Some(read) = cases.next()? {
        if read == number {
            return Ok(Some(cases.explain()?.1.text));
        }
    }
    Ok(None)
}
