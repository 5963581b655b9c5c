//! Every flag, defined once. Parsing, the check of what goes together and `--help` read this table.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::time::Duration;

use crate::base::memory::Mebibytes;
use crate::problems::{Algorithm, Scale};
use ModeName::*;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ModeName {
    /// No flag names this one.
    Solve,
    Check,
    Explain,
    Validate,
    Generate,
    Suite,
    Test,
    Record,
    /// The flags of two modes together.
    CheckAndTest,
}

#[derive(PartialEq)]
pub enum Role {
    Selects(ModeName),
    GoesWith(&'static [ModeName]),
}

/// The flags' values.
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

/// What a flag takes in place of the value that it got.
type Expected = String;

pub struct Flag {
    /// As `--help` shows it: any short name, the long name, and the value if it takes one.
    pub usage: &'static str,
    pub role: Role,
    pub set: fn(&mut Values, &OsStr) -> Result<(), Expected>,
    pub help: &'static str,
}

pub static FLAGS: &[Flag] = &[
    Flag {
        usage: "--test COMMAND",
        role: Role::Selects(Test),
        set: |values, text| store(&mut values.command, text),
        help: "Run a solution on the suite, or on FILEs or a folder given in its place, and shrink \
               the first input that it fails. COMMAND is one quoted line for the shell.",
    },
    Flag {
        usage: "--check EXPECTED",
        role: Role::Selects(Check),
        set: |values, text| store(&mut values.path, text),
        help: "Compare the answers with a golden file. Given a folder and no FILE, check each \
               NAME.in against NAME.out or NAME.ans. With --test, check that solution's answers.",
    },
    Flag {
        usage: "--record DIR",
        role: Role::Selects(Record),
        set: |values, text| store(&mut values.path, text),
        help: "Write the golden files that a folder lacks, as .ans if it has any, else as .out.",
    },
    Flag {
        usage: "--explain",
        role: Role::Selects(Explain),
        set: |_, _| Ok(()),
        help: "Print the reasons under each answer, and a board of up to 100 rows and 80 columns.",
    },
    Flag {
        usage: "--validate",
        role: Role::Selects(Validate),
        set: |_, _| Ok(()),
        help: "List the first 20 faults that make each FILE, or each input of a folder, unfit to be \
               judge data. Among them are sizes past the judge's, a byte-order mark, unusual spaces, \
               a title, and any text after the end, which it waits for.",
    },
    Flag {
        usage: "--suite DIR",
        role: Role::Selects(Suite),
        set: |values, text| store(&mut values.path, text),
        help: "Write a set of tests that wrong solutions fail.",
    },
    Flag {
        usage: "--generate SCALE",
        role: Role::Selects(Generate),
        set: |values, text| store(&mut values.scale, scale(text)?),
        help: "Write a judge file. SCALE is small (readable boards), random (any size the judge \
               allows) or max (its limits).",
    },
    Flag {
        usage: "--case N",
        role: Role::GoesWith(&[Solve, Explain]),
        set: |values, text| store(&mut values.case, number(text, 1)?),
        help: "Answer or explain only case N, counted from 1.",
    },
    Flag {
        usage: "--exact",
        role: Role::GoesWith(&[Solve, Explain, Check, Test, Record, CheckAndTest]),
        set: |values, _| store(&mut values.algorithm, Algorithm::Exact),
        help: "For mine: the winner under true play, even where a number touches two regions. \
               Not with --validate, --suite or --generate.",
    },
    Flag {
        usage: "-r, --recursive",
        role: Role::GoesWith(&[Check, Validate, Test, Record, CheckAndTest]),
        set: |values, _| store(&mut values.recursive, true),
        help: "With a folder: go into its sub-folders.",
    },
    Flag {
        usage: "--time-limit SECS",
        role: Role::GoesWith(&[Test, CheckAndTest]),
        set: |values, text| store(&mut values.time_limit, seconds(text)?),
        help: "With --test: wall-clock time for each run (default 5; fractions allowed).",
    },
    Flag {
        usage: "--memory-limit MIB",
        role: Role::GoesWith(&[Test, CheckAndTest]),
        set: |values, text| store(&mut values.memory_limit, mebibytes(text)?),
        help: "With --test: fail a run whose largest process has a higher peak.",
    },
    Flag {
        usage: "--save FILE",
        role: Role::GoesWith(&[Test]),
        set: |values, text| store(&mut values.save, PathBuf::from(text)),
        help: "With --test: write the failing input.",
    },
    Flag {
        usage: "--strict",
        role: Role::GoesWith(&[Validate]),
        set: |values, _| store(&mut values.strict, true),
        help: "With --validate: allow only a case or more, one record a line, single spaces, LF \
               after every line, and no sign or leading zero.",
    },
    Flag {
        usage: "--seed S",
        role: Role::GoesWith(&[Generate, Suite, Test]),
        set: |values, text| store(&mut values.seed, number(text, 0)?),
        help: "With --test, --suite or --generate: the same seed gives the same bytes. By default \
               a seed is picked and printed.",
    },
    Flag {
        usage: "--cases N",
        role: Role::GoesWith(&[Generate]),
        set: |values, text| store(&mut values.cases, number(text, 1)?),
        help: "With --generate: how many cases to write (default 50, the most for mine).",
    },
];

impl Flag {
    /// The long name first.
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
        _ => Err("small, random or max".into()),
    }
}

fn number(text: &OsStr, least: u64) -> Result<u64, Expected> {
    let number = text.to_str().and_then(|text| text.parse().ok()).filter(|&number| number >= least);
    number.ok_or_else(|| format!("a whole number from {least} to {}", u64::MAX))
}

fn seconds(text: &OsStr) -> Result<Duration, Expected> {
    let time = text.to_str().and_then(|text| Duration::try_from_secs_f64(text.parse().ok()?).ok());
    time.filter(|time| !time.is_zero()).ok_or_else(|| "seconds above 0, such as 2 or 0.5".into())
}

fn mebibytes(text: &OsStr) -> Result<Mebibytes, Expected> {
    let size = text.to_str().and_then(|text| text.parse().ok());
    let size = size.filter(|&size: &f64| size > 0.0 && size.is_finite());
    size.map(Mebibytes).ok_or_else(|| "a number of MiB above 0, such as 64".into())
}
