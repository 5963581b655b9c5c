//! Collects the words of a short text into lines, for the checks that look at how it is laid out.

use std::iter;

use super::words::Words;
use crate::base::text::push_number;

/// A line that is neither blank nor a title.
#[derive(Clone)]
pub struct Line {
    pub number: u64,
    /// The numbers before any other text.
    pub values: Vec<u64>,
    pub has_other_text: bool,
}

impl Line {
    /// Appends the line to `out`, with `?` in place of any other text.
    pub fn write(&self, out: &mut Vec<u8>) {
        for &value in &self.values {
            push_number(out, value);
            out.push(b' ');
        }
        out.extend(self.has_other_text.then_some(b'?'));
        out.push(b'\n');
    }
}

pub fn lines(text: &[u8]) -> impl Iterator<Item = Line> {
    let mut words = Words::new(text).peekable();
    iter::from_fn(move || {
        let number = words.peek()?.line;
        let mut line = Line { number, values: Vec::new(), has_other_text: false };
        while let Some(word) = words.next_if(|word| word.line == number) {
            match word.value {
                Some(value) if !line.has_other_text => line.values.push(value),
                _ => line.has_other_text = true,
            }
        }
        Some(line)
    })
}
