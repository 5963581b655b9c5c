//! The causes that a report can name, and the words for each. The first line says what the runs
//! have shown. What follows is a guess, so it gives all the usual reasons.

use std::fmt;

use crate::base::system::StackLimits;

/// A change that made a failing solution pass, in every one of several runs.
pub struct Cause {
    pub change: Change,
    pub passes: u64,
}

#[derive(Clone, Copy)]
pub enum Change {
    LargerStack(StackLimits),
    /// The same cases, with the spaces and line ends that `--generate` writes.
    UsualLayout,
    NoBlankLines,
    /// The first case with a wrong or missing answer, counted from 1.
    CaseAlone(u64),
    EachGroupAlone {
        group_size: usize,
    },
}

const WHY_CASES_INTERFERE: &str = "\
the usual causes are:
  - state left over from an earlier case, such as an array that is not reset or memory that is not freed
  - a case that is not read to its end, for example because its answer is found early
  - an input buffer that is too small for the whole input";

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let runs = format!("passed in {0} of {0} runs", self.passes);
        f.write_str(&match self.change {
            Change::LargerStack(StackLimits { present_kib, larger_kib }) => format!(
                "the solution passes with a larger stack (`ulimit -s {larger_kib}`): it {runs}\n\
                 your stack limit is {present_kib} KiB ({} MiB); \
                 the usual causes are deep recursion and large local arrays",
                present_kib as f64 / 1024.0
            ),
            Change::UsualLayout => format!(
                "the same cases pass in the usual layout, which is the one that --generate writes: \
                 they {runs}\n\
                 the fault is probably in how the solution reads the input; \
                 the usual causes are blank lines, extra spaces, CRLF line ends and a small input buffer"
            ),
            Change::NoBlankLines => format!(
                "the solution passes when the blank lines are removed from the input: it {runs}\n\
                 it probably reads line by line, but the statement's sample has blank lines too; \
                 skip them, or read the whole input and split it into numbers"
            ),
            Change::CaseAlone(number) => {
                format!("case {number} passes alone: it {runs} without the other cases\n{WHY_CASES_INTERFERE}")
            }
            Change::EachGroupAlone { group_size } => {
                let group = match group_size {
                    1 => "case".into(),
                    _ => format!("group of up to {group_size} cases"),
                };
                format!(
                    "each {group} passes alone: they {runs}\n{WHY_CASES_INTERFERE}"
                )
            }
        })
    }
}
