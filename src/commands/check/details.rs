//! The words for a [`Comparison`].

use crate::base::text::{counted, excerpt, first_few};
use crate::commands::compare::{Comparison, DIFFERENCES_KEPT, Difference, Found, Likeness};

pub fn of(comparison: &Comparison, golden_name: &str) -> Vec<String> {
    let &Comparison { differences, rewordings, blanks, .. } = comparison;
    let mut lines = Vec::from_iter(comparison.first_differences.iter().flat_map(both_sides));
    if differences > DIFFERENCES_KEPT {
        let more = differences - DIFFERENCES_KEPT;
        lines.push(format!("and {more} more ({differences} differ in all)"));
    }
    if rewordings > 0 {
        let count = counted(rewordings, "line");
        lines.push(format!("on {count}, only the text around the value differs"));
    }
    if blanks > 0 {
        let numbers = first_few(comparison.first_blanks.iter().map(u64::to_string), blanks);
        lines.push(format!("blank lines between the answers of the golden file: {numbers}"));
    }
    if comparison.likeness() == Likeness::Same && !comparison.quirks.is_empty() {
        let quirks = Vec::from_iter(comparison.quirks.iter().copied()).join(", ");
        lines.push(format!("note: {golden_name} differs only in: {quirks}"));
    }
    lines
}

fn both_sides(difference: &Difference) -> [String; 3] {
    let (place, expected, actual) = match difference {
        Difference::Case { number, input_line, answer, found } => {
            let found = match found {
                Found::Line(text) => excerpt(text),
                Found::Skipped => "(missing: the golden file skips this case)".into(),
                Found::Ended => "(missing: the golden file has ended)".into(),
            };
            (format!("case {number} (input line {input_line})"), found, excerpt(answer))
        }
        Difference::Extra { line, is_past_last_case } => {
            let nothing = match is_past_last_case {
                true => "(nothing: the input has no more cases)",
                false => "(nothing: no such case comes here)",
            };
            let place = format!("extra line {} of the golden file", line.number);
            (place, excerpt(&line.text), nothing.into())
        }
    };
    [place, format!("  expected: {expected}"), format!("  actual:   {actual}")]
}
