//! Reads a golden file line by line, setting aside the differences that saving a file can make.

use std::collections::BTreeSet;
use std::io::{self, Read};

use crate::input::{Encoding, Window};

/// No answer is near this long, and the cap keeps an endless line from filling the memory.
const LONGEST_LINE: usize = 1 << 20;

/// A read error ends the lines, and is kept for [`Golden::finish`].
pub struct Golden<'a> {
    window: Window<'a>,
    line: Vec<u8>,
    /// The harmless differences from the judge's output, so far.
    pub quirks: BTreeSet<&'static str>,
    failure: Option<io::Error>,
}

impl<'a> Golden<'a> {
    pub fn new(source: impl Read + 'a) -> Self {
        let mut window = Window::new(source);
        let encoding = window.detect_encoding();
        let quirk = match encoding {
            Ok(Encoding::Unmarked) | Err(_) => None,
            Ok(Encoding::MarkedUtf8) => Some("a byte-order mark"),
            Ok(Encoding::Utf16) => Some("UTF-16 encoding"),
        };
        let quirks = quirk.into_iter().collect();
        Self { window, line: Vec::new(), quirks, failure: encoding.err() }
    }

    /// The next line, without its trailing blanks and its line end.
    pub fn next_line(&mut self) -> Option<&[u8]> {
        if self.failure.is_some() {
            return None;
        }
        let length = self.read_line().map_err(|error| self.failure = Some(error)).ok()??;
        Some(&self.line[..length])
    }

    pub fn finish(self) -> io::Result<BTreeSet<&'static str>> {
        self.failure.map_or(Ok(self.quirks), Err)
    }

    fn read_line(&mut self) -> io::Result<Option<usize>> {
        if self.window.peek()?.is_none() {
            return Ok(None);
        }
        self.line.clear();
        let quirk = loop {
            match self.next_byte()? {
                None => break Some("a missing final newline"),
                Some(b'\n') => break None,
                Some(b'\r') if self.window.peek()? == Some(b'\n') => {
                    self.window.advance(1);
                    break Some("CRLF line ends");
                }
                Some(b'\r') => break Some("CR line ends"),
                Some(byte) if self.line.len() < LONGEST_LINE => self.line.push(byte),
                Some(_) => {
                    return Err(io::Error::other(format!(
                        "a line is over {LONGEST_LINE} bytes long"
                    )));
                }
            }
        };
        self.quirks.extend(quirk);
        let line = self.line.trim_ascii_end();
        if line.len() < self.line.len() {
            self.quirks.insert("trailing blanks");
        }
        Ok(Some(line.len()))
    }

    fn next_byte(&mut self) -> io::Result<Option<u8>> {
        Ok(self.window.peek()?.inspect(|_| self.window.advance(1)))
    }
}
