//! Pairs the inputs of a folder with their golden files, and names the golden files that are missing.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::names::{Names, can_be_golden, has_extension, is_golden, is_input};
use super::{LoneGoldens, left_out};
use crate::commands::message::Message;
use crate::commands::paths::folder_of;

const PROGRAM: &str = "it is not text, and looks like a compiled program";
const MISNAMED: &str = "its name ends in .txt; to use it, give it a name without that ending";

#[derive(Default)]
pub struct Pair {
    pub input: PathBuf,
    pub golden: Option<PathBuf>,
    /// If the golden file is missing, these are the folders and files that a user could take for it.
    look_alikes: Vec<PathBuf>,
    prefers_ans: bool,
    /// Set if `input` must not be read, for example because it is a folder that could not be
    /// listed, or a test that is left out.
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
        let is_taken = self.look_alikes.iter().any(|name| has_extension(name, usual));
        self.input.with_extension(if is_taken { other } else { usual })
    }

    /// Says why the files that look like the missing golden file are not used.
    pub fn look_alike_warnings(&self) -> impl Iterator<Item = Message> {
        self.look_alikes.iter().filter(|name| name.is_file()).map(|file| {
            let reason = if is_golden(file) { PROGRAM } else { MISNAMED };
            Message::about(file, format!("warning: this file is not used, because {reason}"))
        })
    }
}

#[derive(Default)]
pub struct Contents {
    /// A folder's own pairs come in natural order, followed by the pairs of its sub-folders.
    pub pairs: Vec<Pair>,
    /// The tests that are left out in the folders that are read.
    pub(super) left_out: Vec<Pair>,
    /// The tests in the sub-folders that are not read.
    pub(super) in_unread_folders: Vec<Pair>,
    /// For each folder that has golden files: whether one of them ends in `.ans`.
    uses_ans: HashMap<PathBuf, bool>,
}

impl Contents {
    /// Pairs up the files of one folder.
    pub(super) fn add(&mut self, files: &[PathBuf], lone_goldens: LoneGoldens) {
        let names = Names::of(files);
        for input in files.iter().filter(|file| is_input(file)) {
            let mut pair = Pair::alone(input, super::regular(input).err());
            pair.golden = names.golden(input);
            if pair.golden.is_none() {
                let misnamed = names.misnamed(input, is_golden).map(PathBuf::from);
                pair.look_alikes.extend(names.golden_names(input).chain(misnamed));
            }
            self.pairs.push(pair);
        }
        self.left_out.extend(left_out::in_read_folder(files, &names, lone_goldens));
        let golden_with = |extension| {
            files.iter().find(|file| has_extension(file, extension) && can_be_golden(file))
        };
        if let Some(golden) = golden_with("ans").or_else(|| golden_with("out")) {
            self.uses_ans.insert(folder_of(golden).into(), has_extension(golden, "ans"));
        }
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
