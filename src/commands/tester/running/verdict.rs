//! The verdict that an output gets on a test. Nothing is run here.

use std::cmp::Reverse;

use super::test::Test;
use super::text_fault::{self, TextFault};
use crate::base::text::lines;
use crate::commands::compare::{
    Comparer, Comparison, as_ascii, first_foreign, is_answer, normalised, same_value, value_text,
};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    Passed,
    /// Every value is right.
    WrongFormat(TextFault),
    WrongAnswer(WrongAnswer),
    /// The solution was stopped for printing too much.
    Flood,
    /// Holds a description of the signal or the exit code.
    Crash(String),
    TimeLimit,
    MemoryLimit,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct WrongAnswer {
    /// The value of each answer that was printed. There may be more or fewer than the cases.
    pub values: Vec<String>,
    /// The first case whose answer is wrong or missing, counted from 1.
    pub first_wrong: Option<u64>,
    /// What is wrong with the text, besides the values.
    pub text_fault: Option<TextFault>,
}

impl Verdict {
    pub fn text_fault(&self) -> Option<&TextFault> {
        match self {
            Self::WrongFormat(fault) => Some(fault),
            Self::WrongAnswer(wrong) => wrong.text_fault.as_ref(),
            _ => None,
        }
    }

    pub fn has_stray_lines(&self) -> bool {
        self.text_fault() == Some(&TextFault::StrayLines)
    }
}

/// Only ASCII white space is forgiven. Editors add other characters to a golden file, but a judge
/// does not accept them from a solution.
pub fn judge(test: &Test, output: &[u8]) -> Verdict {
    let Some(foreign) = first_foreign(output).map(TextFault::Foreign) else {
        return judge_plain_text(test, output);
    };
    match judge_plain_text(test, &as_ascii(output)) {
        // A line of debugging may be in any language, so the line itself is the fault.
        verdict if verdict.has_stray_lines() => verdict,
        Verdict::WrongAnswer(wrong) => {
            Verdict::WrongAnswer(WrongAnswer { text_fault: Some(foreign), ..wrong })
        }
        _ => Verdict::WrongFormat(foreign),
    }
}

fn judge_plain_text(test: &Test, output: &[u8]) -> Verdict {
    let text = normalised(output).map_or_else(|_| output.into(), |(text, _)| text);
    if text == test.answers {
        return Verdict::Passed;
    }
    let all_lines = Vec::from_iter(lines(&text).filter(|line| !line.is_empty()));
    let answer_lines = Vec::from_iter(all_lines.iter().copied().filter(|line| is_answer(line)));
    let answers = Vec::from_iter(test.answer_lines());
    if let Some(fault) = text_fault::find(&all_lines, &answer_lines, &answers) {
        return Verdict::WrongFormat(fault);
    }

    // Debugging lines can hide right answers. So we also compare only the lines that look like
    // answers, and use that comparison if it matches better.
    let (of_all, of_answers) = (compare(test, output), compare(test, &answer_lines.join(&b'\n')));
    let rank = |it: &Comparison| (it.first_wrong.unwrap_or(u64::MAX), Reverse(it.differences));
    let has_stray_lines =
        (1..all_lines.len()).contains(&answer_lines.len()) && rank(&of_answers) > rank(&of_all);
    let is_each_line_an_answer = !has_stray_lines && all_lines.len() == answers.len();
    let printed = if is_each_line_an_answer { all_lines } else { answer_lines };
    Verdict::WrongAnswer(WrongAnswer {
        values: printed.into_iter().map(value_text).collect(),
        first_wrong: if has_stray_lines { of_answers.first_wrong } else { of_all.first_wrong },
        text_fault: has_stray_lines.then_some(TextFault::StrayLines),
    })
}

pub fn compare(test: &Test, output: &[u8]) -> Comparison {
    let mut comparer = Comparer::new(output, same_value);
    test.answer_lines().for_each(|line| _ = comparer.add(line, || None));
    // The output is in memory, so the only possible error is a line that is too long.
    comparer
        .finish(usize::MAX)
        .unwrap_or_else(|_| Comparison { differences: 1, ..Comparison::default() })
}

#[test]
fn the_value_is_everything_after_the_case_number_and_its_colon() {
    let answers = b"Case 1: 0\nCase 2: 409\n".to_vec();
    let test = Test { input: Vec::new(), answers, cases: 2, algorithm: Default::default() };
    let verdict = |output: &str| judge(&test, output.as_bytes());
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
        assert!(matches!(verdict(output), Verdict::WrongAnswer(_)), "{output}");
    }
    for output in [
        "Case #1: 0\nCase #2: 409",
        "case 1 :0\ncase 2 :  409",
        "Case 1:\n0\nCase 2:\n409",
        "Case 1: 0Case 2: 409",
        "Case 1 0\nCase 2 409",
        "0\n409",
    ] {
        assert!(matches!(verdict(output), Verdict::WrongFormat(_)), "{output}");
    }
}
