//! `--save DIR`: adds the failing input to a folder of tests, with its golden file. No file is
//! replaced.

use std::fs;
use std::path::{Path, PathBuf};

use crate::commands::draft::Draft;
use crate::commands::folder::{self, LoneGoldens, Pair, goldens_beside};
use crate::commands::message::{Message, Warned};
use crate::commands::paths::{Presence, presence};
use crate::commands::record::{Recorded, record};
use crate::commands::streams::Output;
use crate::commands::tester::running::Test;
use crate::problems::Problem;

pub struct Added {
    pub input: PathBuf,
    /// This is false if the folder already had a file with the same bytes.
    pub is_new: bool,
    /// This is an error if `--record` would skip the input too.
    pub golden: Warned<Recorded>,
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
        let pairs = folder::contents(folder, recursive, LoneGoldens::Ignored, &[])?.pairs;
        let own = pairs.iter().find(|pair| Some(&pair.input) == written.as_ref());
        let is_same = |it: &&Pair| it.readable_input().is_ok_and(|it| has_content(it, &test.input));
        if let Some(pair) = own.or_else(|| pairs.iter().find(is_same)) {
            let golden = record::<P>(pair, test.algorithm, output);
            return Ok(Added { input: pair.input.clone(), is_new: own.is_some(), golden });
        }
        let input = new_name(folder, &pairs);
        match Draft::of(&input, &test.input)?.publish() {
            Ok(()) => written = Some(input),
            // Another run has taken the name, perhaps for the same input, so we look again.
            Err(_) if presence(&input) != Presence::Missing => {}
            Err(error) => return Err(error),
        }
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
