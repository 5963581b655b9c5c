//! Reads lists of `row col` pairs. These lists make up almost all of a typical input.

use super::diagnostics::{Refusal, ends_early};
use super::layout::Gap;
use super::numbers::Mark;
use super::reader::Reader;
use crate::base::board::{Board, Cell};
use crate::base::simd::with_best_instructions;
use crate::base::text::counted;

/// The statements only imply that no cell is repeated, so a message says no more than this.
pub const LISTED_TWICE: &str = "is listed twice";

/// A list in the problem statement: a count at the end of a line, and then one cell on each line.
pub struct ListKind {
    /// What messages call the count, such as "the number of mines".
    pub count_name: &'static str,
    /// What messages call one cell of the list, such as "mine".
    pub noun: &'static str,
    /// This must be odd, so that the line cannot be taken for a line of cells.
    pub values_on_count_line: usize,
}

#[derive(Clone, Copy)]
pub struct CellList {
    kind: &'static ListKind,
    board: Board,
    count: u64,
    first_gap: Gap,
}

impl Reader<'_> {
    /// Starts a list of `count` cells. The count must be the number that was just read. `first_gap`
    /// is expected before the first cell, and every later cell starts a new line.
    #[inline]
    pub fn start_list(
        &mut self,
        kind: &'static ListKind,
        count: u64,
        board: Board,
        first_gap: Gap,
    ) -> CellList {
        self.numbers.mark(Mark::ListStart);
        CellList { kind, board, count, first_gap }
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
        let CellList { kind: &ListKind { noun, count_name, .. }, board, count, first_gap } = list;
        self.expect(if index == 0 { first_gap } else { Gap::NewLine });
        let origin = u64::from(board.origin);
        let mut line_at_fault = None;
        let mut coordinate = |axis, side: u32| {
            let expected = format_args!("the {axis} of {noun} {} of {count}", index + 1);
            let Some(value) = self.number_or_end(expected)? else {
                let line = self.numbers.marked_line(Mark::ListStart);
                let hint = ends_early(count_name, line, count, &counted(index, noun));
                return Err(self.early_end(&expected).with_hint(hint));
            };
            if !(origin..origin + u64::from(side)).contains(&value) {
                line_at_fault.get_or_insert(self.numbers.line());
            }
            Ok(value)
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
            if self.numbers.ready().is_empty() && self.diagnostics().wants_layout() {
                self.numbers.batch_well_laid_out_cells(list.count - index);
            }
            let cell = self.cell(list, index)?;
            if let Some(objection) = place(cell) {
                self.fault(|| format!("{} {cell} {objection}", list.kind.noun));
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
