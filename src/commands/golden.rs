//! Compares gridjudge's answers for an input with a golden file. Every mode does that here.
//!
//! A golden file that differs is wrong only if the input is legal. An input that is not legal may
//! have been cut short, and then the golden file is the only trace of the lost case. On a Mine board
//! with a shared number, the answer can also depend on `--exact`. So no mode may call such a golden
//! file wrong, or advise replacing it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::compare::{Comparer, Comparison, same_value_in_any_text};
use super::message::{Message, Warned};
use super::paths::{input_name, is_stream};
use super::source::{Purpose, read_cases};
use super::streams::{Input, Output};
use crate::input::{Diagnostic, Refusal, Strictness};
use crate::problems::cases::Cases;
use crate::problems::judge_file::{self, Start};
use crate::problems::{Algorithm, Problem, legality};

/// A pipe may never end, so only this many of its lines are read after the last case.
const MOST_EXTRA_LINES_OF_A_PIPE: usize = 1000;

pub struct Checked {
    pub comparison: Comparison,
    /// Why the golden file may be right although it differs.
    pub doubt: Option<String>,
}

/// Solves the `input` while it is read. The inner error is from reading the `golden` file.
pub fn check<P: Problem>(
    input: Input,
    golden: &Input,
    algorithm: Algorithm,
    output: &Output,
) -> Warned<io::Result<Checked>> {
    let path = &input.path.clone();
    let most_extra_lines = if golden.can_block { MOST_EXTRA_LINES_OF_A_PIPE } else { usize::MAX };
    let work = |cases: &mut Cases<P>| compare(cases, &golden.file, most_extra_lines);
    let mut reading = read_cases(input, Purpose::Test(algorithm), output, work);
    let start = Start { bytes: &reading.start, is_cut: reading.is_start_cut };
    if let Ok(Ok(checked)) = &mut reading.result {
        checked.doubt_if_illegal(path, || match start.is_cut {
            false => legality::first_fault::<P>(start.bytes, Algorithm::Original),
            true if is_stream(path) => None,
            true => {
                legality::first_fault_in::<P>(File::open(path).ok()?, start, Algorithm::Original)
            }
        });
    }
    reading.into_messages::<P>()
}

/// Like [`check`], for texts in memory. Messages call the `input` by its `path`.
pub fn check_text<P: Problem>(
    path: &Path,
    input: &[u8],
    golden: &[u8],
    algorithm: Algorithm,
) -> Result<io::Result<Checked>, Refusal> {
    let mut cases = judge_file::open::<P>(input, Strictness::Test, algorithm);
    let mut checked = compare(&mut cases, golden, usize::MAX)?;
    if let Ok(checked) = &mut checked {
        checked.doubt_if_illegal(path, || legality::first_fault::<P>(input, Algorithm::Original));
    }
    Ok(checked)
}

fn compare<P: Problem>(
    cases: &mut Cases<P>,
    golden: impl Read,
    most_extra_lines: usize,
) -> Result<io::Result<Checked>, Refusal> {
    let mut comparer = Comparer::new(golden, same_value_in_any_text);
    let (mut line, mut doubt) = (Vec::new(), None);
    while let Some(number) = cases.next()? {
        line.clear();
        P::write_line(number, cases.solve()?, &mut line);
        if let Some(golden_line) = comparer.add(line.trim_ascii_end(), || Some(cases.line()))
            && doubt.is_none()
            && let Some(Diagnostic { text, .. }) = cases.fault()?
        {
            doubt = exact_advice(cases, &golden_line).map(|advice| {
                format!("the golden file differs in case {number}, which has a shared number: {text}; {advice}")
            });
        }
    }
    Ok(comparer.finish(most_extra_lines).map(|comparison| Checked { comparison, doubt }))
}

/// Gives `None` if the other algorithm would not agree with the `golden_line` of the latest case.
fn exact_advice<P: Problem>(cases: &mut Cases<P>, golden_line: &[u8]) -> Option<&'static str> {
    let (other, advice) = match cases.algorithm() {
        Algorithm::Original => {
            (Algorithm::Exact, "if the golden file has the true winner, add --exact")
        }
        Algorithm::Exact => {
            (Algorithm::Original, "if the golden file has the original's answer, leave out --exact")
        }
    };
    let Ok(answer) = cases.solve_with(other) else {
        return Some(
            "the golden file may have the true winner, but --exact cannot solve this board",
        );
    };
    let mut line = Vec::new();
    P::write_line(cases.count(), answer, &mut line);
    same_value_in_any_text(golden_line, line.trim_ascii_end()).then_some(advice)
}

impl Checked {
    /// Finding a fault takes a second pass over the `input`, so this is done only after a difference.
    fn doubt_if_illegal(&mut self, input: &Path, first_fault: impl FnOnce() -> Option<Diagnostic>) {
        if !self.comparison.is_same() && self.doubt.is_none() {
            self.doubt = first_fault().map(|fault| {
                let fault = fault.in_file(&input_name(input));
                format!("the golden file differs, but the input is not legal, so look at the input first: {fault}")
            });
        }
    }

    /// The warning for a `golden` file that differs. `advice` is for one that is really wrong.
    pub fn warning(&self, golden: &Path, advice: &str) -> Option<Message> {
        let text = match &self.doubt {
            Some(doubt) => doubt,
            None if self.comparison.is_same() => return None,
            None => &format!("this golden file differs from gridjudge's answers; {advice}"),
        };
        Some(Message::about(golden, format!("warning: {text}")))
    }
}
