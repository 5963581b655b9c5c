//! `--record`: writes the golden files that a folder lacks.

pub mod golden;
mod mistyped;

use std::fs::File;
use std::path::{Path, PathBuf};

use super::Status;
use super::compare::AnswerLines;
use super::folder::{self, Inputs, Pair, Repeats};
use super::message::{BROKEN_LINK, Message, say};
use super::paths::{Presence, presence};
use super::streams::Output;
use crate::base::text::{lines, printable};
use crate::input::Strictness;
use crate::problems::{Algorithm, Problem, judge_file};

pub fn run<P: Problem>(
    folders: &Inputs,
    algorithm: Algorithm,
    output: &Output,
) -> Result<Status, Message> {
    let list = folders.list("record", Repeats::Dropped);
    list.warnings.iter().for_each(say);
    folders.refuse_only_path(&list)?;
    let (mut written, mut kept, mut skipped) = (0, 0, 0);
    for pair in &list.pairs {
        match record::<P>(pair, algorithm, output) {
            Ok(Some(golden)) => {
                output.line(format!("wrote {}", printable(golden)));
                written += 1;
            }
            Ok(None) => kept += 1,
            Err(error) => {
                say(error);
                skipped += 1;
            }
        }
    }
    output.line(format!("total: {written} written, {kept} already there, {skipped} skipped"));
    Ok(if skipped == 0 { Status::Success } else { Status::Refused })
}

/// Gives the new golden file, or `None` if the input already has one.
fn record<P: Problem>(
    pair: &Pair,
    algorithm: Algorithm,
    output: &Output,
) -> Result<Option<PathBuf>, Message> {
    output.flush();
    match &pair.golden {
        Some(golden) if presence(golden) == Presence::There => {
            stale_warning::<P>(pair, golden, algorithm).into_iter().for_each(say);
            Ok(None)
        }
        Some(link) => Err(Message::cannot("write", link, BROKEN_LINK)),
        None => golden::write::<P>(pair, algorithm, output).say_warnings().map(Some),
    }
}

/// A file that cannot be read gets no warning here, because `--check` reports it.
fn stale_warning<P: Problem>(pair: &Pair, golden: &Path, algorithm: Algorithm) -> Option<Message> {
    let open = |path| File::open(folder::regular(path).ok()?).ok();
    let mut cases = judge_file::open::<P>(open(&pair.input)?, Strictness::Lenient, algorithm);
    let answers = cases.answers().ok()?;
    let is_stale = AnswerLines::new(open(golden)?).map(|line| line.text).ne(lines(&answers));
    let warning = "warning: this golden file differs from gridjudge's answers, and was kept; \
                   if you have edited its input, delete the golden file and record again";
    is_stale.then(|| Message::about(golden, warning))
}
