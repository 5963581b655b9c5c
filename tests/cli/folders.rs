//! What the modes that take a folder read, skip and write.

use crate::support::{Folder, PROBLEMS, Run, utf16};
use crate::tester::{solution, test};

const INPUT: &str = "1\n1 1 0\n";
const RIGHT: &str = "Case #1: Xiemao\n";
const WRONG: &str = "Case #1: Fanglaoshi\n";

/// Runs in `folder`, and gives paths the same separator on every platform.
fn run(folder: &Folder, args: &str) -> Run {
    let Run { code, stdout, stderr } = folder.run(&format!("mine {args}")).without_times();
    Run::new(code, &stdout.replace('\\', "/"), &stderr.replace('\\', "/"))
}

/// The inputs that a check passed, in order.
fn passed(run: &Run) -> Vec<&str> {
    run.stdout.lines().filter_map(|line| line.strip_prefix("ok    ")?.split(':').next()).collect()
}

#[test]
fn sub_folders_are_read_with_the_flag() {
    let folder = Folder::new("sub-folders");
    folder.write("d/1.in", INPUT).write("d/1.ans", RIGHT).write("d/notes/todo.txt", "");
    folder.write("d/group/deep/1.in", INPUT).write("d/group/deep/1.ans", WRONG);
    for flag in ["-r", "--recursive"] {
        let Run { code, stdout, stderr } = run(&folder, &format!("--check d {flag}"));
        assert_eq!((code, &*stderr), (1, ""));
        assert!(
            stdout.contains("      golden file: d/group/deep/1.ans\ntotal: 1 passed, 1 failed"),
            "{stdout}"
        );
    }
    let message =
        "gridjudge: .: the folder has no NAME.in file; add --recursive to read its sub-folders\n";
    assert_eq!(run(&folder, "--check ."), Run::new(2, "", message));
}

#[test]
fn names_with_a_leading_dot_are_skipped_and_numbers_sort_as_numbers() {
    let folder = Folder::new("order");
    for name in ["10", "2", "1", "a10b2", "a10b10", "a9", "003"] {
        folder.write(&format!("{name}.in"), INPUT).write(&format!("{name}.out"), RIGHT);
    }
    folder.write("._1.in", "\0").write(".#1.in", "").write("._1.out", "").write(".git/1.in", "");
    for args in ["--check .", "--check . -r"] {
        let run = run(&folder, args);
        let order =
            ["1", "2", "003", "10", "a9", "a10b2", "a10b10"].map(|name| format!("./{name}.in"));
        assert_eq!((run.code, &*run.stderr), (0, ""));
        assert_eq!(passed(&run), order);
    }
}

#[test]
fn validating_a_folder_gives_its_worst_result() {
    let folder = Folder::new("validate-folder");
    let summary = "./1.in: valid mine input, 1 case\n";
    assert_eq!(run(folder.write("1.in", INPUT), "--validate ."), Run::new(0, summary, ""));
    assert_eq!(run(folder.write("2.in", "1 1 1 0"), "--validate . --strict").code, 1);
    let Run { code, stdout, .. } =
        run(folder.write("3.in", "x").write("4.in", "1 1001 1 0"), "--validate .");
    assert_eq!((code, stdout.lines().count()), (2, 3));
}

#[test]
fn recording_writes_only_what_is_missing() {
    let folder = Folder::new("record");
    folder
        .write("1.in", INPUT)
        .write("1.OUT", WRONG)
        .write("2.in", "2\n1 1 0\nx")
        .write("3.in", INPUT);
    let Run { code, stdout, stderr } = run(&folder, "--record .");
    assert_eq!(
        (code, &*stdout),
        (2, "wrote ./3.out\ntotal: 1 written, 1 already there, 1 skipped\n")
    );
    assert!(stderr.contains("gridjudge: ./2.in:3: case 2: "), "{stderr}");
    assert_eq!(folder.names("."), ["1.OUT", "1.in", "2.in", "3.in", "3.out"]);
    assert_eq!([folder.read("1.OUT"), folder.read("3.out")], [WRONG, RIGHT]);
}

#[test]
fn recording_follows_the_extension_of_the_folder_or_else_of_the_tree() {
    let folder = Folder::new("record-ans");
    folder
        .write("a/1.in", INPUT)
        .write("a/1.ans", RIGHT)
        .write("a/2.in", INPUT)
        .write("new/1.in", INPUT);
    folder.write("o/1.in", INPUT).write("o/1.out", RIGHT).write("o/2.in", INPUT);
    let written = "wrote ./a/2.ans\nwrote ./new/1.ans\nwrote ./o/2.out\n\
                   total: 3 written, 2 already there, 0 skipped\n";
    assert_eq!(run(&folder, "--record . -r").clean(), written);
    assert_eq!(passed(&run(&folder, "--check . -r")).len(), 5);
}

