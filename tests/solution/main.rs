//! A contestant's program for the tests of `--test`: `solution NAME` is right or has that fault.

#[path = "../cli/naive/mod.rs"]
#[expect(dead_code, reason = "only some of the rules are needed")]
mod naive;
#[path = "../../src/base/rng.rs"]
#[expect(dead_code, reason = "only the naive solvers' generators use it")]
mod rng;

use std::io::{self, Read, Write};
use std::time::Duration;
use std::{env, fs, process, thread};

use naive::{cave, field};

fn main() {
    let name = env::args().nth(1).unwrap();
    match &*name {
        "never-reads" => hang(),
        "floods-stdout" => flood(io::stdout()),
        "floods-stderr" => flood(io::stderr()),
        "prints-2-mib-and-later-leaves-a-file" => {
            io::stdout().write_all(&vec![b'\n'; 2 << 20]).unwrap();
            thread::sleep(Duration::from_secs(20));
            return fs::write("was-not-stopped", "").unwrap();
        }
        "starts-from-a-thread" => {
            let mut solution = process::Command::new(env::current_exe().unwrap());
            thread::spawn(move || solution.args(env::args().skip(2)).status());
            hang()
        }
        #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
        "grows-after-its-main-thread" => {
            thread::spawn(|| {
                while fs::read_to_string("/proc/self/status").unwrap().contains("VmHWM") {}
                mine("takes-100-mib-and-hangs", "0")
            });
            end_this_thread();
        }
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

/// Does what `pthread_exit` does, but without unwinding the stack.
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[expect(unsafe_code, reason = "std cannot end the main thread alone")]
fn end_this_thread() {
    const SYS_EXIT: std::ffi::c_long = 60;
    unsafe extern "C" {
        fn syscall(number: std::ffi::c_long, ...) -> std::ffi::c_long;
    }
    // SAFETY: no other thread borrows anything from this one.
    unsafe { syscall(SYS_EXIT, 0) };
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

/// Spends at least 0.1 s in user mode and 0.1 s in the kernel, by Linux's own count.
fn work() {
    const TICKS: u64 = 10;
    let user_and_system_ticks = || -> [u64; 2] {
        let stat = fs::read_to_string("/proc/self/stat").unwrap();
        let fields = Vec::from_iter(stat.rsplit_once(") ").unwrap().1.split(' '));
        [11, 12].map(|index| fields[index].parse().unwrap())
    };
    while user_and_system_ticks()[0] < TICKS {
        (0..1_000_000).for_each(|step| _ = std::hint::black_box(step));
    }
    let (mut random, mut buffer) = (fs::File::open("/dev/urandom").unwrap(), vec![0; 1 << 20]);
    while user_and_system_ticks()[1] < TICKS {
        random.read_exact(&mut buffer).unwrap();
    }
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
        "hangs-when-trapped" => by(Right),
        _ => panic!("no such fault"),
    }
}

fn mine(fault: &str, input: &str) -> String {
    use field::Rule::*;
    let fields = field::parse(input);
    let by = |rule| field::output_by(&fields, rule);
    let has_shared = || fields.iter().any(|field| !field.census(Right).shared.is_empty());
    match fault {
        "four-connected" => by(FourConnected),
        "keeps-mines" => by(KeepsOldMinesFrom(0)),
        "saves-differently" => by(Right).replace('\n', " \r\n").trim_end().to_owned(),
        "adds-blank-lines" => by(Right).replace('\n', "\n\n"),
        "takes-100-mib" => {
            std::hint::black_box(vec![1u8; 100 << 20]);
            by(Right)
        }
        "works-0.2-s" => {
            work();
            by(Right)
        }
        "takes-100-mib-and-hangs" => {
            let _block = std::hint::black_box(vec![1u8; 100 << 20]);
            hang()
        }
        "takes-2-mib-of-stack" => {
            fill_the_stack();
            by(Right)
        }
        "misses-a-key" => {
            eprintln!("error: mine-misses-a-key not found");
            process::exit(3)
        }
        "minds-the-promise" if has_shared() => String::new(),
        "minds-the-promise" => by(ParityOfClicks),
        "right" => by(Right),
        _ => panic!("no such fault"),
    }
}
