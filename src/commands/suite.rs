//! `--suite`: a folder of tests that wrong solutions fail.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::generate::seed_or_pick;
use super::streams::{Output, say};
use super::{Status, new_file};
use crate::base::text::{counted, printable};
use crate::problems::{Problem, judge_file, suite};

pub fn run<P: Problem>(folder: &Path, seed: Option<u64>, output: &Output) -> Status {
    let mut written = Vec::new();
    match make_empty(folder).and_then(|()| write::<P>(folder, seed_or_pick(seed), &mut written)) {
        Ok(()) => {
            let pairs = counted(written.len() as u64 / 2, "pair");
            output.line(format!("{}: wrote {pairs} of .in and .out files", printable(folder)));
            Status::Success
        }
        Err(cause) => {
            // Part of a suite would pass for a whole one, and make the next attempt refuse.
            written.iter().for_each(|path| _ = fs::remove_file(path));
            say(cause);
            Status::Refused
        }
    }
}

fn make_empty(folder: &Path) -> Result<(), String> {
    let name = printable(folder);
    let is_empty = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            fs::create_dir_all(folder).map(|()| true)
        }
        entries => entries.map(|mut entries| entries.next().is_none()),
    };
    match is_empty {
        Ok(true) => Ok(()),
        Ok(false) => {
            Err(format!("{name}: the folder already holds files; give a new or empty one"))
        }
        Err(error) => Err(format!("{name}: cannot use it as a folder: {error}")),
    }
}

fn write<P: Problem>(folder: &Path, seed: u64, written: &mut Vec<PathBuf>) -> Result<(), String> {
    for file in suite::build::<P>(seed) {
        let answers = judge_file::answers::<P>(&file.input);
        let answers = answers.map_err(|refusal| refusal.0.in_file(&file.name))?;
        for (extension, content) in [("out", answers), ("in", file.input)] {
            let path = folder.join(&file.name).with_extension(extension);
            new_file::create(&path, &content)
                .map_err(|error| format!("{}: cannot write: {error}", printable(&path)))?;
            written.push(path);
        }
    }
    Ok(())
}
