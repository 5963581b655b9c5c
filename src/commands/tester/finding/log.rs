//! A record of every run since the first failure. All the counts in a report come from here, so
//! they cannot disagree with each other.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use crate::commands::tester::report::observations::{InCommon, Sameness, Tally, Waits};
use crate::commands::tester::running::Ending;
use crate::commands::tester::running::solution::TestResult;
use crate::commands::tester::running::verdict::Verdict;

/// Inputs and outputs can be large, so the log keeps only their hashes.
type Fingerprint = u64;

pub fn fingerprint(bytes: &[u8]) -> Fingerprint {
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    hasher.finish()
}

struct Entry {
    input: Fingerprint,
    /// This is `None` if the solution printed nothing.
    stdout: Option<Fingerprint>,
    ending: Ending,
    /// The verdict under the user's time limit, even if the run was given more time.
    verdict: Verdict,
    time: Duration,
    time_given: Duration,
    has_read_input: bool,
    has_larger_stack: bool,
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

    pub fn add(&mut self, TestResult { test, limits, run, verdict, .. }: &TestResult) {
        let is_late = *verdict != Verdict::MemoryLimit && run.usage.wall > self.time_limit;
        self.entries.push(Entry {
            input: fingerprint(&test.input),
            stdout: (!run.printed_nothing()).then(|| fingerprint(&run.stdout)),
            ending: run.ending.clone(),
            verdict: if is_late { Verdict::TimeLimit } else { verdict.clone() },
            time: run.usage.wall,
            time_given: limits.time,
            has_read_input: run.has_read_input,
            has_larger_stack: limits.stack_kib.is_some(),
        });
    }

    /// Counts the runs of a failure's input. Runs with a larger stack are left out.
    pub fn tally(&self, TestResult { test, verdict, .. }: &TestResult) -> Tally {
        let (input, mut tally) = (fingerprint(&test.input), Tally::default());
        for entry in self.entries.iter().filter(|it| it.input == input && !it.has_larger_stack) {
            tally.runs += 1;
            if entry.verdict == Verdict::Passed {
                tally.passes += 1;
            } else if entry.verdict != *verdict {
                tally.other_failures += 1;
            } else if self.was_stopped_early(entry) {
                tally.stopped_early += 1;
            } else if self.ended_late(entry) {
                tally.ended_late += 1;
            }
        }
        tally
    }

    /// What all the runs have in common, whatever their input was.
    pub fn sameness(&self) -> Option<Sameness> {
        let counts = |entry: &&Entry| !entry.has_larger_stack && !self.was_stopped_early(entry);
        let entries = Vec::from_iter(self.entries.iter().filter(counts));
        let first = entries.first()?;
        let ends_alike = !matches!(first.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
            && entries.iter().all(|it| (&it.ending, it.stdout) == (&first.ending, first.stdout));
        let in_common = match first.stdout {
            Some(_) if ends_alike => InCommon::Output,
            _ if self.has_earlier_pass => return None,
            None if ends_alike => InCommon::NoOutput,
            _ if entries.iter().all(|it| it.verdict == first.verdict) => InCommon::Verdict,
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

    /// The time of the quickest run that did not time out.
    pub fn quickest(&self) -> Option<Duration> {
        let finished = self.entries.iter().filter(|entry| entry.verdict != Verdict::TimeLimit);
        finished.map(|entry| entry.time).min()
    }

    pub fn waits(&self) -> Waits {
        let (runs, time_limit) = (self.entries.len() as u64, self.time_limit);
        let mut waits = Waits { runs, time_limit, ..Waits::default() };
        for entry in &self.entries {
            waits.total += entry.time;
            if entry.ending == Ending::TimedOut {
                *waits.stopped.entry(entry.time_given).or_default() += 1;
            }
            waits.late.extend(self.ended_late(entry).then_some(entry.time));
        }
        waits
    }

    fn ended_late(&self, entry: &Entry) -> bool {
        !matches!(entry.ending, Ending::TimedOut | Ending::UsedTooMuchMemory)
            && entry.time > self.time_limit
    }

    /// Such a run does not show what would have happened under the user's limit.
    fn was_stopped_early(&self, entry: &Entry) -> bool {
        entry.verdict == Verdict::TimeLimit && entry.time.min(entry.time_given) < self.time_limit
    }
}
