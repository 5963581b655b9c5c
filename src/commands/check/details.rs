//! Describes a [`Comparison`] in the lines that `--check` prints under a failure.

use crate::base::text::{counted, excerpt, first_few};
use crate::commands::compare::{Comparison, DIFFERENCES_KEPT, Difference, Found};

/// The labels of the two sides.
#[derive(Clone, Copy)]
pub enum Compared {
    /// The golden file is compared with gridjudge's answers.
    ExpectedWithActual,
    /// The same comparison, where the label `expected` would mislead.
    GoldenWithGridjudge,
    SolutionWithGolden,
}

impl Compared {
    /// The text in which each answer was looked up.
    fn file(self) -> &'static str {
        match self {
            Self::ExpectedWithActual | Self::GoldenWithGridjudge => "the golden file",
            Self::SolutionWithGolden => "the output",
        }
    }
}

pub fn of(comparison: &Comparison, compared: Compared) -> Vec<String> {
    let &Comparison { differences, rewordings, blanks, .. } = comparison;
    let first = comparison.first_differences.iter();
    let mut lines = Vec::from_iter(first.flat_map(|difference| both_sides(difference, compared)));
    if differences > DIFFERENCES_KEPT {
        let more = differences - DIFFERENCES_KEPT;
        lines.push(match comparison.is_cut {
            true => format!(
                "and over {more} more; gridjudge did not read the rest of {}",
                compared.file()
            ),
            false => format!("and {more} more ({differences} differ in all)"),
        });
    }
    if rewordings > 0 {
        let count = counted(rewordings, "line");
        lines.push(format!("on {count}, only the text around the value differs"));
    }
    if blanks > 0 {
        let numbers = first_few(comparison.first_blanks.iter().map(u64::to_string), blanks);
        lines.push(format!("blank lines between the answers of {}: {numbers}", compared.file()));
        lines.push(match blanks {
            1 => "  this is the line number of the blank line, which must be removed".into(),
            _ => "  these are the line numbers of the blank lines, which must be removed".into(),
        });
    }
    lines
}

fn both_sides(difference: &Difference, compared: Compared) -> [String; 3] {
    let file = compared.file();
    let (place, found, answer) = match difference {
        Difference::Case { number, input_line, answer, found } => {
            let found = match found {
                Found::Line(text) => excerpt(text),
                Found::Skipped => format!("(missing: {file} skips this case)"),
                Found::Ended => format!("(missing: {file} has ended)"),
            };
            let line = input_line.map(|line| format!(" (input line {line})")).unwrap_or_default();
            (format!("case {number}{line}"), found, excerpt(answer))
        }
        Difference::Extra { line, is_past_last_case } => {
            let nothing = match (is_past_last_case, compared) {
                (true, Compared::SolutionWithGolden) => "(nothing: the golden file has ended)",
                (true, _) => "(nothing: the input has no more cases)",
                (false, _) => "(nothing: no such case comes here)",
            };
            (format!("extra line {} of {file}", line.number), excerpt(&line.text), nothing.into())
        }
    };
    match compared {
        Compared::ExpectedWithActual => {
            [place, format!("  expected: {found}"), format!("  actual:   {answer}")]
        }
        Compared::GoldenWithGridjudge => {
            [place, format!("  golden:    {found}"), format!("  gridjudge: {answer}")]
        }
        Compared::SolutionWithGolden => {
            [place, format!("  golden:   {answer}"), format!("  solution: {found}")]
        }
    }
}
