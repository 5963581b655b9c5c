//! A process tree is a job object that kills its processes when its handle closes. The system closes the
//! handle however this process ends, so Ctrl-C needs no care.

use std::ffi::{OsStr, c_void};
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle, RawHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::{io, ptr};

pub const SHELL: &str = "cmd.exe";

const CREATE_SUSPENDED: u32 = 0x4;
const EXTENDED_LIMIT_INFORMATION: i32 = 9;
const DIE_ON_UNHANDLED_EXCEPTION: u32 = 0x400;
const KILL_ON_JOB_CLOSE: u32 = 0x2000;

/// `JOBOBJECT_EXTENDED_LIMIT_INFORMATION`.
#[repr(C)]
#[derive(Default)]
struct Limits {
    times: [i64; 2],
    flags: u32,
    working_set: [usize; 2],
    processes: u32,
    affinity: usize,
    classes: [u32; 2],
    io_counters: [u64; 6],
    memory: [usize; 4],
}

#[link(name = "kernel32")]
unsafe extern "system" {
    fn CreateJobObjectW(attributes: *const c_void, name: *const u16) -> HandleOrNull;
    fn SetInformationJobObject(job: RawHandle, class: i32, limits: &Limits, size: u32) -> i32;
    fn AssignProcessToJobObject(job: RawHandle, process: RawHandle) -> i32;
}

#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: RawHandle) -> i32;
}

pub struct ProcessTree {
    pub shell: Child,
    _job: OwnedHandle,
}

impl ProcessTree {
    /// Runs `line` with pipes for all three streams.
    pub fn start(line: &OsStr) -> io::Result<Self> {
        // SAFETY: both pointers may be null.
        let job = OwnedHandle::try_from(unsafe { CreateJobObjectW(ptr::null(), ptr::null()) })
            .map_err(|_| io::Error::last_os_error())?;

        // With /s, the shell strips just the outer quotes. It starts suspended, so that it is in
        // the job before it can start anything.
        let quoted = ["\"".as_ref(), line, "\"".as_ref()].join(OsStr::new(""));
        let mut command = Command::new(SHELL);
        command.args(["/d", "/s", "/c"]).raw_arg(quoted).creation_flags(CREATE_SUSPENDED);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut shell = command.spawn()?;

        let flags = KILL_ON_JOB_CLOSE | DIE_ON_UNHANDLED_EXCEPTION;
        let (limits, size) = (Limits { flags, ..Limits::default() }, size_of::<Limits>() as u32);
        let (handle, process) = (job.as_raw_handle(), shell.as_raw_handle());
        // SAFETY: both handles are open, and `limits` has the layout and size of its class.
        let is_running = unsafe {
            SetInformationJobObject(handle, EXTENDED_LIMIT_INFORMATION, &limits, size) != 0
                && AssignProcessToJobObject(handle, process) != 0
                && NtResumeProcess(process) >= 0
        };
        if !is_running {
            let error = io::Error::last_os_error();
            _ = shell.kill().and_then(|()| shell.wait());
            return Err(error);
        }
        Ok(Self { shell, _job: job })
    }

    pub fn is_interrupted(&self) -> bool {
        false
    }
}

pub fn signal_of(status: ExitStatus) -> Option<String> {
    let code = status.code()? as u32;
    let name = match code {
        0xc000_0005 => "a bad address",
        0xc000_0094 => "a division by zero",
        0xc000_00fd => "a stack overflow",
        0xc000_0409 => "an abort",
        _ => return None,
    };
    Some(format!("exception {code:#x}: {name}"))
}

/// Windows has no such limit.
pub fn survive_file_size_limit() {}
