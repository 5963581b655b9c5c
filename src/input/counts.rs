//! Finds a wrong count from the line ends.
//!
//! The reader ignores line ends, so after a wrong count it gives the later numbers the wrong
//! meaning, and they may still make sense. The lines show the mistake:
//!
//! ```text
//! 3 3 2     the count says that 2 cells follow
//! 3 1
//! 2 1
//! 2 2       but 3 lines of cells come before the next line with an odd number of values
//! 1
//! ```
//!
//! Counting the values of every line would be slow. So we only test whether each count ends a line
//! that has the statement's number of values. If it does, the list before it was right. If it does
//! not, we count that list by its lines. If the list turns out to be right, the file is wrapped in
//! another way, and we do not look at its lines again.
//!
//! A wrong count becomes a warning. If the input is then refused, it becomes the hint of that error.

use super::diagnostics::Diagnostic;
use super::window::ends_line;
use crate::base::text::counted;

/// The number of wrong counts that are reported.
const COUNTS_KEPT: usize = 20;
/// A longer line was not typed by hand, and counting its values would slow the reading down.
const MOST_VALUES_ON_A_LINE: u64 = 1024;

/// How the statement lays out a count and its list of cells.
pub struct ListLayout {
    /// What messages call the count, such as "the number of mines".
    pub count_name: &'static str,
    /// What messages call one cell of the list, such as "mine".
    pub noun: &'static str,
    /// The number of values on the line that ends with the count. It must be odd.
    pub values_before: u64,
    /// The number of values on the line after the list. It must be odd.
    pub values_after: u64,
    pub may_be_empty: bool,
}

/// A list that is being counted by its lines.
pub struct List {
    layout: &'static ListLayout,
    count: u64,
    case: Option<u64>,
    /// This is found only when it is needed.
    count_line: Option<u64>,
    /// Where the text starts that has not been counted, as an offset into the window.
    pub offset: usize,
    /// The byte before `offset`.
    before: u8,
    values_on_line: u64,
    cells: u64,
    /// The first line with a cell that the count leaves out.
    surplus_line: Option<u64>,
    end: Option<End>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    OddLine {
        line: u64,
        values: u64,
    },
    OfInput,
    /// The text is not a plain list, so its lines show nothing.
    Unclear,
}

impl List {
    /// `offset` is the end of the `count`.
    #[inline]
    pub fn new(layout: &'static ListLayout, count: u64, case: Option<u64>, offset: usize) -> Self {
        Self {
            layout,
            count,
            case,
            count_line: None,
            offset,
            before: b' ',
            values_on_line: 0,
            cells: 0,
            surplus_line: None,
            end: None,
        }
    }

    /// Counts the `text` from `self.offset` on. That offset is on this `line`.
    pub fn count_lines(&mut self, text: &[u8], mut line: u64, is_end_of_input: bool) {
        self.count_line.get_or_insert(line);
        for &byte in &text[self.offset..] {
            if self.has_ended() {
                break;
            } else if byte.is_ascii_digit() {
                self.values_on_line += u64::from(!self.before.is_ascii_digit());
            } else if ends_line(self.before, byte) {
                self.end_line(line);
                line += 1;
            } else if byte.is_ascii_graphic() && byte != b'+'
                || self.values_on_line > MOST_VALUES_ON_A_LINE
            {
                self.end = Some(End::Unclear);
            }
            self.before = byte;
        }
        self.offset = text.len();
        if is_end_of_input && !self.has_ended() {
            self.end_line(line);
            self.end.get_or_insert(End::OfInput);
        }
    }

    /// Skips to `offset`, where a line ends. The reader has already found this many `cells` there.
    pub fn skip_to(&mut self, offset: usize, cells: u64, line_at: impl FnOnce(usize) -> u64) {
        if self.offset < offset && !self.has_ended() {
            self.count_line.get_or_insert_with(|| line_at(self.offset));
            (self.offset, self.cells, self.values_on_line, self.before) = (offset, cells, 0, b' ');
        }
    }

    #[inline]
    pub fn has_ended(&self) -> bool {
        self.end.is_some()
    }

    fn end_line(&mut self, line: u64) {
        let values = std::mem::take(&mut self.values_on_line);
        if values % 2 == 1 {
            self.end = Some(End::OddLine { line, values });
        } else if self.cells == self.count && values > 2 {
            // This may be a whole case on one line.
            self.end = Some(End::Unclear);
        } else {
            self.cells += values / 2;
            self.surplus_line = self.surplus_line.or((self.cells > self.count).then_some(line));
        }
    }

    /// Says what is wrong with the count, if the lines that were counted show that.
    fn wrong_count(&self) -> Option<Diagnostic> {
        let (&Self { count, cells, case, .. }, count_line) = (self, self.count_line?);
        let &ListLayout { count_name, noun, values_after, may_be_empty, .. } = self.layout;
        let (line, finding) = match (self.end, self.surplus_line) {
            (Some(End::OddLine { values, .. }), _) if values != values_after => return None,
            (Some(End::Unclear), _) => return None,
            (_, Some(line)) => (line, format!("a {noun} that is not counted")),
            (Some(End::OddLine { line, values }), None)
                if cells < count && (cells > 0 || may_be_empty) =>
            {
                (line, format!("{} where a {noun} should be", counted(values, "value")))
            }
            _ => return None,
        };
        let at_least = if self.has_ended() { "" } else { "at least " };
        let text = format!(
            "line {line} has {finding}; {count_name} on line {count_line} is probably wrong: \
             it is {count}, but the list has {at_least}{}",
            counted(cells, noun)
        );
        Some(Diagnostic { line: Some(line), case, text, hint: None })
    }

