//! The tester's part of `--check` with `--test`. Each file is run once, and nothing is shrunk.
//!
//! For a legal input, gridjudge's answers decide, and a golden file that differs from them is wrong.
//! For any other input the golden file decides, so even an input that gridjudge cannot solve is run.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::report::{pass, row};
use super::running::{
    LongestStderr, RunError, Runner, StartCheck, Test, TestResult, Verdict, compare, judge,
};
use super::second_opinion::SecondOpinion;
use super::whole_file::{self, Unreadable};
use super::{TestPlan, cannot_start};
use crate::base::text::lines;
use crate::commands::check::checklist::Row;
use crate::commands::compare::{Comparison, Difference, is_answer, normalised};
use crate::commands::golden::Fit;
use crate::commands::message::{Message, Warned};
use crate::commands::paths::input_name;
use crate::commands::streams::Input;
use crate::commands::test_input;
use crate::input::Strictness;
use crate::problems::{Algorithm, Problem, judge_file, legality};

/// The command cannot be started, so no later file is worth running.
pub struct CannotStart(pub Message);

pub struct GoldenRuns<'a> {
    plan: &'a TestPlan,
    runner: &'a dyn Runner,
    check_start: Box<StartCheck>,
    /// A stderr that is shown in its own row is left out here.
    stderr: LongestStderr,
    has_shown_forgiven: bool,
    /// The failures about which `--test` without `--check` could say more.
    failures: Vec<Failure>,
}

struct Files {
    /// The input with the answers that decide.
    test: Rc<Test>,
    /// The input with gridjudge's own answers, if gridjudge can solve it.
    ours: Option<Rc<Test>>,
    golden: Golden,
}

/// What gridjudge's own answers say about a golden file.
enum Golden {
    /// It has the same answers, or gridjudge has none.
    Undisputed,
    Wrong(PathBuf, Comparison),
    /// It differs, but the input is not legal.
    Disputed(Fit),
}

struct Failure {
    input: PathBuf,
    /// True if the input is legal, and the solution also fails by gridjudge's own answers.
    can_be_shrunk: bool,
}

impl<'a> GoldenRuns<'a> {
    pub fn new(plan: &'a TestPlan, runner: &'a dyn Runner) -> Self {
        let (stderr, failures) = Default::default();
        let check_start = Box::new(cannot_start::check_for(&plan.command));
        Self { plan, runner, check_start, stderr, has_shown_forgiven: false, failures }
    }

    pub fn run<P: Problem>(
        &mut self,
        input: Input,
        golden: Input,
    ) -> Result<Warned<Row>, CannotStart> {
        let (path, mut warnings) = (input.path.clone(), Vec::new());
        let files = self.read::<P>(input, golden, &mut warnings);
        let solution = self.plan.solution(self.runner, &self.check_start);
        let ran = match files.map(|it| (solution.run(&it.test, solution.time_limit), it)) {
            Ok((Ok(result), files)) => Ok((result, files)),
            Ok((Err(RunError::CannotStart(error)), _)) => return Err(CannotStart(error)),
            Ok((Err(error), _)) => Err(error.message()),
            Err(error) => Err(error),
        };
        let result = ran.map(|(result, files)| self.row::<P>(&path, &result, files));
        Ok(Warned { warnings, result })
    }

    fn read<P: Problem>(
        &self,
        input: Input,
        golden: Input,
        warnings: &mut Vec<Message>,
    ) -> Result<Files, Message> {
        let (path, golden_path, algorithm) =
            (input.path.clone(), golden.path.clone(), self.plan.algorithm);
        let input = whole_file::input::<P>(input, Unreadable::IsRun)?;
        let ours = own_test::<P>(&path, &input, algorithm, warnings)?;
        let text = whole_file::golden(golden, &input)?;
        let (answers, _) =
            normalised(&text).map_err(|error| Message::cannot("read", &golden_path, error))?;
        let golden = match ours.as_ref().and_then(|ours| Some((ours, ours.misfit::<P>(&text)?))) {
            Some((test, fit))
                if legality::first_fault::<P>(&input, Algorithm::Original).is_none() =>
            {
                let golden = Golden::Wrong(golden_path, fit.comparison);
                return Ok(Files { test: Rc::clone(test), ours, golden });
            }
            Some((_, fit)) => Golden::Disputed(fit),
            None => Golden::Undisputed,
        };
        let mut test = Test { input, answers, cases: 0, algorithm };
        test.cases = ours.as_ref().map_or(test.answer_count(), |ours| ours.cases);
        Ok(Files { test: Rc::new(test), ours, golden })
    }

