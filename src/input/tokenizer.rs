//! Reads one token at a time, character by character, and handles any text. This is the slow path,
//! for the text that [`super::scan`] cannot read.

use std::io;

use super::diagnostics::Diagnostics;
use super::layout::Layout;
use super::window::Window;
use crate::base::text::{EXCERPT_BYTES, excerpt};

/// DOS ends a text file with this byte.
pub const CTRL_Z: char = '\x1a';

#[derive(Debug, PartialEq, Eq)]
pub enum Token {
    Number(u64),
    /// A token that is not a valid number, with a description of it for an error message.
    Other(String),
    End,
}

/// A character and its size in bytes. A byte that is not valid UTF-8 becomes U+FFFD, with size 1.
#[derive(Clone, Copy)]
pub struct Symbol {
    pub character: char,
    pub size: usize,
}

impl Symbol {
    #[inline(always)]
    pub fn peek(window: &mut Window) -> io::Result<Option<Self>> {
        match window.peek()? {
            Some(byte) if byte.is_ascii() => Ok(Some(Self { character: byte.into(), size: 1 })),
            Some(lead) => Self::peek_beyond_ascii(lead, window).map(Some),
            None => Ok(None),
        }
    }

    #[cold]
    fn peek_beyond_ascii(lead: u8, window: &mut Window) -> io::Result<Self> {
        let size = lead.leading_ones().min(4) as usize;
        let decoded = str::from_utf8(window.peek_bytes(size)?).ok().and_then(|s| s.chars().next());
        Ok(match decoded {
            Some(character) => Self { character, size },
            None => Self { character: char::REPLACEMENT_CHARACTER, size: 1 },
        })
    }

    pub fn is_space(self) -> bool {
        self.character.is_whitespace() || self.is_zero_width_space()
    }

    fn is_zero_width_space(self) -> bool {
        matches!(self.character, '\u{200b}' | '\u{2060}' | '\u{feff}')
    }

    /// Consumes the symbol, and appends it to `quote` unless `quote` is already long enough.
    #[inline]
    pub fn consume(self, window: &mut Window, quote: &mut Vec<u8>) {
        if quote.len() < EXCERPT_BYTES {
            match window.text()[window.cursor()..][..self.size] {
                [byte] => quote.push(byte),
                ref bytes => quote.extend_from_slice(bytes),
            }
        }
        window.advance(self.size);
    }
}

#[derive(Default)]
pub struct Tokenizer {
    pub layout: Layout,
    quote: Vec<u8>,
    /// The last line reported for an unusual space. Each line is reported only once.
    line_of_unusual_space: u64,
    warned_of_invisible_gap: bool,
}

impl Tokenizer {
    /// Consumes spaces and returns the symbol after them, without consuming that symbol.
    #[inline(always)]
    pub fn skip_spaces(
        &mut self,
        window: &mut Window,
        diagnostics: &mut Diagnostics,
    ) -> io::Result<Option<Symbol>> {
        loop {
            let symbol = match Symbol::peek(window)? {
                Some(symbol) if symbol.is_space() => symbol,
                other => return Ok(other),
            };
            if !symbol.character.is_ascii()
                && diagnostics.wants_faults()
                && window.line() != self.line_of_unusual_space
            {
                self.line_of_unusual_space = window.line();
                let code = u32::from(symbol.character);
                diagnostics.fault(window.line(), || {
                    format!("the line has an unusual space (U+{code:04X})")
                });
            }
            if diagnostics.wants_layout() {
                self.skip_strictly(symbol, window, diagnostics)?;
            } else {
                window.advance(symbol.size);
            }
        }
    }

    #[inline(always)]
    fn skip_strictly(
        &mut self,
        space: Symbol,
        window: &mut Window,
        diagnostics: &mut Diagnostics,
    ) -> io::Result<()> {
        let line = window.line();
        self.layout.see_space(space.character, line, diagnostics);
        window.advance(space.size);
        // A CR ends one line, whether or not an LF follows it.
        if space.character == '\r' {
            self.layout.see_space('\n', line, diagnostics);
            window.skip(b'\n')?;
        }
        Ok(())
    }

