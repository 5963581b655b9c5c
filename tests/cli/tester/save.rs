//! `--save`.

use std::fs::File;

use super::{TWO_FIELDS, assert_says, solution, test, with_input};
use crate::support::{Folder, Run, command, sample};

#[test]
fn an_input_is_saved_even_if_the_solution_prints_nothing() {
    let folder = Folder::new("test-silent");
    let run = test(folder.write("a.in", TWO_FIELDS), "mine a.in --save saved", "exit 0");
    assert_says(&run.stdout, &["wrong answer on a.in\n  the solution printed nothing"]);
    assert_eq!((run.code, &*folder.read("saved")), (1, TWO_FIELDS));
}

#[cfg(unix)]
#[test]
fn saving_replaces_a_file_whole_or_not_at_all_and_keeps_a_link() {
    let folder = Folder::new("test-save");
    folder.write("a.in", TWO_FIELDS).write("old", "old");
    folder.shell("chmod 600 old; ln -s old link").clean();
    // The limit comes once the first run has its input. It also stops the later runs.
    let limited = "\"$0\" mine a.in --save link --test 'prlimit --fsize=4 --pid $(cat pid)'";
    if folder.shell("command -v prlimit").code == 0 {
        let run = folder.shell(&format!("echo $$ > pid; exec {limited}"));
        assert_says(&run.stderr, &["cannot write: File too large"]);
        assert_eq!((run.code, &*folder.read("old")), (2, "old"));
    }
    assert_eq!(test(&folder, "mine a.in --save link", "true").code, 1);
    assert_eq!(folder.read("old"), TWO_FIELDS);
    assert!(folder.shell("test -L link && ls -l old").clean().starts_with("-rw-------"));
}

#[cfg(unix)]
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

#[cfg(unix)]
#[test]
fn a_signal_while_shrinking_ends_the_run_after_the_report() {
    let folder = Folder::new("test-shrinking-interrupted");
    folder.write("a.in", TWO_FIELDS);
    folder.write("wrong", "echo 7; ! grep -q '^2 3 0$' || { kill $(cat pid); sleep 99; }");
    let tester = "echo $$ > pid; exec \"$0\" mine a.in --test \"sh wrong\" --save saved";
    let run = folder.shell(&format!("sh -c '{tester}' \"$0\"; echo status $?"));
    assert_says(
        &run.stdout,
        &["wrong answer on a.in\n", "\n  interrupted", "\nrepeat: ", "\nstatus 143"],
    );
    assert_eq!(folder.read("saved"), "1\n3 3 0\n");
}

/// A read-only folder does not stop root. A path that leaves no room for the draft's name does.
#[cfg(target_os = "linux")]
#[test]
fn a_file_is_saved_in_place_if_no_draft_can_be_made() {
    let folder = Folder::new("test-save-in-place");
    folder.write("a.in", TWO_FIELDS).write("old", "old");
    let args = format!("mine a.in --save {}old", "./".repeat(2040));
    assert_eq!(test(&folder, &args, "true").code, 1);
    assert_eq!(folder.read("old"), TWO_FIELDS);
}

const SHRUNK: &str = "1\n1 1 0\n";

/// Tests a solution that is always wrong.
fn save(folder: &Folder, args: &str) -> Run {
    test(folder, &format!("mine {args}"), "echo 7")
}

#[test]
fn an_input_that_is_replaced_gets_a_backup_and_no_backup_is_replaced() {
    const OTHER: &str = "1\n5 5 0\n";
    let folder = Folder::new("test-save-backup");
    for (content, backup) in [(TWO_FIELDS, "orig"), (OTHER, "orig.1")] {
        let run = save(folder.write("a.in", content), "a.in --save ./a.in");
        let note = format!("note: ./a.in was replaced; its old content is in ./a.in.{backup}\n");
        assert_says(&run.stdout, &[&format!("\nsaved: ./a.in\n{note}repeat: ")]);
        assert_eq!((run.code, &*run.stderr), (1, ""));
        assert_eq!(
            [folder.read("a.in"), folder.read(&format!("a.in.{backup}"))],
            [SHRUNK, content]
        );
    }
    assert_eq!(folder.names("."), ["a.in", "a.in.orig", "a.in.orig.1"]);
    assert_says(&folder.run("mine --record .").clean(), &["total: 1 written, 0 already"]);
    assert_says(&folder.run("mine --check .").clean(), &["total: 1 passed, 0 failed, 0 not"]);
}

