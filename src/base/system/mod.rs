//! The system calls that std lacks, mostly for running a command and measuring it.
//!
//! Each platform gives the same items. A [`ProcessTree`] is all that one shell line starts: none of
//! it outlives [`ProcessTree::finish`], or this process.

#![allow(unsafe_code)]

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::process::ExitStatus;
use std::time::Duration;

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

pub struct Exit {
    pub status: ExitStatus,
    /// Whether the system's way of saying so shows a program that is missing or cannot be loaded.
    pub found_no_program: bool,
    pub usage: Usage,
}

/// What a process tree took.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub wall: Duration,
    /// Of all its processes. Unknown if some were killed where they cannot be waited for.
    pub cpu: Option<Duration>,
    /// Of its largest process: resident memory, or on Windows committed memory.
    pub peak_bytes: u64,
}

/// The limit on the stack that a command inherits, and a far larger one that it could be given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StackLimits {
    pub present_kib: u64,
    pub larger_kib: u64,
}
