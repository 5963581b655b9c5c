//! A fixed-size buffer that slides over the text of an input.
//!
//! Lines are counted in bulk, and only when a line number is requested or text is dropped from the
//! buffer. The code that reads numbers therefore never has to count lines. LF, CRLF and a lone CR
//! each end one line.

use std::io::{self, ErrorKind, Read};

use super::decoder::{Decoder, Encoding};
use crate::base::simd::with_best_instructions;

/// The default capacity of a pipe on Linux, so one read can empty a full pipe.
const READ_SIZE: usize = 64 * 1024;
/// Room for one read, plus the few unconsumed bytes that are kept when the window slides.
const CAPACITY: usize = READ_SIZE + 4096;
const ALIGNMENT: usize = 64;
/// Line ends are counted in rows of this many bytes.
const WIDTH: usize = 64;

pub struct Window<'a> {
    source: Decoder<Box<dyn Read + 'a>>,
    ended: bool,
    buffer: Box<[u8]>,
    /// The text not yet consumed is `buffer[cursor..filled]`.
    cursor: usize,
    filled: usize,
    /// Lines have been counted up to this offset. `buffer[counted]` is on line `line`, and the byte
    /// before it is `before_counted`.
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

    /// Returns all the text in the buffer, including the consumed part. It may start with NUL bytes
    /// of padding. Offsets into it are valid until the next peek.
    #[inline]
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
        match self.text().get(self.cursor) {
            Some(&byte) => Ok(Some(byte)),
            None => Ok(self.peek_bytes(1)?.first().copied()),
        }
    }

    /// Consumes the next byte if it equals `byte`. Returns true if the byte was consumed.
    pub fn skip(&mut self, byte: u8) -> io::Result<bool> {
        let is_next = self.peek()? == Some(byte);
        self.advance(is_next.into());
        Ok(is_next)
    }

    /// Returns the next `count` bytes without consuming them, or fewer at the end of the input.
    /// `count` must be at most 2,048.
    #[inline]
    pub fn peek_bytes(&mut self, count: usize) -> io::Result<&[u8]> {
        while self.filled - self.cursor < count && !self.ended {
            self.slide()?;
        }
        Ok(&self.buffer[self.cursor..self.filled.min(self.cursor + count)])
    }

    #[inline]
    pub fn line(&mut self) -> u64 {
        // The slow path asks after every few bytes, and then the count in bulk costs too much.
        match self.buffer.get(self.counted..self.cursor) {
            Some(passed) if passed.len() < WIDTH => {
                for &byte in passed {
                    self.line += u64::from(ends_line(self.before_counted, byte));
                    self.before_counted = byte;
                }
                self.counted = self.cursor;
                self.line
            }
            _ => self.line_at(self.cursor),
        }
    }

    /// Returns the line of `text()[offset]`.
    pub fn line_at(&mut self, offset: usize) -> u64 {
        if offset < self.counted {
            let from_byte_before = &self.buffer[offset.saturating_sub(1)..self.counted];
            return self.line - line_ends_after_first(from_byte_before);
        }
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

    /// Drops the consumed text and reads from the source once.
    #[cold]
    fn slide(&mut self) -> io::Result<()> {
        self.line();
        // Make the read start at an aligned address, where the kernel copies several times faster.
        let kept = self.filled - self.cursor;
        let start = self.buffer[kept..].as_ptr().addr().wrapping_neg() % ALIGNMENT;
        self.buffer.copy_within(self.cursor..self.filled, start);
        // The fast path reads a few bytes before the cursor, and must not find old digits there.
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
pub fn ends_line(before: u8, byte: u8) -> bool {
    (byte == b'\r') | ((byte == b'\n') & (before != b'\r'))
}

#[inline(always)]
fn line_ends_after_first(text: &[u8]) -> u64 {
    // Most texts have no CR, and it is quicker to count only the LFs.
    if !text[..text.len().min(WIDTH)].contains(&b'\r')
        && let (count, false) = count_pairs(text, |_, byte| byte == b'\n')
    {
        return count;
    }
    count_pairs(text, ends_line).0
}

/// Counts the bytes that pass the `test`, which also gets the byte before. Also returns true if
/// one of the tested bytes is a CR.
#[inline(always)]
fn count_pairs(text: &[u8], test: impl Fn(u8, u8) -> bool) -> (u64, bool) {
    // Treat the text as rows, with a one-byte counter for each column. This vectorises well. A
    // counter could overflow after 255 rows, so the rows are summed in chunks.
    let (befores, _) = text.as_chunks::<WIDTH>();
    let (rows, _) = text[1..].as_chunks::<WIDTH>();
    let (mut total, mut has_cr) = (0, [0; WIDTH]);
    for (befores, rows) in befores.chunks(255).zip(rows.chunks(255)) {
        let mut counters = [0; WIDTH];
        for (before, row) in befores.iter().zip(rows) {
            for column in 0..WIDTH {
                counters[column] += u8::from(test(before[column], row[column]));
                has_cr[column] |= 0u8.wrapping_sub(u8::from(row[column] == b'\r'));
            }
        }
        total += counters.into_iter().map(u64::from).sum::<u64>();
    }
    let rest = &text[rows.len() * WIDTH..];
    total += rest.windows(2).filter(|pair| test(pair[0], pair[1])).count() as u64;
    (total, has_cr != [0; WIDTH] || rest.contains(&b'\r'))
}
