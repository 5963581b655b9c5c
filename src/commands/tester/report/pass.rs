//! The report of a pass: the totals and the highest figures of the files that passed.

use std::time::Duration;

use super::one_run::seconds;
use super::{SLOW_ONCE, stderr};
use crate::base::memory::Mebibytes;
use crate::base::text::{counted, exact_seconds, first_few};
use crate::commands::compare::Quirk;
use crate::commands::tester::running::{Highest, Passes};
use crate::problems::About;

/// `refused` is the number of inputs that could not be tested. This is `None` if the errors about
/// them say it all.
pub fn of(passes: &Passes, refused: u64, about: &About) -> Option<String> {
    let refusals = match refused {
        0 => String::new(),
        _ => format!("refused: {}; ", counted(refused, "input")),
    };
    if passes.files == 0 {
        return (refused > 1).then(|| refusals + "the solution was not run on any input");
    }
    let Passes {
        wall: Highest(wall, slowest),
        cpu: Highest(cpu, busiest),
        peak: Highest(peak, largest),
        ..
    } = passes;
    let (files, cases) = (counted(passes.files, "file"), counted(passes.cases, "case"));
    let notes = over_the_judges_limits(*wall, *peak, about);
    let [wall, cpu] = [wall, cpu].map(Duration::as_secs_f64);
    let mut lines = vec![
        format!("{refusals}passed: {files}, {cases}; the slowest, {slowest}, took {wall:.3} s"),
        format!("most CPU time: {cpu:.3} s on {busiest}; most memory: {peak} on {largest}"),
    ];
    lines.extend(notes);
    lines.extend(passes.first_forgiven.as_ref().map(|(name, quirk)| forgiven(name, *quirk)));
    lines.extend(slow_once_note(passes));
    lines.extend(stderr::note(&passes.stderr));
    Some(lines.join("\n"))
}

pub(super) fn slow_once_note(Passes { slow_once, .. }: &Passes) -> Option<String> {
    let names = first_few(slow_once.iter().cloned(), slow_once.len() as u64);
    (!slow_once.is_empty()).then(|| format!("note: on {names}, {SLOW_ONCE}"))
}

pub fn forgiven(name: &str, quirk: Quirk) -> String {
    let quirk = match quirk {
        Quirk::LeadingBlankLines => "a blank line before the first answer",
        Quirk::TrailingBlankLines => "a blank line after the last answer",
        _ => "spaces at the end of a line",
    };
    format!("note: the output for {name} has {quirk}; gridjudge accepts this, but a judge may not")
}

pub(super) fn over_the_judges_limits(
    time: Duration,
    peak: Mebibytes,
    about: &About,
) -> Vec<String> {
    let time_note = about.judge_time.filter(|&limit| time > limit).map(|limit| {
        format!(
            "note: the solution took {} here, and the judge's limit is {} s; \
             the judge's machine and data are different",
            seconds(time),
            exact_seconds(limit)
        )
    });
    let memory_note = about.judge_memory.filter(|&limit| peak > limit).map(|limit| {
        format!(
            "note: the solution used {peak} here, and the judge's limit is {} MiB; \
             a judge may count memory differently; \
             the usual causes are very large arrays, and memory that is never freed",
            limit.0
        )
    });
    time_note.into_iter().chain(memory_note).collect()
}
