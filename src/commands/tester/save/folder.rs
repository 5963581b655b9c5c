//! `--save DIR`: adds the failing input to a folder of tests, with its golden file. No file is
//! replaced.

use std::fs;
use std::path::{Path, PathBuf};

use crate::commands::draft::Draft;
use crate::commands::folder::{self, Pair, goldens_beside};
use crate::commands::message::{Message, Warned};
use crate::commands::paths::{Presence, presence};
use crate::commands::record;
use crate::commands::streams::Output;
use crate::commands::tester::running::Test;
use crate::problems::Problem;

pub enum Added {
    /// Nothing was written, because this file has the same bytes.
    AlreadyThere(PathBuf),
    /// The golden file is missing if `--record` would skip the input too.
    New { input: PathBuf, golden: Warned<PathBuf> },
}

/// If `recursive` is true, an input in a sub-folder counts as one that the folder already has.
pub fn add<P: Problem>(
    folder: &Path,
    recursive: bool,
    test: &Test,
    output: &Output,
) -> Result<Added, Message> {
    let mut written = None;
    loop {
        let pairs = folder::contents(folder, recursive)?.pairs;
        if let Some(pair) = pairs.iter().find(|pair| Some(&pair.input) == written.as_ref()) {
            let golden = record::golden::write::<P>(pair, test.algorithm, output);
            return Ok(Added::New { input: pair.input.clone(), golden });
        }
        let mut inputs = pairs.iter().flat_map(|pair| pair.readable_input());
        if let Some(same) = inputs.find(|input| has_content(input, &test.input)) {
            return Ok(Added::AlreadyThere(same.into()));
        }
        let input = new_name(folder, &pairs);
        Draft::of(&input, &test.input)?.publish()?;
        written = Some(input);
    }
}

fn has_content(path: &Path, content: &[u8]) -> bool {
    path.metadata().is_ok_and(|file| file.len() == content.len() as u64)
        && fs::read(path).is_ok_and(|own| own == content)
}

/// A golden file whose input was deleted must not be taken for that of the new input.
fn new_name(folder: &Path, pairs: &[Pair]) -> PathBuf {
    let is_free = |name: &PathBuf| {
        presence(name) == Presence::Missing
            && pairs.iter().all(|pair| pair.input.with_extension("in") != *name)
            && goldens_beside(name).is_empty()
    };
    let mut names = (1u64..).map(|number| folder.join(format!("failure-{number}.in")));
    names.find(is_free).unwrap_or_default()
}
