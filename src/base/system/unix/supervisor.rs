//! Each run has a *supervisor*, which is a second copy of this program. The supervisor runs the
//! shell, enforces its quota, kills any processes that remain, and sends a report over a socket.
//! It also ends the run when our end of the socket closes.
//!
//! ```text
//! gridjudge -- socket -- supervisor -- sh -c LINE -- the solution
//! ```
//!
//! A separate process has three advantages over the main process.
//!
//! - It uses little memory. This matters because, on Linux, a child's peak memory starts from its
//!   parent's.
//! - It has no other children. On Linux it adopts the processes that leave the shell's process
//!   group, as they do under `timeout` and `setsid`, and all of these belong to the solution. On
//!   systems that do not list a process's children, such as macOS and the BSDs, only the process
//!   group is killed.
//! - It runs independently of the main process, in a process group of its own and with all signals
//!   blocked. It kills the tree even if the main process is killed. While Ctrl-Z has suspended the
//!   main process, it still measures the time, enforces the limits and reads the output.

use std::ffi::{OsStr, c_int, c_long};
use std::io::{self, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{self, Command, Stdio};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};
use std::{env, fs, ptr, thread};

use super::memory::largest_descendant;
use super::signals::{SIGKILL, kill, unblock_signals};
use super::{is_readable_within, report};
use crate::base::memory::Mebibytes;
use crate::base::system::{Exit, Pipes, Quota, StackLimits, Usage, pause_after};

pub const SHELL: &str = "/bin/sh";
/// This program acts as a supervisor when it is started with this name as `argv[0]`.
pub(super) const NAME: &str = "gridjudge: supervisor";
const RLIMIT_STACK: c_int = 3;
const RLIMIT_CORE: c_int = 4;
const RUSAGE_CHILDREN: c_int = -1;

/// `struct rusage`.
#[repr(C)]
#[derive(Default)]
struct ResourceUsage {
    seconds_and_micros: [[c_long; 2]; 2],
    max_resident: c_long,
    rest: [c_long; 13],
}

unsafe extern "C" {
    safe fn setpgid(process: c_int, group: c_int) -> c_int;
    safe fn getrusage(who: c_int, usage: &mut ResourceUsage) -> c_int;
    #[cfg_attr(all(target_os = "linux", target_env = "gnu"), link_name = "getrlimit64")]
    safe fn getrlimit(resource: c_int, soft_and_hard: &mut [u64; 2]) -> c_int;
    #[cfg_attr(all(target_os = "linux", target_env = "gnu"), link_name = "setrlimit64")]
    safe fn setrlimit(resource: c_int, soft_and_hard: &[u64; 2]) -> c_int;
    fn waitpid(process: c_int, status: *mut c_int, options: c_int) -> c_int;
}

/// The supervisor's first argument. The second is the line for the shell. The socket is its stdout.
pub(super) fn settings(Quota { time, memory, stdout_bytes }: Quota) -> String {
    let memory = memory.map(|limit| limit.0.to_string()).unwrap_or_default();
    format!("{} {} {stdout_bytes} {memory}", time.as_secs(), time.subsec_nanos())
}

fn read_settings(text: &OsStr) -> Option<Quota> {
    let [seconds, nanos, stdout_bytes, memory] = Vec::from_iter(text.to_str()?.split(' '))[..]
    else {
        return None;
    };
    Some(Quota {
        time: Duration::new(seconds.parse().ok()?, nanos.parse().ok()?),
        memory: memory.parse().ok().map(Mebibytes),
        stdout_bytes: stdout_bytes.parse().ok()?,
    })
}

/// If this process was started as a supervisor, does that work and exits. Otherwise does nothing.
pub fn supervise_if_asked() {
    let mut args = env::args_os();
    if args.next().is_some_and(|name| name == NAME)
        && let Some(quota) = args.next().and_then(|text| read_settings(&text))
        && let Some(line) = args.next()
    {
        setpgid(0, 0);
        let exit = supervise(&line, quota);
        let text = exit.map_or_else(|error| error.to_string().into(), |exit| report::write(&exit));
        _ = io::stdout().write_all(&text);
        process::exit(0);
    }
}

