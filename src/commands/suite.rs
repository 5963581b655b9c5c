//! `--suite`: writes a folder of tests that catch common mistakes.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use super::Status;
use super::draft::Draft;
use super::folder::is_hidden;
use super::generate::seed_or_pick;
use super::message::Message;
use super::streams::Output;
use crate::base::system::HeldInterrupts;
use crate::base::text::{counted, printable};
use crate::problems::{Algorithm, Problem, judge_file, suite};

pub fn run<P: Problem>(
    folder: &Path,
    seed: Option<u64>,
    output: &Output,
) -> Result<Status, Message> {
    make_empty(folder)?;
    let files = suite::build::<P>(seed_or_pick(seed))?;
    let (_interrupts, mut drafts) = (HeldInterrupts::new(), Vec::new());
    for file in files {
        let answers = judge_file::answers::<P>(&file.input, Algorithm::Original);
        let answers = answers.map_err(|refusal| Message::at(file.name.as_ref(), &refusal.0))?;
        for (extension, content) in [("out", answers), ("in", file.input)] {
            drafts.push(Draft::of(&folder.join(&file.name).with_extension(extension), &content)?);
        }
    }
    publish_all(folder, &drafts)?;
    let pairs = counted(drafts.len() as u64 / 2, "pair");
    output.line(format!("{}: wrote {pairs} of .in and .out files", printable(folder)));
    Ok(Status::Success)
}

fn make_empty(folder: &Path) -> Result<(), Message> {
    let is_empty = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            fs::create_dir_all(folder).map(|()| true)
        }
        entries => {
            entries.map(|entries| entries.flatten().all(|entry| is_hidden(&entry.file_name())))
        }
    };
    match is_empty {
        Ok(true) => Ok(()),
        Ok(false) => Err(Message::about(
            folder,
            "the folder already holds files; give a new or empty folder",
        )),
        Err(_) if folder.is_file() => {
            Err(Message::about(folder, "--suite needs a folder, but this is a file"))
        }
        Err(error) => Err(Message::cannot("use it as a folder", folder, error)),
    }
}

/// A partly written suite must not look complete, even if we are killed. So until the last file is
/// in place, the folder also holds an input that every mode refuses.
fn publish_all(folder: &Path, drafts: &[Draft]) -> Result<(), Message> {
    let marker = folder.join("00-unfinished.in");
    Draft::of(&marker, b"This suite is not complete. Empty the folder and write it again.\n")?
        .publish()?;
    let published = drafts.iter().enumerate().try_for_each(|(count, draft)| {
        let undo = |_: &_| drafts[..count].iter().for_each(|done| _ = fs::remove_file(&done.path));
        draft.publish().inspect_err(undo)
    });
    published
        .and(fs::remove_file(&marker).map_err(|error| Message::cannot("remove", &marker, error)))
}
