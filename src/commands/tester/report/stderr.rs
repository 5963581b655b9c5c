//! Shows a solution's stderr in a report.

use crate::base::system::{Stderr, StderrLine};
use crate::base::text::{counted, lines, printable_line};
use crate::commands::tester::running::LongestStderr;

/// A long line is shown as this many characters from its start and from its end.
const END_WIDTH: usize = 120;

/// Writes a line end *before* each line, indents the line, and escapes its control characters.
pub fn quote_stderr(stderr: &Stderr) -> String {
    let (mut quote, mut last_number) = (String::new(), 0);
    for StderrLine { number, text } in &stderr.lines {
        if let left_out @ 1.. = number - last_number - 1 {
            quote += &format!("\n  ({})", counted(left_out, "more line"));
        }
        quote.extend(lines(text).map(|line| format!("\n  {}", shown_line(line))));
        last_number = *number;
    }
    quote
}

fn shown_line(line: &[u8]) -> String {
    let mut line = Vec::from_iter(printable_line(line).chars());
    if line.len() > 2 * END_WIDTH {
        line.splice(END_WIDTH..line.len() - END_WIDTH, " ... ".chars());
    }
    String::from_iter(line)
}

pub fn note(LongestStderr { files, name, stderr }: &LongestStderr) -> Option<String> {
    let place = match files {
        0 => return None,
        1 => format!("1 file, {name}"),
        _ => format!("{files} files; it wrote the most on {name}"),
    };
    Some(format!("note: the solution wrote to stderr on {place}:{}", quote_stderr(stderr)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn up_to_80_lines_are_shown_whole() {
        let lines_shown = |count| {
            let mut stderr = Stderr::default();
            stderr.add("line\n".repeat(count).as_bytes());
            quote_stderr(&stderr).matches("\n  line").count()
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
        assert_eq!(quote_stderr(&stderr), expected);
    }
}
