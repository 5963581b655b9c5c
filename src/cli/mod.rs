//! Turns the arguments into a request, or says what is wrong with them.

pub mod help;

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use crate::base::text::excerpt;
use crate::commands::streams::is_stdin;
use crate::commands::{Mode, SUBCOMMANDS, Subcommand};
use crate::problems::Scale;

pub enum Request {
    Help(Option<&'static Subcommand>),
    Version,
    Run(&'static Subcommand, Mode),
}

type Mistake = String;

#[derive(Default)]
struct Options {
    file: Option<PathBuf>,
    check: Option<PathBuf>,
    explain: Option<()>,
    validate: Option<()>,
    generate: Option<Scale>,
    case: Option<u64>,
    seed: Option<u64>,
    cases: Option<u64>,
}

pub fn parse(mut args: impl Iterator<Item = OsString>) -> Result<Request, Mistake> {
    let mut subcommand = None;
    let mut options = Options::default();
    let mut flags_ended = false;
    while let Some(arg) = args.next() {
        if flags_ended || !matches!(arg.as_encoded_bytes(), [b'-', _, ..]) {
            if subcommand.is_none() {
                subcommand = Some(find(Some(&arg))?);
            } else {
                set_once(&mut options.file, arg.into(), "FILE")?;
            }
            continue;
        }
        match arg.to_str() {
            Some("--") => flags_ended = true,
            Some("-h" | "--help") => return Ok(Request::Help(subcommand)),
            Some("-V" | "--version") => return Ok(Request::Version),
            _ => options.take_flag(&arg, &mut args)?,
        }
    }
    let subcommand = subcommand.map_or_else(|| find(None), Ok)?;
    Ok(Request::Run(subcommand, options.into_mode()?))
}

fn find(name: Option<&OsStr>) -> Result<&'static Subcommand, Mistake> {
    let named = SUBCOMMANDS.iter().find(|known| name == Some(known.about.name.as_ref()));
    named.ok_or_else(|| {
        let known: Vec<_> = SUBCOMMANDS.iter().map(|known| known.about.name).collect();
        let mistake = name.map_or("missing subcommand".to_owned(), |name| {
            format!("unknown subcommand {}", quoted(name))
        });
        format!("{mistake}; expected {}", known.join(" or "))
    })
}

impl Options {
    /// Takes `--flag`, `--flag=VALUE`, or `--flag` with the next of `rest` as its value.
    fn take_flag(
        &mut self,
        arg: &OsStr,
        rest: &mut impl Iterator<Item = OsString>,
    ) -> Result<(), Mistake> {
        let unknown = || format!("unknown flag {}", quoted(arg));
        let text = arg.to_str().ok_or_else(unknown)?;
        let (flag, attached) =
            text.split_once('=').map_or((text, None), |(flag, value)| (flag, Some(value)));
        let mut value = || {
            attached
                .map(OsString::from)
                .or_else(|| rest.next())
                .ok_or_else(|| format!("{flag} needs a value"))
        };
        match flag {
            "--explain" | "--validate" if attached.is_some() => {
                Err(format!("{flag} takes no value"))
            }
            "--explain" => set_once(&mut self.explain, (), flag),
            "--validate" => set_once(&mut self.validate, (), flag),
            "--check" => set_once(&mut self.check, value()?.into(), flag),
            "--generate" => set_once(&mut self.generate, scale(&value()?)?, flag),
            "--case" => set_once(&mut self.case, number(flag, &value()?, 1)?, flag),
            "--seed" => set_once(&mut self.seed, number(flag, &value()?, 0)?, flag),
            "--cases" => set_once(&mut self.cases, number(flag, &value()?, 1)?, flag),
            _ => Err(unknown()),
        }
    }

    fn into_mode(self) -> Result<Mode, Mistake> {
        let Self { file, check, explain, validate, generate, case, seed, cases } = self;
        let (explain, validate) = (explain.is_some(), validate.is_some());
        let modes = [check.is_some(), explain, validate, generate.is_some()];
        if modes.into_iter().filter(|&given| given).count() > 1 {
            return Err("give only one of --check, --explain, --validate and --generate".into());
        }
        if case.is_some() && modes.contains(&true) && !explain {
            return Err("--case goes alone or with --explain".into());
        }
        if let Some(scale) = generate {
            return match file {
                Some(_) => Err("--generate takes no FILE; it writes to stdout".into()),
                None => Ok(Mode::Generate { scale, seed, cases }),
            };
        }
        if seed.is_some() || cases.is_some() {
            return Err("--seed and --cases go with --generate".into());
        }
        if let (None, Some(folder)) = (&file, &check)
            && !is_stdin(folder)
            && folder.is_dir()
        {
            return Ok(Mode::CheckFolder(folder.clone()));
        }
        let input = file.unwrap_or_else(|| "-".into());
        match check {
            Some(golden) if is_stdin(&golden) && is_stdin(&input) => {
                Err("the input and the golden file cannot both be stdin".into())
            }
            Some(golden) => Ok(Mode::CheckFile { input, golden }),
            None if validate => Ok(Mode::Validate(input)),
            None => Ok(Mode::Solve { input, explain, only: case }),
        }
    }
}

fn set_once<T>(slot: &mut Option<T>, value: T, name: &str) -> Result<(), Mistake> {
    match slot.replace(value) {
        None => Ok(()),
        Some(_) => Err(format!("{name} is given more than once")),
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

fn quoted(arg: &OsStr) -> String {
    format!("`{}`", excerpt(arg.as_encoded_bytes()))
}
