//! `--validate`: is this input fit to be judge data?

use std::path::Path;

use super::Status;
use super::source::{Purpose, with_cases};
use super::streams::{Output, input_name};
use crate::base::text::counted;
use crate::problems::Problem;

pub fn run<P: Problem>(path: &Path, output: &Output) -> Status {
    let name = input_name(path);
    let status = with_cases::<P, _>(path, Purpose::Validate, output, |cases| {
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
    });
    status.unwrap_or(Status::Refused)
}
