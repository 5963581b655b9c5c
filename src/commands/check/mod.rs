//! `--check`: reports how our answers compare with golden files.
//!
//! The exit code is the verdict, so every file is checked even if stdout has been closed.

pub mod checklist;
pub mod details;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::folder::{self, Inputs, LoneGoldens, Pair, is_binary_file, is_golden};
use super::golden::{self, Checked};
use super::message::{Message, say};
use super::paths::{Presence, folder_of, input_name, is_stdin, presence};
use super::quoting::record_flags;
use super::streams::{Input, Output};
use super::{Status, open_and_prompt};
use crate::base::text::{counted, printable};
use crate::problems::{Algorithm, Problem};
use checklist::{Checklist, Row};
use details::Compared;

/// The text on stdin is often a solution's output, and then the labels seem to be the wrong way
/// round.
const LABELS_FOR_STDIN: &str =
    "note: `expected` is the text on stdin, and `actual` is gridjudge's answer";

pub enum Goldens {
    File { input: PathBuf, golden: PathBuf },
    Folders(Inputs),
}

/// An input with its golden file, or with the reason why it cannot be checked.
type ToCheck = (PathBuf, Result<PathBuf, Message>);

impl Goldens {
    pub fn open(&self, algorithm: Algorithm) -> Result<Vec<ToCheck>, Message> {
        match self {
            Self::File { input, golden } => Ok(vec![(input.clone(), text_file(golden))]),
            Self::Folders(folders) => {
                let pairs = folders.list(LoneGoldens::Counted);
                folders.refuse_only_path(&pairs)?;
                pairs.iter().flat_map(Pair::look_alike_warnings).for_each(say);
                let with_golden = |pair: &Pair| (pair.input.clone(), golden_of(pair, algorithm));
                Ok(pairs.iter().map(with_golden).collect())
            }
        }
    }
}

fn text_file(golden: &Path) -> Result<PathBuf, Message> {
    const CAUSE: &str = "this is not a text file, and looks like a compiled program or an archive; \
                         --check takes a golden file, such as NAME.ans, or a folder";
    match !is_stdin(golden) && is_binary_file(golden) {
        true => Err(Message::about(golden, CAUSE)),
        false => Ok(golden.into()),
    }
}

/// Opens an input and its golden file, and tells a user at a terminal what we are waiting for.
pub fn open_pair<P: Problem>(input: &Path, golden: &Path) -> Result<[Input; 2], Message> {
    let golden_file = open_golden(golden)?;
    if golden_file.is_terminal() {
        say("waiting for the expected answers on stdin");
    }
    if is_stdin(input) && Input::open(input).is_ok_and(|stdin| stdin.is_terminal()) {
        say(format!(
            "no FILE was given, so gridjudge reads the input from stdin and compares the answers with {}",
            input_name(golden)
        ));
    }
    Ok([open_and_prompt::<P>(input)?, golden_file])
}

fn open_golden(path: &Path) -> Result<Input, Message> {
    if is_stdin(path) || presence(path) != Presence::Missing {
        return Input::open(path);
    }
    let hint = "--record DIR writes a golden file for each NAME.in in DIR that has none";
    let can_be_recorded = is_golden(path) && path.with_extension("in").is_file();
    let error = Message::cannot("open", path, "there is no such file or folder");
    Err(error.with_hint(can_be_recorded.then_some(hint)))
}

fn golden_of(pair: &Pair, algorithm: Algorithm) -> Result<PathBuf, Message> {
    let input = pair.readable_input()?;
    let Some(golden) = &pair.golden else {
        // An input that is not there needs no golden file.
        Input::open(input)?;
        let name = printable(pair.new_golden().file_name().unwrap_or_default());
        let flags = record_flags(folder_of(input), algorithm);
        let cause = format!("no golden file; expected {name}; to write it, use {flags}");
        return Err(Message::about(input, cause));
    };
    Ok(folder::regular(golden)?.into())
}

pub fn run<P: Problem>(
    goldens: &Goldens,
    algorithm: Algorithm,
    output: &Output,
) -> Result<Status, Message> {
    let (mut checklist, mut all_cases, mut all_time) = (Checklist::new(output), 0, Duration::ZERO);
    for (input, golden) in goldens.open(algorithm)? {
        let row = golden.and_then(|golden| {
            let start = Instant::now();
            let [input_file, golden_file] = open_pair::<P>(&input, &golden)?;
            let Checked { comparison, doubt } =
                golden::check::<P>(input_file, &golden_file, algorithm, output)
                    .say_warnings()?
                    .map_err(|error| Message::cannot("read", &golden, error))?;
            let (time, has_passed) = (start.elapsed(), comparison.is_same());
            (all_cases, all_time) = (all_cases + comparison.cases, all_time + time);
            let mut details = details::of(&comparison, Compared::ExpectedWithActual);
            details.extend(doubt.map(|doubt| format!("note: {doubt}")));
            if has_passed && !comparison.quirks.is_empty() {
                let mut quirks =
                    Vec::from_iter(comparison.quirks.iter().map(|quirk| quirk.in_golden_file()));
                quirks.sort_unstable();
                let quirks = quirks.join(", ");
                details.push(format!("note: {} differs only in: {quirks}", input_name(&golden)));
            } else if !has_passed && matches!(goldens, Goldens::Folders(_)) {
                details.push(format!("golden file: {}", printable(golden)));
            } else if is_stdin(&golden) && !comparison.first_differences.is_empty() {
                details.push(LABELS_FOR_STDIN.into());
            }
            Ok(Row { has_passed, summary: cost(comparison.cases, time), details })
        });
        checklist.add(&input, row);
    }
    Ok(checklist.finish(&format!("; {}", cost(all_cases, all_time))))
}

pub fn cost(cases: u64, time: Duration) -> String {
    format!("{}, {:.1} ms", counted(cases, "case"), time.as_secs_f64() * 1e3)
}
