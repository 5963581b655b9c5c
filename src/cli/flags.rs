//! The flags: their values, and which go together.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::time::Duration;

use super::{Mistake, quoted};
use crate::problems::Scale;

const MODES: [&str; 7] =
    ["--check", "--explain", "--validate", "--generate", "--suite", "--test", "--record"];

/// Each other flag, with the modes that it goes with and whether it can go with none.
const OPTIONS: [(&str, &[&str], bool); 8] = [
    ("--case", &["--explain"], true),
    ("--exact", &["--explain", "--check"], true),
    ("--seed", &["--generate", "--suite", "--test"], false),
    ("--cases", &["--generate"], false),
    ("--strict", &["--validate"], false),
    ("--recursive", &["--check", "--validate", "--test", "--record"], false),
    ("--time-limit", &["--test"], false),
    ("--save", &["--test"], false),
];

#[derive(Default)]
pub struct Flags {
    given: Vec<String>,
    pub check: Option<PathBuf>,
    pub generate: Option<Scale>,
    pub suite: Option<PathBuf>,
    pub test: Option<OsString>,
    pub record: Option<PathBuf>,
    pub case: Option<u64>,
    pub seed: Option<u64>,
    pub cases: Option<u64>,
    pub time_limit: Option<Duration>,
    pub save: Option<PathBuf>,
}

impl Flags {
    pub fn has(&self, flag: &str) -> bool {
        self.given.iter().any(|given| given == flag)
    }

    /// Takes `--flag`, `--flag=VALUE`, or `--flag` with the next of `rest` as its value.
    pub fn take(
        &mut self,
        arg: &OsStr,
        rest: &mut impl Iterator<Item = OsString>,
    ) -> Result<(), Mistake> {
        let unknown = || format!("unknown flag {}", quoted(arg));
        let text = if arg == "-r" { "--recursive" } else { arg.to_str().ok_or_else(unknown)? };
        let (flag, attached) =
            text.split_once('=').map_or((text, None), |(flag, value)| (flag, Some(value)));
        let mut value = || {
            let value = attached.map(OsString::from).or_else(|| rest.next());
            value.filter(|value| !value.is_empty()).ok_or_else(|| format!("{flag} needs a value"))
        };
        match flag {
            "--explain" | "--validate" | "--exact" | "--strict" | "--recursive" => {
                if attached.is_some() {
                    return Err(format!("{flag} takes no value"));
                }
            }
            "--check" => self.check = Some(value()?.into()),
            "--generate" => self.generate = Some(scale(&value()?)?),
            "--suite" => self.suite = Some(value()?.into()),
            "--test" => self.test = Some(value()?),
            "--record" => self.record = Some(value()?.into()),
            "--case" => self.case = Some(number(flag, &value()?, 1)?),
            "--seed" => self.seed = Some(number(flag, &value()?, 0)?),
            "--cases" => self.cases = Some(number(flag, &value()?, 1)?),
            "--time-limit" => self.time_limit = Some(seconds(&value()?)?),
            "--save" => self.save = Some(value()?.into()),
            _ => return Err(unknown()),
        }
        if self.has(flag) {
            return Err(format!("{flag} is given more than once"));
        }
        self.given.push(flag.to_owned());
        Ok(())
    }

    /// The mode's flag, once all the others are known to go with it.
    pub fn mode(&self) -> Result<Option<&'static str>, Mistake> {
        let mut modes = MODES.into_iter().filter(|mode| self.has(mode));
        let mode = modes.next();
        if let (Some(one), Some(other)) = (mode, modes.next()) {
            return Err(format!("give only one of {one} and {other}"));
        }
        for (option, modes, goes_alone) in OPTIONS {
            if self.has(option) && !mode.map_or(goes_alone, |mode| modes.contains(&mode)) {
                let alone = if goes_alone { "alone or " } else { "" };
                return Err(format!("{option} goes {alone}with {}", modes.join(" or ")));
            }
        }
        Ok(mode)
    }
}

fn scale(value: &OsStr) -> Result<Scale, Mistake> {
    match value.to_str() {
        Some("small") => Ok(Scale::Small),
        Some("random") => Ok(Scale::Random),
        Some("max") => Ok(Scale::Max),
        _ => Err(format!("--generate takes small, random or max, not {}", quoted(value))),
    }
}

fn number(flag: &str, value: &OsStr, least: u64) -> Result<u64, Mistake> {
    let number =
        value.to_str().and_then(|text| text.parse().ok()).filter(|&number| number >= least);
    number.ok_or_else(|| {
        format!("{flag} takes a whole number from {least} to {}, not {}", u64::MAX, quoted(value))
    })
}

fn seconds(value: &OsStr) -> Result<Duration, Mistake> {
    let time = value.to_str().and_then(|text| Duration::try_from_secs_f64(text.parse().ok()?).ok());
    time.filter(|time| !time.is_zero()).ok_or_else(|| {
        format!("--time-limit takes seconds above 0, such as 2 or 0.5, not {}", quoted(value))
    })
}
