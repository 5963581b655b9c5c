//! Gathers the stdout and the stderr of a command.
//!
//! Each pipe has a thread of its own, so neither can block the other. The threads are never joined:
//! they end when their pipes close, and a process that has escaped the kill may keep one open.

use std::io::{self, Read};
use std::process::Child;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::{Quota, Stderr};

/// How long a pipe may stay open once the command is dead.
const PIPE_GRACE: Duration = Duration::from_millis(500);

pub struct Pipes {
    stdout: Collector<Vec<u8>>,
    stderr: Collector<Stderr>,
}

impl Pipes {
    /// Takes the two pipes of `shell`. If the stdout is too long, we keep one byte more than the quota.
    pub fn of(shell: &mut Child, quota: Quota) -> io::Result<Self> {
        let (Some(stdout), Some(stderr)) = (shell.stdout.take(), shell.stderr.take()) else {
            unreachable!("a shell starts with two pipes");
        };
        let stdout = Collector::start(stdout, move |all: &mut Vec<u8>, bytes| {
            all.extend_from_slice(bytes);
            all.truncate(quota.stdout_bytes + 1);
        })?;
        Ok(Self { stdout, stderr: Collector::start(stderr, Stderr::add)? })
    }

    pub fn stdout_bytes(&self) -> usize {
        self.stdout.gathered().len()
    }

    pub fn finish(&self) -> (Vec<u8>, Stderr) {
        (self.stdout.finish(), self.stderr.finish())
    }
}

/// Gathers what comes out of a pipe.
struct Collector<T> {
    gathered: Arc<Mutex<T>>,
    /// Disconnects when the pipe closes.
    closing: Mutex<Receiver<()>>,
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
        Ok(Self { gathered, closing: closing.into() })
    }

    fn gathered(&self) -> MutexGuard<'_, T> {
        self.gathered.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn finish(&self) -> T {
        _ = self.closing.lock().map(|closing| closing.recv_timeout(PIPE_GRACE));
        std::mem::take(&mut self.gathered())
    }
}
