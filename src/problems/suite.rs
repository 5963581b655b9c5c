//! A seeded set of judge files, each made to catch one kind of mistake.

use super::{Problem, judge_file};
use crate::base::memory::{self, OutOfMemory};
use crate::base::rng::Rng;

/// How one file of a problem's suite is made.
pub struct Recipe<C> {
    /// What the file catches.
    pub name: &'static str,
    pub make: fn(&mut Rng) -> Vec<C>,
}

/// A file that comes after those of the recipes, whatever its size. The names and bytes of a
/// released suite must not change, so this is the way to add a file.
pub struct LaterFile {
    pub name: &'static str,
    pub make: fn(&mut Rng) -> Vec<u8>,
}

pub struct SuiteFile {
    /// `NN-name`, without an extension.
    pub name: String,
    pub input: Vec<u8>,
}

/// The files of the recipes, smallest first, and then the later files.
pub fn build<P: Problem>(seed: u64) -> Result<Vec<SuiteFile>, OutOfMemory> {
    memory::probe(P::ABOUT.test_data_bytes)?;
    let rng = &mut Rng::new(seed);
    let make = |recipe: &Recipe<_>| (recipe.name, judge_file::write::<P>(&(recipe.make)(rng)));
    let mut files = Vec::from_iter(P::SUITE.iter().map(make));
    files.sort_by_key(|(_, input)| input.len());
    files.extend(P::LATER_FILES.iter().map(|file| (file.name, (file.make)(rng))));
    let numbered =
        |(number, (name, input))| SuiteFile { name: format!("{number:02}-{name}"), input };
    Ok((1..).zip(files).map(numbered).collect())
}
