//! Merges the fast path and the slow path into one stream of tokens, and finds a token's line on
//! request.

use std::io;

use super::diagnostics::{Diagnostics, Strictness};
use super::scan::{BLOCK, Batch, Scanner};
use super::tokenizer::{self, CTRL_Z, Symbol, Token, Tokenizer};
use super::window::Window;
use super::{layout, title};
use crate::base::text::excerpt;

/// The bytes of a cell on the largest board, such as `19999 19999` with its line end.
const LONGEST_CELL: usize = 12;
const MOST_CELLS_A_BATCH: u64 = 2048;

/// The position of a token. Its line number is rarely needed, so it is computed only on request.
#[derive(Clone, Copy)]
enum Location {
    InBatch(usize),
    /// An offset into the window's text. It is valid only until the slow path runs again.
    InWindow(usize),
    Line(u64),
}

/// A number whose line may be needed after later numbers have been read.
#[derive(Clone, Copy)]
pub enum Mark {
    CaseStart,
    ListStart,
}

pub struct Numbers<'a> {
    pub window: Window<'a>,
    pub diagnostics: Diagnostics,
    /// If this is `None`, every token takes the slow path.
    scanner: Option<Scanner>,
    batch: Batch,
    /// How many of the batch's numbers have been consumed.
    taken: usize,
    pub tokenizer: Tokenizer,
    /// The position of the last token that was read before the current batch.
    before_batch: Location,
    marks: [Location; 2],
}

impl<'a> Numbers<'a> {
    pub fn new(window: Window<'a>, strictness: Strictness, scanner: Option<Scanner>) -> Self {
        Self {
            window,
            diagnostics: Diagnostics::new(strictness),
            scanner,
            batch: Batch::new(),
            taken: 0,
            tokenizer: Tokenizer::default(),
            before_batch: Location::Line(1),
            marks: [Location::Line(1); 2],
        }
    }

    /// Skips any title lines and returns the first token after them.
    pub fn first(&mut self) -> io::Result<Token> {
        if let Some(encoding) = self.window.encoding()? {
            let fault = if encoding.is_utf16() {
                "the text is UTF-16, which most solutions cannot read; save it as ASCII; in Windows \
                 PowerShell 5.1, write `| Set-Content -Encoding ascii FILE` in place of `> FILE`"
            } else {
                "the file starts with a byte-order mark"
            };
            self.diagnostics.encoding_fault(fault);
        }
        let mut first_title = None;
        while let Some(symbol) =
            self.tokenizer.skip_spaces(&mut self.window, &mut self.diagnostics)?
            && !starts_data(symbol, &mut self.window)?
        {
            let line_number = self.window.line();
            let line = title::read_line(&mut self.window)?;
            if !line.is_title {
                self.before_batch = Location::Line(line_number);
                let word = line.quote.split(u8::is_ascii_whitespace).next().unwrap_or_default();
                return Ok(Token::Other(tokenizer::describe(word)));
            }
            first_title.get_or_insert((line_number, excerpt(&line.quote)));
        }
        let token = self.next_slowly()?;
        if let Some((line, title)) = first_title {
            if token == Token::End {
                self.before_batch = Location::Line(line);
                return Ok(Token::Other(format!("`{title}`; the input has no line of numbers")));
            }
            self.diagnostics.warn(
                line,
                &format!("there is a title before the first number (`{title}`)"),
                "it was skipped",
            );
        }
        Ok(token)
    }

    /// Returns the numbers that are converted but not yet consumed. [`Self::take`] consumes them.
    #[inline]
    pub fn ready(&self) -> &[u32] {
        &self.batch.numbers()[self.taken..]
    }

    #[inline]
    pub fn take(&mut self, count: usize) {
        self.taken += count;
    }

    pub fn next(&mut self) -> io::Result<Token> {
        if self.ready().is_empty() {
            // The fast path cannot check the layout, so it gets no text when the layout matters.
            let most_bytes = if self.diagnostics.wants_layout() { 0 } else { usize::MAX };
            self.next_batch(most_bytes, |numbers, _| numbers.len());
        }
        match self.ready().first() {
            Some(&number) => {
                self.take(1);
                Ok(Token::Number(number.into()))
            }
            None => self.next_slowly(),
        }
    }

