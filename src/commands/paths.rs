//! Small facts about paths. The path `-` stands for stdin.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::base::text::printable;

const STDIN_NAME: &str = "<stdin>";

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What messages call the input at `path`.
pub fn input_name(path: &Path) -> String {
    if is_stdin(path) { STDIN_NAME.to_owned() } else { printable(path) }
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// The file that a write to `path` changes.
pub fn behind_link(path: &Path) -> PathBuf {
    path.is_symlink().then(|| path.canonicalize().ok()).flatten().unwrap_or_else(|| path.into())
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    Missing,
    /// A symbolic link to nothing. It cannot be read, and a new file cannot take its name.
    BrokenLink,
    There,
}

/// Every mode asks this function whether a file is there, so that the modes cannot disagree.
pub fn presence(path: &Path) -> Presence {
    match path.metadata() {
        _ if path.symlink_metadata().is_err() => Presence::Missing,
        Err(error) if error.kind() != ErrorKind::PermissionDenied => Presence::BrokenLink,
        _ => Presence::There,
    }
}

/// True for an input that the same name will not give again, such as `/dev/fd/63` or a pipe.
pub fn is_stream(path: &Path) -> bool {
    is_stdin(path)
        || ["/dev/fd", "/dev/stdin"].iter().any(|start| path.starts_with(start))
        || path.metadata().is_ok_and(|file| !file.is_file() && !file.is_dir())
}
