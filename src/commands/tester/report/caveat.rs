//! Reasons why a counterexample may be larger or less certain than the user expects.

use std::fmt;

use crate::commands::tester::report::observations::Tally;
use crate::input::Diagnostic;

pub const ILLEGAL_INPUT: &str =
    "a judge would never give this input, so even a right solution may fail on it";

pub enum Caveat {
    SmallerIsUnsteady(Tally),
    IllegalInput(Diagnostic),
    OtherFailureInUsualLayout,
    SlowOnce,
    OutOfTime,
    Interrupted,
}

impl fmt::Display for Caveat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&match self {
            Self::SmallerIsUnsteady(tally) => {
                format!("a smaller input is not shown, because it can also pass: it {tally}")
            }
            Self::IllegalInput(fault) => format!(
                "not shrunk: {ILLEGAL_INPUT}\n{}",
                fault.in_file("input")
            ),
            Self::OtherFailureInUsualLayout => {
                "not shrunk: with the usual spaces and line ends, the same cases fail in a different way".into()
            }
            Self::SlowOnce => "one run was slow: it timed out, but a second run did not".into(),
            Self::OutOfTime => "shrinking ran out of time, so a smaller input may fail too".into(),
            Self::Interrupted => "interrupted: this is the smallest failing input so far, \
                                  and gridjudge may not have confirmed that it fails"
                .into(),
        })
    }
}
