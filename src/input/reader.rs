//! Reads the parts that both formats are made of: counts, sizes and cells.

use std::fmt::Display;
use std::io::Read;
use std::ops::RangeInclusive;

use super::notes::{Notes, Refusal, Strictness};
use super::numbers::Numbers;
use super::plain::Token;
use super::scan::Scanner;
use super::window::Window;
use crate::board::{Board, Cell};
use crate::simd::with_best_instructions;

/// A size in a case's header. Its limits serve the reader, the validator and the generator.
pub struct Dimension {
    pub name: &'static str,
    /// What the problem's statement allows.
    pub judge: RangeInclusive<u32>,
    /// The most that we solve. The least is 1.
    pub limit: u32,
}

impl Dimension {
    pub fn out_of_range(&self, size: u64) -> String {
        let Self { name, limit, .. } = self;
        format!("expected {name}, from 1 to the limit of {limit}, found {size}")
    }
}

#[derive(Clone, Copy)]
pub struct CellList {
    /// What one cell of the list is.
    pub noun: &'static str,
    pub board: Board,
    pub count: u64,
}

pub struct Reader<'a> {
    numbers: Numbers<'a>,
    started: bool,
}

impl<'a> Reader<'a> {
    pub fn new(source: impl Read + 'a, strictness: Strictness) -> Self {
        Self::with_scanner(source, strictness, Some(Scanner::best()))
    }

    pub(super) fn with_scanner(
        source: impl Read + 'a,
        strictness: Strictness,
        scanner: Option<Scanner>,
    ) -> Self {
        Self { numbers: Numbers::new(Window::new(source), strictness, scanner), started: false }
    }

    /// The next number, or `None` at the end of the input.
    #[inline]
    pub fn number_or_end(&mut self, expected: impl Display) -> Result<Option<u64>, Refusal> {
        if let Some(&number) = self.numbers.ready().first() {
            self.numbers.take(1);
            return Ok(Some(number.into()));
        }
        self.fetch_number(&expected)
    }

    #[cold]
    fn fetch_number(&mut self, expected: &dyn Display) -> Result<Option<u64>, Refusal> {
        let token = if self.started { self.numbers.next()? } else { self.numbers.first()? };
        self.started = true;
        match token {
            Token::Number(number) => Ok(Some(number)),
            Token::End => Ok(None),
            Token::Other(found) => Err(self.refusal(format!("expected {expected}, found {found}"))),
        }
    }

    #[inline]
    pub fn number(&mut self, expected: impl Display) -> Result<u64, Refusal> {
        self.number_or_end(&expected)?.ok_or_else(|| self.early_end(&expected))
    }

    #[cold]
    pub fn early_end(&mut self, expected: &dyn Display) -> Refusal {
        self.refusal(format!("expected {expected}, found the end of the input"))
    }

    #[inline]
    pub fn size(&mut self, dimension: &Dimension) -> Result<u32, Refusal> {
        let size = self.number(dimension.name)?;
        self.check_size(dimension, size)
    }

    /// Holds the latest number against the limits of `dimension`.
    #[inline]
    pub fn check_size(&mut self, dimension: &Dimension, size: u64) -> Result<u32, Refusal> {
        match u32::try_from(size) {
            Ok(size) if dimension.judge.contains(&size) => Ok(size),
            _ => self.check_unusual_size(dimension, size),
        }
    }

    #[cold]
    fn check_unusual_size(&mut self, dimension: &Dimension, size: u64) -> Result<u32, Refusal> {
        let Dimension { name, judge, limit } = dimension;
        if size == 0 || size > u64::from(*limit) {
            return Err(self.refusal(dimension.out_of_range(size)));
        }
        let (least, most) = (judge.start(), judge.end());
        self.fault(|| format!("{name} is {size}; the judge allows {least} to {most}"));
        Ok(size as u32)
    }

    /// Reads the cell that has `index` others before it in `list`.
    #[inline]
    pub fn cell(&mut self, list: CellList, index: u64) -> Result<Cell, Refusal> {
        if let [row, col, ..] = *self.numbers.ready()
            && list.board.contains(Cell { row, col })
        {
            self.numbers.take(2);
            return Ok(Cell { row, col });
        }
        self.fetch_cell(list, index)
    }