    /// Reads the token at the cursor. The caller must have skipped any spaces.
    pub fn token(
        &mut self,
        window: &mut Window,
        diagnostics: &mut Diagnostics,
    ) -> io::Result<Token> {
        self.quote.clear();
        diagnostics.end_gap();
        let mut value = Some(0u64);
        let (mut has_digits, mut has_others) = (false, false);
        while let Some(symbol) = Symbol::peek(window)? {
            match symbol.character {
                '0'..='9' => {
                    let digit = u64::from(symbol.character as u8 - b'0');
                    value = value.and_then(|value| value.checked_mul(10)?.checked_add(digit));
                    has_digits = true;
                }
                '+' if self.quote.is_empty() => {}
                CTRL_Z => {
                    let line = window.line();
                    if skip_final_ctrl_z(window)? {
                        diagnostics
                            .fault(line, || "the file ends with a Ctrl-Z (U+001A)".to_owned());
                    } else {
                        self.quote.push(CTRL_Z as u8);
                        has_others = true;
                    }
                    break;
                }
                _ if symbol.is_space() => break,
                _ => has_others = true,
            }
            symbol.consume(window, &mut self.quote);
            // An invalid token may never end, so stop when there is enough of it to quote.
            if (has_others || value.is_none()) && self.quote.len() >= EXCERPT_BYTES {
                break;
            }
        }
        if diagnostics.wants_layout() {
            match &self.quote[..] {
                [] => self.layout.see_end(window.line(), diagnostics),
                _ if has_others => {}
                number => self.layout.see_number(number, window.line(), diagnostics),
            }
        }
        Ok(match value {
            _ if self.quote.is_empty() => Token::End,
            _ if has_others || !has_digits => Token::Other(describe(&self.quote)),
            None => Token::Other(format!("`{}`, which is too large", excerpt(&self.quote))),
            Some(number) => {
                self.warn_of_invisible_gap(window, diagnostics)?;
                Token::Number(number)
            }
        })
    }

    /// Warns, once per input, if only zero-width spaces separate this number from the next. On
    /// screen the two numbers look like one. This consumes those spaces.
    fn warn_of_invisible_gap(
        &mut self,
        window: &mut Window,
        diagnostics: &mut Diagnostics,
    ) -> io::Result<()> {
        if self.warned_of_invisible_gap || diagnostics.wants_faults() {
            return Ok(());
        }
        let mut gap = None;
        while let Some(symbol) = Symbol::peek(window)?.filter(|symbol| symbol.is_zero_width_space())
        {
            gap = Some(u32::from(symbol.character));
            window.advance(symbol.size);
        }
        if let Some(code) = gap
            && window.peek()?.is_some_and(|byte| byte.is_ascii_digit())
        {
            self.warned_of_invisible_gap = true;
            let finding =
                format!("only a zero-width space (U+{code:04X}) stands between two digits");
            diagnostics.warn(window.line(), &finding, "they were read as two numbers");
        }
        Ok(())
    }

    /// True if the last token has both a digit and a NUL byte.
    pub fn has_digit_and_nul(&self) -> bool {
        self.quote.contains(&0) && self.quote.iter().any(u8::is_ascii_digit)
    }

    /// The start of the last token's text, in a form that is safe to print.
    pub fn excerpt(&self) -> String {
        excerpt(&self.quote)
    }
}

/// Consumes Ctrl-Z characters and spaces. Returns true if the input ends after them.
pub fn skip_final_ctrl_z(window: &mut Window) -> io::Result<bool> {
    while let Some(symbol) = Symbol::peek(window)? {
        if symbol.character != CTRL_Z && !symbol.is_space() {
            return Ok(false);
        }
        window.advance(symbol.size);
    }
    Ok(true)
}

/// Describes, for an error message, a token that was found where a number was expected.
pub fn describe(token: &[u8]) -> String {
    let quote = excerpt(token);
    if token.contains(&0) {
        format!(
            "`{quote}`, which has a NUL byte; this is not a text file, or it is UTF-16 without a byte-order mark"
        )
    } else if token.iter().any(u8::is_ascii_control) {
        format!("`{quote}`, which has a control character, so this is not a plain text file")
    } else {
        format!("`{quote}`, which is not a whole number of 0 or more")
    }
}
