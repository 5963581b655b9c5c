//! The default mode, and `--explain`: prints one answer line for each case.

use std::path::{Path, PathBuf};

use super::message::{Message, say};
use super::source::{Purpose, read_cases};
use super::streams::Output;
use super::{Status, open_and_prompt};
use crate::base::text::counted;
use crate::input::{Diagnostic, Refusal};
use crate::problems::{Algorithm, Problem};

pub fn run<P: Problem>(
    files: &[PathBuf],
    explain: bool,
    only: Option<u64>,
    algorithm: Algorithm,
    output: &Output,
) -> Result<Status, Message> {
    let files = files.iter().take_while(|_| !output.has_failed());
    Ok(Status::worst_of(files.map(|path| file::<P>(path, explain, only, algorithm, output))))
}

fn file<P: Problem>(
    path: &Path,
    explain: bool,
    only: Option<u64>,
    algorithm: Algorithm,
    output: &Output,
) -> Result<Status, Message> {
    let input = open_and_prompt::<P>(path)?;
    let mut doubt = None;
    let answered = read_cases::<P, _>(input, Purpose::Answer(algorithm), output, |cases| {
        while !output.has_failed()
            && let Some(number) = cases.next()?
        {
            if only.is_some_and(|only| only != number) {
                continue;
            }
            // An explanation itself says that its answer may be wrong.
            if explain {
                let (answer, report) = cases.explain()?;
                output.append(|out| P::write_line(number, answer, out));
                output.append(|out| out.extend_from_slice(report.text.as_bytes()));
            } else {
                let answer = cases.solve_and_doubt(&mut doubt)?;
                output.append(|out| P::write_line(number, answer, out));
            }
            if only.is_some() {
                return Ok(());
            }
        }
        only.map_or(Ok(()), |only| {
            let cause = format!(
                "there is no case {only}: the input has {}",
                counted(cases.count(), "case")
            );
            Err(Refusal::of_whole_input(cause))
        })
    });
    // A failed write stops the reading, which is no fault of the input. `Output::finish` reports
    // it.
    if !output.has_failed() {
        doubt.into_iter().for_each(|doubt| say(doubt_warning(path, doubt)));
        answered.into_messages::<P>().say_warnings()?;
    }
    Ok(Status::Success)
}

fn doubt_warning(path: &Path, doubt: Diagnostic) -> Message {
    let text = format!(
        "warning: {}, so the answer may not be the true winner; use --exact to get the true winner",
        doubt.text
    );
    Message::at(path, &Diagnostic { text, ..doubt })
}
