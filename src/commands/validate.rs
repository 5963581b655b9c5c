//! `--validate`: checks that an input is legal judge data.

use std::path::Path;

use super::folder::LoneGoldens;
use super::message::Message;
use super::paths::input_name;
use super::source::{Purpose, read_cases};
use super::streams::Output;
use super::{Inputs, Status, open_and_prompt};
use crate::base::text::counted;
use crate::input::{Diagnostics, Strictness};
use crate::problems::Problem;

const STOPPED: &str = "; --validate stopped here, and did not check the rest of the input";

pub fn run<P: Problem>(
    inputs: &Inputs,
    strictness: Strictness,
    output: &Output,
) -> Result<Status, Message> {
    let pairs = inputs.list(LoneGoldens::Ignored);
    Ok(Status::worst_of(
        pairs.iter().map(|pair| file::<P>(pair.readable_input()?, strictness, output)),
    ))
}

fn file<P: Problem>(
    path: &Path,
    strictness: Strictness,
    output: &Output,
) -> Result<Status, Message> {
    let (name, input) = (input_name(path), open_and_prompt::<P>(path)?);
    let reading = read_cases::<P, _>(input, Purpose::Validate(strictness), output, |cases| {
        cases.find_faults().map(|()| cases.count()).map_err(|mut refusal| {
            refusal.0.text += STOPPED;
            refusal
        })
    });
    let Diagnostics { ref faults, fault_count, .. } = reading.diagnostics;
    faults.iter().for_each(|fault| output.line(fault.in_file(&name)));
    if let unlisted @ 1.. = fault_count - faults.len() as u64 {
        output.line(format!(
            "{name}: and {} ({fault_count} in all)",
            counted(unlisted, "more fault")
        ));
    }
    output.flush();
    let cases = reading.into_messages::<P>().say_warnings()?;
    if fault_count > 0 {
        return Ok(Status::Failed);
    }
    output.line(format!("{name}: valid {} input, {}", P::ABOUT.name, counted(cases, "case")));
    output.flush();
    Ok(Status::Success)
}
