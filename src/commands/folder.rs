//! Pairs the inputs in a folder with their golden files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// In order of preference.
const GOLDEN_EXTENSIONS: [&str; 2] = ["out", "ans"];

pub struct Pair {
    pub input: PathBuf,
    pub golden: Option<PathBuf>,
}

/// Every `NAME.in` in name order. Extensions match in any letter case.
pub fn pairs(folder: &Path) -> io::Result<Vec<Pair>> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut files: Vec<PathBuf> = entries.collect::<io::Result<_>>()?;
    files.retain(|path| !path.is_dir());
    files.sort();

    let mut goldens = BTreeMap::new();
    for extension in GOLDEN_EXTENSIONS {
        for golden in files.iter().filter(|path| has_extension(path, extension)) {
            goldens.entry(golden.file_stem()).or_insert(golden);
        }
    }
    let inputs = files.iter().filter(|path| has_extension(path, "in"));
    let pair = |input: &PathBuf| Pair {
        input: input.clone(),
        golden: goldens.get(&input.file_stem()).copied().cloned(),
    };
    Ok(inputs.map(pair).collect())
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
