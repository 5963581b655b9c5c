//! Every flag, defined once. The parser and `--help` both read this table.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::time::Duration;

use crate::base::memory::Mebibytes;
use crate::base::text::edit_distance;
use crate::problems::{Algorithm, Scale};
use ModeName::*;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ModeName {
    /// The default mode, which has no flag.
    Solve,
    Check,
    Explain,
    Validate,
    Generate,
    Suite,
    Test,
    Record,
    /// `--check` and `--test` together.
    CheckSolution,
}

#[derive(PartialEq)]
pub enum Role {
    Selects(ModeName),
    GoesWith(&'static [ModeName]),
}

#[derive(Default)]
pub struct Values {
    /// The golden file or the folder that a mode takes.
    pub path: PathBuf,
    pub command: OsString,
    pub quotes_hint: Option<&'static str>,
    pub scale: Scale,
    pub case: Option<u64>,
    pub algorithm: Algorithm,
    pub recursive: bool,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<Mebibytes>,
    pub save: Option<PathBuf>,
    pub strict: bool,
    pub seed: Option<u64>,
    pub cases: Option<u64>,
}

/// The error for a bad or empty value: a description of the values that the flag accepts.
type Expected = &'static str;

pub struct Flag {
    /// The flag as `--help` shows it, such as `-r, --recursive` or `--seed S`.
    pub usage: &'static str,
    pub role: Role,
    pub set: fn(&mut Values, &OsStr) -> Result<(), Expected>,
    pub help: &'static str,
}

pub static FLAGS: &[Flag] = &[
    Flag {
        usage: "--test COMMAND",
        role: Role::Selects(Test),
        set: |values, text| store(&mut values.command, command(text)?),
        help: "Run your solution on the suite, or on the FILEs or folders that you give. The \
               first input that fails is shrunk to a small example. COMMAND is a shell command; \
               put it in quotes if it has spaces.",
    },
    Flag {
        usage: "--check EXPECTED",
        role: Role::Selects(Check),
        set: |values, text| store(&mut values.path, path(text, "a golden file or a folder")?),
        help: "Compare gridjudge's answers for FILE with the golden file EXPECTED. Or give one or \
               more folders and no FILE; then each NAME.in is checked against NAME.out or \
               NAME.ans. Add --test to check your solution's answers instead.",
    },
    Flag {
        usage: "--record DIR",
        role: Role::Selects(Record),
        set: |values, text| store(&mut values.path, path(text, "a folder")?),
        help: "Write a golden file for each NAME.in in DIR that has none. It is named NAME.out, \
               or NAME.ans if the folder already has .ans files. You can give several folders.",
    },
    Flag {
        usage: "--explain",
        role: Role::Selects(Explain),
        set: |_, _| Ok(()),
        help: "Print the reasons under each answer. The board is drawn too, if it has at most 100 \
               rows and 80 columns.",
    },
    Flag {
        usage: "--validate",
        role: Role::Selects(Validate),
        set: |_, _| Ok(()),
        help: "Check that each FILE, or each NAME.in in a folder, is legal judge data, which \
               means that it follows the problem statement. List the first 20 faults in each file.",
    },
    Flag {
        usage: "--suite DIR",
        role: Role::Selects(Suite),
        set: |values, text| store(&mut values.path, path(text, "a folder")?),
        help: "Write the suite into a new or empty folder, as .in and .out files. Each input is \
               made to catch a common mistake.",
    },
    Flag {
        usage: "--generate SCALE",
        role: Role::Selects(Generate),
        set: |values, text| store(&mut values.scale, scale(text)?),
        help: "Write a random input to stdout. SCALE is small (boards that are easy to read), \
               random (any size that the judge allows) or max (the largest size).",
    },
    Flag {
        usage: "--case N",
        role: Role::GoesWith(&[Solve, Explain]),
        set: |values, text| {
            store(&mut values.case, number(text, 1, "a case number (cases count from 1)")?)
        },
        help: "Answer or explain only case N, and read no further. The first case is 1.",
    },
    Flag {
        usage: "--exact",
        role: Role::GoesWith(&[Solve, Explain, Check, Test, Record, CheckSolution]),
        set: |values, _| store(&mut values.algorithm, Algorithm::Exact),
        help: "For mine: give the winner under perfect play, even if a number touches two \
               regions. This cannot be used with --validate, --suite or --generate.",
    },
    Flag {
        usage: "-r, --recursive",
        role: Role::GoesWith(&[Check, Validate, Test, Record, CheckSolution]),
        set: |values, _| store(&mut values.recursive, true),
        help: "With a folder: also read its sub-folders. Without this flag, a test in a \
               sub-folder is an error.",
    },
    Flag {
        usage: "--time-limit SECS",
        role: Role::GoesWith(&[Test, CheckSolution]),
        set: |values, text| store(&mut values.time_limit, seconds(text)?),
        help: "With --test: the real time (not CPU time) that one run may take, such as 2 or 0.5. The \
               default is 5.",
    },
    Flag {
        usage: "--memory-limit MIB",
        role: Role::GoesWith(&[Test, CheckSolution]),
        set: |values, text| store(&mut values.memory_limit, mebibytes(text)?),
        help: "With --test: stop a run, and count it as failed, if any of its processes uses more \
               memory than this.",
    },
    Flag {
        usage: "--save PATH",
        role: Role::GoesWith(&[Test]),
        set: |values, text| store(&mut values.save, path(text, "a file name or a folder")?),
        help: "With --test: save the failing input. If PATH is a folder or ends in /, the input is \
               added to it under a new name, with its golden file. Otherwise it is written to the \
               file PATH, and any other content of that file is kept in a backup such as PATH.orig.",
    },
    Flag {
        usage: "--strict",
        role: Role::GoesWith(&[Validate]),
        set: |values, _| store(&mut values.strict, true),
        help: "With --validate: also require the exact layout. That means at least one case, the \
               statement's line breaks, single spaces, LF at the end of every line, and no + \
               signs or leading zeros.",
    },
    Flag {
        usage: "--seed S",
        role: Role::GoesWith(&[Generate, Suite, Test]),
        set: |values, text| {
            store(&mut values.seed, number(text, 0, "a whole number of up to 19 digits")?)
        },
        help: "With --test, --suite or --generate: the same seed always gives the same test data. \
               Without this flag, gridjudge picks a seed and prints it.",
    },
    Flag {
        usage: "--cases N",
        role: Role::GoesWith(&[Generate]),
        set: |values, text| store(&mut values.cases, number(text, 1, "a whole number above 0")?),
        help: "With --generate: the number of cases to write. The default is 50, which is also \
               the most that mine allows.",
    },
];

impl Flag {
    /// Gives the long name first, and then the short name if there is one.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.usage.rsplit([' ', ',']).filter(|word| word.starts_with('-'))
    }

