//! `--validate`: is this input fit to be judge data?

use std::path::Path;

use super::cases::{Cases, Purpose, with_cases};
use super::{Context, Status};
use crate::base::text::counted;
use crate::commands::streams::input_name;
use crate::input::Refusal;
use crate::problems::Problem;

pub fn run<P: Problem>(path: &Path, context: Context) -> Status {
    let (name, output) = (input_name(path), context.output);
    let status = with_cases::<P, _>(path, Purpose::Validate, context, |cases| {
        let inspected = inspect(cases);
        let notes = cases.reader.notes();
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
            counted(cases.count, "case")
        ));
        Ok(Status::Success)
    });
    status.unwrap_or(Status::Refused)
}

fn inspect<P: Problem>(cases: &mut Cases<P>) -> Result<(), Refusal> {
    while cases.next()?.is_some() {
        cases.solve()?;
        if let Some(fault) = cases.problem.fault() {
            let line = cases.reader.case_line();
            cases.reader.notes().fault(line, || fault);
        }
    }
    Ok(())
}
