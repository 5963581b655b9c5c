//! A record of every run since the first failure. All the counts in a report come from here, so
//! they cannot disagree with each other.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use crate::base::memory::Mebibytes;
use crate::commands::tester::running::{Ending, TestResult, Way};

/// Inputs and outputs can be large, so the log keeps only their hashes.
type Fingerprint = u64;

pub fn fingerprint(bytes: &[u8]) -> Fingerprint {
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    hasher.finish()
}

/// How the runs of one input ended.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub runs: u64,
    pub passes: u64,
    /// The runs that were stopped before the user's limits. They neither passed nor failed.
    pub cut_short: u64,
}

/// Something that was the same for every input that was tried.
#[derive(Clone, Copy, Debug)]
pub struct Sameness {
    pub in_common: InCommon,
    pub inputs: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InCommon {
    NoOutput,
    Output,
    Way,
}

struct Entry {
    input: Fingerprint,
    /// This is `None` if the solution printed nothing.
    stdout: Option<Fingerprint>,
    first_wrong: Option<u64>,
    ending: Ending,
    /// The way under the user's time limit, even if the run was given more time.
    way: Way,
    time: Duration,
    peak: Mebibytes,
    is_cut_short: bool,
    has_read_input: bool,
}

pub struct Log {
    entries: Vec<Entry>,
    time_limit: Duration,
    /// True if a case passed before the first failure.
    has_earlier_pass: bool,
}

impl Log {
    pub fn new(time_limit: Duration, has_earlier_pass: bool) -> Self {
        Self { entries: Vec::new(), time_limit, has_earlier_pass }
    }

    /// A run with a larger stack is left out, because it says nothing about the user's own runs.
    pub fn add(&mut self, result: &TestResult) {
        let (TestResult { test, limits, run, .. }, way) = (result, result.way());
        let (time, has_usual_stack) = (run.usage.wall, limits.stack_kib.is_none());
        self.entries.extend(has_usual_stack.then(|| Entry {
            input: fingerprint(&test.input),
            stdout: (!run.printed_nothing()).then(|| fingerprint(&run.stdout)),
            first_wrong: result.first_wrong(),
            ending: run.ending.clone(),
            is_cut_short: way == Way::TimeLimit && time.min(limits.time) < self.time_limit,
            way: if way != Way::MemoryLimit && time > self.time_limit {
                Way::TimeLimit
            } else {
                way
            },
            time,
            peak: run.peak(),
            has_read_input: run.has_read_input,
        }));
    }

    pub fn tally(&self, failure: &TestResult) -> Tally {
        let runs = Vec::from_iter(self.runs_like(failure));
        let count =
            |test: fn(&Entry) -> bool| runs.iter().filter(|entry| test(entry)).count() as u64;
        Tally {
            runs: runs.len() as u64,
            passes: count(|it| it.way == Way::Passed),
            cut_short: count(|it| it.is_cut_short),
        }
    }

    /// True if the first wrong answer to a failure's input was not always for the same case.
    pub fn wrong_case_varies(&self, failure: &TestResult) -> bool {
        HashSet::<_>::from_iter(self.runs_like(failure).flat_map(|entry| entry.first_wrong)).len()
            > 1
    }

    fn runs_like(&self, failure: &TestResult) -> impl Iterator<Item = &Entry> {
        let input = fingerprint(&failure.test.input);
        self.entries.iter().filter(move |entry| entry.input == input)
    }

    /// What all the runs have in common, whatever their input was.
    pub fn sameness(&self) -> Option<Sameness> {
        let entries = Vec::from_iter(self.entries.iter().filter(|entry| !entry.is_cut_short));
        let first = entries.first()?;
        let ends_alike = !matches!(first.way, Way::TimeLimit | Way::MemoryLimit | Way::Flood)
            && entries.iter().all(|it| (&it.ending, it.stdout) == (&first.ending, first.stdout));
        let in_common = match first.stdout {
            Some(_) if ends_alike => InCommon::Output,
            _ if self.has_earlier_pass => return None,
            None if ends_alike => InCommon::NoOutput,
            _ if entries.iter().all(|it| it.way == first.way) => InCommon::Way,
            _ => return None,
        };
        let inputs = HashSet::<_>::from_iter(entries.iter().map(|entry| entry.input)).len();
        Some(Sameness { in_common, inputs: inputs as u64 }).filter(|_| inputs > 1)
    }

    pub fn all_runs_share(&self, in_common: InCommon) -> bool {
        self.sameness().is_some_and(|sameness| sameness.in_common == in_common)
    }

    pub fn has_read_any_input(&self) -> bool {
        self.entries.iter().any(|entry| entry.has_read_input)
    }

    /// The time of the quickest run that stayed within the limits.
    pub fn quickest(&self) -> Option<Duration> {
        self.within_limits().map(|entry| entry.time).min()
    }

    /// The peak of the smallest run that stayed within the limits.
    pub fn least_memory(&self) -> Option<Mebibytes> {
        self.within_limits().map(|entry| entry.peak).reduce(Mebibytes::min)
    }

    fn within_limits(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| !matches!(entry.way, Way::TimeLimit | Way::MemoryLimit))
    }
}
