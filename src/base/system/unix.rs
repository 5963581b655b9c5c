//! A process tree is a process group. On Linux, processes that leave the group (as `timeout` and `setsid`
//! make them do) become our children when their parents die, and are killed in turn.
//!
//! The group gets no signals from the terminal. So while a process tree lives, a signal that would end
//! this process is only noted, and is raised again once the process tree is dead.

use std::ffi::{OsStr, c_int};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicI32, Ordering};
use std::{fs, io, ptr};

pub const SHELL: &str = "/bin/sh";

/// SIGHUP, SIGINT, SIGQUIT and SIGTERM.
const ENDING_SIGNALS: [c_int; 4] = [1, 2, 3, 15];
const SIGKILL: c_int = 9;
const SIGXFSZ: c_int = 25;
const SIG_IGN: usize = 1;
const RLIMIT_CORE: c_int = 4;

unsafe extern "C" {
    safe fn kill(process: c_int, signal: c_int) -> c_int;
    safe fn raise(signal: c_int) -> c_int;
    safe fn setrlimit(resource: c_int, soft_and_hard: &[u64; 2]) -> c_int;
    fn signal(signal: c_int, handler: usize) -> usize;
    fn waitpid(process: c_int, status: *mut c_int, options: c_int) -> c_int;
}

static NOTED_SIGNAL: AtomicI32 = AtomicI32::new(0);

pub struct ProcessTree {
    pub shell: Child,
    /// Children that we had before, such as the `tee` of `gridjudge > >(tee log)`.
    spared: Vec<c_int>,
    /// Dropped last, when the process tree is dead.
    _signals: HeldSignals,
}

impl ProcessTree {
    /// Runs `line` with pipes for all three streams.
    pub fn start(line: &OsStr) -> io::Result<Self> {
        // A solution that crashes would leave core files behind.
        setrlimit(RLIMIT_CORE, &[0, 0]);
        adopt_orphans();
        let (spared, _signals) = (children(), HeldSignals::new());
        let mut command = Command::new(SHELL);
        command.arg("-c").arg(line).process_group(0);
        let shell = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Ok(Self { shell: shell.spawn()?, spared, _signals })
    }

    /// Whether the user wants this process to end, which it does when the process tree is dropped.
    pub fn is_interrupted(&self) -> bool {
        NOTED_SIGNAL.load(Ordering::Relaxed) != 0
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        kill(-(self.shell.id() as c_int), SIGKILL);
        _ = self.shell.kill().and_then(|()| self.shell.wait());
        while let Some(orphan) = children().into_iter().find(|id| !self.spared.contains(id)) {
            // SAFETY: the status may be null.
            if kill(orphan, SIGKILL) != 0 || unsafe { waitpid(orphan, ptr::null_mut(), 0) } < 0 {
                self.spared.push(orphan);
            }
        }
    }
}

/// The handlers that [`ENDING_SIGNALS`] had.
struct HeldSignals([usize; 4]);

impl HeldSignals {
    fn new() -> Self {
        extern "C" fn note(number: c_int) {
            NOTED_SIGNAL.store(number, Ordering::Relaxed);
        }
        // SAFETY: `note` only stores to an atomic, which a handler may do.
        Self(ENDING_SIGNALS.map(|number| unsafe {
            let before = signal(number, note as extern "C" fn(c_int) as usize);
            // As under `nohup`.
            if before == SIG_IGN {
                signal(number, SIG_IGN);
            }
            before
        }))
    }
}

impl Drop for HeldSignals {
    fn drop(&mut self) {
        for (number, handler) in ENDING_SIGNALS.into_iter().zip(self.0) {
            // SAFETY: `signal` gave us this handler for this signal.
            unsafe { signal(number, handler) };
        }
        if let noted @ 1.. = NOTED_SIGNAL.swap(0, Ordering::Relaxed) {
            raise(noted);
        }
    }
}

fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    {
        const PR_SET_CHILD_SUBREAPER: c_int = 36;
        unsafe extern "C" {
            fn prctl(option: c_int, ...) -> c_int;
        }
        // SAFETY: this option takes one integer, and touches no memory.
        unsafe { prctl(PR_SET_CHILD_SUBREAPER, 1 as std::ffi::c_ulong) };
    }
}

/// Our child processes, where the system lists them.
fn children() -> Vec<c_int> {
    let list = fs::read_to_string(format!("/proc/self/task/{}/children", std::process::id()));
    list.unwrap_or_default().split_whitespace().flat_map(str::parse).collect()
}

pub fn signal_of(status: ExitStatus) -> Option<String> {
    // A shell that outlives its command reports a signal as 128 more than its number.
    let number = status.signal().or(status.code().map(|code| code - 128))?;
    let name = match number {
        4 => "SIGILL, an illegal instruction",
        5 => "SIGTRAP, a trap",
        6 => "SIGABRT, an abort",
        8 => "SIGFPE, an arithmetic fault",
        9 => "SIGKILL, killed",
        11 => "SIGSEGV, a bad address or a stack overflow",
        _ if number == if cfg!(target_os = "linux") { 7 } else { 10 } => "SIGBUS, a bad address",
        _ => return status.signal().map(|number| format!("signal {number}")),
    };
    Some(format!("signal {number}: {name}"))
}

pub fn survive_file_size_limit() {
    // SAFETY: ignoring a signal runs no code.
    unsafe { signal(SIGXFSZ, SIG_IGN) };
}
