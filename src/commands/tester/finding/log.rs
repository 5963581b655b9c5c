//! A record of every run since the first failure. It tells whether a failure is steady, and what the
//! runs have in common.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use crate::base::memory::Mebibytes;
use crate::commands::tester::running::{Passes, TestResult, Verdict};

/// Inputs and outputs can be large, so the log keeps only their hashes.
pub type Fingerprint = u64;

pub fn fingerprint(value: &impl Hash) -> Fingerprint {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// How the runs of one input ended. A run that we stopped before the user's limit is left out.
#[derive(Clone, Copy, Debug)]
pub struct Tally {
    pub runs: u64,
    pub passes: u64,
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
    KindOfFailure,
}

struct Entry {
    input: Fingerprint,
    /// This is `None` if the solution printed nothing.
    stdout: Option<Fingerprint>,
    outcome: Fingerprint,
    has_passed: bool,
    fails_like_first: bool,
    is_cut_short: bool,
    /// The peak of a run that was not stopped at a limit.
    peak_if_ended: Option<Mebibytes>,
}

pub struct Log {
    entries: Vec<Entry>,
    time_limit: Duration,
    has_earlier_case_passed: bool,
    /// The highest peak of the runs before the first failure.
    earlier_peak: Mebibytes,
}

impl Log {
    pub fn new(first: &TestResult, time_limit: Duration, passes: &Passes) -> Self {
        let (has_earlier_case_passed, earlier_peak) = (passes.cases > 0, passes.peak.0);
        let mut log =
            Self { entries: Vec::new(), time_limit, has_earlier_case_passed, earlier_peak };
        log.add(first, first);
        if first.verdict == Verdict::TimeLimit {
            // This verdict has needed two runs.
            log.add(first, first);
        }
        log
    }

    /// A run with a larger stack is left out, because it says nothing about the user's own runs.
    pub fn add(&mut self, result: &TestResult, first: &TestResult) {
        let TestResult { test, limits, run, verdict, .. } = result;
        let was_stopped =
            matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::Flood);
        self.entries.extend(limits.stack_kib.is_none().then(|| Entry {
            input: fingerprint(&test.input),
            stdout: (!run.printed_nothing()).then(|| fingerprint(&run.stdout)),
            outcome: fingerprint(&result.outcome()),
            has_passed: *verdict == Verdict::Passed,
            fails_like_first: result.fails_like(first),
            is_cut_short: result.is_cut_short(self.time_limit),
            peak_if_ended: (!was_stopped).then(|| run.peak()),
        }));
    }

    pub fn tally(&self, failure: &TestResult) -> Tally {
        let runs = Vec::from_iter(self.runs_of(failure));
        let passes = runs.iter().filter(|run| run.has_passed).count();
        Tally { runs: runs.len() as u64, passes: passes as u64 }
    }

    /// True if the input of this `failure` has had the same outcome in every run.
    pub fn is_steady(&self, failure: &TestResult) -> bool {
        let outcome = fingerprint(&failure.outcome());
        self.runs_of(failure).all(|run| run.outcome == outcome)
    }

    fn runs_of(&self, failure: &TestResult) -> impl Iterator<Item = &Entry> {
        let input = fingerprint(&failure.test.input);
        self.entries.iter().filter(move |entry| entry.input == input && !entry.is_cut_short)
    }

    /// What all the runs have in common, even if only one input was tried.
    pub fn in_common(&self) -> Option<InCommon> {
        let stdout = self.entries.first()?.stdout;
        let is_same_output =
            self.entries.iter().all(|it| it.stdout == stdout && it.peak_if_ended.is_some());
        match stdout {
            Some(_) if is_same_output => Some(InCommon::Output),
            _ if self.has_earlier_case_passed
                || !self.entries.iter().all(|it| it.fails_like_first) =>
            {
                None
            }
            None if is_same_output => Some(InCommon::NoOutput),
            _ => Some(InCommon::KindOfFailure),
        }
    }

    pub fn sameness(&self) -> Option<Sameness> {
        let inputs = HashSet::<_>::from_iter(self.entries.iter().map(|it| it.input)).len() as u64;
        self.in_common().filter(|_| inputs > 1).map(|in_common| Sameness { in_common, inputs })
    }

    pub fn all_runs_share(&self, in_common: InCommon) -> bool {
        self.sameness().is_some_and(|sameness| sameness.in_common == in_common)
    }

    /// The lowest peak that is known for a run that was not stopped at a limit.
    pub fn least_memory(&self) -> Option<Mebibytes> {
        let peaks = self.entries.iter().flat_map(|entry| entry.peak_if_ended);
        peaks
            .chain(self.has_earlier_case_passed.then_some(self.earlier_peak))
            .reduce(Mebibytes::min)
    }
}
