//! `--suite`: a folder of tests that wrong solutions fail.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::generate::seed_or_pick;
use super::message::Message;
use super::streams::Output;
use super::{Status, new_file};
use crate::base::text::{counted, printable};
use crate::problems::{Problem, judge_file, suite};

pub fn run<P: Problem>(
    folder: &Path,
    seed: Option<u64>,
    output: &Output,
) -> Result<Status, Message> {
    make_empty(folder)?;
    let mut written = Vec::new();
    // Part of a suite would pass for a whole one, and make the next attempt refuse.
    write::<P>(folder, seed_or_pick(seed), &mut written)
        .inspect_err(|_| written.iter().for_each(|path| _ = fs::remove_file(path)))?;
    let pairs = counted(written.len() as u64 / 2, "pair");
    output.line(format!("{}: wrote {pairs} of .in and .out files", printable(folder)));
    Ok(Status::Success)
}

fn make_empty(folder: &Path) -> Result<(), Message> {
    let is_empty = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            fs::create_dir_all(folder).map(|()| true)
        }
        entries => entries.map(|mut entries| entries.next().is_none()),
    };
    match is_empty {
        Ok(true) => Ok(()),
        Ok(false) => {
            Err(Message::about(folder, "the folder already holds files; give a new or empty one"))
        }
        Err(error) => Err(Message::cannot("use it as a folder", folder, error)),
    }
}

fn write<P: Problem>(folder: &Path, seed: u64, written: &mut Vec<PathBuf>) -> Result<(), Message> {
    for file in suite::build::<P>(seed) {
        let answers = judge_file::answers::<P>(&file.input);
        let answers = answers.map_err(|refusal| Message::at(file.name.as_ref(), &refusal.0))?;
        for (extension, content) in [("out", answers), ("in", file.input)] {
            let path = folder.join(&file.name).with_extension(extension);
            new_file::create(&path, &content)
                .map_err(|error| Message::cannot("write", &path, error))?;
            written.push(path);
        }
    }
    Ok(())
}
