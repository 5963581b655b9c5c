//! How `--test` starts and measures a real process on Unix.

use crate::support::{Folder, Run};
use crate::test::{TWO_FIELDS, assert_says, solution, test};

fn with_input(name: &str) -> Folder {
    let folder = Folder::new(name);
    folder.write("a.in", TWO_FIELDS);
    folder
}

#[test]
fn stdin_is_a_private_regular_file() {
    let folder = with_input("process-stdin");
    let line = format!("test -f /dev/stdin && {} && echo spoilt >&0", solution("mine-right"));
    test(&folder, "mine a.in", &line).clean();
    assert_eq!((folder.names("."), folder.read("a.in")), (vec!["a.in".into()], TWO_FIELDS.into()));
}

#[test]
fn memory_behind_a_wrapper_counts() {
    let folder = with_input("process-memory");
    let line = format!("sh -c '{}; true'; true", solution("mine-takes-100-mib"));
    let Run { code, stdout, .. } = test(&folder, "mine a.in --memory-limit 90", &line);
    assert!(code == 1 && stdout.starts_with("memory limit (90 MiB) on a.in\n"), "{stdout}");
    // The run is stopped somewhere between the limit and the solution's full size.
    let peak = stdout.lines().nth(1).unwrap().rsplit(' ').nth(1).unwrap();
    assert!((90.0..110.0).contains(&peak.parse::<f64>().unwrap()), "{stdout}");
    assert_says(&stdout, &["\n1 1 0\n", " --memory-limit 90\n"]);
    assert_says(
        &test(&folder, "mine a.in --memory-limit 120", &line).clean(),
        &["most memory: 10"],
    );
}

#[test]
fn our_own_memory_does_not_count() {
    let folder = Folder::new("process-own-memory");
    folder.write("a.in", format!("1\n1 1 0\n{}", " ".repeat(40 << 20)));
    test(&folder, "mine a.in --memory-limit 20", "echo 'Case #1: Xiemao'").clean();
}

#[test]
fn signals_from_outside_are_named() {
    for name in ["TERM", "XCPU"] {
        let run = test(&with_input("process-signals"), "mine a.in", &format!("kill -{name} $$"));
        assert_says(&run.stdout, &["crash (signal ", &format!(": SIG{name}, ")]);
    }
}

#[test]
fn the_supervisor_outlives_a_signal_to_end() {
    let line = format!("kill -TERM $PPID; {}", solution("mine-right"));
    test(&with_input("process-supervisor"), "mine a.in", &line).clean();
}

#[test]
fn an_error_of_our_own_is_called_that_and_loses_no_failure() {
    const OWN_ERROR: &str = "gridjudge itself could not set up a run";
    let folder = with_input("process-own-error");
    let kills_the_second_supervisor = "cat; [ -e ran ] && kill -KILL $PPID; touch ran";
    let run = test(&folder, "mine a.in --save saved", kills_the_second_supervisor);
    assert!(run.code == 2 && run.stdout.starts_with("wrong answer on a.in\n"), "{run:?}");
    assert_says(&run.stderr, &[OWN_ERROR]);
    assert_eq!(folder.read("saved"), TWO_FIELDS);

    folder.write("t/1.in", TWO_FIELDS).write("t/1.out", "7").write("t/2.in", TWO_FIELDS);
    folder.write("t/2.out", "7").shell("rm ran").clean();
    let run = test(&folder, "mine --check t", kills_the_second_supervisor);
    assert_says(&run.stdout, &["total: 0 passed, 1 failed, 1 not checked\nshrink: "]);
    assert_says(&run.stderr, &[OWN_ERROR]);
}

#[test]
fn only_the_first_run_can_show_that_the_command_does_not_start() {
    let folder = with_input("process-second-start");
    let line = format!("[ -e ran ] && exit 127; touch ran; {}", solution("mine-right"));
    let Run { code, stdout, .. } = test(&folder, "mine a.in a.in", &line);
    assert!(code == 1 && stdout.starts_with("crash (exit code 127)"), "{stdout}");

    folder.write("b.in", TWO_FIELDS).shell("rm ran; \"$0\" mine --record .").clean();
    let Run { code, stdout, .. } = test(&folder, "mine --check .", &line);
    assert!(code == 1 && stdout.contains("b.in: crash (exit code 127)"), "{stdout}");
}

