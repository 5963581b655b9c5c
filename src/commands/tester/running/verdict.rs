//! A test, and the verdict that an output gets on it. Nothing is run here.

use std::cmp::Reverse;
use std::rc::Rc;

use crate::base::text::lines;
use crate::commands::compare::{
    Comparer, Comparison, Foreign, as_ascii, first_foreign, is_answer, normalised, same_value,
};
use crate::input::{Diagnostic, Refusal};
use crate::problems::{Algorithm, Problem, judge_file};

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

/// An input with the output that it must give.
pub struct Test {
    pub input: Vec<u8>,
    pub answers: Vec<u8>,
    pub algorithm: Algorithm,
}

/// How the output of a run that ended well differs from the answers.
#[derive(Default)]
pub struct Mismatch {
    pub comparison: Comparison,
    /// True if the output has other lines among its answers, and `comparison` ignores those lines.
    pub has_stray_lines: bool,
    pub foreign: Option<Foreign>,
}

impl Test {
    /// A test with gridjudge's own answers.
    pub fn of<P: Problem>(input: &[u8], algorithm: Algorithm) -> Result<Rc<Self>, Refusal> {
        let answers = judge_file::answers::<P>(input, algorithm)?;
        Ok(Rc::new(Self { input: input.into(), answers, algorithm }))
    }

    /// A test like this one for another `input`, if that input is legal judge data.
    pub fn with_input<P: Problem>(&self, input: &[u8]) -> Option<Rc<Self>> {
        let is_legal = judge_file::first_fault::<P>(input, self.algorithm).is_none();
        is_legal.then(|| Self::of::<P>(input, self.algorithm).ok())?
    }

    /// A test like this one for an `input` that has the same cases in another layout.
    pub fn with_same_answers(&self, input: Vec<u8>) -> Rc<Self> {
        Rc::new(Self { input, answers: self.answers.clone(), algorithm: self.algorithm })
    }

    pub fn first_fault<P: Problem>(&self) -> Option<Diagnostic> {
        judge_file::first_fault::<P>(&self.input, self.algorithm)
    }

    fn answer_lines(&self) -> impl Iterator<Item = &[u8]> {
        lines(&self.answers).filter(|line| !line.is_empty())
    }

    pub fn cases(&self) -> u64 {
        self.answer_lines().count() as u64
    }

    /// Only ASCII white space is forgiven. Editors add other characters to a golden file, but a
    /// judge does not accept them from a solution.
    pub fn judge_output(&self, output: &[u8]) -> (Verdict, Mismatch) {
        let foreign @ Some(_) = first_foreign(output, &self.answers) else {
            return self.judge_plain_text(output);
        };
        let (verdict, mismatch) = self.judge_plain_text(&as_ascii(output));
        let verdict = if verdict == Verdict::Passed { Verdict::WrongFormat } else { verdict };
        (verdict, Mismatch { foreign, ..mismatch })
    }

    fn judge_plain_text(&self, output: &[u8]) -> (Verdict, Mismatch) {
        if let Ok((text, quirks)) = normalised(output)
            && text == self.answers
        {
            let comparison = Comparison { quirks, ..Comparison::default() };
            return (Verdict::Passed, Mismatch { comparison, ..Mismatch::default() });
        }
        let of_all = self.compare(output);
        if of_all.differences == 0 || self.differs_only_in_spacing(output) {
            return (Verdict::WrongFormat, Mismatch { comparison: of_all, ..Mismatch::default() });
        }
        // Debugging lines can hide right answers. So we also compare only the lines that look like
        // answers, and use that comparison if it matches better.
        let answer_lines = Vec::from_iter(lines(output).filter(|line| is_answer(line)));
        let of_answers = self.compare(&answer_lines.join(&b'\n'));
        let rank = |it: &Comparison| (it.first_wrong.unwrap_or(u64::MAX), Reverse(it.differences));
        let has_stray_lines = !answer_lines.is_empty() && rank(&of_answers) > rank(&of_all);
        let comparison = if has_stray_lines { of_answers } else { of_all };
        let verdict =
            if comparison.differences == 0 { Verdict::WrongFormat } else { Verdict::WrongAnswer };
        (verdict, Mismatch { comparison, has_stray_lines, foreign: None })
    }

    /// Spaces and line ends may be added or left out anywhere, except inside a value.
    fn differs_only_in_spacing(&self, output: &[u8]) -> bool {
        let mut pieces = self.answer_lines().flat_map(|line| {
            let value_start = line.iter().rposition(|&byte| byte == b' ').map_or(0, |at| at + 1);
            let (label, value) = line.split_at(value_start);
            label.chunks(1).chain([value]).map(<[u8]>::trim_ascii)
        });
        let rest =
            pieces.try_fold(output, |rest, piece| rest.trim_ascii_start().strip_prefix(piece));
        rest.is_some_and(|rest| rest.trim_ascii().is_empty())
    }

    fn compare(&self, output: &[u8]) -> Comparison {
        let mut comparer = Comparer::new(output, same_value);
        self.answer_lines().for_each(|line| comparer.add(line, || None));
        // The output is in memory, so the only possible error is a line that is too long.
        comparer.finish().unwrap_or(Comparison { differences: 1, ..Comparison::default() })
    }
}

#[test]
fn the_value_is_everything_after_the_case_number_and_its_colon() {
    let answers = b"Case 1: 0\nCase 2: 409\n".to_vec();
    let test = Test { input: Vec::new(), answers, algorithm: Algorithm::Original };
    let verdict = |output: &str| test.judge_output(output.as_bytes()).0;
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
