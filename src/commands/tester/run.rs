//! The interface between the tester and the system: a way to run the solution, and a clock. Unit
//! tests replace both.

use std::io;
use std::time::{Duration, Instant};

use super::stderr::Stderr;
use crate::base::memory::Mebibytes;
use crate::base::system::Usage;

pub trait Runner {
    /// Gives an error of the kind `Interrupted` after Ctrl-C.
    fn run(&self, input: &[u8], limits: Limits) -> io::Result<Run>;

    fn now(&self) -> Instant;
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
