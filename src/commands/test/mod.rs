//! `--test`: runs a user's solution on the suite or on their own inputs, until it fails.
//!
//! ```text
//! inputs     the tests: the suite, or the user's files
//! runner     what the rules need: one run under a limit, and a clock
//! process    that for a real command, which nothing it does can hang
//! judge      a run held against the right answers
//! shrink     which smaller inputs to try
//! minimize   shrinking within a budget, and what the result is worth
//! cause      further runs that show why it fails
//! report     what the user reads of a failure; `passes` is the same for a pass
//! goldens    with `--check`: every file run against its golden file
//! ```

mod cause;
pub mod goldens;
mod inputs;
mod judge;
mod minimize;
mod note;
mod passes;
mod process;
mod progress;
mod repeat;
mod report;
#[cfg(test)]
#[path = "../../../tests/rules/mod.rs"]
mod rules;
mod runner;
mod shrink;
mod start;
mod stderr;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use super::message::{Message, say};
use super::streams::Output;
use super::{Inputs, Status, draft};
use crate::base::memory::Mebibytes;
use crate::base::rng::new_seed;
use crate::base::system::{self, HeldInterrupts};
use crate::base::text::{counted, printable};
use crate::problems::{Algorithm, Problem};
use judge::{Judge, Verdict};
use minimize::{Solution, minimize};
use passes::Passes;
use process::Shell;
use progress::Progress;
use runner::Runner;
pub use start::COMMAND_HINT;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct TestPlan {
    pub command: OsString,
    /// With none, the suite is run.
    pub inputs: Inputs,
    pub algorithm: Algorithm,
    pub seed: Option<u64>,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<Mebibytes>,
    pub save: Option<PathBuf>,
    /// A FILE looks like a word of COMMAND.
    pub may_lack_quotes: bool,
}

impl TestPlan {
    fn time_limit(&self) -> Duration {
        self.time_limit.unwrap_or(DEFAULT_TIME_LIMIT)
    }

    fn with_hint(&self, mut refusal: Message) -> Message {
        if self.may_lack_quotes {
            refusal.add_hint(COMMAND_HINT);
        }
        refusal
    }

    fn judge<'a>(&self, runner: &'a dyn Runner) -> Judge<'a> {
        let (time_limit, memory_limit) = (self.time_limit(), self.memory_limit);
        Judge { runner, time_limit, memory_limit, stack_kib: None }
    }
}

pub fn run<P: Problem>(plan: &TestPlan, output: &Output) -> Result<Status, Message> {
    let (seed, progress) = (plan.seed.unwrap_or_else(new_seed), Progress::new());
    let repeat = format!("repeat: {}", repeat::line(P::ABOUT.name, plan, &plan.inputs, seed));
    let (mut passes, mut refused) = (Passes::default(), 0);
    for entry in inputs::of::<P>(plan, seed)? {
        let (name, test) = match entry {
            Ok(entry) => entry,
            Err(error) => {
                say(if refused == 0 { plan.with_hint(error) } else { error });
                refused += 1;
                continue;
            }
        };
        progress.show(&format!("{} passed; running {name}", passes.files));
        let judged = start::run(plan, &test, passes.files == 0);
        progress.clear();
        let judged = judged?;
        if judged.verdict == Verdict::Passed {
            passes.add(&name, &judged);
            continue;
        }

        // Ctrl-C now ends the process only after the report.
        let _interrupts = HeldInterrupts::new();
        let shell = Shell(&plan.command);
        let solution = Solution {
            judge: plan.judge(&shell),
            slowest_pass: (passes.cases > 0).then_some(passes.wall.0),
            stack: system::stack_limits(),
            on_progress: &|text| progress.show(text),
        };
        let found = minimize::<P>(&solution, judged);
        progress.clear();
        let reported =
            found.map_err(|error| start::failure(&plan.command, error)).and_then(|found| {
                output.line(report::failure::<P>(&found, &name, plan));
                output.flush();
                let Some(path) = &plan.save else { return Ok(()) };
                draft::create_or_replace(path, &found.judged.test.input)?;
                output.line(format!("saved: {}", printable(path)));
                Ok(())
            });
        output.line(repeat);
        output.flush();
        return reported.map(|()| if refused == 0 { Status::Failed } else { Status::Refused });
    }
    let refusals = (refused > 0).then(|| format!("refused: {}; ", counted(refused, "input")));
    let refusals = refusals.unwrap_or_default();
    if passes.files > 0 {
        output.line(format!("{refusals}{}\n{repeat}", passes.summary(&P::ABOUT).join("\n")));
    } else if refused > 1 {
        output.line(refusals + "none was run");
    }
    Ok(if refused == 0 { Status::Success } else { Status::Refused })
}
