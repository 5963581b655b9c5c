//! The verdict that an output gets on a test. Nothing is run here.

use std::cmp::{Ordering, Reverse};

use super::test::Test;
use super::text_fault::{self, TextFault};
use crate::base::text::lines;
use crate::commands::compare::{
    Comparer, Comparison, Foreign, as_ascii, first_foreign, is_answer, normalised, same_value,
    value_text,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    WrongAnswer,
    WrongFormat,
    /// Holds a description of the signal or the exit code.
    Crash(String),
    TimeLimit,
    MemoryLimit,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OutputFault {
    /// Every value is right.
    Text(TextFault),
    WrongValue,
    MissingAnswer,
    /// This holds the number of answers that were printed.
    ExtraAnswer(u64),
}

/// How the output of a run that ended well differs from the answers.
#[derive(Default)]
pub struct Mismatch {
    pub fault: Option<OutputFault>,
    pub comparison: Comparison,
    /// True if the output has other lines among its answers, and `comparison` ignores those lines.
    pub has_stray_lines: bool,
    pub foreign: Option<Foreign>,
    /// The solution's value for each case, after a wrong value. This is empty if the output does
    /// not have one line for each case.
    pub values: Vec<String>,
}

/// Only ASCII white space is forgiven. Editors add other characters to a golden file, but a judge
/// does not accept them from a solution.
pub fn judge(test: &Test, output: &[u8]) -> (Verdict, Mismatch) {
    let foreign = first_foreign(output, &test.answers);
    let mut mismatch = match foreign {
        None => mismatch_of(test, output),
        Some(_) => Mismatch { foreign, ..mismatch_of(test, &as_ascii(output)) },
    };
    // A line of debugging may be in any language, so the line itself is the fault.
    if let (Some(foreign), false, None | Some(OutputFault::Text(_))) =
        (foreign, mismatch.has_stray_lines, &mismatch.fault)
    {
        mismatch.fault = Some(OutputFault::Text(TextFault::Foreign(foreign)));
    }
    let verdict = match mismatch.fault {
        None => Verdict::Passed,
        Some(OutputFault::Text(_)) => Verdict::WrongFormat,
        Some(_) => Verdict::WrongAnswer,
    };
    (verdict, mismatch)
}

fn mismatch_of(test: &Test, output: &[u8]) -> Mismatch {
    let (text, quirks) = normalised(output).unwrap_or_else(|_| (output.into(), Default::default()));
    if text == test.answers {
        return Mismatch {
            comparison: Comparison { quirks, ..Comparison::default() },
            ..Mismatch::default()
        };
    }
    let all_lines = Vec::from_iter(lines(&text).filter(|line| !line.is_empty()));
    let answer_lines = Vec::from_iter(all_lines.iter().copied().filter(|line| is_answer(line)));
    let answers = Vec::from_iter(test.answer_lines());

    // Debugging lines can hide right answers. So we also compare only the lines that look like
    // answers, and use that comparison if it matches better.
    let (of_all, of_answers) = (compare(test, output), compare(test, &answer_lines.join(&b'\n')));
    let rank = |it: &Comparison| (it.first_wrong.unwrap_or(u64::MAX), Reverse(it.differences));
    let has_stray_lines =
        (1..all_lines.len()).contains(&answer_lines.len()) && rank(&of_answers) > rank(&of_all);
    let (comparison, lines) =
        if has_stray_lines { (of_answers, &answer_lines) } else { (of_all, &all_lines) };

    let text_fault = text_fault::find(&all_lines, &answer_lines, &answers);
    let has_stray_lines =
        text_fault.as_ref().map_or(has_stray_lines, |it| *it == TextFault::StrayLines);
    let (mut values, printed) = (Vec::new(), answer_lines.len() as u64);
    let fault = match (text_fault, printed.cmp(&test.answer_count())) {
        (Some(fault), _) => OutputFault::Text(fault),
        _ if lines.len() == answers.len() => {
            values.extend(lines.iter().copied().map(value_text));
            OutputFault::WrongValue
        }
        (_, Ordering::Greater) => OutputFault::ExtraAnswer(printed),
        (_, Ordering::Less) if printed > 0 || lines.is_empty() => OutputFault::MissingAnswer,
        _ => OutputFault::WrongValue,
    };
    Mismatch { fault: Some(fault), comparison, has_stray_lines, foreign: None, values }
}

pub fn compare(test: &Test, output: &[u8]) -> Comparison {
    let mut comparer = Comparer::new(output, same_value);
    test.answer_lines().for_each(|line| comparer.add(line, || None));
    // The output is in memory, so the only possible error is a line that is too long.
    comparer.finish(usize::MAX).unwrap_or(Comparison { differences: 1, ..Comparison::default() })
}

#[test]
fn the_value_is_everything_after_the_case_number_and_its_colon() {
    let answers = b"Case 1: 0\nCase 2: 409\n".to_vec();
    let test = Test { input: Vec::new(), answers, cases: 2, algorithm: Default::default() };
    let verdict = |output: &str| judge(&test, output.as_bytes()).0;
    for output in [
        "Case 1: 7.0\nCase 2: 409",
        "Case 1: 0\nCase 2: 4 09",
        "Case 1: 0\nCase 2: 4\n09",
        "Case 1: 0\nCase 2: 5 409",
        "Case 1: 0\nCase 2: - 409",
        "Case 1: 0\nCase 2: not 409",
        "Case 1: 0Case 2: 4 09",
        "Case 1 7.0\nCase 2 409",
        "7.0\n409",
    ] {
        assert_eq!(verdict(output), Verdict::WrongAnswer, "{output}");
    }
    for output in [
        "Case #1: 0\nCase #2: 409",
        "case 1 :0\ncase 2 :  409",
        "Case 1:\n0\nCase 2:\n409",
        "Case 1: 0Case 2: 409",
        "Case 1 0\nCase 2 409",
        "0\n409",
    ] {
        assert_eq!(verdict(output), Verdict::WrongFormat, "{output}");
    }
}
