//! Pipes, terminals and failing outputs. A fault here shows as a wait that never ends.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::support::{Run, command, feed, without_hanging};

#[test]
fn each_answer_comes_before_the_next_case_and_the_run_ends_with_stdin_open() {
    without_hanging(|| {
        for (problem, turns, ending) in [
            (
                "holedox",
                [("1 1 1\n1 1\n0\n", "Case 1: 0"), ("1 2 1\r1 2\r0\r", "Case 2: 1")],
                "0 0 0\n",
            ),
            (
                "mine",
                [("2\n3 3 0\n", "Case #1: Xiemao"), ("1 1 1\n0 0\n", "Case #2: Fanglaoshi")],
                "",
            ),
        ] {
            let mut child = command([problem]).spawn().unwrap();
            let mut stdin = child.stdin.take().unwrap();
            let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
            for (case, answer) in turns {
                stdin.write_all(case.as_bytes()).unwrap();
                assert_eq!(answers.next().unwrap().unwrap(), answer);
            }
            stdin.write_all(ending.as_bytes()).unwrap();
            assert_eq!(Run::from(child.wait_with_output().unwrap()), Run::new(0, "", ""));
        }
    });
}

#[test]
fn text_that_a_pipe_brings_just_after_the_answers_is_noticed() {
    // A busy machine can keep us from writing in time, but not every time.
    let is_noticed = |_| {
        let mut child = command(["mine"]).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(b"1\n1 1 0\n").unwrap();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        std::thread::sleep(std::time::Duration::from_millis(10));
        _ = stdin.write_all(b"1\n1 1 0\n");
        Run::from(child.wait_with_output().unwrap()).stderr.contains("more text after")
    };
    assert!((0..50).any(is_noticed));
}

#[test]
fn a_size_past_the_limit_is_refused_without_waiting_for_more() {
    without_hanging(|| {
        let mut child = command(["mine"]).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(b"1\n20001 ").unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(2));
    });
}

#[test]
fn a_closed_stdout_ends_the_run_quietly_and_hides_no_failed_check() {
    without_hanging(|| {
        let endless = format!("999999999\n{}", "1 1 0\n".repeat(100_000));
        for (args, input, code) in [
            ("mine", &*endless, 0),
            ("holedox --generate small --seed 1 --cases 99999999999", "", 0),
            ("--help", "", 0),
            ("mine --check samples/mine/crlf.out", "1 1 1 0", 1),
            ("mine --validate", "1 1001 1 0", 1),
        ] {
            let (reader, writer) = std::io::pipe().unwrap();
            let child = command(args.split(' ')).stdout(writer).spawn().unwrap();
            drop(reader);
            assert_eq!(feed(child, input.as_bytes()), Run::new(code, "", ""), "{args}");
        }
    });
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs::File;
    use std::io::Read;

    use super::*;
    use crate::support::Folder;

    fn device(path: &str) -> File {
        File::options().read(true).write(true).open(path).unwrap()
    }

    #[test]
    fn a_full_disk_is_reported() {
        for args in [
            "mine samples/mine/crlf.in",
            "mine --check samples/mine",
            "mine --generate small --seed 1",
            "-h",
        ] {
            let run =
                Run::from(command(args.split(' ')).stdout(device("/dev/full")).output().unwrap());
            let message =
                "gridjudge: cannot write to stdout: No space left on device (os error 28)\n";
            assert_eq!(run, Run::new(2, "", message), "{args}");
        }
    }

    #[test]
    fn a_full_stderr_changes_no_exit_code() {
        let run = Run::from(command(["mine"]).stderr(device("/dev/full")).output().unwrap());
        assert_eq!(run, Run::new(2, "", ""));
    }

    /// The first line on stderr, with a terminal as stdin.
    fn first_message(command: &mut std::process::Command) -> String {
        let mut child = command.stdin(device("/dev/ptmx")).spawn().unwrap();
        let message = BufReader::new(child.stderr.take().unwrap()).lines().next();
        child.kill().unwrap();
        child.wait().unwrap();
        message.unwrap().unwrap()
    }

    #[test]
    fn a_terminal_is_told_what_to_type() {
        without_hanging(|| {
            let prompt = first_message(&mut command(["mine"]));
            assert!(
                prompt
                    .starts_with("gridjudge: reading from the keyboard; type the number of cases"),
                "{prompt}"
            );
        });
    }

    #[test]
    fn checking_at_a_terminal_says_what_it_waits_for() {
        without_hanging(|| {
            let folder = Folder::new("terminal");
            folder.write("tests.zip", b"PK\x03\x04\0\0").write("a.out", "");
            for (args, start) in [
                ("mine --check tests.zip", "gridjudge: tests.zip: this is not a text file"),
                (
                    "mine --check a.out",
                    "gridjudge: no FILE was given, so gridjudge reads the input from stdin",
                ),
                ("mine a.out --check -", "gridjudge: waiting for the expected answers"),
            ] {
                for mode in [None, Some("--test=exit")] {
                    let mut check = command(args.split(' ').chain(mode));
                    let message = first_message(check.current_dir(&folder.0));
                    assert!(message.starts_with(start), "{message}");
                }
            }
        });
    }

    #[test]
    fn a_terminal_gets_colour_unless_it_is_dumb_or_no_color_is_set() {
        without_hanging(|| {
            for (no_color, kind, start) in
                [("", "xterm", b"^[[3"), ("1", "xterm", b"ok  "), ("", "dumb", b"ok  ")]
            {
                // What is written to a terminal's master side is echoed back, with ESC as `^[`.
                let mut terminal = device("/dev/ptmx");
                let mut check =
                    command("mine samples/mine/crlf.in --check samples/mine/crlf.out".split(' '));
                check
                    .env("NO_COLOR", no_color)
                    .env("TERM", kind)
                    .stdout(terminal.try_clone().unwrap());
                assert!(check.status().unwrap().success());
                let mut echo = [0; 4];
                terminal.read_exact(&mut echo).unwrap();
                assert_eq!(&echo, start);
            }
        });
    }
}

#[test]
fn an_endless_golden_file_is_not_read_to_its_end() {
    without_hanging(|| {
        for (line, mode, code) in
            [("y\n", None, 1), ("\n", None, 2), ("y\n", Some("--test=exit"), 2)]
        {
            let args = ["mine", "samples/mine/two-small-boards.in", "--check", "-"];
            let mut child =
                command(args.into_iter().chain(mode)).stdin(Stdio::piped()).spawn().unwrap();
            let (mut stdin, lines) = (child.stdin.take().unwrap(), line.repeat(4096));
            while stdin.write_all(lines.as_bytes()).is_ok() {}
            assert_eq!(child.wait_with_output().unwrap().status.code(), Some(code));
        }
    });
}
