//! The system calls for Windows.

mod process_tree;

use std::fs::File;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::{AsRawHandle, RawHandle};
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::time::{Duration, Instant};
use std::{env, io, process, thread};

use super::{FileId, StackLimits};
use crate::base::rng::new_seed;
pub use process_tree::*;

const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
const FILE_TYPE_DISK: u32 = 1;
const STATUS_CONTROL_C_EXIT: u32 = 0xc000_013a;
const PROCESSED_OUTPUT_AND_VIRTUAL_TERMINAL: u32 = 0x1 | 0x4;

#[link(name = "kernel32")]
unsafe extern "system" {
    fn GetFileType(file: RawHandle) -> u32;
    fn GetFileInformationByHandle(file: RawHandle, facts: &mut FileInformation) -> i32;
    fn GetConsoleMode(console: RawHandle, mode: &mut u32) -> i32;
    fn SetConsoleMode(console: RawHandle, mode: u32) -> i32;
    fn PeekNamedPipe(pipe: RawHandle, _: usize, _: u32, _: usize, ready: &mut u32, _: usize)
    -> i32;
    safe fn SetConsoleCtrlHandler(handler: extern "system" fn(u32) -> i32, add: i32) -> i32;
}

/// Creates an empty regular file that the system deletes no matter how this process ends.
pub fn private_file() -> io::Result<File> {
    let path = env::temp_dir().join(format!("gridjudge-{}", new_seed()));
    File::options()
        .read(true)
        .write(true)
        .create_new(true)
        .custom_flags(FILE_FLAG_DELETE_ON_CLOSE)
        .open(path)
}

/// `Metadata::is_file` is not enough, because it can be true for a pipe.
pub fn is_regular_file(file: &File) -> bool {
    // SAFETY: the handle is open.
    unsafe { GetFileType(file.as_raw_handle()) == FILE_TYPE_DISK }
}

/// `cmd.exe` looks in the current folder before it looks on the PATH.
pub fn shell_misses_local_file(_name: &str) -> bool {
    false
}

/// `BY_HANDLE_FILE_INFORMATION`.
#[repr(C)]
#[derive(Default)]
struct FileInformation {
    attributes_and_times: [u32; 7],
    volume: u32,
    size_and_links: [u32; 3],
    index_high: u32,
    index_low: u32,
}

impl FileId {
    /// Gives `None` for a pipe or a console, and on a drive that does not number its files.
    pub fn of(file: &File) -> Option<Self> {
        let mut facts = FileInformation::default();
        // SAFETY: the handle is open, and `facts` has the layout that the call writes.
        let is_known = is_regular_file(file)
            && unsafe { GetFileInformationByHandle(file.as_raw_handle(), &mut facts) } != 0;
        let number = u64::from(facts.index_high) << 32 | u64::from(facts.index_low);
        // These two values mean that the file has no number.
        let file = (is_known && !matches!(number, 0 | u64::MAX)).then(|| file.try_clone())?.ok()?;
        Some(Self { device: facts.volume.into(), number, _open_file: file })
    }

    /// Follows links. This asks for no access to the file, so a lock on it does not matter.
    pub fn at(path: &Path) -> Option<Self> {
        Self::of(&File::options().access_mode(0).open(path).ok()?)
    }
}

/// Tries to turn on colour codes for the console on stdout. Returns true if that worked.
pub fn enable_colour() -> bool {
    let (console, mut mode) = (io::stdout().as_raw_handle(), 0);
    // SAFETY: if the handle is not a console handle, both calls only return an error.
    unsafe {
        GetConsoleMode(console, &mut mode) != 0
            && SetConsoleMode(console, mode | PROCESSED_OUTPUT_AND_VIRTUAL_TERMINAL) != 0
    }
}

/// Waits up to `time` until `pipe` has bytes to read. Returns true if it has any.
pub fn is_readable_within(pipe: &File, time: Duration) -> bool {
    let (start, mut ready) = (Instant::now(), 0);
    // SAFETY: the handle is open, and the other pointers may be null.
    while unsafe { PeekNamedPipe(pipe.as_raw_handle(), 0, 0, 0, &mut ready, 0) } != 0
        && ready == 0
        && start.elapsed() < time
    {
        thread::sleep(Duration::from_millis(1));
    }
    ready > 0
}

/// True if `pipe` has bytes to read.
pub fn pipe_has_data(pipe: &File) -> bool {
    is_readable_within(pipe, Duration::ZERO)
}

/// Does nothing, because Windows has no per-process limit on file size.
pub fn survive_file_size_limit() {}

/// Always `None`, because on Windows the stack size is stored in each executable.
pub fn stack_limits() -> Option<StackLimits> {
    None
}

static HOLDERS: AtomicU32 = AtomicU32::new(0);
static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// While a value of this type exists, Ctrl-C is only recorded. A recorded Ctrl-C ends this process
/// when the last such value is dropped.
pub struct HeldInterrupts;

extern "system" fn note_interrupt(_event: u32) -> i32 {
    IS_INTERRUPTED.store(true, Ordering::Relaxed);
    1
}

impl HeldInterrupts {
    pub fn new() -> Self {
        if HOLDERS.fetch_add(1, Ordering::Relaxed) == 0 {
            SetConsoleCtrlHandler(note_interrupt, 1);
        }
        Self
    }

    pub fn was_interrupted(&self) -> bool {
        IS_INTERRUPTED.load(Ordering::Relaxed)
    }
}

impl Drop for HeldInterrupts {
    fn drop(&mut self) {
        if HOLDERS.fetch_sub(1, Ordering::Relaxed) == 1 {
            SetConsoleCtrlHandler(note_interrupt, 0);
            if self.was_interrupted() {
                process::exit(STATUS_CONTROL_C_EXIT.cast_signed());
            }
        }
    }
}
