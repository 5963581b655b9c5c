//! What the files that passed add up to.

use std::time::Duration;

use super::judge::Judged;
use super::note::Note;
use super::stderr::Stderr;
use crate::base::memory::Mebibytes;
use crate::base::text::{counted, first_few};
use crate::problems::About;

/// The highest value so far, with the name of its file.
#[derive(Default)]
pub struct Highest<T>(pub T, String);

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
    pub cases: u64,
    pub wall: Highest<Duration>,
    cpu: Highest<Duration>,
    peak: Highest<Mebibytes>,
    slow_once: Vec<String>,
    first_stderr: Option<(String, Stderr)>,
}

impl Passes {
    pub fn add(&mut self, name: &str, Judged { test, run, was_slow_once, .. }: &Judged) {
        self.files += 1;
        self.cases += test.cases();
        self.wall.raise(run.usage.wall, name);
        self.cpu.raise(run.usage.cpu.unwrap_or_default(), name);
        self.peak.raise(run.peak(), name);
        self.slow_once.extend(was_slow_once.then(|| name.into()));
        if !run.stderr.is_empty() {
            self.first_stderr.get_or_insert_with(|| (name.into(), run.stderr.clone()));
        }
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
        if !self.slow_once.is_empty() {
            let names = first_few(self.slow_once.iter().cloned(), self.slow_once.len() as u64);
            lines.push(format!("note: on {names}, {}", Note::SlowOnce));
        }
        if let Some((name, stderr)) = &self.first_stderr {
            lines.push(format!("note: it first wrote to stderr on {name}:{stderr}"));
        }
        lines
    }
}

pub fn over_the_judges_memory(peak: Mebibytes, about: &About) -> Option<String> {
    let limit = about.judge_memory.filter(|&limit| peak > limit)?;
    Some(format!("note: {peak} is more than the judge's limit of {} MiB", limit.0))
}
