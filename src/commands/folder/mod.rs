//! Lists the inputs in the given files and folders, and warns about what is left out. Every mode
//! that takes a folder starts at [`Inputs::list`].

mod contents;
mod names;
mod walk;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::message::Message;
use super::paths::{folder_of, is_stdin, is_stream};
use crate::base::text::{first_few, printable};
pub use contents::Pair;
use contents::{Contents, Unused};
pub use names::{is_binary_file, is_golden, is_input};
pub use walk::{contents, goldens_beside, is_hidden};

/// The files and folders on the command line.
#[derive(Default)]
pub struct Inputs {
    pub paths: Vec<PathBuf>,
    pub recursive: bool,
}

/// What happens to a file that the given paths reach more than once.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Repeats {
    Kept,
    Dropped,
}

#[derive(Default)]
pub struct InputList {
    /// A folder that is refused counts as one bad input.
    pub pairs: Vec<Pair>,
    /// These are about inputs that are left out.
    pub warnings: Vec<Message>,
    /// These are about golden files that are not used.
    pub golden_warnings: Vec<Message>,
}

impl Inputs {
    /// `verb` names the mode in messages, as in "no file to check".
    pub fn list(&self, verb: &str, repeats: Repeats) -> InputList {
        let may_repeat = repeats == Repeats::Dropped && self.paths.len() > 1;
        let (mut list, mut seen) = (InputList::default(), HashSet::new());
        let mut is_new = |path: &Path| !may_repeat || seen.insert(identity(path));
        for path in &self.paths {
            if !is_folder(path) {
                list.pairs.extend(is_new(path).then(|| Pair::alone(path, None)));
            } else if is_new(path) {
                let Contents { pairs, unused_goldens, misnamed, .. } =
                    self.open_folder(path, verb, &mut list.warnings);
                list.pairs
                    .extend(pairs.into_iter().filter(|it| it.input == *path || is_new(&it.input)));
                for (unused, warnings) in
                    [(misnamed, &mut list.warnings), (unused_goldens, &mut list.golden_warnings)]
                {
                    warnings
                        .extend(unused.iter().filter(|it| is_new(&it.file)).map(Unused::warning));
                }
            }
        }
        list
    }

    /// If the only path is refused, a mode has no list and no total to print.
    pub fn refuse_only_path(&self, list: &InputList) -> Result<(), Message> {
        match (&self.paths[..], &list.pairs[..]) {
            ([path], [pair]) if pair.input == *path => pair.readable_input().map(drop),
            _ => Ok(()),
        }
    }

    /// A folder without inputs is refused.
    fn open_folder(&self, folder: &Path, verb: &str, warnings: &mut Vec<Message>) -> Contents {
        let mut contents = contents(folder, self.recursive).unwrap_or_else(|error| {
            let mut refused = Contents::default();
            refused.pairs.push(Pair::alone(folder, Some(error)));
            refused
        });
        let unread = self.not_given(&contents.skipped_folders);
        let names = first_few(unread.iter().map(printable), unread.len() as u64);
        let advice = (!unread.is_empty())
            .then(|| format!("; add --recursive to {verb} the inputs in {names}"));
        let message =
            |text: &str| Message::about(folder, text.to_owned() + advice.as_deref().unwrap_or(""));
        if contents.pairs.is_empty() {
            let error = message(&format!("the folder has no NAME.in file to {verb}"));
            contents.pairs.push(Pair::alone(folder, Some(error)));
            contents.unused_goldens.clear();
        } else if advice.is_some() {
            warnings.push(message("warning: sub-folders are not read"));
        }
        contents
    }

    /// Leaves out the sub-folders that the user has also named, because those are read.
    fn not_given<'a>(&self, sub_folders: &'a [PathBuf]) -> Vec<&'a PathBuf> {
        if sub_folders.is_empty() {
            return Vec::new();
        }
        let given: HashSet<_> = self.paths.iter().flat_map(|path| path.canonicalize()).collect();
        let is_given =
            |folder: &Path| folder.canonicalize().is_ok_and(|real| given.contains(&real));
        sub_folders.iter().filter(|folder| !is_given(folder)).collect()
    }
}

/// This is the same for every path to a folder, or to one name in a folder. A link to an input is
/// a test of its own, because it has its own golden file.
fn identity(path: &Path) -> PathBuf {
    let real = match path.file_name() {
        Some(name) if !path.is_dir() => folder_of(path).canonicalize().map(|it| it.join(name)),
        _ => path.canonicalize(),
    };
    real.unwrap_or_else(|_| path.into())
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
