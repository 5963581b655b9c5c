//! Windows.

mod process_tree;

use std::fs::File;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::{AsRawHandle, RawHandle};
use std::{env, io};

use crate::base::rng::new_seed;
pub use process_tree::*;

const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
const PROCESSED_OUTPUT_AND_VIRTUAL_TERMINAL: u32 = 0x1 | 0x4;

#[link(name = "kernel32")]
unsafe extern "system" {
    fn GetConsoleMode(console: RawHandle, mode: &mut u32) -> i32;
    fn SetConsoleMode(console: RawHandle, mode: u32) -> i32;
}

/// An empty regular file that the system deletes however this process ends.
pub fn private_file() -> io::Result<File> {
    let path = env::temp_dir().join(format!("gridjudge-{}", new_seed()));
    File::options()
        .read(true)
        .write(true)
        .create_new(true)
        .custom_flags(FILE_FLAG_DELETE_ON_CLOSE)
        .open(path)
}

/// Tells whether the console on stdout now takes colour codes.
pub fn enable_colour() -> bool {
    let (console, mut mode) = (io::stdout().as_raw_handle(), 0);
    // SAFETY: both calls fail on a handle that is no console's.
    unsafe {
        GetConsoleMode(console, &mut mode) != 0
            && SetConsoleMode(console, mode | PROCESSED_OUTPUT_AND_VIRTUAL_TERMINAL) != 0
    }
}

/// Windows has no such limit.
pub fn survive_file_size_limit() {}

/// A job dies with this process, so Ctrl-C needs no care.
pub struct HeldInterrupts;

impl HeldInterrupts {
    pub fn new() -> Self {
        Self
    }

    pub fn has_one(&self) -> bool {
        false
    }
}
