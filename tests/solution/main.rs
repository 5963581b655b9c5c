//! A contestant's program for the tests of `--test`: `solution NAME` is right or has that fault.

#[path = "../cli/naive/mod.rs"]
#[expect(dead_code, reason = "only some of the rules are needed")]
mod naive;
#[path = "../../src/base/rng.rs"]
#[expect(dead_code, reason = "only the naive solvers' generators use it")]
mod rng;

use std::io::{self, Write};
use std::time::Duration;
use std::{env, fs, process, thread};

use naive::{cave, field};

fn main() {
    let name = env::args().nth(1).unwrap();
    match &*name {
        "never-reads" => hang(),
        "floods-stdout" => flood(io::stdout()),
        "floods-stderr" => flood(io::stderr()),
        _ => {}
    }
    let input = io::read_to_string(io::stdin()).unwrap();
    let output = match name.split_once('-').unwrap() {
        ("holedox", fault) => holedox(fault, &input),
        (_, fault) => mine(fault, &input),
    };
    print!("{output}");
}

fn hang() -> ! {
    loop {
        thread::park();
    }
}

fn flood(mut stream: impl Write) -> ! {
    loop {
        stream.write_all(&[b'x'; 4096]).unwrap();
    }
}

#[inline(never)]
fn fill_the_stack() {
    std::hint::black_box(&mut [1u8; 2 << 20]);
}

fn holedox(fault: &str, input: &str) -> String {
    use cave::Rule::*;
    let caves = cave::parse(input);
    let by = |rule| cave::output(&caves, rule);
    match fault {
        "right" => by(Right),
        "enters-tail" => by(EntersTail),
        "remembers-head-and-neck" => by(Remembers(2)),
        "trusts-a-star" => by(TrustsHastyAStar),
        "keeps-stones" => by(KeepsOldStones),
        "hangs-when-trapped" if by(Right).contains("-1") => hang(),
        "minds-blank-lines" if input.contains("\n4\n\n") => process::exit(3),
        "hangs-when-trapped" | "minds-blank-lines" => by(Right),
        _ => panic!("no such fault"),
    }
}

fn mine(fault: &str, input: &str) -> String {
    use field::Rule::*;
    let fields = field::parse(input);
    let by = |rule| field::output_by(&fields, rule);
    let censuses = || fields.iter().map(|field| field.census(Right));
    let crash = |message| -> String {
        eprintln!("{message}");
        process::exit(3)
    };
    match fault {
        "four-connected" => by(FourConnected),
        "keeps-mines" => by(KeepsOldMinesFrom(0)),
        "saves-differently" => by(Right).replace('\n', " \r\n").trim_end().to_owned(),
        "starts-with-a-blank-line" => format!("\n{}", by(Right)),
        "omits-the-hash" => by(Right).replace('#', ""),
        "omits-line-ends" => by(Right).replace('\n', ""),
        "adds-blank-lines" => by(Right).replace('\n', "\n\n"),
        "colours" => "\x1b[31mCase #1: \x07Nobody\n".to_owned(),
        "recurses" if censuses().any(|census| census.most_blanks > 50_000) => {
            crash("stack overflow")
        }
        "takes-100-mib" => {
            std::hint::black_box(vec![1u8; 100 << 20]);
            by(Right)
        }
        "takes-half-a-second" => {
            thread::sleep(Duration::from_millis(500));
            by(Right)
        }
        "returns-1" => {
            print!("{}", by(Right));
            process::exit(1)
        }
        "takes-100-mib-and-hangs" => {
            let _block = std::hint::black_box(vec![1u8; 100 << 20]);
            hang()
        }
        "takes-2-mib-of-stack" => {
            fill_the_stack();
            by(Right)
        }
        "misses-a-key" => crash("error: mine-misses-a-key not found"),
        "needs-lf" if input.contains('\r') => crash("bad line end"),
        "crashes-on-one-case" if fields.len() == 1 => crash("one case"),
        "crashes-on-one-case" => by(ForgetsIsolated),
        "fails-once" if fs::File::create_new("has-failed").is_ok() => String::new(),
        "minds-the-promise" if censuses().any(|census| !census.shared.is_empty()) => String::new(),
        "minds-the-promise" => by(ParityOfClicks),
        "right" | "recurses" | "needs-lf" | "fails-once" => by(Right),
        _ => panic!("no such fault"),
    }
}
