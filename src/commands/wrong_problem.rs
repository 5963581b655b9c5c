//! Spots an input that was given to the wrong subcommand.

use std::path::Path;

use super::SUBCOMMANDS;
use super::message::Message;
use crate::input::{Diagnostic, Window};
use crate::problems::{About, Problem};

/// The number of bytes, from the start of an input, that are used to guess its problem.
pub const OPENING_SIZE: usize = 2048;

/// The message for a `diagnostic` about an input of `P` that starts with `opening`. It has a hint
/// if the input looks like another problem's.
pub fn message_with_hint<P: Problem>(
    path: &Path,
    diagnostic: &Diagnostic,
    opening: &[u8],
) -> Message {
    let hint = likelier(opening, &P::ABOUT)
        .map(|other| format!("this looks like {other} input; try `gridjudge {other}`"));
    Message::at(path, diagnostic).with_hint(hint)
}

/// Gives the name of another problem, if its files start with the same counts of numbers per line.
fn likelier(opening: &[u8], tried: &About) -> Option<&'static str> {
    let mut window = Window::new(opening);
    let text = String::from_utf8_lossy(window.peek_bytes(OPENING_SIZE).ok()?);
    let mut numbers_per_line = text.split(['\n', '\r']).filter_map(|line| {
        let words = line.split_whitespace();
        let all_numbers = words.clone().all(|word| word.parse::<u64>().is_ok());
        Some(words.count()).filter(|&count| all_numbers && count > 0)
    });
    let shape = [numbers_per_line.next()?, numbers_per_line.next()?];
    let likely = SUBCOMMANDS.iter().find(|other| other.about.opening == shape)?;
    Some(likely.about.name).filter(|&name| name != tried.name)
}
