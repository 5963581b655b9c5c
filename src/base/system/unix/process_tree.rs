//! Starts the [`supervisor`] of a run, and reads its report.

use std::ffi::{OsStr, c_int};
use std::fs::File;
use std::net::Shutdown;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;
use std::{env, io};

use super::signals::keep_ended_children;
use super::supervisor;
use crate::base::system::{Exit, Quota, Usage};

unsafe extern "C" {
    safe fn dup(descriptor: c_int) -> c_int;
}

pub struct ProcessTree {
    /// The supervisor. Its pipes carry the tree's stdout and stderr, and it exits after the shell.
    pub root: Child,
    socket: UnixStream,
}

impl ProcessTree {
    pub fn start(line: &OsStr, stdin: File, quota: Quota) -> io::Result<Self> {
        keep_ended_children();
        let (socket, far_end) = UnixStream::pair()?;
        // std opens its descriptors as close-on-exec, but a child inherits a copy made by `dup`.
        let inherited = match dup(far_end.as_raw_fd()) {
            -1 => return Err(io::Error::last_os_error()),
            // SAFETY: nothing else owns the new descriptor.
            descriptor => unsafe { OwnedFd::from_raw_fd(descriptor) },
        };
        // On Linux, this link still works if our executable is deleted or replaced.
        let own_link = Path::new("/proc/self/exe");
        let own_program = if own_link.exists() { own_link.into() } else { env::current_exe()? };
        let mut command = Command::new(own_program);
        command.arg0(supervisor::NAME).arg(supervisor::settings(inherited.as_raw_fd(), quota));
        command.arg(line).process_group(0);
        command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        Ok(Self { root: command.spawn()?, socket })
    }

    pub fn has_ended(&mut self) -> io::Result<bool> {
        Ok(self.root.try_wait()?.is_some())
    }

    pub fn finish(mut self) -> io::Result<Exit> {
        _ = self.socket.shutdown(Shutdown::Write);
        let report = io::read_to_string(&self.socket)?;
        self.root.wait()?;
        let numbers = Vec::from_iter(report.split(' ').map_while(|word| word.parse().ok()));
        let [status, was_stopped, wall, cpu, is_cpu_known, peak_bytes] = numbers[..] else {
            let killed = "the process that watches the solution was killed";
            return Err(io::Error::other(if report.is_empty() { killed } else { &report }));
        };
        let status = ExitStatus::from_raw(status as c_int);
        let cpu = (is_cpu_known == 1).then(|| Duration::from_micros(cpu));
        let usage = Usage { wall: Duration::from_micros(wall), cpu, peak_bytes };
        let found_no_program = matches!(status.code(), Some(126 | 127));
        Ok(Exit { status, was_stopped: was_stopped == 1, found_no_program, usage })
    }
}
