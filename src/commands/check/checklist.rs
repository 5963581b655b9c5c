//! The list of checked inputs, and its total.
//!
//! It has colours on a terminal, unless `NO_COLOR` is set or `TERM` is `dumb`.

use std::env;
use std::path::Path;

use crate::base::system;
use crate::commands::Status;
use crate::commands::message::{Message, refuse};
use crate::commands::paths::input_name;
use crate::commands::streams::Output;

pub struct Row {
    pub has_passed: bool,
    pub summary: String,
    pub details: Vec<String>,
}

pub struct Checklist<'a> {
    output: &'a Output,
    colour: bool,
    statuses: Vec<Status>,
}

impl<'a> Checklist<'a> {
    pub fn new(output: &'a Output) -> Self {
        let colour = output.is_terminal()
            && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
            && env::var_os("TERM").is_none_or(|terminal| terminal != "dumb")
            && system::enable_colour();
        Self { output, colour, statuses: Vec::new() }
    }

    pub fn add(&mut self, input: &Path, row: Result<Row, Message>) {
        let (status, label, colour) = match &row {
            Ok(row) if row.has_passed => (Status::Success, "ok   ", "\x1b[32m"),
            Ok(_) => (Status::Failed, "FAIL ", "\x1b[31m"),
            Err(error) => (refuse(error), "ERROR", "\x1b[33m"),
        };
        self.statuses.push(status);
        let (summary, details) =
            row.map_or(("not checked".into(), Vec::new()), |row| (row.summary, row.details));
        let (colour, reset) = if self.colour { (colour, "\x1b[0m") } else { ("", "") };
        self.output.line(format!("{colour}{label}{reset} {}: {summary}", input_name(input)));
        for line in details.iter().flat_map(|detail| detail.lines()) {
            self.output.line(format!("      {line}"));
        }
        self.output.flush();
    }

    pub fn finish(self, suffix: &str) -> Status {
        let [passed, failed, refused] = [Status::Success, Status::Failed, Status::Refused]
            .map(|wanted| self.statuses.iter().filter(|&&status| status == wanted).count());
        let total = format!("total: {passed} passed, {failed} failed, {refused} not checked");
        self.output.line(total + suffix);
        self.statuses.into_iter().fold(Status::Success, Status::max)
    }
}
