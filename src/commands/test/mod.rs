//! `--test`: runs a user's solution on the suite or on their own inputs, until it fails.
//!
//! ```text
//! runner     what the rules need: one run under a limit, and a clock
//! process    that for a real command, which nothing it does can hang
//! judge      a run held against the right answers
//! shrink     which smaller inputs to try
//! minimize   shrinking within a budget, and what the result is worth
//! report     what the user reads
//! ```

mod judge;
mod minimize;
mod process;
mod progress;
mod report;
#[cfg(test)]
#[path = "../../../tests/rules/mod.rs"]
mod rules;
mod runner;
mod shrink;

use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;
use std::{fs, io};

use super::generate::new_seed;
use super::message::{Message, refuse, say};
use super::streams::{Input, Output, input_name};
use super::{Inputs, Status};
use crate::base::text::{counted, printable};
use crate::problems::{Problem, judge_file, suite};
use judge::{Judged, Test, Verdict, judge, never_started};
use minimize::Solution;
use process::Shell;
use progress::Progress;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(5);
/// An input is held in memory, and a device may never end.
const LARGEST_INPUT: u64 = 1 << 30;

pub struct TestPlan {
    pub command: OsString,
    /// With none, the suite is run.
    pub inputs: Option<Inputs>,
    pub seed: Option<u64>,
    pub time_limit: Option<Duration>,
    pub save: Option<PathBuf>,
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
    let (mut passed, mut cases, mut slowest) = (0, 0, (Duration::ZERO, String::new()));
    let (runner, time_limit) = (&Shell(&plan.command), plan.time_limit());
    let mut status = Status::Success;
    for entry in entries {
        let Ok((name, test)) = entry.map_err(|error| status = refuse(error)) else {
            continue;
        };
        progress.show(&format!("{passed} passed; running {name}"));
        let judged = judge(runner, &test, time_limit);
        progress.clear();
        let judged = started(judged, plan, passed == 0)?;
        if judged.verdict != Verdict::Passed {
            let on_progress = &|text: &str| progress.show(text);
            let solution = Solution { runner, time_limit, slowest_pass: slowest.0, on_progress };
            let counterexample = minimize::minimize::<P>(&solution, judged);
            progress.clear();
            let reported = report_failure::<P>(plan, counterexample, &name, output);
            output.line(format!("repeat: {}", report::repeat(P::ABOUT.name, plan, seed)));
            return reported.map(|()| status.max(Status::Failed));
        }
        (passed, cases) = (passed + 1, cases + judged.test.cases());
        slowest = slowest.max((judged.run.time, name));
    }
    if passed > 0 {
        let (files, cases) = (counted(passed, "file"), counted(cases, "case"));
        let (time, name) = (slowest.0.as_secs_f64(), slowest.1);
        output.line(format!("passed: {files}, {cases}; the slowest, {name}, took {time:.3} s"));
        output.line(format!("repeat: {}", report::repeat(P::ABOUT.name, plan, seed)));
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

/// Refuses a command that did not start: a mistyped name is no verdict.
fn started(judged: io::Result<Judged>, plan: &TestPlan, is_first: bool) -> Result<Judged, Message> {
    let judged = judged.map_err(|error| cannot_start(plan, &error.to_string()))?;
    if is_first && never_started(&plan.command, &judged.run) {
        let complaint = report::last_lines(&judged.run.stderr_end);
        return Err(cannot_start(plan, &format!("its stderr was\n{}", complaint.trim_end())));
    }
    Ok(judged)
}

fn cannot_start(plan: &TestPlan, cause: &str) -> Message {
    Message(format!("cannot start `{}`: {cause}", printable(&plan.command)))
}

fn report_failure<P: Problem>(
    plan: &TestPlan,
    counterexample: io::Result<minimize::Counterexample>,
    name: &str,
    output: &Output,
) -> Result<(), Message> {
    let counterexample = counterexample.map_err(|error| cannot_start(plan, &error.to_string()))?;
    output.line(report::failure::<P>(&counterexample, name, plan));
    output.flush();
    if let Some(path) = &plan.save {
        fs::write(path, &counterexample.judged.test.input)
            .map_err(|error| Message::cannot("write", path, error))?;
        output.line(format!("saved: {}", printable(path)));
    }
    Ok(())
}
