//! Turns bytes into numbers and tracks their positions. This module is the same for all problems.
//!
//! ```text
//! decoder   converts bytes to UTF-8
//! window    holds that text in a fixed-size buffer, and finds the line of any byte in it
//! scan      the fast path: turns a run of ordinary text into a batch of numbers
//! tokenizer the slow path: reads one token of any kind
//! title     recognises title lines before the first number
//! layout    for `--strict`: checks the whitespace and number formats that the slow path sees
//! numbers   merges both paths into one stream of numbers
//! reader    reads counts and sizes, or returns a refusal that says what was expected
//! cells     reads lists of cells and checks that they are on their board
//! words     reads a text word by word with the line of each, for a second look at it
//! lines     collects those words into lines
//! unread    looks for numbers after the last case
//! ```
//!
//! The fast path never reports an error. It stops before any text that it cannot handle, and the
//! slow path reads the next token. All errors about tokens therefore come from one place. With
//! `--strict`, the fast path gets only lists of cells, and stops before any unusual layout.
//!
//! # Fine points
//!
//! - LF, CRLF and a lone CR each end a line. Other Unicode line separators count as spaces.
//! - A number may have leading zeros and a `+` sign. Any Unicode space separates numbers, and a
//!   Ctrl-Z may end the file. None of these gets a warning. Validation does report a space that is
//!   not ASCII, and a Ctrl-Z.
//! - Zero-width spaces count as spaces. If nothing else separates two digits, there is a warning,
//!   because on screen the two numbers look like one.
//! - [`title`] decides which opening lines are titles. An input with only titles is refused.
//! - After the last case, solving reads on from a pipe until it is silent for 0.1 s, and does not
//!   wait for a terminal. The warnings cover only what has arrived by then. Validation always waits
//!   for the end of the input, and a test waits for the end of a pipe.

mod cells;
mod decoder;
mod diagnostics;
mod layout;
mod lines;
mod numbers;
mod reader;
mod scan;
#[cfg(test)]
mod tests;
mod title;
mod tokenizer;
mod unread;
mod window;
mod words;

pub use cells::{LISTED_TWICE, ListKind};
pub use decoder::{Decoder, Encoding};
pub use diagnostics::{Diagnostic, Diagnostics, Refusal, Strictness, ends_early};
pub use layout::Gap;
pub use lines::{Line, lines};
pub use reader::{Dimension, ExtraText, Reader};
pub use tokenizer::{CTRL_Z, Symbol, skip_final_ctrl_z};
pub use unread::UnreadNumbers;
pub use window::Window;
pub use words::Words;
