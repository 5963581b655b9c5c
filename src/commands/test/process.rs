//! Runs a command on one input, in bounded time and memory whatever the command does.
//!
//! Each pipe has a thread of its own, so none can block the others. The threads are never joined:
//! they end when their pipes close, and a process that has escaped the kill may keep one open.

use std::ffi::OsStr;
use std::fs::{File, FileTimes};
use std::io::{self, Read, Seek, Write};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant, UNIX_EPOCH};

use super::runner::{Ending, Limits, Run, Runner};
use crate::base::system::{self, Exit, HeldInterrupts, ProcessTree, signal_of};

/// How much of the end of stderr is kept.
const STDERR_KEPT: usize = 4096;
/// How long a pipe may stay open once the command is dead.
const PIPE_GRACE: Duration = Duration::from_millis(500);

/// Runs a line in the platform's shell.
pub struct Shell<'a>(pub &'a OsStr);

impl Runner for Shell<'_> {
    fn now(&self) -> Instant {
        Instant::now()
    }

    fn run(&self, input: &[u8], limits: Limits) -> io::Result<Run> {
        let mut stdin = private_copy(input)?;
        let (interrupts, start) = (HeldInterrupts::new(), Instant::now());
        let mut tree = ProcessTree::start(self.0, stdin.try_clone()?)?;
        let (Some(stdout), Some(stderr)) = (tree.root.stdout.take(), tree.root.stderr.take())
        else {
            unreachable!("a process tree starts with two pipes");
        };
        let stdout =
            Collector::start(stdout, move |bytes| bytes.truncate(limits.stdout_bytes + 1))?;
        let stderr = Collector::start(stderr, |bytes| {
            bytes.drain(..bytes.len().saturating_sub(STDERR_KEPT));
        })?;

        let is_cut_short = loop {
            if tree.root.try_wait()?.is_some() {
                break false;
            }
            let elapsed = start.elapsed();
            if elapsed > limits.time || stdout.len() > limits.stdout_bytes || interrupts.has_one() {
                break true;
            }
            thread::sleep((elapsed / 16).min(Duration::from_millis(5)));
        };
        let Exit { status, found_no_program, usage } = tree.finish()?;
        let (stdout, stderr_end) = (stdout.finish(), stderr.finish());
        let ending = match signal_of(status) {
            _ if stdout.len() > limits.stdout_bytes => Ending::PrintedTooMuch,
            _ if is_cut_short || usage.wall > limits.time => Ending::TimedOut,
            Some(signal) => Ending::Signalled(signal),
            None => Ending::Exited(status.code().unwrap_or_default()),
        };
        let has_read_input = was_read(&mut stdin)?;
        Ok(Run { ending, usage, has_read_input, found_no_program, stdout, stderr_end })
    }
}

/// Judges give stdin as a file, and fast solutions map it or ask for its size.
fn private_copy(input: &[u8]) -> io::Result<File> {
    system::survive_file_size_limit();
    let copy = system::private_file().and_then(|mut file| {
        file.write_all(input)?;
        file.set_times(FileTimes::new().set_accessed(UNIX_EPOCH))?;
        file.rewind().map(|()| file)
    });
    copy.map_err(|error| io::Error::other(format!("cannot copy its input: {error}")))
}

/// The solution shares our position in the file. Mapping it or opening `/dev/stdin` moves only the
/// time of access, which only on Linux is sure to be the solution's doing.
fn was_read(stdin: &mut File) -> io::Result<bool> {
    Ok(stdin.stream_position()? > 0
        || cfg!(target_os = "linux") && stdin.metadata()?.accessed()? != UNIX_EPOCH)
}

/// Gathers what comes out of a pipe.
struct Collector {
    bytes: Arc<Mutex<Vec<u8>>>,
    /// Disconnects when the pipe closes.
    closing: Receiver<()>,
}

impl Collector {
    /// `trim` keeps the bytes few.
    fn start(
        mut pipe: impl Read + Send + 'static,
        trim: impl Fn(&mut Vec<u8>) + Send + 'static,
    ) -> io::Result<Self> {
        let (is_open, closing) = mpsc::channel();
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let shared = Arc::clone(&bytes);
        thread::Builder::new().spawn(move || {
            let (_is_open, mut buffer) = (is_open, [0; 16 * 1024]);
            while let Ok(size @ 1..) = pipe.read(&mut buffer) {
                let mut bytes = shared.lock().unwrap_or_else(PoisonError::into_inner);
                bytes.extend_from_slice(&buffer[..size]);
                trim(&mut bytes);
            }
        })?;
        Ok(Self { bytes, closing })
    }

    fn len(&self) -> usize {
        self.bytes.lock().map_or(0, |bytes| bytes.len())
    }

    fn finish(self) -> Vec<u8> {
        _ = self.closing.recv_timeout(PIPE_GRACE);
        self.bytes.lock().map(|mut bytes| std::mem::take(&mut *bytes)).unwrap_or_default()
    }
}
