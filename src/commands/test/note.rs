//! What further runs have shown of a failure. Each sentence says no more than that.

use std::fmt;
use std::time::Duration;

use super::minimize::BUDGET;
use crate::base::system::StackLimits;
use crate::base::text::counted;
use crate::input::Diagnostic;

/// Cases are counted from 1.
#[derive(Debug, PartialEq)]
pub enum Note {
    PrintsNothing {
        inputs: u64,
    },
    NeedsMoreStack(StackLimits),
    /// A case that an earlier one spoils.
    PassesAlone(u64),
    EachPassesAlone,
    AnsweredOnlyAlone(u64),
    FailsAlone(u64),
    AddsUp {
        slowest: Duration,
        total: Duration,
    },
    Unsteady {
        failures: u32,
        runs: u32,
    },
    SmallerIsUnsteady,
    Unfit(Diagnostic),
    LayoutMatters,
    SlowOnce,
    OutOfTime,
    Interrupted,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const STATE: &str = "passes alone: look for state left over from an earlier case";
        f.write_str(&match *self {
            Self::PrintsNothing { inputs } => {
                format!("it printed nothing to stdout on any of {inputs} different inputs")
            }
            Self::NeedsMoreStack(StackLimits { present_kib, larger_kib }) => format!(
                "it passes with a larger stack, `ulimit -s {larger_kib}`; \
                 the present limit is {present_kib} ({} MiB)",
                present_kib as f64 / 1024.0
            ),
            Self::PassesAlone(number) => format!("case {number} {STATE}"),
            Self::EachPassesAlone => format!("each case {STATE}"),
            Self::AnsweredOnlyAlone(number) => {
                format!("case {number} has no answer here, though it passes alone")
            }
            Self::FailsAlone(number) => format!("case {number} fails so even alone"),
            Self::AddsUp { slowest, total } => format!(
                "the cases add up to too much time: {:.2} s, though the slowest alone takes {:.2} s",
                total.as_secs_f64(),
                slowest.as_secs_f64()
            ),
            Self::Unsteady { failures, runs } => format!(
                "{}the solution does not fail every time: it did in {failures} of {} of this input",
                if failures == 0 { "no input failed when run again\n  " } else { "" },
                counted(runs.into(), "more run")
            ),
            Self::SmallerIsUnsteady => "on a smaller input it does not fail every time".into(),
            Self::Unfit(ref fault) => format!(
                "not shrunk: this input is not fit to be judge data, \
                 so the solution may not be at fault\n  {}",
                fault.in_file("input")
            ),
            Self::LayoutMatters => {
                "not shrunk: the same cases do not fail so in the layout that --generate writes".into()
            }
            Self::SlowOnce => "one run was slow: it timed out, but a second run did not".into(),
            Self::OutOfTime => format!(
                "shrinking stopped after {} s; this is the smallest input so far",
                BUDGET.as_secs()
            ),
            Self::Interrupted => "interrupted; this is the smallest input so far, \
                                  and it may not have been run again with the full time"
                .into(),
        })
    }
}
