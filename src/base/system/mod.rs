//! The system calls that std lacks, mostly for running a command and measuring it.
//!
//! Each platform exports the same items. [`run_command`] runs a shell command. All the processes
//! that the command starts are its *tree*. They are killed when they exceed their [`Quota`], when
//! the shell ends, at Ctrl-C, or when this process ends.

#![allow(unsafe_code)]

mod pipes;
mod stderr;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::process::ExitStatus;
use std::time::Duration;

use super::memory::Mebibytes;
use pipes::Pipes;
pub use stderr::{Stderr, StderrLine};
#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

/// What a process tree may use.
#[derive(Clone, Copy)]
pub struct Quota {
    pub time: Duration,
    /// The limit for each process.
    pub memory: Option<Mebibytes>,
    pub stdout_bytes: usize,
}

impl Quota {
    /// `largest_memory` gives bytes. It is called only if there is a limit, because it is not
    /// cheap.
    fn is_exceeded(
        self,
        elapsed: Duration,
        pipes: &Pipes,
        largest_memory: impl FnOnce() -> u64,
    ) -> bool {
        self.memory.is_some_and(|limit| Mebibytes::from_bytes(largest_memory()) > limit)
            || elapsed > self.time
            || pipes.stdout_bytes() > self.stdout_bytes
    }
}

/// How long to wait before we check a running tree again. We check a short run more often.
fn pause_after(elapsed: Duration) -> Duration {
    (elapsed / 16).clamp(Duration::from_millis(1), Duration::from_millis(5))
}

#[derive(Default)]
pub struct Exit {
    pub status: ExitStatus,
    /// True if the tree was killed for exceeding its quota.
    pub was_stopped: bool,
    /// True if the exit status shows that the program was not found or could not be loaded.
    pub found_no_program: bool,
    pub usage: Usage,
    pub stdout: Vec<u8>,
    pub stderr: Stderr,
}

/// The time and memory that a process tree used.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub wall: Duration,
    /// The total CPU time of all the processes. It is `None` if some were killed on a system where
    /// we cannot wait for them.
    pub cpu: Option<Duration>,
    /// The peak memory of the largest process: resident memory on Unix, committed memory on
    /// Windows.
    pub peak_bytes: u64,
}

/// The stack limit that a command inherits, and a much larger limit that it could be given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StackLimits {
    pub present_kib: u64,
    pub larger_kib: u64,
}

/// This is the same for all the names of one file.
pub struct FileId {
    device: u64,
    number: u64,
    /// On some shared folders, a file has its number only while it is open.
    #[cfg(windows)]
    _open_file: std::fs::File,
}

impl PartialEq for FileId {
    fn eq(&self, other: &Self) -> bool {
        (self.device, self.number) == (other.device, other.number)
    }
}
