//! Several FILEs.

use crate::support::{Folder, Run};
use crate::tester::{TWO_FIELDS, assert_says, solution, test};

fn with_files(name: &str) -> Folder {
    let folder = Folder::new(name);
    folder
        .write("a.in", TWO_FIELDS)
        .write("cut.in", "2\n1 1 0\n")
        .write("unfit.in", "1\n1001 1 0\n");
    folder
}

#[test]
fn the_result_is_that_of_a_shell_loop_with_the_worst_exit_code() {
    let folder = with_files("files-loop");
    for mode in ["", "--explain", "--case 2", "--validate"] {
        // `--validate` counts a file once, however often it is given.
        let twice = if mode == "--validate" { "a.in" } else { "a.in a.in" };
        for files in [twice, "unfit.in a.in", "cut.in absent.in a.in unfit.in"] {
            let runs = files.split(' ').map(|file| folder.run(&format!("mine {mode} {file}")));
            let looped = runs.reduce(|all, run| Run {
                code: all.code.max(run.code),
                stdout: all.stdout + &run.stdout,
                stderr: all.stderr + &run.stderr,
            });
            assert_eq!(Some(folder.run(&format!("mine {mode} {files}"))), looped);
        }
    }
}

#[test]
fn a_solution_is_tested_on_files_and_folders_and_a_bad_one_stops_no_other() {
    let folder = with_files("files-test");
    folder.write("more/b.in", TWO_FIELDS).write("none/notes", "");
    let run = test(&folder, "mine cut.in a.in none more", &solution("mine-right"));
    assert_eq!((run.code, run.stderr.lines().count()), (2, 3));
    assert_says(&run.stderr, &["\ngridjudge: hint: the number of cases on line 1 is 2, but"]);
    let parts =
        ["refused: 2 inputs; passed: 2 files", "gridjudge mine cut.in a.in none more --test"];
    assert_says(&run.stdout, &parts);
}