    pub fn name(&self) -> &'static str {
        self.names().next().unwrap_or_default()
    }

    pub fn takes_value(&self) -> bool {
        !self.usage.ends_with(self.name())
    }
}

/// The flag that `arg` gives, with or without `=VALUE`.
pub fn named(arg: &str) -> Option<&'static Flag> {
    FLAGS.iter().find(|flag| flag.names().any(|own| Some(own) == arg.split('=').next()))
}

/// The flag that the user probably meant by an unknown `arg`. It starts in the same way, or differs
/// in only a few letters.
pub fn similar_to(arg: &str) -> Option<&'static Flag> {
    let typed = arg.strip_prefix('-')?.trim_start_matches('-').split('=').next()?.as_bytes();
    let distance = |flag: &Flag| edit_distance(typed, &flag.name().as_bytes()[2..]);
    let is_similar = |flag: &&Flag| {
        flag.name().as_bytes()[2..].starts_with(&typed[..typed.len().min(4)])
            || distance(flag) <= (typed.len() + 1) / 3
    };
    FLAGS.iter().filter(|_| typed.len() >= 3).filter(is_similar).min_by_key(|flag| distance(flag))
}

impl ModeName {
    pub fn flag(self) -> Option<&'static str> {
        FLAGS.iter().find(|flag| flag.role == Role::Selects(self)).map(Flag::name)
    }
}

fn store<T>(slot: &mut T, value: impl Into<T>) -> Result<(), Expected> {
    *slot = value.into();
    Ok(())
}

fn scale(text: &OsStr) -> Result<Scale, Expected> {
    match text.to_str() {
        Some("small") => Ok(Scale::Small),
        Some("random") => Ok(Scale::Random),
        Some("max") => Ok(Scale::Max),
        _ => Err("small, random or max"),
    }
}

fn command(text: &OsStr) -> Result<&OsStr, Expected> {
    let is_command = text.as_encoded_bytes().first().is_some_and(|&first| first != b'-');
    is_command.then_some(text).ok_or("a command, such as ./my-solution")
}

fn path(text: &OsStr, expected: Expected) -> Result<PathBuf, Expected> {
    if text.is_empty() { Err(expected) } else { Ok(text.into()) }
}

fn number(text: &OsStr, least: u64, expected: Expected) -> Result<u64, Expected> {
    let number = text.to_str().and_then(|text| text.parse().ok()).filter(|&number| number >= least);
    number.ok_or(expected)
}

fn seconds(text: &OsStr) -> Result<Duration, Expected> {
    let time = text.to_str().and_then(|text| Duration::try_from_secs_f64(text.parse().ok()?).ok());
    time.filter(|time| !time.is_zero()).ok_or("a number of seconds above 0, such as 2 or 0.5")
}

fn mebibytes(text: &OsStr) -> Result<Mebibytes, Expected> {
    let size = text.to_str().and_then(|text| text.parse().ok());
    let size = size.filter(|&size: &f64| size > 0.0 && size.is_finite());
    size.map(Mebibytes).ok_or("a number of MiB above 0, such as 64")
}