#[test]
fn a_compiled_program_is_no_golden_file() {
    const WARNING: &str = "gridjudge: ./a.out: warning: this file is not used, because it is not \
                           text, and looks like a compiled program\n";
    for program in [&b"\x7fELF\x02\x01\x01\0"[..], b"MZ\x90\0\x03", b"\xcf\xfa\xed\xfe\x0c\0\0"] {
        let folder = Folder::new("program");
        folder.write("a.in", INPUT).write("a.out", program);
        let unchecked = run(&folder, "--check .");
        assert!(unchecked.code == 2 && unchecked.stderr.starts_with(WARNING), "{unchecked:?}");
        assert!(unchecked.stderr.contains("no golden file; expected a.ans;"), "{unchecked:?}");
        let total = "total: 1 written, 0 already there, 0 skipped\n";
        let written = format!("wrote ./a.ans\n{total}");
        assert_eq!(run(&folder, "--record ."), Run::new(0, &written, WARNING));
        run(&folder, "--record .").clean();
        let checked = run(&folder, "--check .");
        assert_eq!((checked.code, passed(&checked), &*checked.stderr), (0, vec!["./a.in"], ""));
        for args in ["a.in --check a.out", "a.in --check a.out --test exit"] {
            let Run { code, stderr, .. } = run(&folder, args);
            assert!(code == 2 && stderr.contains("looks like a compiled program"), "{stderr}");
        }
        assert!(!run(&folder, "a.in --test exit --save a.in").stdout.contains("a.out"));
    }
}

#[test]
fn a_golden_file_in_utf_16_or_with_a_stray_nul_is_still_a_golden_file() {
    let with_mark = utf16(RIGHT, u16::to_le_bytes);
    for (golden, code) in [(&with_mark[..], 0), (&with_mark[2..], 1), (b"Case #1: Xiemao\0\n", 1)] {
        let folder = Folder::new("not-a-program");
        let checked = run(folder.write("a.in", INPUT).write("a.out", golden), "--check .");
        assert_eq!((checked.code, &*checked.stderr), (code, ""));
    }
}

#[test]
fn an_input_without_numbers_is_neither_recorded_nor_checked() {
    for problem in PROBLEMS {
        for empty in [&b""[..], b"\r\n", b"\xff\xfe"] {
            let folder = Folder::new("no-numbers");
            let recorded = folder.write("1.in", empty).run(&format!("{problem} --record ."));
            assert_eq!((recorded.code, folder.names(".").len()), (2, 1));
            let checked = folder.write("1.out", "").run(&format!("{problem} --check ."));
            assert!(checked.stdout.contains("total: 0 passed, 0 failed, 1 not checked"));
            assert_eq!((checked.code, checked.stderr.lines().count()), (2, 1));
        }
    }
}

#[test]
fn a_golden_file_whose_name_notepad_has_changed_is_named_where_it_is_missed() {
    let folder = Folder::new("notepad");
    folder.write("new.in", INPUT).write("new.ANS.TXT", RIGHT).write("new.txt", "");
    for (args, code) in [("--check .", 2), ("--record .", 0)] {
        let run = run(&folder, args);
        let warning =
            "./new.ANS.TXT: warning: this file is not used, because its name ends in .txt";
        assert!(run.stderr.contains(warning) && !run.stderr.contains("new.txt"), "{run:?}");
        assert_eq!(run.code, code);
    }
}

#[test]
fn several_folders_get_one_total_and_a_bad_folder_stops_no_other() {
    let folder = Folder::new("several-folders");
    folder.write("a/1.in", INPUT).write("b/1.in", INPUT).write("empty/notes", "");
    let written = "wrote a/1.out\nwrote b/1.out\ntotal: 2 written, 0 already there, 0 skipped\n";
    assert_eq!(run(&folder, "--record a b a").clean(), written);
    assert_eq!(passed(&run(&folder, "--check a b")), ["a/1.in", "b/1.in"]);
    for (args, code, total) in [
        ("--check a b -r", 0, "total: 2 passed, 0 failed, 0 not checked"),
        ("--check a b --test exit", 1, "total: 0 passed, 2 failed, 0 not checked"),
        ("--check typo a empty b", 2, "total: 2 passed, 0 failed, 2 not checked"),
        ("--record typo a empty b", 2, "total: 0 written, 2 already there, 2 skipped"),
    ] {
        let run = run(&folder, args);
        assert!(run.code == code && run.stdout.contains(total), "{run:?}");
    }
    for args in ["--check a b a/1.in", "--record a a/1.in", "--check a --test java Main more"] {
        let Run { code, stdout, .. } = run(&folder, args);
        assert_eq!((code, &*stdout), (2, ""));
    }
}