    /// Describes a list that ends too early, although no count is clearly wrong. A clean file can
    /// look like this, so the description is used only to explain a refusal.
    fn early_end(&self) -> Option<EarlyEnd> {
        let (&Self { count, cells, .. }, count_line) = (self, self.count_line?);
        let &ListLayout { count_name, noun, .. } = self.layout;
        // If no line has held a whole cell so far, the file may have one number on each line.
        let has_whole_cells = cells > 0 || self.case > Some(1);
        match self.end.filter(|_| cells < count)? {
            End::OddLine { line, values } if has_whole_cells => Some(EarlyEnd {
                line: Some(line),
                hint: format!(
                    "line {line} has {} where a {noun} should be, so the mistake is probably there",
                    counted(values, "value")
                ),
            }),
            End::OfInput => Some(EarlyEnd {
                line: None,
                hint: ends_early(count_name, count_line, count, &counted(cells, noun)),
            }),
            _ => None,
        }
    }
}

struct EarlyEnd {
    /// This is `None` for the end of the input.
    line: Option<u64>,
    hint: String,
}

/// The hint for an input that ends after `found`, which is less than a count has promised.
pub fn ends_early(count_name: &str, line: u64, count: u64, found: &str) -> String {
    format!(
        "{count_name} on line {line} is {count}, but the input ends after {found}; \
         either that number is wrong, or the input was cut off"
    )
}

#[derive(Default)]
pub struct Counts {
    /// The latest list whose count ended a line with the right number of values.
    pub list: Option<List>,
    /// True if a later count did not end such a line.
    is_in_doubt: bool,
    pub is_wrapped_otherwise: bool,
    wrong: Vec<Diagnostic>,
    early_end: Option<EarlyEnd>,
}

impl Counts {
    /// True if the latest list can be taken as right, once the next count is in its place.
    #[inline]
    pub fn trusts_list(&self) -> bool {
        !self.is_in_doubt && !self.list.as_ref().is_some_and(List::has_ended)
    }

    /// Goes on to the `next` list, which is `None` if its count is not in its place. The latest
    /// list must have been counted as far as the text is known.
    pub fn go_on(&mut self, next: Option<List>) {
        self.is_in_doubt |= next.is_none();
        if self.list.as_ref().is_some_and(|list| !list.has_ended()) {
            return;
        }
        self.wrong();
        self.is_wrapped_otherwise = self.is_in_doubt && self.wrong.is_empty();
        self.is_in_doubt = false;
        self.list = next.filter(|_| !self.is_wrapped_otherwise);
    }

    /// Ends the latest list, and gives all the wrong counts.
    pub fn wrong(&mut self) -> &mut Vec<Diagnostic> {
        let list = self.list.take().filter(|_| self.wrong.len() < COUNTS_KEPT);
        if let Some(list) = list {
            self.wrong.extend(list.wrong_count());
            self.early_end = list.early_end();
        }
        &mut self.wrong
    }

    /// Says which earlier line has probably led to a refusal on this `line`.
    pub fn take_cause(&mut self, line: u64) -> Option<String> {
        // Only the last wrong count can be the cause, because a later count was in its place after
        // each of the others.
        let wrong = self.wrong().pop_if(|wrong| wrong.line <= Some(line));
        let early_end = self.early_end.take().filter(|end| end.line <= Some(line));
        wrong.map(|wrong| wrong.text).or(early_end.map(|end| end.hint))
    }
}

/// True if the last line of `text`, which ends with a value, has this number of `values`.
#[inline(always)]
pub fn last_line_has(values: u64, text: &[u8]) -> bool {
    has_plain_last_line(values, text).is_some() || count_last_line(text, values + 1) == values
}

/// The fast path, for short numbers with one space between them.
#[inline(always)]
fn has_plain_last_line(values: u64, mut text: &[u8]) -> Option<()> {
    for left in (0..values).rev() {
        // Digits have bit 4 set, and spaces do not.
        let spaces = !u64::from_be_bytes(*text.last_chunk()?) & 0x1010_1010_1010_1010;
        let digits = spaces.trailing_zeros() as usize / 8;
        let (&gap, before) = text[..text.len() - digits].split_last()?;
        text = (digits > 0 && gap == if left == 0 { b'\n' } else { b' ' }).then_some(before)?;
    }
    Some(())
}

/// Stops when it has counted the `most` values.
#[cold]
fn count_last_line(text: &[u8], most: u64) -> u64 {
    let line = text.iter().rev().take_while(|byte| !matches!(byte, b'\n' | b'\r'));
    let value_ends = line.scan(b' ', |after, &byte| {
        Some(!std::mem::replace(after, byte).is_ascii_digit() && byte.is_ascii_digit())
    });
    value_ends.filter(|&is_end| is_end).take(most as usize).count() as u64
}

#[test]
fn the_fast_path_accepts_only_lines_with_that_number_of_values() {
    let rng = &mut crate::base::rng::Rng::new(1);
    let pieces = ["7", "7", "123456789", " ", " ", " ", "\n", "\n", "\r", "\t", "+", "\u{205f}"];
    let mut accepted = 0;
    for _ in 0..200_000 {
        let text = String::from_iter((0..14).flat_map(|_| rng.pick(&pieces))) + "7";
        for values in [1, 3] {
            if has_plain_last_line(values, text.as_bytes()).is_some() {
                assert_eq!(count_last_line(text.as_bytes(), 9), values, "{text:?}");
                accepted += u32::from(values == 3);
            }
        }
    }
    assert!(accepted > 50, "{accepted}");
}
