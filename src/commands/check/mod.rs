//! `--check`: reports how our answers compare with golden files.
//!
//! The exit code is the verdict, so a closed stdout silences the report but does not cut it short.

mod details;

use std::env;
use std::path::Path;
use std::time::{Duration, Instant};

use super::compare::{Comparer, Comparison, Likeness};
use super::folder::{self, Folder, Pair};
use super::message::{Message, refuse, say};
use super::source::{Purpose, with_cases};
use super::streams::{Input, Output, input_name, is_stdin};
use super::{Status, open_and_prompt};
use crate::base::system;
use crate::base::text::{counted, printable};
use crate::problems::{Algorithm, Problem};

/// A comparison and the lines that tell of it.
type Checked = Result<(Comparison, Vec<String>), Message>;

pub fn file<P: Problem>(
    input: &Path,
    golden: &Path,
    algorithm: Algorithm,
    output: &Output,
) -> Status {
    let mut tally = Tally::new(output);
    tally.add(input, || compare::<P>(input, golden, algorithm, output));
    tally.finish()
}

pub fn folder<P: Problem>(
    folder: &Folder,
    algorithm: Algorithm,
    output: &Output,
) -> Result<Status, Message> {
    let contents = folder.open("check").say_warnings()?;
    for (spare, used) in &contents.spare_goldens {
        let reason = match used {
            Some(used) => format!("{} is the golden file", printable(used)),
            None => format!("there is no {}", printable(spare.with_extension("in"))),
        };
        say(Message::about(spare, format!("warning: not read, because {reason}")));
    }
    let mut tally = Tally::new(output);
    for pair in &contents.pairs {
        tally.add(&pair.input, || compare_pair::<P>(pair, algorithm, output));
    }
    Ok(tally.finish())
}

fn compare_pair<P: Problem>(pair: &Pair, algorithm: Algorithm, output: &Output) -> Checked {
    let input = &pair.readable_input()?;
    let Some(golden) = &pair.golden else {
        let stem = printable(input.file_stem().unwrap_or_default());
        return Err(Message::about(
            input,
            format!("no golden file; expected {stem}.out or {stem}.ans"),
        ));
    };
    let (comparison, mut details) =
        compare::<P>(input, &folder::regular(golden)?, algorithm, output)?;
    if comparison.likeness() != Likeness::Same {
        details.push(format!("golden file: {}", printable(golden)));
    }
    Ok((comparison, details))
}

fn compare<P: Problem>(
    input: &Path,
    golden: &Path,
    algorithm: Algorithm,
    output: &Output,
) -> Checked {
    let (golden_file, golden_name) = (Input::open(golden)?, input_name(golden));
    if golden_file.is_terminal() {
        say("waiting for the expected answers on stdin");
    }
    let mut comparer = Comparer::new(golden_file.file);
    if is_stdin(input) && Input::open(input).is_ok_and(|stdin| stdin.is_terminal()) {
        if comparer.is_binary() {
            let cause = "this is not text; --check takes a golden file or a folder";
            return Err(Message::about(golden, cause));
        }
        say(format!(
            "no FILE is given, so waiting on stdin for the input that {golden_name} answers"
        ));
    }
    let input = open_and_prompt::<P>(input)?;
    with_cases::<P, _>(input, Purpose::Check(algorithm), output, |cases| {
        let mut line = Vec::new();
        while let Some(number) = cases.next()? {
            line.clear();
            P::write_line(number, cases.solve()?, &mut line);
            comparer.add(line.trim_ascii_end(), || cases.line());
        }
        Ok(())
    })
    .say_warnings()?;
    let comparison = comparer.finish().map_err(|error| Message::cannot("read", golden, error))?;
    let details = details::of(&comparison, &golden_name);
    Ok((comparison, details))
}

struct Tally<'a> {
    output: &'a Output,
    colour: bool,
    statuses: Vec<Status>,
    cases: u64,
    time: Duration,
}

impl<'a> Tally<'a> {
    fn new(output: &'a Output) -> Self {
        let colour = output.is_terminal()
            && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
            && env::var_os("TERM").is_none_or(|terminal| terminal != "dumb")
            && system::enable_colour();
        Self { output, colour, statuses: Vec::new(), cases: 0, time: Duration::ZERO }
    }

    fn add(&mut self, input: &Path, compare: impl FnOnce() -> Checked) {
        let start = Instant::now();
        let (comparison, details) = match compare() {
            Ok(checked) => checked,
            Err(error) => return self.record(refuse(error), input, "not checked", &[]),
        };
        let time = start.elapsed();
        self.cases += comparison.cases;
        self.time += time;
        let status =
            if comparison.likeness() == Likeness::Same { Status::Success } else { Status::Failed };
        self.record(status, input, &cost(comparison.cases, time), &details);
    }

    fn record(&mut self, status: Status, input: &Path, summary: &str, details: &[String]) {
        self.statuses.push(status);
        let (label, colour) = match status {
            Status::Success => ("ok   ", "\x1b[32m"),
            Status::Failed => ("FAIL ", "\x1b[31m"),
            Status::Refused => ("ERROR", "\x1b[33m"),
        };
        let (colour, reset) = if self.colour { (colour, "\x1b[0m") } else { ("", "") };
        let output = self.output;
        output.line(format!("{colour}{label}{reset} {}: {summary}", input_name(input)));
        details.iter().for_each(|detail| output.line(format!("      {detail}")));
        output.flush();
    }

    fn finish(self) -> Status {
        let count = |wanted| self.statuses.iter().filter(|&&status| status == wanted).count();
        self.output.line(format!(
            "total: {} passed, {} failed, {} not checked; {}",
            count(Status::Success),
            count(Status::Failed),
            count(Status::Refused),
            cost(self.cases, self.time),
        ));
        self.statuses.into_iter().fold(Status::Success, Status::max)
    }
}

fn cost(cases: u64, time: Duration) -> String {
    format!("{}, {:.1} ms", counted(cases, "case"), time.as_secs_f64() * 1e3)
}
