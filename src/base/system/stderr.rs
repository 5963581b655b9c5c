//! Keeps the useful part of a command's stderr, in a fixed amount of memory.
//!
//! A short stderr is kept whole, because the cause of a crash can stand between a compiler's
//! warnings and a backtrace. Of a long one, we keep the first and the last lines, and the last line
//! between them that states an error. The line after that one is kept too, because it may hold the
//! error's message.

use crate::base::error_line::ErrorLine;

const MOST_LINES_KEPT_WHOLE: u64 = 80;
const FIRST_LINES: usize = 8;
const LAST_LINES: usize = 4;
/// The bytes to keep from each end of a long line.
const END_BYTES: usize = 512;

#[derive(Clone, Default)]
pub struct Stderr {
    /// The lines that are kept.
    pub lines: Vec<StderrLine>,
    pub bytes: u64,
}

#[derive(Clone)]
pub struct StderrLine {
    /// This counts from 1, so a jump shows that lines were left out.
    pub number: u64,
    /// The text has its line end.
    pub text: Vec<u8>,
}

impl Stderr {
    pub fn add(&mut self, bytes: &[u8]) {
        self.bytes += bytes.len() as u64;
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let next = StderrLine { number: self.line_count() + 1, text: Vec::new() };
            let mut line = self.lines.pop_if(|line| !line.text.ends_with(b"\n")).unwrap_or(next);
            line.text.extend_from_slice(piece);
            if line.text.len() > 2 * END_BYTES {
                line.text.drain(END_BYTES..line.text.len() - END_BYTES);
            }
            self.lines.push(line);
            if self.line_count() > MOST_LINES_KEPT_WHOLE {
                let end = self.lines.len() - LAST_LINES;
                let between = Vec::from_iter(self.lines.drain(FIRST_LINES..end));
                let error = between.iter().rposition(|line| ErrorLine::of(&line.text).is_some());
                let kept = between.into_iter().skip(error.unwrap_or(usize::MAX)).take(2);
                self.lines.splice(FIRST_LINES..FIRST_LINES, kept);
            }
        }
    }

    fn line_count(&self) -> u64 {
        self.lines.last().map_or(0, |line| line.number)
    }

    /// A shell whose command is killed prints a last line that has the `signal`'s description. That
    /// line is not the solution's own.
    #[cfg(unix)]
    pub(super) fn remove_shells_notice(&mut self, signal: &str) {
        let is_notice = |line: &mut StderrLine| {
            let line = String::from_utf8_lossy(&line.text);
            line.starts_with(signal) || line.contains(": line ") && line.contains(signal)
        };
        self.bytes -= self.lines.pop_if(is_notice).map_or(0, |line| line.text.len() as u64);
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// The last line that states an error.
    pub fn error(&self) -> Option<ErrorLine> {
        self.lines.iter().rev().find_map(|line| ErrorLine::of(&line.text))
    }

    pub fn text(&self) -> String {
        self.lines.iter().map(|line| String::from_utf8_lossy(&line.text)).collect()
    }
}

#[cfg(unix)]
#[test]
fn only_the_shells_own_line_is_removed() {
    for (text, rest) in [
        ("Aborted: bad index\nAborted (core dumped)\n", "Aborted: bad index\n"),
        ("/bin/sh: line 1:  123 Aborted    ./sol\n", ""),
        ("depth 3Aborted\n", "depth 3Aborted\n"),
    ] {
        let mut stderr = Stderr::default();
        stderr.add(text.as_bytes());
        stderr.remove_shells_notice("Aborted");
        assert_eq!((&*stderr.text(), stderr.bytes), (rest, rest.len() as u64));
    }
}

#[cfg(unix)]
#[test]
fn the_shells_line_is_no_error_at_any_length() {
    for lines in [0, 79, 80, 81, 1000] {
        let mut stderr = Stderr::default();
        stderr.add(("cell\n".repeat(lines) + "Floating point exception\n").as_bytes());
        stderr.remove_shells_notice("Floating point exception");
        assert!(stderr.error().is_none() && stderr.line_count() == lines as u64, "{lines}");
    }
}
