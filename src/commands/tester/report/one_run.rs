//! The words for one failed run: its verdict, and its figures.

use std::time::Duration;

use crate::base::text::{counted, exact_seconds};
use crate::commands::tester::TestPlan;
use crate::commands::tester::running::{Ending, TestResult, Verdict};

pub fn verdict(verdict: &Verdict, plan: &TestPlan) -> String {
    match verdict {
        Verdict::Passed => "passed".into(),
        Verdict::WrongAnswer(_) => "wrong answer".into(),
        Verdict::Flood => "wrong answer (stopped for printing too much)".into(),
        Verdict::WrongFormat(_) => "wrong format".into(),
        Verdict::Crash(cause) => format!("crash ({cause})"),
        Verdict::TimeLimit => format!("time limit ({} s)", exact_seconds(plan.time_limit())),
        Verdict::MemoryLimit => {
            format!("memory limit ({} MiB)", plan.memory_limit.unwrap_or_default().0)
        }
    }
}

pub fn seconds(time: Duration) -> String {
    format!("{:.2} s", time.as_secs_f64())
}

pub fn answers_for_cases(result: &TestResult) -> String {
    let answers = result.wrong_answer().map_or(0, |wrong| wrong.values.len() as u64);
    let cases = counted(result.test.cases, "case");
    format!("the solution printed {} for {cases}", counted(answers, "answer"))
}

/// How much time or memory a run had used, if it reached a limit.
pub fn usage(result: &TestResult, plan: &TestPlan) -> Option<String> {
    let (TestResult { limits, run, verdict, .. }, peak) = (result, result.run.peak());
    Some(match verdict {
        Verdict::MemoryLimit if run.ending == Ending::UsedTooMuchMemory => {
            format!("the solution was stopped when it had reached {peak}")
        }
        Verdict::MemoryLimit => format!("the solution's peak was {peak}"),
        Verdict::TimeLimit if result.has_reached_ceiling() => {
            format!(
                "gridjudge stopped the solution after {}, when it had reached {peak}; to allow more, give a higher --memory-limit",
                seconds(run.usage.wall)
            )
        }
        Verdict::TimeLimit => {
            let cpu = run.usage.cpu.map(|cpu| format!("{} of CPU time and ", seconds(cpu)));
            let (cpu, limit) = (cpu.unwrap_or_default(), exact_seconds(limits.time));
            let which = match limits.time > plan.time_limit() {
                true => format!("a second run, with a longer limit of {limit} s,"),
                false => format!("a run that was given {limit} s"),
            };
            format!("{which} did not finish; it used {cpu}{peak} of memory")
        }
        _ => return None,
    })
}

/// Describes a run that was given a longer time limit than the user's, and finished.
pub fn late_run(late: &TestResult, plan: &TestPlan) -> String {
    let time = seconds(late.run.usage.wall);
    let result = match &late.verdict {
        Verdict::Passed => format!("finished in {time}, and its answers were right"),
        Verdict::MemoryLimit => {
            let (peak, verdict) = (late.run.peak(), verdict(&late.verdict, plan));
            format!("grew to {peak} in {time}, and got the verdict `{verdict}`")
        }
        other => format!("ran for {time}, and got the verdict `{}`", verdict(other, plan)),
    };
    format!("with a limit of {} s, the solution {result}", exact_seconds(late.limits.time))
}
