//! The problems, and the traits through which the commands use them.
//!
//! ```text
//! holedox, mine    one folder for each problem
//! frame            the count before the cases, or the terminator after them
//! cases            the loop that reads and solves the cases of an input
//! judge_file       the same for a whole input in memory
//! legality         whether an input is legal
//! groups           how the numbers of an input lie on its lines
//! second_reading   finds the line that was mistyped
//! slips            mistyped inputs, for the tests
//! report           the lines of `--explain`
//! suite            builds the files of the suite
//! mistakes         what a problem knows about wrong solutions
//! ```
//!
//! To add a problem, implement [`Problem`] and [`Case`], and add a line to `commands::SUBCOMMANDS`.
//! The shared code was written for two problems, so a new one must stay within these limits:
//!
//! - The problem is on a grid.
//! - Its input holds only non-negative integers. The reader takes no minus sign, word or drawing.
//! - Its input fits a [`Frame`]: it starts with the number of cases, or it ends with a terminator.
//!   The terminator is always `0 0 0`. No frame lets the cases simply run to the end of the file.
//! - A case starts with three numbers. The last of them is the count of its first list of cells,
//!   and each later list starts with a count that stands alone.
//! - Each answer is one `Case N: VALUE` line, and `VALUE` is one word. The comparison of answers
//!   relies on this to tell a wrong value from a wrong format.
//!
//! A case has two forms. The *packed* form stores the case as bits. Input is read directly into
//! this form, the solver works on it, and its memory is reused for the next case. The other form,
//! [`Case`], stores lists of cells, which are easy to generate, write and change. To solve or check
//! a [`Case`], we write it as text and read the text back (see [`judge_file`]). This way, only the
//! reader needs to know which cases are legal.

pub mod cases;
pub mod frame;
pub mod groups;
pub mod holedox;
pub mod judge_file;
pub mod legality;
pub mod mine;
pub mod mistakes;
pub mod report;
pub mod second_reading;
#[cfg(test)]
pub mod slips;
pub mod suite;

use std::ops::Range;
use std::time::Duration;

use crate::base::board::{Board, Cell};
use crate::base::memory::{Mebibytes, OutOfMemory};
use crate::base::rng::Rng;
use crate::input::{ListKind, Reader, Refusal};
use frame::Frame;
use mistakes::Mistakes;
use report::Report;
use suite::{LaterFile, Recipe};

/// The size of the boards that `--generate` makes.
#[derive(Clone, Copy, Default)]
pub enum Scale {
    #[default]
    Small,
    Random,
    Max,
}

/// Generates a case that is legal judge data. Consecutive values of `turn` give different kinds of
/// case.
pub type Generator<C> = fn(Scale, turn: u64, &mut Rng) -> C;

/// The reason why a well-formed case needs too much time or memory to solve.
#[derive(Debug)]
pub struct PastLimit(pub String);

impl From<OutOfMemory> for PastLimit {
    #[cold]
    fn from(cause: OutOfMemory) -> Self {
        Self(cause.to_string())
    }
}

/// Chooses between the original C++ solution's answer and the exact answer. This matters only for a
/// problem whose original solution is wrong on some inputs.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Algorithm {
    #[default]
    Original,
    Exact,
}

#[derive(Clone, Copy)]
pub struct SolveOptions<'a> {
    pub algorithm: Algorithm,
    /// Called before work that may cause a noticeable delay, so that the caller can print the
    /// earlier answers first.
    pub on_slow: &'a dyn Fn(),
}

/// The facts about a problem that the command line and the commands need.
pub struct About {
    /// The name of the subcommand.
    pub name: &'static str,
    pub summary: &'static str,
    /// The input format and an example, for `--help`.
    pub manual: &'static str,
    /// The hint that tells a user at a terminal what to type.
    pub prompt: &'static str,
    /// How many numbers are on each of the first two lines of an input. This is used to recognise
    /// an input that was given to the wrong problem.
    pub opening: [usize; 2],
    /// What the first line of an input holds, for a hint.
    pub first_line: &'static str,
    /// True if [`Algorithm::Exact`] and [`Algorithm::Original`] always give the same answer.
    pub is_always_exact: bool,
    /// The judge's limits, if they are known.
    pub judge_time: Option<Duration>,
    pub judge_memory: Option<Mebibytes>,
    /// The memory needed to generate the largest test data. It is checked once in advance, because
    /// the generators make too many allocations to check each of them.
    pub test_data_bytes: usize,
}

/// One case, with its cells in the order of the input.
pub trait Case: Clone + 'static {
    /// A kind of item that can be counted and removed from a case, such as columns or mines.
    type ItemKind: Copy + 'static;
    const ITEM_KINDS: &[Self::ItemKind];

    /// Appends the case to `out`, in the layout that the problem statement uses.
    fn write(&self, out: &mut Vec<u8>);

    fn board(&self) -> Board;

    fn count(&self, kind: Self::ItemKind) -> u32;

    /// Returns a copy of the case without the items of this `kind` whose indices are in `cut`. The
    /// result may not be legal. Indices start at 0, and `cut` must lie within
    /// `0..self.count(kind)`.
    fn without(&self, kind: Self::ItemKind, cut: Range<u32>) -> Self;
}

/// One judge problem. A value of the implementing type is the solver's working memory, which is
/// reused from case to case.
pub trait Problem: Default {
    const ABOUT: About;
    const FRAME: Frame;
    /// The lists of cells in a case, in the order of the input.
    const LISTS: &[ListKind];
    const SUITE: &[Recipe<Self::Case>];
    const LATER_FILES: &[LaterFile] = &[];
    const GENERATE: Generator<Self::Case>;
    const MISTAKES: Mistakes<Self::Case>;

    type Case: Case;
    type Packed: Default;
    type Answer: Copy;

    /// Reads and checks the rest of a case, after the caller has read its `first` number. Calls
    /// `listed` with each stone or mine.
    fn read(
        first: u64,
        reader: &mut Reader,
        packed: &mut Self::Packed,
        listed: impl FnMut(Cell),
    ) -> Result<(), Refusal>;

    /// Builds a [`Case`] from the packed case and the listed cells that [`Self::read`] produced.
    fn unpack(packed: &Self::Packed, listed: Vec<Cell>) -> Self::Case;

    fn solve(
        &mut self,
        case: &Self::Packed,
        options: SolveOptions,
    ) -> Result<Self::Answer, PastLimit>;

    /// Solves a case, and also returns why the answer may not be the true one, if there is a doubt.
    fn solve_and_doubt(
        &mut self,
        case: &Self::Packed,
        options: SolveOptions,
    ) -> Result<(Self::Answer, Option<String>), PastLimit> {
        Ok((self.solve(case, options)?, None))
    }

    /// Solves a case and also returns a report that explains the answer.
    fn explain(
        &mut self,
        case: &Self::Packed,
        options: SolveOptions,
    ) -> Result<(Self::Answer, Report), PastLimit>;

    /// Returns why the case as a whole is not legal judge data, if it is not. This check finds the
    /// cases that the original solution could get wrong.
    fn fault(&mut self, _case: &Self::Packed) -> Result<Option<String>, PastLimit> {
        Ok(None)
    }

    /// Appends the answer line for case `number` in the judge's format, including the newline.
    fn write_line(number: u64, answer: Self::Answer, out: &mut Vec<u8>);
}
