//! The causes that a report can name, and the words for each.

use std::fmt;

use crate::base::system::StackLimits;

/// What an experiment has shown. Cases are counted from 1.
#[derive(Debug, PartialEq)]
pub enum Cause {
    PrintsNothing {
        inputs: u64,
        /// Set if the solution prints the right answers with a larger stack.
        stack: Option<StackLimits>,
    },
    SameOutput {
        inputs: u64,
    },
    NeedsMoreStack(StackLimits),
    OnlyExitCode,
    /// The same cases pass with the spaces and line ends that `--generate` writes.
    Layout,
    /// This case fails only after an earlier one.
    PassesAlone(u64),
    /// The cases crash or hang together, and we do not know in which case.
    EachPassesAlone,
    /// The output has no line for this case, unless it is the only case.
    AnsweredOnlyAlone(u64),
    /// This case crashes or hangs without the others.
    FailsAlone(u64),
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const STATE: &str = "passes alone, so look for state left over from an earlier case, such as an array that is not reset";
        f.write_str(&match *self {
            Self::PrintsNothing { inputs, stack } => {
                let advice = stack.map(|stack| format!("{}\n  ", Self::NeedsMoreStack(stack)));
                let advice = advice.unwrap_or_default();
                format!("{advice}the solution printed nothing to stdout on any of {inputs} different inputs")
            }
            Self::SameOutput { inputs } => format!(
                "the solution printed the same output for {inputs} different inputs\n  \
                 the input comes on stdin, so check that the solution reads stdin and not a file"
            ),
            Self::NeedsMoreStack(StackLimits { present_kib, larger_kib }) => format!(
                "the solution passes with a larger stack (`ulimit -s {larger_kib}`), so look for deep \
                 recursion or large local arrays; your stack limit is {present_kib} KiB ({} MiB)",
                present_kib as f64 / 1024.0
            ),
            Self::OnlyExitCode => {
                "the answers are right, and only the exit code is wrong; it must be 0".into()
            }
            Self::Layout => "the same cases pass in the usual layout, so the fault is in how the solution reads the input\n  \
                             the usual layout is the one that --generate writes; it has LF line ends, and no extra blank lines or spaces".into(),
            Self::PassesAlone(number) => format!("case {number} {STATE}"),
            Self::EachPassesAlone => format!("each case {STATE}"),
            Self::AnsweredOnlyAlone(number) => {
                format!("the solution printed no answer for case {number}, though that case passes alone")
            }
            Self::FailsAlone(number) => {
                format!("case {number} also fails when it is run alone")
            }
        })
    }
}
