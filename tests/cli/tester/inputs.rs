//! Where the tests come from: the user's files, folders and stdin.

use std::fs::File;
use std::io::{self, Write};
use std::process::Stdio;

use super::{TWO_FIELDS, assert_says, solution, test};
use crate::support::{Folder, Run, command, sample};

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

#[test]
fn an_input_without_numbers_tests_nothing() {
    let folder = Folder::new("test-empty");
    for args in ["holedox a.in", "holedox --check .", "mine --check ."] {
        for empty in ["", " \n", "\u{feff}"] {
            let run = test(folder.write("a.in", empty).write("a.out", ""), args, "exit 0");
            assert!(
                run.code == 2 && run.stderr.contains("a.in: the input has no numbers"),
                "{run:?}"
            );
        }
    }
    assert_eq!(test(&folder, "holedox -", "exit 0").code, 2);
    test(folder.write("a.in", "0 0 0\n"), "holedox a.in", "exit 0").clean();
}

#[cfg(unix)]
#[test]
fn an_endless_file_that_is_not_text_is_refused_for_its_start() {
    let folder = Folder::new("test-endless");
    folder.write("a.in", TWO_FIELDS).write("a.out", "7\n");
    let refusal = folder.run("mine /dev/zero").stderr;
    for args in ["/dev/zero --test exit", "/dev/zero --check a.out --test exit"] {
        let Run { code, stderr, .. } = folder.run(&format!("mine {args}"));
        assert_eq!((code, &stderr), (2, &refusal));
    }
    for device in ["/dev/zero", "/dev/urandom"] {
        let Run { code, stderr, .. } =
            folder.run(&format!("mine a.in --check {device} --test exit"));
        assert!(code == 2 && stderr.contains("not a text file"), "{stderr}");
    }
}
