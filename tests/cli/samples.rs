//! The golden files under `samples/`.

use std::fs;

use crate::naive::{cave, field};
use crate::support::{PROBLEMS, command, root, run, sample, sample_inputs};

#[test]
fn every_sample_gives_its_golden_file() {
    for problem in PROBLEMS {
        for input in sample_inputs(problem) {
            let expected = fs::read(input.with_extension("out"))
                .unwrap_or_else(|_| panic!("{input:?} has no .out"));
            let from_file = command([problem.as_ref(), input.as_os_str()]).output().unwrap();
            assert!(from_file.status.success(), "{input:?}");
            assert_eq!(from_file.stdout, expected, "{input:?}");
            let name = input.file_stem().unwrap().to_str().unwrap();
            let has_warning = name.starts_with("shared-cell")
                || ["no-terminator", "game-sized", "word-edges", "full-size-many-regions"]
                    .contains(&name);
            assert_eq!(!from_file.stderr.is_empty(), has_warning, "{input:?}");
            assert_eq!(
                run(problem, fs::read(&input).unwrap()).stdout.as_bytes(),
                expected,
                "{input:?}"
            );
        }
    }
}

#[test]
fn the_folders_hold_only_described_pairs() {
    let descriptions = fs::read_to_string(root().join("samples/README.md")).unwrap();
    for problem in PROBLEMS {
        let inputs = sample_inputs(problem);
        assert_eq!(
            fs::read_dir(root().join("samples").join(problem)).unwrap().count(),
            2 * inputs.len()
        );
        for input in inputs {
            let name = input.file_stem().unwrap().to_str().unwrap();
            assert!(descriptions.contains(&format!("| `{name}` |")), "{input:?} is not described");
        }
    }
}

#[test]
fn the_samples_that_are_not_legal_are_marked() {
    let descriptions = fs::read_to_string(root().join("samples/README.md")).unwrap();
    for problem in PROBLEMS {
        let (_, table) = descriptions.split_once(&format!("## {problem}")).unwrap();
        for input in sample_inputs(problem) {
            let start = format!("| `{}` |", input.file_stem().unwrap().display());
            let row = table.lines().find(|row| row.starts_with(&start)).unwrap();
            let validated = run(&format!("{problem} --validate"), fs::read(&input).unwrap());
            assert_eq!(row.ends_with("| not legal |"), validated.code != 0, "{row}");
        }
    }
}

/// This is what lets a maintainer without the originals add a sample.
#[test]
#[ignore = "slow"]
fn the_naive_solvers_agree_with_every_legal_sample() {
    for problem in PROBLEMS {
        for path in sample_inputs(problem) {
            let [input, output] =
                sample(&format!("{problem}/{}", path.file_stem().unwrap().display()));
            if run(&format!("{problem} --validate"), &input).code == 0 {
                let naive = match problem {
                    "holedox" => cave::output(&cave::parse(&input), cave::Rule::Right),
                    _ => field::output_by(&field::parse(&input), field::Rule::Right),
                };
                assert_eq!(naive, output, "{path:?}");
            }
        }
    }
}

#[test]
fn the_named_samples_catch_the_usual_wrong_solutions() {
    for (name, rule) in [
        ("holedox/tail-cell-is-blocked", cave::Rule::EntersTail),
        ("holedox/body-moves-out-of-the-way", cave::Rule::FixedBody),
        ("holedox/cannot-reverse", cave::Rule::NoBody),
    ] {
        let [input, output] = sample(name);
        let answers = |rule| cave::output(&cave::parse(&input), rule);
        assert_eq!(answers(cave::Rule::Right), output);
        assert_ne!(answers(rule), output, "{name}");
    }
    for (name, rule) in [
        ("mine/regions-join-diagonally", field::Rule::FourConnected),
        ("mine/parity-of-clicks-is-not-enough", field::Rule::ParityOfClicks),
    ] {
        let [input, output] = sample(name);
        let answers = |rule| field::output_by(&field::parse(&input), rule);
        assert_eq!(answers(field::Rule::Right), output);
        assert_ne!(answers(rule), output, "{name}");
    }
}
