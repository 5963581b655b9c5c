//! Bytes to numbers, with positions. Nothing here knows a problem.
//!
//! ```text
//! decoder   bytes to UTF-8
//! window    a fixed buffer of that text, and the line of any byte in it
//! scan      the fast path: turns a run of ordinary text into a batch of numbers
//! tokenizer the slow path: one token of any kind (title skips the opening lines)
//! layout    for `--strict`: the gaps and spellings that the slow path sees
//! numbers   one stream of numbers out of both paths
//! reader    counts and sizes, or a refusal that says what was expected
//! cells     lists of cells, checked against their board
//! ```
//!
//! The fast path never reports anything. It stops before text that it does not know, and the tokenizer
//! path takes the next token, so every error comes from one place.
//!
//! # Fine points
//!
//! - LF, CRLF and a lone CR end a line. Other Unicode line separators are only spaces.
//! - Zero-width spaces are spaces. One that is the only gap between two digits gets a warning,
//!   because on screen the two numbers look like one.
//! - [`title`] says which opening lines are titles. Text with no line of numbers is refused.
//! - After the last case, solving gives a pipe 0.1 s and a terminal no time to bring further text.
//!   The warning about such text covers only what has come by then.

mod cells;
mod decoder;
mod diagnostics;
mod layout;
mod numbers;
mod reader;
mod scan;
#[cfg(test)]
mod tests;
mod title;
mod tokenizer;
mod window;

pub use cells::CellList;
pub use decoder::Encoding;
pub use diagnostics::{Diagnostic, Diagnostics, Refusal, Strictness};
pub use layout::Gap;
pub use reader::{Dimension, Reader};
pub use tokenizer::{CTRL_Z, Symbol, skip_final_ctrl_z};
pub use window::Window;
