//! `--test`: runs a user's solution on the suite or on their own inputs, until it fails.
//!
//! [`running`] runs it, [`finding`] finds out why it fails, and [`report`] has the words.

mod finding;
pub mod inputs;
mod plan;
pub mod report;
pub mod running;
mod save;
#[cfg(test)]
mod tests;

use super::Status;
use super::message::{Message, refuse, say};
use super::paths::STDIN_NAME;
use super::streams::Output;
use crate::base::rng::new_seed;
use crate::base::text::counted;
use crate::problems::Problem;
pub use plan::TestPlan;
use report::pass::Passes;
use report::{failure, repeat};
pub use running::shell::Shell;
use running::verdict::Verdict;
use running::{Runner, cannot_start, own_error};

pub fn run<P: Problem>(
    plan: &TestPlan,
    runner: &dyn Runner,
    output: &Output,
) -> Result<Status, Message> {
    let (seed, solution) = (plan.seed.unwrap_or_else(new_seed), plan.solution(runner));
    let print_last_lines = || {
        // Stdin is checked last, to give a slow writer as much time as possible.
        inputs::unused_stdin(plan).into_iter().for_each(|note| output.line(note));
        output.line(format!("repeat: {}", repeat::line(P::ABOUT.name, plan, &plan.inputs, seed)));
    };
    let mut target = plan.save.as_ref().map(|path| save::Target::before_the_runs(path, plan));
    let (mut passes, mut refused) = (Passes::default(), 0);
    for entry in inputs::of::<P>(plan, seed).say_warnings()? {
        let (name, test) = match entry.say_warnings() {
            Ok(entry) => entry,
            Err(error) => {
                say(error.with_hint(plan.refusal_hint.filter(|_| refused == 0)));
                refused += 1;
                continue;
            }
        };
        if let Some(target) = target.as_mut().filter(|_| name == STDIN_NAME) {
            target.see_stdin(&test.input);
        }
        runner.show_progress(&format!("{} passed; running {name}", passes.files));
        let result = solution.run(&test);
        runner.show_progress("");
        let result = result.map_err(own_error)?;
        if passes.files == 0 {
            cannot_start::check(&plan.command, &result.run)?;
        }
        if result.verdict == Verdict::Passed {
            passes.add(&name, &result);
            continue;
        }

        runner.defer_interrupts();
        let (found, run_error) = finding::find::<P>(solution, &passes, result);
        runner.show_progress("");
        output.line(failure::of::<P>(&found, &name, &passes, plan));
        output.flush();
        let saved = target.map(|target| target.write::<P>(&found.result.test, plan));
        saved.iter().flatten().flatten().for_each(|line| output.line(line));
        print_last_lines();
        output.flush();
        let errors = [run_error.map(own_error), saved.and_then(Result::err)];
        let status = if refused == 0 { Status::Failed } else { Status::Refused };
        return Ok(errors.into_iter().flatten().map(refuse).fold(status, Status::max));
    }
    let refusals = (refused > 0).then(|| format!("refused: {}; ", counted(refused, "input")));
    let refusals = refusals.unwrap_or_default();
    if passes.files > 0 {
        output.line(format!("{refusals}{}", passes.summary(&P::ABOUT).join("\n")));
        print_last_lines();
    } else if refused > 1 {
        output.line(refusals + "the solution was not run on any input");
    }
    Ok(if refused == 0 { Status::Success } else { Status::Refused })
}
