//! `--save FILE`: writes the failing input to a file.
//!
//! The file may be an input under test, or an earlier failure. That must lose nothing, so the old
//! content first goes to a backup. A backup's name does not end in `.in`, `.out` or `.ans`, so no
//! mode takes it for a test.

use std::io::Write;
use std::path::{Path, PathBuf};

use crate::base::text::printable;
use crate::commands::draft::{self, Draft};
use crate::commands::folder::{self, goldens_beside};
use crate::commands::message::Message;
use crate::commands::paths::{Presence, behind_link, presence};
use crate::commands::streams::{Input, is_closed_pipe, own_stream_at};
use crate::commands::tester::running::Test;
use crate::commands::tester::{inputs, whole_file};
use crate::problems::Problem;

pub struct Saved<'a> {
    pub path: &'a Path,
    pub before: Before,
    pub stale_goldens: Vec<StaleGolden>,
}

/// A golden file beside the saved file that does not fit the new input.
pub struct StaleGolden {
    pub path: PathBuf,
    /// Why the golden file may still be right.
    pub doubt: Option<String>,
}

/// What the file held before.
pub enum Before {
    Nothing,
    SameContent,
    OtherContent { backup: PathBuf },
}

pub fn write<'a, P: Problem>(path: &'a Path, test: &Test) -> Result<Saved<'a>, Message> {
    if let Some(mut stream) = own_stream_at(path) {
        return match stream.write_all(&test.input) {
            Err(error) if !is_closed_pipe(&error) => Err(Message::cannot("write", path, error)),
            _ => Ok(Saved { path, before: Before::Nothing, stale_goldens: Vec::new() }),
        };
    }
    let before = back_up(path, &test.input).map_err(|error| {
        Message(format!("{error}; there is no backup, so {} was left as it is", printable(path)))
    })?;
    draft::create_or_replace(path, &test.input)?;
    let if_stale = |golden: PathBuf| {
        let file = folder::open_regular(&golden);
        let mismatch = file.and_then(|file| inputs::mismatch::<P>(path, test, file)).transpose()?;
        Some(StaleGolden { path: golden, doubt: mismatch.ok().and_then(|it| it.doubt) })
    };
    let stale_goldens = goldens_beside(path).into_iter().filter_map(if_stale).collect();
    Ok(Saved { path, before, stale_goldens })
}

/// Copies the file to a backup, unless it is empty or already holds `new_content`. No older backup is
/// replaced.
fn back_up(path: &Path, new_content: &[u8]) -> Result<Before, Message> {
    let Some(metadata) = path.metadata().ok().filter(|it| it.is_file() && it.len() > 0) else {
        return Ok(Before::Nothing);
    };
    let content = whole_file::read(Input::open(&Path::new(".").join(path))?, |_| None)?;
    if content == new_content {
        return Ok(Before::SameContent);
    }
    let path = behind_link(path);
    let mut backup = with_ending(&path, ".orig");
    for number in 1.. {
        if presence(&backup) == Presence::Missing {
            break;
        }
        backup = with_ending(&path, &format!(".orig.{number}"));
    }
    Draft::with_permissions(&backup, &content, Some(metadata.permissions()))?.publish()?;
    Ok(Before::OtherContent { backup })
}

fn with_ending(path: &Path, ending: &str) -> PathBuf {
    [path.as_os_str(), ending.as_ref()].join("".as_ref()).into()
}
