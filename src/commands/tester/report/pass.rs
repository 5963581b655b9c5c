//! The report of a pass: the totals and the highest figures of the files that passed.

use std::time::Duration;

use crate::base::memory::Mebibytes;
use crate::base::text::{counted, first_few};
use crate::commands::tester::report::caveat::Caveat;
use crate::commands::tester::report::stderr::LongestStderr;
use crate::commands::tester::running::solution::TestResult;
use crate::problems::About;

/// The highest value so far, with the name of its file.
#[derive(Default)]
struct Highest<T>(T, String);

impl<T: PartialOrd> Highest<T> {
    fn raise(&mut self, value: T, name: &str) {
        if value >= self.0 {
            *self = Self(value, name.into());
        }
    }
}

#[derive(Default)]
pub struct Passes {
    pub files: u64,
    cases: u64,
    wall: Highest<Duration>,
    cpu: Highest<Duration>,
    peak: Highest<Mebibytes>,
    slow_once: Vec<String>,
    first_forgiven: Option<String>,
    stderr: LongestStderr,
}

impl Passes {
    pub fn add(&mut self, name: &str, result: &TestResult) {
        let TestResult { test, run, was_slow_once, .. } = result;
        self.files += 1;
        self.cases += test.cases();
        self.wall.raise(run.usage.wall, name);
        self.cpu.raise(run.usage.cpu.unwrap_or_default(), name);
        self.peak.raise(run.peak(), name);
        self.slow_once.extend(was_slow_once.then(|| name.into()));
        self.first_forgiven = self.first_forgiven.take().or_else(|| forgiven(name, result));
        self.stderr.add(name, &run.stderr);
    }

    /// The longest time that a passing input took, if any case has passed.
    pub fn slowest(&self) -> Option<Duration> {
        (self.cases > 0).then_some(self.wall.0)
    }

    pub fn peak(&self) -> Mebibytes {
        self.peak.0
    }

    pub fn summary(&self, about: &About) -> Vec<String> {
        let Self {
            wall: Highest(wall, slowest),
            cpu: Highest(cpu, busiest),
            peak: Highest(peak, largest),
            ..
        } = self;
        let (files, cases) = (counted(self.files, "file"), counted(self.cases, "case"));
        let [wall, cpu] = [wall, cpu].map(Duration::as_secs_f64);
        let mut lines = vec![
            format!("passed: {files}, {cases}; the slowest, {slowest}, took {wall:.3} s"),
            format!("most CPU time: {cpu:.3} s on {busiest}; most memory: {peak} on {largest}"),
        ];
        lines.extend(over_the_judges_memory(*peak, about));
        lines.extend(self.first_forgiven.clone());
        lines.extend(self.slow_once_note());
        lines.extend(self.stderr.note());
        lines
    }

    pub fn slow_once_note(&self) -> Option<String> {
        let names = first_few(self.slow_once.iter().cloned(), self.slow_once.len() as u64);
        (!self.slow_once.is_empty()).then(|| format!("note: on {names}, {}", Caveat::SlowOnce))
    }
}

/// A note on the first thing that was forgiven in the output of a pass.
pub fn forgiven(name: &str, result: &TestResult) -> Option<String> {
    let quirk = result.mismatch.comparison.quirks.iter().find_map(|quirk| quirk.in_output())?;
    Some(format!(
        "note: the output for {name} has {quirk}; gridjudge accepts this, but a judge may not"
    ))
}

pub fn over_the_judges_memory(peak: Mebibytes, about: &About) -> Option<String> {
    let limit = about.judge_memory.filter(|&limit| peak > limit)?;
    Some(format!(
        "note: the solution used {peak} here, and the judge's limit is {} MiB; \
         a judge may count memory differently",
        limit.0
    ))
}
