//! `--check`: reports how our answers compare with golden files.
//!
//! The exit code is the verdict, so a closed stdout silences the report but does not cut it short.

mod compare;
mod golden;

use std::env;
use std::path::Path;
use std::time::{Duration, Instant};

use super::source::{self, Purpose, Reported, with_cases};
use super::{Status, folder};
use crate::base::text::{counted, printable};
use crate::commands::streams::{Output, input_name, say};
use crate::problems::Problem;
use compare::{Comparer, Comparison};

pub fn file<P: Problem>(input: &Path, golden: &Path, output: &Output) -> Status {
    let mut tally = Tally::new(output);
    tally.check::<P>(input, golden);
    tally.finish()
}

pub fn folder<P: Problem>(folder: &Path, output: &Output) -> Status {
    let refuse = |cause: &str| {
        say(format!("{}: {cause}", printable(folder)));
        Status::Refused
    };
    let pairs = match folder::pairs(folder) {
        Ok(pairs) if pairs.is_empty() => return refuse("the folder has no NAME.in file to check"),
        Ok(pairs) => pairs,
        Err(error) => return refuse(&format!("cannot read the folder: {error}")),
    };
    let mut tally = Tally::new(output);
    for pair in pairs {
        if let Some(golden) = &pair.golden {
            tally.check::<P>(&pair.input, golden);
        } else {
            let stem = printable(pair.input.file_stem().unwrap_or_default());
            say(format!(
                "{}: no golden file; expected {stem}.out or {stem}.ans",
                printable(&pair.input)
            ));
            tally.record_refusal(&pair.input);
        }
    }
    tally.finish()
}

fn compare<P: Problem>(
    input: &Path,
    golden: &Path,
    output: &Output,
) -> Result<Comparison, Reported> {
    let mut comparer = Comparer::new(source::open(golden)?.file);
    with_cases::<P, _>(input, Purpose::Check, output, |cases| {
        let mut line = Vec::new();
        while let Some(number) = cases.next()? {
            line.clear();
            P::write_line(number, cases.solve()?, &mut line);
            comparer.add(line.trim_ascii_end(), || cases.line());
        }
        Ok(())
    })?;
    comparer.finish(&input_name(golden)).map_err(|refusal| source::report(&refusal.0, golden))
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
        let colour =
            output.is_terminal() && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        Self { output, colour, statuses: Vec::new(), cases: 0, time: Duration::ZERO }
    }

    fn check<P: Problem>(&mut self, input: &Path, golden: &Path) {
        let start = Instant::now();
        let Ok(Comparison { cases, details, matches }) = compare::<P>(input, golden, self.output)
        else {
            return self.record_refusal(input);
        };
        let time = start.elapsed();
        self.cases += cases;
        self.time += time;
        let status = if matches { Status::Success } else { Status::Failed };
        self.record(status, input, &cost(cases, time), &details);
    }

    fn record_refusal(&mut self, input: &Path) {
        self.record(Status::Refused, input, "not checked", &[]);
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
