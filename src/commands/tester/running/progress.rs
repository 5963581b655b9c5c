//! A status line on stderr that says what is going on. It is shown only on a terminal.

use std::cell::Cell;
use std::io::{self, IsTerminal, Write};

use crate::base::text::excerpt_of_width;

/// The line must not wrap, because only the last row can be overwritten.
const WIDTH: usize = 70;

pub struct Progress {
    is_wanted: bool,
    shown_width: Cell<usize>,
}

impl Progress {
    pub fn new() -> Self {
        Self { is_wanted: io::stderr().is_terminal(), shown_width: Cell::new(0) }
    }

    pub fn show(&self, text: &str) {
        if self.is_wanted {
            let text = excerpt_of_width(text.as_bytes(), WIDTH);
            let width = self.shown_width.replace(text.chars().count());
            _ = io::stderr().write_all(format!("{text:width$}\r").as_bytes());
        }
    }
}
