//! Quotes the right answers and the solution's answers, around the place where they differ.

use crate::base::text::{counted, excerpt_of_width, lines};
use crate::commands::compare::{is_answer, normalised};
use crate::commands::tester::running::{TestResult, TextFault, Verdict};

const LINES_QUOTED: usize = 8;
pub const LINE_WIDTH: usize = 160;

pub fn answers(result: &TestResult, is_input_shown: bool) -> String {
    let TestResult { test, run, verdict, .. } = result;
    // If a run was cut off before any wrong answer, its output shows nothing new.
    let was_cut_off =
        !matches!(verdict, Verdict::WrongAnswer(_) | Verdict::WrongFormat(_) | Verdict::Flood)
            && test.answers.starts_with(&run.stdout);
    if run.stdout == test.answers || was_cut_off && !is_input_shown {
        return String::new();
    }
    // The differences that a verdict forgives must not count as the first difference.
    let is_foreign = matches!(verdict.text_fault(), Some(TextFault::Foreign(_)));
    let clean = normalised(&run.stdout).ok().filter(|_| !is_foreign);
    let clean = clean.map(|(text, _)| text);
    let output = lines(clean.as_ref().unwrap_or(&run.stdout));
    let output =
        Vec::from_iter(output.filter(|line| !verdict.has_stray_lines() || is_answer(line)));
    let answers = Vec::from_iter(lines(&test.answers));

    let first_difference =
        answers.iter().zip(&output).take_while(|(one, other)| one == other).count();
    let quote = |lines: &[&[u8]]| {
        // A wrong value can come long after a line that only has the wrong format.
        let mut filled = (0..lines.len()).filter(|&index| !lines[index].is_empty());
        let first_wrong = result.first_wrong().and_then(|number| filled.nth(number as usize - 1));
        around(lines, first_difference, first_wrong)
    };
    let without = if verdict.has_stray_lines() { ", without the extra lines" } else { "" };
    let own =
        (!was_cut_off).then(|| format!("the solution's answer{without}:\n{}", quote(&output)));
    format!("right answer:\n{}{}", quote(&answers), own.unwrap_or_default())
}

/// Shows a few of the `lines` from just before the index `first`, and the line at the index `also`.
fn around(lines: &[&[u8]], first: usize, also: Option<usize>) -> String {
    if lines.is_empty() {
        return "  (nothing)\n".to_owned();
    }
    let start = if first < LINES_QUOTED { 0 } else { first - 1 };
    let is_shown = |index| (start..start + LINES_QUOTED).contains(&index) || Some(index) == also;
    let indices = Vec::from_iter(0..lines.len());
    let mut quoted = Vec::new();
    for run in indices.chunk_by(|&one, &next| is_shown(one) == is_shown(next)) {
        if is_shown(run[0]) {
            quoted.extend(run.iter().map(|&index| excerpt_of_width(lines[index], LINE_WIDTH)));
        } else {
            let noun = if run[0] == 0 { "earlier line" } else { "more line" };
            quoted.push(format!("({})", counted(run.len() as u64, noun)));
        }
    }
    quoted.iter().map(|line| format!("  {line}\n")).collect()
}
