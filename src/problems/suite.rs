//! The test suite: input files generated from a seed, each designed to catch one kind of mistake.
//!
//! The Holedox suite has 18 inputs and takes 0.3 MB. The Mine suite has 13 inputs and takes less
//! than 15 MB. `tests/cli/suite.rs` has 32 wrong solvers, and checks that each one fails the suite
//! on every seed from 1 to 20.
//!
//! For Mine, `--generate`, `--suite` and `--test` need 40 MiB of free memory. To shrink the suite's
//! largest file, `--test` needs about 70 MiB. For a user's file it needs several times its size.

use super::{Problem, judge_file};
use crate::base::memory::{self, OutOfMemory};
use crate::base::rng::Rng;

/// Describes how to generate one file of a problem's suite.
pub struct Recipe<C> {
    /// The name of the file, which says what kind of mistake the file catches.
    pub name: &'static str,
    pub make: fn(&mut Rng) -> Vec<C>,
}

/// A file that is placed after all the [`Recipe`] files, whatever its size. Add new files in this
/// way, because the names and contents of the files in a released suite must not change.
pub struct LaterFile {
    pub name: &'static str,
    pub make: fn(&mut Rng) -> Vec<u8>,
}

pub struct SuiteFile {
    /// `NN-name`, without an extension.
    pub name: String,
    pub input: Vec<u8>,
}

/// Generates the suite: the [`Recipe`] files, smallest first, and then each [`LaterFile`].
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
