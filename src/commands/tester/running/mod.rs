//! Runs a solution, and gives each run a verdict.
//!
//! A [`Runner`] is all that the tester needs from the system: a way to run the solution, a clock
//! and a status line. Unit tests replace it with a simulation.
//!
//! ```text
//! shell          the real runner, with its clock and its progress line
//! test           an input with its right answers
//! verdict        compares an output with the right answers
//! text_fault     what is wrong with the text around right values
//! solution       runs one test under the limits
//! result         one run with its verdict
//! passes         what is kept of the runs that passed
//! ```

mod clock;
mod passes;
mod progress;
mod result;
mod shell;
mod solution;
mod test;
mod text_fault;
mod verdict;

use std::io;
use std::time::Duration;

use crate::base::memory::Mebibytes;
use crate::base::system::{StackLimits, Stderr, Usage};
use crate::commands::message::Message;
pub use passes::{Highest, LongestStderr, Passes};
pub use result::{Retry, TestResult};
pub use shell::Shell;
pub use solution::Solution;
pub use test::Test;
pub use text_fault::TextFault;
pub use verdict::{Verdict, WrongAnswer, compare, judge};

pub trait Runner {
    /// Gives an error of the kind `Interrupted` after Ctrl-C.
    fn run(&self, input: &[u8], limits: Limits) -> io::Result<Run>;

    /// The time since some earlier moment, without the time in which gridjudge was suspended.
    fn now(&self) -> Duration;

    /// Gives `None` if a run cannot be given a much larger stack.
    fn stack_limits(&self) -> Option<StackLimits>;

    /// Replaces the status line. An empty `text` clears it.
    fn show_progress(&self, text: &str);

    /// From now on, Ctrl-C stops only the current run. It ends the process when this runner is
    /// dropped.
    fn defer_interrupts(&self);
}

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    pub memory: Option<Mebibytes>,
    pub stdout_bytes: usize,
    /// If set, this replaces the stack limit that the solution would inherit.
    pub stack_kib: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(i32),
    /// Holds a description of the signal, or of the exception on Windows.
    Signalled(String),
    TimedOut,
    PrintedTooMuch,
    UsedTooMuchMemory,
}

pub struct Run {
    pub ending: Ending,
    pub usage: Usage,
    pub has_read_input: bool,
    pub found_no_program: bool,
    pub stdout: Vec<u8>,
    pub stderr: Stderr,
}

impl Run {
    pub fn printed_nothing(&self) -> bool {
        self.stdout.trim_ascii().is_empty()
    }

    pub fn peak(&self) -> Mebibytes {
        Mebibytes::from_bytes(self.usage.peak_bytes)
    }
}

/// Gives an error if a run shows that no solution was started.
pub type StartCheck = dyn Fn(&Run) -> Result<(), Message>;

/// Why a run has no verdict.
pub enum RunError {
    CannotStart(Message),
    /// Ctrl-C, or an error of our own.
    Runner(io::Error),
}

impl RunError {
    pub fn is_interrupt(&self) -> bool {
        matches!(self, Self::Runner(error) if error.kind() == io::ErrorKind::Interrupted)
    }

    pub fn message(&self) -> Message {
        match self {
            Self::CannotStart(message) => message.clone(),
            Self::Runner(error) => Message(format!(
                "gridjudge itself could not set up a run: {error}; this error is not the solution's fault"
            )),
        }
    }
}
