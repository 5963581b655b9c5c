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
use crate::commands::paths::{Presence, folder_of, presence};

/// If an input has both kinds of golden file, the first extension wins.
const GOLDEN_EXTENSIONS: [&str; 2] = ["out", "ans"];
/// This much of a file's start shows what kind of file it is.
const SAMPLE_BYTES: usize = 1024;

/// The files of one folder, by the name of their test.
pub struct Names<'a>(HashMap<&'a OsStr, Vec<&'a Path>>);

impl<'a> Names<'a> {
    pub fn of(files: &'a [PathBuf]) -> Self {
        let mut by_test = HashMap::<_, Vec<_>>::new();
        files.iter().for_each(|file| by_test.entry(test_name(file)).or_default().push(&**file));
        Self(by_test)
    }

    fn listed_with(&self, file: &Path) -> impl Iterator<Item = &'a Path> {
        self.0.get(test_name(file)).into_iter().flatten().copied()
    }

    /// The name of `file` with another `extension`, if something has that name.
    fn beside(&self, file: &Path, extension: &str) -> Option<PathBuf> {
        match self.listed_with(file).find(|other| has_extension(other, extension)) {
            Some(other) => other.extension().map(|own| file.with_extension(own)),
            None => Some(file.with_extension(extension))
                .filter(|other| presence(other) != Presence::Missing),
        }
    }

    /// An input that is misnamed counts too.
    pub fn has_input_for(&self, golden: &Path) -> bool {
        self.listed_with(golden).any(is_input)
            || self.misnamed(golden, is_input).is_some()
            || golden.with_extension("in").is_file()
    }

    /// Finds a `.txt` file of the same test as `file`, such as `new.in.txt`. `is_wanted` gets its
    /// [`meant_name`].
    pub fn misnamed(&self, file: &Path, is_wanted: fn(&Path) -> bool) -> Option<&'a Path> {
        self.listed_with(file).find(|other| meant_name(other).is_some_and(|it| is_wanted(&it)))
    }

    /// Everything that has the name of a golden file for `input`, the preferred name first.
    pub fn golden_names(&self, input: &Path) -> impl Iterator<Item = PathBuf> {
        GOLDEN_EXTENSIONS.into_iter().filter_map(|extension| self.beside(input, extension))
    }

    pub fn golden(&self, input: &Path) -> Option<PathBuf> {
        self.golden_names(input).find(|name| can_be_golden(name))
    }
}

/// This is `new` for `new.in`, for `new.out` and for `new.in.txt`.
fn test_name(file: &Path) -> &OsStr {
    let stem = file.file_stem().unwrap_or_default();
    if has_extension(file, "txt") { Path::new(stem).file_stem().unwrap_or(stem) } else { stem }
}

/// Notepad saves `new.in` as `new.in.txt`. This takes that ending off, if the `path` has it.
pub fn meant_name(path: &Path) -> Option<PathBuf> {
    has_extension(path, "txt").then(|| path.with_extension(""))
}

/// False for a folder, and for a program such as a compiler's `a.out`.
pub fn can_be_golden(path: &Path) -> bool {
    !path.is_dir() && !is_binary_file(path)
}

pub fn is_binary_file(path: &Path) -> bool {
    AnswerLines::new(&start_of(path)[..]).is_binary()
}

/// This is empty if the file cannot be read. A pipe or a device is not opened, because it could keep
/// a read waiting.
pub fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::with_capacity(SAMPLE_BYTES);
    if path.is_file() {
        _ = File::open(path)
            .and_then(|file| file.take(SAMPLE_BYTES as u64).read_to_end(&mut start));
    }
    start
}

pub fn is_input(path: &Path) -> bool {
    has_extension(path, "in")
}

pub fn is_golden(path: &Path) -> bool {
    GOLDEN_EXTENSIONS.iter().any(|extension| has_extension(path, extension))
}

/// True if `golden` is the golden file of `input` and of nothing else. A link may lead to the golden
/// file of another input.
pub fn is_own_golden(golden: &Path, input: &Path) -> bool {
    let test = |file: &Path| Some(folder_of(file).canonicalize().ok()?.join(file.file_stem()?));
    is_input(input) && is_golden(golden) && !golden.is_symlink() && test(input) == test(golden)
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
