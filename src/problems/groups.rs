//! Shows how the numbers of an input lie on its lines.
//!
//! A *group* is the numbers that the statement puts on one line: a cell, the three numbers that
//! start a case, or a count that stands alone. The reader ignores line ends, so after a typing
//! mistake it builds its groups from the wrong numbers, and they may still make sense. But then a
//! group usually runs over a line end:
//!
//! ```text
//! 9 6 2     2 mines follow
//! 1 0 0     the first mine is `1 0`, and the second starts with the stray 0
//! 4 3       the second mine ends with the 4
//! ```
//!
//! This module follows the counts as the reader does, but it checks no value.

use std::fmt::{self, Display};
use std::io::Read;

use super::Problem;
use super::frame::COUNT_NAME;
use crate::input::{ListKind, Words};

/// What the reader takes a group for.
#[derive(Clone, Copy)]
pub enum Role {
    NumberOfCases,
    CaseStart,
    Terminator(&'static str),
    Count(&'static ListKind),
    Cell(&'static ListKind),
}

impl Role {
    /// How many numbers the statement requires.
    pub fn size(self) -> usize {
        match self {
            Self::NumberOfCases | Self::Count(_) => 1,
            Self::Cell(_) => 2,
            Self::CaseStart | Self::Terminator(_) => 3,
        }
    }
}

impl Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NumberOfCases => f.write_str(COUNT_NAME),
            Self::CaseStart => f.write_str("the start of a case"),
            Self::Terminator(line) => write!(f, "`{line}`"),
            Self::Count(list) => f.write_str(list.count_name),
            Self::Cell(list) => write!(f, "a {}", list.noun),
        }
    }
}

pub struct NumberGroup {
    pub role: Role,
    pub case: Option<u64>,
    pub first_line: u64,
    pub last_line: u64,
    /// One of its lines that also holds other numbers.
    pub shared_line: Option<u64>,
}

/// Why a search ends early. It holds the wanted group, or `None` if the numbers have run out.
type Stop = Option<NumberGroup>;

/// The numbers of an input, up to the first text that is not a number.
pub struct GroupReader<'a> {
    words: Words<'a>,
}

impl<'a> GroupReader<'a> {
    pub fn new(text: impl Read + 'a) -> Self {
        Self { words: Words::new(text) }
    }

    /// Goes through the groups until one is wanted. A cell that has a line to itself is not
    /// offered to `is_wanted`, so that a long list takes little time.
    pub fn find<P: Problem>(
        &mut self,
        is_wanted: impl Fn(&NumberGroup) -> bool,
    ) -> Option<NumberGroup> {
        self.pass_cases::<P>(&is_wanted).err()?
    }

    fn pass_cases<P: Problem>(
        &mut self,
        is_wanted: &impl Fn(&NumberGroup) -> bool,
    ) -> Result<(), Stop> {
        let terminator = P::FRAME.terminator();
        let cases = match terminator {
            Some(_) => u64::MAX,
            None => self.pass(Role::NumberOfCases, None, is_wanted)?,
        };
        for case in (1..=cases).map(Some) {
            if let (Some(line), Some(0)) = (terminator, self.peek()) {
                return self.pass(Role::Terminator(line), None, is_wanted).map(drop);
            }
            for (index, list) in P::LISTS.iter().enumerate() {
                let role = if index == 0 { Role::CaseStart } else { Role::Count(list) };
                let mut cells = self.pass(role, case, is_wanted)?;
                while cells > 0 {
                    cells -= match self.words.skip_lines_of_two(cells) {
                        0 => self.pass(Role::Cell(list), case, is_wanted).map(|_| 1)?,
                        skipped => skipped,
                    };
                }
            }
        }
        Ok(())
    }

    fn peek(&self) -> Option<u64> {
        self.words.peek()?.value
    }

    /// Takes a group and gives its last value. A group that is too short can be wanted too.
    fn pass(
        &mut self,
        role: Role,
        case: Option<u64>,
        is_wanted: &impl Fn(&NumberGroup) -> bool,
    ) -> Result<u64, Stop> {
        let line_of_next_number =
            |words: &Words| words.peek().filter(|word| word.value.is_some()).map(|word| word.line);
        let first_line = line_of_next_number(&self.words).ok_or(None)?;
        let starts_its_line = self.words.last_line() != first_line;
        let mut last_value = None;
        for _ in 0..role.size() {
            last_value = self.peek().inspect(|_| _ = self.words.next());
        }
        let last_line = self.words.last_line();
        let shared_line = match starts_its_line {
            false => Some(first_line),
            true => line_of_next_number(&self.words).filter(|&line| line == last_line),
        };
        let group = NumberGroup { role, case, first_line, last_line, shared_line };
        if is_wanted(&group) { Err(Some(group)) } else { last_value.ok_or(None) }
    }
}
