//! Compares the answers to one input with one golden file, line for line.

use std::io::Read;

use super::golden::Golden;
use crate::base::text::excerpt;
use crate::input::Refusal;

const DIFFERENCES_SHOWN: u64 = 5;

pub struct Comparison {
    pub cases: u64,
    pub matches: bool,
    /// Lines for the report: the differences, or a note on harmless ones.
    pub details: Vec<String>,
}

pub struct Comparer<'a> {
    golden: Golden<'a>,
    cases: u64,
    differences: Differences,
}

impl<'a> Comparer<'a> {
    pub fn new(golden: impl Read + 'a) -> Self {
        Self { golden: Golden::new(golden), cases: 0, differences: Differences::default() }
    }

    /// Takes our line for the next case.
    pub fn add(&mut self, actual: &[u8], input_line: impl FnOnce() -> u64) {
        self.cases += 1;
        let expected = self.golden.next_line();
        if expected != Some(actual) {
            let place = || format!("case {} (input line {})", self.cases, input_line());
            self.differences.add(expected, Some(actual), place);
        }
    }

    pub fn finish(mut self, golden_name: &str) -> Result<Comparison, Refusal> {
        self.differences.add_extra_lines(&mut self.golden, self.cases);
        let quirks = self.golden.finish()?;
        let Differences { count, mut details } = self.differences;
        if count > DIFFERENCES_SHOWN {
            details.push(format!("and {} more ({count} differ in all)", count - DIFFERENCES_SHOWN));
        } else if count == 0 && !quirks.is_empty() {
            let quirks = Vec::from_iter(quirks).join(", ");
            details.push(format!("note: {golden_name} differs only in: {quirks}"));
        }
        Ok(Comparison { cases: self.cases, matches: count == 0, details })
    }
}

#[derive(Default)]
struct Differences {
    count: u64,
    details: Vec<String>,
}

impl Differences {
    fn add(
        &mut self,
        expected: Option<&[u8]>,
        actual: Option<&[u8]>,
        place: impl FnOnce() -> String,
    ) {
        self.count += 1;
        if self.count > DIFFERENCES_SHOWN {
            return;
        }
        let show = |line: Option<&[u8]>, when_absent: &str| match line {
            None => format!("({when_absent})"),
            Some([]) => "(a blank line)".to_owned(),
            Some(line) => excerpt(line),
        };
        self.details.extend([
            place(),
            format!("  expected: {}", show(expected, "missing: the golden file has ended")),
            format!("  actual:   {}", show(actual, "nothing: the input has no more cases")),
        ]);
    }

    fn add_extra_lines(&mut self, golden: &mut Golden, mut line_number: u64) {
        while let Some(line) = golden.next_line() {
            line_number += 1;
            if line.is_empty() {
                golden.quirks.insert("trailing blank lines");
            } else {
                self.add(Some(line), None, || {
                    format!("extra line {line_number} of the golden file")
                });
            }
        }
    }
}
