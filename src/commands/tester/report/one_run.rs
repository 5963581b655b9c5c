//! The words for one failed run: its verdict, and its figures.

use std::time::Duration;

use crate::base::text::exact_seconds;
use crate::commands::tester::TestPlan;
use crate::commands::tester::running::{Ending, TestResult, Verdict};

pub fn verdict(TestResult { verdict, run, .. }: &TestResult, plan: &TestPlan) -> String {
    match verdict {
        Verdict::WrongAnswer if run.ending == Ending::PrintedTooMuch => {
            "wrong answer (stopped for printing too much)".into()
        }
        Verdict::WrongAnswer | Verdict::Passed => "wrong answer".into(),
        Verdict::WrongFormat => "wrong format".into(),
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

/// How much time or memory a run had used, if it reached a limit.
pub fn usage(result: &TestResult, plan: &TestPlan) -> Option<String> {
    let (TestResult { limits, run, verdict, .. }, peak) = (result, result.run.peak());
    Some(match verdict {
        Verdict::MemoryLimit if run.ending == Ending::UsedTooMuchMemory => {
            format!("the solution was stopped when it had reached {peak}")
        }
        Verdict::MemoryLimit => format!("the solution's peak was {peak}"),
        Verdict::TimeLimit if result.kept_growing() => {
            format!(
                "gridjudge stopped the solution after {}, when it had reached {peak}",
                seconds(run.usage.wall)
            )
        }
        Verdict::TimeLimit => {
            let extra = limits.time.checked_sub(plan.time_limit()).filter(|extra| !extra.is_zero());
            let extra =
                extra.map(|extra| format!(" ({} s more than the limit)", exact_seconds(extra)));
            let cpu = run.usage.cpu.map(|cpu| format!("{} of CPU time and ", seconds(cpu)));
            format!(
                "a run that was given {} s{} did not finish; it used {}{peak} of memory",
                exact_seconds(limits.time),
                extra.unwrap_or_default(),
                cpu.unwrap_or_default(),
            )
        }
        _ => return None,
    })
}

/// Describes a run that was given a longer time limit than the user's, and finished.
pub fn longer_run(TestResult { limits, run, verdict, .. }: &TestResult) -> String {
    let time = seconds(run.usage.wall);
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
