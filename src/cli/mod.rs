//! Turns the arguments into a request, or says what is wrong with them.

mod flags;
pub mod help;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use crate::base::text::excerpt;
use crate::commands::streams::is_stdin;
use crate::commands::{Folder, Inputs, Mode, SUBCOMMANDS, Subcommand, TestPlan};
use crate::input::Strictness;
use crate::problems::Algorithm;
use flags::Flags;

pub enum Request {
    Help(Option<&'static Subcommand>),
    Version,
    Run(&'static Subcommand, Mode),
}

type Mistake = String;

pub fn parse(mut args: impl Iterator<Item = OsString>) -> Result<Request, Mistake> {
    let (mut subcommand, mut file) = (None, None);
    let mut flags = Flags::default();
    let mut flags_ended = false;
    while let Some(arg) = args.next() {
        if flags_ended || !matches!(arg.as_encoded_bytes(), [b'-', _, ..]) {
            if subcommand.is_none() {
                subcommand = Some(find(Some(&arg))?);
            } else if file.replace(PathBuf::from(arg)).is_some() {
                return Err("FILE is given more than once".into());
            }
            continue;
        }
        match arg.to_str() {
            Some("--") => flags_ended = true,
            Some("-h" | "--help") => return Ok(Request::Help(subcommand)),
            Some("-V" | "--version") => return Ok(Request::Version),
            _ => flags.take(&arg, &mut args)?,
        }
    }
    let subcommand = subcommand.map_or_else(|| find(None), Ok)?;
    if flags.has("--exact") && subcommand.about.is_always_exact {
        let name = subcommand.about.name;
        return Err(format!("{name} takes no --exact: its answers are always exact"));
    }
    Ok(Request::Run(subcommand, mode(flags, file)?))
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

fn mode(flags: Flags, file: Option<PathBuf>) -> Result<Mode, Mistake> {
    match (flags.mode()?, &file) {
        (Some("--generate"), Some(_)) => {
            return Err("--generate takes no FILE; it writes to stdout".into());
        }
        (Some(mode @ ("--suite" | "--record")), Some(_)) => {
            return Err(format!("{mode} takes no FILE, only its folder"));
        }
        (Some("--test"), Some(_)) if flags.seed.is_some() => {
            return Err("--seed picks the suite, which --test does not run given a FILE".into());
        }
        _ => {}
    }
    let [explain, validate, strict, recursive] =
        ["--explain", "--validate", "--strict", "--recursive"].map(|flag| flags.has(flag));
    let algorithm = if flags.has("--exact") { Algorithm::Exact } else { Algorithm::Original };
    let Flags { seed, cases, time_limit, save, .. } = flags;
    let folder = |path| Folder { path, recursive };
    let inputs = |path: PathBuf| match is_folder(&path) {
        true => Inputs::Folder(folder(path)),
        false => Inputs::File(path),
    };
    let input = file.clone().unwrap_or_else(|| "-".into());

    let mode = if let Some(scale) = flags.generate {
        Mode::Generate { scale, seed, cases }
    } else if let Some(folder) = flags.suite {
        Mode::Suite { folder, seed }
    } else if let Some(path) = flags.record {
        Mode::Record(folder(path))
    } else if let Some(command) = flags.test {
        Mode::Test(TestPlan { command, inputs: file.map(inputs), seed, time_limit, save })
    } else if let Some(golden) = flags.check {
        if file.is_none() && is_folder(&golden) {
            Mode::CheckFolder(folder(golden), algorithm)
        } else if is_stdin(&golden) && is_stdin(&input) {
            return Err("the input and the golden file cannot both be stdin".into());
        } else {
            Mode::CheckFile { input, golden, algorithm }
        }
    } else if validate {
        let strictness = if strict { Strictness::Layout } else { Strictness::Judge };
        Mode::Validate { inputs: inputs(input), strictness }
    } else {
        Mode::Solve { input, explain, only: flags.case, algorithm }
    };
    if recursive && !mode.has_folder() {
        return Err("--recursive needs a folder, and none that exists is given".into());
    }
    Ok(mode)
}

fn is_folder(path: &Path) -> bool {
    !is_stdin(path) && path.is_dir()
}

fn quoted(arg: &OsStr) -> String {
    format!("`{}`", excerpt(arg.as_encoded_bytes()))
}
