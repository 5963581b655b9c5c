//! Compares our answers, one by one, with a golden file or with a solution's output.
//!
//! Lines are matched by their case numbers, so a missing or an extra line is one difference and
//! does not shift the rest. The file is read only forwards, so a line that is out of order counts
//! as missing in one place and extra in another. A line without a case number is matched by
//! position. [`Quirk`] lists the differences that are forgiven.

mod answer;
mod characters;
mod lines;
mod quirk;

use std::collections::{BTreeSet, VecDeque};
use std::io::{self, Read};

pub use answer::{
    case_number, is_answer, same_meaning, same_value, same_value_in_any_text, value, value_text,
};
pub use characters::{Foreign, as_ascii, first_foreign, looks_like};
use lines::Line;
pub use lines::{AnswerLines, normalised};
pub use quirk::Quirk;

pub const DIFFERENCES_KEPT: u64 = 5;
/// If the next line is not for the expected case, this many lines are searched for that case.
const LOOKAHEAD: usize = 32;

pub enum Difference {
    Case { number: u64, input_line: Option<u64>, answer: Vec<u8>, found: Found },
    Extra { line: Line, is_past_last_case: bool },
}

/// What the file has for a case.
pub enum Found {
    Line(Vec<u8>),
    Skipped,
    Ended,
}

#[derive(Default)]
pub struct Comparison {
    pub cases: u64,
    /// The first case whose value is wrong or missing.
    pub first_wrong: Option<u64>,
    /// The first few of the `differences`, and the first of the `rewordings`.
    pub first_differences: Vec<Difference>,
    /// The number of lines that are wrong, missing or extra.
    pub differences: u64,
    /// The number of lines that have the right value in the wrong format.
    pub rewordings: u64,
    /// The count of blank lines between answers, and the line numbers of the first few.
    pub blanks: u64,
    pub first_blanks: Vec<u64>,
    /// True if the file has more extra lines than were read.
    pub is_cut: bool,
    /// The harmless ways in which the file was saved.
    pub quirks: BTreeSet<Quirk>,
}

impl Comparison {
    /// True if the only differences are quirks.
    pub fn is_same(&self) -> bool {
        self.differences + self.rewordings + self.blanks == 0
    }

    fn differ(&mut self, difference: impl FnOnce() -> Difference) {
        self.differences += 1;
        self.first_differences.extend((self.differences <= DIFFERENCES_KEPT).then(difference));
    }
}

/// Tells whether two lines give the same value.
type SameValue = fn(&[u8], &[u8]) -> bool;

pub struct Comparer<'a> {
    lines: AnswerLines<'a>,
    same_value: SameValue,
    ahead: VecDeque<Line>,
    counts_from_zero: bool,
    so_far: Comparison,
}

impl<'a> Comparer<'a> {
    pub fn new(text: impl Read + 'a, same_value: SameValue) -> Self {
        let (lines, so_far) = (AnswerLines::new(text), Comparison::default());
        Self { lines, same_value, ahead: VecDeque::new(), counts_from_zero: false, so_far }
    }

    /// Takes the `answer` to the next case, which starts on `input_line`. Returns the file's line
    /// for that case if it has another value.
    pub fn add(
        &mut self,
        answer: &[u8],
        input_line: impl FnOnce() -> Option<u64>,
    ) -> Option<Vec<u8>> {
        self.so_far.cases += 1;
        let (number, line, so_far) = (self.so_far.cases, self.line_for(answer), &mut self.so_far);
        let difference = |found| Difference::Case {
            number,
            input_line: input_line(),
            answer: answer.into(),
            found,
        };
        let found = match line {
            Some(line) => {
                so_far.blanks += line.blanks_before;
                let room = DIFFERENCES_KEPT as usize - so_far.first_blanks.len();
                so_far
                    .first_blanks
                    .extend((line.number - line.blanks_before..line.number).take(room));
                if line.text == answer {
                    return None;
                }
                if (self.same_value)(&line.text, answer) {
                    so_far.rewordings += 1;
                    if so_far.rewordings == 1 {
                        so_far.first_differences.push(difference(Found::Line(line.text)));
                    }
                    return None;
                }
                Found::Line(line.text)
            }
            None if self.ahead.is_empty() => Found::Ended,
            None => Found::Skipped,
        };
        so_far.first_wrong.get_or_insert(number);
        let other_line = if let Found::Line(text) = &found { Some(text.clone()) } else { None };
        so_far.differ(|| difference(found));
        other_line
    }

    /// Takes the line for the latest case. Any lines before that line are counted as extra.
    fn line_for(&mut self, answer: &[u8]) -> Option<Line> {
        if self.peek(0)?.text == answer {
            return self.ahead.pop_front();
        }
        self.counts_from_zero |= self.so_far.cases == 1 && self.case_at(0) == Some(0);
        let case = self.so_far.cases - u64::from(self.counts_from_zero);
        let (first, second) = (self.case_at(0), self.case_at(1));
        if first > Some(case) && (second.is_none() || second > first) {
            return None;
        }
        let extra_lines = (0..LOOKAHEAD).position(|index| self.case_at(index) == Some(case));
        for _ in 0..extra_lines.unwrap_or(0) {
            let line = self.ahead.pop_front()?;
            self.so_far.differ(|| Difference::Extra { line, is_past_last_case: false });
        }
        self.ahead.pop_front()
    }

    fn peek(&mut self, index: usize) -> Option<&Line> {
        while self.ahead.len() <= index {
            self.ahead.push_back(self.lines.next()?.shortened());
        }
        self.ahead.get(index)
    }

    fn case_at(&mut self, index: usize) -> Option<u64> {
        case_number(&self.peek(index)?.text)
    }

    /// Counts the rest of the file as extra lines, but reads no more than `most_lines` of them.
    pub fn finish(mut self, most_lines: usize) -> io::Result<Comparison> {
        let mut rest = self.ahead.into_iter().chain(&mut self.lines);
        for line in rest.by_ref().take(most_lines) {
            self.so_far
                .differ(|| Difference::Extra { line: line.shortened(), is_past_last_case: true });
        }
        let is_cut = rest.next().is_some();
        Ok(Comparison { quirks: self.lines.finish()?, is_cut, ..self.so_far })
    }
}
