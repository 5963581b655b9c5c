//! Linux, macOS and the BSDs.

mod memory;
mod process_tree;
mod signals;

use std::ffi::{c_int, c_short, c_ulong};
use std::fs::{File, Metadata};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::Duration;

pub use process_tree::*;
pub use signals::*;

/// An empty regular file with no name, so that it is gone however this process ends.
#[cfg(target_os = "linux")]
pub fn private_file() -> io::Result<File> {
    use std::ffi::{c_char, c_uint};
    use std::os::fd::FromRawFd;

    const MFD_CLOEXEC: c_uint = 1;
    unsafe extern "C" {
        fn memfd_create(name: *const c_char, flags: c_uint) -> c_int;
    }
    // SAFETY: the name is a C string, and nothing else owns the new descriptor.
    unsafe {
        match memfd_create(c"input".as_ptr(), MFD_CLOEXEC) {
            -1 => Err(io::Error::last_os_error()),
            descriptor => Ok(File::from_raw_fd(descriptor)),
        }
    }
}

#[cfg(not(target_os = "linux"))]
pub fn private_file() -> io::Result<File> {
    use std::os::unix::fs::OpenOptionsExt;

    let path = std::env::temp_dir().join(format!("gridjudge-{}", crate::base::rng::new_seed()));
    let file = File::options().read(true).write(true).create_new(true).mode(0o600).open(&path)?;
    std::fs::remove_file(path).map(|()| file)
}

pub fn is_same_file(file: &File, path: &Path) -> bool {
    let identity = |metadata: Metadata| (metadata.dev(), metadata.ino());
    let [one, other] = [file.metadata(), path.metadata()].map(|it| it.map(identity).ok());
    one.is_some() && one == other
}

/// Tells whether the terminal on stdout now takes colour codes.
pub fn enable_colour() -> bool {
    true
}

/// Waits until a read of `pipe` would not wait.
pub fn is_readable_within(pipe: &File, time: Duration) -> bool {
    const POLLIN: c_short = 1;
    #[repr(C)]
    struct DescriptorAndEvents(c_int, [c_short; 2]);
    unsafe extern "C" {
        fn poll(list: &mut DescriptorAndEvents, count: c_ulong, millis: c_int) -> c_int;
    }
    let mut wanted = DescriptorAndEvents(pipe.as_raw_fd(), [POLLIN, 0]);
    // SAFETY: the list is one `struct pollfd`.
    unsafe { poll(&mut wanted, 1, time.as_millis() as c_int) > 0 }
}

/// Whether bytes are waiting in `pipe`. A pipe that has ended has none, though a read would not wait.
pub fn pipe_has_data(pipe: &File) -> bool {
    const FIONREAD: c_ulong = if cfg!(target_os = "linux") { 0x541b } else { 0x4004_667f };
    unsafe extern "C" {
        fn ioctl(descriptor: c_int, request: c_ulong, ...) -> c_int;
    }
    let mut bytes: c_int = 0;
    // SAFETY: this request writes one `int`.
    unsafe { ioctl(pipe.as_raw_fd(), FIONREAD, &raw mut bytes) == 0 && bytes > 0 }
}
