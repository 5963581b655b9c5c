//! `--test` with real processes, mostly the programs of `tests/solution`. The rules that need no
//! process are tested on simulated solutions, in `src/commands/tester/tests`.

#[cfg(target_os = "linux")]
mod clean_up;
mod goldens;
mod inputs;
mod limits;
#[cfg(unix)]
mod processes;
#[cfg(unix)]
mod repeat;
mod save;
mod starting;
mod verdicts;

use std::env::consts::EXE_SUFFIX;
use std::path::Path;

use crate::support::{Folder, Run, command};

pub const TWO_FIELDS: &str = "2\n3 3 0\n3 3 1\n1 1\n";
pub const PRINT_A_OUT: &str = if cfg!(windows) { "type a.out" } else { "cat a.out" };
/// An illegal input is not shrunk, so a test of it needs few runs.
const ILLEGAL_FIELD: &str = "1\n1001 1 0\n";

fn with_input(name: &str) -> Folder {
    let folder = Folder::new(name);
    folder.write("a.in", TWO_FIELDS);
    folder
}

/// The shell's line for the solution called `name`.
pub fn solution(name: &str) -> String {
    let path = Path::new(env!("CARGO_BIN_EXE_gridjudge"))
        .with_file_name("examples")
        .join(format!("solution{EXE_SUFFIX}"));
    assert!(path.exists(), "run `cargo test` with no target, which builds {path:?}");
    format!("\"{}\" {name}", path.display())
}

/// Tests the shell's `line`. A busy machine must not cause a time-out that `args` do not ask for.
pub fn test(folder: &Folder, args: &str, line: &str) -> Run {
    let patience = if args.contains("--time-limit") { "" } else { "--time-limit=200" };
    let args = args.split(' ').chain(patience.split_terminator(' ')).chain(["--test", line]);
    command(args).current_dir(&folder.0).output().unwrap().into()
}

/// Like [`test`] on the Mine input `a.in`, but with no further runs after the verdict.
fn verdict_only(folder: &Folder, args: &str, line: &str) -> Run {
    folder.write("golden", folder.run("mine a.in").stdout);
    test(folder, format!("mine a.in --check golden {args}").trim_end(), line)
}

/// The report and the saved input of a solution that must fail.
#[track_caller]
fn failure(folder: &Folder, args: &str, name: &str) -> (String, String) {
    let Run { code, stdout, stderr } =
        test(folder, &format!("{args} --save saved"), &solution(name));
    assert_eq!((code, &*stderr), (1, ""), "{stdout}");
    (stdout, folder.read("saved"))
}

#[track_caller]
pub fn assert_says(report: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| report.contains(part)), "not all of {parts:?} in:\n{report}");
}
