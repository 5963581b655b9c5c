//! `--test`, on the programs of `tests/solution`.

use std::env::consts::EXE_SUFFIX;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::process::Stdio;

use crate::naive::{cave, field};
use crate::support::{Folder, Run, command, sample};

pub const TWO_FIELDS: &str = "2\n3 3 0\n3 3 1\n1 1\n";

/// The shell's line for the solution called `name`.
pub fn solution(name: &str) -> String {
    let path = Path::new(env!("CARGO_BIN_EXE_gridjudge"))
        .with_file_name("examples")
        .join(format!("solution{EXE_SUFFIX}"));
    assert!(path.exists(), "run `cargo test` with no target, which builds {path:?}");
    format!("\"{}\" {name}", path.display())
}

/// Tests the shell's `line`. A busy machine must not cause a time-out that `args` do not ask for.
pub fn test(folder: &Folder, args: &str, line: &str) -> Run {
    let patience = if args.contains("--time-limit") { "" } else { "--time-limit=200" };
    let args = args.split(' ').chain(patience.split_terminator(' ')).chain(["--test", line]);
    command(args).current_dir(&folder.0).output().unwrap().into()
}

/// The report and the saved input of a solution that must fail.
#[track_caller]
fn failure(folder: &Folder, args: &str, name: &str) -> (String, String) {
    let Run { code, stdout, stderr } =
        test(folder, &format!("{args} --save saved"), &solution(name));
    assert_eq!((code, &*stderr), (1, ""), "{stdout}");
    (stdout, folder.read("saved"))
}

#[track_caller]
pub fn assert_says(report: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| report.contains(part)), "not all of {parts:?} in:\n{report}");
}

#[test]
fn right_solutions_pass_the_suite_and_leave_no_file() {
    let folder = Folder::new("test-right");
    for (problem, fault) in [("holedox", "right"), ("mine", "saves-differently")] {
        let line = solution(&format!("{problem}-{fault}"));
        let report = test(&folder, &format!("{problem} --save saved"), &line).clean();
        assert!(report.starts_with("passed: 1"), "{report}");
        assert_says(
            &report,
            &["; the slowest, ", &format!("\nrepeat: gridjudge {problem} --seed ")],
        );
    }
    assert_eq!(folder.names("."), [""; 0]);
}

#[test]
fn a_wrong_holedox_solution_ends_at_a_tiny_legal_input_that_it_fails() {
    let folder = Folder::new("test-holedox");
    for (fault, rule, cases, most_cells) in [
        ("enters-tail", cave::Rule::EntersTail, 1, 12),
        ("remembers-head-and-neck", cave::Rule::Remembers(2), 1, 20),
        ("trusts-a-star", cave::Rule::TrustsHastyAStar, 1, 30),
        ("keeps-stones", cave::Rule::KeepsOldStones, 2, 20),
    ] {
        let (report, input) = failure(&folder, "holedox --seed 1", &format!("holedox-{fault}"));
        let caves = cave::parse(&input);
        assert_eq!(caves.len(), cases, "{report}");
        assert!(
            caves.iter().map(|cave| cave.rows * cave.cols).sum::<i32>() <= most_cells,
            "{report}"
        );
        assert_ne!(cave::output(&caves, rule), cave::output(&caves, cave::Rule::Right));
        assert_says(
            &report,
            &["wrong answer on 0", &format!("):\n{input}\nright answer:\n"), "legend: "],
        );
        assert_eq!(report.contains("case 2 passes alone"), cases == 2, "{report}");
        folder.run("holedox saved --validate --strict").clean();
    }
}

#[test]
fn a_wrong_mine_solution_ends_at_a_tiny_legal_input() {
    let folder = Folder::new("test-mine");
    for (fault, cases) in [("four-connected", 1), ("minds-the-promise", 1), ("keeps-mines", 2)] {
        let (report, input) = failure(&folder, "mine --seed 1", &format!("mine-{fault}"));
        let cells = field::parse(&input).into_iter().map(|field| field.rows * field.cols);
        assert!(cells.len() == cases && cells.sum::<i32>() <= 30, "{report}");
        folder.run("mine saved --validate --strict").clean();
    }
}

