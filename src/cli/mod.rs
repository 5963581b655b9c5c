//! Turns the arguments into a request, or says what is wrong with them.

mod flags;
pub mod help;
mod missing_quotes;
mod mode;

use std::ffi::{OsStr, OsString};

use crate::base::text::{excerpt, printable};
use crate::commands::message::Message;
use crate::commands::{Mode, SUBCOMMANDS, Subcommand};
use crate::problems::Algorithm;
use flags::{Flag, ModeName, Role, Values};

pub enum Request {
    Help(Option<&'static Subcommand>),
    Version,
    Run(&'static Subcommand, Box<Mode>),
}

type Mistake = String;

pub fn parse(args: Vec<OsString>) -> Result<Request, Message> {
    let quotes_hint = missing_quotes::hint(&args);
    request(args.into_iter(), Values { quotes_hint, ..Values::default() })
        .map_err(|mistake| Message(mistake).with_hint(quotes_hint))
}

fn request(
    mut args: impl Iterator<Item = OsString>,
    mut values: Values,
) -> Result<Request, Mistake> {
    let (mut subcommand, mut files) = (None, Vec::new());
    let mut given = Vec::<&Flag>::new();
    let mut flags_ended = false;
    while let Some(arg) = args.next() {
        if flags_ended || !matches!(arg.as_encoded_bytes(), [b'-', _, ..]) {
            if subcommand.is_none() {
                subcommand = Some(find(Some(&arg))?);
            } else {
                files.push(arg.into());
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
        return Err(format!("{name} does not take --exact, because its answers are always exact"));
    }
    Ok(Request::Run(subcommand, mode::of(mode_name(&given)?, values, files)?.into()))
}

fn find(name: Option<&OsStr>) -> Result<&'static Subcommand, Mistake> {
    let named = SUBCOMMANDS.iter().find(|known| name == Some(known.about.name.as_ref()));
    named.ok_or_else(|| {
        let known: Vec<_> = SUBCOMMANDS.iter().map(|known| known.about.name).collect();
        let mistake = name.map_or("the problem is missing".to_owned(), |name| {
            format!("unknown problem {}", quoted(name))
        });
        format!("{mistake}; expected {}", known.join(" or "))
    })
}

/// Reads `--flag`, `--flag=VALUE` or `--flag VALUE`. In the last form, the value comes from `rest`.
fn take_flag(
    arg: &OsStr,
    rest: &mut impl Iterator<Item = OsString>,
    values: &mut Values,
) -> Result<&'static Flag, Mistake> {
    let text = arg.to_str().unwrap_or_default();
    let (name, attached) =
        text.split_once('=').map_or((text, None), |(name, value)| (name, Some(value.into())));
    let flag = flags::named(name).ok_or_else(|| {
        let guess = flags::similar_to(name).map(|flag| format!("; did you mean {}?", flag.name()));
        format!("unknown flag {}{}", quoted(arg), guess.unwrap_or_default())
    })?;
    let mut advice = String::new();
    let value = match attached {
        None if !flag.takes_value() => OsString::new(),
        _ if !flag.takes_value() => return Err(format!("{name} does not take a value")),
        Some(value) => value,
        None => match rest.next().unwrap_or_default() {
            next if next.to_str().and_then(flags::named).is_some() => {
                advice = format!("; write it between {name} and {}", printable(next));
                OsString::new()
            }
            next => next,
        },
    };
    (flag.set)(values, &value).map_err(|expected| match value.is_empty() {
        true => format!("{name} needs {expected}{advice}"),
        false => format!("{name} takes {expected}, not {}", quoted(&value)),
    })?;
    Ok(flag)
}

/// Finds the mode, and checks that all the other flags can be used with it.
fn mode_name(given: &[&Flag]) -> Result<ModeName, Mistake> {
    let names = |modes: &[ModeName]| Vec::from_iter(modes.iter().filter_map(|mode| mode.flag()));
    let mut modes = Vec::from_iter(given.iter().filter_map(|flag| match flag.role {
        Role::Selects(mode) => Some(mode),
        Role::GoesWith(_) => None,
    }));
    modes.sort();
    if modes == [ModeName::Check, ModeName::Test] {
        modes = vec![ModeName::CheckSolution];
    }
    if let [one, other, ..] = names(&modes)[..] {
        return Err(format!("{one} and {other} cannot be used together"));
    }
    let mode = modes.pop().unwrap_or(ModeName::Solve);
    for flag in given {
        if let Role::GoesWith(modes) = flag.role
            && !modes.contains(&mode)
        {
            let alone = if modes.contains(&ModeName::Solve) { "when solving, or " } else { "" };
            let only = if mode == ModeName::CheckSolution { ", and not with --check" } else { "" };
            let modes = names(modes).join(" or ");
            return Err(format!("{} can only be used {alone}with {modes}{only}", flag.name()));
        }
    }
    Ok(mode)
}

fn quoted(arg: &OsStr) -> String {
    format!("`{}`", excerpt(arg.as_encoded_bytes()))
}
