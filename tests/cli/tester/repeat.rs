//! The `repeat:` line, pasted into a shell.

use super::{TWO_FIELDS, test};
use crate::support::{Folder, Run, command};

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
        let repeat = first.stdout.lines().last().unwrap().replace("repeat: gridjudge", "\"$0\"");
        assert_eq!(folder.write("seen", "").shell(&repeat).code, 1, "{repeat}");
        assert_eq!(folder.read("seen"), text);
    }
}

#[test]
fn an_input_that_cannot_be_read_again_is_repeated_as_stdin() {
    let folder = Folder::new("test-repeat-pipe");
    let run =
        folder.write("a.in", TWO_FIELDS).shell("cat a.in | \"$0\" mine /dev/fd/0 --test true");
    let end = "send the same input to stdin again\nrepeat: gridjudge mine - --test true\n";
    assert!(run.stdout.ends_with(end), "{run:?}");
}

#[test]
fn the_advice_to_record_quotes_its_folder() {
    let folder = Folder::new("test-repeat-record");
    let run = folder.write("my tests/a.in", TWO_FIELDS).shell("\"$0\" mine --check 'my tests'");
    assert!(run.stderr.ends_with("use --record 'my tests'\n"), "{run:?}");
}