#[test]
fn a_run_of_the_suite_keeps_a_backup_too_unless_the_content_stays_the_same() {
    let folder = Folder::new("test-save-which");
    let save = |folder, args| test(folder, &format!("holedox {args}"), "echo 7");
    let report = save(folder.write("bug.in", "old"), "--save bug.in").stdout;
    assert_says(&report, &["its old content is in bug.in.orig\n"]);
    assert_says(&save(&folder, "bug.in --save new").stdout, &["saved: new\nrepeat: "]);
    assert_says(&save(&folder, "bug.in --save new").stdout, &["new already had this content"]);
    assert_eq!(folder.names("."), ["bug.in", "bug.in.orig", "new"]);
    assert_eq!(folder.read("bug.in.orig"), "old");
}

#[test]
fn a_folder_gains_the_failing_input_once_with_its_golden_file() {
    let folder = with_input("test-save-folder");
    std::fs::create_dir(folder.0.join("tests")).unwrap();
    let run = save(&folder, "a.in --save tests");
    let lines =
        "\nsaved: tests/failure-1.in\nnote: its golden file is tests/failure-1.out\nrepeat: ";
    assert_says(&run.stdout.replace('\\', "/"), &[lines]);
    assert_eq!((run.code, &*run.stderr), (1, ""));
    assert_says(
        &save(&folder, "a.in --save tests").stdout,
        &["failure-1.in already has this input"],
    );
    assert_eq!(folder.names("tests"), ["failure-1.in", "failure-1.out"]);
    assert_eq!(folder.read("tests/failure-1.in"), SHRUNK);
    assert_says(&save(&folder, "--check tests").stdout, &["total: 0 passed, 1 failed"]);
    test(&folder, "mine --check tests", &solution("mine-right")).clean();
}

#[test]
fn a_folder_keeps_all_its_files_and_its_kind_of_golden_file() {
    let folder = with_input("test-save-folder-names");
    folder.write("d/failure-1.IN", TWO_FIELDS).write("d/failure-2.ans", "old");
    save(&folder, "a.in --save d");
    let names = ["failure-1.IN", "failure-2.ans", "failure-3.ans", "failure-3.in"];
    assert_eq!(folder.names("d"), names);
    assert_eq!(folder.read("d/failure-3.ans"), "Case #1: Xiemao\n");
}

#[test]
fn an_input_that_record_would_skip_is_saved_without_a_golden_file() {
    let folder = Folder::new("test-save-folder-mistyped");
    folder.write("a.in", "1\n1001 6 2\n1 0 0\n4\n").write("d/notes", "");
    let run = save(&folder, "a.in --save d");
    assert_says(&run.stderr, &["failure-1.in:3: case 1: not recorded"]);
    assert_eq!((run.code, folder.names("d")), (2, vec!["failure-1.in".into(), "notes".into()]));
}

#[test]
fn a_name_that_ends_in_a_slash_is_made_a_folder_before_the_first_run() {
    let folder = with_input("test-save-new-folder");
    assert_eq!(save(&folder, "a.in --save new/tests/").code, 1);
    assert_eq!(folder.names("new/tests"), ["failure-1.in", "failure-1.out"]);
    let Run { code, stdout, stderr } = save(&folder, "a.in --save a.in/");
    assert_eq!((code, &*stdout), (2, ""));
    assert_says(&stderr, &["cannot use it as a folder"]);
}

#[test]
fn an_input_that_the_folder_has_gets_its_missing_golden_file_and_a_wrong_one_is_named() {
    let folder = with_input("test-save-known-input");
    let run = save(folder.write("d/old.in", SHRUNK), "a.in --save d");
    assert_says(&run.stdout, &["old.in already has this input", "golden file was missing"]);
    assert_eq!((&*run.stderr, &*folder.read("d/old.out")), ("", "Case #1: Xiemao\n"));
    let run = save(folder.write("d/old.out", "7\n"), "a.in --save d");
    assert_says(&run.stderr, &["old.out: warning: this golden file differs"]);
    assert_eq!((folder.names("d").len(), &*folder.read("d/old.out")), (2, "7\n"));
}

#[test]
fn an_input_in_a_sub_folder_counts_only_with_recursive() {
    let folder = Folder::new("test-save-recursive");
    folder.write("in/a.in", TWO_FIELDS).write("d/sub/old.in", SHRUNK);
    save(&folder, "in -r --save d");
    assert_eq!(folder.names("d"), ["sub"]);
    save(&folder, "in --save d");
    assert_eq!(folder.names("d"), ["failure-1.in", "failure-1.out", "sub"]);
}

#[test]
fn with_exact_the_golden_file_has_the_true_winner() {
    let folder = Folder::new("test-save-exact");
    folder.write("a.in", &sample("mine/shared-cell-misleads-the-original")[0]);
    // A solution that prints nothing gets its input saved as it is.
    test(&folder, "mine a.in --exact --save d/", "exit 0");
    assert_eq!(folder.read("d/failure-1.out"), "Case #1: Fanglaoshi\n");
}

