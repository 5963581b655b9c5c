//! Reads a golden file line by line, setting aside the differences that saving a file can make.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;

use crate::commands::streams::Input;
use crate::input::{Encoding, Refusal, Window};

/// No answer is near this long, and the cap keeps an endless line from filling the memory.
const LONGEST_LINE: usize = 1 << 20;

pub struct Golden {
    window: Window<'static>,
    line: Vec<u8>,
    /// The harmless differences from the judge's output, so far.
    pub quirks: BTreeSet<&'static str>,
}

impl Golden {
    pub fn open(path: &Path) -> Result<Self, Refusal> {
        let mut window = Window::new(Input::open(path)?.file);
        let quirk = match window.detect_encoding()? {
            Encoding::Unmarked => None,
            Encoding::MarkedUtf8 => Some("a byte-order mark"),
            Encoding::Utf16 => Some("UTF-16 encoding"),
        };
        Ok(Self { window, line: Vec::new(), quirks: quirk.into_iter().collect() })
    }

    /// The next line, without its trailing blanks and its line end.
    pub fn next_line(&mut self) -> io::Result<Option<&[u8]>> {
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
        Ok(Some(line))
    }

    fn next_byte(&mut self) -> io::Result<Option<u8>> {
        Ok(self.window.peek()?.inspect(|_| self.window.advance(1)))
    }
}
