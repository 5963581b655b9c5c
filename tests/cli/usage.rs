//! Arguments, help, and files that cannot be opened.

use crate::support::{Run, run};

#[test]
fn help_and_version() {
    assert_eq!(run("--version", "").clean(), format!("gridjudge {}\n", env!("CARGO_PKG_VERSION")));
    for (args, wanted) in
        [("--help", "  holedox  POJ"), ("holedox -h", "n m L"), ("mine --help", "N M K")]
    {
        let help = run(args, "").clean();
        for part in [
            wanted,
            "--check",
            "--explain",
            "--validate",
            "--generate",
            "--case ",
            "--seed",
            "--cases",
            "--suite",
            "--test",
            "--time-limit",
            "--memory-limit",
            "--save",
            "--record",
            "--recursive",
            "--strict",
            "--exact",
        ] {
            assert!(help.contains(part), "`{args}` does not mention {part}");
        }
    }
}

#[test]
fn bad_usage() {
    for (args, mistake) in [
        ("", "the problem is missing; expected holedox or mine"),
        ("snake", "unknown problem `snake`; expected holedox or mine"),
        ("mine --fast", "unknown flag `--fast`"),
        (
            "mine a b --check c",
            "--check compares only one FILE with a golden file; to check several, use --check DIR",
        ),
        (
            "mine --check a --test b --save c",
            "--save can only be used with --test, and not with --check",
        ),
        ("mine --check a --test b --explain", "--check and --explain cannot be used together"),
        (
            "mine --test a --exact",
            "--exact with --test needs FILEs or a folder, because --exact changes no answer in the suite",
        ),
        ("mine --test ./sol --timeout 5", "unknown flag `--timeout`; did you mean --time-limit?"),
        ("mine --test ./sol --mem=64", "unknown flag `--mem=64`; did you mean --memory-limit?"),
        ("mine --chekc a", "unknown flag `--chekc`; did you mean --check?"),
        ("mine -explain", "unknown flag `-explain`; did you mean --explain?"),
        ("mine --check", "--check needs a golden file or a folder"),
        (
            "mine --check --test ./sol",
            "--check needs a golden file or a folder; write it between --check and --test",
        ),
        (
            "mine --check -r t",
            "--check needs a golden file or a folder; write it between --check and -r",
        ),
        ("mine --record -r t", "--record needs a folder; write it between --record and -r"),
        (
            "mine --test --memory-limit 1000 ./sol",
            "--test needs a command, such as ./my-solution; write it between --test and --memory-limit",
        ),
        (
            "mine --test --timeout 5 ./sol",
            "--test takes a command, such as ./my-solution, not `--timeout`",
        ),
        ("mine --generate", "--generate needs small, random or max"),
        (
            "mine --generate --seed 1",
            "--generate needs small, random or max; write it between --generate and --seed",
        ),
        ("mine --explain=yes", "--explain does not take a value"),
        ("mine --case 1 --case 2", "--case is given more than once"),
        ("mine --case 0", "--case takes a case number (cases count from 1), not `0`"),
        ("mine --explain --validate", "--explain and --validate cannot be used together"),
        ("mine --validate --case 1", "--case can only be used when solving, or with --explain"),
        ("mine --seed 1", "--seed can only be used with --generate or --suite or --test"),
        ("mine --suite a --cases 1", "--cases can only be used with --generate"),
        ("mine a.in --suite a", "--suite takes one folder and no FILE"),
        ("holedox --exact", "holedox does not take --exact, because its answers are always exact"),
        (
            "mine --exact --validate",
            "--exact can only be used when solving, or with --explain or --check or --test or --record",
        ),
        ("mine --strict", "--strict can only be used with --validate"),
        ("mine --save a", "--save can only be used with --test"),
        (
            "mine --test a --memory-limit 64M",
            "--memory-limit takes a number of MiB above 0, such as 64, not `64M`",
        ),
        ("mine --test=", "--test needs a command, such as ./my-solution"),
        (
            "mine a --test b --seed 1",
            "--seed cannot be used with a FILE, because --test then runs that FILE and not the suite",
        ),
        (
            "mine --test a --time-limit 0",
            "--time-limit takes a number of seconds above 0, such as 2 or 0.5, not `0`",
        ),
        (
            "mine --test a --time-limit inf",
            "--time-limit takes a number of seconds above 0, such as 2 or 0.5, not `inf`",
        ),
        (
            "mine --validate README.md -r",
            "--recursive needs a folder, but none of the given paths is a folder",
        ),
        ("mine --generate huge", "--generate takes small, random or max, not `huge`"),
        (
            "mine a.in --generate max",
            "--generate does not take a FILE, because it writes to stdout",
        ),
        ("mine --check -", "the input and the golden file cannot both be stdin"),
    ] {
        assert_eq!(
            run(args, ""),
            Run::new(2, "", &format!("gridjudge: {mistake}\nTry `gridjudge --help`.\n"))
        );
    }
}

#[test]
fn a_missing_file_or_a_folder() {
    let Run { code, stderr, .. } = run("mine -- --absent.in", "");
    assert_eq!(code, 2);
    assert!(stderr.starts_with("gridjudge: --absent.in: cannot open: "), "{stderr}");

    let Run { code, stderr, .. } = run("mine samples", "");
    assert_eq!(code, 2);
    assert!(stderr.starts_with("gridjudge: samples: cannot open: it is a folder"), "{stderr}");
}

#[cfg(unix)]
#[test]
fn an_unreadable_input() {
    let folder = crate::support::Folder::new("unreadable");
    let write_only = std::fs::File::create(folder.0.join("a.in")).unwrap();
    let Run { code, stderr, .. } =
        crate::support::command(["holedox"]).stdin(write_only).output().unwrap().into();
    assert_eq!(code, 2);
    assert!(stderr.starts_with("gridjudge: <stdin>: cannot read: "), "{stderr}");
}

#[cfg(unix)]
#[test]
fn arguments_that_are_not_utf8() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let cases: [(&[&[u8]], &str); 3] = [
        (&[b"\xff"], "gridjudge: unknown problem `<0xFF>`"),
        (&[b"mine", b"--\xff"], "gridjudge: unknown flag `--<0xFF>`"),
        (&[b"mine", b"\xff\x07.in"], "gridjudge: <0xFF><U+0007>.in: cannot open"),
    ];
    for (args, start) in cases {
        let args = args.iter().map(|arg| OsStr::from_bytes(arg));
        let Run { code, stderr, .. } = crate::support::command(args).output().unwrap().into();
        assert_eq!(code, 2);
        assert!(stderr.starts_with(start), "{stderr}");
    }
}
