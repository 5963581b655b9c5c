//! The path `-` stands for stdin.

use std::path::Path;

use crate::base::text::printable;

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What messages call the input at `path`.
pub fn input_name(path: &Path) -> String {
    if is_stdin(path) { "<stdin>".to_owned() } else { printable(path) }
}
