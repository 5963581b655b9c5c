//! Reads and solves the cases of an input one by one. Every mode uses this loop.
//!
//! Only one case is held at a time. Within the judge's limits, solving, `--check`, `--explain` and
//! `--validate` therefore use less than 8 MiB, however long the file is.

use std::io::Read;

use super::frame::FrameReader;
use super::report::Report;
use super::{Algorithm, PastLimit, Problem, SolveOptions};
use crate::base::board::Cell;
use crate::input::{Diagnostic, Diagnostics, Reader, Refusal, Strictness};

pub struct Cases<'a, P: Problem> {
    reader: Reader<'a>,
    frame: FrameReader<'a>,
    /// The most recently read case. Its number is `count`.
    packed: P::Packed,
    count: u64,
    solver: P,
    options: SolveOptions<'a>,
}

impl<'a, P: Problem> Cases<'a, P> {
    /// `on_end` is called after the last case, just before the reader checks for extra text.
    pub fn new(
        source: impl Read + 'a,
        strictness: Strictness,
        options: SolveOptions<'a>,
        on_end: &'a dyn Fn(),
    ) -> Self {
        let (reader, frame) = (Reader::new(source, strictness), FrameReader::new(P::FRAME, on_end));
        Self {
            reader,
            frame,
            packed: P::Packed::default(),
            count: 0,
            solver: P::default(),
            options,
        }
    }

    /// Reads the next case and returns its number, or `None` at the end of the input. Do not call
    /// this again after it has returned `None`.
    pub fn next(&mut self) -> Result<Option<u64>, Refusal> {
        self.read(|_| {})
    }

    /// Like [`Self::next`], but returns the case itself instead of its number.
    pub fn next_case(&mut self) -> Result<Option<P::Case>, Refusal> {
        let mut listed = Vec::new();
        let number = self.read(|cell| listed.push(cell))?;
        Ok(number.map(|_| P::unpack(&self.packed, listed)))
    }

    fn read(&mut self, listed: impl FnMut(Cell)) -> Result<Option<u64>, Refusal> {
        let Some(first) = self.frame.start_case(self.count + 1, &mut self.reader)? else {
            return Ok(None);
        };
        P::read(first, &mut self.reader, &mut self.packed, listed)?;
        self.count += 1;
        Ok(Some(self.count))
    }

    pub fn solve(&mut self) -> Result<P::Answer, Refusal> {
        self.with_solver(P::solve)
    }

    pub fn solve_with(&mut self, algorithm: Algorithm) -> Result<P::Answer, Refusal> {
        self.with_solver(|solver, case, it| solver.solve(case, SolveOptions { algorithm, ..it }))
    }

    /// Like [`Self::solve`]. While there is no `doubt`, this also looks for a reason why the answer
    /// may not be the true one, and stores it there.
    pub fn solve_and_doubt(
        &mut self,
        doubt: &mut Option<Diagnostic>,
    ) -> Result<P::Answer, Refusal> {
        if doubt.is_some() {
            return self.solve();
        }
        let (answer, text) = self.with_solver(P::solve_and_doubt)?;
        *doubt = text.map(|text| self.about_case(text));
        Ok(answer)
    }

    pub fn explain(&mut self) -> Result<(P::Answer, Report), Refusal> {
        self.with_solver(P::explain)
    }

    /// Solves all the remaining cases and returns their answer lines in the judge's format.
    pub fn answers(&mut self) -> Result<Vec<u8>, Refusal> {
        let mut lines = Vec::new();
        while let Some(number) = self.next()? {
            P::write_line(number, self.solve()?, &mut lines);
        }
        Ok(lines)
    }

    /// Reads all the remaining cases, and solves none.
    pub fn skip_all(&mut self) -> Result<(), Refusal> {
        while self.next()?.is_some() {}
        Ok(())
    }

    /// Reads all the remaining cases and records their faults in [`Self::diagnostics`].
    pub fn find_faults(&mut self) -> Result<(), Refusal> {
        while self.next()?.is_some() {
            if self.algorithm() == Algorithm::Original
                && let Some(fault) = self.fault()?
            {
                self.reader.case_fault(fault.text);
            }
        }
        Ok(())
    }

    /// Why the original's answer to the most recently read case may not be the true one.
    pub fn fault(&mut self) -> Result<Option<Diagnostic>, Refusal> {
        let text = self.with_solver(|solver, case, _| solver.fault(case))?;
        Ok(text.map(|text| self.about_case(text)))
    }

    fn about_case(&mut self, text: String) -> Diagnostic {
        Diagnostic { line: Some(self.line()), case: Some(self.count), text, hint: None }
    }

    fn with_solver<T>(
        &mut self,
        work: impl FnOnce(&mut P, &P::Packed, SolveOptions) -> Result<T, PastLimit>,
    ) -> Result<T, Refusal> {
        work(&mut self.solver, &self.packed, self.options)
            .map_err(|PastLimit(cause)| self.reader.case_refusal(cause))
    }

    pub fn algorithm(&self) -> Algorithm {
        self.options.algorithm
    }

    /// The number of cases read so far.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The line on which the most recently read case starts.
    pub fn line(&mut self) -> u64 {
        self.reader.case_line()
    }

    pub fn diagnostics(&self) -> &Diagnostics {
        self.reader.diagnostics()
    }
}
