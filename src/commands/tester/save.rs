//! `--save`: writes the failing input to a file.
//!
//! Scripts may shrink a file in place, by saving to the file under test. That must lose nothing, so
//! the old content first goes to a backup. A backup's name does not end in `.in`, `.out` or `.ans`,
//! so no mode takes it for a test.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::verdict::Test;
use super::{TestPlan, inputs, repeat};
use crate::base::system::FileId;
use crate::base::text::printable;
use crate::commands::draft::{self, Draft};
use crate::commands::folder::goldens_beside;
use crate::commands::message::Message;
use crate::commands::paths::{Presence, behind_link, folder_of, is_stdin, presence};
use crate::commands::streams::{Input, own_stream_at};
use crate::problems::Problem;

/// Gives the lines for the report.
pub fn write<P: Problem>(
    path: &Path,
    test: &Test,
    plan: &TestPlan,
) -> Result<Vec<String>, Message> {
    let name = printable(path);
    let mut lines = vec![format!("saved: {name}")];
    if let Some(mut stream) = own_stream_at(path) {
        return match stream.write_all(&test.input) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                Err(Message::cannot("write", path, error))
            }
            _ => Ok(lines),
        };
    }

    if path.is_file() && is_under_test(path, plan) {
        let backup = back_up(&behind_link(path)).map_err(|error| {
            Message(format!("{error}; there is no backup, so {name} was left as it is"))
        })?;
        lines.push(format!(
            "note: {name} was replaced; its old content is in {}",
            printable(backup)
        ));
    } else if path.is_file() {
        lines.push(format!("note: {name} already existed, and was replaced"));
    }
    draft::create_or_replace(path, &test.input)?;

    let is_stale = |golden: &PathBuf| !inputs::golden_fits(golden, test).unwrap_or(false);
    for golden in goldens_beside(path).into_iter().filter(is_stale) {
        lines.push(format!(
            "note: the golden file {} does not fit the new {name}; move it away or delete it, and then run: {}",
            printable(golden),
            repeat::record_line(P::ABOUT.name, folder_of(path), plan)
        ));
    }
    Ok(lines)
}

/// Every input counts, even one that was refused or that the test did not get to.
fn is_under_test(path: &Path, plan: &TestPlan) -> bool {
    let id_of = |input: &Path| match is_stdin(input) {
        true => FileId::of(&Input::open(input).ok()?.file),
        false => FileId::at(input),
    };
    // If the system cannot tell files apart, a needless backup is better than a lost input.
    let (id, (pairs, _)) = (FileId::at(path), plan.inputs.open("test"));
    pairs.iter().any(|pair| id_of(&pair.input) == id)
}

/// Gives the name of a backup that holds the content of `file`. No other backup is replaced.
fn back_up(file: &Path) -> Result<PathBuf, Message> {
    let mut number = 0;
    loop {
        let mut backup = file.as_os_str().to_owned();
        backup.push(if number == 0 { ".orig".into() } else { format!(".orig.{number}") });
        let backup = PathBuf::from(backup);
        if presence(&backup) == Presence::Missing {
            return Draft::copy_of(file, &backup)?.publish().map(|()| backup);
        }
        if is_copy_of(file, &backup) {
            return Ok(backup);
        }
        number += 1;
    }
}

/// A link to `file` is not a copy, because it may change together with the file.
fn is_copy_of(file: &Path, other: &Path) -> bool {
    other.is_file()
        && FileId::at(other) != FileId::at(file)
        && matches!((fs::read(file), fs::read(other)), (Ok(one), Ok(other)) if one == other)
}
