//! Why a counterexample may be larger, or less sure, than the user expects.

use std::fmt;

use super::counterexample::BUDGET;
use crate::base::text::counted;
use crate::input::Diagnostic;

#[derive(Debug, PartialEq)]
pub enum Caveat {
    Unsteady { failures: u32, runs: u32 },
    SmallerIsUnsteady,
    Unfit(Diagnostic),
    OtherFailureInUsualLayout,
    SlowOnce,
    OutOfTime,
    Interrupted,
}

impl fmt::Display for Caveat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&match *self {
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
            Self::OtherFailureInUsualLayout => {
                "not shrunk: in the usual layout, the same cases fail in a different way".into()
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