#[test]
fn runs_that_save_at_the_same_time_each_get_a_name() {
    let folder = Folder::new("test-save-together");
    std::thread::scope(|scope| {
        for (folder, side) in (1..=16).map(|side| (&folder, side)) {
            folder.write(&format!("{side}.in"), format!("1\n{side} 1001 0\n"));
            scope.spawn(move || assert_eq!(save(folder, &format!("{side}.in --save d/")).code, 1));
        }
    });
    assert_says(&folder.run("mine --check d").clean(), &["total: 16 passed, 0 failed, 0 not"]);
}

#[cfg(unix)]
#[test]
fn the_backup_has_what_the_file_held_when_it_was_replaced_and_an_empty_file_needs_none() {
    let folder = with_input("test-save-edited");
    for name in ["old", "absent"] {
        let edits = format!("echo edited > {name}; echo 7");
        test(folder.write("old", "old"), &format!("mine a.in --save {name}"), &edits);
        assert_eq!(folder.read(&format!("{name}.orig")), "edited\n");
    }
    assert_says(&save(folder.write("empty", ""), "a.in --save empty").stdout, &["empty\nrepeat: "]);
    assert!(folder.read("empty") == SHRUNK && !folder.0.join("empty.orig").exists());
}

#[test]
fn a_file_on_stdin_gets_a_backup() {
    let folder = with_input("test-save-stdin");
    let mut tester = command(["mine", "-", "--save", "a.in", "--test", "echo 7"]);
    tester.stdin(File::open(folder.0.join("a.in")).unwrap());
    tester.current_dir(&folder.0).output().unwrap();
    assert_eq!([folder.read("a.in"), folder.read("a.in.orig")], [SHRUNK, TWO_FIELDS]);
}

#[cfg(unix)]
#[test]
fn an_input_gets_its_backup_however_it_arrives() {
    for line in [
        "\"$0\" mine /dev/stdin --test 'echo 7' --save a.in < a.in",
        "cat a.in | \"$0\" mine /dev/fd/0 --test 'echo 7' --save a.in",
        "cat a.in | \"$0\" mine - --test 'echo 7' --save a.in",
    ] {
        let folder = with_input("test-save-any-way");
        assert_says(&folder.shell(line).stdout, &["its old content is in a.in.orig\n"]);
        assert_eq!(folder.read("a.in.orig"), TWO_FIELDS, "{line}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_neither_a_way_around_the_backup_nor_a_backup() {
    let folder = with_input("test-save-links");
    folder
        .shell("chmod 600 a.in; ln -s a.in link; ln -s a.in a.in.orig; ln a.in a.in.orig.1")
        .clean();
    save(&folder, "a.in --save link");
    assert_eq!([folder.read("a.in"), folder.read("a.in.orig.2")], [SHRUNK, TWO_FIELDS]);
    assert!(folder.shell("ls -l a.in.orig.2").clean().starts_with("-rw-------"));
}

#[cfg(unix)]
#[test]
fn an_input_is_left_as_it_is_if_its_backup_cannot_be_written() {
    // The longest name that a file system allows leaves no room for `.orig`.
    let (folder, name) = (Folder::new("test-save-no-backup"), "a".repeat(255));
    let run = save(folder.write(&name, TWO_FIELDS), &format!("{name} --save {name}"));
    assert_says(&run.stderr, &[".orig: cannot write: ", "was left as it is"]);
    assert_eq!((run.code, &*folder.read(&name), folder.names(".").len()), (2, TWO_FIELDS, 1));
    assert!(!run.stdout.contains("saved: "), "{run:?}");
}

#[test]
fn a_golden_file_that_no_longer_fits_is_named() {
    let folder = with_input("test-save-golden");
    folder.write("b.out", "Case #1: Xiemao\r\n").write("c.ANS", "Case #1: Fanglaoshi\n");
    for name in ["b.in", "c.txt"] {
        assert!(!save(&folder, &format!("a.in --save {name}")).stdout.contains("golden"));
    }
    let report = save(&folder, "a.in --save c.in").stdout;
    assert_says(
        &report,
        &["golden file c.ANS does not fit the new c.in", "gridjudge mine --record .\n"],
    );
}

#[cfg(unix)]
#[test]
fn saving_to_a_closed_stdout_is_no_error() {
    let folder = with_input("test-save-closed");
    let mut tester = command(["mine", "a.in", "--save", "/dev/stdout", "--test", "echo 7"]);
    let (_, closed_pipe) = std::io::pipe().unwrap();
    let run = Run::from(tester.current_dir(&folder.0).stdout(closed_pipe).output().unwrap());
    assert_eq!((run.code, &*run.stderr), (1, ""));
}
