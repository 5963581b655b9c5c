//! `--check` with `--test`: runs the solution once on every input. Nothing is shrunk.
//!
//! A file passes only if plain `--check` passes it too. So a golden file must have gridjudge's own
//! answers, and the solution is judged by those answers.

use std::path::{Path, PathBuf};

use super::report::{pass, row};
use super::running::{LongestStderr, RunError, Runner, Test, TestResult, Verdict, compare};
use super::{TestPlan, cannot_start, inputs};
use crate::base::text::lines;
use crate::commands::Status;
use crate::commands::check::checklist::{Checklist, Row};
use crate::commands::check::{Goldens, open_pair};
use crate::commands::compare::{Comparison, Difference, is_answer};
use crate::commands::golden::Checked;
use crate::commands::message::{Message, Warned};
use crate::commands::paths::input_name;
use crate::commands::streams::Output;
use crate::input::Strictness;
use crate::problems::{Problem, judge_file};

pub fn run<P: Problem>(
    goldens: &Goldens,
    plan: &TestPlan,
    runner: &dyn Runner,
    output: &Output,
) -> Result<Status, Message> {
    // A refused input gets its own row, unless it may be a word of a COMMAND that lacks its quotes.
    if plan.quotes_hint.is_some() {
        inputs::refuse_stray_words::<P>(plan)?;
    }
    let check_start = cannot_start::check_for(&plan.command)?;
    let solution = plan.solution(runner, &check_start);
    let (mut checklist, mut notes) = (Checklist::new(output), Notes::default());
    for (input, golden) in goldens.open(plan.algorithm)? {
        let files = Warned::collecting(|warnings| {
            let golden = golden?;
            let [input_file, golden_file] = open_pair::<P>(&input, &golden)?;
            let test = inputs::read::<P>(input_file, plan.algorithm, warnings)?;
            Ok((inputs::mismatch::<P>(&input, &test, golden_file)?, test, golden))
        });
        let row = match files.say_warnings() {
            Ok((mismatch, test, golden)) => match solution.run(&test, solution.time_limit) {
                Ok(result) => Ok(notes.row::<P>([&input, &golden], &result, mismatch, plan)),
                // No later file is worth running.
                Err(RunError::CannotStart(error)) => return Err(error),
                Err(error) => Err(error.message()),
            },
            Err(error) => Err(error),
        };
        checklist.add(&input, row);
    }
    row::stderr_note(&notes.stderr).into_iter().for_each(|note| output.line(note));
    let status = checklist.finish("");
    if let Some(input) = notes.to_shrink {
        output.line(row::shrink_command(P::ABOUT.name, plan, &input));
    }
    Ok(status)
}

/// What is said only once for all the files.
#[derive(Default)]
struct Notes {
    /// A stderr that is shown in its own row is left out here.
    stderr: LongestStderr,
    has_shown_forgiven: bool,
    /// The first legal input on which the solution has failed.
    to_shrink: Option<PathBuf>,
}

impl Notes {
    /// Gives the row for one run, and keeps what is said later.
    fn row<P: Problem>(
        &mut self,
        paths @ [input, _]: [&Path; 2],
        result: &TestResult,
        mismatch: Option<Checked>,
        plan: &TestPlan,
    ) -> Row {
        let name = input_name(input);
        if !result.is_stderr_a_clue() {
            self.stderr.add(&name, &result.run.stderr);
        }
        if let Some(Checked { comparison, doubt: Some(doubt) }) = &mismatch {
            return row::of_doubted_golden::<P>(result, comparison, doubt, plan);
        }
        let mut row = match mismatch {
            Some(it) => row::of_wrong_golden::<P>(result, paths, &it.comparison, plan),
            None => {
                let comparison = compare_with_lines::<P>(&result.test, &answers_in(result));
                row::of::<P>(result, &comparison, plan)
            }
        };
        if result.verdict != Verdict::Passed {
            match result.test.first_fault::<P>() {
                Some(fault) => row.details.push(row::illegal_input(input, &fault)),
                None => _ = self.to_shrink.get_or_insert(input.into()),
            }
        } else if let Some(quirk) = result.forgiven().filter(|_| !self.has_shown_forgiven) {
            self.has_shown_forgiven = true;
            row.details.push(pass::forgiven(&name, quirk));
        }
        row
    }
}

/// The output without its lines of debugging.
fn answers_in(TestResult { run, verdict, .. }: &TestResult) -> Vec<u8> {
    match verdict.has_stray_lines() {
        true => Vec::from_iter(lines(&run.stdout).filter(|line| is_answer(line))).join(&b'\n'),
        false => run.stdout.clone(),
    }
}

/// Compares the `text` with the answers of the `test`, and finds the input line of each difference.
fn compare_with_lines<P: Problem>(test: &Test, text: &[u8]) -> Comparison {
    let mut comparison = compare(test, text);
    let mut cases = judge_file::open::<P>(&test.input[..], Strictness::Lenient, test.algorithm);
    for difference in &mut comparison.first_differences {
        if let Difference::Case { number, input_line, .. } = difference {
            while cases.count() < *number && matches!(cases.next(), Ok(Some(_))) {}
            *input_line = Some(cases.line());
        }
    }
    comparison
}
