//! `--record`: writes the golden files that a folder lacks.

mod mistyped;
mod pair;

use super::Status;
use super::folder::{Inputs, LoneGoldens};
use super::message::{Message, say};
use super::streams::Output;
use crate::base::text::printable;
use crate::problems::{Algorithm, Problem};
pub use pair::{Recorded, record};

pub fn run<P: Problem>(
    folders: &Inputs,
    algorithm: Algorithm,
    output: &Output,
) -> Result<Status, Message> {
    let pairs = folders.list(LoneGoldens::Ignored);
    folders.refuse_only_path(&pairs)?;
    let (mut written, mut kept, mut skipped) = (0, 0, 0);
    for pair in &pairs {
        output.flush();
        match record::<P>(pair, algorithm, output).say_warnings() {
            Ok(Recorded::Written(golden)) => {
                output.line(format!("wrote {}", printable(golden)));
                written += 1;
            }
            Ok(Recorded::AlreadyThere) => kept += 1,
            Err(error) => {
                say(error);
                skipped += 1;
            }
        }
    }
    output.line(format!("total: {written} written, {kept} already there, {skipped} skipped"));
    Ok(if skipped == 0 { Status::Success } else { Status::Refused })
}
