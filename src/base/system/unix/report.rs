//! The report that a [`super::supervisor`] sends at the end of a run. It is a line of numbers,
//! followed by the stdout and the stderr. The numbers end with the line numbers of the stderr. Any
//! other text is an error message.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use crate::base::system::{Exit, Stderr, StderrLine, Usage};

pub fn write(Exit { status, was_stopped, usage, stdout, stderr, .. }: &Exit) -> Vec<u8> {
    let numbers = [
        status.into_raw() as u64,
        u64::from(*was_stopped),
        usage.wall.as_micros() as u64,
        u64::from(usage.cpu.is_some()),
        usage.cpu.unwrap_or_default().as_micros() as u64,
        usage.peak_bytes,
        stdout.len() as u64,
        stderr.bytes,
    ];
    let numbers = numbers.into_iter().chain(stderr.lines.iter().map(|line| line.number));
    let line = Vec::from_iter(numbers.map(|number| number.to_string())).join(" ") + "\n";
    let mut report = [line.as_bytes(), stdout].concat();
    report.extend(stderr.lines.iter().flat_map(|line| &line.text));
    report
}

pub fn read(report: &[u8]) -> Option<Exit> {
    let (line, output) = report.split_at(report.iter().position(|&byte| byte == b'\n')? + 1);
    let numbers =
        Vec::from_iter(str::from_utf8(line).ok()?.split_whitespace().flat_map(str::parse));
    let (&[status, was_stopped, wall, has_cpu, cpu, peak_bytes, stdout_bytes, bytes], line_numbers) =
        numbers.split_first_chunk::<8>()?;
    let (stdout, stderr) = output.split_at_checked(stdout_bytes as usize)?;
    let lines = stderr.split_inclusive(|&byte| byte == b'\n').zip(line_numbers);
    let lines = lines.map(|(text, &number)| StderrLine { number, text: text.into() }).collect();
    let status = ExitStatus::from_raw(status as i32);
    let cpu = (has_cpu == 1).then(|| Duration::from_micros(cpu));
    Some(Exit {
        status,
        was_stopped: was_stopped == 1,
        found_no_program: matches!(status.code(), Some(126 | 127)),
        usage: Usage { wall: Duration::from_micros(wall), cpu, peak_bytes },
        stdout: stdout.into(),
        stderr: Stderr { lines, bytes },
    })
}
