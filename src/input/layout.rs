//! Checks that the whitespace and the way numbers are written match the statement's layout.
//!
//! The code that reads a problem's input says which gap must come before the next number. Only the
//! first layout fault on each line is reported. One change in an editor mends every carriage return,
//! so they are reported once for a file.

use super::diagnostics::Diagnostics;

/// The whitespace that the statement's layout requires before a number.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Gap {
    /// No whitespace, because the number is the first in the file.
    #[default]
    Nothing,
    Space,
    NewLine,
    /// A new line, optionally with one blank line before it.
    NewParagraph,
}

#[derive(Default)]
pub struct Layout {
    expected: Gap,
    /// The number of line ends in the current gap. `spaces` counts the spaces after the last one.
    line_ends: u32,
    spaces: u32,
    line_at_fault: u64,
    has_reported_cr: bool,
}

impl Layout {
    /// Sets the gap expected before the next number. This has no effect before the first number of
    /// the file, which must have no whitespace before it.
    pub fn expect(&mut self, gap: Gap) {
        if self.expected != Gap::Nothing {
            self.expected = gap;
        }
    }

    pub fn is_faultless(&self) -> bool {
        self.line_at_fault == 0
    }

    #[inline(always)]
    pub fn see_space(&mut self, character: char, line: u64, diagnostics: &mut Diagnostics) {
        let fault = match character {
            ' ' => {
                self.spaces = self.spaces.saturating_add(1);
                None
            }
            '\n' => self.see_line_end(),
            '\r' if self.has_reported_cr => {
                self.line_at_fault = line;
                None
            }
            '\r' => {
                self.has_reported_cr = self.line_at_fault != line;
                Some("the line has a carriage return, but all lines must end with LF only")
            }
            '\t' => Some("the line has a tab"),
            // The tokenizer has already reported any non-ASCII space.
            _ => character.is_ascii().then_some("the line has a vertical tab or a form feed"),
        };
        self.note(fault, line, diagnostics);
    }

    fn see_line_end(&mut self) -> Option<&'static str> {
        self.line_ends = self.line_ends.saturating_add(1);
        match (std::mem::take(&mut self.spaces), self.expected, self.line_ends) {
            (1.., ..) => Some("there is a space at the end of the line"),
            (_, Gap::Space, 1) => Some("the line has too few numbers"),
            (_, Gap::NewLine, 1) | (_, Gap::NewParagraph, 1 | 2) => None,
            _ => Some("a blank line is not allowed here"),
        }
    }

    pub fn see_number(&mut self, text: &[u8], line: u64, diagnostics: &mut Diagnostics) {
        let starts_line = self.line_ends > 0 || self.expected == Gap::Nothing;
        let fault = match text {
            _ if starts_line && self.spaces > 0 => {
                Some("there is a space at the start of the line")
            }
            _ if !starts_line && self.expected != Gap::Space => {
                Some("the line has too many numbers")
            }
            _ if self.spaces > 1 => Some("there is more than one space between numbers"),
            [b'+', ..] => Some("the line has a number with a sign"),
            [b'0', _, ..] => Some("the line has a number with a leading zero"),
            _ => None,
        };
        self.note(fault, line, diagnostics);
        (self.expected, self.line_ends, self.spaces) = (Gap::Space, 0, 0);
    }

    pub fn see_end(&mut self, line: u64, diagnostics: &mut Diagnostics) {
        let fault = match (self.line_ends, self.spaces) {
            // An empty or truncated input is already reported as a more serious fault.
            _ if matches!(self.expected, Gap::Nothing | Gap::Space) => None,
            (0, _) => Some("there is no newline at the end of the file"),
            (_, spaces) => (spaces > 0).then_some("there is a space at the end of the file"),
        };
        self.note(fault, line, diagnostics);
    }

    #[inline(always)]
    fn note(&mut self, fault: Option<&str>, line: u64, diagnostics: &mut Diagnostics) {
        if let Some(fault) = fault
            && std::mem::replace(&mut self.line_at_fault, line) != line
        {
            diagnostics.fault(line, || fault.to_owned());
        }
    }
}

/// Counts the cells at the start of the `text` that [`Layout`] need not see: each is one LF, a
/// number, one space and a number, with no leading zeros. `numbers` are the values in the `text`.
pub fn well_laid_out_cells(numbers: &[u32], mut text: &[u8]) -> usize {
    let mut follows = |gap: u8, number: u32| {
        let digits = number.checked_ilog10().map_or(1, |log| log as usize + 1);
        let (own, rest) = text.split_at(1 + digits);
        text = rest;
        own[0] == gap && own[1].is_ascii_digit() && !rest[0].is_ascii_digit()
    };
    let (cells, _) = numbers.as_chunks();
    cells.iter().take_while(|&&[row, col]| follows(b'\n', row) && follows(b' ', col)).count()
}
