//! The last lines of a report.

use std::path::Path;

use super::repeat;
use crate::base::text::printable;
use crate::commands::paths::folder_of;
use crate::commands::quoting::record_flags;
use crate::commands::record::Recorded;
use crate::commands::tester::TestPlan;
use crate::commands::tester::save::file::{Before, Saved, StaleGolden};
use crate::commands::tester::save::folder::Added;

pub fn saved(
    Saved { path, before, stale_goldens }: &Saved,
    problem: &str,
    plan: &TestPlan,
) -> String {
    let name = printable(path);
    let mut lines = vec![format!("saved: {name}")];
    lines.extend(match before {
        Before::Nothing => None,
        Before::SameContent => Some(format!("note: {name} already had this content")),
        Before::OtherContent { backup } => {
            Some(format!("note: {name} was replaced; its old content is in {}", printable(backup)))
        }
    });
    lines.extend(stale_goldens.iter().map(|golden| stale_golden(golden, path, problem, plan)));
    lines.join("\n")
}

pub fn added(Added { input, is_new, golden }: &Added) -> String {
    let input = printable(input);
    let start = match is_new {
        true => format!("saved: {input}"),
        false => format!("note: {input} already has this input"),
    };
    match &golden.result {
        Ok(Recorded::Written(golden)) if *is_new => {
            format!("{start}\nnote: its golden file is {}", printable(golden))
        }
        Ok(Recorded::Written(golden)) => {
            format!(
                "{start}\nnote: its golden file was missing, so gridjudge wrote {}",
                printable(golden)
            )
        }
        _ => start,
    }
}

fn stale_golden(stale: &StaleGolden, input: &Path, problem: &str, plan: &TestPlan) -> String {
    let golden = &stale.path;
    if let Some(doubt) = &stale.doubt {
        return format!("note: {}: {doubt}", printable(golden));
    }
    format!(
        "note: the golden file {} does not fit the new {}; move it away or delete it, and then run: gridjudge {problem} {}",
        printable(golden),
        printable(input),
        record_flags(folder_of(input), plan.algorithm)
    )
}

/// A user who gave data on stdin may believe that it was tested.
pub fn repeat(problem: &str, plan: &TestPlan, seed: u64, has_unused_stdin: bool) -> String {
    let note = match has_unused_stdin {
        true if plan.seed.is_some() => {
            "note: the data on stdin was not used; to test it, give `-` as FILE in place of --seed\n"
        }
        true => "note: the data on stdin was not used; to test it, give `-` as FILE\n",
        false => "",
    };
    format!("{note}{}", repeat::line("repeat", problem, plan, &plan.inputs.paths, seed))
}
