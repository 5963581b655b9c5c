//! `--check` with `--test`: runs a solution on every input, and compares its output with the
//! golden file.

use super::Status;
use super::check::checklist::Checklist;
use super::check::{Goldens, open_pair};
use super::message::Message;
use super::streams::Output;
use super::tester::{CannotStart, GoldenRuns, Runner, TestPlan, refuse_stray_words};
use crate::problems::Problem;

pub fn run<P: Problem>(
    goldens: &Goldens,
    plan: &TestPlan,
    runner: &dyn Runner,
    output: &Output,
) -> Result<Status, Message> {
    // Every other input that is refused gets its own row.
    if plan.quotes_hint.is_some() {
        refuse_stray_words::<P>(plan)?;
    }
    let (mut checklist, mut runs) = (Checklist::new(output), GoldenRuns::new(plan, runner)?);
    for (path, golden) in goldens.open(plan.algorithm)? {
        let row = match golden.and_then(|golden| open_pair::<P>(&path, &golden)) {
            Ok([input, golden]) => {
                runs.run::<P>(input, golden).map_err(|CannotStart(error)| error)?.say_warnings()
            }
            Err(error) => Err(error),
        };
        checklist.add(&path, row);
    }
    runs.stderr_note().into_iter().for_each(|note| output.line(note));
    let status = checklist.finish("");
    runs.next_step::<P>().into_iter().for_each(|line| output.line(line));
    Ok(status)
}
