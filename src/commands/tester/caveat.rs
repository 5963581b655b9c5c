//! Reasons why a counterexample may be larger or less certain than the user expects.

use std::fmt;
use std::time::Duration;

use crate::base::text::counted;
use crate::input::Diagnostic;

#[derive(Debug, PartialEq)]
pub enum Caveat {
    Unsteady { failures: u32, runs: u32 },
    SmallerIsUnsteady,
    IllegalInput(Diagnostic),
    OtherFailureInUsualLayout,
    SlowOnce,
    OutOfTime(Duration),
    Interrupted,
}

impl fmt::Display for Caveat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&match *self {
            Self::Unsteady { failures, runs } => format!(
                "{}the solution does not fail every time: the same failure happened in {failures} of {} on this input",
                if failures == 0 { "no input failed in the same way when it was run again\n  " } else { "" },
                counted(runs.into(), "more run")
            ),
            Self::SmallerIsUnsteady => {
                "the input below failed every time; a smaller input did not".into()
            }
            Self::IllegalInput(ref fault) => format!(
                "not shrunk: a judge would never give this input, so the solution may be right\n  {}",
                fault.in_file("input")
            ),
            Self::OtherFailureInUsualLayout => {
                "not shrunk: with the usual spaces and line ends, the same cases fail in a different way".into()
            }
            Self::SlowOnce => "one run was slow: it timed out, but a second run did not".into(),
            Self::OutOfTime(budget) => format!(
                "shrinking stopped after {} s; this is the smallest input so far",
                budget.as_secs()
            ),
            Self::Interrupted => "interrupted: this is the smallest failing input so far, \
                                  and gridjudge may not have confirmed that it fails"
                .into(),
        })
    }
}
