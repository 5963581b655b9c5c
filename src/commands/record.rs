//! `--record`: writes the golden files that a folder lacks.

use std::collections::HashMap;
use std::path::PathBuf;

use super::Status;
use super::draft::Draft;
use super::folder::{Folder, Pair, has_extension};
use super::message::{BROKEN_LINK, Message, say};
use super::paths::{Presence, presence};
use super::source::{Purpose, read_cases};
use super::streams::{Input, Output};
use crate::base::system::HeldInterrupts;
use crate::base::text::printable;
use crate::problems::{Algorithm, Problem};

pub fn run<P: Problem>(
    folder: &Folder,
    algorithm: Algorithm,
    output: &Output,
) -> Result<Status, Message> {
    if presence(&folder.path) == Presence::There && !folder.path.is_dir() {
        let cause = "--record needs a folder of NAME.in files, but this is a file";
        return Err(Message::about(&folder.path, cause));
    }
    let contents = folder.open("record").say_warnings()?;
    // A folder keeps the extension that its golden files have. A folder without golden files uses
    // `.ans` if any other folder does.
    let mut uses_ans = HashMap::new();
    let paired = contents.pairs.iter().flat_map(|pair| &pair.golden);
    for golden in paired.chain(contents.spare_goldens.iter().map(|(spare, _)| spare)) {
        *uses_ans.entry(golden.parent()).or_default() |= has_extension(golden, "ans");
    }
    let tree_uses_ans = uses_ans.values().any(|&uses| uses);

    let (mut written, mut skipped) = (0, 0);
    let is_there = |golden: &PathBuf| presence(golden) == Presence::There;
    for pair in contents.pairs.iter().filter(|pair| !pair.golden.as_ref().is_some_and(is_there)) {
        let is_ans = *uses_ans.get(&pair.input.parent()).unwrap_or(&tree_uses_ans);
        match record::<P>(pair, if is_ans { "ans" } else { "out" }, algorithm, output) {
            Ok(golden) => {
                output.line(format!("wrote {}", printable(golden)));
                written += 1;
            }
            Err(error) => {
                say(error);
                skipped += 1;
            }
        }
    }
    let kept = contents.pairs.len() - written - skipped;
    output.line(format!("total: {written} written, {kept} already there, {skipped} skipped"));
    Ok(if skipped == 0 { Status::Success } else { Status::Refused })
}

fn record<P: Problem>(
    pair: &Pair,
    extension: &str,
    algorithm: Algorithm,
    output: &Output,
) -> Result<PathBuf, Message> {
    if let Some(link) = &pair.golden {
        return Err(Message::cannot("write", link, BROKEN_LINK));
    }
    let input = Input::open(pair.readable_input()?)?;
    let answers =
        read_cases::<P, _>(input, Purpose::Check(algorithm), output, |cases| cases.answers())
            .into_messages::<P>()
            .say_warnings()?;
    let golden = pair.input.with_extension(extension);
    // Ctrl-C must wait until the draft is gone.
    let _interrupts = HeldInterrupts::new();
    Draft::of(&golden, &answers)?.publish()?;
    Ok(golden)
}
