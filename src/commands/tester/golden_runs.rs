//! The tester's part of `--check` with `--test`. Each file is run once, and nothing is shrunk.
//!
//! A file passes only if plain `--check` passes it too. So a golden file must have gridjudge's own
//! answers, and the solution is judged by those answers.

use std::path::{Path, PathBuf};

use super::report::{pass, row};
use super::running::{
    LongestStderr, RunError, Runner, StartCheck, Test, TestResult, Verdict, compare,
};
use super::{TestPlan, cannot_start, inputs};
use crate::base::text::lines;
use crate::commands::check::checklist::Row;
use crate::commands::compare::{Comparison, Difference, is_answer};
use crate::commands::golden::Checked;
use crate::commands::message::{Message, Warned};
use crate::commands::paths::input_name;
use crate::commands::streams::Input;
use crate::input::Strictness;
use crate::problems::{Problem, judge_file};

/// The command cannot be started, so no later file is worth running.
pub struct CannotStart(pub Message);

pub struct GoldenRuns<'a> {
    plan: &'a TestPlan,
    runner: &'a dyn Runner,
    check_start: Box<StartCheck>,
    /// A stderr that is shown in its own row is left out here.
    stderr: LongestStderr,
    has_shown_forgiven: bool,
    /// The first legal input on which the solution has failed.
    to_shrink: Option<PathBuf>,
}

impl<'a> GoldenRuns<'a> {
    pub fn new(plan: &'a TestPlan, runner: &'a dyn Runner) -> Result<Self, Message> {
        let (stderr, to_shrink) = Default::default();
        let check_start = cannot_start::check_for(&plan.command)?;
        Ok(Self { plan, runner, check_start, stderr, has_shown_forgiven: false, to_shrink })
    }

    pub fn run<P: Problem>(
        &mut self,
        input: Input,
        golden: Input,
    ) -> Result<Warned<Row>, CannotStart> {
        let (path, golden_path, mut warnings) =
            (input.path.clone(), golden.path.clone(), Vec::new());
        let files = inputs::read::<P>(input, self.plan.algorithm, &mut warnings)
            .and_then(|test| Ok((inputs::mismatch::<P>(&path, &test, golden)?, test)));
        let solution = self.plan.solution(self.runner, &self.check_start);
        let result = match files {
            Ok((mismatch, test)) => match solution.run(&test, solution.time_limit) {
                Ok(result) => Ok(self.row::<P>([&path, &golden_path], &result, mismatch)),
                Err(RunError::CannotStart(error)) => return Err(CannotStart(error)),
                Err(error) => Err(error.message()),
            },
            Err(error) => Err(error),
        };
        Ok(Warned { warnings, result })
    }

    fn row<P: Problem>(
        &mut self,
        paths @ [input, _]: [&Path; 2],
        result: &TestResult,
        mismatch: Option<Checked>,
    ) -> Row {
        let name = input_name(input);
        let mut row = match &mismatch {
            Some(Checked { comparison, doubt: Some(doubt) }) => {
                row::of_doubted_golden::<P>(result, comparison, doubt, self.plan)
            }
            Some(it) => row::of_wrong_golden::<P>(result, paths, &it.comparison, self.plan),
            None => {
                let comparison = compare_with_lines::<P>(&result.test, &answers_in(result));
                row::of::<P>(result, &comparison, self.plan)
            }
        };
        let is_doubted = mismatch.is_some_and(|it| it.doubt.is_some());
        if !result.is_stderr_a_clue() || is_doubted && result.verdict.is_about_answers() {
            self.stderr.add(&name, &result.run.stderr);
        }
        if is_doubted {
            return row;
        }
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

    /// The line that comes before the total.
    pub fn stderr_note(&self) -> Option<String> {
        row::stderr_note(&self.stderr)
    }

    /// The command that looks more closely at a failure, if there was one.
    pub fn next_step<P: Problem>(&self) -> Option<String> {
        Some(row::shrink_command(P::ABOUT.name, self.plan, self.to_shrink.as_ref()?))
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
