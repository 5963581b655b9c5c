//! Turns what was noticed in an input into messages, and chooses the one that gets a hint.

use std::path::{Path, PathBuf};

use crate::commands::hints::{self, refusal_message, warning_message};
use crate::commands::message::{Message, Warned};
use crate::input::{Diagnostics, Refusal};
use crate::problems::judge_file::Start;
use crate::problems::{Problem, second_reading};

/// What a mode has made of an input, and all that was noticed on the way.
pub struct Reading<T> {
    pub result: Result<T, Refusal>,
    pub diagnostics: Diagnostics,
    path: PathBuf,
    start: Vec<u8>,
    is_start_cut: bool,
}

impl<T> Reading<T> {
    pub fn new<P: Problem>(
        path: &Path,
        start: Start,
        result: Result<T, Refusal>,
        mut diagnostics: Diagnostics,
    ) -> Self {
        match &result {
            Ok(_) => {
                let wrong_count = second_reading::wrong_count::<P>(start);
                wrong_count.into_iter().for_each(|finding| diagnostics.wrong_count(finding));
            }
            // What comes after the line at fault may only be an effect of the same mistake.
            Err(Refusal(error)) if diagnostics.wants_test() => {
                diagnostics.warnings.retain(|warning| warning.line < error.line);
            }
            Err(_) => {}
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
