//! Looks for numbers in the text after the last case. Words there cannot change an answer, but
//! numbers may be a case that is never read.
//!
//! A line counts as numbers if it holds only numbers, or if it starts with three numbers as a case
//! does. If the text starts with a number, that line always counts.
//!
//! ```text
//! Sample Output      words
//! Case 1: 4          words
//! 2 cases so far     words, unless the text starts here
//! 3 3 0 # empty      numbers
//! ```

use super::words::Word;

/// How many numbers start a case.
const CASE_START: usize = 3;

#[derive(Clone, Copy)]
pub struct UnreadNumbers {
    pub line: u64,
    /// How many numbers stand at the start of that line. The count stops at three.
    pub count: usize,
}

/// The `words` are all those after the last case.
pub fn unread_numbers(words: impl Iterator<Item = Word>) -> Option<UnreadNumbers> {
    let mut words = words.peekable();
    let is_number = |word: &Word| word.value.is_some() || word.is_utf16_number;
    let first_line = words.peek()?.line;
    loop {
        let line = words.peek()?.line;
        let mut on_line = std::iter::from_fn(|| words.next_if(|word| word.line == line)).peekable();
        let count = (0..CASE_START).map_while(|_| on_line.next_if(is_number)).count();
        if count == CASE_START || count > 0 && (line == first_line || on_line.peek().is_none()) {
            return Some(UnreadNumbers { line, count });
        }
        on_line.for_each(drop);
    }
}
