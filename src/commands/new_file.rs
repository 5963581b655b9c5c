//! Writes a file that is whole or absent, and never in place of another.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use crate::base::system;

pub fn create(path: &Path, content: &[u8]) -> io::Result<()> {
    system::survive_file_size_limit();
    // Its leading dot keeps the draft out of every folder mode, should the process be killed.
    let draft = path.with_file_name(format!(".gridjudge-{}.partial", std::process::id()));
    let written = File::create_new(&draft)?.write_all(content);
    let result = written.and_then(|()| publish(&draft, path));
    _ = fs::remove_file(&draft);
    result
}

fn publish(draft: &Path, path: &Path) -> io::Result<()> {
    // A rename would replace a file that has just appeared, but not every file system has links.
    match fs::hard_link(draft, path) {
        Err(_) if path.symlink_metadata().is_ok() => Err(ErrorKind::AlreadyExists.into()),
        Err(_) => fs::rename(draft, path),
        Ok(()) => Ok(()),
    }
}
