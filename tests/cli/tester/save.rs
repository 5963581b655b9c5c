//! `--save`.

use super::{TWO_FIELDS, assert_says, test};
use crate::support::Folder;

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
