//! The report of a failure. Only the input stands at the margin under its label, ready to paste.

use std::ffi::OsStr;

use super::TestPlan;
use super::judge::{Judged, Verdict};
use super::minimize::{BUDGET, Counterexample, Note};
use super::passes::SLOW_ONCE;
use super::runner::Ending;
use crate::base::text::{counted, excerpt_of_width, printable};
use crate::commands::Inputs;
use crate::input::{Refusal, Strictness};
use crate::problems::Problem;
use crate::problems::cases::Cases;

const INPUT_LINES: usize = 200;
const INPUT_BYTES: usize = 2000;
const OUTPUT_LINES: usize = 8;
const LINE_WIDTH: usize = 160;

pub fn failure<P: Problem>(
    counterexample: &Counterexample,
    source: &str,
    plan: &TestPlan,
) -> String {
    let Judged { test, run, verdict, first_wrong, .. } = &counterexample.judged;
    let verdict = match (verdict, &run.ending) {
        (Verdict::MemoryLimit, _) => {
            format!("memory limit ({} MiB)", plan.memory_limit.unwrap_or_default().0)
        }
        (Verdict::WrongAnswer, Ending::PrintedTooMuch) => {
            "wrong answer (stopped for printing too much)".to_owned()
        }
        (Verdict::Crash(cause), _) => format!("crash ({cause})"),
        (Verdict::TimeLimit, _) => format!("time limit ({} s)", plan.time_limit().as_secs_f64()),
        (Verdict::WrongFormat, _) => {
            "wrong format (the values are right, the text is not)".to_owned()
        }
        (Verdict::WrongAnswer | Verdict::Passed, _) => "wrong answer".to_owned(),
    };
    let mut text = format!("{verdict} on {source}\n");
    text.extend(cost(&counterexample.judged).map(|cost| format!("  {cost}\n")));
    text.extend(counterexample.notes.iter().map(|note| format!("  {}\n", sentence(note))));

    let size = size(test.cases(), test.input.len());
    if test.input.len() <= INPUT_BYTES && lines(&test.input).len() <= INPUT_LINES {
        text += &format!("\ninput ({size}):\n");
        let shown = |line| excerpt_of_width(line, usize::MAX).replace("<U+0009>", "\t") + "\n";
        text.extend(lines(&test.input).into_iter().map(shown));
    } else {
        let advice = if plan.save.is_some() { "" } else { "; --save FILE writes it" };
        text += &format!("\ninput ({size}): too long to show{advice}\n");
    }

    // The first wrong line, with the one before it.
    let skipped = first_wrong.map_or(0, |number| number.saturating_sub(2) as usize);
    text += &format!("\nright answer:\n{}", quote(&lines(&test.answers), skipped));
    text += &format!("the solution's answer:\n{}", quote(&lines(&run.stdout), skipped));
    if !run.stderr_end.is_empty() {
        text += &format!("the end of its stderr:\n{}", last_lines(&run.stderr_end));
    }
    let number = counterexample.judged.case_to_explain();
    if let Ok(Some(reasons)) = explanation::<P>(&test.input, number) {
        text += &format!("\ncase {number} explained:\n{reasons}");
    }
    text
}

/// What a run took, if that is why it failed.
fn cost(Judged { run, verdict, .. }: &Judged) -> Option<String> {
    match verdict {
        Verdict::MemoryLimit => Some(format!("its peak was {}", run.peak())),
        Verdict::TimeLimit => {
            let [wall, cpu] = [run.usage.wall, run.usage.cpu?].map(|time| time.as_secs_f64());
            let waiting = if 2.0 * cpu < wall { ", so it was mostly waiting" } else { "" };
            Some(format!("in {wall:.2} s it used {cpu:.2} s of CPU time{waiting}"))
        }
        _ => None,
    }
}

fn size(cases: u64, bytes: usize) -> String {
    format!("{}, {}", counted(cases, "case"), counted(bytes as u64, "byte"))
}

fn sentence(note: &Note) -> String {
    match note {
        Note::Unfit(fault) => format!(
            "not shrunk: this input is not fit to be judge data, so the solution may not be at fault\n  {}",
            fault.in_file("input")
        ),
        Note::LayoutMatters => {
            "not shrunk: the same cases do not fail so in the layout that --generate writes".into()
        }
        Note::Shrunk { cases, bytes } => format!("shrunk from {}", size(*cases, *bytes)),
        Note::OutOfTime => format!(
            "shrinking stopped after {} s; this is the smallest input so far",
            BUDGET.as_secs()
        ),
        Note::Unsteady { failures, runs } => format!(
            "the solution does not fail every time: it did in {failures} of {} of this input",
            counted((*runs).into(), "more run")
        ),
        Note::SlowOnce => SLOW_ONCE.into(),
        Note::SmallerIsUnsteady => "on a slightly smaller input it does not fail every time".into(),
        Note::PassesAlone(number) => {
            format!("case {number} passes alone: look for state left over from an earlier case")
        }
    }
}

fn lines(text: &[u8]) -> Vec<&[u8]> {
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    let lines = lines.map(|line| line.strip_suffix(b"\n").unwrap_or(line));
    lines.map(|line| line.strip_suffix(b"\r").unwrap_or(line)).collect()
}

/// The end of `text`, indented and safe to print.
pub fn last_lines(text: &[u8]) -> String {
    let lines = lines(text);
    quote(&lines[lines.len().saturating_sub(OUTPUT_LINES)..], 0)
}

/// A few `lines`, with a count of the rest.
fn quote(lines: &[&[u8]], skipped: usize) -> String {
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

fn explanation<P: Problem>(input: &[u8], number: u64) -> Result<Option<String>, Refusal> {
    let mut cases = Cases::<P>::new(input, Strictness::Lenient, true);
    while let Some(read) = cases.next()? {
        if read == number {
            return Ok(Some(cases.explain()?.1.text));
        }
    }
    Ok(None)
}

/// The command that repeats the run of `plan`, or of the suite for `seed`.
pub fn repeat(problem: &str, plan: &TestPlan, seed: u64) -> String {
    let inputs = match &plan.inputs {
        None => format!("--seed {seed}"),
        Some(Inputs::File(path)) => shell_word(path.as_ref()),
        Some(Inputs::Folder(folder)) => {
            shell_word(folder.path.as_ref()) + if folder.recursive { " --recursive" } else { "" }
        }
    };
    let limit = plan.time_limit.map(|limit| format!(" --time-limit {}", limit.as_secs_f64()));
    let memory = plan.memory_limit.map(|limit| format!(" --memory-limit {}", limit.0));
    let limits = String::from_iter(limit.into_iter().chain(memory));
    let command = shell_word(&plan.command);
    format!("gridjudge {problem} {inputs} --test {command}{limits}")
}

fn shell_word(word: &OsStr) -> String {
    let word = printable(word);
    if word.chars().all(|symbol| symbol.is_alphanumeric() || "-_./:+".contains(symbol)) {
        word
    } else if cfg!(windows) {
        format!("\"{}\"", word.replace('"', "\\\""))
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
