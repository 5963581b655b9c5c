//! Finds characters that do not belong in a solution's output. They come from text that was pasted
//! into a string, or from a writer's encoding, and most of them cannot be seen.

use std::io::Read;

use crate::input::{Decoder, Encoding};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Foreign {
    Utf16,
    Character(char),
    /// A byte that is not valid UTF-8.
    Byte(u8),
}

/// The first thing in `output` that is not plain ASCII text.
pub fn first_foreign(output: &[u8]) -> Option<Foreign> {
    if Encoding::of(output).is_some_and(Encoding::is_utf16) {
        return Some(Foreign::Utf16);
    }
    output.utf8_chunks().find_map(|chunk| {
        let character = chunk.valid().chars().find(|&it| !is_plain(it));
        let byte = chunk.invalid().first();
        character.map(Foreign::Character).or(byte.copied().map(Foreign::Byte))
    })
}

/// The `output` as a person would read it. Each foreign character is replaced by the ASCII
/// character that it looks like, or is left out.
pub fn as_ascii(output: &[u8]) -> Vec<u8> {
    let mut text = Vec::new();
    _ = Decoder::new(output).read_to_end(&mut text);
    let characters = text.utf8_chunks().flat_map(|chunk| chunk.valid().chars());
    characters.filter_map(|it| if is_plain(it) { Some(it as u8) } else { looks_like(it) }).collect()
}

pub fn looks_like(character: char) -> Option<u8> {
    match character {
        // The full-width forms have the same order as ASCII.
        '\u{ff01}'..='\u{ff5e}' => Some((u32::from(character) - 0xfee0) as u8),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some(b'-'),
        _ => character.is_whitespace().then_some(b' '),
    }
}

fn is_plain(character: char) -> bool {
    matches!(character, '\t'..='\r' | ' '..='~')
}
