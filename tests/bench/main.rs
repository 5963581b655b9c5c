//! Times the built binary on seeded workloads, and races it against another solver.

#[path = "../cli/naive/mod.rs"]
#[expect(dead_code, reason = "the workloads need only its caves")]
mod naive;
#[path = "../../src/base/rng.rs"]
#[expect(dead_code, reason = "the workloads need only some of it")]
mod rng;
mod workloads;

use std::error::Error;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

use workloads::{WORKLOADS, Workload};

const GRIDJUDGE: &str = env!("CARGO_BIN_EXE_gridjudge");
const USAGE: &str = "usage: cargo bench -- [--seed S] [PREFIX [SOLVER [ARGS...]]]
PREFIX picks workloads by name: holedox, mine, mine-dense, ...
SOLVER is a program for that problem, which reads stdin.";
/// Each program runs again and again for this long, and its best time counts.
const BUDGET: Duration = Duration::from_secs(2);

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    // Cargo adds `--bench` to the user's arguments.
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    match bench(&Vec::from_iter(args.iter().map(String::as_str))) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("{error}\n{USAGE}");
            ExitCode::from(2)
        }
    }
}

/// Tells whether all outputs were equal.
fn bench(args: &[&str]) -> Result<bool> {
    let (seed, args) = match args {
        ["--seed", seed, rest @ ..] => {
            (seed.parse().map_err(|_| format!("`{seed}` is not a valid seed"))?, rest)
        }
        _ => (1, args),
    };
    let (prefix, other) = args.split_first().unwrap_or((&"", &[]));
    let chosen: Vec<_> =
        WORKLOADS.iter().filter(|workload| workload.name.starts_with(prefix)).collect();
    if chosen.is_empty() {
        return Err(format!("no workload starts with `{prefix}`").into());
    }
    let other_columns = if other.is_empty() { "" } else { "    other ms     ratio" };
    println!("workload                MB        ms      MB/s{other_columns}");
    chosen
        .into_iter()
        .try_fold(true, |all_equal, workload| Ok(race(workload, seed, other)? && all_equal))
}

/// Prints one row, and tells whether the `other`, if any, gave our output.
fn race(workload: &Workload, seed: u64, other: &[&str]) -> Result<bool> {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(workload.name).with_extension("in");
    let input = (workload.make)(seed);
    fs::write(&path, &input)?;
    let megabytes = input.len() as f64 / 1e6;

    let ours = measure(&[&[GRIDJUDGE, workload.problem()], workload.flags()].concat(), &path)?;
    let row = format!(
        "{:18}{megabytes:8.2}{:10.2}{:10.0}",
        workload.name,
        ours.ms,
        megabytes / ours.ms * 1e3
    );
    if other.is_empty() || !workload.flags().is_empty() {
        println!("{row}");
        return Ok(true);
    }
    let theirs = measure(other, &path)?;
    let is_equal = theirs.output == ours.output;
    if is_equal {
        println!("{row}{:12.1}{:9.1}x", theirs.ms, theirs.ms / ours.ms);
    } else {
        println!("{row}  OUTPUT DIFFERS on {}", path.display());
    }
    Ok(is_equal)
}

struct Measurement {
    ms: f64,
    output: Vec<u8>,
}

/// Times the whole process, with `input` on stdin and its output going to files.
fn measure(program: &[&str], input: &Path) -> Result<Measurement> {
    let [output, messages] = ["out", "err"].map(|extension| input.with_extension(extension));
    let (start, mut best) = (Instant::now(), Duration::MAX);
    while start.elapsed() < BUDGET {
        let mut command = Command::new(program[0]);
        command.args(&program[1..]).stdin(File::open(input)?).stdout(File::create(&output)?);
        // Some workloads get a warning, which would be printed again in every run.
        command.stderr(File::create(&messages)?);
        let launch = Instant::now();
        let status =
            command.status().map_err(|error| format!("cannot run {}: {error}", program[0]))?;
        best = best.min(launch.elapsed());
        if !status.success() {
            let (name, input, messages) = (program[0], input.display(), messages.display());
            return Err(
                format!("{name} failed on {input}: {status}; its stderr is in {messages}").into()
            );
        }
    }
    Ok(Measurement { ms: best.as_secs_f64() * 1e3, output: fs::read(output)? })
}
