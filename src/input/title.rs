//! Tells a title line before the first number from a damaged first line of data.
//!
//! Skipping a line of data would shift every number after it, so a line is a title only if it
//! starts with `#`, has a word before its first digit, or has no letter or digit at all (`-----`).
//! So `Sample Input 1` and `+---+` are titles. `x 6 4`, `-1`, `&nbsp;5` (an HTML entity is no word)
//! and anything with control characters are not.

use std::io;

use super::tokenizer::Symbol;
use super::window::Window;

pub struct OpeningLine {
    pub is_title: bool,
    /// The start of the line's text.
    pub quote: Vec<u8>,
}

/// Consumes the line at the cursor, or enough of it to tell that it is no title.
pub fn read_line(window: &mut Window) -> io::Result<OpeningLine> {
    let mut quote = Vec::new();
    // Two ASCII letters make a word, and so does one wider letter. Bytes that are not UTF-8 count
    // as letters, for the sake of titles in legacy encodings.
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
