//! `--test`: runs a user's solution on the suite or on their own inputs, until it fails.
//!
//! ```text
//! runner     what the rules need: one run under a limit, and a clock
//! process    that for a real command, which nothing it does can hang
//! judge      a run held against the right answers
//! shrink     which smaller inputs to try
//! minimize   shrinking within a budget, and what the result is worth
//! cause      further runs that show why it fails
//! report     what the user reads
//! ```

mod cause;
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
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;
use std::{fs, io};

use super::message::{Message, refuse, say};
use super::streams::{Input, Output, input_name};
use super::{Inputs, Status};
use crate::base::memory::Mebibytes;
use crate::base::rng::new_seed;
use crate::base::system::{self, HeldInterrupts};
use crate::base::text::printable;
use crate::problems::{Problem, judge_file, suite};
use judge::{Judge, Test, Verdict};
use minimize::Solution;
use passes::Passes;
use process::Shell;
use progress::Progress;
pub use start::COMMAND_HINT;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(5);
/// An input is held in memory, and a device may never end.
const LARGEST_INPUT: u64 = 1 << 30;

#[derive(Default)]
pub struct TestPlan {
    pub command: OsString,
    /// With none, the suite is run.
    pub inputs: Option<Inputs>,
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
}

/// A test with its name, or an input that has been refused.
type Entry = Result<(String, Rc<Test>), Message>;

pub fn run<P: Problem>(plan: &TestPlan, output: &Output) -> Result<Status, Message> {
    let (seed, progress) = (plan.seed.unwrap_or_else(new_seed), Progress::new());
    let entries = entries::<P>(plan, seed)?;
    let (runner, memory_limit) = (&Shell(&plan.command), plan.memory_limit);
    let judge = Judge { runner, time_limit: plan.time_limit(), memory_limit, stack_kib: None };
    let (mut passes, mut status) = (Passes::default(), Status::Success);
    for entry in entries {
        let (name, test) = match entry {
            Ok(entry) => entry,
            Err(mut error) => {
                if plan.may_lack_quotes && status == Status::Success {
                    error.add_hint(COMMAND_HINT);
                }
                status = refuse(error);
                continue;
            }
        };
        progress.show(&format!("{} passed; running {name}", passes.files));
        let judged = judge.run(&test);
        progress.clear();
        let judged = judged.map_err(|error| start::failure(&plan.command, error))?;
        if passes.files == 0 {
            start::check(&plan.command, &judged.run)?;
        }
        if judged.verdict != Verdict::Passed {
            // Ctrl-C now ends the process only after the report.
            let _interrupts = HeldInterrupts::new();
            let solution = Solution {
                judge,
                slowest_pass: (passes.cases > 0).then_some(passes.wall.0),
                stack: system::stack_limits(),
                on_progress: &|text| progress.show(text),
            };
            let counterexample = minimize::minimize::<P>(&solution, judged);
            progress.clear();
            let reported = report_failure::<P>(plan, counterexample, &name, output);
            output.line(format!("repeat: {}", repeat::line(P::ABOUT.name, plan, seed)));
            output.flush();
            return reported.map(|()| status.max(Status::Failed));
        }
        passes.add(&name, &judged);
    }
    if passes.files > 0 {
        output.line(passes.summary(&P::ABOUT).join("\n"));
        output.line(format!("repeat: {}", repeat::line(P::ABOUT.name, plan, seed)));
    }
    Ok(status)
}

/// The tests, smallest first. Each of the user's files is read only when its turn comes.
fn entries<P: Problem>(
    plan: &TestPlan,
    seed: u64,
) -> Result<Box<dyn Iterator<Item = Entry>>, Message> {
    Ok(match &plan.inputs {
        None => Box::new(
            suite::build::<P>(seed)
                .into_iter()
                .map(|file| test::<P>(Path::new(&file.name), file.input)),
        ),
        Some(Inputs::File(path)) => Box::new([read::<P>(path)].into_iter()),
        Some(Inputs::Folder(folder)) => {
            let mut pairs = folder.open("test").say_warnings()?.pairs;
            pairs.sort_by_cached_key(|pair| pair.input.metadata().map_or(0, |file| file.len()));
            Box::new(pairs.into_iter().map(|pair| read::<P>(&pair.readable_input()?)))
        }
    })
}

fn read<P: Problem>(path: &Path) -> Entry {
    let mut input = Vec::new();
    let mut file = Input::open(path)?.file.take(LARGEST_INPUT);
    file.read_to_end(&mut input).map_err(|error| Message::cannot("read", path, error))?;
    if file.limit() == 0 {
        return Err(Message::about(path, "--test takes inputs of under 1 GiB"));
    }
    let (name, test) = test::<P>(path, input)?;
    if let Some(mut fault) = judge_file::first_fault::<P>(&test.input) {
        fault.text = format!("warning: not fit to be judge data: {}", fault.text);
        say(Message::at(path, &fault));
    }
    Ok((name, test))
}

fn test<P: Problem>(path: &Path, input: Vec<u8>) -> Entry {
    let test = Test::of::<P>(input).map_err(|refusal| Message::at(path, &refusal.0))?;
    Ok((input_name(path), test))
}

fn report_failure<P: Problem>(
    plan: &TestPlan,
    counterexample: io::Result<minimize::Counterexample>,
    name: &str,
    output: &Output,
) -> Result<(), Message> {
    let counterexample = counterexample.map_err(|error| start::failure(&plan.command, error))?;
    output.line(report::failure::<P>(&counterexample, name, plan));
    output.flush();
    if let Some(path) = &plan.save {
        fs::write(path, &counterexample.judged.test.input)
            .map_err(|error| Message::cannot("write", path, error))?;
        output.line(format!("saved: {}", printable(path)));
    }
    Ok(())
}
