//! Writes a file completely or not at all. The content first goes to a draft in the same folder,
//! and then the draft gets the real name. Where that is not possible, [`create_or_replace`] writes
//! directly to the file.

use std::env;
use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::message::Message;
use super::paths::{Presence, behind_link, presence};
use crate::base::rng::new_seed;
use crate::base::system;

/// A temporary file that is deleted when dropped. If we are killed, the file stays, but every mode
/// skips it because its name starts with a dot.
pub struct Draft {
    own_path: PathBuf,
    pub path: PathBuf,
}

impl Draft {
    pub fn of(path: &Path, content: &[u8]) -> Result<Self, Message> {
        Self::with_permissions(path, content, None)
    }

    /// The `permissions` are set before the content is written, so a private file stays private.
    pub fn with_permissions(
        path: &Path,
        content: &[u8],
        permissions: Option<Permissions>,
    ) -> Result<Self, Message> {
        let (draft, file) = Self::empty(path).map_err(cannot_write(path))?;
        if let Some(permissions) = permissions {
            _ = file.set_permissions(permissions);
        }
        fill(file, content).map_err(cannot_write(path))?;
        Ok(draft)
    }

    fn empty(path: &Path) -> io::Result<(Self, File)> {
        system::survive_file_size_limit();
        let own_path = path.with_file_name(format!(".gridjudge-{}.partial", new_seed()));
        let file = File::create_new(&own_path)?;
        Ok((Self { own_path, path: path.into() }, file))
    }

    /// Gives the draft its real name. This fails if a file with that name exists.
    pub fn publish(&self) -> Result<(), Message> {
        // Unlike a rename, a link never replaces a file. But not every file system has links.
        let claim_and_rename = |_| {
            File::create_new(&self.path)?;
            fs::rename(&self.own_path, &self.path).inspect_err(|_| _ = fs::remove_file(&self.path))
        };
        let result = fs::hard_link(&self.own_path, &self.path).or_else(claim_and_rename);
        result.map_err(cannot_write(&self.path))
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.own_path);
    }
}

/// An existing file keeps its permissions, a link stays a link, and a device stays a device.
pub fn create_or_replace(path: &Path, content: &[u8]) -> Result<(), Message> {
    let replace = || {
        let write_in_place = || fs::write(path, content);
        if presence(path) != Presence::Missing && !path.is_file() {
            return write_in_place();
        }
        // A file may be writable in a folder that lets us neither add nor replace a file.
        let Ok((draft, file)) = Draft::empty(&behind_link(path)) else {
            return write_in_place();
        };
        fill(file, content)?;
        if presence(path) == Presence::There {
            let old = File::options().write(true).open(path)?.metadata()?;
            _ = fs::set_permissions(&draft.own_path, old.permissions());
        }
        fs::rename(&draft.own_path, &draft.path).or_else(|_| write_in_place())
    };
    replace().map_err(cannot_write(path))
}

fn fill(mut file: File, content: &[u8]) -> io::Result<()> {
    file.write_all(content)?;
    file.sync_all().or_else(|error| if cannot_sync_here(&error) { Ok(()) } else { Err(error) })
}

/// True if the error only means that the file system does not support syncing. On macOS, network
/// shares do not support `F_FULLFSYNC`, which `sync_all` uses.
fn cannot_sync_here(error: &io::Error) -> bool {
    // Std has no `ErrorKind` for these codes. They are `ENOTTY` and `ENOTSUP` on macOS, and
    // `ERROR_INVALID_FUNCTION` and `ERROR_NOT_SUPPORTED` on Windows.
    let codes: &[i32] = match env::consts::OS {
        "macos" => &[25, 45],
        "windows" => &[1, 50],
        _ => &[],
    };
    matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
        || error.raw_os_error().is_some_and(|code| codes.contains(&code))
}

fn cannot_write(path: &Path) -> impl Fn(io::Error) -> Message {
    move |error| Message::cannot("write", path, error)
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_that_cannot_be_synced_is_still_written() {
    let (reader, writer) = io::pipe().unwrap();
    let writer = File::from(std::os::fd::OwnedFd::from(writer));
    assert!(writer.sync_all().is_err());
    fill(writer, b"text").unwrap();
    assert_eq!(io::read_to_string(reader).unwrap(), "text");
    assert!(!cannot_sync_here(&ErrorKind::StorageFull.into()));
}
