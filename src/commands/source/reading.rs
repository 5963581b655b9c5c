//! Turns what was noticed in an input into messages, and chooses the one that gets a hint.
//!
//! Every form of `--check`, `--test` and `--record` gets its result from here, so all of them refuse
//! the same inputs. A pass must mean that every case was tested. So an input cannot be a test if:
//!
//! - gridjudge cannot read it or cannot solve it,
//! - it has no numbers, or it has numbers after its last case, or
//! - one of its counts is probably wrong, because that count may have swallowed a case.

use std::path::{Path, PathBuf};

use crate::commands::hints::{self, refusal_message, warning_message};
use crate::commands::message::{Message, Warned};
use crate::input::{Diagnostics, Refusal};
use crate::problems::judge_file::Start;
use crate::problems::{Problem, second_reading};

const WRONG_COUNT_HINT: &str = "such an input cannot be a test; correct the count, or if it is right, \
                                write each cell and each start of a case on a line of its own";

/// What a mode has made of an input, and all that was noticed on the way.
pub struct Reading<T> {
    pub result: Result<T, Refusal>,
    pub diagnostics: Diagnostics,
    path: PathBuf,
    pub start: Vec<u8>,
    pub is_start_cut: bool,
}

impl<T> Reading<T> {
    pub fn new<P: Problem>(
        path: &Path,
        start: Start,
        mut result: Result<T, Refusal>,
        mut diagnostics: Diagnostics,
    ) -> Self {
        match result.is_ok().then(|| second_reading::wrong_count::<P>(start)).flatten() {
            Some(finding) if diagnostics.wants_test() => {
                result = Err(Refusal(finding.into()).with_hint(WRONG_COUNT_HINT.into()));
            }
            Some(finding) => diagnostics.wrong_count(finding),
            None => {}
        }
        // What comes after the line at fault may only be an effect of the same mistake.
        if let Err(Refusal(error)) = &result
            && diagnostics.wants_test()
        {
            diagnostics.warnings.retain(|warning| warning.line < error.line);
        }
        Self {
            result,
            diagnostics,
            path: path.into(),
            start: start.bytes.into(),
            is_start_cut: start.is_cut,
        }
    }

    pub fn into_messages<P: Problem>(self) -> Warned<T> {
        let Self { result, diagnostics: Diagnostics { mut warnings, faults, .. }, path, .. } = self;
        let start = Start { bytes: &self.start, is_cut: self.is_start_cut };
        // Only the last message gets a hint.
        let last = warnings.pop_if(|_| result.is_ok());
        let last = last.map(|warning| warning_message::<P>(&path, &warning, start));
        // `--validate` lists the faults itself, so only the hint is left to say.
        let hint = faults.iter().find(|fault| fault.hint.is_some());
        let hint = hint.and_then(|fault| hints::of_fault::<P>(fault, start));
        let last = last.or(hint.map(|hint| Message(format!("hint: {hint}"))));
        Warned {
            warnings: warnings.iter().map(|it| Message::at(&path, it)).chain(last).collect(),
            result: result.map_err(|refusal| refusal_message::<P>(&path, &refusal, start)),
        }
    }
}