#[test]
fn only_the_soft_limit_on_core_files_is_lowered() {
    let folder = with_input("process-core");
    let hard = folder.shell("ulimit -Hc").clean();
    folder.shell("ulimit -Sc $(ulimit -Hc); \"$0\" mine a.in --test 'ulimit -Sc > limits; ulimit -Hc >> limits'");
    assert_eq!(folder.read("limits"), format!("0\n{hard}"));
}

#[cfg(target_os = "linux")]
mod linux {
    use std::os::unix::process::CommandExt;
    use std::process::Command;
    use std::time::Duration;
    use std::{fs, thread};

    use super::*;
    use crate::support::{command, without_hanging};

    fn is_running(pid: &str) -> bool {
        fs::read_to_string(format!("/proc/{}/stat", pid.trim()))
            .is_ok_and(|stat| !stat.contains(") Z"))
    }

    #[test]
    fn a_run_goes_on_if_our_own_file_is_deleted() {
        let folder = with_input("process-deleted");
        let run = folder.shell("cp \"$0\" copy; ./copy mine a.in --test 'rm -f copy; wc -l'");
        assert_eq!((run.code, &*run.stderr), (1, ""));
        assert_says(&run.stdout, &["shrunk from 2 cases"]);
    }

    #[test]
    fn the_core_limit_is_the_one_that_also_stops_a_piped_dump() {
        let folder = with_input("process-piped-core");
        test(&folder, "mine a.in", "grep 'core file' /proc/self/limits > limits");
        let limits = folder.read("limits");
        let [.., soft, hard, _] = Vec::from_iter(limits.split_whitespace())[..] else { panic!() };
        assert_eq!(soft, if hard == "0" { "0" } else { "1" });
    }

    #[test]
    fn a_solution_that_opens_dev_stdin_has_started() {
        let line = "cat /dev/stdin > /dev/null; exit 127";
        let Run { code, stdout, .. } = test(&with_input("process-dev-stdin"), "mine a.in", line);
        assert!(code == 1 && stdout.starts_with("crash (exit code 127)"), "{stdout}");
    }

    #[test]
    fn a_time_limit_gives_the_cpu_time_of_all_that_was_killed() {
        let folder = Folder::new("process-cpu");
        folder.write("a.in", "1\n1001 1 0\n");
        let report = |line| test(&folder, "mine a.in --time-limit 0.5", line).stdout;
        assert_says(&report("sleep 99; true"), &[", and used 0.0", " s of CPU time\n"]);
        let busy = report("sh -c 'while :; do :; done'; true");
        assert!(busy.contains(" s of CPU time") && !busy.contains("used 0.00 s"), "{busy}");
    }

    #[test]
    #[expect(unsafe_code, reason = "std cannot set a signal's action")]
    fn it_works_with_sigchld_ignored() {
        unsafe extern "C" {
            fn signal(signal: i32, handler: usize) -> usize;
        }
        let folder = with_input("process-sigchld");
        let mut tester = command(["mine", "a.in", "--test", &solution("mine-right")]);
        // SAFETY: `signal` may be called after a fork, and ignoring a signal runs no code.
        unsafe {
            tester.pre_exec(|| {
                signal(17, 1);
                Ok(())
            })
        };
        Run::from(tester.current_dir(&folder.0).output().unwrap()).clean();
    }

    #[test]
    fn the_orphan_of_an_inherited_background_job_is_spared() {
        let folder = with_input("process-spared");
        // The job leaves its child while the solution runs.
        folder.write("job", "until [ -e started ]; do sleep 0.01; done; sleep 99 & echo $! > pid");
        folder.write("solution", "touch started; until [ -s pid ]; do sleep 0.01; done; sleep 0.2");
        folder.shell("sh job > /dev/null 2>&1 & exec \"$0\" mine a.in --test 'sh solution'");
        let pid = folder.read("pid");
        assert!(is_running(&pid));
        Command::new("sh").args(["-c", &format!("kill {pid}")]).status().unwrap();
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
}
