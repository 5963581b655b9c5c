//! The report of a failure. The clue comes first, and the counts come last. The failing input is not
//! indented, so that the user can copy it.

use super::one_run::{self, seconds};
use super::{ILLEGAL_INPUT, SLOW_ONCE, clue, pass, quote, quote_stderr, text};
use crate::base::text::{counted, lines, printable_line};
use crate::commands::tester::TestPlan;
use crate::commands::tester::finding::{Caveat, Clue, Diagnosis, Tally};
use crate::commands::tester::running::{Passes, Test, Verdict};
use crate::problems::Problem;

const INPUT_LINES: usize = 200;
const INPUT_BYTES: usize = 2000;

/// `source` is the name of the input that failed first.
pub fn of<P: Problem>(
    diagnosis: &Diagnosis,
    source: &str,
    passes: &Passes,
    plan: &TestPlan,
) -> String {
    let Diagnosis { shown, clue, explained, caveats, .. } = diagnosis;
    // The name of a suite file tells which mistake the file was made for, not which one it found.
    let aside = if plan.inputs.paths.is_empty() { " (the name of a test file)" } else { "" };
    let mut top = format!("{} on {source}{aside}\n", one_run::verdict(shown, plan));
    top.extend(
        top_lines::<P>(diagnosis, plan)
            .iter()
            .flat_map(|it| it.lines())
            .map(|line| format!("  {line}\n")),
    );

    let mut stderr = (!shown.run.stderr.is_empty())
        .then(|| format!("its stderr:{}\n", quote_stderr(&shown.run.stderr)));
    // The stderr of a crash is likely to name the cause, so it comes early.
    top.extend(
        stderr
            .take_if(|_| !diagnosis.input_matters() || matches!(shown.verdict, Verdict::Crash(_))),
    );
    let mut parts = vec![top];
    if diagnosis.input_matters() {
        parts.push(input(&shown.test, plan));
        let is_slow = matches!(clue, Some(Clue::Slow(_)));
        let answers = (!is_slow).then(|| quote::answers(shown, is_short(&shown.test)));
        parts.push(String::from_iter(answers.into_iter().chain(stderr)));
    }
    parts.extend(
        explained.iter().map(|(number, reasons)| format!("case {number} explained:\n{reasons}")),
    );

    let notes = caveats.iter().filter(|it| !is_news(it)).map(|it| format!("note: {}", caveat(it)));
    let last_lines =
        notes.chain(pass::slow_once_note(passes)).chain([counts(diagnosis, passes, plan)]);
    parts.push(Vec::from_iter(last_lines).join("\n"));
    parts.retain(|part| !part.is_empty());
    parts.join("\n")
}

fn top_lines<P: Problem>(diagnosis: &Diagnosis, plan: &TestPlan) -> Vec<String> {
    let Diagnosis { shown, clue, answered, caveats, tally, .. } = diagnosis;
    let mut lines = Vec::from_iter(caveats.iter().filter(|it| is_news(it)).map(caveat));
    lines.extend(clue.iter().map(|clue| clue::of::<P>(clue, shown)));
    lines.extend(failed_runs(*tally).filter(|_| tally.passes > 0));
    lines.extend(one_run::usage(shown, plan).filter(|_| !matches!(clue, Some(Clue::Slow(_)))));
    lines.extend(
        answered
            .map(|count| format!("it answered {count} of {}", counted(shown.test.cases, "case"))),
    );
    lines.extend(text::besides_the_values(shown));
    lines
}

fn is_short(test: &Test) -> bool {
    test.input.len() <= INPUT_BYTES && lines(&test.input).count() <= INPUT_LINES
}

fn input(test: &Test, plan: &TestPlan) -> String {
    let size =
        format!("{}, {}", counted(test.cases, "case"), counted(test.input.len() as u64, "byte"));
    if !is_short(test) {
        return format!("input ({size}): too long to show{}\n", how_to_save(plan));
    }
    format!(
        "input ({size}):\n{}",
        String::from_iter(lines(&test.input).map(|line| printable_line(line) + "\n"))
    )
}

fn how_to_save(plan: &TestPlan) -> &'static str {
    if plan.save.is_some() { "" } else { "; add --save FILE to write the input to a file" }
}

/// True if the caveat may make the whole report wrong, so that it belongs at the top.
fn is_news(caveat: &Caveat) -> bool {
    matches!(caveat, Caveat::IllegalInput(_) | Caveat::Interrupted)
}

fn caveat(caveat: &Caveat) -> String {
    match caveat {
        Caveat::IllegalInput(fault) => {
            format!("not shrunk: {ILLEGAL_INPUT}\n{}", fault.in_file("input"))
        }
        Caveat::Interrupted => "interrupted: this is the smallest failing input so far, \
                                and gridjudge may not have confirmed that it fails"
            .into(),
        Caveat::OtherFailureInUsualLayout => {
            "the input was not shrunk, because the same cases fail in a \
             different way with the usual spaces and line ends"
                .into()
        }
        Caveat::OutOfTime => "shrinking ran out of time, so a smaller input may fail too".into(),
        Caveat::SlowOnce => SLOW_ONCE.into(),
        Caveat::SmallerIsUnsteady => "smaller inputs failed too, but less often".into(),
        Caveat::SmallerFinishes(time) => format!(
            "the input was not shrunk, because the smaller input that gridjudge found finishes in {}",
            seconds(*time)
        ),
    }
}

fn failed_runs(Tally { runs, passes, cut_short }: Tally) -> Option<String> {
    let runs = runs - cut_short;
    (runs > 1).then(|| format!("it failed in {} of {}", runs - passes, counted(runs, "run")))
}

fn counts(diagnosis: &Diagnosis, passes: &Passes, plan: &TestPlan) -> String {
    let Diagnosis { shown, tally, shrunk_from, time, .. } = diagnosis;
    let counts = [
        failed_runs(*tally).filter(|_| tally.passes == 0),
        shrunk_from.map(|cases| match cases > shown.test.cases {
            true => format!("shrunk from {}", counted(cases, "case")),
            false => "shrunk from a larger board".into(),
        }),
        Some(format!("{} passed first", counted(passes.files, "file"))),
        Some(seconds(*time)),
    ];
    let save = if diagnosis.input_matters() { "" } else { how_to_save(plan) };
    Vec::from_iter(counts.into_iter().flatten()).join("; ") + save
}
