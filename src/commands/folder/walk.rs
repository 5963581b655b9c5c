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
use crate::commands::message::Message;
use crate::commands::paths::folder_of;

pub fn contents(root: &Path, recursive: bool) -> Result<Contents, Message> {
    let mut contents = Contents::default();
    let mut seen = HashSet::from_iter(root.canonicalize());
    let Listing { files, folders } = list(root)?;
    contents.add(&files);
    for folder in folders {
        let mut tree = walk(folder.clone(), &mut seen);
        if recursive {
            tree.for_each(|(path, files)| match files {
                Ok(files) => contents.add(&files),
                Err(error) => contents.pairs.push(Pair::alone(&path, Some(error))),
            });
        } else if tree.any(|(_, files)| files.iter().flatten().any(|file| is_input(file))) {
            contents.skipped_folders.push(folder);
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

/// `top` and the folders under it that are not yet `seen`, each with its files.
fn walk(
    top: PathBuf,
    seen: &mut HashSet<PathBuf>,
) -> impl Iterator<Item = (PathBuf, Result<Vec<PathBuf>, Message>)> {
    let mut waiting = vec![top];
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
