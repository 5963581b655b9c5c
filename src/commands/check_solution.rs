//! `--check` with `--test`: runs a solution on every input, and compares its output with the
//! golden file.

use super::check::checklist::Checklist;
use super::check::{Goldens, open_golden};
use super::message::Message;
use super::streams::Output;
use super::tester::{CannotStart, GoldenRuns, Runner, TestPlan};
use super::{Status, open_and_prompt};
use crate::problems::Problem;

pub fn run<P: Problem>(
    goldens: &Goldens,
    plan: &TestPlan,
    runner: &dyn Runner,
    output: &Output,
) -> Result<Status, Message> {
    let (mut checklist, mut runs) = (Checklist::new(output), GoldenRuns::new(plan, runner));
    for (path, golden) in goldens.open(plan.algorithm)? {
        let files =
            golden.and_then(|golden| Ok((open_golden(&golden)?, open_and_prompt::<P>(&path)?)));
        let row = match files {
            Ok((golden, input)) => {
                runs.run::<P>(input, golden).map_err(|CannotStart(error)| error)?.say_warnings()
            }
            Err(error) => Err(error.with_hint(plan.refusal_hint)),
        };
        checklist.add(&path, row);
    }
    runs.stderr_note().into_iter().for_each(|note| output.line(note));
    let status = checklist.finish("");
    runs.next_step::<P>().into_iter().for_each(|line| output.line(line));
    Ok(status)
}
