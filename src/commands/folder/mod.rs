//! The inputs of a folder, with a warning for whatever in it will go unread.

mod walk;

use std::io;
use std::path::{Path, PathBuf};

use super::source::{Reported, complain};
use super::streams::say;
use crate::base::text::{first_few, printable};
pub use walk::{Contents, Pair, has_extension};

pub struct Folder {
    pub path: PathBuf,
    pub recursive: bool,
}

impl Folder {
    /// Refuses a folder that has no input to `verb`.
    pub fn open(&self, verb: &str) -> Result<Contents, Reported> {
        let contents = walk::contents(&self.path, self.recursive)
            .map_err(|error| unreadable(&self.path, &error))?;
        let skipped = &contents.skipped_folders;
        let advice = format!(
            "add --recursive to {verb} the inputs in {}",
            first_few(skipped.iter().map(printable), skipped.len() as u64)
        );
        if contents.pairs.is_empty() {
            let advice = if skipped.is_empty() { String::new() } else { format!("; {advice}") };
            let cause = format!("the folder has no NAME.in file to {verb}{advice}");
            return Err(complain(&self.path, cause));
        }
        if !skipped.is_empty() {
            say(format!("{}: warning: sub-folders are not read; {advice}", printable(&self.path)));
        }
        Ok(contents)
    }
}

impl Pair {
    pub fn readable_input(&self) -> Result<&Path, Reported> {
        match &self.folder_error {
            Some(error) => Err(unreadable(&self.input, error)),
            None => regular(&self.input),
        }
    }
}

fn unreadable(folder: &Path, error: &io::Error) -> Reported {
    complain(folder, format!("cannot read the folder: {error}"))
}

/// Refuses a pipe or a device, which could keep a read waiting.
pub fn regular(path: &Path) -> Result<&Path, Reported> {
    match path.metadata() {
        Ok(found) if !found.is_file() => Err(complain(path, "not read: it is no regular file")),
        _ => Ok(path),
    }
}