    /// Lets the fast path read up to `most` cells of a list while the layout is checked. It takes
    /// only cells that cannot have a fault in their layout. No numbers may be ready.
    pub fn batch_well_laid_out_cells(&mut self, most: u64) {
        // In a file that has many faults, nearly every batch would be wasted.
        if self.tokenizer.layout.is_faultless() {
            let most = most.min(MOST_CELLS_A_BATCH) as usize;
            self.next_batch(BLOCK + LONGEST_CELL * most, |numbers, text| {
                2 * layout::well_laid_out_cells(numbers, text).min(most)
            });
        }
    }

    /// Scans up to `most_bytes`. `kept` gets the numbers and their text, and says how many of the
    /// numbers stay in the batch.
    #[inline]
    fn next_batch(&mut self, most_bytes: usize, kept: impl FnOnce(&[u32], &[u8]) -> usize) {
        let Some(scanner) = self.scanner else { return };
        let (text, cursor) = (self.window.text(), self.window.cursor());
        for mark in &mut self.marks {
            if let Location::InBatch(index) = *mark {
                *mark = Location::InWindow(self.batch.end_of(index, text));
            }
        }
        if self.taken > 0 {
            (self.before_batch, self.taken) = (Location::InWindow(cursor), 0);
        }
        self.batch.scan(
            scanner,
            &text[..text.len().min(cursor.saturating_add(most_bytes))],
            cursor,
        );
        self.batch.truncate(kept(self.batch.numbers(), &text[cursor..]));
        if let Some(last) = self.batch.numbers().len().checked_sub(1) {
            self.window.advance(self.batch.end_of(last, text) - cursor);
        }
    }

    fn next_slowly(&mut self) -> io::Result<Token> {
        // The slow path may slide the window, which invalidates offsets, so convert them to line
        // numbers first.
        self.marks = self.marks.map(|mark| Location::Line(self.line_of(mark)));
        self.before_batch = Location::Line(self.line());
        self.tokenizer.skip_spaces(&mut self.window, &mut self.diagnostics)?;
        let line = self.window.line();
        let token = self.tokenizer.token(&mut self.window, &mut self.diagnostics)?;
        if token != Token::End {
            self.before_batch = Location::Line(line);
        }
        Ok(token)
    }

    /// The line of the most recently read token.
    pub fn line(&mut self) -> u64 {
        self.line_of(self.latest())
    }

    /// Replaces `lines` with the line of each number that is [ready](Self::ready).
    pub fn find_ready_lines(&mut self, lines: &mut Vec<u64>) {
        lines.clear();
        if !self.ready().is_empty() {
            let (first_line, text) = (self.line_of(Location::InBatch(0)), self.window.text());
            self.batch.find_lines(text, first_line, lines);
        }
    }

    /// Remembers the position of the most recently read token for [`Self::marked_line`].
    #[inline]
    pub fn mark(&mut self, mark: Mark) {
        self.marks[mark as usize] = self.latest();
    }

    pub fn marked_line(&mut self, mark: Mark) -> u64 {
        let line = self.line_of(self.marks[mark as usize]);
        self.marks[mark as usize] = Location::Line(line);
        line
    }

    #[inline]
    fn latest(&self) -> Location {
        self.taken.checked_sub(1).map_or(self.before_batch, Location::InBatch)
    }

    #[inline]
    fn line_of(&mut self, location: Location) -> u64 {
        match location {
            Location::InBatch(index) => {
                self.window.line_at(self.batch.end_of(index, self.window.text()))
            }
            Location::InWindow(offset) => self.window.line_at(offset),
            Location::Line(line) => line,
        }
    }
}

fn starts_data(symbol: Symbol, window: &mut Window) -> io::Result<bool> {
    Ok(match symbol.character {
        '+' => matches!(window.peek_bytes(2)?, [_, b'0'..=b'9']),
        character => character.is_ascii_digit() || character == CTRL_Z,
    })
}
