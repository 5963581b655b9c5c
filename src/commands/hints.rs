//! Chooses the hint under a message about an input. An input may have been given to the wrong
//! problem, may start with the wrong kind of line, or may have a mistake on an earlier line.

use std::path::Path;

use super::SUBCOMMANDS;
use super::message::Message;
use crate::input::{self, Diagnostic, Line, Refusal};
use crate::problems::judge_file::{self, Start};
use crate::problems::{Problem, second_reading};

/// The number of bytes, from the start of an input, that are used to guess its problem.
const OPENING_SIZE: usize = 2048;

pub fn refusal_message<P: Problem>(path: &Path, Refusal(error): &Refusal, start: Start) -> Message {
    Message::at(path, error).with_hint(of_fault::<P>(error, start))
}

/// The lines are searched for a mistake only if the reader itself has suspected one.
pub fn warning_message<P: Problem>(path: &Path, warning: &Diagnostic, start: Start) -> Message {
    Message::at(path, warning).with_hint(match warning.hint {
        Some(_) => of_fault::<P>(warning, start),
        None => problem_hint::<P>(start),
    })
}

pub fn of_fault<P: Problem>(fault: &Diagnostic, start: Start) -> Option<String> {
    let hint = problem_hint::<P>(start).or_else(|| second_reading::cause::<P>(start, fault));
    // If the fault is itself a wrong count, the hint would only repeat it.
    hint.filter(|hint| *hint != fault.text).or(fault.hint.clone())
}

/// A hint is given only if the input can be read when the hint is followed.
fn problem_hint<P: Problem>(start: Start) -> Option<String> {
    let opening = start.first(OPENING_SIZE);
    let lines = lines_of_numbers(opening.bytes);
    let shape = shape_of(&lines);
    let mut others = SUBCOMMANDS.iter().filter(|other| other.about.name != P::ABOUT.name);
    let other = others.find(|other| shape.first() == other.about.opening.first())?;
    if shape == other.about.opening && (other.can_read)(opening) {
        return Some(format!("this looks like {0} input; try `gridjudge {0}`", other.about.name));
    }
    // One problem starts with the number of cases and the other does not, so add it or drop it.
    let mut mended = Vec::new();
    P::FRAME.write_start(1, &mut mended);
    lines[usize::from(mended.is_empty())..].iter().for_each(|line| line.write(&mut mended));
    // A number that is cut off must not seem to be whole.
    let mended = Start { bytes: mended.trim_ascii_end(), ..opening };
    let is_right =
        shape_of(&lines_of_numbers(mended.bytes)) == P::ABOUT.opening && can_read::<P>(mended);
    is_right.then(|| format!("the first line must be {}", P::ABOUT.first_line))
}

fn lines_of_numbers(text: &[u8]) -> Vec<Line> {
    input::lines(text).filter(|line| !line.has_other_text).collect()
}

/// How many numbers are on each of the first two `lines`.
fn shape_of(lines: &[Line]) -> Vec<usize> {
    lines.iter().take(2).map(|line| line.values.len()).collect()
}

pub fn can_read<P: Problem>(start: Start) -> bool {
    judge_file::count_cases::<P>(start).is_ok()
}
