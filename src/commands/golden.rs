//! Compares gridjudge's answers for an input with a golden file.
//!
//! On a Mine board with a shared number, the answer can depend on `--exact`. A golden file that
//! differs there may be right, so no mode may call it wrong or advise deleting it.

use std::io::{self, Read};
use std::path::Path;

use super::compare::{Comparer, Comparison, same_value_in_any_text};
use super::message::Message;
use crate::input::{Diagnostic, Refusal};
use crate::problems::cases::Cases;
use crate::problems::{Algorithm, Problem};

pub struct Fit {
    pub comparison: Comparison,
    /// Names the first case that differs and whose answer can depend on `--exact`, with advice.
    pub exact_advice: Option<String>,
}

/// Solves all the `cases`. After the last one, at most `most_extra_lines` of the `golden` file are
/// read. The inner error is from reading that file.
pub fn compare<P: Problem>(
    cases: &mut Cases<P>,
    golden: impl Read,
    most_extra_lines: usize,
) -> Result<io::Result<Fit>, Refusal> {
    let mut comparer = Comparer::new(golden, same_value_in_any_text);
    let (mut line, mut fault) = (Vec::new(), None);
    while let Some(number) = cases.next()? {
        line.clear();
        P::write_line(number, cases.solve()?, &mut line);
        let has_other_value = comparer.add(line.trim_ascii_end(), || Some(cases.line()));
        if has_other_value && fault.is_none() {
            fault = cases.fault()?;
        }
    }
    let exact_advice = fault.map(|fault| exact_advice(fault, cases.algorithm()));
    Ok(comparer.finish(most_extra_lines).map(|comparison| Fit { comparison, exact_advice }))
}

fn exact_advice(Diagnostic { case, text, .. }: Diagnostic, algorithm: Algorithm) -> String {
    let advice = match algorithm {
        Algorithm::Original => "if the golden file has the true winner, add --exact",
        Algorithm::Exact => "if the golden file has the original's answer, leave out --exact",
    };
    let case = case.unwrap_or_default();
    format!("the golden file differs in case {case}, which has a shared number: {text}; {advice}")
}

impl Fit {
    /// The warning for a `golden` file that differs. `advice` is for one that is really wrong.
    pub fn warning(&self, golden: &Path, advice: &str) -> Option<Message> {
        let text = match &self.exact_advice {
            Some(exact_advice) => exact_advice,
            None if self.comparison.is_same() => return None,
            None => &format!("this golden file differs from gridjudge's answers; {advice}"),
        };
        Some(Message::about(golden, format!("warning: {text}")))
    }
}
