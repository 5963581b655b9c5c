//! The interface between the tester and the system: a way to run the solution, a clock and a status
//! line. Unit tests replace all of them.

pub mod cannot_start;
pub mod clock;
pub mod progress;
pub mod shell;
pub mod solution;
pub mod verdict;

use std::io;
use std::time::Duration;

use crate::base::memory::Mebibytes;
use crate::base::system::{StackLimits, Stderr, Usage};
use crate::commands::message::Message;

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

/// The message for an error that [`Runner::run`] gave.
pub fn own_error(error: io::Error) -> Message {
    Message(format!(
        "gridjudge itself could not set up a run: {error}; this error is not the solution's fault"
    ))
}
