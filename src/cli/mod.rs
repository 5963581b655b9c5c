//! Turns the arguments into a request, or says what is wrong with them.

mod flags;
pub mod help;
mod missing_quotes;

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use crate::base::text::excerpt;
use crate::commands::message::Message;
use crate::commands::paths::is_stdin;
use crate::commands::{Goldens, Inputs, Mode, SUBCOMMANDS, Subcommand, TestPlan, is_folder};
use crate::input::Strictness;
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
    Ok(Request::Run(subcommand, mode(mode_name(&given)?, values, files)?.into()))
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
    let is_value = |next: &OsString| next.to_str().and_then(flags::named).is_none();
    let value = match attached {
        None if !flag.takes_value() => OsString::new(),
        _ if !flag.takes_value() => return Err(format!("{name} does not take a value")),
        _ => attached.or_else(|| rest.next().filter(is_value)).unwrap_or_default(),
    };
    (flag.set)(values, &value).map_err(|expected| match value.is_empty() {
        true => format!("{name} needs {expected}"),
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

fn mode(name: ModeName, values: Values, files: Vec<PathBuf>) -> Result<Mode, Mistake> {
    use ModeName::*;
    let Values {
        path, command, algorithm, recursive, time_limit, memory_limit, save, seed, ..
    } = values;
    let (is_check, has_files) = (matches!(name, Check | CheckSolution), !files.is_empty());
    let files_or_stdin = if has_files { files.clone() } else { vec!["-".into()] };
    let folders = Vec::from_iter([&path].into_iter().chain(&files).cloned());
    // A name that does not exist may be a mistyped folder, unless it seems to belong to the COMMAND.
    let is_no_folder = |path: &PathBuf| {
        !is_folder(path) && (is_stdin(path) || path.exists() || values.quotes_hint.is_some())
    };
    let checks_folder =
        is_check && folders.iter().any(|it| is_folder(it)) && !folders.iter().any(is_no_folder);
    let has_folder =
        checks_folder || name == Record || !is_check && files.iter().any(|file| is_folder(file));
    if let Some(file) = folders.iter().find(|path| name == Record && is_no_folder(path)) {
        let cause = "--record needs a folder of NAME.in files, but this is not a folder";
        return Err(Message::about(file, cause).0);
    }
    let mistake = match name {
        Generate if has_files => "--generate does not take a FILE, because it writes to stdout",
        Suite if has_files => "--suite takes one folder and no FILE",
        Test if has_files && seed.is_some() => {
            "--seed cannot be used with a FILE, because --test then runs that FILE and not the suite"
        }
        Test if !has_files && algorithm == Algorithm::Exact => {
            "--exact with --test needs FILEs or a folder, because --exact changes no answer in the suite"
        }
        _ if is_check && !checks_folder && files.len() > 1 => {
            "--check compares only one FILE with a golden file; to check several, use --check DIR"
        }
        _ if is_check && is_stdin(&path) && is_stdin(&files_or_stdin[0]) => {
            "the input and the golden file cannot both be stdin"
        }
        _ if recursive && !has_folder => {
            "--recursive needs a folder, but none of the given paths is a folder"
        }
        _ => "",
    };
    if !mistake.is_empty() {
        return Err(mistake.into());
    }

    let inputs = |paths| Inputs { paths, recursive };
    let folders = inputs(folders);
    let goldens = |folders, golden| match checks_folder {
        true => Goldens::Folders(folders),
        false => Goldens::File { input: files_or_stdin[0].clone(), golden },
    };
    let plan = TestPlan {
        command,
        inputs: inputs(files),
        algorithm,
        seed,
        time_limit,
        memory_limit,
        save,
        refusal_hint: values.quotes_hint,
    };
    let strictness = if values.strict { Strictness::Layout } else { Strictness::Judge };
    Ok(match name {
        Generate => Mode::Generate { scale: values.scale, seed, cases: values.cases },
        Suite => Mode::Suite { folder: path, seed },
        Record => Mode::Record(folders, algorithm),
        Test => Mode::Test(plan),
        Check => Mode::Check(goldens(folders, path), algorithm),
        CheckSolution => Mode::CheckSolution(goldens(folders, path), plan),
        Validate => Mode::Validate { inputs: inputs(files_or_stdin), strictness },
        Solve | Explain => Mode::Solve {
            files: files_or_stdin,
            explain: name == Explain,
            only: values.case,
            algorithm,
        },
    })
}

fn quoted(arg: &OsStr) -> String {
    format!("`{}`", excerpt(arg.as_encoded_bytes()))
}
