//! Decides whether a line before the first number is a title or a damaged line of data.
//!
//! Skipping a line of data by mistake would give every later number the wrong meaning. A line is
//! therefore a title only if it starts with `#`, has a word before its first digit, or has no
//! letter or digit at all (`-----`). For example, `Sample Input 1` and `+---+` are titles. `x 6 4`,
//! `-1` and `&nbsp;5` are not (an HTML entity does not count as a word). A line with a control
//! character other than whitespace is binary data, and is never a title.

use std::io;

use super::tokenizer::Symbol;
use super::window::Window;

pub struct OpeningLine {
    pub is_title: bool,
    /// The start of the line, for quoting in a message.
    pub quote: Vec<u8>,
}

/// Consumes the line at the cursor. Stops early if the line turns out to be binary data.
pub fn read_line(window: &mut Window) -> io::Result<OpeningLine> {
    let mut quote = Vec::new();
    // Two ASCII letters count as a word, and one multi-byte letter does too. Bytes that are not
    // valid UTF-8 count as letters, so that titles in legacy encodings are recognised.
    let mut letter_bytes = 0;
    let mut letter_bytes_before_entity = None;
    let (mut has_digits, mut is_binary) = (false, false);
    while !is_binary && let Some(symbol) = Symbol::peek(window)? {
        let character = symbol.character;
        if matches!(character, '\n' | '\r') {
            break;
        }
        is_binary = character.is_control() && !symbol.is_space();
        has_digits |= character.is_numeric();
        if !has_digits && (character.is_alphabetic() || character == char::REPLACEMENT_CHARACTER) {
            letter_bytes += symbol.size;
        }
        match character {
            '&' => letter_bytes_before_entity = Some(letter_bytes),
            ';' => letter_bytes = letter_bytes_before_entity.take().unwrap_or(letter_bytes),
            'a'..='z' | 'A'..='Z' => {}
            _ => letter_bytes_before_entity = None,
        }
        symbol.consume(window, &mut quote);
    }
    let is_title = !is_binary
        && (quote.starts_with(b"#") || letter_bytes >= 2 || (letter_bytes == 0 && !has_digits));
    Ok(OpeningLine { is_title, quote })
}
