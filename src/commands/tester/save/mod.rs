//! `--save`: writes the failing input to a [`file`](mod@file), or adds it to a [`folder`] of tests.

pub mod file;
pub mod folder;

use std::fs;
use std::path::{Path, is_separator};

use crate::commands::message::Message;

pub enum Target<'a> {
    File(&'a Path),
    Folder(&'a Path),
}

impl<'a> Target<'a> {
    /// A name that ends in a slash is a folder. It is made now, so that an error wastes no search.
    pub fn before_the_runs(path: &'a Path) -> Result<Self, Message> {
        if path.to_string_lossy().ends_with(is_separator) {
            fs::create_dir_all(path)
                .map_err(|error| Message::cannot("use it as a folder", path, error))?;
        }
        Ok(if path.is_dir() { Self::Folder(path) } else { Self::File(path) })
    }
}
