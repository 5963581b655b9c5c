//! Reads lists of `row col` pairs. These lists make up almost all of a typical input.

use super::counts::{List, ListLayout, last_line_has};
use super::diagnostics::{Diagnostic, Refusal};
use super::layout::Gap;
use super::reader::Reader;
use crate::base::board::{Board, Cell};
use crate::base::simd::with_best_instructions;

/// From this cell on, a list is too long to count by its lines.
const LONG_LIST: u64 = 512;

#[derive(Clone, Copy)]
pub struct CellList {
    /// The word that messages use for one cell of the list, such as "mine".
    pub noun: &'static str,
    pub board: Board,
    pub count: u64,
    /// The gap expected before the first cell. Every later cell starts a new line.
    pub first_gap: Gap,
}

impl Reader<'_> {
    /// Starts the check of a list's `count`, which is the number that was just read.
    #[inline(always)]
    pub fn check_count(&mut self, layout: &'static ListLayout, count: u64) {
        if self.numbers.window.counts.is_wrapped_otherwise {
            return;
        }
        let offset = self.numbers.end_of_latest();
        let case = self.diagnostics().case;
        let (window, wanted) = (&mut self.numbers.window, layout.values_before);
        let is_in_place =
            window.is_end_of_line(offset) && last_line_has(wanted, &window.text()[..offset]);
        let list = is_in_place.then(|| List::new(layout, count, case, offset));
        if is_in_place && window.counts.trusts_list() {
            window.counts.list = list;
        } else {
            window.count_list();
            window.counts.go_on(list);
        }
    }

    /// The wrong counts that the lines have shown. Call this only when the reading is over.
    pub fn wrong_counts(&mut self) -> &mut Vec<Diagnostic> {
        self.numbers.window.count_list();
        self.numbers.window.counts.wrong()
    }

    /// Gives the `refusal` a hint, if the lines show that an earlier line is the cause.
    #[cold]
    pub fn with_cause(&mut self, mut refusal: Refusal) -> Refusal {
        self.numbers.window.count_list();
        let cause = refusal.0.line.and_then(|line| self.numbers.window.counts.take_cause(line));
        refusal.0.hint = cause.or(refusal.0.hint);
        refusal
    }

    /// Records each of the [`Self::wrong_counts`] as a warning or as a fault.
    pub fn report_wrong_counts(&mut self) {
        for wrong_count in std::mem::take(self.wrong_counts()) {
            self.numbers.diagnostics.wrong_count(wrong_count);
        }
    }

    /// Reads the next cell. `index` is its position in `list`, starting at 0.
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
        let CellList { noun, board, count, first_gap } = list;
        if index >= LONG_LIST {
            let offset = self.numbers.end_of_latest();
            self.numbers.window.skip_list(offset, index);
        }
        self.expect(if index == 0 { first_gap } else { Gap::NewLine });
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
            Some(line) => Err(self.diagnostics().refusal(line, format!(
                "{noun} ({row}, {col}) is off the {board} board (rows and columns count from {origin})"
            ))),
        }
    }

    /// Reads each cell of `list` and passes it to `place`. `place` returns why the cell is not
    /// legal judge data, if it is not.
    #[inline]
    pub fn cells(
        &mut self,
        list: CellList,
        mut place: impl FnMut(Cell) -> Option<&'static str>,
    ) -> Result<(), Refusal> {
        if !self.diagnostics().wants_faults() {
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
            // The batch is used up, or one of its cells is off the board. Read one cell the slow
            // way.
            place(self.fetch_cell(list, done)?);
            done += 1;
        }
    }
}

/// True if every pair is a cell on the board. The check needs no branches: the fast path converts
/// at most seven digits, so a coordinate that is off the board sets the sign bit of one of the
/// differences.
#[inline(always)]
fn all_on_board(pairs: &[[u32; 2]], board: Board) -> bool {
    let pack = |[row, col]: [u32; 2]| u64::from(col) << 32 | u64::from(row);
    let first = pack([board.origin; 2]);
    let last = first + pack([board.rows - 1, board.cols - 1]);
    let differences = |pair| pack(pair).wrapping_sub(first) | last.wrapping_sub(pack(pair));
    pairs.iter().fold(0, |signs, &pair| signs | differences(pair)) & pack([1 << 31; 2]) == 0
}
