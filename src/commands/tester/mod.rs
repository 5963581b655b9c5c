//! `--test`: runs a user's solution on the suite or on their own inputs, until it fails.
//!
//! ```text
//! plan             what the command line asks for
//! inputs           the tests: the suite, or the user's files
//! goldens          with `--check`: runs every file against its golden file
//!
//! run              the result of one run, and the trait that makes a run
//! shell            runs a real process; in unit tests, `made_up` simulates a run
//! cannot_start     tells a mistyped command from a solution that failed
//! verdict          compares an output with the right answers
//! solution         runs one test under the limits, and gives the verdict
//!
//! counterexample   shrinks a failure, checks the result, and tells a slow solution from a hang
//! smaller_inputs   which inputs the shrinking tries, and in what order
//! cause            experiments that show why the solution fails
//! caveat           reasons to trust a counterexample less
//!
//! failure_report   the text for a failure
//! pass_report      the text for a pass
//! ```

mod cannot_start;
mod cause;
mod caveat;
mod counterexample;
mod failure_report;
pub mod goldens;
mod inputs;
#[cfg(test)]
mod made_up;
mod pass_report;
mod plan;
mod progress;
mod repeat;
mod run;
mod shell;
mod smaller_inputs;
mod solution;
mod stderr;
mod verdict;

use std::io::Write;
use std::path::Path;

use super::message::{Message, refuse, say};
use super::streams::{Output, own_stream_at};
use super::{Status, draft};
use crate::base::rng::new_seed;
use crate::base::system::{self, HeldInterrupts};
use crate::base::text::{counted, printable};
use crate::problems::Problem;
use counterexample::Context;
use pass_report::Passes;
pub use plan::TestPlan;
use progress::Progress;
use shell::Shell;
use verdict::Verdict;

pub fn run<P: Problem>(plan: &TestPlan, output: &Output) -> Result<Status, Message> {
    let (seed, progress) = (plan.seed.unwrap_or_else(new_seed), Progress::new());
    let print_last_lines = || {
        // Stdin is checked last, to give a slow writer as much time as possible.
        inputs::unused_stdin(plan).into_iter().for_each(|note| output.line(note));
        output.line(format!("repeat: {}", repeat::line(P::ABOUT.name, plan, &plan.inputs, seed)));
    };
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
        progress.show(&format!("{} passed; running {name}", passes.files));
        let result = plan.run(&test);
        progress.clear();
        let result = result?;
        if passes.files == 0 {
            cannot_start::check(&plan.command, &result.run)?;
        }
        if result.verdict == Verdict::Passed {
            passes.add(&name, &result);
            continue;
        }

        // From here on, Ctrl-C stops the shrinking, and ends the process only after the report.
        let _interrupts = HeldInterrupts::new();
        let shell = Shell(&plan.command);
        let context = Context {
            solution: plan.solution(&shell),
            slowest_pass: (passes.cases > 0).then_some(passes.wall.0),
            stack: system::stack_limits(),
            on_progress: &|text| progress.show(text),
        };
        let (found, own_error) = counterexample::find::<P>(&context, result);
        progress.clear();
        output.line(failure_report::of::<P>(&found, &name, passes.files, plan));
        output.flush();
        let saved = plan.save.as_ref().map(|path| save(path, &found.result.test.input, output));
        print_last_lines();
        output.flush();
        let errors = [own_error.map(cannot_start::own_error), saved.and_then(Result::err)];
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

fn save(path: &Path, input: &[u8], output: &Output) -> Result<(), Message> {
    match own_stream_at(path) {
        Some(mut stream) => {
            stream.write_all(input).map_err(|error| Message::cannot("write", path, error))?;
        }
        None => draft::create_or_replace(path, input)?,
    }
    output.line(format!("saved: {}", printable(path)));
    Ok(())
}
