//! No process of a solution outlives its run or its limits.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command};
use std::time::Duration;
use std::{fs, thread};

use super::{ILLEGAL_FIELD, assert_says, solution, verdict_only, with_input};
use crate::support::{Folder, Run, command, without_hanging};

/// Starts a child, and a grandchild that leaves the process group.
const WRAPPER: &str = "sleep 999 & echo $! >> pids; \
                       setsid sh -c 'sleep 999 & echo $! >> pids; wait' & wait";

fn with_illegal_input(name: &str) -> Folder {
    let folder = Folder::new(name);
    folder.write("a.in", ILLEGAL_FIELD).write("pids", "");
    folder
}

fn assert_none_is_left(folder: &Folder, runs: usize) {
    let pids = folder.read("pids");
    assert_eq!(pids.lines().count(), 2 * runs);
    assert!(pids.lines().all(|pid| fs::metadata(format!("/proc/{pid}")).is_err()), "{pids}");
}

fn is_running(pid: &str) -> bool {
    fs::read_to_string(format!("/proc/{}/stat", pid.trim())).is_ok_and(|stat| !stat.contains(") Z"))
}

#[test]
fn nothing_survives_a_time_out() {
    let folder = with_illegal_input("test-survivors");
    assert_eq!(verdict_only(&folder, "--time-limit 1", WRAPPER).code, 1);
    assert_none_is_left(&folder, 2);
}

#[test]
fn nothing_survives_a_signal_to_end() {
    without_hanging(|| {
        let folder = with_illegal_input("test-interrupted");
        let mut tester = command(["mine", "a.in", "--time-limit=999", "--test", WRAPPER]);
        let mut tester = tester.current_dir(&folder.0).spawn().unwrap();
        while folder.read("pids").lines().count() < 2 {
            thread::sleep(Duration::from_millis(10));
        }
        // Ctrl-C takes the same path, but tests that run in the background ignore SIGINT.
        folder.shell(&format!("kill -TERM {}", tester.id())).clean();
        assert_eq!(tester.wait().unwrap().signal(), Some(15));
        assert_none_is_left(&folder, 1);
    });
}

#[test]
fn nothing_survives_our_being_killed() {
    without_hanging(|| {
        let folder = with_input("process-killed");
        folder.write("pid", "");
        let line = "setsid sleep 999 & echo $! > pid; wait";
        let mut tester = command(["mine", "a.in", "--time-limit=999", "--test", line]);
        let mut tester = tester.current_dir(&folder.0).spawn().unwrap();
        while folder.read("pid").is_empty() {
            thread::sleep(Duration::from_millis(10));
        }
        tester.kill().and_then(|()| tester.wait()).unwrap();
        while is_running(&folder.read("pid")) {
            thread::sleep(Duration::from_millis(10));
        }
        assert_eq!(folder.names("."), ["a.in", "pid"]);
    });
}

#[test]
fn the_orphan_of_an_inherited_background_job_is_spared() {
    let folder = with_input("process-spared");
    // The job leaves its child while the solution runs.
    folder.write("job", "until [ -e started ]; do sleep 0.01; done; sleep 99 & echo $! > pid");
    folder.write("solution", "touch started; until [ -s pid ]; do sleep 0.01; done; sleep 0.2");
    folder.shell(
        "sh job > /dev/null 2>&1 & exec \"$0\" mine a.in --check /dev/null --test 'sh solution'",
    );
    let pid = folder.read("pid");
    assert!(is_running(&pid));
    Command::new("sh").args(["-c", &format!("kill {pid}")]).status().unwrap();
}

#[test]
fn the_limits_hold_while_we_are_suspended_and_a_right_solution_still_passes() {
    without_hanging(|| {
        for (limit, name, verdict) in [
            ("--time-limit 0.5", "never-reads", "time limit (0.5 s)"),
            ("--time-limit 999 --memory-limit 64", "mine-takes-100-mib-and-hangs", "memory limit"),
            ("--time-limit 999", "mine-right", "total: 1 passed"),
        ] {
            let folder = with_illegal_input("test-suspended");
            folder.write("a.out", "Case #1: Xiemao\n");
            let once = "[ -s pids ] || { kill -STOP $(cat tester); echo $$ > pids; }";
            folder.write("solution", format!("{once}; exec {}", solution(name)));
            let tester = format!(
                "echo $$ > tester; exec \"$0\" mine --check . {limit} --test 'sh solution'"
            );
            thread::scope(|scope| {
                let run = scope.spawn(|| folder.shell(&tester));
                while folder.read("pids").is_empty() || is_running(&folder.read("pids")) {
                    thread::sleep(Duration::from_millis(10));
                }
                folder.shell("kill -CONT $(cat tester)").clean();
                assert_says(&run.join().unwrap().stdout, &[verdict]);
            });
        }
    });
}

#[test]
fn a_solution_may_print_more_than_a_pipe_holds_while_we_are_suspended() {
    without_hanging(|| {
        let folder = Folder::new("test-suspended-output");
        folder.write("a.in", format!("20000\n{}", "1 1 0\n".repeat(20_000))).write("pids", "");
        let output = format!("head -c 300000 /dev/zero >&2; exec {}", solution("mine-right"));
        folder.write("solution", format!("kill -STOP $(cat tester); echo $$ >> pids; {output}"));
        let tester =
            "echo $$ > tester; exec \"$0\" mine a.in --time-limit 999 --test 'sh solution'";
        thread::scope(|scope| {
            let run = scope.spawn(|| folder.shell(tester));
            while folder.read("pids").is_empty() || is_running(&folder.read("pids")) {
                thread::sleep(Duration::from_millis(10));
            }
            folder.shell("kill -CONT $(cat tester)").clean();
            assert!(run.join().unwrap().stdout.starts_with("passed: "));
        });
    });
}

/// Starts a test of 150 short runs, in a process group of its own.
fn many_runs(folder: &Folder) -> Child {
    for number in 0..150 {
        folder.write(&format!("{number}.in"), "0 0 0\n");
    }
    let mut tester = command(["holedox", ".", "--time-limit=999", "--test", ":"]);
    tester.current_dir(&folder.0).process_group(0).spawn().unwrap()
}

#[test]
#[ignore = "slow"]
fn stopping_and_continuing_at_any_moment_does_not_freeze_us() {
    for signal in ["TSTP", "STOP"] {
        without_hanging(move || {
            let folder = Folder::new("test-stop-and-go");
            let tester = many_runs(&folder);
            let group = tester.id();
            let pause = "i=0; while [ $i -lt 100 ]; do i=$((i + 1)); done";
            let storm =
                format!("while kill -{signal} -{group} && kill -CONT -{group}; do {pause}; done");
            thread::scope(|scope| {
                scope.spawn(|| folder.shell(&storm));
                let report = Run::from(tester.wait_with_output().unwrap()).clean();
                assert_says(&report, &["passed: 150 files"]);
            });
        });
    }
}

#[test]
#[ignore = "slow"]
fn a_signal_to_end_at_any_moment_gives_no_error() {
    let folder = Folder::new("test-end-at-any-moment");
    for millis in 10..70 {
        let tester = many_runs(&folder);
        thread::sleep(Duration::from_millis(millis));
        folder.shell(&format!("kill -TERM -{}", tester.id()));
        assert_eq!(String::from_utf8(tester.wait_with_output().unwrap().stderr).unwrap(), "");
    }
}
