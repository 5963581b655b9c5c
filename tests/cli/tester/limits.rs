//! How the time, memory and output of a real process are measured and limited.

use super::{ILLEGAL_FIELD, assert_says, solution, test, verdict_only, with_input};
use crate::support::{Folder, Run};

#[cfg(any(target_os = "linux", target_os = "macos", windows))]
#[test]
fn a_memory_limit_stops_the_run_however_the_solution_was_started() {
    let folder = with_input("test-memory-stop");
    let line = solution("mine-takes-100-mib-and-hangs");
    let wrapped = if cfg!(windows) {
        format!("cmd /c {line}")
    } else {
        format!("sh -c '{line}; true'; true")
    };
    let from_a_thread = solution("starts-from-a-thread mine-takes-100-mib-and-hangs");
    let without_main_thread = cfg!(all(target_os = "linux", target_arch = "x86_64"))
        .then(|| solution("grows-after-its-main-thread"));
    for line in [line, wrapped, from_a_thread].into_iter().chain(without_main_thread) {
        let args = "--memory-limit 64 --time-limit 20";
        let stopped = "memory limit (64 MiB)\n      the solution was stopped when it had reached ";
        assert_says(&verdict_only(&folder, args, &line).stdout, &[stopped]);
    }
}

#[test]
fn a_solution_that_prints_too_much_does_not_get_to_its_end() {
    let folder = Folder::new("test-flood");
    let line = solution("prints-2-mib-and-later-leaves-a-file");
    let run = test(folder.write("a.in", ILLEGAL_FIELD), "mine a.in", &line);
    assert_says(&run.stdout, &["wrong answer (stopped for printing too much) on a.in\n"]);
    assert_eq!(folder.names("."), ["a.in"]);
}

#[test]
fn no_misuse_of_the_pipes_hangs_the_run() {
    let folder = Folder::new("test-pipes");
    // This is more than a pipe holds.
    folder.write("a.in", format!("1\n1 1 100000\n{}", "0 0\n".repeat(100_000)));
    for (line, args, verdict) in [
        (solution("never-reads"), "--time-limit 0.1", "time limit (0.1 s)"),
        (solution("floods-stderr"), "--time-limit 0.1", "time limit (0.1 s)"),
        (solution("floods-stdout"), "", "wrong answer (stopped for printing too much)"),
        ("echo 0".to_owned(), "", "wrong answer"),
    ] {
        let Run { code, stdout, .. } = verdict_only(&folder, args, &line);
        assert!(code == 1 && stdout.contains(verdict) && stdout.len() < 3000, "{stdout}");
    }
}

#[cfg(unix)]
#[test]
fn memory_behind_a_wrapper_counts() {
    let folder = with_input("process-memory");
    let line = format!("sh -c '{}; true'; true", solution("mine-takes-100-mib"));
    let Run { code, stdout, .. } = verdict_only(&folder, "--memory-limit 90", &line);
    assert!(code == 1 && stdout.contains("a.in: memory limit (90 MiB)\n"), "{stdout}");
    // The run is stopped somewhere between the limit and the solution's full size.
    let peak =
        stdout.lines().find(|line| line.ends_with(" MiB")).unwrap().rsplit(' ').nth(1).unwrap();
    assert!((90.0..110.0).contains(&peak.parse::<f64>().unwrap()), "{stdout}");
    assert_says(&stdout, &[" --memory-limit 90\n"]);
    assert_says(
        &test(&folder, "mine a.in --memory-limit 120", &line).clean(),
        &["most memory: 10"],
    );
}

#[cfg(unix)]
#[test]
fn our_own_memory_does_not_count() {
    let folder = Folder::new("process-own-memory");
    folder.write("a.in", format!("1\n1 1 0\n{}", " ".repeat(40 << 20)));
    test(&folder, "mine a.in --memory-limit 20", "echo 'Case #1: Xiemao'").clean();
}

#[cfg(target_os = "linux")]
#[test]
fn cpu_time_is_the_sum_of_user_time_and_system_time() {
    let report = test(&with_input("test-cpu"), "mine a.in", &solution("mine-works-0.2-s")).clean();
    let figure = |label| -> f64 {
        report.split_once(label).unwrap().1.split(' ').next().unwrap().parse().unwrap()
    };
    assert!((0.2..=figure(" took ") + 0.01).contains(&figure("most CPU time: ")), "{report}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_time_limit_gives_the_cpu_time_of_all_that_was_killed() {
    let folder = Folder::new("process-cpu");
    folder.write("a.in", ILLEGAL_FIELD);
    let report = |line| verdict_only(&folder, "--time-limit 0.3", line).stdout;
    assert_says(&report("sleep 99; true"), &["; it used 0.0", " s of CPU time and "]);
    let busy = report("sh -c 'while :; do :; done'; true");
    assert!(busy.contains(" s of CPU time") && !busy.contains("used 0.00 s"), "{busy}");
}
