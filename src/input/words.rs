//! Reads a text word by word, and gives the line of each word. The rules for titles, spaces and
//! line ends are those of the reader. The memory does not grow with the text or with a line.

use std::io::Read;

use super::diagnostics::Strictness;
use super::numbers::Numbers;
use super::scan::Scanner;
use super::tokenizer::Token;
use super::window::Window;

#[derive(Clone, Copy)]
pub struct Word {
    /// This is `None` if the word is not a number.
    pub value: Option<u64>,
    pub line: u64,
    /// True for digits between NUL bytes. `>>` in Windows PowerShell 5.1 adds such text to a file.
    pub is_utf16_number: bool,
}

/// An error in reading ends the words.
pub struct Words<'a> {
    numbers: Numbers<'a>,
    upcoming: Option<Word>,
    /// The line of the word before the `upcoming` one.
    last_line: u64,
    /// This list ends with the lines of the numbers that are ready in `numbers`.
    lines: Vec<u64>,
}

impl<'a> Words<'a> {
    pub fn new(source: impl Read + 'a) -> Self {
        let window = Window::new(source);
        let mut numbers = Numbers::new(window, Strictness::Lenient, Some(Scanner::best()));
        let upcoming = numbers.first().ok().and_then(|token| numbers.word(token));
        Self { numbers, upcoming, last_line: 0, lines: Vec::new() }
    }

    pub fn peek(&self) -> Option<Word> {
        self.upcoming
    }

    /// The line of the word that was taken last, or 0 before the first word.
    pub fn last_line(&self) -> u64 {
        self.last_line
    }

    /// Skips up to `most` lines that hold exactly two numbers, and returns how many it has skipped.
    /// It may stop early, because it looks only at the numbers that are ready.
    pub fn skip_lines_of_two(&mut self, most: u64) -> u64 {
        let Some(Word { value: Some(_), mut line, .. }) = self.upcoming else { return 0 };
        let (pairs, _) = self.ready_lines().as_chunks();
        let (mut skipped, mut last_line) = (0, self.last_line);
        for &[second, next] in pairs {
            if skipped == most || line == last_line || second != line || next == line {
                break;
            }
            (skipped, last_line, line) = (skipped + 1, line, next);
        }
        if skipped > 0 {
            self.numbers.take(2 * skipped as usize - 1);
            (self.last_line, self.upcoming) = (last_line, self.read());
        }
        skipped
    }

    fn ready_lines(&self) -> &[u64] {
        &self.lines[self.lines.len() - self.numbers.ready().len()..]
    }

    #[inline]
    fn read(&mut self) -> Option<Word> {
        let Some(&line) = self.ready_lines().first() else { return self.read_after_batch() };
        let value = Some(self.numbers.ready()[0].into());
        self.numbers.take(1);
        Some(Word { value, line, is_utf16_number: false })
    }

    #[cold]
    fn read_after_batch(&mut self) -> Option<Word> {
        let token = self.numbers.next().ok()?;
        let word = self.numbers.word(token);
        self.numbers.find_ready_lines(&mut self.lines);
        word
    }
}

impl Iterator for Words<'_> {
    type Item = Word;

    #[inline]
    fn next(&mut self) -> Option<Word> {
        let word = self.upcoming?;
        (self.last_line, self.upcoming) = (word.line, self.read());
        Some(word)
    }
}

impl Numbers<'_> {
    /// The `token` must be the one that was read last.
    pub fn word(&mut self, token: Token) -> Option<Word> {
        let value = match token {
            Token::Number(value) => Some(value),
            Token::Other(_) => None,
            Token::End => return None,
        };
        let is_utf16_number = value.is_none() && self.tokenizer.has_digit_and_nul();
        Some(Word { value, line: self.line(), is_utf16_number })
    }
}
