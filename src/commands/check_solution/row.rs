//! The lines of the report that are about one file.

use std::path::Path;

use crate::commands::check::checklist::Row;
use crate::commands::check::cost;
use crate::commands::check::details::{self, Compared};
use crate::commands::compare::Difference;
use crate::commands::paths::input_name;
use crate::commands::tester::TestPlan;
use crate::commands::tester::report::caveat::{Caveat, ILLEGAL_INPUT};
use crate::commands::tester::report::one_run;
use crate::commands::tester::report::pass::over_the_judges_memory;
use crate::commands::tester::report::stderr;
use crate::commands::tester::running::solution::TestResult;
use crate::commands::tester::running::verdict::Verdict;
use crate::input::{Diagnostic, Strictness};
use crate::problems::{Problem, judge_file};

pub fn of<P: Problem>(result: &mut TestResult, plan: &TestPlan) -> Row {
    add_input_lines::<P>(result);
    let TestResult { test, run, verdict, mismatch, was_slow_once, .. } = &*result;
    let mut details = one_run::facts(result, plan);
    if *verdict == Verdict::WrongAnswer && run.printed_nothing() {
        details.push("the solution printed nothing to stdout".into());
    } else {
        details.extend(details::of(&mismatch.comparison, Compared::SolutionWithGolden));
    }
    details.extend(one_run::after_the_answers(result));
    details.extend(was_slow_once.then(|| format!("note: {}", Caveat::SlowOnce)));
    if matches!(verdict, Verdict::Crash(_)) && !run.stderr.is_empty() {
        details.push(format!("its stderr:{}", stderr::quoted(&run.stderr)));
    }
    let has_passed = *verdict == Verdict::Passed;
    let summary = if has_passed {
        details.extend(over_the_judges_memory(run.peak(), &P::ABOUT));
        format!("{}, {}", cost(test.cases(), run.usage.wall), run.peak())
    } else {
        one_run::verdict(result, plan)
    };
    Row { has_passed, summary, details }
}

pub fn illegal_input_note(path: &Path, fault: &Diagnostic) -> String {
    format!("note: {ILLEGAL_INPUT}: {}", fault.in_file(&input_name(path)))
}

fn add_input_lines<P: Problem>(TestResult { test, mismatch, .. }: &mut TestResult) {
    let mut cases = judge_file::open::<P>(&test.input[..], Strictness::Lenient, test.algorithm);
    for difference in &mut mismatch.comparison.first_differences {
        if let Difference::Case { number, input_line, .. } = difference {
            while cases.count() < *number {
                let Ok(Some(_)) = cases.next() else { return };
            }
            *input_line = Some(cases.line());
        }
    }
}
