//! Merges the fast path and the slow path into one stream of tokens, and finds a token's line on
//! request.

use std::io;

use super::diagnostics::{Diagnostics, Strictness};
use super::scan::{Batch, Scanner};
use super::title;
use super::tokenizer::{self, CTRL_Z, Symbol, Token, Tokenizer};
use super::window::Window;
use crate::base::text::excerpt;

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
            self.next_batch();
        }
        match self.ready().first() {
            Some(&number) => {
                self.take(1);
                Ok(Token::Number(number.into()))
            }
            None => self.next_slowly(),
        }
    }

    fn next_batch(&mut self) {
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
        self.batch.scan(scanner, text, cursor);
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

    /// Reads the next token as printable text. Returns `None` at the end of the input.
    pub fn next_as_text(&mut self) -> io::Result<Option<String>> {
        Ok(match self.next()? {
            Token::Number(number) => Some(number.to_string()),
            Token::Other(_) => Some(self.tokenizer.excerpt()),
            Token::End => None,
        })
    }

    /// The line of the most recently read token.
    pub fn line(&mut self) -> u64 {
        self.line_of(self.latest())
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
