//! The modes of a subcommand, each written once for any [`Problem`].
//!
//! Only the code in the first group prints. The other modules return values.
//!
//! ```text
//! solve            plain solving, and `--explain`
//! check            `--check`
//! tester           `--test`, also together with `--check`
//! record, validate, generate, suite   the modes with these names
//!
//! folder           which inputs the given paths hold, and their golden files
//! source           runs the loop over the cases of one input, and decides whether it can be a test
//! hints            the hint under a message about an input
//! golden           compares gridjudge's answers with a golden file
//! compare          compares lines of answers
//! streams, draft   reading and writing files
//! message, paths, quoting   the parts of a message
//! ```

mod check;
mod compare;
mod draft;
mod folder;
mod generate;
mod golden;
mod hints;
pub mod message;
pub mod paths;
mod quoting;
mod record;
mod solve;
mod source;
pub mod streams;
mod suite;
mod tester;
mod validate;

use std::path::{Path, PathBuf};

use crate::input::Strictness;
use crate::problems::holedox::Holedox;
use crate::problems::judge_file::Start;
use crate::problems::mine::Mine;
use crate::problems::{About, Algorithm, Problem, Scale};
pub use check::Goldens;
pub use folder::{Inputs, is_folder, is_input, may_be_no_input};
use message::{Message, refuse, say};
use streams::{Input, Output};
use tester::Shell;
pub use tester::TestPlan;

pub static SUBCOMMANDS: [Subcommand; 2] = [Subcommand::of::<Holedox>(), Subcommand::of::<Mine>()];

pub enum Mode {
    Solve { files: Vec<PathBuf>, explain: bool, only: Option<u64>, algorithm: Algorithm },
    Check(Goldens, Algorithm),
    CheckSolution(Goldens, TestPlan),
    Validate { inputs: Inputs, strictness: Strictness },
    Generate { scale: Scale, seed: Option<u64>, cases: Option<u64> },
    Suite { folder: PathBuf, seed: Option<u64> },
    Record(Inputs, Algorithm),
    Test(TestPlan),
}

/// How a run ended, from best to worst. The values are the exit codes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success = 0,
    Failed = 1,
    Refused = 2,
}

impl Status {
    /// Prints each error and goes on, so that one bad input does not stop the others.
    fn worst_of(results: impl Iterator<Item = Result<Self, Message>>) -> Self {
        results.map(|result| result.unwrap_or_else(refuse)).fold(Self::Success, Self::max)
    }
}

/// A problem with its type erased, so that it can be looked up by name.
pub struct Subcommand {
    pub about: About,
    can_read: fn(Start) -> bool,
    pub run: fn(Mode, &Output) -> Result<Status, Message>,
}

impl Subcommand {
    const fn of<P: Problem>() -> Self {
        Self { about: P::ABOUT, can_read: hints::can_read::<P>, run: run::<P> }
    }
}

fn run<P: Problem>(mode: Mode, output: &Output) -> Result<Status, Message> {
    match mode {
        Mode::Solve { files, explain, only, algorithm } => {
            solve::run::<P>(&files, explain, only, algorithm, output)
        }
        Mode::Check(goldens, algorithm) => check::run::<P>(&goldens, algorithm, output),
        Mode::CheckSolution(goldens, plan) => {
            tester::check::run::<P>(&goldens, &plan, &Shell::new(&plan.command), output)
        }
        Mode::Validate { inputs, strictness } => validate::run::<P>(&inputs, strictness, output),
        Mode::Record(folders, algorithm) => record::run::<P>(&folders, algorithm, output),
        Mode::Test(plan) => tester::run::<P>(&plan, &Shell::new(&plan.command), output),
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
