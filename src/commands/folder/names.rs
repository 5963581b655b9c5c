//! Finds the files that belong to an input by their names.
//!
//! Extensions match in any letter case. For the rest of a name, the file system decides: on macOS
//! and Windows, `A.out` is usually the same file as `a.out`.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::commands::compare::AnswerLines;
use crate::commands::paths::{Presence, presence};

/// If an input has both kinds of golden file, the first extension wins.
pub const GOLDEN_EXTENSIONS: [&str; 2] = ["out", "ans"];
/// This much of a file's start shows whether the file is text.
const SAMPLE_BYTES: u64 = 1024;

/// The files of one folder, by their names without the extension.
pub struct Names<'a>(HashMap<Option<&'a OsStr>, Vec<&'a Path>>);

impl<'a> Names<'a> {
    pub fn of(files: &'a [PathBuf]) -> Self {
        let mut by_stem = HashMap::<_, Vec<_>>::new();
        files.iter().for_each(|file| by_stem.entry(file.file_stem()).or_default().push(&**file));
        Self(by_stem)
    }

    /// The name of `file` with another `extension`, if something has that name.
    pub fn beside(&self, file: &Path, extension: &str) -> Option<PathBuf> {
        let mut listed = self.0.get(&file.file_stem()).into_iter().flatten();
        match listed.find(|other| has_extension(other, extension)) {
            Some(other) => other.extension().map(|own| file.with_extension(own)),
            None => Some(file.with_extension(extension))
                .filter(|other| presence(other) != Presence::Missing),
        }
    }

    /// Everything that has the name of a golden file for `input`, the preferred name first.
    pub fn golden_names(&self, input: &Path) -> impl Iterator<Item = PathBuf> {
        GOLDEN_EXTENSIONS.into_iter().filter_map(|extension| self.beside(input, extension))
    }
}

/// False for a folder, and for a program such as a compiler's `a.out`.
pub fn can_be_golden(path: &Path) -> bool {
    !path.is_dir() && !is_binary_file(path)
}

/// A pipe or a device is not opened, because it could keep a read waiting.
pub fn is_binary_file(path: &Path) -> bool {
    path.is_file()
        && File::open(path).is_ok_and(|file| AnswerLines::new(file.take(SAMPLE_BYTES)).is_binary())
}

/// True for a name such as `new.in.txt`, which is what Notepad saves.
pub fn is_misnamed(path: &Path) -> bool {
    let meant = path.with_extension("");
    has_extension(path, "txt") && (is_input(&meant) || is_golden(&meant))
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

/// A file system that ignores letter case lists a file under one name, and opens it under others.
#[test]
fn a_name_that_the_listing_lacks_is_found_if_the_file_system_has_it() {
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("samples/mine/crlf.in");
    let listing = [sample.clone(), sample.with_file_name("CRLF.out")];
    let names = Names::of(&listing);
    assert_eq!(Vec::from_iter(names.golden_names(&sample)), [sample.with_extension("out")]);
}
