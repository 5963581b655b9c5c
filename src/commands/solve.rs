//! The default mode, and `--explain`: one judge line for each case.

use std::path::Path;

use super::cases::{Purpose, with_cases};
use super::{Context, Status};
use crate::base::text::counted;
use crate::input::Refusal;
use crate::problems::Problem;
use crate::problems::report::Report;

pub fn run<P: Problem>(path: &Path, explain: bool, only: Option<u64>, context: Context) -> Status {
    let output = context.output;
    let answered = with_cases::<P, _>(path, Purpose::Answer, context, |cases| {
        while !output.has_failed()
            && let Some(number) = cases.next()?
        {
            if only.is_some_and(|only| only != number) {
                continue;
            }
            let answer = cases.solve()?;
            output.append(|out| P::write_line(number, answer, out));
            if explain {
                let mut report = Report::default();
                cases.problem.explain(answer, &mut report);
                output.append(|out| out.extend_from_slice(report.text.as_bytes()));
            }
            if only.is_some() {
                return Ok(());
            }
        }
        only.map_or(Ok(()), |only| {
            let cause =
                format!("there is no case {only}: the input has {}", counted(cases.count, "case"));
            Err(Refusal::of_whole_input(cause))
        })
    });
    // A failed write cuts the reading short. Whether that is an error is for the output to say.
    if answered.is_some() || output.has_failed() { Status::Success } else { Status::Refused }
}
