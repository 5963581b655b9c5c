//! Keeps a solution's stderr for the report.
//!
//! A short stderr is shown whole, because the cause of a crash can stand between a compiler's
//! warnings and a backtrace. Of a long one, we show the first and the last lines. Sanitizers and
//! Java print the cause first, and Python prints it last.

use std::fmt;

use crate::base::text::{counted, lines, printable_line};

const MOST_LINES_SHOWN_WHOLE: u64 = 80;
const FIRST_LINES: usize = 8;
const LAST_LINES: usize = 4;
/// A long line is shown as this many characters from its start and from its end.
const END_WIDTH: usize = 120;
/// The bytes to keep from each end of a line. A character takes up to four bytes.
const END_BYTES: usize = 4 * (END_WIDTH + 1);

#[derive(Clone, Default)]
pub struct Stderr {
    /// The first lines and the last lines, with their line ends.
    lines: Vec<Vec<u8>>,
    lines_between: u64,
    bytes: u64,
}

impl Stderr {
    pub fn add(&mut self, bytes: &[u8]) {
        self.bytes += bytes.len() as u64;
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let mut line = self.lines.pop_if(|line| !line.ends_with(b"\n")).unwrap_or_default();
            line.extend_from_slice(piece);
            if line.len() > 2 * END_BYTES {
                line.drain(END_BYTES..line.len() - END_BYTES);
            }
            self.lines.push(line);
            if self.lines_between + self.lines.len() as u64 > MOST_LINES_SHOWN_WHOLE {
                let between = self.lines.drain(FIRST_LINES..self.lines.len() - LAST_LINES);
                self.lines_between += between.count() as u64;
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// The name of the last exception in the text, such as `IndexError` or `std::bad_alloc`.
    pub fn exception(&self) -> Option<String> {
        let text = self.text();
        let words = text.split(|symbol: char| !symbol.is_alphanumeric() && !"_:".contains(symbol));
        let is_exception = |word: &&str| {
            ["Error", "Exception"].iter().any(|end| word.ends_with(end) && word != end)
                || ["std::bad_alloc", "std::out_of_range", "std::length_error"].contains(word)
        };
        words.map(|word| word.trim_end_matches(':')).rfind(is_exception).map(String::from)
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.lines.concat()).into()
    }
}

/// Writes a line end *before* each line, indents the line, and escapes its control characters.
impl fmt::Display for Stderr {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, line) in lines(&self.lines.concat()).enumerate() {
            if index == FIRST_LINES && self.lines_between > 0 {
                write!(f, "\n  ({})", counted(self.lines_between, "more line"))?;
            }
            let mut line = Vec::from_iter(printable_line(line).chars());
            if line.len() > 2 * END_WIDTH {
                line.splice(END_WIDTH..line.len() - END_WIDTH, " ... ".chars());
            }
            write!(f, "\n  {}", String::from_iter(line))?;
        }
        Ok(())
    }
}

/// The stderr of the run that wrote the most. A line that every run writes, such as a timer's, then
/// cannot hide a sanitizer's error on a later file.
#[derive(Default)]
pub struct LongestStderr {
    files: u64,
    name: String,
    stderr: Stderr,
}

impl LongestStderr {
    pub fn add(&mut self, name: &str, stderr: &Stderr) {
        self.files += u64::from(!stderr.is_empty());
        if stderr.bytes > self.stderr.bytes {
            (self.name, self.stderr) = (name.into(), stderr.clone());
        }
    }

    pub fn note(&self) -> Option<String> {
        let Self { files, name, stderr } = self;
        let place = match files {
            0 => return None,
            1 => format!("1 file, {name}"),
            _ => format!("{files} files; it wrote the most on {name}"),
        };
        Some(format!("note: the solution wrote to stderr on {place}:{stderr}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn up_to_80_lines_are_shown_whole() {
        let lines_shown = |count| {
            let mut stderr = Stderr::default();
            stderr.add("line\n".repeat(count).as_bytes());
            stderr.to_string().matches("\n  line").count()
        };
        assert_eq!([13, 80, 81].map(lines_shown), [13, 80, 12]);
    }

    #[test]
    fn stderr_keeps_both_ends_of_itself_and_of_a_line() {
        let long = format!("start{}end", "é".repeat(9000));
        let text = format!("\tat e\u{301} कि\x1b\r\n{long}\n{}last", "frame\n".repeat(100));
        let mut stderr = Stderr::default();
        text.as_bytes().chunks(7).for_each(|bytes| stderr.add(bytes));
        let (long, frames) =
            ([115, 117].map(|count| "é".repeat(count)), |n| "\n  frame".repeat(n));
        let first = format!("\n  \tat e\u{301} कि<U+001B>\n  start{}end", long.join(" ... "));
        let expected = format!("{first}{}\n  (91 more lines){}\n  last", frames(6), frames(3));
        assert_eq!(stderr.to_string(), expected);
    }
}
