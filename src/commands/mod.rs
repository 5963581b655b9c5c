//! The modes of a subcommand, each written once for any [`Problem`].
//!
//! The file or folder named for a mode is its top, and prints. The rest return values.

mod check;
mod compare;
mod folder;
mod generate;
mod hint;
pub mod message;
mod new_file;
mod record;
mod solve;
mod source;
pub mod streams;
mod suite;
mod test;
mod validate;

use std::path::{Path, PathBuf};

use crate::input::Strictness;
use crate::problems::holedox::Holedox;
use crate::problems::mine::Mine;
use crate::problems::{About, Algorithm, Problem, Scale};
pub use folder::Folder;
use message::{Message, say};
use streams::{Input, Output};
pub use test::{COMMAND_HINT, TestPlan};

pub static SUBCOMMANDS: [Subcommand; 2] = [Subcommand::of::<Holedox>(), Subcommand::of::<Mine>()];

pub enum Mode {
    Solve { input: PathBuf, explain: bool, only: Option<u64>, algorithm: Algorithm },
    CheckFile { input: PathBuf, golden: PathBuf, algorithm: Algorithm },
    CheckFolder(Folder, Algorithm),
    Validate { inputs: Inputs, strictness: Strictness },
    Generate { scale: Scale, seed: Option<u64>, cases: Option<u64> },
    Suite { folder: PathBuf, seed: Option<u64> },
    Record(Folder),
    Test(TestPlan),
}

impl Mode {
    /// Whether the inputs are those of a folder.
    pub fn has_folder(&self) -> bool {
        matches!(
            self,
            Self::CheckFolder(..)
                | Self::Record(_)
                | Self::Validate { inputs: Inputs::Folder(_), .. }
                | Self::Test(TestPlan { inputs: Some(Inputs::Folder(_)), .. })
        )
    }
}

pub enum Inputs {
    File(PathBuf),
    Folder(Folder),
}

/// How a run ended, from best to worst. The values are the exit codes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success = 0,
    Failed = 1,
    Refused = 2,
}

/// A problem with its type erased, so that it can be looked up by name.
pub struct Subcommand {
    pub about: About,
    pub run: fn(Mode, &Output) -> Result<Status, Message>,
}

impl Subcommand {
    const fn of<P: Problem>() -> Self {
        Self { about: P::ABOUT, run: run::<P> }
    }
}

fn run<P: Problem>(mode: Mode, output: &Output) -> Result<Status, Message> {
    match mode {
        Mode::Solve { input, explain, only, algorithm } => {
            solve::run::<P>(&input, explain, only, algorithm, output)
        }
        Mode::CheckFile { input, golden, algorithm } => {
            Ok(check::file::<P>(&input, &golden, algorithm, output))
        }
        Mode::CheckFolder(folder, algorithm) => check::folder::<P>(&folder, algorithm, output),
        Mode::Validate { inputs, strictness } => validate::run::<P>(&inputs, strictness, output),
        Mode::Record(folder) => record::run::<P>(&folder, output),
        Mode::Test(plan) => test::run::<P>(&plan, output),
        Mode::Suite { folder, seed } => suite::run::<P>(&folder, seed, output),
        Mode::Generate { scale, seed, cases } => generate::run::<P>(scale, seed, cases, output),
    }
}

/// Opens an input, and tells a user at a terminal what to type.
fn open_and_prompt<P: Problem>(path: &Path) -> Result<Input, Message> {
    let input = Input::open(path)?;
    if input.is_terminal() {
        say(P::ABOUT.prompt);
    }
    Ok(input)
}
