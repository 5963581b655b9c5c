//! The words for one failed run: its verdict, and the facts that need no further run.

use crate::base::text::{counted, exact_seconds, excerpt_of_width, lines};
use crate::commands::compare::{Difference, Foreign, is_answer, looks_like};
use crate::commands::tester::TestPlan;
use crate::commands::tester::report::quote::LINE_WIDTH;
use crate::commands::tester::running::Ending;
use crate::commands::tester::running::solution::TestResult;
use crate::commands::tester::running::verdict::Verdict;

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
        Verdict::TimeLimit => format!("time limit ({} s)", exact_seconds(plan.time_limit())),
        Verdict::MemoryLimit => {
            format!("memory limit ({} MiB)", plan.memory_limit.unwrap_or_default().0)
        }
    }
}

pub fn facts(result: &TestResult, plan: &TestPlan) -> Vec<String> {
    let TestResult { run, verdict, mismatch, .. } = result;
    let fact = match verdict {
        Verdict::MemoryLimit if run.ending == Ending::UsedTooMuchMemory => {
            Some(format!("the solution was stopped when it had reached {}", run.peak()))
        }
        Verdict::MemoryLimit => Some(format!("the solution's peak was {}", run.peak())),
        Verdict::TimeLimit if result.kept_growing() => Some(format!(
            "the solution's memory kept growing, so gridjudge stopped it at {} after {:.2} s",
            run.peak(),
            run.usage.wall.as_secs_f64()
        )),
        Verdict::TimeLimit => Some(unfinished(result, plan)),
        _ if mismatch.has_stray_lines => stray_lines(&run.stdout),
        _ => mismatch.foreign.map(foreign),
    };
    let build_first = "the limit was reached before gridjudge saw the solution read any input\n\
                       if the command compiles the solution, as `go run` and `cargo run` do, \
                       build the solution first and give the built program to --test";
    fact.into_iter()
        .chain(result.was_stopped_before_reading().then(|| build_first.into()))
        .collect()
}

/// A hint for a run that printed all the right answers, and went wrong after them.
pub fn after_the_answers(result: &TestResult) -> Option<String> {
    const READING_MISTAKES: &str =
        "a case that is not read to its end, and reading past the last case";
    let has_only_extra_answers = result.verdict == Verdict::WrongAnswer
        && matches!(result.mismatch.comparison.first_differences.first(),
            Some(Difference::Extra { line, is_past_last_case: true }) if is_answer(&line.text));
    let crashed_after_answering = result.crashed_after_answering();
    let (fact, causes) = match result.run.ending {
        Ending::Exited(_) if crashed_after_answering => (
            "on this input, the answers are right, and only the exit code is wrong; it must be 0",
            "returning another value from main, ",
        ),
        _ if crashed_after_answering => (
            "on this input, the solution printed all the right answers before it crashed",
            "writing past the end of an array, ",
        ),
        _ if has_only_extra_answers => {
            ("the solution printed more answers than there are cases", "")
        }
        _ => return None,
    };
    Some(format!("{fact}\nthe usual causes are {causes}{READING_MISTAKES}"))
}

/// Describes a run that was given a longer time limit than the user's, and finished.
pub fn longer_run(TestResult { limits, run, verdict, .. }: &TestResult) -> String {
    let time = format!("{:.2} s", run.usage.wall.as_secs_f64());
    let result = match verdict {
        Verdict::Passed => format!("finished in {time}, and its answers were right"),
        Verdict::WrongFormat => {
            format!("finished in {time}, with right values in the wrong format")
        }
        Verdict::WrongAnswer if run.ending == Ending::PrintedTooMuch => {
            format!("was stopped after {time} for printing too much")
        }
        Verdict::WrongAnswer => format!("finished in {time}, but it gave a wrong answer"),
        Verdict::Crash(cause) => format!("crashed after {time} ({cause})"),
        Verdict::MemoryLimit => format!("ran for {time}, and used too much memory"),
        Verdict::TimeLimit => "did not finish".into(),
    };
    format!("with a limit of {} s, the solution {result}", exact_seconds(limits.time))
}

fn unfinished(TestResult { limits, run, .. }: &TestResult, plan: &TestPlan) -> String {
    let extra = limits.time.checked_sub(plan.time_limit()).filter(|extra| !extra.is_zero());
    let extra = extra.map(|extra| format!(" ({} s more than the limit)", exact_seconds(extra)));
    let cpu = run.usage.cpu.map(|cpu| format!("{:.2} s of CPU time and ", cpu.as_secs_f64()));
    format!(
        "a run that was given {} s{} did not finish; it used {}{} of memory",
        exact_seconds(limits.time),
        extra.unwrap_or_default(),
        cpu.unwrap_or_default(),
        run.peak()
    )
}

fn stray_lines(stdout: &[u8]) -> Option<String> {
    let mut strays = lines(stdout).filter(|line| !is_answer(line) && !line.trim_ascii().is_empty());
    let first = excerpt_of_width(strays.next()?, LINE_WIDTH);
    let count = counted(1 + strays.count() as u64, "extra line");
    Some(format!(
        "the solution printed {count} to stdout besides its answers; the first is: {first}"
    ))
}

fn foreign(foreign: Foreign) -> String {
    match foreign {
        Foreign::Utf16 => "the output is UTF-16, but a judge expects ASCII".into(),
        Foreign::Byte(byte) => format!("the output has the byte 0x{byte:02X}, which is not ASCII"),
        Foreign::Character(character) => {
            let kind = match (character, looks_like(character)) {
                ('\u{feff}', _) => "a byte-order mark".into(),
                ('\u{a0}', _) => "a no-break space".into(),
                ('\u{200b}', _) => "a zero-width space".into(),
                (_, Some(ascii)) => format!("a character that looks like `{}`", char::from(ascii)),
                _ => "a character that is not plain ASCII text".into(),
            };
            format!("the output has {kind} (U+{:04X})", u32::from(character))
        }
    }
}
