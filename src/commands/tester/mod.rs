//! `--test`: runs a user's solution on the suite or on their own inputs, until it fails.
//!
//! ```text
//! running          runs the solution, and gives each run a verdict
//! finding          finds out why it fails, and returns a diagnosis
//! report           has every sentence of a report
//!
//! plan             what the command line asks for
//! inputs           the tests: the suite, or the user's files
//! whole_file       reads one of those files into memory
//! cannot_start     tells a mistyped command from a solution that failed
//! save             writes the failing input for `--save`
//! check            `--check` with `--test`
//! tests            runs whole tests on simulated solutions, in simulated time
//! ```

mod cannot_start;
pub mod check;
mod finding;
mod inputs;
mod plan;
mod report;
mod running;
mod save;
#[cfg(test)]
mod tests;
mod whole_file;

use super::Status;
use super::message::{Message, refuse, say};
use super::streams::Output;
use crate::base::rng::new_seed;
use crate::problems::Problem;
use finding::Diagnosis;
pub use plan::TestPlan;
use report::ending;
pub use running::Shell;
use running::{Passes, RunError, Runner, Test, Verdict};
use save::Target;

/// All that a test has found.
struct Tested<'a> {
    seed: u64,
    passes: Passes,
    /// The number of inputs that could not be tested.
    refused: u64,
    /// The name of the input that failed, and why it failed.
    failure: Option<(String, Diagnosis)>,
    target: Option<Target<'a>>,
}

pub fn run<P: Problem>(
    plan: &TestPlan,
    runner: &dyn Runner,
    output: &Output,
) -> Result<Status, Message> {
    Ok(finish::<P>(&test::<P>(plan, runner)?, plan, output))
}

fn test<'a, P: Problem>(plan: &'a TestPlan, runner: &dyn Runner) -> Result<Tested<'a>, Message> {
    inputs::refuse_stray_words::<P>(plan)?;
    let check_start = cannot_start::check_for(&plan.command)?;
    let (seed, solution) =
        (plan.seed.unwrap_or_else(new_seed), plan.solution(runner, &check_start));
    let target = plan.save.as_deref().map(Target::before_the_runs).transpose()?;
    let mut tested = Tested { seed, passes: Passes::default(), refused: 0, failure: None, target };
    for entry in inputs::of::<P>(plan, seed)? {
        let (name, test) = match entry.say_warnings() {
            Ok(entry) => entry,
            Err(error) => {
                say(error);
                tested.refused += 1;
                continue;
            }
        };
        runner.show_progress(&format!("{} passed; running {name}", tested.passes.files));
        let result = solution.run(&test, solution.longer_limit());
        runner.show_progress("");
        let result = result.map_err(|error| error.message())?;
        if result.verdict == Verdict::Passed {
            tested.passes.add(&name, &result);
            continue;
        }

        runner.defer_interrupts();
        let diagnosis = finding::diagnose::<P>(solution, &tested.passes, result);
        runner.show_progress("");
        // The program may have changed, so the runs before this one say nothing about it.
        if let Some(RunError::CannotStart(error)) = diagnosis.error {
            return Err(error);
        }
        tested.failure = Some((name, diagnosis));
        break;
    }
    Ok(tested)
}

/// Prints the report, and saves the failing input.
fn finish<P: Problem>(tested: &Tested, plan: &TestPlan, output: &Output) -> Status {
    let Tested { seed, passes, refused, failure, target } = tested;
    let mut errors = Vec::new();
    if let Some((name, diagnosis)) = failure {
        output.line(report::failure::of::<P>(diagnosis, name, passes, plan));
        output.flush();
        let error = diagnosis.error.as_ref().filter(|it| !it.is_interrupt());
        errors.extend(error.map(RunError::message));
        let test = &diagnosis.shown.test;
        errors.extend(target.as_ref().and_then(|it| save::<P>(it, test, plan, output).err()));
    } else if let Some(report) = report::pass::of(passes, *refused, &P::ABOUT) {
        output.line(report);
    }
    if failure.is_some() || passes.files > 0 {
        // Stdin is checked only now, to give a slow writer as much time as possible.
        let has_unused_stdin = inputs::has_unused_stdin(plan);
        output.line(ending::repeat(P::ABOUT.name, plan, *seed, has_unused_stdin));
    }
    output.flush();
    let status = match failure {
        _ if *refused > 0 => Status::Refused,
        Some(_) => Status::Failed,
        None => Status::Success,
    };
    errors.into_iter().map(refuse).fold(status, Status::max)
}

fn save<P: Problem>(
    target: &Target,
    test: &Test,
    plan: &TestPlan,
    output: &Output,
) -> Result<(), Message> {
    match target {
        Target::File(path) => {
            output.line(ending::saved(&save::file::write::<P>(path, test)?, P::ABOUT.name, plan))
        }
        Target::Folder(folder) => {
            let added = save::folder::add::<P>(folder, plan.inputs.recursive, test, output)?;
            output.line(ending::added(&added));
            output.flush();
            added.golden.say_warnings()?;
        }
    }
    Ok(())
}
