//! Reads an input or a golden file into memory. The start of a long file is checked first, so that
//! an endless device such as `/dev/zero` is refused at once.

use std::io::Read;

use crate::commands::compare::{AnswerLines, normalised};
use crate::commands::hints::refusal_message;
use crate::commands::message::Message;
use crate::commands::streams::Input;
use crate::problems::Problem;
use crate::problems::judge_file::{self, Start};

const START_SIZE: u64 = 2 << 20;
const LARGEST_FILE: u64 = 1 << 30;

pub fn input<P: Problem>(input: Input) -> Result<Vec<u8>, Message> {
    let path = input.path.clone();
    read(input, |start| {
        let refusal = judge_file::count_cases::<P>(Start { bytes: start, is_cut: true }).err()?;
        Some(refusal_message::<P>(&path, &refusal, Start::of(start)))
    })
}

pub fn golden(golden: Input, input: &[u8]) -> Result<Vec<u8>, Message> {
    let (path, may_never_end) = (golden.path.clone(), golden.can_block);
    read(golden, |start| {
        let cause = if AnswerLines::new(start).is_binary() || normalised(start).is_err() {
            "this is not a text file with lines of answers"
        } else if may_never_end && AnswerLines::new(start).count() > input.len() {
            "the golden file is too long: it has far more lines than the input has cases"
        } else {
            return None;
        };
        Some(Message::about(&path, cause))
    })
}

pub fn read(
    Input { path, file, .. }: Input,
    fault_in_start: impl FnOnce(&[u8]) -> Option<Message>,
) -> Result<Vec<u8>, Message> {
    let mut text = Vec::new();
    let reaches = |size: u64, text: &mut Vec<u8>| {
        let mut rest = (&file).take(size - text.len() as u64);
        rest.read_to_end(text).map_err(|error| Message::cannot("read", &path, error))?;
        Ok::<_, Message>(rest.limit() == 0)
    };
    if reaches(START_SIZE, &mut text)? {
        fault_in_start(&text).map_or(Ok(()), Err)?;
        if reaches(LARGEST_FILE, &mut text)? {
            let cause = "the file is too large; --test needs files smaller than 1 GiB";
            return Err(Message::about(&path, cause));
        }
    }
    Ok(text)
}