#[test]
fn a_stack_overflow_ends_at_the_edge_of_the_largest_region() {
    let (report, input) = failure(&Folder::new("test-deep"), "mine --seed 1", "mine-recurses");
    assert_says(&report, &["crash (exit code 3) on ", "stderr:\n  stack overflow\n"]);
    let [field::Field { rows, cols, mines }] = &field::parse(&input)[..] else {
        panic!("{report}")
    };
    assert!(mines.is_empty() && rows * cols > 50_000, "{report}");
    assert!((rows - 1) * cols <= 50_000 && rows * (cols - 1) <= 50_000, "{report}");
}

#[test]
fn the_report_labels_both_answers_and_escapes_the_solutions() {
    let folder = Folder::new("test-report");
    let (report, _) = failure(folder.write("a.in", TWO_FIELDS), "mine a.in", "mine-colours");
    let (report, repeat) = report.split_once("repeat: ").unwrap();
    let expected = "\
wrong answer on a.in
  the solution printed the same output for 10 different inputs
  the input comes on stdin, so check that the solution reads stdin and not a file
  0 files passed before this one
  shrunk from 2 cases, 18 bytes

input (1 case, 8 bytes):
1
1 1 0

right answer:
  Case #1: Xiemao
the solution's answer:
  <U+001B>[31mCase #1: <U+0007>Nobody

case 1 explained:
  board: 1x1
    a
  legend: * mine, 1-8 number, a letter for each region's blanks
  region a: from (0, 0), border 0, Grundy 1
  regions: 1
  isolated: 0
  xor: 1
  click: 0 0

saved: saved
";
    assert_eq!(report, expected);
    assert!(repeat.starts_with("gridjudge mine a.in --test "), "{repeat}");
    assert_eq!(folder.names("."), ["a.in", "saved"]);
}

#[test]
fn right_values_in_other_text_are_a_wrong_format() {
    let folder = Folder::new("test-format");
    for fault in ["omits-the-hash", "omits-line-ends", "adds-blank-lines"] {
        let (report, _) =
            failure(folder.write("a.in", TWO_FIELDS), "mine a.in", &format!("mine-{fault}"));
        assert!(report.starts_with("wrong format "), "{report}");
    }
}

#[test]
fn the_kind_of_failure_stays_the_same() {
    let folder = Folder::new("test-kind");
    let input = "3\n1 1 0\n1 2 1\n0 0\n1 1 0\n";
    let (report, input) =
        failure(folder.write("a.in", input), "mine a.in", "mine-crashes-on-one-case");
    assert!(report.starts_with("wrong answer") && input.starts_with("2\n"), "{report}");
    assert!(!report.contains("passes alone"), "{report}");
}

#[test]
fn a_failure_that_does_not_repeat_is_called_that() {
    let folder = Folder::new("test-once");
    let (report, _) = failure(folder.write("a.in", TWO_FIELDS), "mine a.in", "mine-fails-once");
    assert_says(&report, &["does not fail every time: the same failure happened in 0 of "]);
}

#[test]
fn a_users_input_is_not_shrunk_if_it_is_unfit_or_its_layout_matters() {
    let folder = Folder::new("test-unshrunk");
    let [unfit, _] = sample("mine/shared-cell-counts-once");
    let line = solution("mine-minds-the-promise");
    let Run { code, stdout, stderr } =
        test(folder.write("a.in", &unfit), "mine a.in --save saved", &line);
    assert_eq!((code, folder.read("saved")), (1, unfit));
    assert_says(
        &stdout,
        &["not shrunk: a judge would never give this input", "touches two regions"],
    );
    assert_says(
        &stderr,
        &["gridjudge: a.in:2: case 1: warning: a judge would never give this input"],
    );

    let crlf = TWO_FIELDS.replace('\n', "\r\n");
    let (report, input) = failure(folder.write("a.in", &crlf), "mine a.in", "mine-needs-lf");
    assert_says(&report, &["the same cases pass in the usual layout"]);
    assert_eq!(input, crlf);
}

#[test]
fn a_solution_that_cannot_read_the_statements_sample_is_told_so() {
    let (report, input) =
        failure(&Folder::new("test-sample"), "holedox --seed 1", "holedox-minds-blank-lines");
    assert!(report.starts_with("crash (exit code 3) on 15-statement-sample\n"), "{report}");
    assert_says(
        &report,
        &[
            "so the fault is in how the solution reads the input",
            "  14 files passed before this one\n",
        ],
    );
    assert_eq!(input, sample("holedox/statement-sample")[0]);
}

#[test]
fn data_on_stdin_gets_a_note_if_the_suite_is_run_and_stays_unread() {
    let folder = Folder::new("test-unused-stdin");
    folder.write("a.in", "0 0 0\n");
    let has_note = |args: &[&str], stdin: Stdio| {
        let mut tester = command([&["holedox", "--test", "exit 0"], args].concat());
        let run = Run::from(tester.current_dir(&folder.0).stdin(stdin).output().unwrap());
        run.stdout.contains(
            "note: the data on stdin was not used; to test it, give `-` as FILE\nrepeat: ",
        )
    };
    let mut file = File::open(folder.0.join("a.in")).unwrap();
    assert!(has_note(&[], file.try_clone().unwrap().into()));
    assert!(!has_note(&["a.in"], file.try_clone().unwrap().into()));
    assert_eq!(io::read_to_string(&mut file).unwrap(), "0 0 0\n");
    assert!(!has_note(&[], file.into()));
    assert!(!has_note(&[], Stdio::null()));

    let (reader, mut writer) = io::pipe().unwrap();
    assert!(!has_note(&[], reader.try_clone().unwrap().into()));
    writer.write_all(b"data").unwrap();
    drop(writer);
    assert!(has_note(&[], reader.try_clone().unwrap().into()));
    assert_eq!(io::read_to_string(&reader).unwrap(), "data");
    assert!(!has_note(&[], reader.into()));
}

#[test]
fn a_folder_runs_against_our_answers_and_a_malformed_file_is_no_pass() {
    let folder = Folder::new("test-folder");
    folder.write("1.in", TWO_FIELDS).write("more/2.in", "1\n1 1 0\n");
    folder.write("more/2.out", "Case #1: Xiemao\r\n");
    let report = test(&folder, "mine . -r", &solution("mine-right")).clean();
    assert_says(
        &report,
        &["passed: 2 files, 3 cases", "repeat: gridjudge mine . --recursive --test"],
    );

    let run = test(folder.write("1.out", "wrong"), "mine . -r", &solution("mine-right"));
    assert!(run.code == 0 && run.stdout.starts_with("passed: 2 files"), "{run:?}");
    assert_says(
        &run.stderr,
        &["1.out: warning: this golden file differs from gridjudge's answers"],
    );

    let run = test(folder.write("3.in", "1\nx"), "mine . -r", &solution("mine-right"));
    assert_eq!((run.code, run.stderr.lines().count()), (2, 2));
    assert!(run.stdout.starts_with("refused: 1 input; passed: 2 files"), "{run:?}");
}

#[test]
#[ignore = "slow"]
fn a_hang_is_a_time_limit_and_shrinks() {
    let folder = Folder::new("test-hang");
    folder.write("a.in", "1 3 2\n1 2\n1 3\n0\n\n1 5 3\n1 4\n1 3\n1 2\n0\n\n0 0 0\n");
    let (report, input) =
        failure(&folder, "holedox a.in --time-limit 1.5", "holedox-hangs-when-trapped");
    assert!(report.starts_with("time limit (1.5 s) on a.in\n"), "{report}");
    assert_eq!(input, "1 2 2\n1 2\n1 1\n0\n\n0 0 0\n");
}

#[test]
fn a_slow_solution_is_told_that_its_answers_are_right() {
    let folder = Folder::new("test-slow");
    folder.write("a.in", "1\n1 1 0\n");
    let (report, _) = failure(&folder, "mine a.in --time-limit 0.1", "mine-takes-half-a-second");
    assert!(report.starts_with("time limit (0.1 s) on a.in\n"), "{report}");
    assert_says(&report, &["and its answers were right", "a higher --time-limit"]);
    assert!(!report.contains("explained"), "{report}");
}

#[test]
fn a_file_of_the_other_problem_gets_the_same_hint_as_when_solving() {
    let folder = Folder::new("test-other-problem");
    for (problem, other) in [("holedox", "mine/two-regions"), ("mine", "holedox/statement-sample")]
    {
        folder.write("a.in", &sample(other)[0]);
        let solving = folder.run(&format!("{problem} a.in")).stderr;
        let hint = solving.lines().find(|line| line.contains("hint: ")).unwrap();
        assert_says(&test(&folder, &format!("{problem} a.in"), "exit 0").stderr, &[hint]);
    }
}

#[cfg(any(target_os = "linux", target_os = "macos", windows))]
#[test]
fn a_memory_limit_stops_the_run_even_behind_a_wrapper() {
    let folder = Folder::new("test-memory-stop");
    folder.write("a.in", "1\n1 1 0\n");
    let line = solution("mine-takes-100-mib-and-hangs");
    let wrapped = if cfg!(windows) {
        format!("cmd /c {line}")
    } else {
        format!("sh -c '{line}; true'; true")
    };
    for line in [line, wrapped] {
        let report = test(&folder, "mine a.in --memory-limit 64 --time-limit 20", &line).stdout;
        let start =
            "memory limit (64 MiB) on a.in\n  the solution was stopped when it had reached ";
        assert!(report.starts_with(start), "{report}");
    }
}

#[test]
fn no_misuse_of_the_pipes_hangs_the_run() {
    let folder = Folder::new("test-pipes");
    // More than a pipe holds, and unfit, so that it is not shrunk.
    folder.write("a.in", format!("1\n1 1 100000\n{}", "0 0\n".repeat(100_000)));
    for (line, args, verdict) in [
        (solution("never-reads"), " --time-limit 0.3", "time limit (0.3 s)"),
        (solution("floods-stderr"), " --time-limit 0.3", "time limit (0.3 s)"),
        (solution("floods-stdout"), "", "wrong answer (stopped for printing too much)"),
        ("echo 0".to_owned(), "", "wrong answer"),
    ] {
        let Run { code, stdout, .. } = test(&folder, &format!("mine a.in{args}"), &line);
        assert!(code == 1 && stdout.starts_with(verdict) && stdout.len() < 3000, "{stdout}");
        assert_says(&stdout, &["too long to show; add --save FILE to write it"]);
    }
}

#[test]
fn a_mistyped_name_is_no_verdict() {
    let folder = Folder::new("test-mistyped");
    let Run { code, stdout, stderr } =
        test(folder.write("a.in", TWO_FIELDS), "mine a.in", "no-such-program");
    assert_eq!((code, &*stdout), (2, ""));
    assert!(stderr.starts_with("gridjudge: cannot start `no-such-program`"), "{stderr}");
}

#[test]
fn a_source_file_or_an_unquoted_command_gets_a_hint() {
    let folder = Folder::new("test-unquoted");
    folder.write("sol.py", "import sys\n").write("bad.in", "x");
    for (args, has_hint) in [
        ("--test absent.cpp", true),
        ("--test python3 sol.py", true),
        ("--test python3 -u sol.py", true),
        ("--check . --test python3 sol.py", true),
        ("--test python3 bad.in", false),
        ("sol.py --test python3", false),
    ] {
        let Run { code, stderr, .. } = folder.run(&format!("mine {args}"));
        let hints = stderr.matches("--test \"python3 sol.py\"").count();
        assert_eq!((code, hints), (2, has_hint.into()), "{stderr}");
    }
}

#[test]
fn an_input_is_saved_even_if_the_solution_prints_nothing() {
    let folder = Folder::new("test-silent");
    let run = test(folder.write("a.in", TWO_FIELDS), "mine a.in --save saved", "exit 0");
    assert!(
        run.stdout.starts_with("wrong answer on a.in\n  the solution printed nothing"),
        "{run:?}"
    );
    assert_eq!((run.code, &*folder.read("saved")), (1, TWO_FIELDS));
}

#[test]
fn a_solution_that_has_read_its_input_has_started() {
    let folder = Folder::new("test-has-read");
    let (report, _) = failure(folder.write("a.in", TWO_FIELDS), "mine a.in", "mine-misses-a-key");
    assert!(report.starts_with("crash (exit code 3)"), "{report}");
}

#[cfg(windows)]
#[test]
fn a_path_with_slashes_gets_the_form_that_the_shell_wants() {
    let run = test(Folder::new("test-slashes").write("a.in", TWO_FIELDS), "mine a.in", "./absent");
    assert_eq!(run.code, 2);
    assert_says(&run.stderr, &["cmd.exe needs backslashes in a path, so try `.\\absent`"]);
}

#[cfg(windows)]
#[test]
fn a_missing_or_mismatched_dll_means_that_the_command_cannot_start() {
    let folder = Folder::new("test-dll");
    folder.write("a.in", TWO_FIELDS);
    for status in [0xc000_0135_u32, 0xc000_0139, 0xc000_007b] {
        let run = test(&folder, "mine a.in", &format!("exit {}", status.cast_signed()));
        assert_eq!((run.code, &*run.stdout), (2, ""));
        assert_says(&run.stderr, &["cannot start", " DLL"]);
    }
}

#[cfg(unix)]
mod unix {
    use super::*;

    #[test]
    fn every_way_of_not_starting_exits_2() {
        let folder = Folder::new("test-not-started");
        folder.write("a.in", TWO_FIELDS);
        for line in ["./a.in", "./absent | cat", "sh absent.sh", "cat absent.txt", "echo 'unclosed"]
        {
            let Run { code, stdout, .. } = test(&folder, "mine a.in", line);
            assert_eq!((code, &*stdout), (2, ""), "{line}");
        }
    }

    #[test]
    fn a_signal_is_named_and_the_printed_command_repeats_the_run() {
        let folder = Folder::new("test-signal");
        let first = test(&folder, "holedox", "sh -c 'kill -SEGV $$'; exit $?");
        assert!(first.stdout.starts_with("crash (signal 11: SIGSEGV"), "{first:?}");
        let (_, repeat) = first.stdout.split_once("repeat: gridjudge").unwrap();
        let second = folder.shell(&format!("\"$0\"{repeat}"));
        // Some shells put a process's number in their message.
        let digitless = |run: Run| run.stdout.replace(char::is_numeric, "");
        assert_eq!(digitless(second), digitless(first));
    }

    #[test]
    fn the_repeat_line_keeps_every_byte_of_the_command_and_a_file_with_a_dash() {
        let folder = Folder::new("test-repeat");
        folder.write("-a.in", TWO_FIELDS);
        for text in ["e\u{301} it\\s \"$x\"", "100%\n\t\u{200b}\\n!"] {
            let line = format!("printf %s '{text}' > seen");
            let mut first = command(["mine", "--test", &line, "--", "-a.in"]);
            let first = Run::from(first.current_dir(&folder.0).output().unwrap());
            let repeat =
                first.stdout.lines().last().unwrap().replace("repeat: gridjudge", "\"$0\"");
            assert_eq!(folder.write("seen", "").shell(&repeat).code, 1, "{repeat}");
            assert_eq!(folder.read("seen"), text);
        }
    }

    #[test]
    fn saving_replaces_a_file_whole_or_not_at_all_and_keeps_a_link() {
        let folder = Folder::new("test-save");
        folder.write("a.in", TWO_FIELDS).write("old", "old");
        folder.shell("chmod 600 old; ln -s old link").clean();
        // The limit comes once the last run has its input.
        let limited = "\"$0\" mine a.in --save link --test 'echo >> runs; [ $(wc -l < runs) -lt 3 ] || prlimit --fsize=4 --pid $(cat pid)'";
        if folder.shell("command -v prlimit").code == 0 {
            let run = folder.shell(&format!("echo $$ > pid; exec {limited}"));
            assert_says(&run.stderr, &["cannot write: File too large"]);
            assert_eq!((run.code, &*folder.read("old")), (2, "old"));
        }
        assert_eq!(test(&folder, "mine a.in --save link", "true").code, 1);
        assert_eq!(folder.read("old"), TWO_FIELDS);
        assert!(folder.shell("test -L link && ls -l old").clean().starts_with("-rw-------"));
    }

    #[test]
    fn saving_to_our_own_stream_keeps_what_is_there() {
        let folder = Folder::new("test-save-stream");
        folder.write("a.in", TWO_FIELDS);
        for target in ["/dev/stdout >> log", "log >> log", "/dev/stderr 2>> log"] {
            folder.write("log", "earlier\n");
            let run = folder.shell(&format!("\"$0\" mine a.in --test true --save {target}"));
            let log = folder.read("log");
            assert!(run.code == 1 && log.starts_with("earlier\n"), "{log}");
            assert_says(&log, &[TWO_FIELDS]);
            assert_says(&(run.stdout + &log), &["wrong answer", "saved: ", "\nrepeat: "]);
        }
    }

    #[test]
    fn a_real_stack_overflow_passes_with_a_larger_stack() {
        let folder = Folder::new("test-stack");
        let line = solution("mine-takes-2-mib-of-stack");
        let run = folder.shell(&format!("ulimit -S -s 1000; \"$0\" mine --test '{line}'"));
        assert_says(&run.stdout, &["crash (", "with a larger stack", "your stack limit is 1000 "]);
    }

    #[test]
    fn a_signal_while_shrinking_ends_the_run_after_the_report() {
        let folder = Folder::new("test-shrinking-interrupted");
        folder.write("a.in", TWO_FIELDS).write("runs", "");
        folder.write(
            "wrong",
            "echo >> runs; wc -l; [ $(wc -l < runs) -lt 4 ] || { kill $(cat pid); sleep 99; }",
        );
        let tester = "echo $$ > pid; exec \"$0\" mine a.in --test \"sh wrong\" --save saved";
        let run = folder.shell(&format!("sh -c '{tester}' \"$0\"; echo status $?"));
        assert_says(
            &run.stdout,
            &["wrong answer on a.in\n  interrupted", "\nrepeat: ", "\nstatus 143"],
        );
        assert_eq!(folder.read("saved"), "1\n3 3 0\n");
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::fs;
    use std::io::Read;
    use std::os::unix::process::ExitStatusExt;
    use std::time::Duration;

    use super::*;
    use crate::support::without_hanging;

    /// Starts a child, and a grandchild that leaves the process group.
    const WRAPPER: &str = "sleep 999 & echo $! >> pids; \
                           setsid sh -c 'sleep 999 & echo $! >> pids; wait' & wait";

    fn with_unfit_input(name: &str) -> Folder {
        let folder = Folder::new(name);
        folder.write("a.in", "1\n1001 1 0\n").write("pids", "");
        folder
    }

    fn assert_none_is_left(folder: &Folder, runs: usize) {
        let pids = folder.read("pids");
        assert_eq!(pids.lines().count(), 2 * runs);
        assert!(pids.lines().all(|pid| fs::metadata(format!("/proc/{pid}")).is_err()), "{pids}");
    }

    #[test]
    fn nothing_survives_a_time_out() {
        let folder = with_unfit_input("test-survivors");
        assert_eq!(test(&folder, "mine a.in --time-limit 1.5", WRAPPER).code, 1);
        assert_none_is_left(&folder, 2);
    }

    #[test]
    fn nothing_survives_a_signal_to_end() {
        without_hanging(|| {
            let folder = with_unfit_input("test-interrupted");
            let mut tester = command(["mine", "a.in", "--time-limit=999", "--test", WRAPPER]);
            let mut tester = tester.current_dir(&folder.0).spawn().unwrap();
            while folder.read("pids").lines().count() < 2 {
                std::thread::sleep(Duration::from_millis(10));
            }
            // Ctrl-C takes the same path, but tests that run in the background ignore SIGINT.
            folder.shell(&format!("kill -TERM {}", tester.id())).clean();
            assert_eq!(tester.wait().unwrap().signal(), Some(15));
            assert_none_is_left(&folder, 1);
        });
    }

    /// A read-only folder does not stop root. A path that leaves no room for the draft's name does.
    #[test]
    fn a_file_is_saved_in_place_if_no_draft_can_be_made() {
        let folder = Folder::new("test-save-in-place");
        folder.write("a.in", TWO_FIELDS).write("old", "old");
        let args = format!("mine a.in --save {}old", "./".repeat(2040));
        assert_eq!(test(&folder, &args, "true").code, 1);
        assert_eq!(folder.read("old"), TWO_FIELDS);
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
