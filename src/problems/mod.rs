//! What a problem gives the commands. A new problem is one implementation of [`Problem`].

pub mod holedox;
pub mod mine;
pub mod report;

use crate::base::rng::Rng;
use crate::input::{Reader, Refusal};
use crate::problems::report::Report;

/// How a file says where its cases end.
pub enum Frame {
    /// It starts with their count, of which the judge allows `judge_most`.
    Counted { judge_most: u64 },
    /// This line follows the last one.
    Terminated(&'static str),
}

/// What stood where a case could start.
#[derive(PartialEq, Eq)]
pub enum Found {
    Case,
    Terminator,
}

/// The boards that `--generate` makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    Small,
    Random,
    Max,
}

/// Why a well-formed case is too costly to solve.
#[derive(Debug)]
pub struct PastLimit(pub String);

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
}

/// A value of this type holds one case at a time, and keeps its memory for the next.
pub trait Problem: Default {
    const ABOUT: About;
    const FRAME: Frame;

    type Answer: Copy;

    /// Reads and checks a case whose `first` number has just been read.
    fn read_case(&mut self, first: u64, reader: &mut Reader) -> Result<Found, Refusal>;

    fn solve(&mut self) -> Result<Self::Answer, PastLimit>;

    /// Appends the judge's line for case `number`, with its line end.
    fn write_line(number: u64, answer: Self::Answer, out: &mut Vec<u8>);

    /// Gives the reasons for the answer that [`Self::solve`] has just found.
    fn explain(&mut self, answer: Self::Answer, report: &mut Report);

    /// What a judge would hold against the solved case as a whole.
    fn fault(&mut self) -> Option<String> {
        None
    }

    /// Appends a case that a judge would allow. Successive values of `turn` give different kinds.
    fn generate(scale: Scale, turn: u64, rng: &mut Rng, out: &mut Vec<u8>);
}