#[test]
fn the_order_of_the_paths_does_not_matter_to_record() {
    let folder = Folder::new("order-of-paths");
    folder.write("d/1.in", INPUT).write("a.in", INPUT);
    let refused = run(&folder, "--record d a.in");
    assert_eq!(run(&folder, "--record a.in d"), refused);
    assert!(refused.stderr.starts_with("gridjudge: a.in: --record needs a folder"), "{refused:?}");
    assert_eq!((refused.code, folder.names("d").len()), (2, 1));
}

#[test]
fn a_file_that_is_reached_twice_counts_once() {
    let folder = Folder::new("reached-twice");
    folder.write("d/sub/1.in", INPUT).write("d/sub/lone.out", RIGHT);
    for paths in ["d d/sub -r", "d/sub ./d -r", "d/sub d/../d/sub"] {
        _ = std::fs::remove_file(folder.0.join("d/sub/1.out"));
        let recorded = run(&folder, &format!("--record {paths}")).clean();
        assert!(recorded.ends_with("total: 1 written, 0 already there, 0 skipped\n"), "{paths}");
        let checked = run(&folder, &format!("--check {paths}"));
        assert_eq!((passed(&checked).len(), checked.stderr.lines().count()), (1, 1), "{paths}");
        let validated = run(&folder, &format!("--validate {paths} d/sub/1.in")).clean();
        assert_eq!(validated.lines().count(), 1, "{paths}");
        let tested = test(&folder, &format!("mine {paths} d/sub/1.in"), &solution("mine-right"));
        assert!(tested.clean().starts_with("passed: 1 file, 1 case"), "{paths}");
    }
}

/// The result depends on the file system, and the test must pass on both kinds.
#[test]
fn the_file_system_decides_whether_letter_case_matters() {
    let folder = Folder::new("letter-case");
    folder.write("A.in", INPUT).write("a.out", b"\x7fELF\x02\x01\x01\0");
    folder.write("Test1.in", INPUT).write("test1.out", RIGHT);
    let ignores_case = folder.0.join("a.in").exists();
    let written = match ignores_case {
        true => "wrote ./A.ans\ntotal: 1 written, 1 already there, 0 skipped\n",
        false => "wrote ./A.out\nwrote ./Test1.out\ntotal: 2 written, 0 already there, 0 skipped\n",
    };
    assert_eq!(run(&folder, "--record .").stdout, written);
    let checked = run(&folder, "--check .");
    assert_eq!(checked.stderr.contains("restore ./test1.in"), !ignores_case);
    assert_eq!(checked.code, if ignores_case { 0 } else { 2 });
}

#[cfg(unix)]
mod unix {
    use super::*;
    use crate::support::without_hanging;

    #[test]
    fn link_loops_end_and_linked_folders_are_read() {
        let folder = Folder::new("links");
        folder
            .write("d/a/1.in", INPUT)
            .write("d/a/1.out", RIGHT)
            .write("e/1.in", INPUT)
            .write("e/1.out", RIGHT);
        folder
            .shell("ln -s .. d/a/up && ln -s . d/here && ln -s ../e d/far && ln -s knot d/knot")
            .clean();
        assert_eq!(passed(&run(&folder, "--check d -r")), ["d/a/1.in", "d/far/1.in"]);
    }

    #[test]
    fn a_link_to_an_input_is_a_test_of_its_own() {
        let folder = Folder::new("linked-input");
        folder.write("a/1.in", INPUT).write("a/1.out", RIGHT).write("b/2.out", WRONG);
        folder.shell("ln -s ../a/1.in b/2.in").clean();
        let Run { code, stdout, .. } = run(&folder, "--check a b");
        assert!(code == 1 && stdout.contains("total: 1 passed, 1 failed, 0 not"), "{stdout}");
    }

    #[test]
    fn a_fifo_is_not_opened() {
        without_hanging(|| {
            let folder = Folder::new("fifo");
            folder
                .write("p.out", RIGHT)
                .write("q.in", INPUT)
                .shell("mkfifo p.in q.out r.in")
                .clean();
            let checked = run(&folder, "--check .").stdout;
            assert!(checked.contains("total: 0 passed, 0 failed, 3 not checked"), "{checked}");
            for args in ["--check .", "--validate .", "--record .", ". --test true"] {
                let Run { code, stderr, .. } = run(&folder, args);
                assert!(
                    code == 2
                        && stderr
                            .contains("r.in: it was not read, because it is not a regular file"),
                    "{args}"
                );
            }
        });
    }

