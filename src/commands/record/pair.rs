//! Gives one input its golden file, or compares the golden file that it already has.
//!
//! Every later `--check` trusts a golden file, so none is written for an input that may mean
//! something other than what was read.

use std::fs;
use std::path::{Path, PathBuf};

use super::mistyped;
use crate::base::system::HeldInterrupts;
use crate::base::text::printable;
use crate::commands::draft::Draft;
use crate::commands::folder::{self, Pair};
use crate::commands::golden;
use crate::commands::message::{BROKEN_LINK, Message, Warned};
use crate::commands::paths::{Presence, folder_of, presence};
use crate::commands::quoting::record_flags;
use crate::commands::source::{Purpose, read_cases};
use crate::commands::streams::{Input, Output};
use crate::input::{Diagnostic, Refusal};
use crate::problems::cases::Cases;
use crate::problems::{Algorithm, Problem};

pub enum Recorded {
    Written(PathBuf),
    AlreadyThere,
}

pub fn record<P: Problem>(pair: &Pair, algorithm: Algorithm, output: &Output) -> Warned<Recorded> {
    Warned::collecting(|warnings| match &pair.golden {
        Some(golden) => keep::<P>(pair, golden, algorithm, output, warnings),
        None => write::<P>(pair, algorithm, output, warnings),
    })
}

/// A golden file that cannot be read gets no message here, because `--check` reports it.
fn keep<P: Problem>(
    pair: &Pair,
    golden: &Path,
    algorithm: Algorithm,
    output: &Output,
    warnings: &mut Vec<Message>,
) -> Result<Recorded, Message> {
    if presence(golden) != Presence::There {
        return Err(Message::cannot("write", golden, BROKEN_LINK));
    }
    let input = Input::open(pair.readable_input()?)?;
    if let Ok(file) = folder::open_regular(golden) {
        let checked =
            golden::check::<P>(input, &file, algorithm, output).add_warnings_to(warnings)?;
        let advice = format!(
            "it was kept; to replace it, delete the golden file and record again with {}",
            record_flags(folder_of(golden), algorithm)
        );
        warnings.extend(checked.ok().and_then(|checked| checked.warning(golden, &advice)));
    } else {
        let reading =
            read_cases::<P, _>(input, Purpose::Test(algorithm), output, |it| it.answers());
        reading.into_messages::<P>().add_warnings_to(warnings)?;
    }
    Ok(Recorded::AlreadyThere)
}

fn write<P: Problem>(
    pair: &Pair,
    algorithm: Algorithm,
    output: &Output,
    warnings: &mut Vec<Message>,
) -> Result<Recorded, Message> {
    warnings.extend(pair.look_alike_warnings());
    let (path, golden) = (pair.readable_input()?, pair.new_golden());
    let (input, same_input) = (Input::open(path)?, Input::open(path)?);
    let work = |cases: &mut Cases<P>| {
        let answers = answers_and_doubt::<P>(cases)?;
        mistyped::check::<P>(same_input.file).map(|()| answers)
    };
    let reading = read_cases(input, Purpose::Test(algorithm), output, work);
    let (answers, doubt) = reading.into_messages::<P>().add_warnings_to(warnings)?;

    // Ctrl-C must wait until the draft is gone.
    let _interrupts = HeldInterrupts::new();
    match Draft::of(&golden, &answers)?.publish() {
        // Another run has just done the same work.
        Err(_) if golden.is_file() && fs::read(&golden).is_ok_and(|own| own == answers) => {}
        published => published?,
    }
    warnings.extend(doubt.map(|doubt| doubt_warning(path, &golden, doubt)));
    Ok(Recorded::Written(golden))
}

/// Gives all the answers, and the first reason why one of them may not be the true one.
fn answers_and_doubt<P: Problem>(
    cases: &mut Cases<P>,
) -> Result<(Vec<u8>, Option<Diagnostic>), Refusal> {
    let (mut answers, mut doubt) = (Vec::new(), None);
    while let Some(number) = cases.next()? {
        P::write_line(number, cases.solve_and_doubt(&mut doubt)?, &mut answers);
    }
    Ok((answers, doubt))
}

fn doubt_warning(input: &Path, golden: &Path, doubt: Diagnostic) -> Message {
    let text = format!(
        "warning: {}, so the recorded answer may not be the true winner; \
         to record the true winner, delete {} and record again with --exact",
        doubt.text,
        printable(golden)
    );
    Message::at(input, &Diagnostic { text, ..doubt })
}
