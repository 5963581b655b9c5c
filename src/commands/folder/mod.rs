//! Lists the inputs in the given files and folders, and the tests that are left out. Every mode that
//! takes a folder starts at [`Inputs::list`].

mod contents;
mod left_out;
mod names;
mod walk;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::message::Message;
use super::paths::{folder_of, is_stdin, is_stream};
use super::streams::Input;
use contents::Contents;
pub use contents::Pair;
pub use names::{is_binary_file, is_golden, is_input, is_own_golden};
pub use walk::{contents, goldens_beside, is_hidden};

/// The files and folders on the command line.
#[derive(Default)]
pub struct Inputs {
    pub paths: Vec<PathBuf>,
    pub recursive: bool,
}

/// Whether a golden file without an input counts as a test that is left out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LoneGoldens {
    Counted,
    Ignored,
}

impl Inputs {
    /// Each refused folder and each test that is left out is listed as one input that cannot be
    /// read. A file that is reached twice counts once.
    pub fn list(&self, lone_goldens: LoneGoldens) -> Vec<Pair> {
        let paths = Vec::from_iter(self.paths.iter().map(|path| (path, is_folder(path))));
        let folders = paths.iter().filter(|(_, is_folder)| *is_folder);
        let given = Vec::from_iter(folders.flat_map(|(folder, _)| folder.canonicalize()));
        let (mut pairs, mut left_out) = (Vec::new(), Vec::new());
        for (path, is_folder) in paths {
            if is_folder {
                let contents = self.open_folder(path, lone_goldens, &given);
                pairs.extend(contents.pairs);
                left_out.extend(contents.left_out.into_iter().chain(contents.in_unread_folders));
            } else {
                pairs.push(Pair::alone(path, None));
            }
        }
        // These come last. So if the user has also named such a file, the error for it is the repeat
        // that is removed.
        pairs.extend(left_out);
        if self.paths.len() > 1 {
            remove_repeats(&mut pairs);
        }
        pairs
    }

    /// If the only path is refused, a mode has no list and no total to print.
    pub fn refuse_only_path(&self, pairs: &[Pair]) -> Result<(), Message> {
        match (&self.paths[..], pairs) {
            ([path], [pair]) if pair.input == *path => pair.readable_input().map(drop),
            _ => Ok(()),
        }
    }

    /// A folder without tests of its own is refused.
    fn open_folder(&self, folder: &Path, lone_goldens: LoneGoldens, given: &[PathBuf]) -> Contents {
        let error = match contents(folder, self.recursive, lone_goldens, given) {
            Ok(it) if it.pairs.is_empty() && it.left_out.is_empty() => {
                let advice = match it.in_unread_folders.is_empty() {
                    true => "",
                    false => "; add --recursive to read its sub-folders",
                };
                Message::about(folder, format!("the folder has no NAME.in file{advice}"))
            }
            Ok(contents) => return contents,
            Err(error) => error,
        };
        let mut refused = Contents::default();
        refused.pairs.push(Pair::alone(folder, Some(error)));
        refused
    }
}

/// Two paths are the same input if they have the same name in the same folder. A link to an input
/// is a test of its own, because it has its own golden file.
fn remove_repeats(pairs: &mut Vec<Pair>) {
    let (mut real_folders, mut seen) = (HashMap::new(), HashSet::new());
    pairs.retain(|Pair { input, .. }| {
        let real_folder = real_folders
            .entry(folder_of(input).to_owned())
            .or_insert_with_key(|folder| folder.canonicalize().unwrap_or_else(|_| folder.clone()));
        seen.insert(input.file_name().map_or_else(|| input.clone(), |name| real_folder.join(name)))
    });
}

pub fn is_folder(path: &Path) -> bool {
    !is_stdin(path) && path.is_dir()
}

/// True unless the path is a folder or a stream, or ends in `.in` or `.txt`.
pub fn may_be_no_input(path: &Path) -> bool {
    !(is_folder(path) || is_stream(path) || is_input(path) || names::has_extension(path, "txt"))
}

/// Refuses a pipe or a device, which could keep a read waiting.
pub fn regular(path: &Path) -> Result<&Path, Message> {
    match path.metadata() {
        Ok(found) if !found.is_file() => {
            Err(Message::about(path, "it was not read, because it is not a regular file"))
        }
        _ => Ok(path),
    }
}

pub fn open_regular(path: &Path) -> Result<Input, Message> {
    Input::open(regular(path)?)
}
