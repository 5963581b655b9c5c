//! A new problem needs a [`Problem`], a [`Case`], and a line in `commands::SUBCOMMANDS`.
//! It must be on a grid, fit a [`Frame`], and have one `Case N: VALUE` line for each answer.
//!
//! A case has two forms. Input streams into the *packed* one, bits that are reused from case to
//! case and that a solver works on. A [`Case`] has lists of cells, to generate, write and change.
//! It is solved and checked by way of its text (see [`judge_file`]), so the reader stays the only
//! home of the rules of legality.

pub mod cases;
pub mod frame;
pub mod holedox;
pub mod judge_file;
pub mod mine;
pub mod report;
pub mod suite;

use std::ops::Range;

use crate::base::board::Cell;
use crate::base::memory::{Mebibytes, OutOfMemory};
use crate::base::rng::Rng;
use crate::input::{Reader, Refusal};
use frame::Frame;
use report::Report;
use suite::{LaterFile, Recipe};

/// The boards that `--generate` makes.
#[derive(Clone, Copy, Default)]
pub enum Scale {
    #[default]
    Small,
    Random,
    Max,
}

/// Makes a case that a judge would allow. Successive values of `turn` give different kinds.
pub type Generator<C> = fn(Scale, turn: u64, &mut Rng) -> C;

/// Why a well-formed case is too costly to solve.
#[derive(Debug)]
pub struct PastLimit(pub String);

impl From<OutOfMemory> for PastLimit {
    #[cold]
    fn from(cause: OutOfMemory) -> Self {
        Self(cause.to_string())
    }
}

/// Whose answer is wanted, where the judge's program is not right on every input.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Algorithm {
    #[default]
    Original,
    Exact,
}

/// How a case is to be solved.
#[derive(Clone, Copy)]
pub struct SolveOptions<'a> {
    pub algorithm: Algorithm,
    /// Called before work that a user could notice, so that earlier answers can be got out.
    pub on_slow: &'a dyn Fn(),
}

/// What the command line says about a problem.
pub struct About {
    /// The subcommand.
    pub name: &'static str,
    pub summary: &'static str,
    /// The input format and an example, for `--help`.
    pub manual: &'static str,
    /// What to type, for a user at a terminal.
    pub prompt: &'static str,
    /// How many numbers stand on each of a file's first two lines.
    pub opening: [usize; 2],
    /// Whether [`Algorithm::Exact`] would change nothing.
    pub is_always_exact: bool,
    /// The judge's memory limit, where it is known.
    pub judge_memory: Option<Mebibytes>,
    /// Enough to make the largest test data, in too many steps to check each.
    pub test_data_bytes: usize,
}

/// One case, with its cells in the order of the input.
pub trait Case: Clone + 'static {
    /// What a case has a row of, such as its columns or its mines.
    type Part: Copy + 'static;
    const PARTS: &[Self::Part];

    /// Appends the case in the statement's layout.
    fn write(&self, out: &mut Vec<u8>);

    fn count(&self, part: Self::Part) -> u32;

    /// A simpler case, which may not be legal. `cut` counts from 0 and lies within the count.
    fn without(&self, part: Self::Part, cut: Range<u32>) -> Self;
}

/// A value of this type is a solver's working memory, which it keeps from case to case.
pub trait Problem: Default {
    const ABOUT: About;
    const FRAME: Frame;
    const SUITE: &[Recipe<Self::Case>];
    const LATER_FILES: &[LaterFile] = &[];
    const GENERATE: Generator<Self::Case>;

    type Case: Case;
    type Packed: Default;
    type Answer: Copy;

    /// Reads and checks a case whose `first` number has just been read. `listed` sees its stones or
    /// mines one by one.
    fn read(
        first: u64,
        reader: &mut Reader,
        packed: &mut Self::Packed,
        listed: impl FnMut(Cell),
    ) -> Result<(), Refusal>;

    /// The [`Case`] for what [`Self::read`] gave.
    fn unpack(packed: &Self::Packed, listed: Vec<Cell>) -> Self::Case;

    fn solve(
        &mut self,
        case: &Self::Packed,
        options: SolveOptions,
    ) -> Result<Self::Answer, PastLimit>;

    /// Solves a case and gives the reasons.
    fn explain(
        &mut self,
        case: &Self::Packed,
        options: SolveOptions,
    ) -> Result<(Self::Answer, Report), PastLimit>;

    /// What a judge would hold against the case as a whole, since its program could get it wrong.
    fn fault(&mut self, _case: &Self::Packed) -> Result<Option<String>, PastLimit> {
        Ok(None)
    }

    /// Appends the judge's line for case `number`, with its line end.
    fn write_line(number: u64, answer: Self::Answer, out: &mut Vec<u8>);
}