    #[cold]
    fn fetch_cell(&mut self, list: CellList, index: u64) -> Result<Cell, Refusal> {
        let CellList { noun, board, count } = list;
        let origin = u64::from(board.origin);
        let mut line_at_fault = None;
        let mut coordinate = |axis, side: u32| {
            let value =
                self.number(format_args!("the {axis} of {noun} {} of {count}", index + 1))?;
            if !(origin..origin + u64::from(side)).contains(&value) {
                line_at_fault.get_or_insert(self.numbers.line());
            }
            Ok::<_, Refusal>(value)
        };
        let (row, col) = (coordinate("row", board.rows)?, coordinate("column", board.cols)?);
        match line_at_fault {
            None => Ok(Cell { row: row as u32, col: col as u32 }),
            Some(line) => Err(self.notes().refusal(line, format!(
                "{noun} ({row}, {col}) is off the {board} board (rows and columns count from {origin})"
            ))),
        }
    }

    /// Hands each cell of `list` to `place`, which returns what a judge would hold against it.
    #[inline]
    pub fn cells(
        &mut self,
        list: CellList,
        mut place: impl FnMut(Cell) -> Option<&'static str>,
    ) -> Result<(), Refusal> {
        if !self.notes().wants_faults() {
            return with_best_instructions(
                #[inline(always)]
                move || self.cells_in_bulk(list, move |cell| _ = place(cell)),
            );
        }
        for index in 0..list.count {
            let cell = self.cell(list, index)?;
            if let Some(objection) = place(cell) {
                self.fault(|| format!("{} {cell} {objection}", list.noun));
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn cells_in_bulk(
        &mut self,
        list: CellList,
        mut place: impl FnMut(Cell),
    ) -> Result<(), Refusal> {
        let mut done = 0;
        loop {
            let (pairs, _) = self.numbers.ready().as_chunks();
            let wanted = (list.count - done).min(pairs.len() as u64) as usize;
            let pairs = &pairs[..wanted];
            if all_on_board(pairs, list.board) {
                for &[row, col] in pairs {
                    place(Cell { row, col });
                }
                self.numbers.take(2 * wanted);
                done += wanted as u64;
            }
            if done == list.count {
                return Ok(());
            }
            // The batch has run out, or one of its cells is off the board.
            place(self.fetch_cell(list, done)?);
            done += 1;
        }
    }

    /// Notes any text after the data. Unless `may_wait`, only what has arrived is looked at.
    pub fn finish(&mut self, after: &str, may_wait: bool) -> Result<(), Refusal> {
        if !may_wait {
            self.numbers.window.stop_reading();
        }
        if let Some(text) = self.numbers.next_as_text()? {
            self.warn(&format!("more text after {after} (`{text}`)"), "ignored");
        }
        Ok(())
    }

    /// Takes the latest number as the first of its case.
    #[inline]
    pub fn mark_case_start(&mut self) {
        self.numbers.mark();
    }

    pub fn case_line(&mut self) -> u64 {
        self.numbers.marked_line()
    }

    #[inline]
    pub fn notes(&mut self) -> &mut Notes {
        &mut self.numbers.notes
    }

    /// The start of the input, as far as it has been read.
    pub fn opening(&self) -> &[u8] {
        self.numbers.window.opening()
    }

    /// A refusal at the latest token.
    #[cold]
    pub fn refusal(&mut self, text: String) -> Refusal {
        let line = self.numbers.line();
        self.notes().refusal(line, text)
    }

    /// A refusal at the start of the case.
    #[cold]
    pub fn case_refusal(&mut self, text: String) -> Refusal {
        let line = self.case_line();
        self.notes().refusal(line, text)
    }

    /// [`Notes::fault`] at the latest token.
    pub fn fault(&mut self, text: impl FnOnce() -> String) {
        if self.notes().wants_faults() {
            let line = self.numbers.line();
            self.notes().fault(line, text);
        }
    }

    /// [`Notes::warn`] at the latest token.
    pub fn warn(&mut self, finding: &str, handling: &str) {
        let line = self.numbers.line();
        self.notes().warn(line, finding, handling);
    }
}

/// Checks a run of converted pairs with no branch. Converted numbers have at most seven digits, so
/// a coordinate off the board shows as the sign bit of one of the differences.
#[inline(always)]
fn all_on_board(pairs: &[[u32; 2]], board: Board) -> bool {
    let pack = |[row, col]: [u32; 2]| u64::from(col) << 32 | u64::from(row);
    let first = pack([board.origin; 2]);
    let last = first + pack([board.rows - 1, board.cols - 1]);
    let differences = |pair| pack(pair).wrapping_sub(first) | last.wrapping_sub(pack(pair));
    pairs.iter().fold(0, |signs, &pair| signs | differences(pair)) & pack([1 << 31; 2]) == 0
}
