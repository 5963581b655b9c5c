//! `--check` with `--test`: runs a solution on every input, and compares its output with the
//! golden file. The runs and the verdicts come from [`super::tester`].
//!
//! The golden file decides, so even an input that gridjudge cannot solve is run.
//!
//! ```text
//! row              the lines about one file
//! second_opinion   what gridjudge's own answers say about a golden file
//! ```

mod row;
mod second_opinion;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::check::checklist::{Checklist, Row};
use super::check::{Goldens, open_golden};
use super::compare::normalised;
use super::message::{Message, say};
use super::paths::input_name;
use super::streams::Output;
use super::{Inputs, Status, open_and_prompt};
use crate::commands::tester::TestPlan;
use crate::commands::tester::inputs;
use crate::commands::tester::report::pass::forgiven;
use crate::commands::tester::report::repeat;
use crate::commands::tester::report::stderr::LongestStderr;
use crate::commands::tester::running::cannot_start;
use crate::commands::tester::running::solution::TestResult;
use crate::commands::tester::running::verdict::{Test, Verdict};
use crate::commands::tester::running::{Runner, own_error};
use crate::problems::Problem;

pub fn run<P: Problem>(
    goldens: &Goldens,
    plan: &TestPlan,
    runner: &dyn Runner,
    output: &Output,
) -> Result<Status, Message> {
    let (mut checklist, mut so_far) = (Checklist::new(output), SoFar::default());
    for (path, golden) in goldens.open()? {
        let test = golden.and_then(|golden| read::<P>(&path, &golden, plan));
        let test = test.map_err(|error| error.with_hint(plan.refusal_hint));
        let result = test.and_then(|test| plan.solution(runner).run(&test).map_err(own_error));
        if let Ok(result) = &result
            && !so_far.has_run
        {
            cannot_start::check(&plan.command, &result.run)?;
        }
        checklist.add(&path, result.map(|result| so_far.add::<P>(&path, result, plan)));
    }
    so_far.stderr.note().into_iter().for_each(|note| output.line(note));
    let status = checklist.finish("");
    so_far.next_step::<P>(plan).into_iter().for_each(|line| output.line(line));
    Ok(status)
}

fn read<P: Problem>(input: &Path, golden: &Path, plan: &TestPlan) -> Result<Rc<Test>, Message> {
    let answers = normalised(&inputs::read(open_golden(golden)?)?);
    let (answers, _) = answers.map_err(|error| Message::cannot("read", golden, error))?;
    let input = inputs::read_input(open_and_prompt::<P>(input)?)?;
    Ok(Rc::new(Test { input, answers, algorithm: plan.algorithm }))
}

/// What the earlier files mean for the rest of the report.
#[derive(Default)]
struct SoFar {
    has_run: bool,
    /// A crash is left out here, because its own row shows its stderr.
    stderr: LongestStderr,
    has_shown_forgiven: bool,
    failures: Vec<Failure>,
}

struct Failure {
    input: PathBuf,
    /// True if the input is legal, and the solution also fails by gridjudge's own answers.
    can_be_shrunk: bool,
}

impl SoFar {
    fn add<P: Problem>(&mut self, path: &Path, mut result: TestResult, plan: &TestPlan) -> Row {
        self.has_run = true;
        inputs::count_warning::<P>(path, &result.test).into_iter().for_each(say);
        let ours = second_opinion::own_test::<P>(path, &result.test).map_err(say).ok();
        let mut row = row::of::<P>(&mut result, plan);
        if !matches!(result.verdict, Verdict::Crash(_)) {
            self.stderr.add(&input_name(path), &result.run.stderr);
        }
        if row.has_passed && !self.has_shown_forgiven {
            let note = forgiven(&input_name(path), &result);
            self.has_shown_forgiven = note.is_some();
            row.details.extend(note);
        }
        row.details.extend(ours.as_ref().and_then(|ours| second_opinion::note(ours, &result)));
        if !row.has_passed {
            let fault = result.test.first_fault::<P>();
            let can_be_shrunk = fault.is_none()
                && ours.is_some_and(|ours| second_opinion::also_fails_by(&ours, &result));
            self.failures.push(Failure { input: path.into(), can_be_shrunk });
            row.details.extend(fault.map(|fault| row::illegal_input_note(path, &fault)));
        }
        row
    }

    /// The command that looks more closely at a failure, if there was one.
    fn next_step<P: Problem>(&self, plan: &TestPlan) -> Option<String> {
        let (label, failure) = match self.failures.iter().find(|failure| failure.can_be_shrunk) {
            Some(failure) => ("shrink", failure),
            None => (
                "none of these failures can be shrunk; to test against gridjudge's own answers, run",
                self.failures.first()?,
            ),
        };
        let inputs = Inputs { paths: vec![failure.input.clone()], recursive: false };
        Some(format!("{label}: {}", repeat::line(P::ABOUT.name, plan, &inputs, 0)))
    }
}
