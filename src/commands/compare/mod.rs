//! Compares our answers, one by one, with a golden file or with a solution's output.
//!
//! Lines are matched by their case numbers, so a missing or an extra line is one difference and
//! does not shift the rest. The file is still read only forwards, so a line out of order is missing
//! in one place and extra in another. A line with no usable number is matched by its position.

mod answer;
mod golden;

use std::collections::VecDeque;
use std::io::{self, Read};

use crate::base::text::{counted, excerpt, first_few};
use answer::{case_number, same_value};
use golden::{Golden, Line};

const DIFFERENCES_SHOWN: u64 = 5;
/// How many lines are searched for a case that is not next.
const LOOKAHEAD: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Likeness {
    Same,
    /// The values are right, but not the text or the blank lines around them.
    SameValues,
    Different,
}

pub struct Comparison {
    pub cases: u64,
    pub likeness: Likeness,
    /// The first case whose value is wrong or missing.
    pub first_wrong: Option<u64>,
    /// Lines for a report: the differences, or a note on harmless ones.
    pub details: Vec<String>,
}

pub struct Comparer<'a> {
    golden: Golden<'a>,
    ahead: VecDeque<Line>,
    cases: u64,
    counts_from_zero: bool,
    first_wrong: Option<u64>,
    details: Vec<String>,
    /// The lines that are wrong, missing or extra.
    differences: u64,
    /// The lines with the right value in other text.
    rewordings: u64,
    /// The count of blank lines between answers, and the numbers of the first few.
    blanks: u64,
    first_blanks: Vec<u64>,
}

impl<'a> Comparer<'a> {
    pub fn new(golden: impl Read + 'a) -> Self {
        Self {
            golden: Golden::new(golden),
            ahead: VecDeque::new(),
            cases: 0,
            counts_from_zero: false,
            first_wrong: None,
            details: Vec::new(),
            differences: 0,
            rewordings: 0,
            blanks: 0,
            first_blanks: Vec::new(),
        }
    }

    pub fn is_binary(&self) -> bool {
        self.golden.is_binary()
    }

    /// Takes our line for the next case, which starts on `input_line`.
    pub fn add(&mut self, actual: &[u8], input_line: impl FnOnce() -> u64) {
        self.cases += 1;
        let (case, line) = (self.cases, self.line_for(actual));
        let place = || format!("case {case} (input line {})", input_line());
        let expected = match line {
            Some(line) => {
                self.count_blanks_before(&line);
                if line.text == actual {
                    return;
                }
                if same_value(&line.text, actual) {
                    self.rewordings += 1;
                    if self.rewordings == 1 {
                        self.show(place(), &excerpt(&line.text), &excerpt(actual));
                    }
                    return;
                }
                excerpt(&line.text)
            }
            None if self.ahead.is_empty() => "(missing: the golden file has ended)".to_owned(),
            None => "(missing: the golden file skips this case)".to_owned(),
        };
        self.first_wrong.get_or_insert(case);
        self.differ(place, &expected, &excerpt(actual));
    }

    /// The golden line for the latest case. Any extra lines before it are counted.
    fn line_for(&mut self, actual: &[u8]) -> Option<Line> {
        if self.peek(0)?.text == actual {
            return self.ahead.pop_front();
        }
        self.counts_from_zero |= self.cases == 1 && self.case_at(0) == Some(0);
        let case = self.cases - u64::from(self.counts_from_zero);
        let (first, second) = (self.case_at(0), self.case_at(1));
        if first > Some(case) && (second.is_none() || second > first) {
            return None;
        }
        let extra_lines = (0..LOOKAHEAD).position(|index| self.case_at(index) == Some(case));
        for _ in 0..extra_lines.unwrap_or(0) {
            let line = self.ahead.pop_front()?;
            self.add_extra(&line, "no such case comes here");
        }
        self.ahead.pop_front()
    }

    fn peek(&mut self, index: usize) -> Option<&Line> {
        while self.ahead.len() <= index {
            self.ahead.push_back(self.golden.next()?);
        }
        self.ahead.get(index)
    }

    fn case_at(&mut self, index: usize) -> Option<u64> {
        case_number(&self.peek(index)?.text)
    }

    fn count_blanks_before(&mut self, line: &Line) {
        self.blanks += line.blanks_before;
        let room = DIFFERENCES_SHOWN as usize - self.first_blanks.len();
        self.first_blanks.extend((line.number - line.blanks_before..line.number).take(room));
    }

    fn add_extra(&mut self, line: &Line, why: &str) {
        let place = || format!("extra line {} of the golden file", line.number);
        self.differ(place, &excerpt(&line.text), &format!("(nothing: {why})"));
    }

    fn differ(&mut self, place: impl FnOnce() -> String, expected: &str, actual: &str) {
        self.differences += 1;
        if self.differences <= DIFFERENCES_SHOWN {
            self.show(place(), expected, actual);
        }
    }

    fn show(&mut self, place: String, expected: &str, actual: &str) {
        let sides = [format!("  expected: {expected}"), format!("  actual:   {actual}")];
        self.details.extend([place].into_iter().chain(sides));
    }

    pub fn finish(mut self, golden_name: &str) -> io::Result<Comparison> {
        while let Some(line) = self.ahead.pop_front().or_else(|| self.golden.next()) {
            self.add_extra(&line, "the input has no more cases");
        }
        let Self { cases, first_wrong, mut details, differences, rewordings, blanks, .. } = self;
        let quirks = Vec::from_iter(self.golden.finish()?);
        if differences > DIFFERENCES_SHOWN {
            let more = differences - DIFFERENCES_SHOWN;
            details.push(format!("and {more} more ({differences} differ in all)"));
        }
        if rewordings > 0 {
            let lines = counted(rewordings, "line");
            details.push(format!("on {lines}, only the text around the value differs"));
        }
        if blanks > 0 {
            let lines = first_few(self.first_blanks.iter().map(u64::to_string), blanks);
            details.push(format!("blank lines between the answers of the golden file: {lines}"));
        }
        let likeness = match (differences, rewordings + blanks) {
            (0, 0) => Likeness::Same,
            (0, _) => Likeness::SameValues,
            _ => Likeness::Different,
        };
        if likeness == Likeness::Same && !quirks.is_empty() {
            details.push(format!("note: {golden_name} differs only in: {}", quirks.join(", ")));
        }
        Ok(Comparison { cases, likeness, first_wrong, details })
    }
}
