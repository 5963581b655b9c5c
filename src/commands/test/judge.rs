//! One run of a solution, and what to make of it.

use std::ffi::OsStr;
use std::io;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use super::runner::{Ending, Limits, Run, Runner};
use crate::base::system::SHELL;
use crate::commands::compare::{Comparer, Likeness};
use crate::input::Refusal;
use crate::problems::{Problem, judge_file};

/// A solution is stopped once it has printed this much more than twice the right answers.
const SPARE_OUTPUT: usize = 512 * 1024;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    WrongAnswer,
    WrongFormat,
    /// With the signal or the exit code.
    Crash(String),
    TimeLimit,
}

/// An input with the judge's output for it.
pub struct Test {
    pub input: Vec<u8>,
    pub answers: Vec<u8>,
}

pub struct Judged {
    pub test: Rc<Test>,
    pub run: Run,
    pub verdict: Verdict,
    /// For a wrong answer, the first case that is wrong, counted from 1.
    pub first_wrong: Option<u64>,
}

impl Judged {
    /// The case to look at: the first wrong one, or else the last.
    pub fn case_to_explain(&self) -> u64 {
        self.first_wrong.unwrap_or(self.test.cases())
    }
}

impl Test {
    pub fn of<P: Problem>(input: Vec<u8>) -> Result<Rc<Self>, Refusal> {
        Ok(Rc::new(Self { answers: judge_file::answers::<P>(&input)?, input }))
    }

    pub fn cases(&self) -> u64 {
        self.answers.iter().filter(|&&byte| byte == b'\n').count() as u64
    }

    fn judge_output(&self, output: &[u8]) -> (Verdict, Option<u64>) {
        let mut comparer = Comparer::new(output);
        for line in self.answers.split_inclusive(|&byte| byte == b'\n') {
            comparer.add(line.trim_ascii_end(), || 0);
        }
        // Only an overlong line can keep bytes in memory from being read.
        let Ok(comparison) = comparer.finish() else { return (Verdict::WrongAnswer, None) };
        let unspaced = |text: &[u8]| Vec::from_iter(text.split(u8::is_ascii_whitespace)).concat();
        match comparison.likeness() {
            Likeness::Same => (Verdict::Passed, None),
            Likeness::Different if unspaced(output) != unspaced(&self.answers) => {
                (Verdict::WrongAnswer, comparison.first_wrong)
            }
            Likeness::Different | Likeness::SameValues => (Verdict::WrongFormat, None),
        }
    }
}

pub fn judge(runner: &dyn Runner, test: &Rc<Test>, time: Duration) -> io::Result<Judged> {
    let limits = Limits { time, stdout_bytes: 2 * test.answers.len() + SPARE_OUTPUT };
    let run = runner.run(&test.input, limits)?;
    let (verdict, first_wrong) = match &run.ending {
        Ending::TimedOut => (Verdict::TimeLimit, None),
        Ending::PrintedTooMuch => (Verdict::WrongAnswer, None),
        Ending::Exited(0) => test.judge_output(&run.stdout),
        Ending::Exited(code) => (Verdict::Crash(format!("exit code {code}")), None),
        Ending::Signalled(signal) => (Verdict::Crash(signal.clone()), None),
    };
    Ok(Judged { test: Rc::clone(test), run, verdict, first_wrong })
}

/// Whether a first `run` shows that the solution never started.
///
/// A shell has exit codes for a program that is missing or may not be run. An interpreter has none
/// for a missing script, so its complaint counts if it names a word of `command` that is no file.
pub fn never_started(command: &OsStr, run: &Run) -> bool {
    const COMPLAINTS: [&str; 7] = [
        "not found",
        "no such file",
        "cannot open",
        "can't open",
        "cannot find",
        "could not find",
        "not recognized",
    ];
    let Ending::Exited(code) = run.ending else { return false };
    let (command, stderr) = (command.to_string_lossy(), String::from_utf8_lossy(&run.stderr_end));
    let names_a_missing_file = |line: &str| {
        let words = command.split_whitespace().map(|word| word.trim_matches(['"', '\'']));
        // An interpreter puts its own name first.
        let complaint = line.split_once(": ").map_or(line, |(_, complaint)| complaint);
        let mut missing = words.filter(|word| word.len() > 1 && !Path::new(word).exists());
        COMPLAINTS.iter().any(|phrase| line.to_lowercase().contains(phrase))
            && missing.any(|word| complaint.contains(word))
    };
    let is_bad_syntax = code == 2 && stderr.starts_with(&format!("{SHELL}: "));
    run.stdout.is_empty()
        && (matches!(code, 126 | 127 | 9009)
            || is_bad_syntax
            || stderr.lines().any(names_a_missing_file))
}
