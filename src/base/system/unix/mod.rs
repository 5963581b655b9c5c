//! The system calls for Linux, macOS and the BSDs.

mod memory;
mod report;
mod signals;
mod supervisor;
mod supervisor_client;

use std::ffi::{c_int, c_short, c_ulong};
use std::fs::{self, File, Metadata};
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{env, io, iter};

use super::FileId;
use crate::base::rng::new_seed;
pub use signals::*;
pub use supervisor::*;
pub use supervisor_client::*;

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

const MOST_LINKS: usize = 8;

unsafe extern "C" {
    safe fn dup(descriptor: c_int) -> c_int;
}

fn descriptor_named(path: &Path) -> Option<c_int> {
    let name = path.strip_prefix("/dev").ok()?.to_str()?;
    let standard = (0..).zip(["stdin", "stdout", "stderr"]).find(|(_, stream)| *stream == name);
    standard.map(|(number, _)| number).or_else(|| name.strip_prefix("fd/")?.parse().ok())
}

impl FileId {
    pub fn of(file: &File) -> Option<Self> {
        file.metadata().ok().map(Self::from_metadata)
    }

    /// Follows links. This does not open the file, so a named pipe cannot keep it waiting.
    pub fn at(path: &Path) -> Option<Self> {
        // On macOS, a path such as `/dev/stdin` has the device number of `/dev`, and not that of the
        // file behind it. So we ask the descriptor.
        let links = iter::successors(Some(path.to_owned()), |path| {
            Some(path.with_file_name(path.read_link().ok()?))
        });
        match links.take(MOST_LINKS).find_map(|path| descriptor_named(&path)).map(|it| dup(it)) {
            // SAFETY: nothing else owns the new descriptor.
            Some(copy @ 0..) => Self::of(&unsafe { File::from_raw_fd(copy) }),
            _ => path.metadata().ok().map(Self::from_metadata),
        }
    }

    fn from_metadata(metadata: Metadata) -> Self {
        Self { device: metadata.dev(), number: metadata.ino() }
    }
}

/// True if the command `name` would not make the shell run the file `name` in the current folder.
/// Only the shell knows its built-in commands, so we ask it.
pub fn shell_misses_local_file(name: &str) -> bool {
    const IS_BUILT_IN: &str = r#"(PATH=/dev/null; command -v -- "$1")"#;
    const IS_LOCAL: &str = r#"[ "$(command -v -- "$1")" -ef "./$1" ]"#;
    keep_ended_children();
    let script = format!("{IS_BUILT_IN} || ! {IS_LOCAL}");
    let answer = Command::new(SHELL).args(["-c", &script, SHELL, name]).output();
    answer.is_ok_and(|answer| answer.status.success())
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

#[test]
fn the_path_of_a_descriptor_has_the_identity_of_its_file() {
    let file = temporary_file().unwrap();
    let path = format!("/dev/fd/{}", file.as_raw_fd());
    assert!(FileId::at(path.as_ref()).unwrap() == FileId::of(&file).unwrap());
    let paths = ["/dev/stdin", "/dev/stderr", "/dev/fd/7", "/dev/null", "dev/stdin"];
    assert_eq!(
        paths.map(|it| descriptor_named(it.as_ref())),
        [Some(0), Some(2), Some(7), None, None]
    );
}
