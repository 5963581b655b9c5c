//! How a real process is started on Unix, and how its end is reported.

use super::{TWO_FIELDS, assert_says, solution, test, with_input};

#[test]
fn stdin_is_a_private_regular_file() {
    let folder = with_input("process-stdin");
    let line = format!("test -f /dev/stdin && {} && echo spoilt >&0", solution("mine-right"));
    test(&folder, "mine a.in", &line).clean();
    assert_eq!((folder.names("."), folder.read("a.in")), (vec!["a.in".into()], TWO_FIELDS.into()));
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
fn only_the_soft_limit_on_core_files_is_lowered() {
    let folder = with_input("process-core");
    let hard = folder.shell("ulimit -Hc").clean();
    folder.shell("ulimit -Sc $(ulimit -Hc); \"$0\" mine a.in --test 'ulimit -Sc > limits; ulimit -Hc >> limits'");
    assert_eq!(folder.read("limits"), format!("0\n{hard}"));
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs::File;
    use std::io::Read;
    use std::os::unix::process::CommandExt;

    use super::*;
    use crate::support::{Run, command, without_hanging};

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
    fn a_terminal_shows_progress() {
        without_hanging(|| {
            let mut terminal = File::options().read(true).write(true).open("/dev/ptmx").unwrap();
            let mut tester = command(["mine", "samples/mine/crlf.in", "--test", "exit 0"]);
            tester.stderr(terminal.try_clone().unwrap()).output().unwrap();
            let mut echo = [0; 17];
            terminal.read_exact(&mut echo).unwrap();
            assert_eq!(&echo, b"0 passed; running");
        });
    }
}
