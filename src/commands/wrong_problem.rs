//! Spots an input that was given to the wrong problem, or that starts with the wrong kind of line.

use std::io::{self, Read};
use std::path::Path;

use super::SUBCOMMANDS;
use super::message::Message;
use crate::input::{Diagnostic, Refusal, Strictness, Window};
use crate::problems::{About, Algorithm, Problem, judge_file};

/// The number of bytes, from the start of an input, that are used to guess its problem.
pub const OPENING_SIZE: usize = 2048;

/// The message for a `diagnostic` about an input of `P` that starts with `opening`. It has a hint
/// if the input starts like another problem's.
pub fn message_with_hint<P: Problem>(
    path: &Path,
    diagnostic: &Diagnostic,
    opening: &[u8],
) -> Message {
    let opening = &opening[..opening.len().min(OPENING_SIZE)];
    Message::at(path, diagnostic).with_hint(hint(opening, &P::ABOUT))
}

fn hint(opening: &[u8], tried: &About) -> Option<String> {
    let shape = numbers_per_line(opening)?;
    let mut others = SUBCOMMANDS.iter().filter(|other| other.about.name != tried.name);
    let other = others.find(|other| shape.first() == other.about.opening.first())?;
    Some(if shape == other.about.opening && (other.can_read)(opening) {
        format!("this looks like {0} input; try `gridjudge {0}`", other.about.name)
    } else {
        format!("the first line must be {}", tried.first_line)
    })
}

/// How many numbers are on each of the first two lines that hold only numbers.
fn numbers_per_line(opening: &[u8]) -> Option<Vec<usize>> {
    let mut window = Window::new(opening);
    let text = String::from_utf8_lossy(window.peek_bytes(OPENING_SIZE).ok()?);
    let counts = text.split(['\n', '\r']).filter_map(|line| {
        let words = line.split_whitespace();
        let all_numbers = words.clone().all(|word| word.parse::<u64>().is_ok());
        Some(words.count()).filter(|&count| all_numbers && count > 0)
    });
    Some(counts.take(2).collect())
}

/// True if `P` finds nothing to refuse in the `opening` of an input.
pub fn can_read<P: Problem>(opening: &[u8]) -> bool {
    /// Stands for the rest of a long input, so that a case that is cut off is not refused for that.
    struct Unknown;
    impl Read for Unknown {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::Other.into())
        }
    }
    let rest = Unknown.take((opening.len() == OPENING_SIZE).into());
    let mut cases =
        judge_file::open::<P>(opening.chain(rest), Strictness::Lenient, Algorithm::Original);
    let refusal = std::iter::from_fn(|| cases.next().transpose()).find_map(Result::err);
    // A read error points to no line.
    refusal.is_none_or(|Refusal(diagnostic)| diagnostic.line.is_none())
}
