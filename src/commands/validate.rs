//! `--validate`: is this input fit to be judge data?

use std::path::Path;

use super::folder::Pair;
use super::source::{Purpose, Reported, with_cases};
use super::streams::{Output, input_name};
use super::{Inputs, Status};
use crate::base::text::counted;
use crate::input::Strictness;
use crate::problems::Problem;

pub fn run<P: Problem>(inputs: &Inputs, strictness: Strictness, output: &Output) -> Status {
    let of_pair = |pair: Pair| {
        pair.readable_input()
            .and_then(|input| file::<P>(input, strictness, output))
            .unwrap_or(Status::Refused)
    };
    let status = match inputs {
        Inputs::File(path) => file::<P>(path, strictness, output),
        Inputs::Folder(folder) => folder.open("validate").map(|contents| {
            contents.pairs.into_iter().map(of_pair).fold(Status::Success, Status::max)
        }),
    };
    status.unwrap_or(Status::Refused)
}

fn file<P: Problem>(
    path: &Path,
    strictness: Strictness,
    output: &Output,
) -> Result<Status, Reported> {
    let name = input_name(path);
    with_cases::<P, _>(path, Purpose::Validate(strictness), output, |cases| {
        let inspected = cases.find_faults();
        let notes = cases.notes();
        for fault in &notes.faults {
            output.line(fault.in_file(&name));
        }
        let unlisted = notes.fault_count - notes.faults.len() as u64;
        if unlisted > 0 {
            let total = notes.fault_count;
            output
                .line(format!("{name}: and {} ({total} in all)", counted(unlisted, "more fault")));
        }
        inspected?;
        if notes.fault_count > 0 {
            return Ok(Status::Failed);
        }
        output.line(format!(
            "{name}: valid {} input, {}",
            P::ABOUT.name,
            counted(cases.count(), "case")
        ));
        Ok(Status::Success)
    })
}
