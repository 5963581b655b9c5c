//! The system calls for Linux, macOS and the BSDs.

mod memory;
mod process_tree;
mod report;
mod signals;
mod supervisor;

use std::ffi::{c_int, c_short, c_ulong};
use std::fs::{self, File, Metadata};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::Path;
use std::time::Duration;
use std::{env, io};

use super::FileId;
use crate::base::rng::new_seed;
pub use process_tree::*;
pub use signals::*;
pub use supervisor::*;

/// Creates an empty regular file with no name, so the file disappears no matter how this process
/// ends.
pub fn private_file() -> io::Result<File> {
    #[cfg(target_os = "linux")]
    if let Some(file) = file_in_memory() {
        return Ok(file);
    }
    temporary_file()
}

/// Calls `memfd_create` by its system call number, because glibc before 2.27 has no function for
/// it. The call fails on WSL 1. Other systems must not even refer to `syscall`, which OpenBSD
/// lacks.
#[cfg(target_os = "linux")]
fn file_in_memory() -> Option<File> {
    use std::ffi::c_long;
    use std::os::fd::FromRawFd;

    const MFD_CLOEXEC: c_ulong = 1;
    unsafe extern "C" {
        fn syscall(number: c_long, ...) -> c_long;
    }
    let memfd_create = match env::consts::ARCH {
        "x86_64" => 319,
        "aarch64" => 279,
        _ => return None,
    };
    // SAFETY: the name is a C string, and nothing else owns the new descriptor.
    unsafe {
        let descriptor = syscall(memfd_create, c"input".as_ptr(), MFD_CLOEXEC);
        (descriptor >= 0).then(|| File::from_raw_fd(descriptor as c_int))
    }
}

fn temporary_file() -> io::Result<File> {
    let path = env::temp_dir().join(format!("gridjudge-{}", new_seed()));
    let file = File::options().read(true).write(true).create_new(true).mode(0o600).open(&path)?;
    fs::remove_file(path).map(|()| file)
}

pub fn is_regular_file(file: &File) -> bool {
    file.metadata().is_ok_and(|metadata| metadata.is_file())
}

impl FileId {
    pub fn of(file: &File) -> Option<Self> {
        file.metadata().ok().map(Self::from_metadata)
    }

    /// Follows links. This does not open the file, so a named pipe cannot keep it waiting.
    pub fn at(path: &Path) -> Option<Self> {
        path.metadata().ok().map(Self::from_metadata)
    }

    fn from_metadata(metadata: Metadata) -> Self {
        Self { device: metadata.dev(), number: metadata.ino() }
    }
}

/// Returns true if a terminal on stdout accepts colour codes. On Unix, no setup is needed.
pub fn enable_colour() -> bool {
    true
}

/// Waits up to `time` until a read from `pipe` would not block. Returns false on a timeout.
pub fn is_readable_within(pipe: &impl AsRawFd, time: Duration) -> bool {
    const POLLIN: c_short = 1;
    #[repr(C)]
    struct DescriptorAndEvents(c_int, [c_short; 2]);
    unsafe extern "C" {
        fn poll(list: &mut DescriptorAndEvents, count: c_ulong, millis: c_int) -> c_int;
    }
    let mut wanted = DescriptorAndEvents(pipe.as_raw_fd(), [POLLIN, 0]);
    // SAFETY: `wanted` has the layout of one `struct pollfd`, and the count is 1.
    unsafe { poll(&mut wanted, 1, time.as_millis() as c_int) > 0 }
}

/// True if `pipe` has bytes to read. It is false at end of file, although a read would not block.
pub fn pipe_has_data(pipe: &File) -> bool {
    const FIONREAD: c_ulong = if cfg!(target_os = "linux") { 0x541b } else { 0x4004_667f };
    unsafe extern "C" {
        fn ioctl(descriptor: c_int, request: c_ulong, ...) -> c_int;
    }
    let mut bytes: c_int = 0;
    // SAFETY: this request writes one `int`.
    unsafe { ioctl(pipe.as_raw_fd(), FIONREAD, &raw mut bytes) == 0 && bytes > 0 }
}

#[test]
fn both_kinds_of_private_file_are_regular_and_have_no_name() {
    for file in [private_file().unwrap(), temporary_file().unwrap()] {
        let metadata = file.metadata().unwrap();
        assert!(metadata.is_file() && metadata.nlink() == 0);
    }
}
