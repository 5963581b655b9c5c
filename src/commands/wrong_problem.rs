//! Spots an input that was given to the wrong problem, or that starts with the wrong kind of line.

use std::io::{self, Read};
use std::path::Path;

use super::SUBCOMMANDS;
use super::message::Message;
use crate::input::{Diagnostic, Refusal, Strictness, Window};
use crate::problems::{Algorithm, Problem, judge_file};

/// The number of bytes, from the start of an input, that are used to guess its problem.
pub const OPENING_SIZE: usize = 2048;

/// The message for a `diagnostic` about an input of `P` that starts with `opening`. A hint about
/// the opening takes the place of the diagnostic's own hint.
pub fn message_with_hint<P: Problem>(
    path: &Path,
    diagnostic: &Diagnostic,
    opening: &[u8],
) -> Message {
    let opening = &opening[..opening.len().min(OPENING_SIZE)];
    Message::at(path, diagnostic).with_hint(hint::<P>(opening).or(diagnostic.hint.clone()))
}

/// A hint is given only if the input can be read when the hint is followed.
fn hint<P: Problem>(opening: &[u8]) -> Option<String> {
    let lines = lines_of_numbers(opening);
    let shape = shape_of(&lines);
    let mut others = SUBCOMMANDS.iter().filter(|other| other.about.name != P::ABOUT.name);
    let other = others.find(|other| shape.first() == other.about.opening.first())?;
    if shape == other.about.opening && (other.can_read)(opening) {
        return Some(format!("this looks like {0} input; try `gridjudge {0}`", other.about.name));
    }
    // One problem starts with the number of cases and the other does not, so add it or drop it.
    let mut mended = Vec::new();
    P::FRAME.write_start(1, &mut mended);
    mended.extend(lines[usize::from(mended.is_empty())..].join("\n").bytes());
    let is_right = shape_of(&lines_of_numbers(&mended)) == P::ABOUT.opening
        && refusal_in_start::<P>(&mended, opening.len() == OPENING_SIZE).is_none();
    is_right.then(|| format!("the first line must be {}", P::ABOUT.first_line))
}

fn lines_of_numbers(opening: &[u8]) -> Vec<String> {
    let mut window = Window::new(opening);
    let text = String::from_utf8_lossy(window.peek_bytes(OPENING_SIZE).unwrap_or_default());
    let has_only_numbers = |line: &&str| {
        !line.trim().is_empty() && line.split_whitespace().all(|word| word.parse::<u64>().is_ok())
    };
    text.split(['\n', '\r']).filter(has_only_numbers).map(String::from).collect()
}

/// How many numbers are on each of the first two `lines`.
fn shape_of(lines: &[String]) -> Vec<usize> {
    lines.iter().take(2).map(|line| line.split_whitespace().count()).collect()
}

/// True if `P` finds nothing to refuse in the `opening` of an input.
pub fn can_read<P: Problem>(opening: &[u8]) -> bool {
    refusal_in_start::<P>(opening, opening.len() == OPENING_SIZE).is_none()
}

/// The refusal that an input gets if it starts with `text`, whatever comes after a cut.
pub fn refusal_in_start<P: Problem>(text: &[u8], is_cut: bool) -> Option<Refusal> {
    /// Stands for the text after the cut, so that a case that is cut off is not refused for that.
    struct Unknown;
    impl Read for Unknown {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::Other.into())
        }
    }
    let text = text.chain(Unknown.take(is_cut.into()));
    let mut cases = judge_file::open::<P>(text, Strictness::Lenient, Algorithm::Original);
    let refusal = std::iter::from_fn(|| cases.next().transpose()).find_map(Result::err);
    // A read error points to no line.
    refusal.filter(|Refusal(diagnostic)| diagnostic.line.is_some())
}