fn supervise(line: &OsStr, quota: Quota) -> io::Result<Exit> {
    #[cfg(target_os = "linux")]
    set_process_option(PR_SET_CHILD_SUBREAPER, 1);
    prevent_core_dumps();
    let mut command = Command::new(SHELL);
    command.arg("-c").arg(line).process_group(0).stdout(Stdio::piped()).stderr(Stdio::piped());
    // Having a hook also makes std use `fork`. The shell's peak memory then starts from the few
    // pages that we have written, not from all the pages that we have mapped.
    // SAFETY: the hook only makes system calls that may follow a fork.
    unsafe {
        command.pre_exec(|| {
            #[cfg(target_os = "linux")]
            set_process_option(PR_SET_PDEATHSIG, SIGKILL);
            unblock_signals();
            Ok(())
        })
    };

    let start = Instant::now();
    let mut shell = command.spawn()?;
    let id = shell.id() as c_int;
    let kill_group = move || _ = [-id, id].map(|target| kill(target, SIGKILL));
    let pipes = Arc::new(Pipes::of(&mut shell, quota).inspect_err(|_| kill_group())?);
    let memory_when_stopped = Arc::new(OnceLock::new());
    let shared = (Arc::clone(&pipes), Arc::clone(&memory_when_stopped));
    let watcher = thread::Builder::new().spawn(move || {
        if let Some(bytes) = watch(quota, start, &shared.0) {
            _ = shared.1.set(bytes);
        }
        kill_group();
    });
    watcher.inspect_err(|_| kill_group())?;
    let (status, wall) = (shell.wait()?, start.elapsed());
    let memory_when_stopped = memory_when_stopped.get().copied();
    kill(-id, SIGKILL);
    let is_cpu_known = kill_orphans().is_ok() || status.signal() != Some(SIGKILL);

    let (cpu, peak_bytes) = usage_of_children();
    // On macOS, the usage leaves out a process that was killed together with its parent.
    let peak_bytes = peak_bytes.max(memory_when_stopped.unwrap_or(0));
    let usage = Usage { wall, cpu: is_cpu_known.then_some(cpu), peak_bytes };
    let ((stdout, stderr), was_stopped) = (pipes.finish(), memory_when_stopped.is_some());
    Ok(Exit { status, was_stopped, usage, stdout, stderr, ..Exit::default() })
}

/// Waits until the tree exceeds its quota, and gives the memory of its largest process, in bytes.
/// Gives `None` if the main process closes the socket first.
fn watch(quota: Quota, start: Instant, pipes: &Pipes) -> Option<u64> {
    let largest_memory = || largest_descendant(process::id() as c_int);
    let mut memory = None;
    while !is_readable_within(&io::stdout(), pause_after(start.elapsed())) {
        if quota.is_exceeded(start.elapsed(), pipes, || *memory.insert(largest_memory())) {
            return Some(memory.unwrap_or_else(largest_memory));
        }
    }
    None
}

/// The CPU time of the children that have ended, and the peak memory of the largest, in bytes.
fn usage_of_children() -> (Duration, u64) {
    let mut usage = ResourceUsage::default();
    getrusage(RUSAGE_CHILDREN, &mut usage);
    // On macOS, the microseconds field has only 32 bits, and the memory is in bytes, not KiB.
    let micros =
        |[seconds, micros]: [c_long; 2]| seconds as u64 * 1_000_000 + u64::from(micros as u32);
    let cpu = Duration::from_micros(usage.seconds_and_micros.into_iter().map(micros).sum());
    (cpu, usage.max_resident as u64 * if cfg!(target_os = "macos") { 1 } else { 1024 })
}

/// A core dump would leave a file behind and slow down the run. Only the soft limit is changed, so
/// the command can still raise it.
fn prevent_core_dumps() {
    // When Linux pipes core dumps to a program, it ignores every limit except exactly 1.
    let no_dump = u64::from(cfg!(target_os = "linux"));
    let [_, hard] = limits(RLIMIT_CORE);
    setrlimit(RLIMIT_CORE, &[no_dump.min(hard), hard]);
}

pub fn stack_limits() -> Option<StackLimits> {
    // Infinite recursion fills the whole stack, so we do not use the largest possible limit.
    const LARGER_KIB: u64 = 512 << 10;
    let [present_kib, most_kib] = limits(RLIMIT_STACK).map(|bytes| bytes >> 10);
    let larger_kib = most_kib.min(LARGER_KIB);
    (larger_kib >= 4 * present_kib).then_some(StackLimits { present_kib, larger_kib })
}

fn limits(resource: c_int) -> [u64; 2] {
    let mut soft_and_hard = [0; 2];
    getrlimit(resource, &mut soft_and_hard);
    soft_and_hard
}

/// The process gets this signal when its parent dies.
#[cfg(target_os = "linux")]
const PR_SET_PDEATHSIG: c_int = 1;
/// The process adopts the orphans among its descendants.
#[cfg(target_os = "linux")]
const PR_SET_CHILD_SUBREAPER: c_int = 36;

#[cfg(target_os = "linux")]
fn set_process_option(option: c_int, value: c_int) {
    unsafe extern "C" {
        fn prctl(option: c_int, ...) -> c_int;
    }
    // SAFETY: both options take one integer, and touch no memory.
    unsafe { prctl(option, value as std::ffi::c_ulong) };
}

/// Kills the adopted processes and waits for each of them. Waiting adds a process's resource usage
/// to ours, and by then we have adopted its children.
fn kill_orphans() -> io::Result<()> {
    loop {
        let list = fs::read_to_string(format!("/proc/self/task/{}/children", process::id()))?;
        // SAFETY: `waitpid` accepts a null pointer for the status.
        let wait_for = |id| unsafe { waitpid(id, ptr::null_mut(), 0) } > 0;
        let mut orphans = list.split_whitespace().flat_map(str::parse);
        if !orphans.any(|id| kill(id, SIGKILL) == 0 && wait_for(id)) {
            return Ok(());
        }
    }
}
