//! `--save`: writes the failing input to a file.
//!
//! Scripts may shrink a file in place, by saving to the file under test. That must lose nothing, so
//! the old content first goes to a backup. A backup's name does not end in `.in`, `.out` or `.ans`,
//! so no mode takes it for a test.
//!
//! The old content is read before the first run, because a solution may change the file.

use std::fs::{self, Permissions};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::running::Test;
use super::{TestPlan, inputs, whole_file};
use crate::base::system::FileId;
use crate::base::text::printable;
use crate::commands::draft::{self, Draft};
use crate::commands::folder::goldens_beside;
use crate::commands::message::Message;
use crate::commands::paths::{Presence, behind_link, is_stdin, presence};
use crate::commands::streams::{Input, own_stream_at};

/// The file that `--save` names.
pub struct Target<'a> {
    path: &'a Path,
    /// What the file held before the first run, if it may need a backup.
    original: Option<Result<Original, Message>>,
    is_an_input: bool,
}

pub struct Saved<'a> {
    pub path: &'a Path,
    pub before: Before,
    /// The golden files beside it that do not fit the new input.
    pub stale_goldens: Vec<PathBuf>,
}

/// What had the name before.
pub enum Before {
    Nothing,
    OtherFile,
    Input { backup: PathBuf },
}

struct Original {
    path: PathBuf,
    content: Vec<u8>,
    permissions: Permissions,
}

impl<'a> Target<'a> {
    pub fn before_the_runs(path: &'a Path, plan: &TestPlan) -> Self {
        let read = || {
            let metadata = path.metadata().map_err(|error| Message::cannot("read", path, error))?;
            let content = whole_file::read(Input::open(&Path::new(".").join(path))?, |_| None)?;
            Ok(Original { path: behind_link(path), content, permissions: metadata.permissions() })
        };
        let exists = path.is_file() && own_stream_at(path).is_none();
        let is_an_input = exists && is_an_input(path, plan);
        let may_be_piped = exists && plan.inputs.has_stdin();
        Self { path, original: (is_an_input || may_be_piped).then(read), is_an_input }
    }

    /// We cannot see which file a pipe comes from. If it has the target's bytes, the target counts
    /// as an input.
    pub fn see_stdin(&mut self, input: &[u8]) {
        self.is_an_input |=
            matches!(&self.original, Some(Ok(original)) if original.content == input);
    }

    pub fn write(&self, test: &Test) -> Result<Saved<'a>, Message> {
        let path = self.path;
        if let Some(mut stream) = own_stream_at(path) {
            return match stream.write_all(&test.input) {
                Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                    Err(Message::cannot("write", path, error))
                }
                _ => Ok(Saved { path, before: Before::Nothing, stale_goldens: Vec::new() }),
            };
        }
        let before = match &self.original {
            Some(original) if self.is_an_input => {
                let backup = original.as_ref().map_err(Message::clone).and_then(Original::back_up);
                let no_backup = |error| {
                    Message(format!(
                        "{error}; there is no backup, so {} was left as it is",
                        printable(path)
                    ))
                };
                Before::Input { backup: backup.map_err(no_backup)? }
            }
            _ if path.is_file() => Before::OtherFile,
            _ => Before::Nothing,
        };
        draft::create_or_replace(path, &test.input)?;
        let mut stale_goldens = goldens_beside(path);
        stale_goldens.retain(|golden| !inputs::golden_fits(golden, test).unwrap_or(false));
        Ok(Saved { path, before, stale_goldens })
    }
}

/// Every input counts, even one that is refused or that the test does not get to. So does the file
/// on stdin, because the user may believe that it is tested.
fn is_an_input(path: &Path, plan: &TestPlan) -> bool {
    let id_of = |input: &Path| match is_stdin(input) {
        true => FileId::of(&Input::open(input).ok()?.file),
        false => FileId::at(input),
    };
    // If the system cannot tell files apart, a needless backup is better than a lost input.
    let Some(id) = FileId::at(path) else { return true };
    let (pairs, _) = plan.inputs.open("test");
    let mut inputs = pairs.iter().map(|pair| &*pair.input).chain(["-".as_ref()]);
    inputs.any(|input| id_of(input).is_some_and(|other| other == id))
}

impl Original {
    /// Gives the name of a backup that holds the content. No other backup is replaced.
    fn back_up(&self) -> Result<PathBuf, Message> {
        let mut number = 0;
        loop {
            let mut backup = self.path.as_os_str().to_owned();
            backup.push(if number == 0 { ".orig".into() } else { format!(".orig.{number}") });
            let backup = PathBuf::from(backup);
            if presence(&backup) == Presence::Missing {
                let draft = Draft::with_permissions(
                    &backup,
                    &self.content,
                    Some(self.permissions.clone()),
                )?;
                return draft.publish().map(|()| backup);
            }
            if self.is_copied_in(&backup) {
                return Ok(backup);
            }
            number += 1;
        }
    }

    /// A link to the file is not a copy, because it may change together with the file.
    fn is_copied_in(&self, other: &Path) -> bool {
        other.is_file()
            && FileId::at(other) != FileId::at(&self.path)
            && fs::read(other).is_ok_and(|content| content == self.content)
    }
}
