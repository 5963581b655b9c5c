//! A fixed buffer that slides over an input's text.
//!
//! Lines are counted only when asked for or when text slides out, in bulk, so the paths that read
//! numbers never think about them. LF, CRLF and a lone CR each end one line.

use std::io::{self, ErrorKind, Read};

use super::decoder::{Decoder, Encoding};
use crate::base::simd::with_best_instructions;

/// One read drains a full pipe on Linux.
const READ_SIZE: usize = 64 * 1024;
/// With room for the few bytes that a slide keeps.
const CAPACITY: usize = READ_SIZE + 4096;
const ALIGNMENT: usize = 64;

pub struct Window<'a> {
    source: Decoder<Box<dyn Read + 'a>>,
    ended: bool,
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
            source: Decoder::new(Box::new(source)),
            ended: false,
            buffer: vec![0; CAPACITY].into(),
            cursor: 0,
            filled: 0,
            counted: 0,
            line: 1,
            before_counted: 0,
        }
    }

    pub fn encoding(&mut self) -> io::Result<Option<&'static Encoding>> {
        self.peek().map(|_| self.source.encoding)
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

    /// The next `count` bytes, which is at most 2,048; fewer than `count` only at the end of the input.
    #[inline]
    pub fn peek_bytes(&mut self, count: usize) -> io::Result<&[u8]> {
        while self.filled - self.cursor < count && !self.ended {
            self.slide()?;
        }
        Ok(&self.buffer[self.cursor..self.filled.min(self.cursor + count)])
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
        self.filled += size;
        Ok(())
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
