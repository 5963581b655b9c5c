//! Turns the arguments into a request, or says what is wrong with them.

mod flags;
pub mod help;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use crate::base::text::excerpt;
use crate::commands::streams::is_stdin;
use crate::commands::{COMMAND_HINT, Folder, Inputs, Mode, SUBCOMMANDS, Subcommand, TestPlan};
use crate::input::Strictness;
use crate::problems::Algorithm;
use flags::{FLAGS, Flag, ModeName, Role, Values};

pub enum Request {
    Help(Option<&'static Subcommand>),
    Version,
    Run(&'static Subcommand, Mode),
}

type Mistake = String;

pub fn parse(args: Vec<OsString>) -> Result<Request, Mistake> {
    let may_lack_quotes = args.windows(3).any(may_lack_quotes);
    let values = Values { may_lack_quotes, ..Values::default() };
    request(args.into_iter(), values).map_err(|mistake| match may_lack_quotes {
        true => format!("{mistake}\ngridjudge: hint: {COMMAND_HINT}"),
        false => mistake,
    })
}

/// Whether these are `--test`, one word, and what looks like neither our flag nor an input.
fn may_lack_quotes(args: &[OsString]) -> bool {
    let [flag, command, next] = [0, 1, 2].map(|index| args[index].to_string_lossy());
    let is_ours = flag_named(next.split('=').next().unwrap_or_default()).is_some()
        || next.to_lowercase().ends_with(".in")
        || is_folder(args[2].as_ref());
    ModeName::Test.flag() == Some(&flag) && !command.contains(' ') && !is_ours
}

fn flag_named(name: &str) -> Option<&'static Flag> {
    FLAGS.iter().find(|flag| flag.names().any(|own| own == name))
}

fn request(
    mut args: impl Iterator<Item = OsString>,
    mut values: Values,
) -> Result<Request, Mistake> {
    let (mut subcommand, mut file) = (None, None);
    let mut given = Vec::<&Flag>::new();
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
            _ => match take_flag(&arg, &mut args, &mut values)? {
                flag if given.iter().any(|other| other.usage == flag.usage) => {
                    return Err(format!("{} is given more than once", flag.name()));
                }
                flag => given.push(flag),
            },
        }
    }
    let subcommand = subcommand.map_or_else(|| find(None), Ok)?;
    if values.algorithm == Algorithm::Exact && subcommand.about.is_always_exact {
        let name = subcommand.about.name;
        return Err(format!("{name} takes no --exact: its answers are always exact"));
    }
    Ok(Request::Run(subcommand, mode(mode_name(&given)?, values, file)?))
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

/// Takes `--flag`, `--flag=VALUE`, or `--flag` with the next of `rest` as its value.
fn take_flag(
    arg: &OsStr,
    rest: &mut impl Iterator<Item = OsString>,
    values: &mut Values,
) -> Result<&'static Flag, Mistake> {
    let text = arg.to_str().unwrap_or_default();
    let (name, attached) =
        text.split_once('=').map_or((text, None), |(name, value)| (name, Some(value.into())));
    let flag = flag_named(name).ok_or_else(|| format!("unknown flag {}", quoted(arg)))?;
    let value = match attached {
        None if !flag.takes_value() => OsString::new(),
        _ if !flag.takes_value() => return Err(format!("{name} takes no value")),
        _ => (attached.or_else(|| rest.next()).filter(|value| !value.is_empty()))
            .ok_or_else(|| format!("{name} needs a value"))?,
    };
    (flag.set)(values, &value)
        .map_err(|expected| format!("{name} takes {expected}, not {}", quoted(&value)))?;
    Ok(flag)
}

/// The mode, once all the other flags are known to go with it.
fn mode_name(given: &[&Flag]) -> Result<ModeName, Mistake> {
    let names = |modes: &[ModeName]| Vec::from_iter(modes.iter().filter_map(|mode| mode.flag()));
    let mut modes = Vec::from_iter(given.iter().filter_map(|flag| match flag.role {
        Role::Selects(mode) => Some(mode),
        Role::GoesWith(_) => None,
    }));
    modes.sort();
    if let [one, other, ..] = names(&modes)[..] {
        return Err(format!("give only one of {one} and {other}"));
    }
    let mode = modes.pop().unwrap_or(ModeName::Solve);
    for flag in given {
        if let Role::GoesWith(modes) = flag.role
            && !modes.contains(&mode)
        {
            let alone = if modes.contains(&ModeName::Solve) { "alone or " } else { "" };
            return Err(format!("{} goes {alone}with {}", flag.name(), names(modes).join(" or ")));
        }
    }
    Ok(mode)
}

fn mode(name: ModeName, values: Values, file: Option<PathBuf>) -> Result<Mode, Mistake> {
    use ModeName::*;
    let Values {
        path, command, algorithm, recursive, time_limit, memory_limit, save, seed, ..
    } = values;
    let folder = |path| Folder { path, recursive };
    let inputs = |path: PathBuf| match is_folder(&path) {
        true => Inputs::Folder(folder(path)),
        false => Inputs::File(path),
    };
    let input = file.clone().unwrap_or_else(|| "-".into());
    let mode = match name {
        Generate if file.is_some() => {
            return Err("--generate takes no FILE; it writes to stdout".into());
        }
        Suite | Record if file.is_some() => {
            return Err(format!("{} takes no FILE, only its folder", name.flag().unwrap_or("")));
        }
        Test if file.is_some() && seed.is_some() => {
            return Err("--seed picks the suite, which --test does not run given a FILE".into());
        }
        Check if is_stdin(&path) && is_stdin(&input) => {
            return Err("the input and the golden file cannot both be stdin".into());
        }
        Generate => Mode::Generate { scale: values.scale, seed, cases: values.cases },
        Suite => Mode::Suite { folder: path, seed },
        Record => Mode::Record(folder(path)),
        Test => Mode::Test(TestPlan {
            command,
            inputs: file.map(inputs),
            seed,
            time_limit,
            memory_limit,
            save,
            may_lack_quotes: values.may_lack_quotes,
        }),
        Check if file.is_none() && is_folder(&path) => Mode::CheckFolder(folder(path), algorithm),
        Check => Mode::CheckFile { input, golden: path, algorithm },
        Validate => {
            let strictness = if values.strict { Strictness::Layout } else { Strictness::Judge };
            Mode::Validate { inputs: inputs(input), strictness }
        }
        Solve | Explain => {
            Mode::Solve { input, explain: name == Explain, only: values.case, algorithm }
        }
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
