//! Holds the spaces and the spelling of numbers against the statement's layout.
//!
//! The reader of a format says which gap belongs before the next number. Each line gets at most one
//! fault, its first.

use super::diagnostics::Diagnostics;

/// What the statement puts before a number.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Gap {
    /// The number opens the file.
    #[default]
    Nothing,
    Space,
    NewLine,
    /// A new line, or one blank line.
    NewParagraph,
}

#[derive(Default)]
pub struct Layout {
    expected: Gap,
    /// What has been seen of the gap: its line ends, and its spaces since the last of them.
    line_ends: u32,
    spaces: u32,
    line_at_fault: u64,
}

impl Layout {
    /// Nothing stands before the first number, whatever its place in the format.
    pub fn expect(&mut self, gap: Gap) {
        if self.expected != Gap::Nothing {
            self.expected = gap;
        }
    }

    pub fn see_space(&mut self, character: char, line: u64, diagnostics: &mut Diagnostics) {
        let fault = match character {
            ' ' => {
                self.spaces = self.spaces.saturating_add(1);
                None
            }
            '\n' => self.see_line_end(),
            '\r' => Some("a carriage return; lines end with LF alone"),
            '\t' => Some("a tab"),
            // Unusual spaces are faults already.
            _ => character.is_ascii().then_some("a vertical tab or a form feed"),
        };
        self.note(fault, line, diagnostics);
    }

    fn see_line_end(&mut self) -> Option<&'static str> {
        self.line_ends = self.line_ends.saturating_add(1);
        match (std::mem::take(&mut self.spaces), self.expected, self.line_ends) {
            (1.., ..) => Some("a space at the end of the line"),
            (_, Gap::Space, 1) => Some("the line ends in the middle of a record"),
            (_, Gap::NewLine, 1) | (_, Gap::NewParagraph, 1 | 2) => None,
            _ => Some("a blank line"),
        }
    }

    pub fn see_number(&mut self, text: &[u8], line: u64, diagnostics: &mut Diagnostics) {
        let starts_line = self.line_ends > 0 || self.expected == Gap::Nothing;
        let fault = match text {
            _ if starts_line && self.spaces > 0 => Some("a space at the start of the line"),
            _ if !starts_line && self.expected != Gap::Space => {
                Some("more than one record on the line")
            }
            _ if self.spaces > 1 => Some("more than one space between numbers"),
            [b'+', ..] => Some("a number with a sign"),
            [b'0', _, ..] => Some("a number with a leading zero"),
            _ => None,
        };
        self.note(fault, line, diagnostics);
        (self.expected, self.line_ends, self.spaces) = (Gap::Space, 0, 0);
    }

    pub fn see_end(&mut self, line: u64, diagnostics: &mut Diagnostics) {
        let fault = match (self.line_ends, self.spaces) {
            // An input that is empty or cut short has a graver fault.
            _ if matches!(self.expected, Gap::Nothing | Gap::Space) => None,
            (0, _) => Some("no newline at the end of the file"),
            (_, spaces) => (spaces > 0).then_some("a space at the end of the file"),
        };
        self.note(fault, line, diagnostics);
    }

    fn note(&mut self, fault: Option<&str>, line: u64, diagnostics: &mut Diagnostics) {
        if let Some(fault) = fault
            && std::mem::replace(&mut self.line_at_fault, line) != line
        {
            diagnostics.fault(line, || fault.to_owned());
        }
    }
}
