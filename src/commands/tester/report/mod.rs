//! Every sentence of a report is written here. The exceptions are the sentences about one problem's
//! mistakes, which stand beside those mistakes.
//!
//! A sentence states only what the runs have shown. A guess says "probably" or "the usual causes".
//!
//! ```text
//! failure   the report of a failure
//! clue      the lines after its verdict, which say what to look for
//! text      the clue for a wrong format
//! one_run   the verdict, and the figures of one run
//! quote     the right answers beside the solution's
//! stderr    a solution's stderr
//! pass      the report of a pass
//! ending    the last lines of both reports
//! row       the lines of `--check` with `--test`
//! repeat    the command that runs a test again
//! ```

mod clue;
pub mod ending;
pub mod failure;
mod one_run;
pub mod pass;
mod quote;
mod repeat;
pub mod row;
mod stderr;
mod text;

pub use stderr::quote_stderr;

const SLOW_ONCE: &str = "one run was slow: it timed out, but a second run did not";
/// It says "probably", because the statements only imply some rules, such as that no cell is repeated.
const ILLEGAL_INPUT: &str =
    "a judge would probably never give this input, so even a right solution may fail on it";
