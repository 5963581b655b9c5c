//! Says what is wrong with the text of an output.

use super::quote::LINE_WIDTH;
use crate::base::text::{counted, excerpt, excerpt_of_width, lines};
use crate::commands::compare::{Foreign, is_answer, looks_like};
use crate::commands::tester::running::{TestResult, TextFault};

const RETYPE: &str = "the usual causes are text that was pasted into a string, and output that is written in another encoding";

pub fn fault(fault: &TextFault, stdout: &[u8]) -> String {
    match fault {
        TextFault::Foreign(it) => format!("{}\n{RETYPE}", foreign(*it)),
        TextFault::StrayLines => stray_lines(stdout).unwrap_or_default(),
        TextFault::BlankLines => "the values are right, but there must be no blank line between two answers".into(),
        TextFault::LineBreaks => "the values are right, but each answer must be on one line of its own".into(),
        TextFault::Order => "the output has the right text in the wrong order\n\
             the usual cause is printing in two ways, such as printf together with cout after sync_with_stdio(false)".into(),
        &TextFault::CaseNumber { place, printed } => {
            let guess = match printed {
                0 if place == 1 => "the case numbers must count from 1",
                _ => "the usual causes are a case number that is not increased once for every case, and one that another loop changes",
            };
            format!("the values are right, but answer {place} has the case number {printed}\n{guess}")
        }
        TextFault::Misspelt { printed, right } => {
            format!("the solution prints `{}`, but the right spelling is `{}`", excerpt(printed), excerpt(right))
        }
        TextFault::Line { printed, right } => format!("the values are right, but {}", difference(printed, right)),
    }
}

/// What is wrong with the text of an output that has a wrong answer too.
pub fn besides_the_values(result: &TestResult) -> Option<String> {
    match result.wrong_answer()?.text_fault.as_ref()? {
        TextFault::Foreign(it) => Some(foreign(*it)),
        _ => stray_lines(&result.run.stdout),
    }
}

/// Names the part of a line that lies between its right start and its right end.
fn difference(printed: &[u8], right: &[u8]) -> String {
    let start = printed.iter().zip(right).take_while(|(one, other)| one == other).count();
    let (before, printed, right) = (&right[..start], &printed[start..], &right[start..]);
    let end = printed
        .iter()
        .rev()
        .zip(right.iter().rev())
        .take_while(|(one, other)| one == other)
        .count();
    let name = |text: &[u8]| match text {
        b" " => "a space".into(),
        _ => format!("`{}`", excerpt(text)),
    };
    let place = match before {
        [] => "at the start of the line".into(),
        _ => format!("after `{}`", excerpt(before)),
    };
    match (&printed[..printed.len() - end], &right[..right.len() - end]) {
        ([], right) => format!("{} is missing {place}", name(right)),
        (printed, []) => format!("{} must be removed {place}", name(printed)),
        (printed, right) => {
            format!("there must be {} in place of {} {place}", name(right), name(printed))
        }
    }
}

fn stray_lines(stdout: &[u8]) -> Option<String> {
    let mut strays = lines(stdout).filter(|line| !is_answer(line) && !line.trim_ascii().is_empty());
    let first = excerpt_of_width(strays.next()?, LINE_WIDTH);
    let count = counted(1 + strays.count() as u64, "extra line");
    Some(format!(
        "the solution printed {count} to stdout besides its answers; the first is: {first}"
    ))
}

fn foreign(foreign: Foreign) -> String {
    match foreign {
        Foreign::Utf16 => "the output is UTF-16, but a judge expects ASCII".into(),
        Foreign::Byte(byte) => format!("the output has the byte 0x{byte:02X}, which is not ASCII"),
        Foreign::Character(character) => {
            let kind = match (character, looks_like(character)) {
                ('\u{feff}', _) => "a byte-order mark".into(),
                ('\u{a0}', _) => "a no-break space".into(),
                ('\u{200b}', _) => "a zero-width space".into(),
                (_, Some(ascii)) => format!("a character that looks like `{}`", char::from(ascii)),
                _ => "a character that is not plain ASCII text".into(),
            };
            format!("the output has {kind} (U+{:04X})", u32::from(character))
        }
    }
}
