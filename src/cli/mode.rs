//! Turns the flags and the FILEs into a [`Mode`]. It looks at the disk, checks that the arguments
//! fit together, and then builds the mode.

use std::path::{Path, PathBuf};

use super::Mistake;
use super::flags::ModeName::{self, *};
use super::flags::Values;
use crate::base::text::printable;
use crate::commands::message::Message;
use crate::commands::paths::is_stdin;
use crate::commands::{Goldens, Inputs, Mode, TestPlan, is_folder, is_input};
use crate::input::Strictness;
use crate::problems::Algorithm;

const ONLY_ONE_FILE: &str =
    "--check compares only one FILE with a golden file; to check several, use --check DIR";

pub fn of(name: ModeName, values: Values, files: Vec<PathBuf>) -> Result<Mode, Mistake> {
    let disk = OnDisk::look(name, &values, &files);
    check(name, &values, &files, &disk)?;
    Ok(build(name, values, files, disk.takes_folders()))
}

/// What the given paths are.
struct OnDisk {
    /// Only the modes with golden files and `--recursive` need this. `--record` takes every path that
    /// is not a file for a folder.
    has_folder: bool,
    /// Only `--record` and `--check` look for this. A path that does not exist may be a mistyped
    /// folder, so it does not count as a file.
    first_file: Option<PathBuf>,
}

impl OnDisk {
    fn look(name: ModeName, values: &Values, files: &[PathBuf]) -> Self {
        let paths = || [&values.path].into_iter().chain(files);
        // A word of a COMMAND without quotes is not a mistyped folder.
        let is_file = |path: &&PathBuf| {
            !is_folder(path) && (is_stdin(path) || path.exists() || values.quotes_hint.is_some())
        };
        let first_file = match name {
            Record | Check | CheckSolution => paths().find(is_file).cloned(),
            _ => None,
        };
        let has_folder = match name {
            Record => true,
            Check | CheckSolution => paths().any(|path| is_folder(path)),
            _ => values.recursive && files.iter().any(|file| is_folder(file)),
        };
        Self { has_folder, first_file }
    }

    fn takes_folders(&self) -> bool {
        self.has_folder && self.first_file.is_none()
    }
}

fn check(name: ModeName, values: &Values, files: &[PathBuf], disk: &OnDisk) -> Result<(), Mistake> {
    let has_files = !files.is_empty();
    if matches!(name, Check | CheckSolution) && !disk.takes_folders() && !is_folder(&values.path) {
        check_golden_file(&values.path, files)?;
    }
    let mistake = match (name, &disk.first_file) {
        (Generate, _) if has_files => {
            "--generate does not take a FILE, because it writes to stdout"
        }
        (Suite, _) if has_files => "--suite takes one folder and no FILE",
        (Record, Some(file)) => {
            &Message::about(file, "--record needs a folder of NAME.in files, but this is a file").0
        }
        (Check | CheckSolution, Some(file)) if is_folder(&values.path) => {
            &file_beside_folder(name, file)
        }
        (Test, _) if has_files && values.seed.is_some() => {
            "--seed cannot be used with a FILE, because --test then runs that FILE and not the suite"
        }
        (Test, _) if !has_files && values.algorithm == Algorithm::Exact => {
            "--exact with --test needs FILEs or a folder, because --exact changes no answer in the suite"
        }
        _ if values.recursive && !disk.has_folder => {
            "--recursive needs a folder, but none of the given paths is a folder"
        }
        _ => return Ok(()),
    };
    Err(mistake.into())
}

fn file_beside_folder(name: ModeName, file: &Path) -> Mistake {
    let error = "this is not a folder; with a folder, give no FILE; to check one FILE, name its golden file";
    let hint = (name == Check).then_some("to check a solution, write --test before its command");
    Message::about(file, error).with_hint(hint).0
}

/// After the shell has expanded `--check *.in`, the first input stands in the place of the golden file.
fn check_golden_file(golden: &Path, files: &[PathBuf]) -> Result<(), Mistake> {
    let guess = match files {
        [_, _, ..] => return Err(ONLY_ONE_FILE.into()),
        _ if is_stdin(golden) && files.iter().all(|file| is_stdin(file)) => {
            return Err("the input and the golden file cannot both be stdin".into());
        }
        _ if !is_input(golden) => return Ok(()),
        [file] if is_input(file) => return Err(ONLY_ONE_FILE.into()),
        [file] if !is_stdin(file) => "the names may be swapped",
        _ => "FILE seems to be missing",
    };
    let error =
        format!("{} has the name of an input, so it cannot be a golden file", printable(golden));
    let hint =
        format!("{guess}; write the input first, as in `a.in --check a.out`, or use --check DIR");
    Err(Message(error).with_hint(Some(hint)).0)
}

fn build(name: ModeName, values: Values, files: Vec<PathBuf>, takes_folders: bool) -> Mode {
    let Values { path, command, algorithm, recursive, seed, .. } = values;
    let inputs = |paths| Inputs { paths, recursive };
    let files_or_stdin = if files.is_empty() { vec!["-".into()] } else { files.clone() };
    let folders = || inputs(Vec::from_iter([&path].into_iter().chain(&files).cloned()));
    let goldens = || match takes_folders {
        true => Goldens::Folders(folders()),
        false => Goldens::File { input: files_or_stdin[0].clone(), golden: path.clone() },
    };
    let plan = TestPlan {
        command,
        inputs: inputs(files.clone()),
        algorithm,
        seed,
        time_limit: values.time_limit,
        memory_limit: values.memory_limit,
        save: values.save,
        quotes_hint: values.quotes_hint,
    };
    let strictness = if values.strict { Strictness::Layout } else { Strictness::Judge };
    match name {
        Generate => Mode::Generate { scale: values.scale, seed, cases: values.cases },
        Suite => Mode::Suite { folder: path, seed },
        Record => Mode::Record(folders(), algorithm),
        Test => Mode::Test(plan),
        Check => Mode::Check(goldens(), algorithm),
        CheckSolution => Mode::CheckSolution(goldens(), plan),
        Validate => Mode::Validate { inputs: inputs(files_or_stdin), strictness },
        Solve | Explain => Mode::Solve {
            files: files_or_stdin,
            explain: name == Explain,
            only: values.case,
            algorithm,
        },
    }
}
