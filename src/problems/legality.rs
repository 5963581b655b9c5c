//! Tells whether an input is legal judge data, as `--validate` would.

use std::io::Read;

use super::judge_file::{self, Start};
use super::{Algorithm, Problem, second_reading};
use crate::input::{Diagnostic, Refusal, Strictness};

/// Returns the first reason why `text` is not legal judge data, or `None` if it is legal.
pub fn first_fault<P: Problem>(text: &[u8], algorithm: Algorithm) -> Option<Diagnostic> {
    first_fault_in::<P>(text, Start::of(text), algorithm)
}

/// Like [`first_fault`], for a `text` of which only the `start` is in memory.
pub fn first_fault_in<P: Problem>(
    text: impl Read,
    start: Start,
    algorithm: Algorithm,
) -> Option<Diagnostic> {
    let mut cases = judge_file::open::<P>(text, Strictness::Judge, algorithm);
    let (refusal, mut diagnostics) = (cases.find_faults().err(), cases.diagnostics().clone());
    if let (None, Some(finding)) = (&refusal, second_reading::wrong_count::<P>(start)) {
        diagnostics.wrong_count(finding);
    }
    diagnostics.faults.into_iter().next().or(refusal.map(|Refusal(diagnostic)| *diagnostic))
}

#[test]
fn both_an_unfit_and_a_malformed_case_have_a_fault() {
    use super::holedox::Holedox;

    let line_at_fault =
        |text: &str| first_fault::<Holedox>(text.as_bytes(), Algorithm::Original)?.line;
    assert_eq!(line_at_fault("1 3 2\n1 2\n1 3\n1\n1 1\n0 0 0\n"), Some(5));
    assert_eq!(line_at_fault("1 3 2\n1 1\n1 3\n0\n0 0 0\n"), Some(3));
    assert_eq!(line_at_fault("1 3 2 1 2 1 3 0 0 0 0"), None);
    assert_eq!(
        judge_file::answers::<Holedox>(b"1 3 2 1 2 1 3 0 0 0 0", Algorithm::Original),
        Ok(b"Case 1: 1\n".into())
    );
}
