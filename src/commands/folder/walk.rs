//! Lists the files under a folder.
//!
//! Names that start with a dot are skipped: editors and macOS leave such files beside real ones.
//! Links are followed, and each folder is read once.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::contents::{Contents, Pair};
use super::names::{Names, can_be_golden, is_input};
use super::{LoneGoldens, left_out};
use crate::commands::message::Message;
use crate::commands::paths::folder_of;

/// Without `recursive`, the sub-folders are searched only for tests that are left out. The search
/// skips the `given` folders, which must have their canonical names.
pub fn contents(
    root: &Path,
    recursive: bool,
    lone_goldens: LoneGoldens,
    given: &[PathBuf],
) -> Result<Contents, Message> {
    let mut contents = Contents::default();
    let mut seen = HashSet::from_iter(root.canonicalize());
    seen.extend(given.iter().filter(|_| !recursive).cloned());
    let Listing { files, folders } = list(root)?;
    contents.add(&files, lone_goldens);
    for (folder, files) in walk(folders, seen) {
        match (files, recursive) {
            (Ok(files), true) => contents.add(&files, lone_goldens),
            (Ok(files), false) => {
                contents.in_unread_folders.extend(left_out::in_unread_folder(&files, lone_goldens));
            }
            (Err(error), true) => contents.pairs.push(Pair::alone(&folder, Some(error))),
            // Nothing shows that it holds a test.
            (Err(_), false) => {}
        }
    }
    contents.choose_extensions();
    Ok(contents)
}

/// The files beside `input` that count as its golden files.
pub fn goldens_beside(input: &Path) -> Vec<PathBuf> {
    match is_input(input).then(|| list(folder_of(input))) {
        Some(Ok(Listing { files, .. })) => {
            Names::of(&files).golden_names(input).filter(|name| can_be_golden(name)).collect()
        }
        _ => Vec::new(),
    }
}

/// The `tops` and the folders under them that are not yet `seen`, each with its files.
fn walk(
    tops: Vec<PathBuf>,
    mut seen: HashSet<PathBuf>,
) -> impl Iterator<Item = (PathBuf, Result<Vec<PathBuf>, Message>)> {
    let mut waiting = Vec::from_iter(tops.into_iter().rev());
    std::iter::from_fn(move || {
        let mut is_new =
            |path: &PathBuf| path.canonicalize().map_or(true, |real| seen.insert(real));
        let folder = std::iter::from_fn(|| waiting.pop()).find(&mut is_new)?;
        let files = list(&folder).map(|Listing { files, folders }| {
            waiting.extend(folders.into_iter().rev());
            files
        });
        Some((folder, files))
    })
}

struct Listing {
    files: Vec<PathBuf>,
    folders: Vec<PathBuf>,
}

fn list(folder: &Path) -> Result<Listing, Message> {
    let names: io::Result<Vec<_>> = fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.file_name())).collect());
    let mut names = names.map_err(|error| Message::cannot("read the folder", folder, error))?;
    names.retain(|name| !is_hidden(name));
    names.sort_by_cached_key(|name| (natural_key(name.as_encoded_bytes()), name.clone()));
    let (folders, files) =
        names.iter().map(|name| folder.join(name)).partition(|path| path.is_dir());
    Ok(Listing { files, folders })
}

/// Sorts `2` before `10`, by putting each number's length before its digits.
fn natural_key(name: &[u8]) -> Vec<u8> {
    let mut key = Vec::new();
    for run in name.chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit()) {
        let zeros = run.iter().take_while(|&&byte| byte == b'0').count();
        if run[0].is_ascii_digit() {
            key.extend([b'0', (run.len() - zeros) as u8]);
        }
        key.extend(&run[zeros..]);
    }
    key
}

pub fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}
