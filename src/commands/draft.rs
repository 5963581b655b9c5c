//! Writes a file whole or not at all: first as a draft beside it, and then under its name.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::message::Message;
use crate::base::rng::new_seed;
use crate::base::system;

/// It is deleted when dropped. Should we be killed, its leading dot keeps it out of every mode.
pub struct Draft {
    own_path: PathBuf,
    pub path: PathBuf,
}

impl Draft {
    pub fn of(path: &Path, content: &[u8]) -> Result<Self, Message> {
        system::survive_file_size_limit();
        let own_path = path.with_file_name(format!(".gridjudge-{}.partial", new_seed()));
        let mut file = File::create_new(&own_path).map_err(cannot_write(path))?;
        let draft = Self { own_path, path: path.into() };
        file.write_all(content).and_then(|()| file.sync_all()).map_err(cannot_write(path))?;
        Ok(draft)
    }

    /// Never takes the place of another file.
    pub fn publish(&self) -> Result<(), Message> {
        // A rename would replace a file that has just appeared, but not every file system has links.
        let result = match fs::hard_link(&self.own_path, &self.path) {
            Err(_) if self.path.symlink_metadata().is_ok() => Err(ErrorKind::AlreadyExists.into()),
            Err(_) => fs::rename(&self.own_path, &self.path),
            Ok(()) => Ok(()),
        };
        result.map_err(cannot_write(&self.path))
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.own_path);
    }
}

/// A file that is there keeps its permissions, and a link or a device stays one.
pub fn create_or_replace(path: &Path, content: &[u8]) -> Result<(), Message> {
    if path.symlink_metadata().is_ok() && !path.is_file() {
        return fs::write(path, content).map_err(cannot_write(path));
    }
    let real_path = path.is_symlink().then(|| path.canonicalize().ok()).flatten();
    let draft = Draft::of(real_path.as_deref().unwrap_or(path), content)?;
    let replace = || {
        if path.exists() {
            let old = File::options().write(true).open(path)?.metadata()?;
            _ = fs::set_permissions(&draft.own_path, old.permissions());
        }
        fs::rename(&draft.own_path, &draft.path)
    };
    replace().map_err(cannot_write(path))
}

fn cannot_write(path: &Path) -> impl Fn(io::Error) -> Message {
    move |error| Message::cannot("write", path, error)
}
