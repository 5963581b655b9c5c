//! Runs a command on one input, in bounded time and memory whatever the command does.
//!
//! Each pipe has a thread of its own, so none can block the others. The threads are never joined:
//! they end when their pipes close, and a process that has escaped the kill may keep one open.

use std::ffi::OsStr;
use std::io::{self, Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::runner::{Ending, Limits, Run, Runner};
use crate::base::system::{ProcessTree, signal_of};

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
        let input = input.to_vec();
        let start = Instant::now();
        let mut tree = ProcessTree::start(self.0)?;
        let shell = &mut tree.shell;
        let (Some(mut stdin), Some(stdout), Some(stderr)) =
            (shell.stdin.take(), shell.stdout.take(), shell.stderr.take())
        else {
            unreachable!("a process tree starts with three pipes");
        };
        // A solution need not read all of its input.
        thread::Builder::new().spawn(move || _ = stdin.write_all(&input))?;
        let stdout =
            Collector::start(stdout, move |bytes| bytes.truncate(limits.stdout_bytes + 1))?;
        let stderr = Collector::start(stderr, |bytes| {
            bytes.drain(..bytes.len().saturating_sub(STDERR_KEPT));
        })?;

        let mut ending = loop {
            if let Some(status) = tree.shell.try_wait()? {
                break signal_of(status)
                    .map_or(Ending::Exited(status.code().unwrap_or(0)), Ending::Signalled);
            }
            if stdout.len() > limits.stdout_bytes {
                break Ending::PrintedTooMuch;
            }
            if start.elapsed() > limits.time || tree.is_interrupted() {
                break Ending::TimedOut;
            }
            thread::sleep((start.elapsed() / 16).min(Duration::from_millis(5)));
        };
        let time = start.elapsed();
        drop(tree);

        let stdout = stdout.finish();
        if stdout.len() > limits.stdout_bytes {
            ending = Ending::PrintedTooMuch;
        }
        Ok(Run { ending, time, stdout, stderr_end: stderr.finish() })
    }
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
