//! Runs a command on one input, within limits on time, memory and output.

use std::cell::{LazyCell, OnceCell};
use std::ffi::{OsStr, OsString};
use std::fs::{File, FileTimes};
use std::io::{self, Seek, Write};
use std::time::{Duration, UNIX_EPOCH};

use super::clock::Clock;
use super::progress::Progress;
use super::{Ending, Limits, Run, Runner};
use crate::base::memory::Mebibytes;
use crate::base::system::{self, Exit, HeldInterrupts, Quota, StackLimits, signal_of};

/// Runs a line in the platform's shell.
pub struct Shell<'a> {
    command: &'a OsStr,
    progress: Progress,
    clock: LazyCell<Clock>,
    deferred_interrupts: OnceCell<HeldInterrupts>,
}

impl<'a> Shell<'a> {
    pub fn new(command: &'a OsStr) -> Self {
        Self {
            command,
            progress: Progress::new(),
            clock: LazyCell::new(Clock::start),
            deferred_interrupts: OnceCell::new(),
        }
    }
}

impl Runner for Shell<'_> {
    fn now(&self) -> Duration {
        self.clock.now()
    }

    fn stack_limits(&self) -> Option<StackLimits> {
        system::stack_limits()
    }

    fn show_progress(&self, text: &str) {
        self.progress.show(text);
    }

    fn defer_interrupts(&self) {
        self.deferred_interrupts.get_or_init(HeldInterrupts::new);
    }

    fn run(&self, input: &[u8], limits: Limits) -> io::Result<Run> {
        let mut stdin = private_copy(input)?;
        let raise_stack = limits.stack_kib.map(|kib| format!("ulimit -S -s {kib}; "));
        let mut line = OsString::from(raise_stack.unwrap_or_default());
        line.push(self.command);
        let interrupts = HeldInterrupts::new();
        let quota =
            Quota { time: limits.time, memory: limits.memory, stdout_bytes: limits.stdout_bytes };
        let exit = system::run_command(&line, stdin.try_clone()?, quota, &interrupts)?;
        if interrupts.was_interrupted() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let ending = ending_of(&exit, quota);
        let Exit { usage, found_no_program, stdout, stderr, .. } = exit;
        let has_read_input = was_read(&mut stdin)?;
        Ok(Run { ending, usage, has_read_input, found_no_program, stdout, stderr })
    }
}

/// A command can exceed the time limit without being stopped, if it ends just after the limit.
fn ending_of(exit: &Exit, quota: Quota) -> Ending {
    let peak = Mebibytes::from_bytes(exit.usage.peak_bytes);
    match signal_of(exit.status) {
        _ if exit.stdout.len() > quota.stdout_bytes => Ending::PrintedTooMuch,
        _ if exit.was_stopped && quota.memory.is_some_and(|limit| peak > limit) => {
            Ending::UsedTooMuchMemory
        }
        _ if exit.was_stopped || exit.usage.wall > quota.time => Ending::TimedOut,
        Some(signal) => Ending::Signalled(signal),
        None => Ending::Exited(exit.status.code().unwrap_or_default()),
    }
}

/// Judges give stdin as a file, and some fast solutions `mmap` it or ask for its size.
fn private_copy(input: &[u8]) -> io::Result<File> {
    system::survive_file_size_limit();
    let copy = system::private_file().and_then(|mut file| {
        file.write_all(input)?;
        file.set_times(FileTimes::new().set_accessed(UNIX_EPOCH))?;
        file.rewind().map(|()| file)
    });
    copy.map_err(|error| io::Error::other(format!("it could not copy the input: {error}")))
}

/// The solution shares our position in the file, so a read moves that position. `mmap` and opening
/// `/dev/stdin` change only the access time. We trust that time only on Linux, because on other
/// systems another program could have changed it.
fn was_read(stdin: &mut File) -> io::Result<bool> {
    Ok(stdin.stream_position()? > 0
        || cfg!(target_os = "linux") && stdin.metadata()?.accessed()? != UNIX_EPOCH)
}

#[test]
fn a_run_that_ends_by_itself_after_the_limit_has_timed_out() {
    let usage = system::Usage { wall: Duration::from_millis(1001), ..Default::default() };
    let exit = Exit { usage, ..Exit::default() };
    let within =
        |seconds| Quota { time: Duration::from_secs(seconds), memory: None, stdout_bytes: 0 };
    assert_eq!(ending_of(&exit, within(1)), Ending::TimedOut);
    assert_eq!(ending_of(&exit, within(2)), Ending::Exited(0));
}
