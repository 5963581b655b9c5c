//! The system calls that std lacks, mostly for running a command so that none of it survives.
//!
//! Each platform gives the same items:
//!
//! - `ProcessTree::start` runs a line in the shell. Dropping the process tree kills every process that the line
//!   started, and so does Ctrl-C.
//! - `signal_of` names the signal or exception that ended a process.
//! - `survive_file_size_limit` turns a write past `ulimit -f` from death into an error.

#![allow(unsafe_code)]

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;
