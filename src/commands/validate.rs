//! `--validate`: checks that an input is legal judge data.

use std::path::Path;

use super::message::{Message, say};
use super::paths::input_name;
use super::source::{Purpose, with_cases};
use super::streams::Output;
use super::{Inputs, Status, open_and_prompt};
use crate::base::text::counted;
use crate::input::Strictness;
use crate::problems::Problem;

const STOPPED: &str = "; --validate stopped here, and did not check the rest of the input";

pub fn run<P: Problem>(
    inputs: &Inputs,
    strictness: Strictness,
    output: &Output,
) -> Result<Status, Message> {
    let (pairs, warnings) = inputs.open("validate");
    warnings.iter().for_each(say);
    Ok(Status::worst_of(
        pairs.iter().map(|pair| file::<P>(pair.readable_input()?, strictness, output)),
    ))
}

fn file<P: Problem>(
    path: &Path,
    strictness: Strictness,
    output: &Output,
) -> Result<Status, Message> {
    let name = input_name(path);
    with_cases::<P, _>(
        open_and_prompt::<P>(path)?,
        Purpose::Validate(strictness),
        output,
        |cases| {
            let inspected = cases.find_faults();
            let diagnostics = cases.diagnostics();
            for fault in &diagnostics.faults {
                output.line(fault.in_file(&name));
            }
            let unlisted = diagnostics.fault_count - diagnostics.faults.len() as u64;
            if unlisted > 0 {
                let total = diagnostics.fault_count;
                output.line(format!(
                    "{name}: and {} ({total} in all)",
                    counted(unlisted, "more fault")
                ));
            }
            if let Err(mut refusal) = inspected {
                refusal.0.text += STOPPED;
                return Err(refusal);
            }
            if diagnostics.fault_count > 0 {
                return Ok(Status::Failed);
            }
            output.line(format!(
                "{name}: valid {} input, {}",
                P::ABOUT.name,
                counted(cases.count(), "case")
            ));
            Ok(Status::Success)
        },
    )
    .say_warnings()
}
