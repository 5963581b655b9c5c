//! What the runs after a failure have shown, and the words for it.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use crate::base::text::counted;
use crate::commands::tester::running::verdict::Verdict;

/// The report gives the total time of its runs if the user waited this long for them.
const LONG_WAIT: Duration = Duration::from_secs(5);

/// How the runs of one input ended.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub runs: u64,
    pub passes: u64,
    /// The failures with another verdict than the one in the report.
    pub other_failures: u64,
    /// The time-outs under a limit that is shorter than the user's.
    pub stopped_early: u64,
    /// The runs that had a longer limit than the user's, and needed it.
    pub ended_late: u64,
}

impl Tally {
    pub fn failure_rate(self) -> f64 {
        (self.runs - self.passes) as f64 / self.runs as f64
    }
}

/// Writes, for example, `failed in 4 of 5 runs`.
impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "failed in {} of {}", self.runs - self.passes, counted(self.runs, "run"))?;
        if self.other_failures > 0 {
            write!(f, "; in {} of them, it failed in another way", self.other_failures)?;
        }
        if self.stopped_early > 0 {
            write!(f, "; gridjudge stopped {} of them before the time limit", self.stopped_early)?;
        }
        if self.ended_late > 0 {
            write!(f, "; {} of them finished, but took longer than the limit", self.ended_late)?;
        }
        Ok(())
    }
}

/// Something that was the same for every input that was tried.
#[derive(Clone, Copy)]
pub struct Sameness {
    pub in_common: InCommon,
    pub inputs: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InCommon {
    NoOutput,
    Output,
    Verdict,
}

impl Sameness {
    /// A guess at why a solution gets this `verdict` whatever its input is.
    pub fn usual_causes(self, verdict: &Verdict) -> Option<&'static str> {
        Some(match (self.in_common, verdict) {
            // The quoted answers show what is wrong with a format.
            (InCommon::Verdict, Verdict::WrongFormat) => return None,
            (_, Verdict::Crash(_)) => {
                "a mistake in reading the input or in other code that always runs, very large arrays, \
                 and a program that cannot start"
            }
            (_, Verdict::TimeLimit) => "a slow start, and an endless loop in reading the input",
            (_, Verdict::MemoryLimit) => {
                "very large arrays, and a compiler or runtime that needs more memory than the limit"
            }
            (InCommon::NoOutput, _) => {
                "reading a file in place of stdin, and writing to a file or to stderr in place of stdout"
            }
            (InCommon::Output, _) => {
                "reading a file in place of stdin, and a program that cannot start"
            }
            (InCommon::Verdict, _) => {
                "a mistake in reading the input, and a mistake that is in every answer"
            }
        })
    }
}

impl fmt::Display for Sameness {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let what = match self.in_common {
            InCommon::NoOutput => "printed nothing to stdout on any of",
            InCommon::Output => "printed the same output for",
            InCommon::Verdict => "failed in the same way on each of",
        };
        let guess = "so this probably happens on every input";
        write!(f, "the solution {what} {} different inputs, {guess}", self.inputs)
    }
}

/// Where the time has gone, from the first failing run on.
#[derive(Default)]
pub struct Waits {
    pub runs: u64,
    pub total: Duration,
    pub time_limit: Duration,
    /// How many runs were stopped at each time limit.
    pub stopped: BTreeMap<Duration, u64>,
    /// The times of the runs that ended by themselves, but after the user's limit.
    pub late: Vec<Duration>,
}

impl Waits {
    /// Gives `None` if the user did not have to wait.
    pub fn line(&self) -> Option<String> {
        let seconds = |time: &Duration| format!("{:.2} s", time.as_secs_f64());
        let stopped = self.stopped.iter().rev().map(|(limit, &count)| {
            let verb = if count == 1 { "was" } else { "were" };
            let why = if *limit < self.time_limit { " to save time" } else { "" };
            format!("; {count} {verb} stopped after {}{why}", seconds(limit))
        });
        let late = self.late.iter().map(|time| format!("; 1 ended after {}", seconds(time)));
        let long_runs = String::from_iter(late.chain(stopped));
        let (runs, total) = (counted(self.runs, "run"), seconds(&self.total));
        (self.total >= LONG_WAIT || !long_runs.is_empty())
            .then(|| format!("this report is based on {runs}, which took {total}{long_runs}"))
    }
}
