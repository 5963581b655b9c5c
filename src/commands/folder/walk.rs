//! Finds the inputs under a folder, and pairs them with their golden files.
//!
//! Extensions match in any letter case. Names that start with a dot are skipped: editors and macOS
//! leave such files beside real ones. Links are followed, and each folder is read once.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::commands::message::Message;
use crate::commands::paths::folder_of;

/// If an input has both kinds of golden file, the first extension wins.
const GOLDEN_EXTENSIONS: [&str; 2] = ["out", "ans"];

pub struct Pair {
    pub input: PathBuf,
    pub golden: Option<PathBuf>,
    /// Set if `input` must not be read, for example because it is a folder that could not be
    /// listed.
    pub(super) error: Option<Message>,
}

#[derive(Default)]
pub struct Contents {
    /// A folder's own pairs come in natural order, followed by the pairs of its sub-folders.
    pub pairs: Vec<Pair>,
    /// The unused golden files. Each comes with the golden file that is used instead, if any.
    pub spare_goldens: Vec<(PathBuf, Option<PathBuf>)>,
    /// The sub-folders that were left out although they hold inputs, at any depth.
    pub skipped_folders: Vec<PathBuf>,
}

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
                Err(error) => {
                    contents.pairs.push(Pair { input: path, golden: None, error: Some(error) })
                }
            });
        } else if tree.any(|(_, files)| files.iter().flatten().any(|file| is_input(file))) {
            contents.skipped_folders.push(folder);
        }
    }
    Ok(contents)
}

impl Contents {
    /// Pairs up the files of one folder.
    fn add(&mut self, files: &[PathBuf]) {
        let inputs = || files.iter().filter(|file| is_input(file));
        let stems: HashSet<_> = inputs().map(|input| input.file_stem()).collect();
        let mut goldens = HashMap::new();
        for extension in GOLDEN_EXTENSIONS {
            for golden in files.iter().filter(|file| has_extension(file, extension)) {
                let stem = golden.file_stem();
                let used = stems.contains(&stem).then(|| *goldens.entry(stem).or_insert(golden));
                if used != Some(golden) {
                    self.spare_goldens.push((golden.clone(), used.cloned()));
                }
            }
        }
        self.pairs.extend(inputs().map(|input| Pair {
            input: input.clone(),
            golden: goldens.get(&input.file_stem()).copied().cloned(),
            error: super::regular(input).err(),
        }));
    }
}

/// The files beside `input` that count as its golden files.
pub fn goldens_beside(input: &Path) -> Vec<PathBuf> {
    let belongs = |file: &PathBuf| file.file_stem() == input.file_stem() && is_golden(file);
    let listing = is_input(input).then(|| list(folder_of(input)).ok()).flatten();
    let goldens = listing.into_iter().flat_map(|listing| listing.files).filter(belongs);
    goldens.filter_map(|golden| Some(input.with_file_name(golden.file_name()?))).collect()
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

pub fn is_input(path: &Path) -> bool {
    has_extension(path, "in")
}

pub fn is_golden(path: &Path) -> bool {
    GOLDEN_EXTENSIONS.iter().any(|extension| has_extension(path, extension))
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
