//! Pairs the inputs of a folder with their golden files, and names the golden files that are missing.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::names::{GOLDEN_EXTENSIONS, Names, can_be_golden, has_extension, is_input, is_misnamed};
use crate::base::text::printable;
use crate::commands::message::Message;
use crate::commands::paths::folder_of;

const PROGRAM: &str = "it is not text, and looks like a compiled program";
const MISNAMED: &str = "its name ends in .txt; to use it, give it a name without that ending";

#[derive(Default)]
pub struct Pair {
    pub input: PathBuf,
    pub golden: Option<PathBuf>,
    /// The folders and programs that have a name which its golden file could have.
    taken_names: Vec<PathBuf>,
    prefers_ans: bool,
    /// Set if `input` must not be read, for example because it is a folder that could not be
    /// listed.
    error: Option<Message>,
}

impl Pair {
    pub(super) fn alone(input: &Path, error: Option<Message>) -> Self {
        Self { input: input.into(), error, ..Self::default() }
    }

    pub fn readable_input(&self) -> Result<&Path, Message> {
        self.error.clone().map_or(Ok(&self.input), Err)
    }

    /// The name for a golden file that is still missing.
    pub fn new_golden(&self) -> PathBuf {
        let [usual, other] = if self.prefers_ans { ["ans", "out"] } else { ["out", "ans"] };
        let is_taken = self.taken_names.iter().any(|name| has_extension(name, usual));
        self.input.with_extension(if is_taken { other } else { usual })
    }

    pub fn program_warnings(&self) -> impl Iterator<Item = Message> {
        let programs = self.taken_names.iter().filter(|name| name.is_file());
        programs.map(|program| Unused::new(program, PROGRAM).warning())
    }
}

/// A file that seems to be meant as part of a test, but is not used.
pub struct Unused {
    pub file: PathBuf,
    reason: String,
}

impl Unused {
    fn new(file: &Path, reason: impl Into<String>) -> Self {
        Self { file: file.into(), reason: reason.into() }
    }

    pub fn warning(&self) -> Message {
        let Self { file, reason } = self;
        Message::about(file, format!("warning: this file is not used, because {reason}"))
    }
}

#[derive(Default)]
pub struct Contents {
    /// A folder's own pairs come in natural order, followed by the pairs of its sub-folders.
    pub pairs: Vec<Pair>,
    pub(super) unused_goldens: Vec<Unused>,
    pub(super) misnamed: Vec<Unused>,
    /// For each folder that has golden files: whether one of them ends in `.ans`.
    uses_ans: HashMap<PathBuf, bool>,
    /// The sub-folders that were left out although they hold inputs, at any depth.
    pub(super) skipped_folders: Vec<PathBuf>,
}

impl Contents {
    /// Pairs up the files of one folder.
    pub(super) fn add(&mut self, files: &[PathBuf]) {
        let names = Names::of(files);
        // Each file is opened only once to see whether it is text.
        let mut known = HashMap::new();
        let mut is_usable =
            |name: &Path| *known.entry(name.to_owned()).or_insert_with(|| can_be_golden(name));
        for input in files.iter().filter(|file| is_input(file)) {
            let (goldens, taken_names): (Vec<_>, _) =
                names.golden_names(input).partition(|name| is_usable(name));
            let alone = Pair::alone(input, super::regular(input).err());
            self.pairs.push(Pair { golden: goldens.into_iter().next(), taken_names, ..alone });
        }
        for extension in GOLDEN_EXTENSIONS {
            for file in files.iter().filter(|file| has_extension(file, extension)) {
                if is_usable(file) {
                    *self.uses_ans.entry(folder_of(file).into()).or_default() |= extension == "ans";
                    self.unused_goldens.extend(if_unused(file, &names));
                } else {
                    self.unused_goldens.push(Unused::new(file, PROGRAM));
                }
            }
        }
        let misnamed = files.iter().filter(|file| is_misnamed(file));
        self.misnamed.extend(misnamed.map(|file| Unused::new(file, MISNAMED)));
    }

    /// A folder keeps the extension that its golden files have. A folder without golden files uses
    /// `.ans` if any other folder does.
    pub(super) fn choose_extensions(&mut self) {
        let tree_uses_ans = self.uses_ans.values().any(|&uses| uses);
        for pair in &mut self.pairs {
            pair.prefers_ans = *self.uses_ans.get(folder_of(&pair.input)).unwrap_or(&tree_uses_ans);
        }
    }
}

fn if_unused(golden: &Path, names: &Names) -> Option<Unused> {
    let reason = match names.beside(golden, "in") {
        None => format!("there is no {}", printable(golden.with_extension("in"))),
        Some(input) => {
            let mut preferred = names.golden_names(&input).take_while(|name| name != golden);
            format!("{} is the golden file", printable(preferred.find(|it| can_be_golden(it))?))
        }
    };
    Some(Unused::new(golden, reason))
}
