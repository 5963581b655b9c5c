//! The case loop that every mode shares: opens an input, steps through its cases, and says on
//! stderr what was wrong with it.

use std::io::Read;
use std::path::Path;

use super::{Context, hint};
use crate::commands::streams::{Dialogue, Input, input_name, say};
use crate::input::{Reader, Refusal, Remark, Strictness};
use crate::problems::{Found, Frame, PastLimit, Problem};

/// What a mode does with the cases.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Prints as it goes, and has no reason to go on once stdout is closed.
    Answer,
    Check,
    /// Lists faults, and reads to the very end to find them all.
    Validate,
}

pub struct Cases<'a, P> {
    /// Holds the case that [`Self::next`] has just read.
    pub problem: P,
    pub reader: Reader<'a>,
    /// How many cases have been read.
    pub count: u64,
    declared_count: Option<u64>,
    may_wait_for_end: bool,
}

/// Lets `work` step through the input at `path`. Gives `None` after reporting a refusal.
pub fn with_cases<P: Problem, T>(
    path: &Path,
    purpose: Purpose,
    context: Context,
    work: impl FnOnce(&mut Cases<P>) -> Result<T, Refusal>,
) -> Option<T> {
    let Context { subcommands, output } = context;
    let report = |remark: &Remark| say(remark.in_file(&input_name(path)));
    let input = Input::open(path).inspect_err(|refusal| report(&refusal.0)).ok()?;
    if input.is_terminal() {
        say(P::ABOUT.prompt);
    }
    let may_wait_for_end = !input.can_block || purpose == Purpose::Validate;
    let mut cases = match purpose {
        Purpose::Answer => {
            Cases::new(Dialogue { input, output }, Strictness::Lenient, may_wait_for_end)
        }
        Purpose::Check => Cases::new(input.file, Strictness::Lenient, may_wait_for_end),
        Purpose::Validate => Cases::new(input.file, Strictness::Judge, may_wait_for_end),
    };

    let result = work(&mut cases);
    output.flush();
    if purpose == Purpose::Answer && output.has_failed() {
        return result.ok();
    }
    let warnings = &cases.reader.notes().warnings;
    let is_suspect = result.is_err() || !warnings.is_empty();
    warnings.iter().for_each(report);
    if let Err(Refusal(remark)) = &result {
        report(remark);
    }
    if is_suspect
        && let Some(other) = hint::likelier(cases.reader.opening(), &P::ABOUT, subcommands)
    {
        say(format!("hint: this looks like {other} input; try `gridjudge {other}`"));
    }
    result.ok()
}

impl<'a, P: Problem> Cases<'a, P> {
    fn new(source: impl Read + 'a, strictness: Strictness, may_wait_for_end: bool) -> Self {
        let reader = Reader::new(source, strictness);
        Self { problem: P::default(), reader, count: 0, declared_count: None, may_wait_for_end }
    }

    /// Reads a case into [`Self::problem`] and gives its number. Stop at the first `None`.
    pub fn next(&mut self) -> Result<Option<u64>, Refusal> {
        let found = match P::FRAME {
            Frame::Counted { judge_most } => self.next_counted(judge_most)?,
            Frame::Terminated(terminator) => self.next_before(terminator)?,
        };
        self.count += u64::from(found);
        Ok(found.then_some(self.count))
    }

    pub fn solve(&mut self) -> Result<P::Answer, Refusal> {
        self.problem.solve().map_err(|PastLimit(cause)| self.reader.case_refusal(cause))
    }

    fn next_counted(&mut self, judge_most: u64) -> Result<bool, Refusal> {
        let declared = match self.declared_count {
            Some(declared) => declared,
            None => self.read_count(judge_most)?,
        };
        if self.count == declared {
            self.finish(&format!("the last case (the count is {declared})"))?;
            return Ok(false);
        }
        let number = self.count + 1;
        self.reader.notes().case = Some(number);
        let first = self.reader.number(format_args!("the start of case {number} of {declared}"))?;
        Ok(self.read_case(first)? == Found::Case)
    }

    fn read_count(&mut self, judge_most: u64) -> Result<u64, Refusal> {
        let declared = self.reader.number("the number of cases")?;
        if declared > judge_most {
            self.reader.fault(|| {
                format!("the number of cases is {declared}; the judge allows up to {judge_most}")
            });
        }
        Ok(*self.declared_count.insert(declared))
    }

    fn next_before(&mut self, terminator: &str) -> Result<bool, Refusal> {
        // What precedes a case's first number, a title for one, belongs to no case.
        self.reader.notes().case = None;
        let number = self.count + 1;
        let first =
            self.reader.number_or_end(format_args!("the start of a case or `{terminator}`"));
        let Some(first) = first.map_err(|refusal| refusal.in_case(number))? else {
            match self.count {
                0 => self.reader.warn(
                    &format!("the input is empty, without even `{terminator}`"),
                    "nothing to answer",
                ),
                _ => self
                    .reader
                    .warn(&format!("the input ends without `{terminator}`"), "it may be cut short"),
            }
            return Ok(false);
        };
        self.reader.notes().case = Some(number);
        let found = self.read_case(first)?;
        if found == Found::Terminator {
            self.finish(&format!("`{terminator}`"))?;
        }
        Ok(found == Found::Case)
    }

    fn read_case(&mut self, first: u64) -> Result<Found, Refusal> {
        self.reader.mark_case_start();
        self.problem.read_case(first, &mut self.reader)
    }

    fn finish(&mut self, last_part: &str) -> Result<(), Refusal> {
        self.reader.notes().case = None;
        self.reader.finish(last_part, self.may_wait_for_end)
    }
}
