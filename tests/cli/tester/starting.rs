//! A command that cannot start is an error, and not a verdict.

use super::{TWO_FIELDS, assert_says, failure, test, with_input};
use crate::support::{Folder, Run};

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
        ("--test python3 -", false),
        ("--test python3 -- bad.in", false),
        ("--test python3 absent.txt", false),
        ("sol.py --test python3", false),
    ] {
        let Run { code, stderr, .. } = folder.run(&format!("mine {args}"));
        let hints = stderr.matches("--test \"python3 sol.py\"").count();
        assert_eq!((code, hints), (2, has_hint.into()), "{stderr}");
    }
}

#[test]
fn a_word_of_the_command_is_refused_before_any_input_is_run() {
    let folder = with_input("test-stray-word");
    folder.write("sol.py", "import sys\nrows = 3 + 4\n").write("a.out", "7\n");
    for args in [
        "a.in --test exit sol.py",
        "--test exit sol.py a.in",
        "a.in --test exit Main",
        "sol.py a.in --test exit",
        "--check a.out --test exit sol.py",
    ] {
        let Run { code, stdout, stderr } = folder.run(&format!("mine {args}"));
        assert_eq!((code, &*stdout), (2, ""), "{args}");
        assert_eq!(stderr.contains("in quotes"), !args.ends_with("exit"), "{stderr}");
    }
    assert_eq!(folder.write("data", TWO_FIELDS).run("mine a.in --test exit data").code, 1);
}

#[cfg(unix)]
#[test]
fn a_bare_name_is_refused_before_any_run_if_the_shell_would_miss_the_local_program() {
    const RIGHT: &str = "Case #1: Xiemao\nCase #2: Fanglaoshi\n";
    let folder = with_input("test-shell-command");
    // `test` is built into the shell, and `cat` reads its input and prints something.
    for name in ["test", "cat"] {
        folder.write(name, format!("#!/bin/sh\nprintf '{RIGHT}'\n")).write("a.out", RIGHT);
        assert_eq!(test(&folder, "mine a.in", name).code, 1, "this file is not a program yet");
        folder.shell(&format!("chmod +x {name}")).clean();
        for (args, rest) in [("mine a.in", ""), ("mine --check .", ""), ("mine a.in", "|tee ran")] {
            let Run { code, stdout, stderr } = test(&folder, args, &format!("{name}{rest}"));
            assert_eq!((code, &*stdout, folder.0.join("ran").exists()), (2, "", false));
            assert_says(&stderr, &["hint: write --test ", &format!("./{name}")]);
        }
        test(&folder, "mine a.in", &format!("./{name}")).clean();
    }
    for start in [".", "$PWD", ""] {
        let with_path =
            |name| folder.shell(&format!("PATH={start}:$PATH \"$0\" mine a.in --test {name}"));
        assert_eq!([with_path("cat").code, with_path("test").code], [0, 2], "{start}");
    }
}

#[test]
fn a_solution_that_has_read_its_input_has_started() {
    let (report, _) = failure(&with_input("test-has-read"), "mine a.in", "mine-misses-a-key");
    assert_says(&report, &["crash (exit code 3) on a.in\n"]);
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
#[test]
fn every_way_of_not_starting_exits_2() {
    let folder = Folder::new("test-not-started");
    folder.write("a.in", TWO_FIELDS);
    for line in ["./a.in", "./absent | cat", "sh absent.sh", "cat absent.txt", "echo 'unclosed"] {
        let Run { code, stdout, .. } = test(&folder, "mine a.in", line);
        assert_eq!((code, &*stdout), (2, ""), "{line}");
    }
}

#[cfg(unix)]
#[test]
fn the_advice_for_a_file_lists_every_step_that_is_needed() {
    use std::os::unix::fs::PermissionsExt;

    const SCRIPT: &str = "#!/bin/sh\necho 'Case #1: Xiemao'\necho 'Case #2: Fanglaoshi'\n";
    let folder = Folder::new("test-advice");
    folder.write("a.in", TWO_FIELDS).write("sol.cpp", "int main() {}").write("plain", SCRIPT);
    let program = |name: &str, text: &str| {
        let path = folder.write(name, text).0.join(name);
        std::fs::set_permissions(path, PermissionsExt::from_mode(0o755)).unwrap();
    };
    ["sol", "sol(1)", "my sol"].into_iter().for_each(|name| program(name, SCRIPT));
    program("crlf.sh", &SCRIPT.replace('\n', "\r\n"));
    program("old.sh", "#!/no/such/shell\n");
    program("sol.py", "print(input())\n");
    let hint = |command| {
        let Run { code, stderr, .. } = test(&folder, "mine a.in", command);
        assert_eq!(code, 2, "{command}");
        stderr.split_once("gridjudge: hint: ").unwrap().1.trim_end().to_owned()
    };
    for (command, advice) in [
        ("sol.cpp", "sol.cpp is source code; compile it first"),
        ("./sol.cpp", "./sol.cpp is source code; compile it first"),
        ("sol.py", "write --test 'python3 sol.py'"),
        ("./sol.py", "write --test 'python3 ./sol.py'"),
        ("./crlf.sh", "the first line of ./crlf.sh ends in CRLF"),
        ("plain", "run `chmod +x plain`; then write --test ./plain"),
        ("./old.sh", "./old.sh is there; it probably needs a program"),
        (
            "./sol < nope.in",
            "a file in COMMAND was not found; check its name and its folder; leave out `<`",
        ),
        ("./sol 'unclosed", "the shell could not follow COMMAND"),
        ("sol 'a|b'", "write --test \"./sol 'a|b'\""),
        ("./absent", "COMMAND must be a shell command"),
    ] {
        assert!(hint(command).starts_with(advice), "{}", hint(command));
    }
    for command in ["sol", "sol --fast", "./sol(1)", "sol(1)", "./my sol", "sh sol(1)"] {
        let flag = hint(command).replace("write ", "");
        let line = format!("\"$0\" mine a.in {flag}");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &line, env!("CARGO_BIN_EXE_gridjudge")]).current_dir(&folder.0);
        assert_says(&Run::from(shell.output().unwrap()).clean(), &["passed: "]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_solution_that_opens_dev_stdin_has_started() {
    let line = "cat /dev/stdin > /dev/null; exit 127";
    let Run { code, stdout, .. } = test(&with_input("process-dev-stdin"), "mine a.in", line);
    assert!(code == 1 && stdout.starts_with("crash (exit code 127)"), "{stdout}");
}
