//! The modes of a subcommand, each written once for any [`Problem`].

mod cases;
mod check;
mod folder;
mod generate;
mod hint;
mod solve;
pub mod streams;
mod validate;

use std::path::PathBuf;

use crate::commands::streams::Output;
use crate::problems::{About, Problem, Scale};

pub enum Mode {
    Solve { input: PathBuf, explain: bool, only: Option<u64> },
    CheckFile { input: PathBuf, golden: PathBuf },
    CheckFolder(PathBuf),
    Validate(PathBuf),
    Generate { scale: Scale, seed: Option<u64>, cases: Option<u64> },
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
    run: fn(Mode, Context) -> Status,
}

impl Subcommand {
    pub const fn of<P: Problem>() -> Self {
        Self { about: P::ABOUT, run: run::<P> }
    }

    pub fn run(&self, mode: Mode, subcommands: &[Self], output: &Output) -> Status {
        (self.run)(mode, Context { subcommands, output })
    }
}

#[derive(Clone, Copy)]
struct Context<'a> {
    /// All of them, to suggest another when an input does not fit.
    subcommands: &'a [Subcommand],
    output: &'a Output,
}

fn run<P: Problem>(mode: Mode, context: Context) -> Status {
    match mode {
        Mode::Solve { input, explain, only } => solve::run::<P>(&input, explain, only, context),
        Mode::CheckFile { input, golden } => check::file::<P>(&input, &golden, context),
        Mode::CheckFolder(folder) => check::folder::<P>(&folder, context),
        Mode::Validate(input) => validate::run::<P>(&input, context),
        Mode::Generate { scale, seed, cases } => {
            generate::run::<P>(scale, seed, cases, context.output)
        }
    }
}
