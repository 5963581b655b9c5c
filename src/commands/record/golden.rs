//! Writes the golden file of one input.
//!
//! Every later `--check` trusts a golden file, so none is written for an input that may mean
//! something other than what was read.

use std::path::{Path, PathBuf};

use super::mistyped;
use crate::base::system::HeldInterrupts;
use crate::base::text::printable;
use crate::commands::draft::Draft;
use crate::commands::folder::Pair;
use crate::commands::message::{Message, Warned};
use crate::commands::source::{Purpose, read_cases};
use crate::commands::streams::{Input, Output};
use crate::input::{Diagnostic, Refusal};
use crate::problems::cases::Cases;
use crate::problems::{Algorithm, Problem};

/// Gives the name of the new file.
pub fn write<P: Problem>(pair: &Pair, algorithm: Algorithm, output: &Output) -> Warned<PathBuf> {
    let (input, golden) = (&pair.input, pair.new_golden());
    let mut warnings = Vec::from_iter(pair.program_warnings());
    let result = pair.readable_input().and_then(Input::open).and_then(|file| {
        let reading =
            read_cases::<P, _>(file, Purpose::Check(algorithm), output, answers_and_fault);
        let read = reading.into_messages::<P>();
        warnings.extend(read.warnings);
        let (answers, fault) = read.result?;
        if let Some(objection) = mistyped::objection::<P>(Input::open(input)?.file) {
            return Err(Message::at(input, &objection));
        }

        // Ctrl-C must wait until the draft is gone.
        let _interrupts = HeldInterrupts::new();
        Draft::of(&golden, &answers)?.publish()?;
        warnings.extend(fault.map(|fault| fault_warning(input, &golden, fault)));
        Ok(golden)
    });
    Warned { warnings, result }
}

/// Gives all the answers, and the first reason why one of them may not be the true one.
fn answers_and_fault<P: Problem>(
    cases: &mut Cases<P>,
) -> Result<(Vec<u8>, Option<Diagnostic>), Refusal> {
    let (mut answers, mut fault) = (Vec::new(), None);
    while let Some(number) = cases.next()? {
        P::write_line(number, cases.solve()?, &mut answers);
        if fault.is_none() {
            fault = cases.fault()?;
        }
    }
    Ok((answers, fault))
}

fn fault_warning(input: &Path, golden: &Path, fault: Diagnostic) -> Message {
    let text = format!(
        "warning: {}, so the recorded answer may not be the true winner; \
         to record the true winner, delete {} and record again with --exact",
        fault.text,
        printable(golden)
    );
    Message::at(input, &Diagnostic { text, ..fault })
}