    #[test]
    fn every_mode_says_that_a_link_is_broken() {
        let folder = Folder::new("broken-link");
        folder.write("a.in", INPUT).shell("ln -s gone a.out; ln -s gone link").clean();
        for args in [
            "--check .",
            "a.in --check a.out",
            "--check . --test true",
            "--record .",
            "link",
            "link --validate",
            "link --test true",
            "--record link",
            "--suite link",
        ] {
            let Run { code, stdout, stderr } = run(&folder, args);
            assert!(
                code == 2 && stderr.contains("it is a broken symbolic link"),
                "{args}: {stderr}"
            );
            assert!(!stderr.contains("--record") && !stdout.contains("1 already"), "{args}");
        }
        assert_eq!(folder.names("."), ["a.in", "a.out", "link"]);
    }

    #[test]
    fn a_draft_of_a_killed_run_blocks_nothing() {
        let folder = Folder::new("record-after-kill");
        folder
            .write("1.in", INPUT)
            .shell("touch .gridjudge-$$.partial; exec \"$0\" mine --record .")
            .clean();
        assert_eq!(folder.read("1.out"), RIGHT);
    }

    #[test]
    fn a_signal_to_end_leaves_no_draft() {
        let folder = Folder::new("record-interrupted");
        for number in 0..500 {
            folder.write(&format!("{number}.in"), INPUT);
        }
        // Ctrl-C takes the same path, but a job in the background ignores SIGINT.
        let stop_early = "\"$0\" mine --record . & until [ -e 0.out ]; do :; done; kill $!; wait";
        for _ in 0..5 {
            folder.shell(&format!("rm -f *.out; {stop_early}"));
            assert!(!folder.names(".").iter().any(|name| name.ends_with(".partial")));
        }
    }

    #[test]
    fn a_failed_write_leaves_no_partial_golden_file() {
        let folder = Folder::new("record-too-large");
        folder.write("1.in", format!("9999\n{}", "1 1 0\n".repeat(9999)));
        assert_eq!(folder.shell("ulimit -f 1; \"$0\" mine --record .").code, 2);
        assert_eq!(folder.names("."), ["1.in"]);
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::process::Command;

    use super::*;
    use crate::support::without_hanging;

    #[test]
    fn a_sub_folder_that_cannot_be_read_counts_against_the_result() {
        without_hanging(|| {
            // Not even root can list this folder, once its process has ended.
            let mut ended = Command::new("true").spawn().unwrap();
            let unreadable = format!("/proc/{}/net", ended.id());
            while std::fs::read_dir(&unreadable)
                .is_ok_and(|mut list| list.all(|entry| entry.is_ok()))
            {}
            let folder = Folder::new("unreadable-sub-folder");
            folder.write("1.in", INPUT).write("1.out", RIGHT);
            std::os::unix::fs::symlink(unreadable, folder.0.join("sub")).unwrap();
            for mode in ["--check", "--validate", "--record"] {
                let Run { code, stderr, .. } = run(&folder, &format!("{mode} . -r"));
                assert_eq!(code, 2, "{mode}");
                assert!(
                    stderr.starts_with("gridjudge: ./sub: cannot read the folder: "),
                    "{stderr}"
                );
            }
            ended.wait().unwrap();
        });
    }

    #[test]
    fn a_golden_file_that_appears_while_recording_is_not_replaced() {
        let folder = Folder::new("record-twice");
        // Both lack `1.out` when the folder is listed.
        folder.write("1.IN", INPUT).write("1.in", "1\n1 1 1\n0 0\n");
        let Run { code, stderr, .. } = run(&folder, "--record .");
        assert_eq!((code, folder.read("1.out")), (2, RIGHT.into()));
        assert!(stderr.starts_with("gridjudge: ./1.out: cannot write: "), "{stderr}");
    }
}

#[test]
fn a_file_in_place_of_a_folder_and_a_missing_golden_file_get_advice() {
    let folder = Folder::new("advice");
    folder.write("a.in", INPUT);
    for (args, advice) in [
        ("--record a.in", "a.in: --record needs a folder"),
        ("--suite a.in", "a.in: --suite needs a folder"),
        ("--check .", "use --record .\n"),
        ("--check . --exact", "use --record . --exact\n"),
        ("a.in --check a.out", "hint: --record DIR writes"),
        ("a.in --check a.out --test exit", "hint: --record DIR writes"),
    ] {
        let run = folder.run(&format!("mine {args}"));
        assert!(run.code == 2 && run.stderr.contains(advice), "{run:?}");
    }
    // `--record` would not write these.
    for (input, name) in [("", "my-test"), ("a.in", "b.out"), ("a.in", "a.txt")] {
        let run = folder.run(&format!("mine {input} --check {name}"));
        let error = format!("gridjudge: {name}: cannot open: there is no such file or folder\n");
        assert_eq!((run.code, run.stderr), (2, error));
    }
}
