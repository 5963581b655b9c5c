//! A fixed buffer that slides over an input, holding it as UTF-8 without a byte-order mark.
//!
//! Lines are counted only when asked for or when text slides out, in bulk, so the paths that read
//! numbers never think about them. LF, CRLF and a lone CR each end one line.

use std::io::{self, ErrorKind, Read};

use super::utf16::Utf16;
use crate::base::simd::with_best_instructions;

/// One read drains a full pipe on Linux.
const READ_SIZE: usize = 64 * 1024;
/// UTF-16 can grow by half as UTF-8. Pages that are never written cost nothing.
const CAPACITY: usize = 2 * READ_SIZE;
const ALIGNMENT: usize = 64;
const UTF8_MARK: &[u8] = b"\xef\xbb\xbf";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Unmarked,
    MarkedUtf8,
    Utf16,
}

pub struct Window<'a> {
    source: Box<dyn Read + 'a>,
    ended: bool,
    utf16: Option<Utf16>,
    buffer: Box<[u8]>,
    /// The text not yet consumed is `buffer[cursor..filled]`.
    cursor: usize,
    filled: usize,
    /// `buffer[counted]` lies on `line`, and follows the byte `before_counted`.
    counted: usize,
    line: u64,
    before_counted: u8,
}

impl<'a> Window<'a> {
    pub fn new(source: impl Read + 'a) -> Self {
        Self {
            source: Box::new(source),
            ended: false,
            utf16: None,
            buffer: vec![0; CAPACITY].into(),
            cursor: 0,
            filled: 0,
            counted: 0,
            line: 1,
            before_counted: 0,
        }
    }

    /// Consumes a byte-order mark, if there is one. Call this first.
    pub fn detect_encoding(&mut self) -> io::Result<Encoding> {
        let mark_size = match self.peek()? {
            Some(0xef) => UTF8_MARK.len(),
            Some(0xfe | 0xff) => 2,
            _ => return Ok(Encoding::Unmarked),
        };
        let mark = self.peek_bytes(mark_size)?;
        if mark == UTF8_MARK {
            self.advance(mark_size);
            return Ok(Encoding::MarkedUtf8);
        }
        self.utf16 = Utf16::after_mark(mark);
        if self.utf16.is_none() {
            return Ok(Encoding::Unmarked);
        }
        let raw = self.cursor + mark_size..self.filled;
        self.filled = self.cursor;
        self.admit(raw);
        Ok(Encoding::Utf16)
    }

    /// The text in the buffer, consumed or not, after some NULs. Offsets hold until the next peek.
    pub fn text(&self) -> &[u8] {
        &self.buffer[..self.filled]
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    #[inline]
    pub fn advance(&mut self, bytes: usize) {
        self.cursor += bytes;
    }

    #[inline]
    pub fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.peek_bytes(1)?.first().copied())
    }

    /// Consumes the next byte if it is `byte`, and tells whether it was.
    pub fn skip(&mut self, byte: u8) -> io::Result<bool> {
        let is_next = self.peek()? == Some(byte);
        self.advance(is_next.into());
        Ok(is_next)
    }

    /// The next few bytes; fewer than `count` only at the end of the input.
    #[inline]
    pub fn peek_bytes(&mut self, count: usize) -> io::Result<&[u8]> {
        while self.filled - self.cursor < count && !self.ended {
            self.slide()?;
        }
        Ok(&self.buffer[self.cursor..self.filled.min(self.cursor + count)])
    }

    /// Takes the text that has arrived so far as all there is.
    pub fn stop_reading(&mut self) {
        self.ended = true;
    }

    pub fn line(&mut self) -> u64 {
        self.line_at(self.cursor)
    }

    /// The line of `text()[offset]`. Offsets must not go back.
    pub fn line_at(&mut self, offset: usize) -> u64 {
        let passed = &self.buffer[self.counted..offset];
        if let (Some(&first), Some(&last)) = (passed.first(), passed.last()) {
            self.line += u64::from(ends_line(self.before_counted, first));
            self.line += with_best_instructions(
                #[inline(always)]
                || line_ends_after_first(passed),
            );
            (self.counted, self.before_counted) = (offset, last);
        }
        self.line
    }

    /// Drops the consumed text and reads once.
    #[cold]
    fn slide(&mut self) -> io::Result<()> {
        self.line();
        // The read lands on an aligned address, where the kernel copies several times faster.
        let kept = self.filled - self.cursor;
        let start = self.buffer[kept..].as_ptr().addr().wrapping_neg() % ALIGNMENT;
        self.buffer.copy_within(self.cursor..self.filled, start);
        // The fast path looks back from the cursor, and must not find stale digits there.
        self.buffer[..start].fill(0);
        (self.cursor, self.counted, self.filled) = (start, start, start + kept);

        let size = loop {
            match self.source.read(&mut self.buffer[self.filled..][..READ_SIZE]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.ended = size == 0;
        self.admit(self.filled..self.filled + size);
        Ok(())
    }

    /// Makes the bytes just read into `buffer[raw]` the end of the text.
    fn admit(&mut self, raw: std::ops::Range<usize>) {
        let start = self.filled;
        self.filled += match &mut self.utf16 {
            None => raw.len(),
            Some(decoder) => {
                let text = decoder.decode(&self.buffer[raw]);
                self.buffer[start..][..text.len()].copy_from_slice(text);
                text.len()
            }
        };
    }
}

#[inline(always)]
fn ends_line(before: u8, byte: u8) -> bool {
    (byte == b'\r') | ((byte == b'\n') & (before != b'\r'))
}

#[inline(always)]
fn line_ends_after_first(text: &[u8]) -> u64 {
    // One byte-wide counter per column vectorises well, and holds up to 255 rows.
    const WIDTH: usize = 64;
    let (befores, _) = text.as_chunks::<WIDTH>();
    let (rows, _) = text[1..].as_chunks::<WIDTH>();
    let mut total = 0;
    for (befores, rows) in befores.chunks(255).zip(rows.chunks(255)) {
        let mut counters = [0; WIDTH];
        for (before, row) in befores.iter().zip(rows) {
            for column in 0..WIDTH {
                counters[column] += u8::from(ends_line(before[column], row[column]));
            }
        }
        total += counters.into_iter().map(u64::from).sum::<u64>();
    }
    let rest = text[rows.len() * WIDTH..].windows(2);
    total + rest.filter(|pair| ends_line(pair[0], pair[1])).count() as u64
}
