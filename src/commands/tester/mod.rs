//! `--test`: runs a user's solution on the suite or on their own inputs, until it fails.
//!
//! ```text
//! plan             what the command line asks for
//! inputs           the tests: the suite, or the user's files
//!
//! run              the result of one run, and the trait that makes a run
//! shell            runs a real process
//! progress         the status line on a terminal
//! stderr           keeps and shows a solution's stderr
//! cannot_start     tells a mistyped command from a solution that failed
//! verdict          compares an output with the right answers
//! solution         runs one test under the limits, and gives the verdict
//!
//! counterexample   shrinks a failure, checks the result, and looks for its cause
//! observations     the counts that the runs give, and their words
//! cause            the causes that a report can name, and their words
//! caveat           reasons to trust a counterexample less, and their words
//!
//! one_run          the words for one failed run
//! quote            the right answers beside the solution's
//! failure_report   the text for a failure
//! pass_report      the text for a pass
//! repeat           the command lines that a report suggests
//! save             writes the failing input for `--save`
//!
//! tests            runs whole tests on simulated solutions, in simulated time
//! ```

pub mod cannot_start;
mod cause;
pub mod caveat;
mod clock;
mod counterexample;
mod failure_report;
pub mod inputs;
mod observations;
pub mod one_run;
pub mod pass_report;
mod plan;
mod progress;
mod quote;
pub mod repeat;
pub mod run;
mod save;
mod shell;
pub mod solution;
pub mod stderr;
#[cfg(test)]
mod tests;
pub mod verdict;

use super::Status;
use super::message::{Message, refuse, say};
use super::paths::STDIN_NAME;
use super::streams::Output;
use crate::base::rng::new_seed;
use crate::base::text::counted;
use crate::problems::Problem;
use pass_report::Passes;
pub use plan::TestPlan;
use run::{Runner, own_error};
pub use shell::Shell;
use verdict::Verdict;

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
        let (found, run_error) = counterexample::find::<P>(solution, &passes, result);
        runner.show_progress("");
        output.line(failure_report::of::<P>(&found, &name, &passes, plan));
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
