//! Compares the answers to one input with one golden file, line for line.

use std::path::Path;

use super::golden::Golden;
use crate::base::text::excerpt;
use crate::commands::Context;
use crate::commands::cases::{Purpose, with_cases};
use crate::commands::streams::{input_name, say};
use crate::input::Refusal;
use crate::problems::Problem;

const DIFFERENCES_SHOWN: u64 = 5;

pub struct Comparison {
    pub cases: u64,
    pub matches: bool,
    /// Lines for the report: the differences, or a note on harmless ones.
    pub details: Vec<String>,
}

/// Gives `None` after reporting why one of the files is refused.
pub fn compare<P: Problem>(
    input: &Path,
    golden_path: &Path,
    context: Context,
) -> Option<Comparison> {
    let golden_name = input_name(golden_path);
    let report = |refusal: &Refusal| say(refusal.0.in_file(&golden_name));
    let mut golden = Golden::open(golden_path).inspect_err(report).ok()?;
    let mut differences = Differences::default();

    // The outer result is about the input, and the inner one about the golden file.
    let compared = with_cases::<P, _>(input, Purpose::Check, context, |cases| {
        let mut line = Vec::new();
        while let Some(number) = cases.next()? {
            line.clear();
            P::write_line(number, cases.solve()?, &mut line);
            let actual = Some(line.trim_ascii_end());
            match golden.next_line() {
                Ok(expected) if expected == actual => {}
                Ok(expected) => differences.add(expected, actual, || {
                    format!("case {number} (input line {})", cases.reader.case_line())
                }),
                Err(error) => return Ok(Err(error.into())),
            }
        }
        Ok(differences.add_extra_lines(&mut golden, cases.count).map(|()| cases.count))
    })?;
    let cases = compared.inspect_err(report).ok()?;

    let Differences { count, mut details } = differences;
    if count > DIFFERENCES_SHOWN {
        details.push(format!("and {} more ({count} differ in all)", count - DIFFERENCES_SHOWN));
    } else if count == 0 && !golden.quirks.is_empty() {
        let quirks = Vec::from_iter(golden.quirks).join(", ");
        details.push(format!("note: {golden_name} differs only in: {quirks}"));
    }
    Some(Comparison { cases, matches: count == 0, details })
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

    fn add_extra_lines(
        &mut self,
        golden: &mut Golden,
        mut line_number: u64,
    ) -> Result<(), Refusal> {
        while let Some(line) = golden.next_line()? {
            line_number += 1;
            if line.is_empty() {
                golden.quirks.insert("trailing blank lines");
            } else {
                self.add(Some(line), None, || {
                    format!("extra line {line_number} of the golden file")
                });
            }
        }
        Ok(())
    }
}
