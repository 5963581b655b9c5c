//! One line on a terminal that says what is going on. A pipe gets none.

use std::cell::Cell;
use std::io::{self, IsTerminal, Write};

use crate::base::text::excerpt_of_width;

/// A line that wraps could not be written over.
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

    pub fn clear(&self) {
        self.show("");
    }
}