    fn row<P: Problem>(&mut self, path: &Path, result: &TestResult, files: Files) -> Row {
        let (name, Files { ours, golden, .. }) = (input_name(path), files);
        let has_passed = result.verdict == Verdict::Passed;
        // No solution can be compared with a golden file that has too many or too few answers.
        let has_wrong_length = matches!(&golden, Golden::Disputed(_))
            && result.test.answer_count() != result.test.cases
            && has_wrong_output(result);
        let mut row = match &golden {
            Golden::Wrong(golden, it) => {
                row::of_wrong_golden::<P>(result, [path, golden], it, self.plan)
            }
            Golden::Disputed(fit) if has_wrong_length => {
                row::of_golden_of_wrong_length(result, &fit.comparison, self.plan)
            }
            _ => {
                let comparison = compare_with_lines::<P>(&result.test, &answers_in(result));
                row::of::<P>(result, &comparison, self.plan)
            }
        };
        if !result.is_stderr_a_clue() || has_wrong_length {
            self.stderr.add(&name, &result.run.stderr);
        }
        if let Some(quirk) = result.forgiven().filter(|_| has_passed && !self.has_shown_forgiven) {
            self.has_shown_forgiven = true;
            row.details.push(pass::forgiven(&name, quirk));
        }
        let mut doubts_golden = false;
        if let (Golden::Disputed(fit), Some(ours)) = (golden, &ours) {
            doubts_golden = fit.exact_advice.is_none();
            row.details.push(row::second_opinion(SecondOpinion::of(ours, result, fit)));
        }
        if !has_passed {
            let fault = result.test.first_fault::<P>();
            let can_be_shrunk =
                fault.is_none() && ours.is_some_and(|ours| also_fails_by(&ours, result));
            if can_be_shrunk || doubts_golden {
                self.failures.push(Failure { input: path.into(), can_be_shrunk });
            }
            row.details.extend(fault.map(|fault| row::illegal_input(path, &fault)));
        }
        row
    }

    /// The line that comes before the total.
    pub fn stderr_note(&self) -> Option<String> {
        row::stderr_note(&self.stderr)
    }

    /// The command that looks more closely at a failure, if there was one.
    pub fn next_step<P: Problem>(&self) -> Option<String> {
        let failure = self.failures.iter().find(|it| it.can_be_shrunk).or(self.failures.first())?;
        Some(row::next_step(P::ABOUT.name, self.plan, &failure.input, failure.can_be_shrunk))
    }
}

/// Gives `None` for an input that can be a test, although gridjudge cannot solve it.
fn own_test<P: Problem>(
    path: &Path,
    input: &[u8],
    algorithm: Algorithm,
    warnings: &mut Vec<Message>,
) -> Result<Option<Rc<Test>>, Message> {
    const WARNING: &str =
        "warning: gridjudge cannot solve this input, so it cannot confirm the golden file: ";
    let solved = test_input::read_text::<P, _>(path, input, algorithm, |cases| {
        Test::solve(input, cases).map_err(|mut refusal| {
            refusal.0.text.insert_str(0, WARNING);
            refusal
        })
    });
    match solved.add_warnings_to(warnings) {
        Ok(test) => Ok(Some(test)),
        Err(warning) => {
            test_input::check_unsolved::<P>(path, input)?;
            warnings.push(warning);
            Ok(None)
        }
    }
}

/// Whether the run would also fail if `ours` were the golden answers.
fn also_fails_by(ours: &Test, result: &TestResult) -> bool {
    !has_wrong_output(result) || judge(ours, &result.run.stdout) != Verdict::Passed
}

fn has_wrong_output(result: &TestResult) -> bool {
    matches!(result.verdict, Verdict::WrongAnswer(_) | Verdict::WrongFormat(_))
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
            if cases.count() < *number {
                break;
            }
            *input_line = Some(cases.line());
        }
    }
    comparison
}
