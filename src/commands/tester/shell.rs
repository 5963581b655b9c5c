//! Runs a command on one input, within limits on time, memory and output.
//!
//! Each pipe has a thread of its own, so none can block the others. The threads are never joined:
//! they end when their pipes close, and a process that has escaped the kill may keep one open.

use std::cell::OnceCell;
use std::ffi::{OsStr, OsString};
use std::fs::{File, FileTimes};
use std::io::{self, Read, Seek, Write};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant, UNIX_EPOCH};

use super::progress::Progress;
use super::run::{Ending, Limits, Run, Runner};
use super::stderr::Stderr;
use crate::base::memory::Mebibytes;
use crate::base::system::{
    self, Exit, HeldInterrupts, ProcessTree, Quota, StackLimits, pause_after, signal_of,
};

/// How long a pipe may stay open once the command is dead.
const PIPE_GRACE: Duration = Duration::from_millis(500);

/// Runs a line in the platform's shell.
pub struct Shell<'a> {
    command: &'a OsStr,
    progress: Progress,
    deferred_interrupts: OnceCell<HeldInterrupts>,
}

impl<'a> Shell<'a> {
    pub fn new(command: &'a OsStr) -> Self {
        Self { command, progress: Progress::new(), deferred_interrupts: OnceCell::new() }
    }
}

impl Runner for Shell<'_> {
    fn now(&self) -> Instant {
        Instant::now()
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
        let (interrupts, start) = (HeldInterrupts::new(), Instant::now());
        let quota = Quota { time: limits.time, memory: limits.memory };
        let mut tree = ProcessTree::start(&line, stdin.try_clone()?, quota)?;
        let (Some(stdout), Some(stderr)) = (tree.root.stdout.take(), tree.root.stderr.take())
        else {
            unreachable!("a process tree starts with two pipes");
        };
        let stdout = Collector::start(stdout, move |all: &mut Vec<u8>, bytes| {
            all.extend_from_slice(bytes);
            all.truncate(limits.stdout_bytes + 1);
        })?;
        let stderr = Collector::start(stderr, Stderr::add)?;

        while !tree.has_ended()?
            && stdout.gathered().len() <= limits.stdout_bytes
            && !interrupts.was_interrupted()
        {
            thread::sleep(pause_after(start.elapsed()));
        }
        let exit = tree.finish()?;
        let (stdout, stderr) = (stdout.finish(), stderr.finish());
        if interrupts.was_interrupted() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let ending = if stdout.len() > limits.stdout_bytes {
            Ending::PrintedTooMuch
        } else {
            ending_of(&exit, quota)
        };
        let Exit { usage, found_no_program, .. } = exit;
        let has_read_input = was_read(&mut stdin)?;
        Ok(Run { ending, usage, has_read_input, found_no_program, stdout, stderr })
    }
}

/// A command can exceed the time limit without being stopped, if it ends just after the limit.
fn ending_of(exit: &Exit, quota: Quota) -> Ending {
    let peak = Mebibytes::from_bytes(exit.usage.peak_bytes);
    match signal_of(exit.status) {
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

/// Gathers what comes out of a pipe.
struct Collector<T> {
    gathered: Arc<Mutex<T>>,
    /// Disconnects when the pipe closes.
    closing: Receiver<()>,
}

impl<T: Default + Send + 'static> Collector<T> {
    fn start(
        mut pipe: impl Read + Send + 'static,
        add: impl Fn(&mut T, &[u8]) + Send + 'static,
    ) -> io::Result<Self> {
        let (is_open, closing) = mpsc::channel();
        let gathered = Arc::new(Mutex::default());
        let shared = Arc::clone(&gathered);
        thread::Builder::new().spawn(move || {
            let (_is_open, mut buffer) = (is_open, [0; 16 * 1024]);
            while let Ok(size @ 1..) = pipe.read(&mut buffer) {
                add(&mut shared.lock().unwrap_or_else(PoisonError::into_inner), &buffer[..size]);
            }
        })?;
        Ok(Self { gathered, closing })
    }

    fn gathered(&self) -> MutexGuard<'_, T> {
        self.gathered.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn finish(self) -> T {
        _ = self.closing.recv_timeout(PIPE_GRACE);
        std::mem::take(&mut self.gathered())
    }
}

#[test]
fn a_run_that_ends_by_itself_after_the_limit_has_timed_out() {
    let usage = system::Usage { wall: Duration::from_millis(1001), ..Default::default() };
    let exit =
        Exit { status: Default::default(), was_stopped: false, found_no_program: false, usage };
    let within = |seconds| Quota { time: Duration::from_secs(seconds), memory: None };
    assert_eq!(ending_of(&exit, within(1)), Ending::TimedOut);
    assert_eq!(ending_of(&exit, within(2)), Ending::Exited(0));
}
