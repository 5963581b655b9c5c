//! Running the binary, and files for it to read.

use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, thread};

pub const PROBLEMS: [&str; 2] = ["holedox", "mine"];

#[derive(Debug, PartialEq, Eq)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn new(code: i32, stdout: &str, stderr: &str) -> Self {
        Self { code, stdout: stdout.into(), stderr: stderr.into() }
    }

    /// The stdout of a run that must have succeeded without a word.
    #[track_caller]
    pub fn clean(self) -> String {
        assert_eq!((self.code, &*self.stderr), (0, ""));
        self.stdout
    }

    /// Replaces each `0.3 ms` with `_ ms`.
    pub fn without_times(self) -> Self {
        Self { stdout: without_times(&self.stdout), ..self }
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        Self {
            code: output.status.code().expect("no signal ends the run"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

pub fn without_times(text: &str) -> String {
    let mask = |line: &str| match line.strip_suffix(" ms\n").and_then(|line| line.rsplit_once(' '))
    {
        Some((start, time)) if time.parse::<f64>().is_ok() => format!("{start} _ ms\n"),
        _ => line.to_owned(),
    };
    text.split_inclusive('\n').map(mask).collect()
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The binary, in the project's root, with pipes for all three streams.
pub fn command(args: impl IntoIterator<Item: AsRef<OsStr>>) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridjudge"));
    command.args(args).current_dir(root()).env_remove("NO_COLOR").env_remove("TERM");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Runs the binary with `args`, which are split at spaces, and pipes `input` to it.
pub fn run(args: &str, input: impl AsRef<[u8]>) -> Run {
    feed(command(args.split_whitespace()).spawn().unwrap(), input.as_ref())
}

pub fn feed(mut child: Child, input: &[u8]) -> Run {
    let mut stdin = child.stdin.take().unwrap();
    thread::scope(|scope| {
        // The binary may rightly stop reading early.
        scope.spawn(move || _ = stdin.write_all(input));
        child.wait_with_output().unwrap().into()
    })
}

/// Runs `test`, and fails where it would hang.
pub fn without_hanging(test: impl FnOnce() + Send + 'static) {
    let (alive, ended) = mpsc::channel::<()>();
    let thread = thread::spawn(move || {
        let _alive = alive;
        test();
    });
    assert_eq!(
        ended.recv_timeout(Duration::from_secs(300)),
        Err(mpsc::RecvTimeoutError::Disconnected)
    );
    thread.join().unwrap();
}

/// The input and the output of the sample `PROBLEM/NAME`.
pub fn sample(name: &str) -> [String; 2] {
    let path = |extension| root().join(format!("samples/{name}.{extension}"));
    ["in", "out"].map(|extension| fs::read_to_string(path(extension)).unwrap())
}

/// The `.in` files of a problem's samples.
pub fn sample_inputs(problem: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(root().join("samples").join(problem)).unwrap();
    let mut inputs: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    inputs.retain(|path| path.extension() == Some("in".as_ref()));
    inputs.sort();
    assert!(!inputs.is_empty(), "samples/{problem} has no input");
    inputs
}

pub fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect()
}

/// FNV-1a, which is the same on every platform and Rust version.
pub fn fingerprint(bytes: impl AsRef<[u8]>) -> u64 {
    let mix = |hash: u64, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.as_ref().iter().fold(0xcbf2_9ce4_8422_2325, mix)
}

/// An empty folder for one test.
pub struct Folder(pub PathBuf);

impl Folder {
    pub fn new(name: &str) -> Self {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        _ = fs::remove_dir_all(&path);
        fs::create_dir_all(&path).unwrap();
        Self(path)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.0.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.join(name)).unwrap()
    }

    /// The names in a sub-folder, sorted.
    pub fn names(&self, sub_folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.0.join(sub_folder)).unwrap();
        let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let mut names = Vec::from_iter(names);
        names.sort();
        names
    }

    /// Runs a line of `sh` in this folder, with the binary as `$0`.
    #[cfg(unix)]
    pub fn shell(&self, line: &str) -> Run {
        let mut shell = Command::new("sh");
        shell.args(["-c", line, env!("CARGO_BIN_EXE_gridjudge")]);
        shell.current_dir(&self.0).output().unwrap().into()
    }

    /// Runs the binary in this folder, with an empty stdin.
    pub fn run(&self, args: &str) -> Run {
        command(args.split_whitespace()).current_dir(&self.0).output().unwrap().into()
    }
}

/// Compares two outputs of one line for each of `cases`, and shows the first case that differs.
#[track_caller]
pub fn assert_same_answers(actual: &str, expected: &str, cases: &[impl std::fmt::Debug]) {
    for ((actual, expected), case) in actual.lines().zip(expected.lines()).zip(cases) {
        assert_eq!(actual, expected, "{case:?}");
    }
    assert_eq!(actual.len(), expected.len());
}
