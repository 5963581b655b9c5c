//! Finds the tests that a folder holds, but that would not be run.
//!
//! A pass must cover all the tests, so each of these counts as an input that cannot be read. Other
//! programs use the same extensions, as in `Makefile.in` and `nohup.out`. So a file counts only if
//! it looks like part of a test:
//!
//! - an input that has a golden file, or that starts with a number (a title may come first), or
//! - a golden file that starts with an answer line.

use std::path::{Path, PathBuf};

use super::LoneGoldens;
use super::contents::Pair;
use super::names::{Names, is_golden, is_input, meant_name, start_of};
use crate::base::text::printable;
use crate::commands::compare::{AnswerLines, is_answer};
use crate::commands::message::Message;
use crate::input;

const MISNAMED: &str =
    "this input was not read, because its name ends in .txt; give it a name that ends in .in";
const IN_SUB_FOLDER: &str = "this input was not read, because it is in a sub-folder; \
                             add --recursive, or give its folder too";

/// The tests that are left out although their folder is read.
pub fn in_read_folder(files: &[PathBuf], names: &Names, lone_goldens: LoneGoldens) -> Vec<Pair> {
    let cause = |file: &Path| match meant_name(file) {
        Some(meant) if is_input(&meant) => is_test(file, &meant, names).then(|| MISNAMED.into()),
        _ => (lone_goldens == LoneGoldens::Counted && has_lost_its_input(file, names)).then(|| {
            let input = printable(file.with_extension("in"));
            format!("this golden file has no input; restore {input}, or delete or rename this file")
        }),
    };
    files.iter().filter_map(|file| Some(left_out(file, &cause(file)?))).collect()
}

/// All the tests in a sub-folder that is not read.
pub fn in_unread_folder(files: &[PathBuf], lone_goldens: LoneGoldens) -> Vec<Pair> {
    let names = Names::of(files);
    let inputs = files.iter().filter(|file| is_input(file) && is_test(file, file, &names));
    let inputs = inputs.map(|input| left_out(input, IN_SUB_FOLDER));
    inputs.chain(in_read_folder(files, &names, lone_goldens)).collect()
}

fn left_out(file: &Path, cause: &str) -> Pair {
    Pair::alone(file, Some(Message::about(file, cause)))
}

/// `name` is the name that the `input` should have.
fn is_test(input: &Path, name: &Path, names: &Names) -> bool {
    input::lines(&start_of(input)).next().is_some_and(|line| !line.values.is_empty())
        || names.golden(name).is_some()
}

/// A `NAME.out` and a `NAME.ans` belong to the same test, so only one of them counts.
fn has_lost_its_input(file: &Path, names: &Names) -> bool {
    is_golden(file)
        && !names.has_input_for(file)
        && names.golden_names(file).find(|it| starts_with_answer(it)).is_some_and(|it| it == file)
}

fn starts_with_answer(file: &Path) -> bool {
    AnswerLines::new(&start_of(file)[..]).next().is_some_and(|line| is_answer(&line.text))
}
