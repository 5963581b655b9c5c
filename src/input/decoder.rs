//! Converts the input's bytes to UTF-8 text. Only this module converts between encodings.
//!
//! A byte-order mark is removed, and UTF-16 that starts with one is converted to UTF-8. All other
//! input passes through unchanged.

use std::collections::VecDeque;
use std::io::{self, Read};

/// An encoding that is identified by its byte-order mark.
pub struct Encoding {
    mark: &'static [u8],
    utf16_unit: Option<fn([u8; 2]) -> u16>,
}

impl Encoding {
    /// The encoding whose byte-order mark starts the `text`.
    pub fn of(text: &[u8]) -> Option<&'static Self> {
        ENCODINGS.iter().find(|known| text.starts_with(known.mark))
    }

    pub fn is_utf16(&self) -> bool {
        self.utf16_unit.is_some()
    }
}

static ENCODINGS: [Encoding; 3] = [
    Encoding { mark: b"\xef\xbb\xbf", utf16_unit: None },
    Encoding { mark: b"\xff\xfe", utf16_unit: Some(u16::from_le_bytes) },
    Encoding { mark: b"\xfe\xff", utf16_unit: Some(u16::from_be_bytes) },
];

pub struct Decoder<R> {
    source: io::Take<R>,
    is_past_mark: bool,
    /// The encoding that the byte-order mark names, if there is a mark. It is set by the first
    /// read.
    pub encoding: Option<&'static Encoding>,
    /// The bytes of an incomplete byte-order mark or character, kept until the rest arrives.
    undecoded: Vec<u8>,
    decoded: VecDeque<u8>,
}

impl<R: Read> Decoder<R> {
    pub fn new(source: R) -> Self {
        let (source, undecoded, decoded) = (source.take(u64::MAX), Vec::new(), VecDeque::new());
        Self { source, is_past_mark: false, encoding: None, undecoded, decoded }
    }

    /// Decodes as much of `undecoded` as possible. An invalid UTF-16 character becomes U+FFFD.
    fn decode(&mut self, is_last: bool) {
        let bytes = &mut self.undecoded;
        if !self.is_past_mark {
            self.encoding = Encoding::of(bytes);
            let may_be_mark = ENCODINGS.iter().any(|known| known.mark.starts_with(bytes));
            if self.encoding.is_none() && may_be_mark && !is_last {
                return;
            }
            bytes.drain(..self.encoding.map_or(0, |encoding| encoding.mark.len()));
            self.is_past_mark = true;
        }
        let Some(unit) = self.encoding.and_then(|encoding| encoding.utf16_unit) else {
            return self.decoded = std::mem::take(bytes).into();
        };
        let mut units = Vec::from_iter(bytes.as_chunks().0.iter().copied().map(unit));
        units.pop_if(|high_surrogate| (0xd800..0xdc00).contains(high_surrogate));
        bytes.drain(..2 * units.len());
        if is_last && !std::mem::take(bytes).is_empty() {
            units.push(char::REPLACEMENT_CHARACTER as u16);
        }
        self.decoded = String::from_utf16_lossy(&units).into_bytes().into();
    }
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.decoded.is_empty() {
            let size = self.source.read(buffer)?;
            self.is_past_mark |= self.undecoded.is_empty() && size > 0 && buffer[0].is_ascii();
            let is_utf16 = self.encoding.is_some_and(Encoding::is_utf16);
            if self.is_past_mark && !is_utf16 {
                return Ok(size);
            }
            self.undecoded.extend(&buffer[..size]);
            self.decode(size == 0);
            if size == 0 {
                // A terminal reports the end of input only once, and another read would block.
                self.source.set_limit(0);
                break;
            }
        }
        self.decoded.read(buffer)
    }
}
