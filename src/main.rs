//! Solves POJ 1324 (Holedox Moving) and HDU 4678 (Mine) from their judge input.
//!
//! Data flows one way: bytes, numbers, a checked case, an answer, a line. Each floor imports only
//! from the floors below it.
//!
//! ```text
//! main, cli, help           arguments in, exit code out
//! commands, streams         solve, check, validate, generate: each written once, for any problem
//! holedox, mine             the format, model and algorithm of one problem
//! problem, report           what a problem gives the commands
//! input                     bytes to numbers, with positions
//! bits, board, rng, ...     small shared tools, among them simd, the only unsafe code
//! ```

mod bits;
mod board;
mod cli;
mod commands;
mod help;
mod holedox;
mod input;
mod mine;
mod problem;
mod report;
mod rng;
mod simd;
mod streams;
mod text;

use std::process::ExitCode;

use cli::Request;
use commands::{Status, Subcommand};
use streams::{Output, say};

const SUBCOMMANDS: &[Subcommand] =
    &[Subcommand::of::<holedox::Holedox>(), Subcommand::of::<mine::Mine>()];

fn main() -> ExitCode {
    let status = Output::stdout().and_then(|output| {
        let status = serve(&output);
        output.finish().map(|()| status)
    });
    let status = status.unwrap_or_else(|error| {
        say(format!("cannot write to stdout: {error}"));
        Status::Refused
    });
    ExitCode::from(status as u8)
}

fn serve(output: &Output) -> Status {
    match cli::parse(SUBCOMMANDS, std::env::args_os().skip(1)) {
        Ok(Request::Run(subcommand, mode)) => return subcommand.run(mode, SUBCOMMANDS, output),
        Ok(Request::Help(None)) => output.line(help::overall(SUBCOMMANDS)),
        Ok(Request::Help(Some(subcommand))) => output.line(help::of(&subcommand.about)),
        Ok(Request::Version) => output.line(concat!("gridjudge ", env!("CARGO_PKG_VERSION"))),
        Err(mistake) => {
            say(format!("{mistake}\nTry `gridjudge --help`."));
            return Status::Refused;
        }
    }
    Status::Success
}
